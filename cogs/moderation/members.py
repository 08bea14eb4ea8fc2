"""/mod on a member, and on what they have made."""

import discord
from discord import app_commands

from bot import confirm
from bot.answers import reply
from bot.client import Interaction
from bot.durations import DAY, MINUTE, read_duration
from bot.markdown import escape, mention
from bot.posts import Post
from bot.routing import command, route
from cogs.base import GAME_CHOICES, Cog
from cogs.moderation.choices import REASON_OPTION, Reason, read_reason
from cogs.moderation.member_acts import Ban, OpenMatches, Removal, act_of, log_and_tell
from cogs.profiles import find_profile, suggest_profiles
from data.store import servers
from rules.values import Refused

LONGEST_BAN = 365 * DAY


async def _profiles(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    adapter = interaction.client.referee.adapters.get(interaction.namespace.game)
    if not (adapter and adapter.profile_store):
        return []
    return await suggest_profiles(interaction, adapter.profile_store, typed, anyones=True)


class OnMembers(Cog):
    @command("warn", "Warn a member by DM, and put it on record")
    @app_commands.describe(
        member="The member to warn",
        reason=REASON_OPTION,
        here="Post it in this channel too, in case DMs are shut",
    )
    async def warn(
        self, interaction: Interaction, member: discord.User, reason: Reason, here: bool = False
    ) -> None:
        _check_target(interaction, member)
        act = act_of(interaction, "warn", read_reason(reason), member.id)
        async with self.bot.db.transaction() as tx:
            await log_and_tell(tx, interaction, act, "has warned you")
            count = await servers.count_acts(tx, act.guild_id, member.id, "warn")
        await reply(interaction, f"That is warning {count} for {mention(member.id)}.")
        if here:
            text = f"⚠️ {mention(member.id)}, a moderator warns you: {escape(act.reason)}"
            await reply(interaction, Post(content=text, ping=(member.id,)), public=True)

    @command("ban", "Bar a member from starting or joining matches on this server")
    @app_commands.describe(
        member="The member to ban",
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
        await confirm.ask(interaction, ban)

    @route("mod.ban")
    async def press_ban(self, interaction: Interaction, draft_id: int) -> None:
        await confirm.ask_again(interaction, draft_id, Ban)

    @command("unban", "Let a banned member play again")
    @app_commands.describe(member="The member who may play again", reason=REASON_OPTION)
    async def unban(self, interaction: Interaction, member: discord.User, reason: Reason) -> None:
        _check_target(interaction, member)
        act = act_of(interaction, "unban", read_reason(reason), member.id)
        async with self.bot.db.transaction() as tx:
            if await servers.banned_until(tx, act.guild_id, member.id) <= act.at:
                raise Refused(f"{member.display_name} isn't banned.")
            servers.unban(tx, act.guild_id, member.id)
            await log_and_tell(tx, interaction, act, "has lifted your ban")
        await reply(interaction, f"{mention(member.id)} may play again.")

    @command("remove", "Delete an offensive profile, character or army")
    @app_commands.describe(
        game="The game that it belongs to",
        profile="The profile, character or army to delete",
        reason=REASON_OPTION,
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(profile=_profiles)
    async def remove(
        self, interaction: Interaction, game: str, profile: str, reason: Reason
    ) -> None:
        adapter = self.bot.referee.adapters[game]
        if adapter.profile_store is None:
            raise Refused(f"{adapter.game.title} keeps no profiles.")
        found = await find_profile(interaction, adapter.profile_store, profile, anyones=True)
        removal = Removal(game=game, profile_id=found.id, reason=read_reason(reason))
        await confirm.ask(interaction, removal)

    @route("mod.remove")
    async def press_remove(self, interaction: Interaction, draft_id: int) -> None:
        await confirm.ask_again(interaction, draft_id, Removal)


def _check_target(interaction: Interaction, member: discord.User) -> None:
    if member.id == interaction.user.id:
        raise Refused("Another moderator has to do that to you.")
    if member.bot:
        raise Refused("Bots don't play here.")
