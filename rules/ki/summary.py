"""A crowded round's damage report in a line for each fighter. The narrator has the sums."""

from collections.abc import Sequence

from rules.game import Voice
from rules.ki import events as ev
from rules.ki.combat.setup import BattleSetup
from rules.ki.effects import wording
from rules.ki.narrator import Narrator
from rules.ki.state import Fighter
from rules.words import listed

CROWD = 5
"""With this many fighters, a whole report would run to several messages."""

_LEAVING = ("is knocked out", "is killed", "escapes")


def is_crowded(setup: BattleSetup) -> bool:
    return len(setup.players) >= CROWD


def report_in(events: Sequence[ev.Event]) -> slice | None:
    """Where a step's events have a damage report."""
    ends = [n for n, event in enumerate(events) if isinstance(event, ev.Report | ev.Survivors)]
    return slice(ends[0], ends[1] + 1) if ends else None


def summary(setup: BattleSetup, voice: Voice, report: Sequence[ev.Event]) -> list[str]:
    narrator, (opening, *events, survivors) = Narrator(setup, voice), report
    assert isinstance(opening, ev.Report) and isinstance(survivors, ev.Survivors)
    standing = dict(survivors.fighters)
    left = {e.seat for e in events if isinstance(e, ev.Did) and e.what in _LEAVING}
    return [
        narrator.line(opening),
        *(
            _fighter(narrator, seat, opening.ki_before[seat], standing.get(seat), events)
            for seat in sorted({*standing, *left})
        ),
        *(narrator.line(event) for event in events if _is_news(event)),
    ]


def _fighter(
    narrator: Narrator, seat: int, before: int, after: Fighter | None, events: Sequence[ev.Event]
) -> str:
    setup, parts = narrator.setup, []
    if hits := sum(isinstance(event, ev.Hurt) and event.seat == seat for event in events):
        parts.append("hit " + {1: "once", 2: "twice"}.get(hits, f"{hits} times"))
    if after and seat not in setup.secret:
        parts.append(f"{before:,} → " * (before != after.ki) + f"{after.ki:,} ki")
    if after and (held := wording.labels(after, setup.secret)):
        parts.append(narrator.voice.text(listed(held)))
    parts += ["out of the fight"] * (after is None)
    return f"{narrator.voice.strong(setup.name(seat))}: {', '.join(parts) or 'not hit'}."


def _is_news(event: ev.Event) -> bool:
    """Whether an event changes the battle in a way that the fighters' lines don't show."""
    match event:
        case ev.Did(what=what):
            return what in (*_LEAVING, "is caught")
        case ev.Effected(effect=effect):
            return effect == "game master"
        case ev.Used(how=how):
            return how == "copies"
    return isinstance(event, ev.Transformed | ev.Struggle)
