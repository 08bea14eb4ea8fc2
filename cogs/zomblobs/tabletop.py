"""Cards, dice and odds, which need no match."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Choice, Range

from bot import chance
from bot.answers import picked, reply, update
from bot.client import Interaction
from bot.markdown import bold
from bot.posts import Post, route_id
from bot.routing import command, route
from cogs.base import Cog, content_here, suggest
from cogs.zomblobs import messages
from rules.dice import SeededDice
from rules.zomblobs.content import Content
from rules.zomblobs.narrator import pool_text, verdict
from rules.zomblobs.pools import margin, odds, roll_pool, table_contest
from rules.zomblobs.wording import percent, strength_text

POOL_LIMIT = 20

Kind = Literal["melee", "ranged", "will"]
_POOLS = {
    "attack": "The attacker's POW or WILL, with any bonuses",
    "defence": "The defender's MDEF, RDEF or WILL, with any bonuses",
    "kind": "Melee and ranged attacks deal damage. A will attack succeeds or fails",
    "flanked": "The attack comes from behind, which takes 1 off MDEF or RDEF",
}


async def _units(interaction: Interaction, typed: str) -> list[Choice[str]]:
    content: Content = content_here(interaction, "zomblobs")
    labels = {n: f"{n} ({content.breed_of[n]} {card.role})" for n, card in content.cards.items()}
    return suggest(typed, labels)


class Tabletop(Cog):
    @command("card", "Draw a unit's card")
    @app_commands.describe(unit="Such as Murmurer", share="Show it to the whole channel")
    @app_commands.autocomplete(unit=_units)
    async def card(self, interaction: Interaction, unit: str, share: bool = False) -> None:
        # Phones sometimes submit a choice's label in place of its value.
        exact = unit in content_here(interaction, "zomblobs").cards
        post = self._card(interaction, unit if exact else unit.rpartition(" (")[0] or unit)
        await reply(interaction, post.but(rows=()) if share else post, public=share)

    @route("zomblobs.card")
    async def leaf(self, interaction: Interaction) -> None:
        await update(interaction, self._card(interaction, picked(interaction)[0]))

    def _card(self, interaction: Interaction, name: str) -> Post:
        content: Content = content_here(interaction, "zomblobs")
        card = content.card_named(name)
        breed = content.breed_named(content.breed_of[card.name])
        return messages.card(content, card, list(breed.units), "zomblobs.card")

    @route("zomblobs.cards")
    async def in_play(self, interaction: Interaction, match_id: int) -> None:
        """A match's cards, with the numbers that were in force when it began."""
        match = await self.bot.referee.load(match_id)
        content, position = match.game.content, match.game.position(match.state)
        cards = list(dict.fromkeys(position.card(unit) for unit in position.units))
        chosen = picked(interaction)
        first = position.units[0] if position.ending else position.actor
        shown = content.card_named(chosen[0] if chosen else first.card)
        post = messages.card(content, shown, cards, route_id("zomblobs.cards", match_id))
        await (update if chosen else reply)(interaction, post)

    @command("roll", "Roll dice for a game on a real table. Leave defence out to roll one pool")
    @app_commands.describe(**_POOLS)
    async def roll(
        self,
        interaction: Interaction,
        attack: Range[int, 0, POOL_LIMIT],
        defence: Range[int, 0, POOL_LIMIT] | None = None,
        kind: Kind = "melee",
        flanked: bool = False,
    ) -> None:
        dice = SeededDice(chance.new_seed())
        rolled = roll_pool(attack, dice)
        lines = [f"🎲 {bold(interaction.user.display_name)} rolls"]
        if defence is None:
            lines[0] += f" {pool_text(rolled)}"
        else:
            contest = table_contest(kind, attack, defence, flanked)
            answer = roll_pool(contest.defence.dice, dice)
            lines += [
                f"Attack, {strength_text(contest.attack)}: {pool_text(rolled)}",
                f"Defence, {strength_text(contest.defence)}: {pool_text(answer)}",
                bold(verdict(contest, rolled, answer) or f"{margin(rolled, answer)} damage."),
            ]
        await reply(interaction, "\n".join(lines), public=True)

    @command("odds", "The exact odds of an attack")
    @app_commands.describe(**_POOLS)
    async def odds(
        self,
        interaction: Interaction,
        attack: Range[int, 0, POOL_LIMIT],
        defence: Range[int, 0, POOL_LIMIT],
        kind: Kind = "melee",
        flanked: bool = False,
    ) -> None:
        contest = table_contest(kind, attack, defence, flanked)
        chances = odds(contest.attack.dice, contest.defence.dice)
        chance = chances.at_least(1)
        exactly = f"**{percent(chance)}** (exactly {chance})"
        if kind == "will":
            text = f"The attack succeeds {exactly} of the time. A tie fails."
        else:
            table = "\n".join(
                f"{damage:>6} {percent(share):>8} {percent(chances.at_least(damage)):>9}"
                for damage, share in enumerate(chances.margins)
            )
            text = (
                f"It does damage {exactly} of the time, {float(chances.mean):.2f} on average.\n"
                f"```\nDamage  Exactly  At least\n{table}\n```"
            )
        title = f"{strength_text(contest.attack)} against {strength_text(contest.defence)}"
        await reply(interaction, Post(title=title, text=text))
