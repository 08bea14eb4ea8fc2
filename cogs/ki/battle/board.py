"""What the board says: the posts and reports, who owes which moves, and the buttons."""

from dataclasses import replace

from bot.adapter import Update
from bot.markdown import DISCORD, escape
from bot.posts import Button, Post, Row, Section, route_id, rows_of
from cogs.ki.battle.entering import KiMatch
from cogs.ki.battle.picture import KiBars
from rules.game import PLAIN, Voice
from rules.inputs import Move
from rules.ki import events as ev
from rules.ki.combat import aftermath
from rules.ki.combat.legality import NextMove
from rules.ki.combat.order import corresponding, owed
from rules.ki.combat.preview import loses_move, threats
from rules.ki.effects import wording
from rules.ki.game import Ki
from rules.ki.narrator import Narrator
from rules.ki.state import WAIT
from rules.ki.text.parse import span
from rules.typed.decide import AS_TYPED
from rules.words import clip, listed

_FOOTER_ROOM = 1800
_HOW_TO_POST = (
    "Bring the other side to 0 ki. Each move meets their move of the same number, and damage is "
    "figured when the round's last post is in.\n"
    "Press **Post moves**, use `/ki post`, or mention me and type `1. kick`."
)


def board(update: Update[Ki]) -> Post:
    match = update.match
    game, state = match.game, match.state
    lines = _told(update) or _round_so_far(match)
    if update.opened:
        edges = [event.edge for event in update.events if isinstance(event, ev.Advantage)]
        if not any(edge.power or edge.speed for edge in edges):
            lines.insert(0, "Nobody has an edge in power or speed.")
        if update.playable:
            lines.append(f"\n{_HOW_TO_POST}")
    post = Post(title=f"Ki Battle #{match.id}", text="\n".join(lines), footer=_ki_line(match))

    report = next((e for e in reversed(update.events) if isinstance(e, ev.Report)), None)
    bars = KiBars.of_round(game, state, report, playing=not match.over)
    post = post.but(picture=bars.picture())
    if match.paused_by or not update.playable:
        return post
    if state.ending:
        return post.but(sections=(_mercy(match),), rows=_mercy_buttons(match))
    debts = tuple(_debt(match, seat, numbers) for seat, numbers in owed(state).items())
    return post.but(sections=debts, rows=(_buttons(match),))


def _told(update: Update[Ki]) -> list[str]:
    """Narration that was typed on the board is there already, so only a replay repeats it."""
    lines = []
    for applied in update.applied_inputs:
        given = applied.input
        if isinstance(given, Move) and AS_TYPED in given.notes and not update.replayed:
            applied = replace(applied, input=given.model_copy(update={"notes": {}}))
        lines += applied.narrate(update.match.game, DISCORD)
    return lines


def facing(match: KiMatch, seat: int, number: int, voice: Voice = PLAIN) -> str:
    """What one owed move is up against."""
    narrator, state = Narrator(match.game.setup, voice), match.state
    if loses_move(match.game.setup, state, seat, number):
        return "as the board stands you are stunned, and this move does nothing"
    if number == 0:
        return "optional: charge a blast, or use free moves"
    if opposing := corresponding(state, seat, number):
        damage = threats(match.game.setup, state, seat, number)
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


def _debt(match: KiMatch, seat: int, numbers: range) -> Section:
    lines = [f"**{number}.** {facing(match, seat, number, DISCORD)}" for number in numbers]
    turn = NextMove(match.game.setup, match.state, seat)
    if turn.in_struggle or turn.then(WAIT).in_struggle:
        lines.append("In a power struggle, post `hold`, or `disperse` with a defence.")
    if held := wording.labels(turn.now):
        lines.append(f"Effects: {escape(', '.join(held))}.")
    name = escape(match.game.setup.name(seat))
    return Section(name=f"{name} owes {span(numbers)}", text="\n".join(lines))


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
    room = _FOOTER_ROOM // max(1, len(state.standing()))
    for seat in state.standing():
        fighter = state.fighters[seat]
        form = f", {fighter.form}" if fighter.form else ""
        held = f", holding {fighter.charge.percent}%" if fighter.charge else ""
        held += "".join(f", {label}" for label in wording.labels(fighter))
        name = clip(match.game.setup.name(seat), 24)
        parts.append(clip(f"{name} {fighter.ki:,} ki{form}{held}", room))
    return " · ".join(parts)


def _buttons(match: KiMatch) -> Row:
    buttons = (
        Button(label="Post moves", id=route_id("ki.form", match.id, match.turn), style="primary"),
        Button(label="My moves", id=route_id("ki.known", match.id)),
        Button(label="Join", id=route_id("ki.sides", match.id)),
    )
    return buttons[:-1] if match.game.options.closed else buttons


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
    return rows_of(buttons, 4)
