"""What every cog starts from."""

from collections.abc import Mapping
from typing import Any, TypeVar

from discord import app_commands
from discord.ext import commands
from rapidfuzz import fuzz

from bot.client import Battleboard, Interaction
from bot.guard import NOT_IN_DMS
from bot.posts import Button, Post
from rules.catalog import GAMES
from rules.values import Refused
from rules.words import clip, fold

V = TypeVar("V", int, str)

GAME_CHOICES = [app_commands.Choice(name=game.title, value=game.id) for game in GAMES.values()]


class Cog(commands.Cog):
    def __init__(self, bot: Battleboard) -> None:
        self.bot = bot


def guild_id_of(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise Refused(NOT_IN_DMS)
    return interaction.guild_id


def content_here(interaction: Interaction, game: str) -> Any:
    """A game's content on the server that a command came from."""
    return interaction.client.content.for_server(game, interaction.guild_id)


def suggest(typed: str, labels: Mapping[V, str]) -> list[app_commands.Choice[V]]:
    """Autocomplete: of the values with their labels, the 25 that best fit what is typed."""
    wanted = fold(typed[:100])
    scores = {
        value: 101 if wanted in (folded := fold(label)) else fuzz.partial_ratio(wanted, folded)
        for value, label in labels.items()
    }
    best = sorted((value for value in labels if scores[value] >= 70), key=lambda v: -scores[v])
    return [app_commands.Choice(name=clip(labels[value], 100), value=value) for value in best[:25]]


def confirmation(question: str, label: str, confirm_id: str) -> Post:
    """A question whose button carries all there is to do, such as a move for one turn.

    The route must check everything again. An act whose effect could change while the question
    waits belongs in `bot.confirm`.
    """
    yes = Button(label=label, id=confirm_id, style="danger")
    return Post(content=question, rows=((yes, Button(label="Cancel", id="cancel")),))
