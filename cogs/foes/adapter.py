"""How the referee runs Fighting Foes."""

from bot.adapter import GameAdapter, Update
from bot.client import Battleboard, Interaction
from bot.markdown import bold, timestamp
from bot.posts import Post
from cogs.foes import messages
from cogs.foes.messages import Tournament
from cogs.matches.starting import agree_terms, start_now
from rules.foes.content import USUAL_CREATURES, Options
from rules.foes.events import Backed, Withdrew
from rules.foes.game import HOST, Foes
from rules.foes.parse import STAGES


class FoesAdapter(GameAdapter[Foes]):
    bot: Battleboard
    game = Foes
    emoji = "🐉"
    colour = messages.COLOUR
    blurb = "A hundred creatures fight until one is left. Back one, and watch the dice decide."
    default_clock = None
    idle_limit = None
    contested = False

    def board(self, update: Update[Foes]) -> Post:
        return messages.summary(update)

    def posts(self, update: Update[Foes]) -> list[Post]:
        # A post for each backer would push the field and its buttons off the screen.
        news = any(not isinstance(event, Backed | Withdrew) for event in update.events)
        return [self.board(update)] if update.new_turn or news else []

    def prompt(self, match: Tournament) -> str:
        """Without a mention: the host has only just pressed, or has left it to the clock."""
        stage = f"Next: **{STAGES[match.state.stage]}**"
        if match.deadline:
            return f"{stage}, {timestamp(match.deadline)}."
        return f"{stage}, when {bold(match.seats[HOST].name)} presses it."

    def result(self, match: Tournament) -> str:
        if champion := match.state.champion:
            return f"🏆🥇 {bold(champion.name)} is the champion!"
        return "The tournament has ended without a champion."

    def heading(self, match: Tournament) -> str:
        host = match.seats[HOST].name
        return f"{match.game.options.creatures:,} creatures, hosted by {host}"

    def rules(self, guild_id: int | None) -> Post:
        return messages.rules(self.content_for(guild_id))

    def rules_of(self, match: Tournament) -> Post:
        return messages.rules(match.game.content)

    async def practice(
        self, interaction: Interaction, creatures: int = USUAL_CREATURES, pace: str | None = None
    ) -> None:
        terms = await agree_terms(interaction, "foes", Options(creatures=creatures), pace)
        await start_now(interaction, terms)
