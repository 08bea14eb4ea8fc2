"""A simulated Discord server with the real bot on it, and ways to read what the bot says."""

import asyncio
import json
import math
from contextlib import asynccontextmanager
from functools import partial

import discord
import simcord
import yaml

from bot import workers
from bot.client import create_bot
from data.replays import final_run
from data.store import history, servers
from rules.house_rules.differences import between, values_of
from rules.run import dump_state
from tests.simulator import NEAR, Env


def text_of(shown):
    """Every word of a message, or of all the answers to an interaction."""
    if isinstance(shown, simcord.InteractionResult):
        return "\n".join(text_of(m) for m in [shown.response, *shown.followups] if m)
    parts = [shown.content]
    for embed in shown.embeds:
        parts += [embed.title, embed.description]
        parts += [f"{field.name}\n{field.value}" for field in embed.fields]
        parts.append(embed.footer.text)
    return "\n".join(part for part in parts if part)


def components_of(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [item for row in rows for item in row["components"]]


def buttons_of(message):
    """Each button's label, and whether it can be pressed."""
    return {c["label"]: not c.get("disabled") for c in components_of(message) if c["type"] == 2}


def privately(result):
    """The text of an answer that only the member can see."""
    assert result.response.ephemeral, text_of(result)
    return text_of(result)


async def wake_the_workers():
    """A worker's first job loads the code, which on a busy machine outlasts SimCord's patience."""
    if not workers.BULK.pid:
        await asyncio.gather(
            workers.off_loop(0, partial(exec, "import cogs.ki.battle.picture"), quick=True),
            workers.off_loop(0, partial(exec, "import bot.client")),
        )


class Server:
    """`alice`, `bob` and `carol` are members, and `mod` has Manage Server."""

    expects_errors = False
    near = NEAR

    @classmethod
    @asynccontextmanager
    async def running(cls, folder, **config):
        path = folder / "config.yaml"
        path.write_text(yaml.safe_dump({"commands_per_minute": 100_000} | config))
        await wake_the_workers()
        env = Env(create_bot(path), cls.near)
        await env.start()
        try:
            server = cls(env, path)
            async with server.bot.db.transaction() as tx:  # Or a restart would bring the welcome.
                servers.note_welcome(tx, server.guild.id, math.inf)
            await env.settle()
            yield server
        finally:
            await env.shutdown()
        if not server.expects_errors:
            env.raise_errors()

    def __init__(self, env, config_path):
        self.env = env
        self.config_path = config_path
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("arena")
        self.alice, self.bob, self.carol = map(self.member, ["Alice", "Bob", "Carol"])
        moderating = discord.Permissions(manage_guild=True)
        self.staff = self.guild.create_role("Staff", permissions=moderating)
        self.mod = self.member("Morgan", roles=[self.staff])

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    async def restart(self):
        await self.env.restart_bot(create_bot(self.config_path))
        await self.env.settle()

    @asynccontextmanager
    async def offline(self, seconds=0):
        """The bot is down for the block and `seconds` more, and hears nothing meanwhile."""
        await self.env._detach_bot()  # SimCord can restart a bot, but has no call to stop one.
        yield
        self.env.backend.advance_clock(seconds)
        await self.restart()

    async def duel(self, command="blob challenge", first=None, second=None, **options):
        """Challenge and accept. Returns the new match's id."""
        first, second = first or self.alice, second or self.bob
        posted = await first.slash(self.channel, command, opponent=second, **options)
        await second.click(posted.response, label="Accept")
        return await self.latest_id()

    async def latest_id(self):
        return await self.bot.db.read.value("SELECT max(id) FROM matches")

    async def match(self, match_id=None):
        """A match as it is on disk: the newest, unless another is named."""
        return await self.bot.referee.load(match_id or await self.latest_id())

    async def board(self, match_id=None):
        """The thread or channel in which a match is posted."""
        board_id = (await self.match(match_id)).board_id
        return next((t for t in self.channel.threads if t.id == board_id), self.channel)

    async def last_post(self, match_id=None):
        return (await self.board(match_id)).last_message

    async def assert_replays(self, match_id=None):
        match = await self.match(match_id)
        again = final_run(await history.as_replay(self.bot.db.read, match))
        assert dump_state(again.game, again.state) == dump_state(match.game, match.state)
        assert (again.turn, again.outcome) == (match.turn, match.run.outcome)

    def play_by(self, game, content):
        """Give the server the house rules that lead to this content."""
        values = values_of(content)
        change = between(values_of(self.bot.content[game]), values, values)
        self.bot.content.set_differences(game, self.guild.id, json.dumps(change))

    def close_dms(self, member, code=50007):
        path = f"/channels/{member.user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=code, times=None)

    def counted_requests(self):
        """The requests so far that count against Discord's global rate limit."""
        exempt = ("/interactions/", "/webhooks/")
        return [r for r in self.env.http_requests if not r.path.startswith(exempt)]
