"""The real bot on a stocked database, with members who can play any of its open matches."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing
from random import Random

from bot.cli.run import set_the_heap_aside
from bot.client import Battleboard
from bot.config import Config
from bot.durations import now
from bot.posts import route_id
from bot.typed.questions import Source
from bot.typed.read_backs import Reading
from data.store import drafts, outbox
from rules.intent import Order, Typed
from tests.bench.stock import SERVERS, STRATEGIES
from tests.bench.wire import Wire


class Club:
    @classmethod
    @asynccontextmanager
    async def running(cls, path, threads):
        wire, bot = Wire(), Battleboard(Config(database=path, commands_per_minute=100_000))
        bot.add_listener(set_the_heap_aside, "on_ready")
        ready, start_clocks = asyncio.Event(), bot.on_ready

        async def on_ready():
            await start_clocks()
            ready.set()

        bot.on_ready = on_ready
        await wire.connect(bot, threads)
        await ready.wait()
        try:
            with closing(sqlite3.connect(path)) as onlooker:
                yield cls(wire, bot, onlooker)
        finally:
            await wire.disconnect(bot)

    def __init__(self, wire, bot, onlooker):
        self.wire = wire
        self.bot = bot
        self._onlooker = onlooker
        self.rng = Random(1)

    async def until_none(self, rows, *values):
        """Wait, looking through a connection that is not the bot's."""
        sql = f"SELECT 1 FROM {rows} LIMIT 1"
        while self._onlooker.execute(sql, values).fetchall():  # noqa: ASYNC110
            await asyncio.sleep(0.005)

    async def delivered(self):
        await self.until_none("outbox")

    async def skip_catching_up(self):
        """Reading history after a start makes requests that belong to no turn."""
        async with self.bot.db.transaction() as tx:
            tx.run("UPDATE matches SET behind_since = NULL WHERE behind_since IS NOT NULL")

    async def adopt(self, game, count):
        """Move open matches, picked at random, to this server, and post their boards."""
        untouched = await self.bot.db.read.column(
            "SELECT id FROM matches WHERE deadline IS NOT NULL AND game = ? AND guild_id <= ?",
            (game, SERVERS),
        )
        chosen = self.rng.sample(untouched, count)
        for match_id in chosen:
            await self.seat(match_id)
        return chosen

    async def seat(self, match_id):
        wire, backend = self.wire, self.wire.backend
        match = await self.bot.referee.load(match_id)
        thread = backend.create_thread(wire.channel.id, f"#{match_id}", backend.bot_user.id)
        async with self.bot.db.transaction() as tx:
            tx.run(
                """UPDATE matches SET guild_id = ?, channel_id = ?, board_id = ?,
                behind_since = NULL WHERE id = ?""",
                (wire.guild.id, wire.channel.id, thread.id, match_id),
            )
            for number, seat in enumerate(match.seats):
                if seat.computer:
                    continue
                user_id = wire.member(seat.name)
                outbox.save_dm_address(tx, user_id, backend.get_dm_channel(user_id).id)
                tx.run(
                    "UPDATE seats SET user_id = ? WHERE match_id = ? AND seat = ?",
                    (user_id, match_id, number),
                )
        async with self.bot.referee.edit(match_id) as edit:
            edit.notices.append("The match has moved here.")
            edit.repost = True
        await self.delivered()

    async def next_move(self, match_id, *, by_dm=False):
        """The interaction with which the first awaited member makes a legal move."""
        match = await self.bot.referee.load(match_id)
        seat = match.run.waiting[0]
        do = match.run.computer_move(seat, STRATEGIES[match.terms.game], self.rng).do
        user_id = match.seats[seat].user_id
        place = self.wire.backend.get_dm_channel(user_id).id if by_dm else match.board_id
        board = self.wire.last_message(place)

        def button(route, *arguments):
            return self.wire.click(
                user_id, board, route_id(route, match_id, match.turn, *arguments)
            )

        match match.terms.game:
            case "blob":
                return button("blob.act", do)
            case "brawl":
                return button("brawl.move", self.rng.randrange(3))
            case "foes":
                return button("foes.stage", do)
            case "zomblobs":
                return button("zomblobs.confirm", do)
            case "freeform":
                choices = match.game.choices(match.state)
                return button("freeform.pick", choices.index(do.removeprefix("answer: ")))
            case "ki":  # The Post button under a preview.
                source = Source(typed=Typed(do, "dm", preview=True), on_board=False)
                draft = Reading(match_id=match_id, turn=match.turn, source=source, order=Order(do))
                async with self.bot.db.transaction() as tx:
                    draft_id = await drafts.save(tx, user_id, draft, now())
                return self.wire.click(user_id, board, route_id("ki.send", draft_id))
        raise NotImplementedError(f"the benchmark has no button for {match.terms.game}")

    async def play(self, match_id):
        """Make one move and wait for its posts. Returns the seconds from click to answer."""
        async with self.expecting_moves([match_id]):
            return await self.wire.time(await self.next_move(match_id))

    @asynccontextmanager
    async def expecting_moves(self, match_ids):
        """A refusal is a quick answer, so make sure that each of these matches took a move."""
        before = list(map(self._input_count, match_ids))
        yield
        await self.delivered()
        for match_id, count in zip(match_ids, before, strict=True):
            assert self._input_count(match_id) > count, f"match {match_id} refused its move"

    def _input_count(self, match_id):
        sql = "SELECT input_count FROM matches WHERE id = ?"
        return self._onlooker.execute(sql, (match_id,)).fetchone()[0]
