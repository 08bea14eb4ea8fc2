"""Carrying a match's result, or a correction of it, from the ledger into its cup."""

from dataclasses import replace
from functools import partial

from bot.adapter import Effects
from bot.client import Battleboard
from bot.cups.view import CupView
from bot.durations import now
from bot.workers import THE_BOT, off_loop
from data.db.database import Reader, Transaction
from data.store import cups, ledger, matches
from data.store.cups import Cup, Fixture
from rules.cups import bracket
from rules.cups import cup as cup_rules
from rules.cups.cup import Verdict
from rules.cups.draw import KNOCKOUTS, Pairing, Result
from rules.words import listed


def wake(bot: Battleboard, tx: Transaction, cup_id: int) -> None:
    """Have the runner look at a cup once this transaction is committed."""
    cups.wake(tx, cup_id, now())
    tx.on_commit.append(partial(bot.clocks.expect, now()))


def start_again(tx: Transaction, fixture: Fixture) -> None:
    """The runner voids the old match and opens the new one."""
    cups.save_fixture(tx, replace(fixture, status="annulled"))
    cups.add_fixture(tx, fixture.cup_id, fixture.pairing)


async def record(bot: Battleboard, tx: Transaction, match_id: int) -> None:
    """The follow-up of a cup match. It reads a result once, however often it is called."""
    fixture, cup = await cups.fixture_of(tx, match_id), await cups.of_match(tx, match_id)
    if not (fixture and cup) or fixture.status != "counts" or fixture.verdict:
        return
    if verdict := await _verdict(tx, match_id):
        may_replay = len(await cups.in_slot(tx, cup.id, fixture.slot)) == 1
        result = cup_rules.counted(cup.plan.format, fixture.pairing, verdict, may_replay=may_replay)
        _count(bot, tx, replace(fixture, verdict=verdict), result)


async def correct(bot: Battleboard, tx: Transaction, match_id: int) -> Effects:
    """Call this once the ledger has the correction."""
    fixture, cup = await cups.fixture_of(tx, match_id), await cups.of_match(tx, match_id)
    if not (fixture and cup):
        return Effects()
    if cup.stage == "cancelled" or fixture.status == "annulled":
        return Effects(stays=[f"This match no longer counts in {cup.name}."])
    fixture.verdict = verdict = await _verdict(tx, match_id)
    assert verdict
    attempts = await cups.in_slot(tx, cup.id, fixture.slot)
    # A league does not go back to an old round to play a match again.
    may_replay = attempts[0].id == fixture.id and cup.plan.format in KNOCKOUTS
    result = cup_rules.counted(cup.plan.format, fixture.pairing, verdict, may_replay=may_replay)
    if result == fixture.result and (result or fixture.status == "replayed"):
        cups.save_fixture(tx, fixture)
        return Effects(stays=[f"It counts the same in {cup.name}."])
    view = await CupView.of(tx, cup)
    later = [each for each in attempts if each.id > fixture.id] + _fed_by(view, fixture)
    if played := [each for each in later if await _was_played(tx, each)]:
        cups.save_fixture(tx, fixture)
        stays = (
            f"{cup.name} stays as it is, since what followed has been played: {_numbers(played)}."
        )
        return Effects(stays=[stays])
    for each in later:
        cups.save_fixture(tx, replace(each, status="annulled", result=None))
    _count(bot, tx, fixture, result)
    effects = Effects([_outcome(view, replace(fixture.pairing, result=result))])
    if opened := [each for each in later if each.match_id]:
        effects.changes.append(
            f"What followed in the cup is void, and paired again: {_numbers(opened)}. "
            "Correcting this back won't restore the moves made there."
        )
    if cup.plan.format == "swiss" and view.fixtures[-1].round > fixture.round:
        effects.stays.append("The Swiss rounds that have been paired since stay as they are.")
    if cup.stage == "finished":
        effects.changes += await _reopen(tx, cup)
    return effects


def _count(bot: Battleboard, tx: Transaction, fixture: Fixture, result: Result | None) -> None:
    cups.save_fixture(
        tx, replace(fixture, result=result, status="counts" if result else "replayed")
    )
    if result is None:
        assert fixture.second is not None
        cups.add_fixture(tx, fixture.cup_id, Pairing(fixture.slot, fixture.second, fixture.first))
    wake(bot, tx, fixture.cup_id)


async def _verdict(reader: Reader, match_id: int) -> Verdict | None:
    if not (entries := await ledger.of_match(reader, match_id)):
        return None
    if result := entries[-1].lines[0].result:
        return "first" if result == "win" else "second" if result == "loss" else "draw"
    match = await matches.load(reader, match_id)
    abandoned = match and match.run.ending and match.run.ending.end == "abandoned"
    return "abandoned" if abandoned and len(entries) == 1 else "void"


async def _was_played(reader: Reader, fixture: Fixture) -> bool:
    """A later match that was voided, by a correction for one, stands in nobody's way."""
    verdict = await _verdict(reader, fixture.match_id) if fixture.match_id else None
    return verdict not in (None, "void")


def _fed_by(view: CupView, fixture: Fixture) -> list[Fixture]:
    if view.cup.plan.format not in KNOCKOUTS:
        return []
    slots = bracket.downstream(view.draw, fixture.slot)
    return [each for each in view.fixtures if each.slot in slots and each.status != "annulled"]


async def _reopen(tx: Transaction, cup: Cup) -> list[str]:
    """The runner finishes the cup again, at once if there is nothing left to play."""
    holder, cup.champion, cup.stage, cup.titled = cup.champion, None, "running", False
    cups.save(tx, cup)
    view = await CupView.of(tx, cup)
    draw = view.draw
    # These are quick jobs, since the writer's lock must not wait behind an upload.
    due = [pairing for pairing in draw.pairings if pairing.result is None]
    due = due or await off_loop(THE_BOT, partial(cup_rules.next_pairings, draw), quick=True)
    if due:
        return [f"{cup.name} goes on, and its title is open again."]
    if (
        champion := await off_loop(THE_BOT, partial(cup_rules.champion, draw), quick=True)
    ) == holder:
        return []
    return [f"The title goes to {'nobody' if champion is None else view.names[champion]}."]


def _outcome(view: CupView, pairing: Pairing) -> str:
    if pairing.winner is not None:
        said = f"counts as a win for {view.names[pairing.winner]}"
    else:
        said = {None: "is played again", "draw": "counts as a draw"}.get(
            pairing.result, "scores nothing"
        )
    return f"In {view.cup.name}, it {said}."


def _numbers(fixtures: list[Fixture]) -> str:
    return listed([f"match #{fixture.match_id}" for fixture in fixtures[:10]])
