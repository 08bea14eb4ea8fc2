"""Making the sheets follow a corrected result.

The battle is settled again from the sheets that entered it. Only the difference from the first
settlement is applied, so whatever a character has gained since is kept.
"""

from collections import Counter
from dataclasses import replace

from bot.adapter import Effects
from bot.durations import now
from cogs.ki.battle import entering
from cogs.ki.battle.entering import KiMatch
from data.db.database import Transaction
from data.ki import history, settlements
from data.ki.settlements import CONDITION, DEATH
from rules.ki.characters.changes import applied, between
from rules.ki.characters.sheets import Record, Sheet
from rules.ki.content import STATS
from rules.ki.state import Ending, State
from rules.words import listed

_AMOUNTS = (*STATS, "exp", "money")


async def correct(tx: Transaction, match: KiMatch, winners: tuple[int, ...] | None) -> Effects:
    if match.game.options.spar:
        return Effects()
    records = await settlements.of_match(tx, match.id)
    if not records:
        return Effects(stays=["The sheets, as no record was kept of what this battle did to them."])
    characters = await entering.characters_in(tx, match)
    owners = {seat: owner for seat, (owner, _) in records.items()}
    names = {seat: match.game.players[seat].name for seat in records}
    before = {seat: Sheet(name=names[seat], **kept.before) for seat, (_, kept) in records.items()}
    await settlements.remove_payouts(tx, match.id)
    state = None if winners is None else _as_if(match.state, winners)
    settled = await entering.pay(tx, match, state, owners, before) if state else {}
    effects = Effects()
    for seat, (owner, kept) in records.items():
        due = settled[seat].sheet if seat in settled else before[seat]
        await settlements.save(tx, match.id, seat, owner, before[seat], due)
        if character := characters.get(seat):
            paid = Sheet(name=names[seat], **kept.after)
            sheet, stays = _followed(character.body, paid.at(now()), due.at(now()))
            cause = history.Cause("Correction", now(), match_id=match.id)
            await history.save_sheet(tx, character, sheet, cause)
            changes = _in_words(character.body, sheet)
            effects += Effects([f"{sheet.name}: {', '.join(changes)}."] if changes else [], stays)
        else:
            effects.stays.append(f"{names[seat]} has been retired since.")
    return effects


def _as_if(state: State, winners: tuple[int, ...]) -> State:
    """A verdict, in which everyone is spared. A return to the first result restores all of it."""
    side = state.fighters[winners[0]].side if winners else None
    if state.over and state.ending and state.ending.side == side:
        return state
    for seat, fighter in enumerate(state.fighters):
        # One who fled from a battle that they are now given has not run from a result.
        ran = fighter.status == "fled" and not set(state.party(fighter.side)) - {seat}
        status = "down" if fighter.status == "killed" else "fighting" if ran else fighter.status
        state = state.changed(seat, status=status, fate=None, fate_by=None)
    return replace(state, ending=Ending("verdict", side), over=True)


def _followed(held: Sheet, paid: Sheet, due: Sheet) -> tuple[Sheet, list[str]]:
    """The sheet that is `held` now, and what it has moved on from too far to follow."""
    change, stays = between(paid, due), []
    died_again = held.record.deaths > paid.record.deaths
    for fields, what in ((DEATH, "died or come back"), (CONDITION, "fought, rested or healed")):
        moved_on = any(getattr(held, field) != getattr(paid, field) for field in fields)
        if change.keys() & set(fields) and (moved_on or (fields is DEATH and died_again)):
            change = {field: values for field, values in change.items() if field not in fields}
            stays.append(f"{held.name} has {what} since, and that stands.")
    owed = (
        Counter(paid.items)
        + Counter(paid.dragonballs)
        - Counter(due.items)
        - Counter(due.dragonballs)
    )
    spent = list(owed - Counter(held.items) - Counter(held.dragonballs))
    if (short := paid.money - due.money - held.money) > 0:
        spent.append(f"{short:,} zeni")
    if spent:
        stays.append(f"{held.name} no longer has {listed(spent)} to give back.")
    return applied(held, change), stays


def _in_words(old: Sheet, new: Sheet) -> list[str]:
    said = []
    if old.dead != new.dead:
        said.append("dead again" if new.dead else "alive again")
    elif old.in_hell_until != new.in_hell_until:
        said.append("in Hell" if new.in_hell_until > now() else "out of Hell")
    if old.rest_is_forced != new.rest_is_forced:
        said.append("must rest" if new.rest_is_forced else "need not rest")
    numbers = [(old, new, field) for field in (*_AMOUNTS, "wounds")]
    for was, became, field in (
        *numbers,
        *((old.record, new.record, f) for f in Record.model_fields),
    ):
        if more := getattr(became, field) - getattr(was, field):
            said.append(f"{more:+,} {'zeni' if field == 'money' else field}")
    had, has = (
        Counter((*sheet.moves, *sheet.items))
        + Counter({f"{name} dragonballs": n for name, n in sheet.dragonballs.items()})
        for sheet in (old, new)
    )
    said += [
        f"{verb} {listed(list(things))}"
        for verb, things in (("gains", has - had), ("loses", had - has))
        if things
    ]
    return said
