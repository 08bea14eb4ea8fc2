"""A victor's buttons. Every choice is final, so each asks first."""

from bot import confirm
from bot.answers import picked, reply, update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.markdown import DISCORD, escape
from bot.members.timeouts import check_may_write
from bot.posts import Menu, Option, Post, route_id
from bot.referee.edit import check_open, seat_of
from bot.routing import route
from cogs.base import Cog
from cogs.ki.battle.entering import KiMatch
from rules.game import PLAIN
from rules.ki.combat import aftermath
from rules.ki.narrator import Narrator
from rules.ki.state import Choice
from rules.ki.text import victor
from rules.ki.text.parse import INTRO, canonical_choice
from rules.words import clip


class Decide(Confirmable):
    kind = "ki victor"
    for_moderators = False
    match_id: int
    turn: int
    text: str
    """The choice, and any narration after it."""

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        user_id, referee = interaction.user.id, interaction.client.referee
        match: KiMatch = await referee.load(self.match_id)
        check_open(match, self.turn)
        seat, setup = seat_of(match, user_id), match.game.setup
        parsed = match.game.parse(match.state, seat, self.text)
        choices = aftermath.choices(setup, match.state, seat)
        choice = next(each for each in choices if canonical_choice(each) == parsed.do)
        if parsed.notes:
            await check_may_write(interaction, match.terms.guild_id)
        question = Post(
            content=escape(victor.question(setup, match.state, choice)),
            text="\n".join(Narrator(setup, DISCORD).story(parsed.notes.get(INTRO))),
        )
        async with referee.edit(self.match_id) as edit:
            edit.move(user_id, parsed.do, self.turn, dict(parsed.notes))
            await consent.require(edit, question, victor.verb(choice))
        spared = choice.kind == "spare"
        await update(
            interaction, _spoils(edit.match, seat, choice.loser) if spared else "✅ Posted."
        )


class KiVictors(Cog):
    @route("ki.kill")
    async def kill(self, interaction: Interaction, match_id: int, turn: int, loser: int) -> None:
        do = canonical_choice(Choice("kill", loser))
        await confirm.ask(interaction, Decide(match_id=match_id, turn=turn, text=do))

    @route("ki.spare")
    async def spare(self, interaction: Interaction, match_id: int, turn: int, loser: int) -> None:
        """Ask whether to spare the loser or, once they are spared, offer the spoils."""
        match: KiMatch = await self.bot.referee.load(match_id)
        seat = seat_of(match, interaction.user.id)
        check_open(match, turn)
        match.game.parse(match.state, seat, canonical_choice(Choice("nothing", loser)))
        if match.state.fighters[loser].fate:
            await reply(interaction, _spoils(match, seat, loser))
            return
        do = canonical_choice(Choice("spare", loser))
        await confirm.ask(interaction, Decide(match_id=match_id, turn=turn, text=do))

    @route("ki.claim")
    async def claim(self, interaction: Interaction, match_id: int, turn: int, _menu: int) -> None:
        act = Decide(match_id=match_id, turn=turn, text=picked(interaction)[0])
        await confirm.ask(interaction, act, in_place=True)

    @route("ki.say")
    async def say(self, interaction: Interaction, match_id: int, turn: int, do: str) -> None:
        """The button that agrees, under a question that 0.2.0 asked."""
        async with self.bot.referee.edit(match_id) as edit:
            edit.move(interaction.user.id, do, turn)
        await update(interaction, "✅ Posted.")


def worded(match: KiMatch, choice: Choice) -> str:
    """A choice in words that /ki post reads as that choice."""
    return Narrator(match.game.setup, PLAIN).offer(choice) + " (money)" * (choice.kind == "rob")


def _spoils(match: KiMatch, seat: int, loser: int) -> Post:
    if loser not in aftermath.at_mercy(match.state):
        return Post(content="Spared. They have nothing that you could take.")
    spoils = aftermath.spoils(match.game.setup, match.state, seat, loser)
    options = [
        Option(label=clip(worded(match, choice), 100), value=canonical_choice(choice))
        for choice in (Choice("nothing", loser), *spoils)
    ]
    menus = tuple(
        Menu(
            id=route_id("ki.claim", match.id, match.turn, start),
            placeholder="Choose one of the spoils",
            options=tuple(options[start : start + 25]),
        )
        for start in range(0, min(len(options), 125), 25)
    )
    return Post(content="Spared. The first victor to choose has it.", rows=menus)
