"""/mod correct, season and pairs."""

from collections.abc import Callable
from functools import partial

from discord import app_commands

from bot import confirm
from bot.answers import reply, update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.delivery.mentions import with_names
from bot.durations import now, spell
from bot.ledger import corrections, farming
from bot.ledger.corrections import Correction
from bot.markdown import bold, escape
from bot.moderation import conflicts
from bot.posts import Post
from bot.routing import command, route
from bot.workers import off_loop
from cogs.base import Cog, guild_id_of, suggest
from cogs.ledger.ladders import overview
from cogs.matches.finding import match_label
from cogs.moderation import choices
from cogs.moderation.choices import REASON_OPTION, Reason, read_reason
from cogs.paging import PAGE, page_buttons
from data.db import snapshots
from data.db.database import Reader
from data.store import ladders, ledger, seasons
from data.store.seasons import Season
from data.store.servers import Act
from rules.catalog import GAMES
from rules.values import Refused, is_blank, one_line
from rules.words import listed


class SeasonEnd(Confirmable):
    kind = "season"
    number: int
    name: str
    reason: str

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot, guild_id, user_id = interaction.client, guild_id_of(interaction), interaction.user.id
        async with bot.db.transaction() as tx:
            if self.number != await seasons.running(tx, guild_id):
                raise Refused("That season has been closed since you asked.")
            if not await seasons.has_ratings(tx, guild_id):
                raise Refused("Nobody has a rating this season, so there is nothing to close.")
            await conflicts.check_season(tx, user_id, guild_id)
            lines = [
                f"Close {bold(self.name)}? Each game's table is kept, its leader gets a title, and "
                "every rating starts afresh. Open matches count in the next season. This can't be "
                "undone."
            ]
            for game in GAMES.values():
                top = await ladders.ladder(tx, guild_id, game.id, 0, PAGE, now())
                leaders = [each for each in top if each.wins and each.points == top[0].points]
                if leaders:
                    names = listed([escape(each.name or "a former member") for each in leaders])
                    lines.append(f"🏆 {game.title}: {names}")
            await consent.require(tx, "\n".join(lines), "Close it")
            seasons.close(tx, season := Season(guild_id, self.number, self.name, now()))
            await bot.moderation.log(
                tx, Act(guild_id, user_id, "season", self.reason, now(), self.name)
            )
        await update(interaction, f"{bold(self.name)} is closed. `/leaderboard season:` shows it.")
        said = f"🏁 {bold(self.name)} is over, and a new season has begun."
        await reply(
            interaction, (await overview(interaction, season)).but(content=said), public=True
        )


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
        await confirm.ask(interaction, correction)

    @route("mod.correct")
    async def press_correct(self, interaction: Interaction, draft_id: int) -> None:
        await confirm.ask_again(interaction, draft_id, Correction)

    @command("season", "Close the season, keep its final tables and start the next")
    @app_commands.describe(reason=REASON_OPTION, name="What the closed season is called")
    async def season(
        self,
        interaction: Interaction,
        reason: Reason,
        name: app_commands.Range[str, 1, 60] | None = None,
    ) -> None:
        number = await seasons.running(self.bot.db.read, guild_id_of(interaction))
        called = f"Season {number}" if is_blank(name or "") else one_line(name or "")
        end = SeasonEnd(number=number, name=called, reason=read_reason(reason))
        await confirm.ask(interaction, end)

    @route("mod.season")
    async def press_season(self, interaction: Interaction, draft_id: int) -> None:
        await confirm.ask_again(interaction, draft_id, SeasonEnd)

    @command("pairs", "See the pairs of members whose results look like farming")
    async def pairs(self, interaction: Interaction) -> None:
        await self.pairs_page(interaction, 0)

    @route("mod.pairs")
    async def pairs_page(self, interaction: Interaction, page: int) -> None:
        window = farming.REPEAT_WINDOW
        where = guild_id_of(interaction), now() - window
        search = partial(snapshots.read, self.bot.db.path, _odd_pairs, *where)
        found = (await off_loop(interaction.user.id, search))[page * PAGE :]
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


async def _odd_pairs(reader: Reader, guild_id: int, since: float) -> list[farming.Pair]:
    return farming.odd_pairs(await ledger.of_server(reader, guild_id, since))
