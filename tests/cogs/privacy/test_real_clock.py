"""An erasure on a real clock, where a cup's runner works between its transactions."""

import asyncio
from types import SimpleNamespace

from bot import privacy
from bot.client import Battleboard
from bot.config import Config
from data.match import Entrant, Terms
from data.store import privacy as stored
from rules.inputs import End
from tests.bench.wire import Wire
from tests.cogs.privacy.test_privacy import NAME, assert_no_trace


async def until(condition):
    async with asyncio.timeout(60):
        while not await condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_round_robin_seats_nobody_who_is_being_erased(tmp_path, monkeypatch):
    async def no_picture(*_):
        return b""

    async def run(user_id, command, **options):
        await wire.send(wire.command(user_id, wire.channel.id, command, options))

    async def end(match_id):
        async with bot.referee.edit(match_id) as edit:
            edit.apply(End(end="verdict", winners=(0,)))

    monkeypatch.setattr("bot.delivery.rendering.png", no_picture)
    wire, bot = Wire(), Battleboard(Config(database=tmp_path / "battleboard.db", threads=False))
    zyx, bob, moderator = (
        wire.member(NAME),
        wire.member("Bob"),
        wire.member("Morgan", moderator=True),
    )
    await wire.connect(bot)
    try:
        await bot.wait_until_ready()
        terms = Terms(
            game="blob",
            guild_id=wire.guild.id,
            channel_id=wire.channel.id,
            options={},
            clock=None,
            rated=True,
        )
        pair = [Entrant(user_id=zyx, name=NAME), Entrant(user_id=bob, name="Bob")]
        with bot.outbox.held():
            for _ in range(80):
                async with bot.db.transaction() as tx:
                    match = await bot.referee.open(tx, terms, pair, "challenge")
                await end(match.id)
            async with bot.db.transaction() as tx:
                tx.run("DELETE FROM outbox")
        await run(moderator, "cup create", game="blob", name="League", format="round-robin")
        card = wire.last_message(wire.channel.id)
        for member in (zyx, bob, moderator, wire.member("Carol")):
            await wire.send(wire.click(member, card, "cup.join:1"))
        await run(moderator, "cup start")
        await until(lambda: bot.db.read.value("SELECT max(id) = 82 FROM matches"))
        # With the other match over, the forfeit ends the round while the erasure is under way.
        (own,) = await stored.open_matches_of(bot.db.read, zyx)
        await end(81 + 82 - own)
        await privacy.erase(bot, zyx, [NAME])
        await until(lambda: bot.db.read.value("SELECT max(id) > 82 FROM matches"))
        assert not await bot.db.read.all(
            "SELECT 1 FROM seats WHERE match_id > 82 AND user_id IS NULL"
        )
        assert_no_trace(SimpleNamespace(bot=bot), SimpleNamespace(id=zyx, name=NAME))
    finally:
        await wire.disconnect(bot)
