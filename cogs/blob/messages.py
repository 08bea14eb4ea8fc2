"""Blob Fighter's posts: the reveal, the pad, receipts and questions."""

from collections.abc import Sequence

from bot.adapter import Update
from bot.markdown import DISCORD, bold, escape, timestamp
from bot.posts import Button, Post, Row, Section, route_id, rows_of
from cogs.blob.picture import Stage
from data.match import Match
from rules.blob.actions import ATTACKS, Action
from rules.blob.content import Content
from rules.blob.events import Revealed, RoundEnded, RoundStarted
from rules.blob.game import BlobFighter
from rules.blob.narrator import action_table
from rules.blob.state import SEATS, SPACES, Fighter, on_stage
from rules.values import Refused
from rules.words import counted, fold

BlobMatch = Match[BlobFighter]

EMOJI = {
    Action.LIGHT_ATTACK: "👊",
    Action.MEDIUM_ATTACK: "🥊",
    Action.HEAVY_ATTACK: "🔨",
    Action.DASH_ATTACK: "⚡",
    Action.GRAB_ATTACK: "🤼",
    Action.DASH_FORWARD: "💨",
    Action.WALK_FORWARD: "🚶",
    Action.WALK_BACKWARD: "🔙",
    Action.BLOCK: "🛡️",
    Action.NO_ACTION: "💤",
}
"""In the order of the pad: attacks, then the rest."""


_POINTERS = {
    "Type an action, such as `grab` or `walk back`. `/blob rules` lists all ten.": (
        "help, rules, actions, moves"
    ),
    "To give up a match, use `/match forfeit`.": "forfeit, ff, resign, surrender, quit, give up",
    "`/match status` shows the position and its buttons.": "status, board, score",
    "To restart a paused match, use `/match resume`.": "resume, unpause",
}


def reveal(update: Update[BlobFighter]) -> Post:
    """The turns just played, as they ended. A new round's start stands apart, underneath."""
    match = update.match
    game, state = match.game, match.game.conceal(match.state)
    steps = [applied.step.events for applied in update.applied_inputs if applied.step.events]
    latest = steps[-1] if steps else ()
    ended = next((event for event in latest if isinstance(event, RoundEnded)), None)
    fresh = [event for event in latest if ended and isinstance(event, RoundStarted)]
    turns = [f"Round {e.round}, turn {e.turn}" for e in update.events if isinstance(e, Revealed)]

    lines: list[str] = []
    for event in (event for event in update.events if event not in fresh):
        if isinstance(event, Revealed) and lines:  # A turn sat out is revealed with the next.
            lines += ["", f"**Then turn {event.turn}**"]
        lines += game.narrate([event], {}, DISCORD)
    if not match.over:
        penalties = (game.penalty(state, seat, DISCORD) for seat in SEATS)
        lines += [f"⚠️ {penalty}" for penalty in penalties if penalty]
    if update.opened and update.playable:
        lines += filter(None, (game.caveat(game.content, s.computer or "") for s in match.seats))
        lines.append("Choose in secret: press a button here or in your DMs. New? `/blob rules`")
        lines.append("In a reveal, a number such as [3] is a priority: the lowest goes first.")

    sections = [
        Section(name=escape(game.players[seat].name), text=_vitals(fighter, wins), inline=True)
        for seat, (fighter, wins) in enumerate(
            zip(ended.fighters if ended else state.fighters, state.wins, strict=True)
        )
    ]
    sections += [Section(name="🔔 Next", text=line) for line in game.narrate(fresh, {}, DISCORD)]
    return Post(
        title=" · ".join([*turns[:1], f"Blob Fighter #{match.id}"]),
        text="\n".join(lines),
        sections=tuple(sections),
        picture=Stage.of(game, state, latest).picture(),
        footer=_footer(match),
        rows=pad(match),
    )


def _vitals(fighter: Fighter, wins: int) -> str:
    where = f"Space {SPACES[fighter.space]}" if on_stage(fighter.space) else "Off the stage"
    return f"❤️ {fighter.hp} HP · 🛡️ {fighter.shield} Shield\n{where} · Rounds won: {wins}"


def _footer(match: BlobMatch) -> str:
    if not match.over:
        return f"Now choosing: {match.game.turn_label(match.state)}"
    reviewable = match.game.solved and match.state.turns_played
    return "/match review shows the turns that decided it" if reviewable else ""


def is_practice(match: BlobMatch) -> bool:
    """A member's match stays one between members, even if the computer takes over a seat."""
    alone = any(seat.computer for seat in match.seats)
    return alone and not match.terms.rated and match.origin in ("practice", "rematch")


def pad(match: BlobMatch, seat: int | None = None) -> tuple[Row, ...]:
    """Both players share the board's pad, so only a seat's own pad greys anything out."""
    if match.over or match.paused_by:
        return ()
    *buttons, block, nothing = (
        Button(
            label=action.label,
            id=route_id("blob.act", match.id, match.turn, action),
            emoji=emoji,
            style="primary" if action in ATTACKS else "secondary",
            disabled=seat is not None and bool(match.game.forbidden(match.state, seat, action)),
        )
        for action, emoji in EMOJI.items()
    )
    last_row = [block, nothing]
    if is_practice(match) and match.game.solved:
        last_row.append(Button(label="Hint", id=route_id("blob.hint", match.id, match.turn)))
    # The computer never keeps one waiting.
    elif not any(entrant.computer for entrant in match.seats):
        last_row.append(Button(label="My pick", id=route_id("blob.mine", match.id)))
    # Only two of the longer labels fit across a phone.
    return (*rows_of(buttons, width=2), tuple(last_row))


def your_turn(match: BlobMatch, seat: int) -> str:
    side = f"You are on the {'right' if seat else 'left'}."
    clock = f" The clock runs out {timestamp(match.deadline)}." if match.deadline else ""
    ask = "Press a button or type an action." if seat in match.run.waiting else "Sit tight."
    return f"{side} {ask}{clock} [Board](<{match.link}>)"


def receipt(
    match: BlobMatch, action: Action, turn_label: str, revealed: bool, forced: bool = False
) -> Post:
    until = "the clock runs out" if match.game.options.full_clock else "your opponent has chosen"
    then = "Both are in!" if revealed else f"You can change it until {until}."
    if forced:
        then = "It is all that you can do this turn."
    return Post(
        content=f"✅ {bold(action.label)} is in for match #{match.id} ({turn_label}). {then}"
    )


def pictured(text: str) -> Action | None:
    """The action whose emoji on the pad this is. Keyboards differ on the variation selector."""
    typed = text.strip().rstrip("\ufe0f")
    return next((a for a, emoji in EMOJI.items() if emoji.rstrip("\ufe0f") == typed), None)


def pointer(text: str) -> Post | None:
    """The answer to a word that asks for something other than an action."""
    for answer, words in _POINTERS.items():
        if fold(text) in words.split(", "):
            return Post(content=answer)
    return None


def which_action(refusal: Refused, match: BlobMatch | None) -> Post:
    """Every action, near matches first. With no match settled yet, it leads to `which_match`."""
    near = [Action(value) for value in refusal.suggestions]
    buttons = [
        Button(
            label=action.label,
            emoji=EMOJI[action],
            id=route_id("blob.act", match.id, match.turn, action)
            if match
            else route_id("blob.mean", action),
            style="primary" if action in near else "secondary",
        )
        for action in dict.fromkeys([*near, *EMOJI])
    ]
    return Post(content=escape(str(refusal)), rows=rows_of(buttons, width=2))


def which_match(action: Action, found: Sequence[BlobMatch], user_id: int) -> Post:
    buttons = [
        Button(
            label=f"#{match.id} vs {match.seats[match.seat_of(user_id) == 0].name}",
            id=route_id("blob.act", match.id, match.turn, action),
            style="primary" if user_id in match.awaited_members else "secondary",
        )
        for match in found[:25]
    ]
    question = f"You have {len(found)} turns open. Which one is {bold(action.label)} for?"
    return Post(content=question, rows=rows_of(buttons))


def rules(content: Content) -> Post:
    table = [
        f"`{priority:>3}` {EMOJI[action]} **{action.label}** {effect}"
        for action, priority, effect in action_table(content)
    ]
    return Post(
        title="Blob Fighter",
        text=f"Each turn you both choose in secret. Win a round by taking all {content.hp} of "
        f"your opponent's HP, or by knocking them off the stage. "
        f"{counted(content.rounds_to_win, 'round wins', 'rounds win')} the match."
        "\n**Lower numbers go first.** Attacks reach only the next space, and a hit "
        "cancels whatever its victim had yet to do. The same attack from both sides trades.\n\n"
        + "\n".join(table),
        footer=f"After {counted(content.turns, 'turn')}, more HP wins the round. "
        "If both reach the last win together, the challenged player takes the match.",
    )
