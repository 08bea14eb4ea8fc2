"""/leaderboard: the tables of a season."""

from typing import Any

from discord import app_commands

from bot.answers import reply, update
from bot.availability import playable
from bot.client import Interaction
from bot.durations import now
from bot.markdown import bold, escape
from bot.next_steps import command_button, find_command
from bot.posts import Button, Post, Section, route_id, rows_of
from bot.routing import command, route
from cogs.base import GAME_CHOICES, Cog, guild_id_of, suggest
from cogs.ledger.standings import ALL_LADDERS, FOOTER, names_of, record_of
from cogs.paging import PAGE, page_buttons
from data.store import ladders, servers
from data.store import seasons as stored_seasons
from data.store.ladders import Rating
from data.store.seasons import Season
from rules.values import Refused
from rules.words import clip, fold

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


async def _season_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found = await stored_seasons.closed(interaction.client.db.read, interaction.guild_id or 0)
    return suggest(typed, {f"#{season.number}": season.name for season in found})


class Ladders(Cog):
    @command("leaderboard", "See who is best at each game on this server")
    @app_commands.describe(
        game="Leave it out for the top three of every game",
        season="A closed season, for its final table",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(season=_season_names)
    @app_commands.guild_only()
    async def leaderboard(
        self, interaction: Interaction, game: str | None = None, season: str | None = None
    ) -> None:
        closed = await _find_season(interaction, season) if season else None
        post = await (
            _ladder(interaction, game, 0, closed) if game else overview(interaction, closed)
        )
        await reply(interaction, post, public=True)

    @route("ladder.all")
    async def open_overview(self, interaction: Interaction, number: int) -> None:
        """Of a closed season or, with 0, the running one."""
        season = await _find_season(interaction, f"#{number}") if number else None
        await _turn_page(interaction, await overview(interaction, season))

    @route("ladder.open")
    async def open_ladder(self, interaction: Interaction, page: int, game: str) -> None:
        await _turn_page(interaction, await _ladder(interaction, game, page, None))

    @route("ladder.season")
    async def open_final_table(
        self, interaction: Interaction, page: int, game: str, number: int
    ) -> None:
        season = await _find_season(interaction, f"#{number}")
        await _turn_page(interaction, await _ladder(interaction, game, page, season))


async def overview(interaction: Interaction, season: Season | None) -> Post:
    """The top three of every game, in a closed season or else the running one."""
    read, guild_id = interaction.client.db.read, guild_id_of(interaction)
    sections, buttons, number = [], [], season.number if season else None
    games = await playable(interaction.client, guild_id)
    for adapter in (adapter for adapter in games.values() if adapter.contested):
        game = adapter.game
        if top := await ladders.ladder(read, guild_id, game.id, 0, 3, now(), number):
            lines = "\n".join(await _lines(interaction, top, number))
            sections.append(Section(name=f"{adapter.emoji} {game.title}", text=lines))
            name, *arguments = _route(game.id, number)
            buttons.append(Button(label=game.title, id=route_id(name, 0, *arguments)))
    onward = [command_button("Play", "help", main=True), command_button("My record", "stats")]
    earlier = await _season_before(interaction, season)
    if earlier:
        onward.append(Button(label=earlier.name, id=route_id("ladder.all", earlier.number)))
    empty = "Nobody was listed." if season else _nothing_yet(earlier)
    return Post(
        title=f"🏁 {escape(season.name)}: final tables" if season else "🏆 Leaderboards",
        text="" if sections else empty,
        sections=tuple(sections),
        footer=FOOTER,
        rows=(*rows_of(buttons), tuple(onward)),
    )


async def _ladder(interaction: Interaction, game: str, page: int, season: Season | None) -> Post:
    read, guild_id, user_id = (
        interaction.client.db.read,
        guild_id_of(interaction),
        interaction.user.id,
    )
    adapter, number = interaction.client.referee.adapters[game], season.number if season else None
    if not adapter.contested:
        raise Refused(f"{adapter.game.title} has no ladder, as its players don't compete.")
    found = await ladders.ladder(read, guild_id, game, page * PAGE, PAGE + 1, now(), number)
    lines = await _lines(interaction, found[:PAGE], number)
    own = None if season else await ladders.rating(read, user_id, guild_id, game)
    if (
        own
        and own not in found[:PAGE]
        and await servers.banned_until(read, guild_id, user_id) <= now()
    ):
        lines += ["", *await _lines(interaction, [own], None)]
    name, *arguments = _route(game, number)
    onward = [ALL_LADDERS]
    if find_command(interaction.client.tree, f"{game} challenge"):
        onward.insert(0, command_button("Challenge", f"{game} challenge", main=True))
    if earlier := await _season_before(interaction, season):
        table = route_id("ladder.season", 0, game, earlier.number)
        onward.append(Button(label=earlier.name, id=table))
    if not season and (rankings := adapter.rankings_button()):
        onward.append(rankings)
    rows = (*page_buttons(name, page, len(found), *arguments), tuple(onward))
    empty = "Nobody was listed." if season else _nothing_yet(earlier)
    return Post(
        title=f"{adapter.emoji} {adapter.game.title} "
        + (f"· {escape(season.name)}" if season else "leaderboard"),
        text="\n".join(lines) or empty,
        footer=FOOTER,
        colour=adapter.colour,
        rows=rows,
    )


async def _season_before(interaction: Interaction, season: Season | None) -> Season | None:
    """The closed season before this one, or before the running one."""
    closed = await stored_seasons.closed(interaction.client.db.read, guild_id_of(interaction))
    earlier = (each for each in closed if season is None or each.number < season.number)
    return max(earlier, key=lambda each: each.number, default=None)


def _nothing_yet(earlier: Season | None) -> str:
    if earlier is None:
        return "Nobody has finished a rated match yet. Challenge someone!"
    return (
        "Nobody has finished a rated match this season. "
        f"Press {bold(earlier.name)} for last season's final table."
    )


async def _turn_page(interaction: Interaction, post: Post) -> None:
    """The public post stays as it is, and each reader turns the pages of their own copy."""
    private = interaction.message and interaction.message.flags.ephemeral
    await (update if private else reply)(interaction, post)


async def _find_season(interaction: Interaction, typed: str) -> Season:
    for season in await stored_seasons.closed(interaction.client.db.read, guild_id_of(interaction)):
        named = typed == season.name or fold(typed) == fold(season.name) != ""
        if named or fold(typed) in (str(season.number), f"season {season.number}"):
            return season
    raise Refused(
        f"No closed season here is called “{clip(typed, 60)}”. Pick one that Discord offers."
    )


def _route(game: str, closed_season: int | None) -> tuple[Any, ...]:
    """A table's route, and its arguments after the page."""
    return ("ladder.season", game, closed_season) if closed_season else ("ladder.open", game)


async def _lines(
    interaction: Interaction, ratings: list[Rating], closed_season: int | None
) -> list[str]:
    lines = []
    for rating, name in zip(ratings, await names_of(interaction, ratings), strict=True):
        place = await ladders.place(interaction.client.db.read, rating, now(), closed_season)
        mark = _MEDALS.get(place, f"`{place}.`")
        lines.append(f"{mark} {name} · {rating.points} · {record_of(rating)}")
    return lines
