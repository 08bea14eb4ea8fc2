"""The worst that one member can do: every command, on a server that has stored a great deal."""

import asyncio
import sqlite3
import time
from contextlib import closing
from random import Random
from unittest.mock import patch

import discord

from bot.referee.edit import MatchEdit
from bot.referee.origins import OriginRules
from data.ki import store
from data.store import history, matches
from rules.catalog import GAMES
from rules.foes.content import MOST_BACKERS, MOST_CREATURES, Options
from rules.game import Player
from rules.inputs import Forfeit, Move
from rules.ki.moves import CreatedMove
from tests.bench.bystander import Bystander
from tests.bench.club import Club
from tests.bench.stock import write_match

PLAYED, PROFILES, MOVES, CHANGES_OF_MIND, FLOOD = 2000, 10_000, 500, 20_000, 320
ENTRANTS = 256

_STRING, _USER, _CHANNEL, _ROLE, _ATTACHMENT = 3, 6, 7, 8, 11
_MADE_UP = {4: 1, 5: True, 10: 1}
_TEXTS = ("Move 1", "1. kick, (a) *b* " * 352)
_UPLOADS = {
    "flood.yaml": b"moves: [" + b"{a: b}, " * 8000 + b"]",
    "faults.yaml": b"moves: [" + b"{a: b}, " * 2700 + b"]",
    "roster.csv": b"name,power\n" + b"".join(b"Fighter %d,10\n" % n for n in range(2000)),
}
_ACTS = ("mod ", "cup cancel")
_LAST = "privacy delete"


def _buttons(message):
    """Their ids, by label."""
    items = [item for row in message.components for item in row.get("components", ())]
    return {item["label"]: item.get("custom_id") for item in items if "label" in item}


class Hoarder:
    """A moderator with years of matches, on a server with a great many characters."""

    @classmethod
    async def of(cls, club):
        return cls(club, await Bystander.seated(club))

    def __init__(self, club, bystander):
        self.club, self.wire, self.bot = club, club.wire, club.bot
        self.id, self.other = self.wire.member("Hoarder", moderator=True), self.wire.member("Bo")
        self.watching, self.harms = bystander.watching, bystander.harms

    async def stock_up(self):
        """Returns the ids of their longest match and their largest."""
        db, content, guild_id = self.bot.db, self.bot.content, self.wire.guild.id
        blob = GAMES["blob"](content["blob"], *GAMES["blob"].lineup(content["blob"], 1, Random(1)))
        long = await write_match(db, blob, "1" * 32, 1)
        edit = MatchEdit(long, None, OriginRules())
        for _ in range(CHANGES_OF_MIND):
            edit.apply(Move(seat=0, do="block"), self.id)
        edit.apply(Forfeit(forfeit=1))
        long.ended_at, long.deadline = time.time(), None
        crowd = [Player(name=f"Member {seat}") for seat in range(1 + MOST_BACKERS)]
        foes = GAMES["foes"](content["foes"], Options(creatures=MOST_CREATURES), crowd)
        large = await write_match(db, foes, "2" * 32, 2)
        async with db.transaction() as tx:
            matches.save(tx, long)
            history.append(tx, long, edit.logged, edit.now)
            for number in range(MOVES):
                move = CreatedMove(name=f"Move {number}", kind="ki", damage=40)
                store.add_move(tx, guild_id, self.id, move)
        await self.run("ki create", name="Goku")
        with closing(sqlite3.connect(db.path)) as sql, sql:
            self._fill(sql, long.id, large.id)
        self.harms.clear()
        return long.id, large.id

    def _fill(self, sql, *own):
        values = {"user": self.id, "guild": self.wire.guild.id, "channel": self.wire.channel.id}
        theirs = f"""SELECT * FROM (
            SELECT id FROM matches WHERE ended_at IS NOT NULL LIMIT {PLAYED}
        ) UNION SELECT id FROM matches WHERE id IN {own}"""
        numbers = f"""WITH RECURSIVE numbers (n) AS (
            SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {PROFILES})"""
        for statement in (
            f"""UPDATE matches SET guild_id = :guild, channel_id = :channel, board_id = :channel
            WHERE id IN ({theirs})""",
            f"UPDATE seats SET user_id = :user WHERE seat = 0 AND match_id IN ({theirs})",
            f"UPDATE inputs SET actor_id = :user WHERE actor_id = 1 AND match_id IN ({theirs})",
            f"""{numbers} INSERT INTO profiles (game, guild_id, owner_id, name, body)
            SELECT game, guild_id, iif(n < 20, owner_id, n), 'Fighter ' || n,
                json_insert(json_set(body, '$.name', 'Fighter ' || n), '$.moves[#]', 'Move 1')
            FROM numbers, (SELECT * FROM profiles LIMIT 1)""",
            f"""{numbers} INSERT INTO ratings
                (user_id, guild_id, game, name, mu, sigma, points, wins, draws, losses)
            SELECT n, :guild, 'blob', 'Member ' || n, 25, 3, n, 9, 0, 9 FROM numbers""",
        ):
            sql.execute(statement, values)

    async def watch(self, label, payload):
        """From an interaction's arrival until its handler has ended and its posts are out."""
        async with self.watching(label):
            await self.wire.handled(payload)
        return payload

    def answer(self):
        *_, answer = self.wire.backend.messages[self.wire.channel.id].values()
        return answer

    async def newest(self, table):
        return await self.bot.db.read.value(f"SELECT max(id) FROM {table}")

    async def run(self, path, label=None, by=None, /, **given):
        """And agree, if it asks first."""
        wire, label, by = self.wire, label or path, by or self.id
        await self.watch(label, wire.command(by, wire.channel.id, path, given))
        first, *others = _buttons(self.answer()) or [None]
        if "Cancel" in others:
            await self.press(label, first, by)

    async def press(self, label, button, by=None, message=None):
        message = message or self.answer()
        assert button in _buttons(message), f"no {button} button under: {message.content}"
        click = self.wire.click(by or self.id, message, _buttons(message)[button])
        return await self.watch(label, click)

    async def submit(self, label, opener, **fields):
        """Fill in the form that the interaction `opener` opened. A list picks members."""
        await self.watch(label, self.wire.filled_form(opener, fields))

    async def try_out(self, path, options, match_ids):
        for option in options:
            for text in _TEXTS if option.get("autocomplete") else ():
                name = option["name"]
                typed = {name: text[:100]}
                asked = self.wire.command(self.id, self.wire.channel.id, path, typed, name)
                await self.watch(f"{path}, suggesting {name}", asked)
        wanted = [o for o in options if o.get("required") or o["name"] in ("match", "character")]
        for text, upload, match_id in zip(
            (*_TEXTS, "Fighter 7"), _UPLOADS, (*match_ids, match_ids[0]), strict=True
        ):
            given = {o["name"]: self._value(o, text, upload, match_id) for o in wanted}

            async def read(_, upload=upload):
                return _UPLOADS[upload]

            with patch.object(discord.Attachment, "read", read):
                await self.run(path, **given)
            if not wanted:
                break

    def _value(self, option, text, upload, match_id):
        if option.get("choices"):
            return option["choices"][0]["value"]
        return {
            **dict.fromkeys(_MADE_UP, option.get("min_value", _MADE_UP.get(option["type"]))),
            **({4: match_id} if option["name"] == "match" else {}),
            _STRING: text[: option.get("max_length")],
            _USER: self.other,
            _ROLE: self.wire.guild.id,
            _CHANNEL: self.wire.channel.id,
            _ATTACHMENT: (upload, _UPLOADS[upload]),
        }[option["type"]]

    async def largest_cup(self, kind):
        wire = self.wire
        await self.run("cup create", game="blob", name=f"The {kind}", format=kind, clock="1h")
        card = self.answer()
        join = _buttons(card)["Join"]
        for number in range(ENTRANTS):  # The last one starts it.
            member = wire.member(f"Entrant {number}")
            await self.watch(f"joining a cup of {ENTRANTS}", wire.click(member, card, join))
        async with self.watching(f"starting a {kind} cup of {ENTRANTS}"):
            await self.club.until_none("cups WHERE due_at IS NOT NULL")
        sql = "SELECT count(match_id) FROM cup_pairings WHERE cup_id = (SELECT max(id) FROM cups)"
        assert await self.bot.db.read.value(sql) == ENTRANTS // 2

    async def flood(self):
        """Returns the requests that a flood of DMs draws."""
        backend, before = self.wire.backend, len(self.wire.requests)
        channel_id = backend.get_dm_channel(self.other).id
        async with self.watching("a flood of DMs"):
            handlers = set()
            for number in range(FLOOD):
                tasks, text = asyncio.all_tasks(), ("grab", _TEXTS[1][:2000])[number % 2]
                backend.create_message(channel_id, self.other, text)
                handlers |= asyncio.all_tasks() - tasks
                await asyncio.sleep(0)
            await asyncio.gather(*handlers)
        return len(self.wire.requests) - before


async def worst_cases(path, size, only=""):
    """The harm by command, and the requests that a flood of DMs draws."""
    async with Club.running(path, size) as club:
        await club.skip_catching_up()
        hoarder = await Hoarder.of(club)
        match_ids = await hoarder.stock_up()
        answers = await hoarder.flood()
        await hoarder.largest_cup("swiss")
        commands = {path: c.get("options") or [] for path, c in club.wire.commands().items()}
        # Those that only look come first, while there is still everything to look at.
        for name in sorted(commands, key=lambda name: (name == _LAST, name.startswith(_ACTS))):
            if only in name:
                await hoarder.try_out(name, commands[name], match_ids)
    return dict(hoarder.harms), answers
