"""What a game master can do in a battle. Each act is logged, announced, and in the replay."""

from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.answers import update
from bot.client import Battleboard, Interaction
from bot.confirm import Confirmable, Consent
from bot.hosting.authority import acts_as_host
from bot.markdown import DISCORD, bold
from bot.moderation.actions import ModAction
from bot.posts import Post
from bot.referee.edit import MatchEdit
from cogs.base import guild_id_of
from cogs.ki.battle.entering import KiMatch
from cogs.ki.characters import roster
from cogs.ki.saga import arranging, npcs
from data.match import Entrant
from data.profiles import id_in
from data.store import matches
from rules.inputs import Ruling
from rules.ki.combat import rulings
from rules.ki.game import Ki
from rules.values import Refused
from rules.words import clip, listed


def _names(match: KiMatch, seats: tuple[int, ...]) -> str:
    return listed([match.game.setup.name(seat) for seat in seats])


class Affect(ModAction):
    act: Literal["ruling"] = "ruling"
    seats: tuple[int, ...]
    what: str
    """Effects in their canonical words, or a way to put fighters out."""
    done = "made a ruling"

    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str:
        edit.apply(Ruling(judge=rulings.canonical(self.seats, self.what)), actor_id)
        return f"{self.what} ({_names(edit.match, self.seats)})"


class ShowStats(ModAction):
    act: Literal["show"] = "show"
    seats: tuple[int, ...]
    done = "showed hidden stats"

    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str:
        match: KiMatch = edit.match
        refs = {match.seats[seat].ref for seat in self.seats}
        # Copies have the same stats, so showing one shows them all.
        seats = tuple(s for s in sorted(match.game.setup.secret) if match.seats[s].ref in refs)
        if not seats:
            raise Refused("Those stats have been shown already.")
        edit.apply(Ruling(judge=rulings.canonical(seats, rulings.SHOW)), actor_id)
        for seat in seats:
            shown = match.game.players[seat].model_copy(update={"shown": True})
            match.reseat(seat, match.seats[seat], shown)
        edit.changed_seats += seats
        for character_id in filter(None, map(id_in, refs)):
            edit.jobs.append(partial(npcs.show, character_id=character_id, moderator_id=actor_id))
        return _names(match, seats)


class Reinforce(ModAction):
    act: Literal["reinforce"] = "reinforce"
    side: int
    copies: tuple[tuple[int, int], ...]
    """Each NPC's id, with how many of it."""
    computer: str | None = None
    done = "brought in reinforcements"

    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str:
        match: KiMatch = edit.match
        first, read = len(match.seats), bot.db.read
        if match.origin == "cup":
            raise Refused("A cup's battle is between its entrants alone.")
        if match.state.ending:
            raise Refused("The fighting is over.")
        if sum(count for _, count in self.copies) > (room := Ki.seats[1] - first):
            raise Refused(
                f"A battle holds {Ki.seats[1]} fighters, so there is room for {room} more."
            )
        ally = match.state.standing(self.side)[0]
        for character_id, count in self.copies:
            npc = await roster.load(read, character_id)
            if not npc.body.npc:
                raise Refused(f"{npc.body.name} is no NPC, and only NPCs can be brought in.")
            taken = [player.name for player in match.game.players]
            for name in arranging.copies_names(npc.body.name, count, taken):
                voice = None if self.computer else actor_id
                entrant = Entrant(
                    user_id=None,
                    name=name,
                    ref=npc.ref,
                    computer=self.computer,
                    controller_id=voice,
                )
                adapter = bot.referee.adapters[Ki.id]
                player = await adapter.player(read, match.terms, entrant, len(match.seats))
                edit.seat(entrant, player, f"help seat {ally}", actor_id)
        if match.terms.rated:
            match.terms = match.terms.model_copy(update={"rated": False})
            edit.jobs.append(partial(matches.unrate, match_id=match.id))
            edit.notices.append("With an NPC in it, this battle no longer counts on the ladder.")
        newcomers = _names(match, tuple(range(first, len(match.seats))))
        return f"{newcomers}, beside {match.game.setup.name(ally)}"


class GiveVoice(ModAction):
    act: Literal["voice"] = "voice"
    seats: tuple[int, ...]
    computer: str | None = None
    """Without a strategy, the moderator who acts takes the voices."""
    done = "changed who plays"

    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str:
        for seat in self.seats:
            edit.hand_over(seat, None if self.computer else actor_id, self.computer, actor_id)
        voice = f"the computer ({self.computer})" if self.computer else "this moderator"
        return f"{_names(edit.match, self.seats)}, now played by {voice}"


Act = Affect | ShowStats | Reinforce | GiveVoice


class GameMastersOrder(Confirmable):
    kind = "ki game master"
    for_moderators = False
    order: Annotated[Act, Field(discriminator="act")]

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot, user_id = interaction.client, interaction.user.id
        async with bot.referee.edit(self.order.match_id) as edit:
            by_host = await acts_as_host(interaction, edit.match.terms)
            if by_host and not isinstance(self.order, Affect):
                raise Refused("Only a moderator can do that with an NPC.")
            order = self.order.model_copy(update={"by_host": by_host})
            detail = await order.carry_out(bot, edit, guild_id_of(interaction), user_id)
            game = edit.match.game
            told = [line for each in edit.applied_inputs for line in each.narrate(game, DISCORD)]
            label = _LABELS[order.act]
            question = Post(content=bold(f"{label}: {detail}?"), text=clip("\n".join(told), 1500))
            await consent.require(edit, question, label)
        await update(interaction, f"Done, and announced in [the battle](<{edit.match.link}>).")


_LABELS = {"ruling": "Apply", "show": "Show stats", "reinforce": "Bring in", "voice": "Hand over"}
