"""A replay as chapters: what each player wrote, what it did, and which moments get a picture."""

from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from typing import Any

from bot.adapter import AnyAdapter, Update
from bot.markdown import DISCORD, bold, escape
from bot.members.lettering import unstacked
from bot.pictures import Picture
from data.match import AnyMatch, Entrant, Match, Terms
from data.replays import Correction, Replay, play_back
from rules.inputs import DISCLOSED, SECRET, Adjust, End, Move, Rewind, Roll, Ruling, TakeBack
from rules.run import AppliedInput, Run
from rules.typed.decide import AS_TYPED
from rules.typed.talk import without_asides
from rules.words import listed

MOST_PICTURES = 24

_INTERVENTIONS = {
    Rewind: "The referee rewound the match.",
    Adjust: "The referee made an adjustment.",
}
_ENDINGS = {"void": "The match was declared void", "abandoned": "The match was abandoned"}


@dataclass
class Passage:
    """One input: its author's words, if there are any, and then the referee's."""

    seat: int | None
    author: str
    prose: str
    """As it was written."""
    report: list[str]
    """In Discord's markup."""
    picture: Picture | None = None


@dataclass
class Chapter:
    title: str
    passages: list[Passage]


@dataclass(frozen=True)
class Story:
    game: str
    emoji: str
    colour: int
    heading: str
    result: str
    """In Discord's markup."""
    chapters: list[Chapter]
    match: AnyMatch
    """As the replay leaves it."""


def tell(adapter: AnyAdapter, replay: Replay, source: str) -> Story:
    """Only events are told, so a secret choice that was never revealed stays out."""
    told: list[tuple[str, Passage]] = []
    moments: list[tuple[Passage, Update[Any]]] = []
    title, decided, before_post = "", False, (0, 0)
    for run, applied in play_back(replay, source):
        label = run.game.turn_label(run.state).partition(",")[0]
        passage = _passage(run, applied)
        if isinstance(applied.input, Ruling) and not run.game.disclosed(applied.step.events):
            title = label  # A judge's words that open a round belong to that round.
        if isinstance(applied.input, Move):
            before_post = len(told), len(moments)
        if isinstance(applied.input, TakeBack):
            del told[before_post[0] :], moments[before_post[1] :]
        elif passage.prose or passage.report or applied.input is None:
            told.append((title or label, passage))
            # A roll, a moderator's ending and a victor's last say leave the position as it was.
            if not (isinstance(applied.input, End | Roll) or (decided and run.decided)):
                moments.append((passage, Update(_as_match(replay, run), (applied,), replayed=True)))
        title, decided = label, run.decided is not None
    chapters = [
        Chapter(heading, [passage for _, passage in part])
        for heading, part in groupby(told, key=itemgetter(0))
    ]
    last = None
    for passage, update in _pictured(chapters, moments):
        if (picture := adapter.board(update).picture) != last:
            passage.picture = last = picture
    match = _as_match(replay, run)
    if replay.correction:
        said = f"A moderator later corrected the result. {_corrected(match, replay.correction)}"
        chapters[-1].passages.append(Passage(None, "", "", [said]))
    return Story(
        run.game.title,
        adapter.emoji,
        adapter.colour,
        unstacked(adapter.heading(match)),
        _corrected(match, replay.correction) if replay.correction else _result(adapter, match),
        chapters,
        match,
    )


def _passage(run: Run[Any], applied: AppliedInput) -> Passage:
    given = applied.input
    if not isinstance(given, Move):
        lines = applied.narrate(run.game, DISCORD)
        aside = next((said for kind, said in _INTERVENTIONS.items() if type(given) is kind), "")
        if isinstance(given, End) and given.winners:
            aside = "The referee ended the match, and decided it."
        aside = aside or applied.roll_line(run.game, DISCORD)
        return Passage(None, "", "", [*filter(None, [aside]), *lines])
    bare = replace(applied, input=given.model_copy(update={"notes": {}}))
    typed = given.notes.get(AS_TYPED)
    # The narrator tells a secret when it is revealed, which is later than its input.
    written = (note for key, note in given.notes.items() if key not in (SECRET, DISCLOSED))
    prose = without_asides(typed) if typed else "\n\n".join(written)
    if prose == given.do or not (
        (applied.step.events and given.notes.keys() - {AS_TYPED}) or len(prose.split()) > 8
    ):
        prose = ""  # A post without writing is shown only by the referee's report.
    name = unstacked(run.game.players[given.seat].name)
    return Passage(given.seat, name, prose, bare.narrate(run.game, DISCORD))


def _pictured(
    chapters: list[Chapter], moments: list[tuple[Passage, Update[Any]]]
) -> list[tuple[Passage, Update[Any]]]:
    """Spread evenly, and ending with the last. Prose is broken only where a chapter ends."""
    if any(passage.prose for passage, _ in moments):
        ends = {id(chapter.passages[-1]) for chapter in chapters} | {id(moments[-1][0])}
        moments = [moment for moment in moments if id(moment[0]) in ends]
    last = len(moments) - 1
    places = {round(last * n / (MOST_PICTURES - 1)) for n in range(MOST_PICTURES)}
    return [moments[place] for place in sorted(places)]


def _result(adapter: AnyAdapter, match: AnyMatch) -> str:
    ending, decided = match.run.ending, match.run.decided
    if decided is None:
        return f"Unfinished at {escape(match.game.turn_label(match.state))}."
    if ending and ending.end in _ENDINGS:
        return f"{_ENDINGS[ending.end]}."
    if not match.over:  # The winners are known, and have yet to have their last say.
        match = replace(
            match, run=replace(match.run, ending=End(end="verdict", winners=decided.winners))
        )
    return adapter.result(match)


def _corrected(match: AnyMatch, correction: Correction) -> str:
    """Not the adapter's result, which may tell how the winner won on the board."""
    if correction.void:
        return "The match is void."
    names = [bold(match.game.players[seat].name) for seat in correction.winners]
    return f"🏆 {listed(names)} win{'s' * (len(names) == 1)}!" if names else "🤝 It's a draw."


def _as_match(replay: Replay, run: Run[Any]) -> AnyMatch:
    """A file has no members and no server, and its boards need none."""
    terms = Terms(game=replay.game, guild_id=0, channel_id=0, options=replay.options, rated=False)
    seats = [Entrant(user_id=None, name=player.name) for player in run.game.players]
    return Match(0, terms, seats, replace(run), replay.seed or "", 0, 0)
