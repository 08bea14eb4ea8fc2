"""Histories on a real database, without Discord."""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import asynccontextmanager, closing
from random import Random

import pytest

from data.audit import faults_in_games, repair_games
from data.db.database import Database
from data.ki import deleting, history, rosters, trades, undoing
from data.ki.history import Edit
from data.ki.store import CHARACTERS
from rules.ki.characters.history import Cause
from rules.ki.characters.sheets import Sheet
from tests.fixtures import FOLDER, RELEASES

GUILD = 1


@asynccontextmanager
async def opened(path):
    db = Database(path)
    await db.open()
    try:
        async with db.transaction() as tx:
            yield tx
            assert await faults_in_games(tx) == []
    finally:
        await db.close()


async def mark(tx, entries, undone):
    planned = await undoing.plan(tx, GUILD, {entry.id: undone for entry in entries}, 0)
    await undoing.save(tx, GUILD, planned, Cause("Undo", 0))


async def sheets(tx):
    rows = await tx.all("SELECT id, body FROM profiles WHERE game = 'ki'")
    return {number: Sheet.model_validate_json(body) for number, body in rows}


async def act_at_random(tx, rng):
    """A robbery, a trade or a purchase. A bean is worth 10, so no act changes wealth."""
    first, second = [await CHARACTERS.get(tx, n) for n in rng.sample((1, 2, 3), 2)]
    a, b, act = first.body, second.body, rng.choice(("rob", "trade", "buy", "buy"))
    if act == "rob":
        money, items = rng.choice(((b.money, 0), (0, 1)))  # Spoils are one or the other.
        left = b.but(money=b.money - money, items=b.items[items:])
        loss = Edit(second, left, taker_id=first.id)
        win = Edit(first, a.but(money=a.money + money, items=a.items + b.items[:items]))
        await history.record(tx, Cause("Battle", 0, "battle"), win, loss)
    elif act == "trade" and a.items and b.money >= 7:
        sale = Edit(first, a.but(money=a.money + 7, items=a.items[1:]))
        purchase = Edit(second, b.but(money=b.money - 7, items=b.items + a.items[:1]))
        await history.record(tx, Cause("Trade", 0), sale, purchase)
    elif a.money >= 10:
        bought = a.but(money=a.money - 10, items=(*a.items, "Bean"))
        await history.record(tx, Cause("Shopping", 0), Edit(first, bought))


@pytest.mark.parametrize("seed", range(3))
async def test_undos_make_no_wealth_and_agree_in_any_order_and_can_be_reversed(tmp_path, seed):
    rng = Random(seed)
    async with opened(tmp_path / "a.db") as tx:
        for name in "ABC":
            await history.create(tx, GUILD, 5, Sheet(name=name, power=1, money=100), Cause("", 0))
        for _ in range(8):
            for _ in range(5):
                await act_at_random(tx, rng)
            sql = "SELECT DISTINCT act_id FROM ki_history WHERE kind IN ('play', 'battle')"
            acts = [await history.of_act(tx, n) for n in rng.sample(await tx.column(sql), 3)]
            before, ends = await sheets(tx), []
            for order in (acts, acts[::-1]):
                for act in order:
                    await mark(tx, act, not act[0].undone)
                    held = (await sheets(tx)).values()
                    assert sum(s.money + 10 * len(s.items) for s in held) == 300
                ends.append(await sheets(tx))
                for act in rng.sample(acts, 3):
                    await mark(tx, act, act[0].undone)
                assert await sheets(tx) == before
            assert ends[0] == ends[1]
            await mark(tx, acts[0], not acts[0][0].undone)


@pytest.mark.parametrize("seed", range(3))
async def test_a_void_follows_money_through_a_deleted_character(tmp_path, seed):
    """Whatever the three did with a purse of 300, none of it is left once it is taken back."""
    rng = Random(seed)
    async with opened(tmp_path / "a.db") as tx:
        for name in ("Kakarot", "B", "C"):
            sheet = Sheet(name=name, power=1, bio=f"{name}'s tale")
            await history.create(tx, GUILD, 5, sheet, Cause("", 0, reason=name))
        first = await CHARACTERS.get(tx, 1)
        purse = Cause("Battle", 0, "battle", match_id=1)
        await history.record(tx, purse, Edit(first, first.body.but(money=300, name="Kakarot II")))
        for _ in range(25):
            await act_at_random(tx, rng)
        await deleting.delete(tx, [1])
        kept = await sheets(tx)
        assert list(kept) == [2, 3]
        for table in ("profiles", "ki_history"):
            assert "Kakarot" not in str([tuple(r) for r in await tx.all(f"SELECT * FROM {table}")])
        await mark(tx, await history.of_battle(tx, 1), True)
        assert [(s.money, s.items) for s in (await sheets(tx)).values()] == [(0, ())] * 2
        await mark(tx, await history.of_battle(tx, 1), False)
        assert await sheets(tx) == kept


async def test_an_item_used_in_a_battle_is_owed_once_its_source_is_taken_back(tmp_path):
    async def give(cause, items):
        held = await CHARACTERS.get(tx, 1)
        await history.record(tx, cause, Edit(held, held.body.but(items=items)))
        return (await sheets(tx))[1]

    async with opened(tmp_path / "a.db") as tx:
        await history.create(tx, GUILD, 5, Sheet(name="A", power=1), Cause("", 0))
        await give(Cause("Battle", 0, "battle", match_id=1), ("Bean",))
        await give(Cause("Battle", 0, "battle", match_id=2), ())
        await mark(tx, await history.of_battle(tx, 1), True)
        assert (await sheets(tx))[1].owes == ("Bean",)
        repaid = await give(Cause("Search", 0), ("Bean", "Bean"))
        assert (repaid.items, repaid.owes) == (("Bean",), ())
        await mark(tx, await history.of_battle(tx, 1), False)
        assert (await sheets(tx))[1].items == ("Bean", "Bean")


async def test_a_sheet_that_differs_from_its_history_is_named_and_repaired(tmp_path):
    async with opened(tmp_path / "a.db") as tx:
        made = await history.create(tx, GUILD, 5, Sheet(name="A", power=1), Cause("", 0))
        await CHARACTERS.save(tx, made.id, made.body.but(money=5))
        assert await faults_in_games(tx) == ["Ki character #1 differs from its history in money."]
        assert await repair_games(tx, 0) == 1
        tx.run("UPDATE profiles SET body = 'torn'")
        assert [await repair_games(tx, 0) for _ in range(2)] == [1, 0]
        assert await sheets(tx) == {1: made.body}


async def test_reading_and_adding_take_no_more_steps_as_a_history_grows(tmp_path, monkeypatch):
    steps, connect = [], sqlite3.connect

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(lambda: steps.append(1), 10)
        return connection

    async def cost():
        await tx.value("SELECT 1")  # A transaction holds its writes back until it reads.
        steps.clear()
        held = await history.ahead(tx, await CHARACTERS.get(tx, 1))
        await history.record(tx, Cause("Search", 9), Edit(held, held.body.grown({"money": 1})))
        await history.release(tx, 1, 9)
        await history.latest(tx, 1, 0, 1)
        await trades.gained_from(tx, GUILD, 5, 6, 1)
        await rosters.version(tx, GUILD)
        return len(steps)

    monkeypatch.setattr(sqlite3, "connect", counting)
    async with opened(tmp_path / "a.db") as tx:
        await history.create(tx, GUILD, 5, Sheet(name="A", power=1), Cause("", 0))
        await cost()
        at_first = await cost()
        await history.add_entries(tx, Cause("Trade", 0), [{"character_id": 1}] * 2000)
        assert 0 < await cost() < 2 * at_first


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
async def test_a_releases_sheets_are_carried_over_whole(release, tmp_path):
    shutil.copy(release / "battleboard.db", tmp_path)
    with closing(sqlite3.connect(tmp_path / "battleboard.db")) as old:
        rows = old.execute("SELECT id, body FROM profiles WHERE game = 'ki'").fetchall()
    async with opened(tmp_path / "battleboard.db") as tx:
        assert await sheets(tx) == {n: Sheet.model_validate_json(body) for n, body in rows}


def second_release(folder, *statements):
    """Its match 7 took character 2 from 1,000 power and no money to 1,150 and 200."""
    shutil.copy(FOLDER / "0.2.0" / "battleboard.db", folder)
    with closing(sqlite3.connect(folder / "battleboard.db")) as old, old:
        for statement in statements:
            old.execute(statement)
    return folder / "battleboard.db"


def old_line(what, fields, undone=0, old_owner="NULL"):
    return f"""INSERT INTO ki_history (character_id, at, what, fields, undone, old_owner_id)
        VALUES (2, 1767225601, '{what}', '{json.dumps(fields)}', {undone}, {old_owner})"""


@pytest.mark.parametrize("lines_kept", [True, False])
async def test_a_battle_from_0_2_0_is_taken_back_with_what_its_purse_bought(tmp_path, lines_kept):
    path = second_release(
        tmp_path,
        f"DELETE FROM ki_history WHERE match_id = 7 AND NOT {lines_kept}",
        old_line("Shopping", {"money": [200, 50], "items": [[], ["Rice Ball"]]}),
        old_line("Grant", {"exp": [2, 9]}, undone=1),
        old_line("Undo", {"exp": [9, 2]}),
        old_line("Grant", {"power": [1150, 1155]}),
        old_line("Transfer", {}, old_owner=77),
        """UPDATE profiles SET body = json_set(body, '$.money', 50, '$.power', 1155,
            '$.items', json('["Rice Ball"]')) WHERE id = 2""",
    )
    async with opened(path) as tx:
        before, battle = await sheets(tx), await history.of_battle(tx, 7)
        await mark(tx, battle, True)
        loser, winner = [(await sheets(tx))[n] for n in (1, 2)]
        assert (winner.power, winner.exp, winner.money, winner.items) == (1005, 0, 0, ())
        assert (loser.power, loser.wounds, loser.resting_until) == (1000, 0, None)
        await mark(tx, battle, False)
        assert await sheets(tx) == before
        undoable = [e for e in await history.latest(tx, 2, 0, 9) if e.can_be_undone]
        assert Counter(e.cause.what for e in undoable)["Grant"] == 1
        await mark(tx, undoable[:2], True)
        after = await CHARACTERS.get(tx, 2)
        assert (after.owner_id, after.body.power) == (77, 1150)


async def test_an_import_from_0_2_0_is_undone_by_the_number_on_its_button(tmp_path):
    async with opened(second_release(tmp_path)) as tx:
        await mark(tx, await history.of_act(tx, 2), True)
        assert list(await sheets(tx)) == [1, 2, 3, 4]
