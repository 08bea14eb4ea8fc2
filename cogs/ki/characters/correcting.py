"""Making the sheets follow a corrected result.

Each result that a battle has had keeps its own entries in the fighters' histories. A correction
undoes those that stand, and restores those of the new result.
"""

from dataclasses import replace

from bot.adapter import Effects
from bot.durations import now
from cogs.ki.battle import entering
from cogs.ki.battle.entering import PLAYED, KiMatch
from cogs.ki.characters.outcomes import outcome_lines
from data.db.database import Transaction
from data.ki import history, rosters, settlements, undoing
from rules.ki.characters.history import Cause
from rules.ki.characters.sheets import Sheet
from rules.ki.state import Ending, State


async def correct(tx: Transaction, match: KiMatch, winners: tuple[int, ...] | None) -> Effects:
    if match.game.options.spar:
        return Effects()
    records = await settlements.of_match(tx, match.id)
    if not records:
        return Effects(stays=["The sheets, as no record was kept of what this battle did to them."])
    players, characters = match.game.players, await entering.characters_in(tx, match)
    settlements.remove_payouts(tx, match.id)
    result = "void"
    if winners is not None:
        state = _as_if(match.state, winners)
        assert state.ending
        result = PLAYED if state is match.state else f"side {state.ending.side}"
        owners = {seat: owner for seat, (owner, _) in records.items()}
        before = {s: Sheet(name=players[s].name, **kept.before) for s, (_, kept) in records.items()}
        settled = await entering.pay(tx, match, state, owners, before)
        entries = await history.of_battle(tx, match.id)
        if entries and all(entry.cause.result != result for entry in entries):
            then = {s: replace(characters[s], body=before[s]) for s in before if s in characters}
            await history.add_result(tx, entries[0], result, entering.edits(then, settled))
    marks = {
        entry.id: not entry.undone
        for entry in await history.of_battle(tx, match.id)
        if entry.undone == (entry.cause.result == result)
    }
    planned = await undoing.plan(tx, match.terms.guild_id, marks, now())
    cause = Cause("Correction", now(), match_id=match.id)
    await undoing.save(tx, match.terms.guild_id, planned, cause)
    retired = [f"{players[s].name} has been retired since." for s in records if s not in characters]
    fighting = await rosters.fighting(tx, match.terms.guild_id)
    under_way = {fighting[o.before.id] for o in planned.outcomes if o.before.id in fighting}
    return Effects(outcome_lines(planned), retired, planned.battles | under_way)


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
