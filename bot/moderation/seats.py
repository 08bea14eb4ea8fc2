"""The actions that change who plays in a match: a substitution and a disqualification."""

from typing import Any, Literal

from bot.client import Battleboard
from bot.moderation.actions import ModAction, go_back
from bot.referee.edit import MatchEdit
from data.match import AnyMatch, Entrant
from data.store import matches
from rules import inputs
from rules.values import Refused


class ReplacePlayer(ModAction):
    act: Literal["replace"] = "replace"
    seat: int
    substitute: Entrant
    done = "brought in a substitute"

    def about(self, match: AnyMatch) -> int | None:
        return match.seats[self.seat].user_id

    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str:
        match, new = edit.match, self.substitute
        game, old = match.game, match.seats[self.seat]
        await self._check(bot, match, actor_id)
        if game.conceal(match.state, self.seat) != game.conceal(match.state):
            # The substitute may not see the seat's secret, nor be bound by it.
            if ruling := game.clearing(self.seat):
                edit.apply(inputs.Ruling(judge=ruling), actor_id)
            else:
                await go_back(bot, edit, match.turn, actor_id)
        edit.apply(inputs.Remark(referee="replace"), actor_id)
        player = game.players[self.seat]
        if player.name == old.name:  # A character keeps its own name.
            player = player.model_copy(update={"name": new.name})
        match.reseat(self.seat, new.model_copy(update={"ref": old.ref}), player)
        match.tell_apart()
        edit.changed_seats.append(self.seat)
        match.missed_by = ()
        if self.seat in match.run.waiting:
            _at_least_a_whole_clock(edit)
        if former := old.user_id:
            edit.jobs.append(lambda tx: matches.note_former_seat(tx, former, match.id, self.seat))
        return f"{new.name} for {old.name}"

    async def _check(self, bot: Battleboard, match: AnyMatch, actor_id: int) -> None:
        new = self.substitute
        assert new.user_id
        if new.user_id == actor_id:
            raise Refused("You can't seat yourself. Another moderator has to do that.")
        if match.seat_of(new.user_id) is not None:
            raise Refused(f"{new.name} already plays in match #{match.id}.")
        if match.seats[self.seat].controller_id:
            raise Refused("That seat is nobody's own. /referee panel hands it to another voice.")
        if match.seats[self.seat].computer:
            raise Refused("The computer's seat can't be taken.")
        try:
            await bot.referee.admit(bot.db.read, match.terms.guild_id, new.user_id)
        except Refused as refusal:
            raise Refused(f"{new.name} can't play now, and would be told: “{refusal}”") from None


class DisqualifyPlayer(ModAction):
    act: Literal["disqualify"] = "disqualify"
    seat: int
    done = "disqualified a player"

    def about(self, match: AnyMatch) -> int | None:
        return match.seats[self.seat].user_id

    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str:
        edit.apply(inputs.Forfeit(forfeit=self.seat), actor_id)
        return edit.match.seats[self.seat].name


def _at_least_a_whole_clock(edit: MatchEdit[Any]) -> None:
    if (left := edit.time_left) is not None:
        edit.extend_clock(max(0, (edit.match.terms.clock or 0) - left))
