"""A restore brings back no erased member, no used number and no roll that has been seen."""

import asyncio
import re
import shutil
from random import Random

import pytest

from bot.cli import main
from bot.durations import now
from data.db import backups
from rules.dice import SeededDice
from tests.cogs.cups.steps import create
from tests.cogs.privacy.test_privacy import NAME, delete
from tests.faults import wait
from tests.moderating import forfeit, logged, order, win
from tests.playing import play_on, start
from tests.server import components_of, privately, text_of

NEVER_IN_A_BUTTON = {"contents", "inputs", "mod_log", "holidays"}


async def cli(server, *arguments):
    given = [*map(str, arguments), "--config", str(server.config_path)]
    assert await asyncio.to_thread(main, given) == 0


def lose(live):
    for file in live.parent.glob(f"{live.name}*"):
        file.unlink()


async def restore(server, backup, how):
    live = server.bot.db.path
    async with server.offline(60):
        if how == "lost":
            lose(live)
        if how == "damaged":
            with live.open("r+b") as file:
                file.seek(4096)
                file.write(b"scribble" * 50_000)
        if how == "copied by hand":
            shutil.copy(backup, live)
        else:
            await cli(server, "restore", backup)
            assert NAME.encode() not in live.read_bytes()


async def last_numbers(server):
    return dict(map(tuple, await server.bot.db.read.all("SELECT * FROM sqlite_sequence")))


@pytest.mark.parametrize("how", ["whole", "lost", "damaged", "copied by hand"])
async def test_a_restore_brings_back_no_member_number_or_roll(server, tmp_path, how):
    zyx, backup = server.member(NAME), tmp_path / "elsewhere" / "copy.db"
    await win(server, zyx, server.carol)
    await order(server, "warn", member=server.carol, reason=f"Rude to {NAME}")
    forfeited = await server.duel(first=zyx)
    timed = await server.match(await server.duel(clock="10m"))
    brawl = await start(server, "brawl")
    await cli(server, "backup", backup)

    await forfeit(server, server.bob, brawl.id)  # This reveals its seed.
    await delete(server, zyx)
    lost_card = await create(server, name="Lost Cup")
    await server.duel()
    used = await last_numbers(server)
    await restore(server, backup, how)

    stored = server.bot.db.path.read_bytes()
    assert NAME.encode() not in stored and zyx.id.to_bytes(8, "big") not in stored
    assert [act.reason for act in await logged(server)] == ["Rude to (deleted)"]
    assert (await server.match(forfeited)).run.outcome.winners == (1,)
    assert 590 < (await server.match(timed.id)).deadline - now() <= 600

    numbers = await last_numbers(server)
    assert all(numbers[table] > last for table, last in used.items())
    await create(server, name="New Cup")
    assert "no such cup" in privately(await server.bob.click(lost_card, label="Join"))

    match, rng = await server.match(brawl.id), Random(1)
    seen, coming = (SeededDice(s, match.run.dice.used) for s in (brawl.seed, match.current_seed))
    assert [seen.roll(20) for _ in range(9)] != [coming.roll(20) for _ in range(9)]
    posts = "\n".join(text_of(post) for post in (await server.board(brawl.id)).history())
    assert "restored from a backup" in posts and match.current_seed not in posts
    while match.run.dice.used == brawl.run.dice.used:
        match = await play_on(server, match, rng)
    await forfeit(server, server.bob, brawl.id)
    assert match.current_seed in text_of(await server.last_post(brawl.id))
    verdict = privately(await server.alice.slash(server.channel, "match verify", match=brawl.id))
    assert re.findall("[✅❌❔]", verdict) == ["✅"] * 3
    await cli(server, "check")


async def test_a_second_restore_skips_the_numbers_of_the_first(server, tmp_path):
    await server.duel()
    await cli(server, "backup", backup := tmp_path / "copy.db")
    await restore(server, backup, "lost")
    first = await server.duel()
    async with server.offline():
        lose(server.bot.db.path)
    await server.duel()  # The bot was restarted on nothing, and began a new database.
    await restore(server, backup, "whole")
    assert await server.duel() > first


async def test_a_member_who_came_back_before_the_backup_is_not_erased_again(server, tmp_path):
    await delete(server, server.alice)
    await server.duel()
    await backups.back_up(server.bot.db.path, backup := tmp_path / "copy.db")
    await restore(server, backup, "lost")
    assert (await server.match()).seats[0].user_id == server.alice.id


async def test_every_numbered_table_keeps_a_count_that_a_restore_can_move(server):
    sql = """SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
        WHERE c.name = 'id' AND c.pk AND t.sql NOT LIKE '%AUTOINCREMENT%'
            AND NOT EXISTS (SELECT 1 FROM pragma_foreign_key_list(t.name) WHERE "from" = c.name)"""
    assert set(await server.bot.db.read.column(sql)) <= NEVER_IN_A_BUTTON


async def test_a_lost_turns_button_stays_dead_when_the_match_reaches_that_turn_again(
    server, tmp_path
):
    async def pass_a_turn():
        for member in (server.alice, server.bob):
            await member.send_dm("no action")
        await wait(server, 5)
        posts = reversed((await server.board()).history())
        return next(post for post in posts if block in str(components_of(post)))

    block = "blob.act:1:2:block"
    await server.duel(clock="1h")
    await backups.back_up(server.bot.db.path, backup := tmp_path / "copy.db")
    await wait(server, 5)
    lost = await pass_a_turn()
    await restore(server, backup, "copied by hand")
    await server.restart()
    assert (await server.match()).turn == 1, "The lost turn's DMs must not be played again"
    fresh = await pass_a_turn()
    assert "was lost" in privately(await server.alice.click(lost, custom_id=block))
    inputs = (await server.match()).input_count
    answer = await server.alice.click(fresh, custom_id=block)
    assert (await server.match()).input_count == inputs + 1, text_of(answer)
