"""/match history, replay and verify."""

from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import product
from typing import Any

import discord
from discord import app_commands

from bot.answers import picked, reply, update
from bot.client import Interaction
from bot.delivery.failures import FAULTS
from bot.delivery.mentions import with_names
from bot.ledger.ladder import correction_note, has_result, result_for
from bot.markdown import DISCORD, escape, timestamp
from bot.members.visibility import Viewer
from bot.moderation.moderators import with_reason
from bot.posts import Button, Menu, Option, Post, Row, route_id
from bot.referee import match_posts, replay
from bot.referee.replay import Frame
from bot.routing import command, route
from cogs.base import GAME_CHOICES, Cog
from cogs.matches.finding import (
    FINISHED_OPTION,
    find_finished,
    finished_matches,
    match_label,
    tell_apart,
)
from cogs.paging import PAGE, page_buttons
from data.db.unreadable import Unreadable
from data.match import AnyMatch
from data.store import history, ledger, outbox, servers
from rules.dice import commitment
from rules.inputs import Adjust, End, Rewind
from rules.values import Refused

_RESULTS = {"win": "🏆 Won", "draw": "🤝 Drew", "loss": "▫️ Lost", None: "▫️ Took part"}
_INTERVENTIONS = {
    Rewind: "🛡️ The referee rewound the match.",
    Adjust: "🛡️ The referee made an adjustment.",
}
_SEARCHED = 100
"""How many of a channel's messages are searched for the post that sealed the dice."""


class MatchHistory(Cog):
    @command("history", "List finished matches, the latest first")
    @app_commands.describe(member="Leave it out for yourself", game="Only this game")
    @app_commands.choices(game=GAME_CHOICES)
    async def history(
        self, interaction: Interaction, member: discord.User | None = None, game: str = ""
    ) -> None:
        await self.history_page(interaction, 0, (member or interaction.user).id, game)

    @route("match.history")
    async def history_page(
        self, interaction: Interaction, page: int, user_id: int, game: str
    ) -> None:
        if interaction.guild_id is None and user_id != interaction.user.id:
            raise Refused("Ask about another member on the server where they play.")
        found = (await Viewer(interaction).finished_by(user_id, game or None))[page * PAGE :]
        shown = []
        for match_id in found[:PAGE]:
            with suppress(Unreadable):
                shown.append(await self.bot.referee.load(match_id))
        if not shown:
            raise Refused(
                "There are no finished matches to show. /help shows what there is to play."
            )
        tell_apart(shown)
        options = [Option(label=match_label(self.bot, m), value=str(m.id)) for m in shown]
        menu = Menu(id="match.watch", placeholder="Replay a match", options=tuple(options))
        post = Post(
            title="Finished matches",
            text="\n".join([await self._line(match, user_id) for match in shown]),
            rows=(menu, *page_buttons("match.history", page, len(found), user_id, game)),
        )
        await update(interaction, post)

    async def _line(self, match: AnyMatch, user_id: int) -> str:
        if corrected := await ledger.correction(self.bot.db.read, match.id):
            own = next((line.result for line in corrected.lines if line.user_id == user_id), None)
            void = not any(line.result for line in corrected.lines)
            result = f"{'🚫 Void' if void else _RESULTS[own]} (corrected)"
        elif not has_result(match) and match.run.ending:
            result = f"🚫 {match.run.ending.end.capitalize()}"
        elif self.bot.referee.adapters[match.terms.game].contested:
            result = _RESULTS[result_for(match, match.seat_of(user_id) or 0)]
            result += "" if match.terms.rated else " (unrated)"
        elif match.run.outcome and match.seat_of(user_id) in match.run.outcome.winners:
            result = "🏆 Backed the champion"
        else:
            result = _RESULTS[None]
        when = timestamp(match.ended_at or 0, "d")
        label = escape(match_label(self.bot, match))
        return f"{result} · {label} · {when} · [see the board]({match.link})"

    @command("replay", "Step through a finished match, privately")
    @app_commands.describe(match=FINISHED_OPTION)
    @app_commands.autocomplete(match=finished_matches)
    async def replay(self, interaction: Interaction, match: int | None = None) -> None:
        await reply(interaction, await self._step(interaction, match, 0))

    @route("match.watch")
    async def watch(self, interaction: Interaction) -> None:
        await reply(interaction, await self._step(interaction, int(picked(interaction)[0]), 0))

    @route("match.step")
    async def step(self, interaction: Interaction, match_id: int, number: int, button: str) -> None:
        """`button` only keeps two buttons that lead to one step from sharing an id."""
        await update(interaction, await self._step(interaction, match_id, number))

    @route("match.jump")
    async def jump(self, interaction: Interaction, match_id: int) -> None:
        number = int(picked(interaction)[0])
        await update(interaction, await self._step(interaction, match_id, number))

    async def _step(self, interaction: Interaction, match_id: int | None, number: int) -> Post:
        match = await find_finished(interaction, match_id)
        work = partial(replay.frame, match, number)
        frame = await replay.with_record(self.bot.db, interaction.user.id, match, work)
        adapter, then = self.bot.referee.adapters[match.terms.game], frame.update
        board = adapter.board(then)
        lines = [
            f"🎞️ **Replay of match #{match.id}** · step {frame.number + 1} of {len(frame.labels)}",
            *(
                said
                for b in then.applied_inputs
                for kind, said in _INTERVENTIONS.items()
                if type(b.input) is kind
            ),
            *(applied.roll_line(then.match.game, DISCORD) for applied in then.applied_inputs),
            board.content,
            await self._who_decided(interaction, then.match),
            match_posts.status_line(adapter, match) if then.match.over else "",
            await correction_note(self.bot.db.read, then.match),
        ]
        return board.but(
            content="\n".join(filter(None, lines)),
            ping=(),
            colour=board.colour or adapter.colour,
            rows=_controls(match.id, frame),
        )

    async def _who_decided(self, interaction: Interaction, match: AnyMatch) -> str:
        if not match.over:
            return ""
        if act := await servers.verdict_on(self.bot.db.read, match.id):
            named = await with_names(interaction, [act.actor_id])
            who = f"{named(act.actor_id)}, as moderator," if act.actor_id else "A former moderator"
            did = "ended the match" if act.act == "end" else "disqualified a player"
            return f"🛡️ {who} {did}.{with_reason(act.reason)}"
        agreed = match.run.ending == End(end="verdict")
        return "The players agreed to a draw." if agreed else ""

    @command("verify", "Check a finished match's dice against the hash posted at its start")
    @app_commands.describe(match=FINISHED_OPTION)
    @app_commands.autocomplete(match=finished_matches)
    async def verify(self, interaction: Interaction, match: int | None = None) -> None:
        found = await find_finished(interaction, match)
        work = partial(replay.reproduces, found)
        same = await replay.with_record(self.bot.db, interaction.user.id, found, work)
        own_dice = self.bot.referee.adapters[found.terms.game].rolls_dice
        rolls, rolled_at = await history.rolls(self.bot.db.read, found.id)
        if not (own_dice or rolled_at):
            said = (
                "✅ Playing its inputs again gives the same ending."
                if same
                else "❌ Playing its inputs again gives a different match. Its record is altered."
            )
            await reply(interaction, f"Match #{found.id} is of a game without dice.\n{said}")
            return
        later = await history.new_seeds(self.bot.db.read, found.id)
        lines = [
            _judge_seal(await self._opening_post(found), found.seed, "opening post")
            if own_dice
            else await self._judge_first_roll(found, rolled_at or 0, later),
            *[
                _judge_seal(await self._post_with(found, seed, *at), seed, "post after a restore")
                for seed, at in later.items()
                if own_dice
            ],
            "✅ Playing its inputs again with this seed gives the same ending. "
            f"Dice drawn: {found.run.dice.used:,}."
            + f" Members' own rolls, which all came out the same: {rolls:,}."
            * bool(rolls)
            if same
            else "❌ Playing its inputs again with this seed gives a different match. "
            "Its record has been altered.",
            f"\n**Seed** `{found.seed}`\n**SHA-256** `{commitment(found.seed)}`",
            *(
                f"\n**Seed after a restore** `{seed}`\n**SHA-256** `{commitment(seed)}`"
                for seed in later
            ),
        ]
        footer = "This shows whether rolls were changed. The bot's host could have read the seed."
        title = f"The dice of match #{found.id}"
        await reply(interaction, Post(title=title, text="\n".join(lines), footer=footer))

    async def _judge_first_roll(
        self, match: AnyMatch, at: float, later: dict[str, tuple[float, float]]
    ) -> str:
        """A game without dice posts its hash with each /roll."""
        seed = [match.seed, *(seed for seed, (since, _) in later.items() if since <= at)][-1]
        return _judge_seal(await self._post_with(match, seed, at), seed, "first roll")

    async def _opening_post(self, match: AnyMatch) -> discord.Message | None:
        message_id = await outbox.opening_of(self.bot.db.read, match.id)
        if not message_id:  # Older matches did not keep it.
            return await self._post_with(match, match.seed, match.created_at)
        just_before = discord.Object(message_id - 1)
        found = await self._own_messages(match, match.terms.channel_id, after=just_before)
        return next((message for message in found if message.id == message_id), None)

    async def _post_with(
        self, match: AnyMatch, seed: str, since: float, until: float | None = None
    ) -> discord.Message | None:
        """It is looked for at both ends of that time, with a margin for the host's clock."""
        ends = [{"after": datetime.fromtimestamp(since - 10, UTC)}]
        ends += [{"before": datetime.fromtimestamp(until + 10, UTC)}] if until else []
        places = dict.fromkeys([match.board_id, match.terms.channel_id])
        for end, channel_id in product(ends, places):
            for message in await self._own_messages(match, channel_id, **end):
                if _holds_hash(message, seed):
                    return message
        return None

    async def _own_messages(
        self, match: AnyMatch, channel_id: int, **where: Any
    ) -> list[discord.Message]:
        channel = self.bot.get_partial_messageable(channel_id, guild_id=match.terms.guild_id)
        try:
            found = [message async for message in channel.history(limit=_SEARCHED, **where)]
        except FAULTS:
            return []
        return [message for message in found if message.author == self.bot.user]


def _judge_seal(message: discord.Message | None, seed: str, called: str) -> str:
    """Against Discord's copy: a hash from our own database would prove nothing."""
    if message is None:
        return f"❔ I can't find or read its {called}. Compare the hash below yourself."
    post = f"[{called}]({message.jump_url})"
    if message.edited_at:
        return f"❌ Its {post} has been edited, so the hash there proves nothing."
    if not _holds_hash(message, seed):
        return f"❌ The seed does not fit the hash in its {post}."
    return f"✅ The seed fits the hash in its {post}."


def _holds_hash(message: discord.Message, seed: str) -> bool:
    # Members' backticks are escaped, so no name can put this in a post.
    return f"`{commitment(seed)}`" in message.content


def _controls(match_id: int, frame: Frame) -> tuple[Row, ...]:
    now, last = frame.number, len(frame.labels) - 1
    targets = {"Start": 0, "Back": max(now - 1, 0), "Next": min(now + 1, last), "End": last}
    buttons = tuple(
        Button(
            label=label,
            id=route_id("match.step", match_id, number, label.lower()),
            style="primary" if label == "Next" else "secondary",
            disabled=number == now,
        )
        for label, number in targets.items()
    )
    stops = sorted({round(last * n / 24) for n in range(25)})
    options = tuple(Option(label=f"Step {n + 1}: {frame.labels[n]}", value=str(n)) for n in stops)
    jump = Menu(id=route_id("match.jump", match_id), placeholder="Jump to", options=options)
    return (*buttons, match_posts.menu_button(match_id)), jump
