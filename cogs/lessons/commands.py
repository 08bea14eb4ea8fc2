"""Starting and stopping a guided match, and the buttons that its coach adds."""

from functools import partial
from random import Random

from bot import chance
from bot.answers import reply
from bot.client import Interaction
from bot.lessons import LEARNER, stage
from bot.referee.edit import check_open, seat_of
from bot.routing import route
from bot.workers import off_loop
from cogs.base import Cog
from cogs.lessons.coach import script_of
from cogs.matches.pointers import point_to_board
from cogs.matches.starting import agree_terms, challenge, computer, entrant
from data.contents import load_content
from data.db.database import Reader
from data.lessons.scripts import Lesson, lesson_for
from data.match import AnyMatch, Terms
from data.store import matches
from rules.inputs import End
from rules.values import Refused

_USUAL_NUMBERS = " It uses the usual numbers, since this server's house rules don't fit its steps."


class GuidedMatches(Cog):
    @route("help.guide", debounced=True)
    async def start(self, interaction: Interaction, game: str) -> None:
        await self.bot.overrides.require(interaction, game)
        lesson, referee, learner = _lesson(game), self.bot.referee, entrant(interaction.user)
        adapter, user_id = referee.adapters[game], interaction.user.id
        options = adapter.game.options_type.model_validate(lesson.options)
        terms = await agree_terms(interaction, game, options, rated=False)
        terms = terms.model_copy(update={"clock": None})

        rehearse = partial(stage, lesson, adapter.game, name=learner.name)
        own = await off_loop(user_id, partial(rehearse, adapter.content_for(terms.guild_id)))
        staging = own or await off_loop(user_id, partial(rehearse, load_content(adapter.game)))
        assert staging
        seats = [learner, computer(lesson.opponent_strategy, name=lesson.opponent["name"])]
        async with self.bot.db.transaction() as tx:
            if not (begun := await _under_way(tx, terms, user_id)):
                await referee.admit(tx, terms.guild_id, user_id)
                match = await referee.open(tx, terms, seats, "lesson", staging)
        if begun:
            async with referee.edit(begun.id) as edit:
                check_open(edit.match)
                edit.notices.append("🎓 Here is where you left off.")
                edit.repost = True
            await reply(interaction, f"Your guided match is waiting in <#{begun.board_id}>.")
            return
        started, note = (
            f"Your guided match, #{match.id}, is starting",
            "" if own else _USUAL_NUMBERS,
        )
        await point_to_board(interaction, match.id, lambda board: f"{started} in {board}.{note}")

    @route("help.auto")
    async def auto(self, interaction: Interaction, match_id: int, turn: int) -> None:
        user_id, match = interaction.user.id, await self.bot.referee.load(match_id)
        seat_of(match, user_id)
        check_open(match, turn)
        script = script_of(match)
        think = partial(
            match.run.computer_move,
            LEARNER,
            script.lesson.learner_strategy,
            Random(chance.new_seed()),
        )
        do = script.advised(match.state) or (await off_loop(user_id, think, quick=True)).do
        async with self.bot.referee.edit(match_id) as edit:
            edit.move(user_id, do, turn)
        await reply(interaction, "Played for you.")

    @route("help.stop")
    async def stop(self, interaction: Interaction, match_id: int) -> None:
        async with self.bot.referee.edit(match_id) as edit:
            seat_of(edit.match, interaction.user.id)
            check_open(edit.match)
            edit.apply(End(end="abandoned"), interaction.user.id)
        await reply(interaction, "Stopped. It counts for nothing.")

    @route("help.challenge", debounced=True)
    async def challenge(self, interaction: Interaction, game: str) -> None:
        await self.bot.overrides.require(interaction, game)
        adapter, offered = self.bot.referee.adapters[game], _lesson(game).challenge
        options = adapter.game.options_type.model_validate(offered.options)
        terms = await agree_terms(interaction, game, options, rated=offered.rated)
        brought = await adapter.offers(terms, interaction.user.id)
        await challenge(interaction, terms, ref=brought[0].value if brought else None)


def _lesson(game: str) -> Lesson:
    if lesson := lesson_for(game):
        return lesson
    raise Refused("That game has no guided match. /help offers a practice.")


async def _under_way(reader: Reader, terms: Terms, user_id: int) -> AnyMatch | None:
    found = await matches.open_for(reader, user_id, terms.game)
    here = (m for m in found if m.origin == "lesson" and m.terms.guild_id == terms.guild_id)
    return next(here, None)
