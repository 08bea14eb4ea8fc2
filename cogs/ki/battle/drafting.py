"""A post that is not final yet: its form, its preview, and its return when it is refused."""

from bot.answers import TextField
from bot.client import Battleboard
from bot.durations import now
from bot.markdown import DISCORD, bold, code_block, escape
from bot.posts import Button, Post, route_id
from cogs.ki.battle.board import facing
from cogs.ki.battle.entering import KiMatch
from data.store import drafts
from rules.intent import Order
from rules.ki.combat.legality import NextMove
from rules.ki.combat.preview import forecast
from rules.ki.narrator import Narrator
from rules.ki.text import joint, parse
from rules.ki.text.numbered import Message
from rules.typed.emphasis import piece
from rules.values import Frozen, Refused
from rules.words import listed

FIELD_LIMIT = 1900
"""Three fields and their numbers stay within the longest input."""


class PostDraft(Frozen):
    match_id: int
    turn: int
    text: str
    guild_id: int | None = None


async def keep(bot: Battleboard, user_id: int, draft: PostDraft) -> int:
    async with bot.db.transaction() as tx:
        return await drafts.save(tx, user_id, draft, now())


def blanks(match: KiMatch, seat: int, text: str = "") -> list[TextField]:
    """One field for each move owed, filled in from an earlier try."""
    table = match.game.setup
    numbers = match.game.owed_by(match.state, seat)
    written = _by_number(text, numbers)
    usable = [table.moves[name] for name in NextMove(table, match.state, seat).usable]
    preparing = [f"charge {move.name}" for move in usable if move.kind == "ki"][-1:]
    preparing += [move.name for move in usable if move.lasting]
    return [
        TextField(
            id=str(number),
            label=f"Move {number}",
            hint=facing(match, seat, number),
            placeholder=listed([move.name for move in usable] if number else preparing, "or"),
            value=written.get(number, ""),
            limit=FIELD_LIMIT,
            required=number > 0,
            long=True,
        )
        for number in numbers
    ]


def _by_number(text: str, numbers: range) -> dict[int, str]:
    """The text for each field. Writing that comes before the moves stays above the first."""
    message = Message(text, text)
    message.unfold(numbers)
    lines = {line.number: line for line in reversed(message.lines) if line.marked}
    found = sorted((lines[n] for n in numbers if n in lines), key=lambda line: line.start)
    if not found:
        return {numbers[0] or 1: text}
    ends = [*(line.start for line in found[1:]), len(text)]
    parts = {
        line.number: piece(text, line.words, end).strip()
        for line, end in zip(found, ends, strict=True)
    }
    if text[: found[0].start].strip():
        parts[found[0].number] = text[: ends[0]].strip()
    return parts


def assembled(fields: dict[int, str]) -> str:
    """The fields as one post. People number their moves even where the field already does."""
    return "\n".join(
        text.strip() if _is_numbered(text, number) else f"{number}. {text.strip()}"
        for number, text in sorted(fields.items())
        if text.strip()
    )


def _is_numbered(text: str, number: int) -> bool:
    lines = Message(text, text).lines
    return any(line.marked and (line.number == number or not line.start) for line in lines)


def preview(match: KiMatch, seat: int, order: Order, plain: Post) -> Post:
    """What a post would do and cost, with its writing. It may be several NPCs' posts in one."""
    lines, total = [], 0
    for mover, post in match.game.read_posts(match.state, seat, order.do).items():
        own, cost = _forecast(match, mover, post, joint.notes_of(mover, order.notes))
        lines += [bold(match.game.setup.name(mover))] * match.game.players[mover].npc + own
        total += cost
    footer = f"Costs {total:,} ki. Your damage is before defences and counters."
    footer += " What hidden fighters do is left out." * bool(match.game.setup.secret - {seat})
    return plain.but(text="\n".join(lines), footer=footer)


def _forecast(
    match: KiMatch, seat: int, post: parse.Post, notes: dict[str, str]
) -> tuple[list[str], int]:
    """One fighter's lines, and the ki that their moves cost."""
    narrator = Narrator(match.game.setup, DISCORD)
    lines, total = [*narrator.story(notes.get(parse.INTRO))], 0
    for move in forecast(match.game.setup, match.state, seat, post):
        figures = [f"{move.damage:,} damage" if move.damage is not None else ""]
        figures.append(f"charged to {move.charge}%, paid for later" if move.charge else "")
        figures.append(f"costs {move.cost:,} ki" if move.cost else "")
        lines.append(
            " · ".join(
                filter(None, [f"**{move.number}.** {narrator.action(move.action)}", *figures])
            )
        )
        lines += narrator.story(notes.get(str(move.number)))
        lines += [f"✅ {escape(outcome)}" for outcome in move.outcomes]
        lines += [f"⚠️ {escape(warning)}" for warning in move.warnings]
        total += move.cost
    return lines, total


def returned(refusal: Refused, text: str, draft_id: int | None) -> Post:
    """The reason, and any text that is not on the board. A button opens a draft in the form."""
    meant = listed([bold(name) for name in refusal.suggestions], "or")
    return Post(
        title="Not posted",
        text=escape(str(refusal))
        + f" Did you mean {meant}?" * bool(meant)
        + f"\n{code_block(text)}" * bool(text),
        rows=((_edit(draft_id),),) if draft_id else (),
    )


def _edit(draft_id: int) -> Button:
    return Button(label="Edit", id=route_id("ki.edit", draft_id))
