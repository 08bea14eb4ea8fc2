"""A fight's posts: the board, its buttons, and the question of whom to attack."""

from bot.adapter import Update
from bot.markdown import DISCORD, bold, escape
from bot.posts import Button, Post, Row, Section, route_id, rows_of
from cogs.brawl.blows import blows_of
from cogs.brawl.cards import EMOJI, glossary, stats, summary
from cogs.brawl.picture import Gauge, Meters, Status
from data.match import Match
from rules.brawl.events import Damaged, Rolled
from rules.brawl.game import Brawl
from rules.brawl.profile import DODGE, Fighter
from rules.inputs import Move
from rules.run import AppliedInput
from rules.words import clip

BrawlMatch = Match[Brawl]

LEVELS = {"easy": "random", "hard": "hard"}
"""The strategy behind each."""

_MARKS: dict[Status, str] = {
    "": "",
    "to move": " · ▶️ to move",
    "paralysed": " · ⚡ paralysed",
    "KO": " · 💫 knocked out",
    "forfeit": " · 🏳️ forfeited",
    "winner": " · 🏆 winner",
}


def board(update: Update[Brawl]) -> Post:
    match, game = update.match, update.match.game
    told = [_story(game, applied) for applied in update.applied_inputs]
    lines = [
        f"{billing(match, seat)} · **{meter.percent}%**{_MARKS[_status(match, seat)]}"
        for seat, meter in enumerate(match.state.meters)
    ]
    sections = [Section(name="Damage", text="\n".join(lines))]
    if update.opened:
        told.insert(0, _introductions(match))
        specials = (attack.special for fighter in game.players for attack in fighter.attacks)
        sections.insert(0, Section(name="Specials", text=glossary(specials, game.content.numbers)))
    return Post(
        title=f"Brawl #{match.id}",
        text="\n\n".join(filter(None, told)),
        sections=tuple(sections),
        thumbnail=game.players[_in_the_spotlight(update)].portrait,
        picture=_meters(update).picture(),
        footer="" if match.over else f"Up next: {game.turn_label(match.state)}",
        rows=_buttons(match),
    )


def billing(match: BrawlMatch, seat: int) -> str:
    """The character, and who is playing them."""
    entrant, name = match.seats[seat], match.game.players[seat].name
    number = "" if match.game.names[seat] == name else f"P{seat + 1}, "
    level = "".join(f", {lv}" for lv, strategy in LEVELS.items() if strategy == entrant.computer)
    return f"{bold(name)} ({number}{escape(entrant.name)}{level})"


def move_label(fighter: Fighter, slot: int, room: int = 80) -> str:
    return f"{clip(fighter.moves[slot].name, room)} · {stats(fighter, slot)}"


def target_label(match: BrawlMatch, seat: int) -> str:
    """Short enough for a button. The end of a long name is kept, as it may hold a number."""
    name = match.game.names[seat]
    name = name if len(name) <= 70 else f"{name[:60]}…{name[-5:]}"
    return f"{name} · {match.state.meters[seat].percent}%"


def which_target(match: BrawlMatch, seat: int, slot: int) -> Post:
    buttons = [
        Button(
            label=target_label(match, target),
            id=route_id("brawl.aim", match.id, match.turn, slot, target),
            style="danger",
        )
        for target in match.state.opponents(seat)
    ]
    move = bold(match.game.players[seat].moves[slot].name)
    return Post(content=f"Who is {move} aimed at?", rows=rows_of(buttons, 4))


def _story(game: Brawl, applied: AppliedInput) -> str:
    """The computer's answer shares a post with the member's turn, so each turn has a heading."""
    lines = applied.narrate(game, DISCORD)
    if isinstance(applied.input, Move):
        lines.insert(0, f"__{escape(game.names[applied.input.seat])}'s turn__")
    return "\n".join(lines)


def _introductions(match: BrawlMatch) -> str:
    lines = [
        f"{billing(match, seat)}, from {escape(fighter.game or 'nowhere')}: {summary(fighter)}"
        for seat, fighter in enumerate(match.game.players)
    ]
    goal = f"Reach {match.game.content.numbers.knockout_at}% and you're out. New? `/brawl rules`"
    return "\n".join([*lines, goal])


def _buttons(match: BrawlMatch) -> tuple[Row, ...]:
    if match.over or match.paused_by:
        return ()
    moves = tuple(
        Button(
            label=move_label(match.game.players[match.state.active], slot, 50),
            id=route_id("brawl.move", match.id, match.turn, slot),
            emoji=EMOJI[slot],
            style="primary",
        )
        for slot in range(DODGE)
    )
    extras = (
        Button(label="Narrate", id=route_id("brawl.narrate", match.id, match.turn), emoji="💬"),
        Button(label="Odds", id=route_id("brawl.odds", match.id), emoji="🎲"),
    )
    return moves, extras


def _status(match: BrawlMatch, seat: int) -> Status:
    meter, outcome = match.state.meters[seat], match.run.outcome
    if outcome and seat in outcome.winners:
        return "winner"
    if meter.out:
        return "forfeit" if meter.out == "forfeit" else "KO"
    if seat in match.run.waiting:
        return "to move"
    return "paralysed" if meter.paralysed else ""


def _in_the_spotlight(update: Update[Brawl]) -> int:
    """Whose portrait the post carries: the winner, the attacker, or whoever is next."""
    outcome = update.match.run.outcome
    attackers = [event.seat for event in update.events if isinstance(event, Rolled)]
    return int([*(outcome.winners if outcome else ()), *attackers, update.match.state.active][0])


def _meters(update: Update[Brawl]) -> Meters:
    match, numbers = update.match, update.match.game.content.numbers
    hits = [event for event in update.events if isinstance(event, Damaged)]
    rows = tuple(
        Gauge(
            name=match.game.names[seat],
            percent=meter.percent,
            gained=sum(hit.after - hit.before for hit in hits if hit.seat == seat),
            status=_status(match, seat),
        )
        for seat, meter in enumerate(match.state.meters)
    )
    return Meters(
        rows=rows,
        critical_over=numbers.critical_over,
        knockout_at=numbers.knockout_at,
        blows=blows_of(match.game.players, update.events),
    )
