"""/mod on a member, and on what they have made."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.answers import reply, update
from bot.client import Interaction
from bot.durations import DAY, MINUTE, now, read_duration, spell
from bot.markdown import bold, escape, mention
from bot.moderation import actions
from bot.posts import Post, route_id
from bot.privacy import make_anonymous
from bot.routing import command, route
from cogs.base import GAME_CHOICES, Cog, confirmation, guild_id_of
from cogs.moderation.choices import REASON_OPTION, Reason, read_reason
from cogs.profiles import find_profile, suggest_profiles
from data.db.database import Transaction
from data.match import AnyMatch
from data.store import drafts, matches, privacy, servers
from data.store.outbox import Lane
from data.store.servers import Act
from rules.inputs import End
from rules.values import Frozen, Refused
from rules.words import listed

LONGEST_BAN = 365 * DAY

OpenMatches = Literal["play on", "forfeit", "void"]


class Ban(Frozen):
    member_id: int
    seconds: int | None
    reason: str
    open_matches: OpenMatches

    @property
    def length(self) -> str:
        return f"for {spell(self.seconds)}" if self.seconds else "for good"


class Removal(Frozen):
    game: str
    profile_id: int
    reason: str


async def _profiles(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    adapter = interaction.client.referee.adapters.get(interaction.namespace.game)
    if not (adapter and adapter.profile_store):
        return []
    return await suggest_profiles(interaction, adapter.profile_store, typed, anyones=True)


class OnMembers(Cog):
    @command("warn", "Warn a member by DM, and put it on record")
    @app_commands.describe(
        member="Who", reason=REASON_OPTION, here="Post it in this channel too, in case DMs are shut"
    )
    async def warn(
        self, interaction: Interaction, member: discord.User, reason: Reason, here: bool = False
    ) -> None:
        _check_target(interaction, member)
        act = _act(interaction, "warn", read_reason(reason), member.id)
        async with self.bot.db.transaction() as tx:
            await self._log_and_tell(tx, interaction, act, "has warned you")
            count = await servers.count_acts(tx, act.guild_id, member.id, "warn")
        await reply(interaction, f"That is warning {count} for {mention(member.id)}.")
        if here:
            text = f"⚠️ {mention(member.id)}, a moderator warns you: {escape(act.reason)}"
            await reply(interaction, Post(content=text, ping=(member.id,)), public=True)

    @command("ban", "Bar a member from starting or joining matches on this server")
    @app_commands.describe(
        member="Who",
        reason=REASON_OPTION,
        duration="Such as 12h, 7d or 4w. Leave it out to ban for good",
        open_matches="What becomes of the matches they are in. By default they play on",
    )
    async def ban(
        self,
        interaction: Interaction,
        member: discord.User,
        reason: Reason,
        duration: str | None = None,
        open_matches: OpenMatches = "play on",
    ) -> None:
        _check_target(interaction, member)
        seconds = read_duration(duration, MINUTE, LONGEST_BAN) if duration else None
        ban = Ban(
            member_id=member.id,
            seconds=seconds,
            reason=read_reason(reason),
            open_matches=open_matches,
        )
        playing = await self._playing(interaction, member.id)
        if open_matches == "play on" or not playing:
            await self._ban(interaction, ban)
            return
        question = (
            f"Ban {mention(member.id)} {ban.length}, and {open_matches} {_numbers(playing)}? "
            "A ban can be lifted, but those matches can't be brought back."
        )
        await self._ask(interaction, ban, question, "Ban")

    @route("mod.ban")
    async def confirm_ban(self, interaction: Interaction, draft_id: int) -> None:
        async with self.bot.db.transaction() as tx:
            ban = await drafts.take(tx, draft_id, interaction.user.id, Ban)
        await self._ban(interaction, ban)

    async def _ban(self, interaction: Interaction, ban: Ban) -> None:
        act = _act(interaction, "ban", ban.reason, ban.member_id, ban.length)
        async with self.bot.db.transaction() as tx:
            await servers.ban(tx, act.guild_id, ban.member_id, ban.seconds and act.at + ban.seconds)
            await self._log_and_tell(
                tx, interaction, act, f"has banned you from games {ban.length}"
            )
        playing = await self._playing(interaction, ban.member_id)
        left = [match for match in playing if not await self._unseat(match.id, ban, act)]
        said = f"{mention(ban.member_id)} is banned {ban.length}."
        if left:
            said += f" They are still in {_numbers(left)}: see `/mod replace` and `/mod end`."
        await update(interaction, said)

    async def _unseat(self, match_id: int, ban: Ban, act: Act) -> bool:
        """False if the match goes on as it was, as one does that the moderator plays in."""
        if ban.open_matches == "play on":
            return False
        assert act.actor_id
        try:
            async with self.bot.referee.edit(match_id) as edit:
                seat = edit.match.seat_of(ban.member_id)
                if ban.open_matches == "void":
                    action: actions.ModAction = actions.EndMatch(
                        match_id=match_id, reason=ban.reason, ending=End(end="void")
                    )
                elif seat is not None:
                    action = actions.DisqualifyPlayer(
                        match_id=match_id, reason=ban.reason, seat=seat
                    )
                else:
                    return True
                await action.carry_out(self.bot, edit, act.guild_id, act.actor_id)
        except Refused:
            return False
        return True

    @command("unban", "Let a banned member play again")
    @app_commands.describe(member="Who", reason=REASON_OPTION)
    async def unban(self, interaction: Interaction, member: discord.User, reason: Reason) -> None:
        _check_target(interaction, member)
        act = _act(interaction, "unban", read_reason(reason), member.id)
        async with self.bot.db.transaction() as tx:
            if await servers.banned_until(tx, act.guild_id, member.id) <= act.at:
                raise Refused(f"{member.display_name} isn't banned.")
            await servers.unban(tx, act.guild_id, member.id)
            await self._log_and_tell(tx, interaction, act, "has lifted your ban")
        await reply(interaction, f"{mention(member.id)} may play again.")

    @command("remove", "Delete an offensive profile, character or army")
    @app_commands.describe(game="Its game", profile="Which one", reason=REASON_OPTION)
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(profile=_profiles)
    async def remove(
        self, interaction: Interaction, game: str, profile: str, reason: Reason
    ) -> None:
        adapter = self.bot.referee.adapters[game]
        if adapter.profile_store is None:
            raise Refused(f"{adapter.game.title} keeps no profiles.")
        found = await find_profile(interaction, adapter.profile_store, profile, anyones=True)
        noun = adapter.profile_store.noun
        whose = f"{mention(found.owner_id)}'s" if found.owner_id else "the unclaimed"
        question = (
            f"Delete {whose} {noun} {bold(found.body.name)}, and "
            "take its words out of the matches that it played? This can't be undone."
        )
        removal = Removal(game=game, profile_id=found.id, reason=read_reason(reason))
        await self._ask(interaction, removal, question, "Remove")

    @route("mod.remove")
    async def confirm_remove(self, interaction: Interaction, draft_id: int) -> None:
        async with self.bot.db.transaction() as tx:
            removal = await drafts.take(tx, draft_id, interaction.user.id, Removal)
            adapter = self.bot.referee.adapters[removal.game]
            assert adapter.profile_store
            found = await adapter.profile_store.get(tx, removal.profile_id)
            if found is None or found.guild_id != interaction.guild_id:
                raise Refused(f"That {adapter.profile_store.noun} is already gone.")
            what = f"{adapter.game.title} {adapter.profile_store.noun} “{found.body.name}”"
            act = _act(interaction, "remove", removal.reason, found.owner_id or None, what)
            await adapter.remove_profile(tx, found.id)
            await self._log_and_tell(tx, interaction, act, f"has removed your {escape(what)}")
        played = await privacy.seats_playing(self.bot.db.read, removal.game, found)
        for match_id, seat in played.items():
            await self._strike_out(match_id, seat, act)
        await update(interaction, f"The {escape(what)} is deleted.")

    async def _strike_out(self, match_id: int, seat: int, act: Act) -> None:
        async with self.bot.referee.edit(match_id) as edit:
            match = edit.match
            changed = make_anonymous(match, seat)
            edit.jobs.append(partial(matches.save_seats, match=match, numbers=changed))
            if not match.over:
                edit.repost = True
                edit.notices.append(
                    f"🛡️ {mention(act.actor_id or 0)} removed what {escape(match.seats[seat].name)} "
                    f"plays, which goes on as {bold(match.game.players[seat].name)}. "
                    f"Reason: {escape(act.reason)}"
                )

    async def _playing(self, interaction: Interaction, member_id: int) -> list[AnyMatch]:
        found = await matches.open_for(self.bot.db.read, member_id)
        return [match for match in found if match.terms.guild_id == interaction.guild_id]

    async def _ask(self, interaction: Interaction, act: Frozen, question: str, label: str) -> None:
        async with self.bot.db.transaction() as tx:
            draft_id = await drafts.save(tx, interaction.user.id, act, now())
        confirm_id = route_id(f"mod.{label.lower()}", draft_id)
        await reply(interaction, confirmation(question, label, confirm_id))

    async def _log_and_tell(
        self, tx: Transaction, interaction: Interaction, act: Act, done: str
    ) -> None:
        assert interaction.guild
        await self.bot.moderation.log(tx, act)
        if act.member_id is None:
            return
        text = (
            f"🛡️ A moderator of {bold(interaction.guild.name)} {done}. Reason: {escape(act.reason)}"
        )
        await self.bot.outbox.queue(tx, Lane("dm", act.member_id), Post(content=text))


def _act(
    interaction: Interaction, name: str, reason: str, member_id: int | None, detail: str = ""
) -> Act:
    guild_id = guild_id_of(interaction)
    return Act(guild_id, interaction.user.id, name, reason, now(), detail, member_id)


def _check_target(interaction: Interaction, member: discord.User) -> None:
    if member.id == interaction.user.id:
        raise Refused("Another moderator has to do that to you.")
    if member.bot:
        raise Refused("Bots don't play here.")


def _numbers(found: list[AnyMatch]) -> str:
    return f"match{'es' * (len(found) > 1)} {listed([f'#{match.id}' for match in found])}"
