"""The card that shows an arrangement, with its Ready button."""

from collections.abc import Sequence

from bot.adapter import AnyAdapter
from bot.client import Battleboard
from bot.durations import now, spell
from bot.markdown import bold, escape, mention, timestamp
from bot.posts import Button, Post, route_id
from data.store.hosting import ArrangedSeat, Arrangement
from rules.catalog import GAMES
from rules.words import listed

_ANSWERS = {"none": "⏳ not ready", "ready": "✅ ready", "declined": "❌ can't play"}


def card(bot: Battleboard, arranged: Arrangement) -> Post:
    if arranged.outcome:
        return Post(content=arranged.outcome)
    terms = arranged.terms
    adapter = bot.referee.adapters[terms.game]
    sides = " vs ".join(listed([_called(seat) for seat in side]) for side in arranged.sides)
    host = f"Hosted by {mention(terms.arranger_id)}." if terms.arranger_id else "It has no host."
    lines = [_seat_line(adapter, arranged, number) for number in range(len(arranged.seats))]
    lines += ["", f"**Starts:** {_start(arranged)}"]
    if terms.clock:
        lines.append(f"**Clock:** {spell(terms.clock)} a turn")
    lines += adapter.describe(terms)
    lines.append(f"**Ladder:** it {'counts' if terms.rated else 'does not count'}")
    if terms.quiet:
        lines.append("**Quiet board:** spectators may not post")
    controls = Button(label="Host's controls", id=route_id("host.controls", arranged.id))
    return Post(
        content=f"{adapter.emoji} {bold(adapter.game.title)}: {sides}. {host}",
        text="\n".join(lines),
        footer=adapter.blurb,
        colour=adapter.colour,
        rows=((*answers(arranged), controls),),
    )


def answers(arranged: Arrangement) -> tuple[Button, ...]:
    """The players' buttons."""
    return (
        Button(label="Ready", id=route_id("host.ready", arranged.id), style="success"),
        Button(label="Can't play", id=route_id("host.decline", arranged.id)),
    )


def remedies(arranged: Arrangement) -> tuple[Button, ...]:
    """What the host can do about a missing player."""
    return (
        Button(label="Wait", id=route_id("host.wait", arranged.id)),
        Button(label="Replace", id=route_id("host.replace", arranged.id)),
        Button(label="Award", id=route_id("host.award", arranged.id)),
    )


def names(seats: Sequence[ArrangedSeat]) -> str:
    """In plain text."""
    return listed([seat.brings if seat.fixed else seat.name for seat in seats])


def title(arranged: Arrangement) -> str:
    """In plain text."""
    return f"{GAMES[arranged.terms.game].title}: {' vs '.join(map(names, arranged.sides))}"


def link(arranged: Arrangement) -> str:
    place = "/".join(map(str, arranged.card or [arranged.terms.channel_id]))
    address = f"https://discord.com/channels/{arranged.terms.guild_id}/{place}"
    return f"[{escape(title(arranged))}](<{address}>)"


def _called(seat: ArrangedSeat) -> str:
    return mention(seat.user_id) if seat.user_id and seat.needs_ready else bold(names([seat]))


def _seat_line(adapter: AnyAdapter, arranged: Arrangement, number: int) -> str:
    seat = arranged.seats[number]
    who = bold(seat.name)
    if seat.brings and seat.brings != seat.name:
        who += f" with {escape(seat.brings)}"
    if role := adapter.seat_role(number):
        who += f" ({role})"
    return f"{who} · {_ANSWERS['ready' if seat.is_ready else seat.answer]}"


def _start(arranged: Arrangement) -> str:
    when = arranged.starts_at
    if when is None:
        return "as soon as everyone is ready"
    if when <= now():
        return f"as soon as everyone is ready (it was due {timestamp(when)})"
    return f"{timestamp(when, 'F')} ({timestamp(when)}), if everyone is ready"
