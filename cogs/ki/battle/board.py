"""What the board says: the posts and reports, who owes which moves, and the buttons."""

from collections import defaultdict
from dataclasses import replace

from bot.adapter import Update
from bot.markdown import DISCORD, escape
from bot.posts import Button, Post, Row, Section, route_id, rows_of
from cogs.ki.battle.authors import portrait_owners
from cogs.ki.battle.entering import KiMatch
from cogs.ki.battle.picture import KiBars
from rules.game import PLAIN, Voice
from rules.inputs import Move
from rules.ki import events as ev
from rules.ki import summary
from rules.ki.combat import aftermath
from rules.ki.combat.legality import NextMove
from rules.ki.combat.order import corresponding, owed
from rules.ki.combat.preview import loses_move, threats
from rules.ki.effects import wording
from rules.ki.game import Ki
from rules.ki.narrator import Narrator
from rules.ki.state import Action
from rules.ki.text.parse import span
from rules.ki.veiling import UNKNOWN
from rules.run import AppliedInput
from rules.typed.decide import AS_TYPED
from rules.words import clip, listed

_FOOTER_ROOM = 1800
_HOW_TO_POST = (
    "Bring the other side to 0 ki. Each move meets their move of the same number, and damage is "
    "figured when the round's last post is in.\n"
    "Press **Post moves**, use `/ki post`, or mention me and type `1. kick`."
)
_HOW_TO_VOICE = "For NPCs, start each line with whose it is, as in `{}: 1. kick at {}`."


def board(update: Update[Ki]) -> Post:
    match = update.match
    game, state = match.game, match.state
    lines = _told(update) or _round_so_far(match)
    if update.opened:
        lines = [*_opening(update), *lines, *_how_to_post(match) * update.playable]
    post = Post(title=f"Ki Battle #{match.id}", text="\n".join(lines), footer=_ki_line(match))

    bars = KiBars.of(game, state, update.events, playing=not match.over)
    post = post.but(picture=bars.picture(portrait_owners(match)))
    reported = any(isinstance(event, ev.Report) for event in update.events)
    more = () if update.replayed else _more_buttons(match, reported=reported)
    if match.paused_by or not update.playable:
        return post.but(rows=more)
    if state.ending:
        return post.but(sections=(_mercy(match),), rows=(*_mercy_buttons(match), *more)[:4])
    return post.but(sections=_debts(match), rows=(_buttons(match), *more))


def _opening(update: Update[Ki]) -> list[str]:
    setup = update.match.game.setup
    if setup.secret:
        hidden = listed([escape(setup.name(seat)) for seat in sorted(setup.secret)])
        said = f"Hidden stats: {hidden}. You may try speed attacks and dodges, but they can fail."
        by_share = not (setup.options.spar or setup.options.prize)
        return [said + " Unless they are shown, rewards count them as your equal." * by_share]
    edges = [event.edge for event in update.events if isinstance(event, ev.Advantage)]
    uneven = any(edge.power or edge.speed for edge in edges)
    return [] if uneven else ["Nobody has an edge in power or speed."]


def _how_to_post(match: KiMatch) -> list[str]:
    setup, lines = match.game.setup, [f"\n{_HOW_TO_POST}"]
    if len(match.seats) > 2:
        lines.append("Against several, say whom: `1. kick at` and a name.")
    voiced = [seat for seat, entrant in enumerate(match.seats) if entrant.controller_id]
    if len(voiced) > 1:
        names = (setup.name(seat) for seat in (voiced[0], match.state.opponents(voiced[0])[0]))
        lines.append(_HOW_TO_VOICE.format(*(name.replace("`", "") for name in names)))
    return lines


def _told(update: Update[Ki]) -> list[str]:
    """Narration that was typed on the board is there already, so only a replay repeats it."""
    lines = []
    for applied in update.applied_inputs:
        given = applied.input
        if isinstance(given, Move) and AS_TYPED in given.notes and not update.replayed:
            applied = replace(applied, input=given.model_copy(update={"notes": {}}))
        lines += _narrated(update.match.game, applied)
    return lines


def _narrated(game: Ki, applied: AppliedInput) -> list[str]:
    """In a crowd, a summary takes the place of the damage report."""
    events, report = applied.step.events, summary.report_in(applied.step.events)
    if not (report and summary.is_crowded(game.setup)):
        return applied.narrate(game, DISCORD)
    before = replace(applied, step=replace(applied.step, events=events[: report.start]))
    return [
        *before.narrate(game, DISCORD),
        "",
        *summary.summary(game.setup, DISCORD, events[report]),
        "",
        *game.narrate(events[report.stop :], {}, DISCORD),
    ]


def facing(match: KiMatch, seat: int, number: int, voice: Voice = PLAIN) -> str:
    """What one owed move is up against."""
    narrator, state = Narrator(match.game.setup, voice), match.state
    if loses_move(match.game.setup, state, seat, number):
        return "as the board stands you are stunned, and this move does nothing"
    if number == 0:
        return "optional: charge a blast, or use free moves"
    if opposing := corresponding(state, seat, number):
        damage = threats(match.game.setup, state, seat, number)
        if summary.is_crowded(match.game.setup):
            opposing = {s: a for s, a in opposing.items() if _comes_at(match, a, seat)}
        if not opposing:
            return "nothing is aimed at you"
        theirs = [
            f"{narrator.who(other)}'s {narrator.action(action)}"
            + (f" ({damage[other]:,} damage)" if other in damage else "")
            for other, action in opposing.items()
        ]
        return f"answers {listed(theirs)}"
    answered = any(state.fighters[other].moves >= number for other in state.opponents(seat))
    return (
        "you lead, and the other side answers"
        if answered
        else "an extra move, which nobody can answer"
    )


def _comes_at(match: KiMatch, action: Action, seat: int) -> bool:
    moves = filter(None, map(match.game.setup.moves.get, action.performed))
    return action.target == seat or any("all enemies" in move.does for move in moves)


def _debts(match: KiMatch) -> tuple[Section, ...]:
    """In a crowd, those who face the same share a section."""
    setup, groups = match.game.setup, defaultdict(list)
    for seat, numbers in owed(match.state).items():
        alone = None if summary.is_crowded(setup) else seat
        groups[alone, span(numbers), _debt(match, seat, numbers)].append(setup.name(seat))
    return tuple(
        Section(
            name=f"{escape(clip(listed(names), 110))} owe{'s' * (len(names) == 1)} {moves}",
            text=text,
        )
        for (_, moves, text), names in groups.items()
    )


def _debt(match: KiMatch, seat: int, numbers: range) -> str:
    lines = [f"**{number}.** {facing(match, seat, number, DISCORD)}" for number in numbers]
    turn = NextMove(match.game.setup, match.state, seat)
    challenged = any(a.struggle and a.target == seat for a in turn.facing.values())
    if turn.in_struggle or challenged:
        lines.append("In a power struggle, post `hold`, or `disperse` with a defence.")
    # Whether this round's effects have landed may depend on secret stats.
    secret = match.game.setup.secret
    if held := wording.labels(turn.fighter if secret else turn.now, secret):
        lines.append(f"Effects: {escape(', '.join(held))}.")
    return "\n".join(lines)


def _round_so_far(match: KiMatch) -> list[str]:
    posts = [
        ev.Posted(seat, tuple(enumerate(fighter.posted)))
        for seat, fighter in enumerate(match.state.fighters)
        if fighter.posted and not match.state.ending
    ]
    return [f"**{match.game.turn_label(match.state)}**", *match.game.narrate(posts, {}, DISCORD)]


def _ki_line(match: KiMatch) -> str:
    """A footer shows no markup, so the names are left as they are."""
    state, parts = match.state, [f"Round {match.state.round}"]
    secret = match.game.setup.secret
    room = _FOOTER_ROOM // max(1, len(state.standing()))
    for seat in state.standing():
        fighter = state.fighters[seat]
        form = f", {fighter.form}" if fighter.form else ""
        held = f", holding {fighter.charge.percent}%" if fighter.charge else ""
        held += "".join(f", {label}" for label in wording.labels(fighter, secret))
        name = clip(match.game.setup.name(seat), 24)
        ki = UNKNOWN if seat in secret else f"{fighter.ki:,}"
        parts.append(clip(f"{name} {ki} ki{form}{held}", room))
    return " · ".join(parts)


def _buttons(match: KiMatch) -> Row:
    buttons = (
        Button(label="Post moves", id=route_id("ki.form", match.id, match.turn), style="primary"),
        Button(label="My moves", id=route_id("ki.known", match.id)),
        Button(label="Join", id=route_id("ki.sides", match.id)),
    )
    return buttons[:-1] if match.game.options.closed else buttons


def _more_buttons(match: KiMatch, *, reported: bool) -> tuple[Row, ...]:
    setup, buttons = match.game.setup, []
    if reported and summary.is_crowded(setup):
        to = route_id("ki.report", match.id, match.input_count, 0)
        buttons.append(Button(label="Full report", id=to))
    if not match.over and not match.paused_by and any(player.npc for player in setup.players):
        buttons.append(Button(label="Game master", id=route_id("referee.panel", match.id)))
    return (tuple(buttons),) if buttons else ()


def _mercy(match: KiMatch) -> Section:
    lines = Narrator(match.game.setup, DISCORD).mercy(match.state)
    return Section(name="The victor decides", text="\n".join(lines))


def _mercy_buttons(match: KiMatch) -> tuple[Row, ...]:
    buttons = []
    for loser in aftermath.at_mercy(match.state):
        name = clip(match.game.setup.name(loser), 60)
        spare, kill = (route_id(r, match.id, match.turn, loser) for r in ("ki.spare", "ki.kill"))
        if match.state.fighters[loser].fate:
            buttons.append(Button(label=f"Spoils from {name}", id=spare, style="primary"))
        else:
            buttons.append(Button(label=f"Spare {name}", id=spare, style="success"))
        if aftermath.may_kill(match.game.setup, match.state, loser):
            buttons.append(Button(label=f"Kill {name}", id=kill, style="danger"))
    # Discord has room for four rows here. The rest appear as these losers are dealt with.
    return rows_of(buttons[:16], 4)
