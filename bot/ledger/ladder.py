"""Entering results, and corrections of them, in the ledger and on the ladder."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.adapter import Update
from bot.durations import now
from bot.ledger.farming import REPEAT_WINDOW, Repeats, was_played
from bot.ledger.ratings import after, counted
from bot.markdown import escape
from data.db.database import Reader, Transaction
from data.match import AnyMatch
from data.namesakes import told_apart, untagged
from data.store import anonymous, ladders, ledger, seasons
from data.store.ladders import Result
from data.store.ledger import Entry, PlayerResult
from rules.words import listed


def has_result(match: AnyMatch) -> bool:
    """Over, and neither void nor abandoned."""
    return match.over and (match.run.ending is None or match.run.ending.end == "verdict")


def result_for(match: AnyMatch, seat: int) -> Result | None:
    """A team shares its result. A seat that never fought has none."""
    sides = match.game.sides(match.state)
    side = next((side for side in sides if seat in side), None)
    if side is None or match.run.outcome is None or not has_result(match):
        return None
    if winners := match.run.outcome.winners:
        return "win" if set(side) & set(winners) else "loss"
    # A draw between those left in a free-for-all is not shared with those who were out by then.
    in_play = set(match.game.in_play(match.state))
    left = [other for other in sides if in_play & set(other)]
    return "loss" if len(left) > 1 and side not in left else "draw"


async def record(tx: Transaction, update: Update[Any]) -> None:
    """Runs in the transaction that ends a match, so that the ladder never lags the result."""
    match = update.match
    if not update.ended or await ledger.of_match(tx, match.id):
        return
    entry = _entry(match, await anonymous.vacated(tx, match.id))
    if len({line.side for line in entry.lines}) < 2:
        return
    alone = match.origin in ("practice", "lesson")
    played = alone or was_played(match, await ledger.inputs_of(tx, match.id))
    entry = replace(entry, played=played, season=await seasons.running(tx, entry.guild_id))
    earlier = (
        await ledger.meetings_before(tx, entry, entry.at - REPEAT_WINDOW) if entry.counts else []
    )
    await ledger.append(tx, entry)
    before = {}
    for line in entry.lines if entry.counts else ():
        if known := await ladders.rating(tx, line.user_id or 0, entry.guild_id, entry.game):
            before[known.user_id] = known
    ratings = after(entry, before, Repeats(earlier))
    ledger.add_totals(tx, ratings.values(), counted(entry))


async def correcting(
    reader: Reader, match: AnyMatch, winners: tuple[int, ...] | None
) -> list[Entry]:
    """The entries that give a match another result: winning seats, () a draw or None void."""
    # Use the ledger's results, since the match's seats no longer tell erased members apart.
    entered = await ledger.of_match(reader, match.id)
    # A match from before the ledger has no entry if it counted for nothing.
    late = [] if entered else [_entry(match)]
    first, sides = (entered or late)[0], match.game.sides(match.state)
    won = {number for number, side in enumerate(sides) if set(side) & set(winners or ())}

    def result(line: PlayerResult) -> Result | None:
        if winners is None:
            return None
        if won:
            return "win" if line.side in won else "loss"
        # A draw that is restored is still not shared with those who were out by then.
        return line.result if any(each.result == "draw" for each in first.lines) else "draw"

    lines = tuple(replace(line, result=result(line)) for line in first.lines)
    return [*late, replace(first, kind="correction", at=now(), lines=lines)]


async def standing_entry(reader: Reader, match: AnyMatch) -> Entry:
    """A finished match's result as it counts now, which a correction may have changed."""
    return (await ledger.of_match(reader, match.id) or [_entry(match)])[-1]


def names_in(entry: Entry) -> dict[PlayerResult, str]:
    names = told_apart((line.user_id, line.name) for line in entry.lines if line.name)
    return {line: names.get((line.user_id, line.name), "a former member") for line in entry.lines}


def in_words(entry: Entry) -> str:
    """Plain text, such as "a win for Alice"."""
    names = names_in(entry)
    if winners := [names[line] for line in entry.lines if line.result == "win"]:
        return f"a win for {listed(winners)}"
    return "a draw" if any(line.result for line in entry.lines) else "void"


async def correction_note(reader: Reader, match: AnyMatch) -> str:
    """A line for wherever a match's own ending is shown. Empty if that ending stands."""
    entry = await ledger.correction(reader, match.id) if match.over else None
    return f"🛡️ A moderator has corrected this result to {escape(in_words(entry))}." if entry else ""


def _entry(match: AnyMatch, vacated: Mapping[int, int] | None = None) -> Entry:
    people = match.people
    for seat, number in (vacated or {}).items():
        if people[seat][0] is None:  # A substitute may have taken the seat since.
            people[seat] = number, ""
    lines = tuple(
        PlayerResult(number, people[seat][0], untagged(*people[seat]), result_for(match, seat))
        for number, side in enumerate(match.game.sides(match.state))
        for seat in side
    )
    terms = match.terms
    return Entry(
        terms.guild_id, terms.game, match.id, "result", terms.rated, match.ended_at or 0, lines
    )
