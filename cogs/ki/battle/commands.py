"""Starting and joining battles, and looking up moves and rules."""

from typing import Literal, cast

import discord
from discord import app_commands

from bot.answers import picked, reply, update
from bot.client import Battleboard, Interaction
from bot.markdown import bold, escape
from bot.posts import Button, Menu, Option, Post, route_id
from bot.referee.edit import check_open, seat_of
from bot.routing import command, route
from cogs.base import Cog, content_here, suggest
from cogs.ki.adapter import KiAdapter
from cogs.ki.battle.entering import KiMatch
from cogs.ki.characters import cards, roster
from cogs.ki.characters.rankings import rankings
from cogs.matches.finding import MATCH_OPTION, find_match, open_matches
from cogs.matches.rules import show_rules
from cogs.matches.starting import agree_terms, challenge, entrant
from data.ki import store
from data.ki.rankings import Measure
from rules.ki.characters.downtime import look_up
from rules.ki.characters.sheets import Sheet
from rules.ki.combat.battle import dishonourable
from rules.ki.combat.legality import NextMove
from rules.ki.lineup import Options
from rules.ki.moves import Move
from rules.values import Refused
from rules.words import clip, listed

_CLOCK = "Time for each post, such as 10m, 24h or 3d"


async def server_moves(interaction: Interaction) -> dict[str, Move]:
    bot = interaction.client
    created = await store.created_moves(bot.db.read, interaction.guild_id or 0)
    return cards.all_moves(content_here(interaction, "ki").moves, created.values())


async def _move_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return suggest(typed, {name: name for name in await server_moves(interaction)})


class KiBattles(Cog):
    def __init__(self, bot: Battleboard, adapter: KiAdapter) -> None:
        super().__init__(bot)
        self.adapter = adapter

    @command("challenge", "Challenge someone, or anyone, to a real battle or a friendly spar")
    @app_commands.describe(
        opponent="Leave it out, and anyone may accept",
        spar="A friendly spar changes nothing on the characters",
        clock=_CLOCK,
        closed="Keep a spar to the two of you: nobody else can join in",
    )
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        spar: bool = False,
        clock: str | None = None,
        closed: bool = False,
    ) -> None:
        if closed and not spar:
            raise Refused("Only a spar can be closed. Anyone may jump into a real battle.")
        options = Options(spar=spar, closed=closed)
        terms = await agree_terms(interaction, "ki", options, clock, rated=not spar)
        own = await roster.active(self.bot.db.read, terms.guild_id, interaction.user.id)
        await challenge(interaction, terms, opponent, ref=own.ref if own else None)

    @command("practice", "Spar with the computer, which has your stats and moves")
    @app_commands.describe(clock=_CLOCK, level="How well the computer fights")
    async def practice(
        self,
        interaction: Interaction,
        clock: str | None = None,
        level: Literal["easy", "normal", "hard"] = "normal",
    ) -> None:
        await self.adapter.practice(interaction, clock, level)

    @command("rankings", "Rank this server's characters by power, wins and more")
    @app_commands.describe(by="Power, unless you choose another")
    async def rankings(self, interaction: Interaction, by: Measure = "power") -> None:
        await reply(interaction, await rankings(interaction, by, 0), public=True)

    @route("ki.rankings")
    async def rankings_page(self, interaction: Interaction, page: int, by: str) -> None:
        """The public post stays as it is, and each reader turns the pages of their own copy."""
        private = interaction.message and interaction.message.flags.ephemeral
        await (update if private else reply)(
            interaction, await rankings(interaction, cast(Measure, by), page)
        )

    @route("ki.rank_by")
    async def rank_by(self, interaction: Interaction) -> None:
        await self.rankings_page(interaction, 0, picked(interaction)[0])

    @command("join", "Jump in to help one side of a battle, once its round is over")
    @app_commands.describe(match=MATCH_OPTION)
    @app_commands.autocomplete(match=open_matches("ki", anyones=True))
    async def join(self, interaction: Interaction, match: int | None = None) -> None:
        await self.sides(interaction, (await find_match(interaction, match, "ki")).id)

    @route("ki.sides")
    async def sides(self, interaction: Interaction, match_id: int) -> None:
        match: KiMatch = await self.bot.referee.load(match_id)
        check_open(match)
        if match.seat_of(interaction.user.id) is not None:
            raise Refused(f"You are already in match #{match_id}.")
        if match.game.options.closed:
            raise Refused(f"Match #{match_id} is closed, so nobody else can join in.")
        if match.state.ending:
            raise Refused("The fighting is over, so there is no battle left to join.")
        lines, buttons = ["Whose side will you take? You enter when this round is over."], []
        if not match.game.options.spar:
            lines.append("This is a real battle: your active character could be robbed or killed.")
        for side in (0, 1):
            seats = match.state.standing(side)
            names = listed([match.game.setup.name(seat) for seat in seats])
            buttons.append(
                Button(label=clip(f"Help {names}", 80), id=route_id("ki.join", match_id, seats[0]))
            )
            if dishonourable(match.game.setup, match.state, side):
                lines.append(
                    f"Helping {escape(names)} is allowed, but their opponents are "
                    "already outnumbered, and there is no honour in it."
                )
        await reply(interaction, Post(content="\n".join(lines), rows=(tuple(buttons),)))

    @route("ki.join")
    async def take_side(self, interaction: Interaction, match_id: int, ally: int) -> None:
        async with self.bot.referee.edit(match_id) as edit:
            match, read = edit.match, self.bot.db.read
            await self.bot.referee.admit(read, match.terms.guild_id, interaction.user.id)
            own = await roster.active(read, match.terms.guild_id, interaction.user.id)
            newcomer = entrant(interaction.user, own.ref if own else None)
            player = await self.adapter.player(read, match.terms, newcomer, len(match.seats))
            edit.join(newcomer, player, f"help seat {ally}")
        await update(interaction, f"{bold(player.name)} enters when this round is over.")

    @command("moves", "Browse the move list, this server's created moves included")
    @app_commands.describe(move="One move to read about")
    @app_commands.autocomplete(move=_move_names)
    async def moves(self, interaction: Interaction, move: str | None = None) -> None:
        moves = await server_moves(interaction)
        own = await roster.active(self.bot.db.read, interaction.guild_id or 0, interaction.user.id)
        sheet = own.body if own else Sheet.new(content_here(interaction, "ki"), name="Newcomer")
        if move is None:
            await reply(interaction, cards.move_page(list(moves.values()), sheet, 0))
            return
        one = look_up(move, moves.items(), "move")
        post = cards.move_list("Moves", [one], sheet.endurance, lambda m: cards.price_tag(m, sheet))
        await reply(interaction, post.but(text=escape(one.description)))

    @route("ki.known")
    async def known(self, interaction: Interaction, match_id: int) -> None:
        match: KiMatch = await self.bot.referee.load(match_id)
        await reply(interaction, _moves_of(match, interaction.user.id, None))

    @route("ki.known_by")
    async def known_by(self, interaction: Interaction, match_id: int) -> None:
        match, seat = await self.bot.referee.load(match_id), int(picked(interaction)[0])
        await update(interaction, _moves_of(match, interaction.user.id, seat))

    @command("rules", "The Ki battle board on one screen")
    async def rules(self, interaction: Interaction) -> None:
        await show_rules(interaction, self.adapter)


def _moves_of(match: KiMatch, user_id: int, wanted: int | None) -> Post:
    """One who voices several NPCs gets a menu of them."""
    setup, seats = match.game.setup, match.seats_of(user_id)
    seat = wanted if wanted is not None and wanted in seats else seat_of(match, user_id)
    own = setup.known(match.state, seat)
    notes = dict.fromkeys(setup.learnable - {*own}, " · can be copied")
    notes |= dict.fromkeys(setup.items, " · an item, which is used up")
    usable = NextMove(setup, match.state, seat).usable
    post = cards.move_list(
        escape(f"{setup.name(seat)}'s moves"),
        (setup.moves[name] for name in dict.fromkeys((*own, *usable))),
        setup.players[seat].endurance,
        lambda move: notes.get(move.name, ""),
    )
    also = "Also `wait`, `charge` a blast, and when attacking `flee`. `/ki rules` has the rest."
    options = tuple(Option(label=setup.name(each), value=str(each)) for each in seats)
    menu = Menu(id=route_id("ki.known_by", match.id), placeholder="Another NPC", options=options)
    return post.but(text=also, rows=(*post.rows, *[menu] * (len(seats) > 1)))
