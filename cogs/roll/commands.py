"""/roll. docs/dice.md gives the method behind a match's rolls."""

from discord import app_commands

from bot import chance
from bot.answers import reply
from bot.client import Battleboard, Interaction
from bot.durations import HOUR
from bot.markdown import DISCORD
from bot.members.finding import shown_name
from bot.members.rates import Counts
from bot.members.visibility import Viewer
from bot.routing import command
from cogs.base import Cog
from cogs.matches.finding import open_matches
from data.match import AnyMatch
from data.store import matches
from rules.dice import SeededDice, commitment
from rules.inputs import Roll
from rules.notation import LONGEST, Notation, read_roll, told
from rules.values import Refused, one_line
from rules.words import listed

LABEL_LIMIT = 100
AN_HOUR = 200
"""Rolls by one member in one match, since each is kept in its record."""


class Rolls(Cog):
    def __init__(self, bot: Battleboard) -> None:
        super().__init__(bot)
        self._rolls = Counts(HOUR)

    @command("roll", "Roll dice. On a match's board, the roll is checkable and kept in its record")
    @app_commands.describe(
        dice="Such as d20, 2d6+3 or 4d6kh3",
        label="What the roll is for",
        match="Which match, if you have several in this channel",
    )
    @app_commands.autocomplete(match=open_matches(anyones=True))
    async def roll(
        self,
        interaction: Interaction,
        dice: app_commands.Range[str, 1, LONGEST],
        label: app_commands.Range[str, 0, LABEL_LIMIT] = "",
        match: int | None = None,
    ) -> None:
        if match is not None:
            await Viewer(interaction).require_match(match)
        notation, trailing = read_roll(dice)
        label = one_line(f"{trailing} {label}")
        here = await matches.open_in(self.bot.db.read, interaction.channel_id or 0)
        own = [m for m in here if _takes_part(m, interaction.user.id) and match in (None, m.id)]
        if match is not None and not own:
            raise Refused(f"Only its players and its host roll in match #{match}, on its board.")
        if len(own) > 1:
            numbers = listed([f"#{each.id}" for each in own], "or")
            raise Refused(f"That could be for match {numbers}. Pick one with the match option.")
        if own:
            said = await self._in_match(own[0].id, interaction.user.id, notation, label)
            await reply(interaction, said, public=True)
            return
        faces = notation.roll(SeededDice(chance.new_seed()))
        said = told(notation, faces, shown_name(interaction.user), label, DISCORD)
        board = next((each for each in here if each.in_thread), None)
        if board:
            said += f"\n-# A spectator's roll, which is no part of match #{board.id}."
        await reply(interaction, said, public=not (board and board.terms.quiet))

    async def _in_match(self, match_id: int, user_id: int, notation: Notation, label: str) -> str:
        if self._rolls.add((match_id, user_id)) > AN_HOUR:
            raise Refused(f"You can roll {AN_HOUR} times in an hour in one match.")
        async with self.bot.referee.edit(match_id) as edit:
            match = edit.match
            if not _takes_part(match, user_id):
                raise Refused(f"You are no longer in match #{match_id}.")
            await self.bot.referee.check_ban(self.bot.db.read, match.terms.guild_id, user_id)
            notes = {"label": label} if label else {}
            roll = Roll(roll=str(notation), seat=match.own_seat(user_id), notes=notes)
            applied = edit.apply(roll, user_id)
        said = f"{applied.roll_line(match.game, DISCORD)}\n"
        said += f"-# Entry {match.input_count} in the record of match #{match_id}."
        if not self.bot.referee.adapters[match.terms.game].rolls_dice:
            # The opening post of a game without dice has no hash, so its rolls carry one.
            said += f" Its seed has the SHA-256 `{commitment(match.current_seed)}`"
        return said


def _takes_part(match: AnyMatch, user_id: int) -> bool:
    return user_id in (*match.playing_members, match.terms.arranger_id)
