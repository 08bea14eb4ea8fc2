"""Starting a tournament, stepping through it and starting again."""

from discord import app_commands

from bot.answers import defer_answer, filled_in, reply, show_form, update
from bot.client import Battleboard, Interaction
from bot.markdown import bold
from bot.posts import route_id
from bot.referee import match_posts
from bot.routing import command, route
from cogs.base import Cog, confirmation
from cogs.foes.adapter import FoesAdapter
from cogs.foes.finding import (
    REASON_BLANK,
    TOURNAMENT_OPTION,
    find_tournament,
    log_act,
    require_charge,
    steps_in,
    tournaments,
)
from cogs.foes.messages import Tournament
from cogs.matches.starting import agree_terms, entrant
from data.db.database import Reader, Transaction
from data.store import matches
from rules.foes.content import FEWEST_CREATURES, MOST_CREATURES, USUAL_CREATURES
from rules.foes.game import HOST
from rules.inputs import End
from rules.values import Refused


class Tournaments(Cog):
    def __init__(self, bot: Battleboard, adapter: FoesAdapter) -> None:
        super().__init__(bot)
        self.adapter = adapter

    @command("start", "Host a knockout of creatures for the whole channel to watch")
    @app_commands.describe(
        creatures=f"How many enter. Leave it out for {USUAL_CREATURES}",
        pace="Time between stages, such as 30s or 1h. Leave it out to press the buttons yourself",
    )
    async def start(
        self,
        interaction: Interaction,
        creatures: app_commands.Range[int, FEWEST_CREATURES, MOST_CREATURES] = USUAL_CREATURES,
        pace: str | None = None,
    ) -> None:
        await self.adapter.practice(interaction, creatures, pace)

    @command("rules", "Fighting Foes on one screen")
    async def rules(self, interaction: Interaction) -> None:
        await reply(interaction, self.adapter.rules(interaction.guild_id))

    @route("foes.stage")
    async def press(self, interaction: Interaction, match_id: int, turn: int, stage: str) -> None:
        async with self.bot.referee.edit(match_id) as edit:
            match = edit.match
            if match.seat_of(interaction.user.id) != HOST:
                raise Refused(f"Only the host, {match.seats[HOST].name}, can press that.")
            edit.move(interaction.user.id, stage, turn)
        if interaction.message and interaction.message.flags.ephemeral:
            await update(interaction, match_posts.position(self.adapter, match))
        else:  # The board's next post is the answer.
            await defer_answer(interaction)

    @command("reset", "End a tournament and start a new one like it")
    @app_commands.describe(match=TOURNAMENT_OPTION)
    @app_commands.autocomplete(match=tournaments)
    async def reset(self, interaction: Interaction, match: int | None = None) -> None:
        await self.ask_to_reset(interaction, (await find_tournament(interaction, match)).id)

    @route("foes.reset")
    async def ask_to_reset(self, interaction: Interaction, match_id: int) -> None:
        match = await self.bot.referee.load(match_id)
        await require_charge(interaction, match)
        question = f"Host a new tournament of {match.game.options.creatures:,} creatures?"
        if not match.over:
            question += f" This ends #{match.id} without a winner, and can't be undone."
        confirm = route_id("foes.restart", match.id, int(match.over))
        await reply(interaction, confirmation(question, "Reset", confirm))

    @route("foes.restart")
    async def restart(self, interaction: Interaction, match_id: int, was_over: int) -> None:
        """One transaction ends the old tournament and opens the new, so a refusal loses neither."""
        old: Tournament = await self.bot.referee.load(match_id)
        await require_charge(interaction, old)
        owes_reason, form = steps_in(interaction, old) and not old.over, filled_in(interaction)
        if owes_reason and not form:  # The form comes back to this route.
            form_id = route_id("foes.restart", match_id, was_over)
            await show_form(interaction, form_id, "Reset the tournament", [REASON_BLANK])
            return
        host, user_id = entrant(interaction.user), interaction.user.id
        terms = await agree_terms(interaction, "foes", old.game.options)
        terms = terms.model_copy(update={"clock": old.terms.clock})
        opened: list[Tournament] = []

        async def open_next(tx: Transaction) -> None:
            if was_over:
                await _check_first_reset(tx, old, user_id, terms.channel_id)
            await self.bot.referee.admit(tx, terms.guild_id, user_id)
            opened.append(await self.bot.referee.open(tx, terms, [host], "challenge"))

        async with self.bot.referee.edit(match_id) as edit:
            if not was_over:
                if edit.match.over:
                    raise Refused(f"Tournament #{match_id} has already ended or been reset.")
                if edit.match.paused_by == "moderator":
                    await self.bot.moderation.require(interaction.user, old.terms.guild_id)
                edit.apply(End(end="abandoned"), user_id)
                edit.notices.append(f"🔄 {bold(host.name)} reset the tournament.")
                if owes_reason:
                    log_act(interaction, edit, "reset", form["reason"])
            edit.jobs.append(open_next)
        await update(interaction, f"Match #{opened[0].id} is starting in <#{terms.channel_id}>.")


async def _check_first_reset(
    reader: Reader, old: Tournament, user_id: int, channel_id: int
) -> None:
    """Resetting a finished tournament leaves no mark on it, so look for its successor."""
    for match in await matches.open_for(reader, user_id, "foes"):
        hosts = match.seat_of(user_id) == HOST
        if hosts and match.id > old.id and match.terms.channel_id == channel_id:
            raise Refused(f"You are already hosting a newer tournament here, #{match.id}.")
