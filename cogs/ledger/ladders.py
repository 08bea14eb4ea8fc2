"""/leaderboard and /stats."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.adapter import AnyAdapter
from bot.answers import reply, update
from bot.availability import playable
from bot.client import Battleboard, Interaction
from bot.durations import now
from bot.ledger.ratings import FIRST_POINTS
from bot.markdown import bold, escape, mention
from bot.members.visibility import Viewer
from bot.next_steps import command_button, find_command
from bot.posts import Button, Post, Section, route_id, rows_of
from bot.routing import command, route
from cogs.base import GAME_CHOICES, Cog, guild_id_of, suggest
from cogs.paging import PAGE, page_buttons
from data.namesakes import told_apart
from data.store import anonymous, cups, ladders, servers
from data.store import seasons as stored_seasons
from data.store.ladders import Meetings, Rating
from data.store.seasons import Season
from rules.values import Refused
from rules.words import clip, fold

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_FOOTER = (
    f"Everyone starts at {FIRST_POINTS}. Practice, spars and void matches don't count. "
    "Unplayed matches earn nothing, and repeats earn less."
)


_ALL_LADDERS = Button(label="All leaderboards", id=route_id("ladder.all", 0))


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

    @command("stats", "See a member's ratings, titles and head-to-head record")
    @app_commands.describe(
        member="Leave it out for yourself", versus="Show the record against this member only"
    )
    @app_commands.guild_only()
    async def stats(
        self,
        interaction: Interaction,
        member: discord.User | None = None,
        versus: discord.User | None = None,
    ) -> None:
        read, guild_id, who = self.bot.db.read, guild_id_of(interaction), member or interaction.user
        if versus and versus.id == who.id:
            raise Refused("A head-to-head takes two different members.")
        sections, banned = [], await servers.banned_until(read, guild_id, who.id) > now()
        for adapter in _rated_adapters(self.bot):
            if rating := await ladders.rating(read, who.id, guild_id, adapter.game.id):
                place = (
                    "not listed" if banned else f"place {await ladders.place(read, rating, now())}"
                )
                text = f"Rating {rating.points} · {place}\n{_record(rating)}"
                name = f"{adapter.emoji} {adapter.game.title}"
                sections.append(Section(name=name, text=text, inline=True))
        if titles := await self._titles(interaction, who.id, banned=banned):
            more = [f"and {len(titles) - PAGE} more"] * (len(titles) > PAGE)
            sections.append(Section(name="Titles", text="\n".join(titles[:PAGE] + more)))
        met = await ladders.meetings(read, who.id, guild_id, versus.id if versus else None, PAGE)
        if not (sections or met):
            raise Refused(
                f"{who.display_name} has finished no rated match on this server. "
                "/match open finds an opponent."
            )
        lines = "\n".join(
            f"vs {name} in {self._title_of(m.game)}: {_record(m)}"
            for m, name in zip(met, await _names(interaction, met), strict=True)
        )
        sections.append(Section(name="Head to head", text=lines or "No rated meeting yet."))
        title = f"{escape(who.display_name)}'s record"
        rows = ((command_button("History", "match history", member=who.id), _ALL_LADDERS),)
        post = Post(title=title, sections=tuple(sections), footer=_FOOTER, rows=rows)
        await reply(interaction, post)

    async def _titles(self, interaction: Interaction, user_id: int, *, banned: bool) -> list[str]:
        read, guild_id, viewer = self.bot.db.read, guild_id_of(interaction), Viewer(interaction)
        won = [
            (cup, size)
            for cup, size in await cups.titles(read, guild_id, user_id)
            if await viewer.sees_cup(cup)
        ]
        # While a member is off the tables, the next in line is shown as their leader.
        seasons = [] if banned else await stored_seasons.titles(read, guild_id, user_id, now())
        return [
            *(f"🏁 Champion of {bold(name)} · {self._title_of(game)}" for name, game in seasons),
            *(
                f"🏆 Champion of {bold(cup.name)} · {self._title_of(cup.plan.terms.game)}"
                f" · {size} entrants"
                for cup, size in won
            ),
        ]

    def _title_of(self, game: str) -> str:
        return str(self.bot.referee.adapters[game].game.title)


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
        footer=_FOOTER,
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
    onward = [_ALL_LADDERS]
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
        footer=_FOOTER,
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
    for rating, name in zip(ratings, await _names(interaction, ratings), strict=True):
        place = await ladders.place(interaction.client.db.read, rating, now(), closed_season)
        mark = _MEDALS.get(place, f"`{place}.`")
        lines.append(f"{mark} {name} · {rating.points} · {_record(rating)}")
    return lines


async def _names(interaction: Interaction, members: Sequence[Rating | Meetings]) -> list[str]:
    """In bold. Whoever shares a name is marked, and mentioned so that a tap shows who it is."""
    people = [(member.user_id, member.name) for member in members if member.user_id > 0]
    read, guild_id = interaction.client.db.read, guild_id_of(interaction)
    others = await ladders.namesakes(read, guild_id, (name for _, name in people))
    names = told_apart([*people, *others])
    shown = {
        user_id: bold(names[user_id, name])
        + f" {mention(user_id)}" * (names[user_id, name] != name)
        for user_id, name in people
    }
    return [shown.get(member.user_id, anonymous.NAME) for member in members]


def _rated_adapters(bot: Battleboard) -> list[AnyAdapter]:
    return [adapter for adapter in bot.referee.adapters.values() if adapter.contested]


def _record(of: Rating | Meetings) -> str:
    drawn = f", {of.draws} drawn" if of.draws else ""
    return f"{of.wins} won{drawn}, {of.losses} lost"
