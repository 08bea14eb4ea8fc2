"""/mod correct, season and pairs."""

import asyncio
from collections.abc import Callable

from discord import app_commands

from bot.answers import reply, update
from bot.client import Interaction
from bot.delivery.mentions import with_names
from bot.durations import now, spell
from bot.ledger import corrections, farming
from bot.ledger.corrections import Correction
from bot.markdown import bold, escape
from bot.posts import Post, route_id
from bot.routing import command, route
from cogs.base import Cog, confirmation, guild_id_of, suggest
from cogs.ledger.ladders import overview
from cogs.matches.finding import match_label
from cogs.moderation import choices
from cogs.moderation.choices import REASON_OPTION, Reason, read_reason
from cogs.paging import PAGE, page_buttons
from data.store import drafts, ledger, seasons
from data.store.seasons import Season
from data.store.servers import Act
from rules.values import Frozen, Refused, is_blank, one_line


class SeasonEnd(Frozen):
    number: int
    name: str
    reason: str


async def _finished(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    bot, labels = interaction.client, {}
    for match_id in await ledger.latest_matches(bot.db.read, interaction.guild_id or 0, 25):
        try:
            labels[match_id] = match_label(bot, await bot.referee.load(match_id))
        except Refused:
            continue
    return suggest(str(typed), labels)


async def _results(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    bot, named = interaction.client, interaction.namespace.match
    try:
        match = await bot.referee.load(named if isinstance(named, int) else 0)
        await corrections.check_authority(
            bot, bot.db.read, match, interaction.guild_id, interaction.user.id
        )
    except Refused:
        return []
    return suggest(typed, await choices.results(interaction, match))


class OnResults(Cog):
    @command("correct", "Change or void the result of a finished match")
    @app_commands.describe(
        match="Which match", result="The winner, draw or void", reason=REASON_OPTION
    )
    @app_commands.autocomplete(match=_finished)
    @app_commands.autocomplete(result=_results)
    async def correct(
        self, interaction: Interaction, match: int, result: str, reason: Reason
    ) -> None:
        bot, guild_id, user_id = self.bot, guild_id_of(interaction), interaction.user.id
        found = await bot.referee.load(match)
        await corrections.check_authority(bot, bot.db.read, found, guild_id, user_id)
        ending = await choices.pick_ending(interaction, found, result)
        winners = None if ending.end == "void" else ending.winners
        correction = Correction(match_id=match, winners=winners, reason=read_reason(reason))
        async with bot.db.transaction() as tx:
            detail, effects = await corrections.preview(bot, tx, correction, guild_id, user_id)
            draft_id = await drafts.save(tx, user_id, correction, now())
        question = f"**Correct {escape(match_label(bot, found))}, {escape(detail)}?**"
        asked = confirmation(question, "Correct", route_id("mod.correct", draft_id))
        await reply(interaction, asked.but(text=corrections.describe(effects)))

    @route("mod.correct")
    async def confirm_correction(self, interaction: Interaction, draft_id: int) -> None:
        guild_id, user_id = guild_id_of(interaction), interaction.user.id
        async with self.bot.db.transaction() as tx:
            correction = await drafts.take(tx, draft_id, user_id, Correction)
            detail, effects = await corrections.carry_out(
                self.bot, tx, correction, guild_id, user_id
            )
        said = f"You corrected match #{correction.match_id} {escape(detail)}."
        await update(interaction, Post(content=said, text=corrections.describe(effects)))

    @command("season", "Close the season, keep its final tables and start the next")
    @app_commands.describe(reason=REASON_OPTION, name="What the closed season is called")
    async def season(
        self,
        interaction: Interaction,
        reason: Reason,
        name: app_commands.Range[str, 1, 60] | None = None,
    ) -> None:
        async with self.bot.db.transaction() as tx:
            number = await seasons.running(tx, guild_id_of(interaction))
            if not await seasons.has_ratings(tx, guild_id_of(interaction)):
                raise Refused("Nobody has a rating this season, so there is nothing to close.")
            called = f"Season {number}" if is_blank(name or "") else one_line(name or "")
            end = SeasonEnd(number=number, name=called, reason=read_reason(reason))
            draft_id = await drafts.save(tx, interaction.user.id, end, now())
        question = (
            f"Close {bold(called)}? Each game's table is kept, its leader gets a title, and every "
            "rating starts afresh. Open matches count in the next season. This can't be undone."
        )
        await reply(
            interaction, confirmation(question, "Close it", route_id("mod.season", draft_id))
        )

    @route("mod.season")
    async def confirm_season(self, interaction: Interaction, draft_id: int) -> None:
        guild_id, user_id = guild_id_of(interaction), interaction.user.id
        async with self.bot.db.transaction() as tx:
            end = await drafts.take(tx, draft_id, user_id, SeasonEnd)
            if end.number != await seasons.running(tx, guild_id):
                raise Refused("That season has been closed since you asked.")
            await seasons.close(tx, season := Season(guild_id, end.number, end.name, now()))
            await self.bot.moderation.log(
                tx, Act(guild_id, user_id, "season", end.reason, now(), end.name)
            )
        await update(interaction, f"{bold(end.name)} is closed. `/leaderboard season:` shows it.")
        said = f"🏁 {bold(end.name)} is over, and a new season has begun."
        await reply(
            interaction, (await overview(interaction, season)).but(content=said), public=True
        )

    @command("pairs", "See the pairs of members whose results look like farming")
    async def pairs(self, interaction: Interaction) -> None:
        await self.pairs_page(interaction, 0)

    @route("mod.pairs")
    async def pairs_page(self, interaction: Interaction, page: int) -> None:
        window = farming.REPEAT_WINDOW
        entries = await ledger.of_server(self.bot.db.read, guild_id_of(interaction), now() - window)
        found = (await asyncio.to_thread(farming.odd_pairs, entries))[page * PAGE :]
        named = await with_names(interaction, [m for pair in found[:PAGE] for m in pair.members])
        post = Post(
            title=f"Odd pairs of the last {spell(window)}",
            text="\n\n".join(_pair_line(pair, named) for pair in found[:PAGE])
            or "No pair stands out.",
            footer="Signs, not proof. /match replay shows a match, and /mod correct voids it.",
            rows=page_buttons("mod.pairs", page, len(found)),
        )
        await update(interaction, post)


def _pair_line(pair: farming.Pair, named: Callable[[int], str]) -> str:
    first, second = sorted(pair.members, key=lambda member: -pair.wins[member])
    latest = ", ".join(f"#{match_id}" for match_id in pair.match_ids[-10:])
    return (
        f"{named(first)} and {named(second)} met {len(pair.match_ids)} times, and won "
        f"{pair.wins[first]} and {pair.wins[second]}: {', '.join(pair.oddities)}.\nLatest: {latest}"
    )
