"""/match away."""

from discord import app_commands

from bot.answers import reply, update
from bot.client import Battleboard, Interaction
from bot.durations import now, read_duration
from bot.markdown import timestamp
from bot.posts import Button, Post
from bot.referee.pauses import SHORTEST_HOLIDAY, YEAR, Pauses, in_hours
from bot.routing import command, route
from cogs.base import Cog, guild_id_of
from data.store import holidays, matches
from rules.words import fold, listed

_BACK = {"0", "back", "off", "stop", "end", "cancel"}


class Holidays(Cog):
    def __init__(self, bot: Battleboard, pauses: Pauses) -> None:
        super().__init__(bot)
        self.pauses = pauses

    @command("away", "Stop your slow clocks on this server for a holiday")
    @app_commands.describe(duration="Such as 3d or 2w. Leave it out to see your allowance")
    async def away(self, interaction: Interaction, duration: str | None = None) -> None:
        if duration and fold(duration) in _BACK:
            await self.back(interaction)
            return
        if duration:
            seconds = read_duration(duration, SHORTEST_HOLIDAY, YEAR)
            await self.pauses.go_away(guild_id_of(interaction), interaction.user.id, seconds)
        await reply(interaction, await self._standing(interaction))

    @route("match.back")
    async def back(self, interaction: Interaction) -> None:
        await self.pauses.come_back(guild_id_of(interaction), interaction.user.id)
        post = await self._standing(interaction)
        await update(interaction, post.but(content=f"Welcome back! {post.content}"))

    async def _standing(self, interaction: Interaction) -> Post:
        read, guild_id, user_id = self.bot.db.read, guild_id_of(interaction), interaction.user.id
        left = await self.pauses.allowance_left(read, guild_id, user_id)
        allowance = f"Your holiday allowance here has {in_hours(left)} left."
        until = (await holidays.away(read, guild_id, [user_id], now())).get(user_id)
        if not until:
            return Post(content=f"{allowance} To take some, try `/match away duration:3d`.")
        stopped, warnings = [], []
        for match in await matches.open_for(read, user_id):
            if match.terms.guild_id != guild_id:
                why: str | None = "it is on another server, where you can use `/match away` too"
            else:
                why = await self.pauses.why_not_stopped(read, match)
            if not why:
                stopped.append(f"#{match.id}")
            elif match.deadline:
                warnings.append(f"⚠️ Match #{match.id} keeps running, as {why}.")
        lines = [
            f"🏖️ You are away until {timestamp(until, 'f')}. Matches that start meanwhile wait too.",
            f"Paused, and your opponents told: {listed(stopped)}." if stopped else "",
            *warnings,
            f"{allowance} If you come back early, you keep the rest.",
        ]
        back = Button(label="I'm back", id="match.back", style="success")
        return Post(content="\n".join(filter(None, lines)), rows=((back,),))
