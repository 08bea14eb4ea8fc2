"""The largest matches, trades and corrections, each with an unrelated move going on."""

import sqlite3
from contextlib import closing

from bot.markdown import mention
from data.ki.store import CHARACTERS
from data.store import ledger
from rules.catalog import GAMES
from rules.ki.lineup import Options, Player
from tests.bench.club import Club
from tests.bench.hoard import Hoarder
from tests.bench.stock import write_match

FIGHTERS, ROUNDS, ANSWERS, RESULTS, LADDER = 12, 2, 24, 50_000, 2000


class Organiser(Hoarder):
    async def raid(self):
        """Every fighter knows every move that has effects."""
        club, content = self.club, self.bot.content["ki"]
        moves = {*content.start.moves, *(move.name for move in content.moves if move.effects)}
        stats = content.start.stats.model_dump()
        players = [Player(name=f"Hero {n}", moves=sorted(moves), **stats) for n in range(FIGHTERS)]
        game = GAMES["ki"](content, Options(spar=True), players)
        match = await write_match(self.bot.db, game, "3" * 32, 1)
        await club.seat(match.id)
        while (await self.bot.referee.load(match.id)).state.round <= ROUNDS:
            click = await club.next_move(match.id)
            async with club.expecting_moves([match.id]):
                await self.watch(f"a Ki round of {FIGHTERS} fighters with effects", click)

    async def sealed_reveal(self):
        wire, label = self.wire, f"hosting a match of {ANSWERS}"
        members = [wire.member(f"Guest {number}") for number in range(ANSWERS)]
        sides = " vs ".join(map(mention, members))
        await self.run("host", label, game="freeform", sides=sides, mode="sealed", prompt="Bid!")
        card = self.answer()
        for member in members:
            await self.press(label, "Ready", member, card)
        match = await self.bot.referee.load(await self.newest("matches"))
        board, label = wire.last_message(match.board_id), f"a sealed reveal of {ANSWERS}"
        for member in members:
            form = await self.press(label, "Answer", member, board)
            await self.submit(
                label, form, text=(f"{member} " * 200)[: match.game.content.answer_limit]
            )
        assert (await self.bot.referee.load(match.id)).turn == match.turn + 1

    async def trade(self):
        wire, label = self.wire, "a trade"
        await self.run("ki create", name="Goku")
        await self.run("ki create", None, self.other, name="Vegeta")
        await self.run("mod ki grant", role=wire.guild.id, what="money", amount=500)
        await self.run("ki sheet", label)
        await self.submit(label, await self.press(label, "Trade"), member=[self.other])
        await self.submit(label, await self.press(label, "Zeni and amounts"), gets_zeni="100")
        await self.press(label, "Offer")
        await self.press(label, "Accept", self.other, wire.last_message(wire.channel.id))
        (vegeta,) = await CHARACTERS.owned(self.bot.db.read, wire.guild.id, self.other)
        assert vegeta.body.money == self.bot.content["ki"].start.money + 400

    async def correction(self):
        """Of the first result of a long season."""
        guild_id = self.wire.guild.id
        first = await self.bot.db.read.value(
            "SELECT min(id) FROM matches WHERE ended_at IS NOT NULL AND game = 'blob'"
        )
        with closing(sqlite3.connect(self.bot.db.path)) as sql, sql:
            _fill_season(sql, guild_id, self.wire.channel.id, first)
        label = f"mod correct, in a season of {RESULTS:,} results"
        await self.run("mod correct", label, match=first, result="void", reason="A mistake")
        assert await ledger.correction(self.bot.db.read, first)


def _fill_season(sql, guild_id, channel_id, first):
    """No rating is stored, so the correction has to write the whole ladder."""
    numbers = f"""WITH RECURSIVE numbers (n) AS (
        SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {RESULTS})"""
    for statement in (
        f"""UPDATE matches SET guild_id = {guild_id}, channel_id = {channel_id},
            board_id = {channel_id}, rated = 1 WHERE id = {first}""",
        f"""{numbers} INSERT INTO ledger (guild_id, game, match_id, kind, rated, at)
        SELECT {guild_id}, 'blob', iif(n = 1, {first}, 1000000 + n), 'result', 1, n * 600
        FROM numbers""",
        f"""INSERT INTO ledger_lines (entry_id, line, side, user_id, name, result)
        SELECT id, side, side, 1 + (id * 7 + side * (1 + id % 97)) % {LADDER}, 'Member',
            iif(side, 'loss', 'win')
        FROM ledger, (SELECT 0 AS side UNION SELECT 1) WHERE guild_id = {guild_id}""",
    ):
        sql.execute(statement)


async def largest(path, size):
    async with Club.running(path, size) as club:
        await club.skip_catching_up()
        organiser = await Organiser.of(club)
        await organiser.raid()
        await organiser.sealed_reveal()
        await organiser.run("roll", "rolling the most dice", dice="100d1000")
        await organiser.trade()
        await organiser.correction()
    return dict(organiser.harms)
