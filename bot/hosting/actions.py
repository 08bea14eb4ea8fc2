"""The actions that change how a match is hosted: who its host is, and who may post on it."""

from functools import partial
from typing import Any, Literal

from bot.client import Battleboard
from bot.moderation.actions import ModAction
from bot.referee.edit import MatchEdit
from data.match import AnyMatch
from data.store import hosting
from rules.values import Refused


class TakeOver(ModAction):
    act: Literal["take over"] = "take over"
    done = "took over as the host"

    def about(self, match: AnyMatch) -> int | None:
        return match.terms.arranger_id

    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str:
        match = edit.match
        if match.terms.arranger_id == actor_id:
            raise Refused(f"You are the host of match #{match.id} already.")
        if match.origin != "hosted":
            raise Refused(f"Match #{match.id} never had a host. You can referee it as it is.")
        match.terms = match.terms.model_copy(update={"arranger_id": actor_id})
        edit.jobs.append(partial(hosting.set_arranger, match_id=match.id, arranger_id=actor_id))
        return ""


class QuietBoard(ModAction):
    act: Literal["quiet"] = "quiet"
    quiet: bool
    done = "changed who may post here"

    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str:
        match = edit.match
        if not match.in_thread:
            raise Refused(f"Match #{match.id} has no thread of its own to keep quiet.")
        if match.terms.quiet == self.quiet:
            raise Refused("That has been done already.")
        match.terms = match.terms.model_copy(update={"quiet": self.quiet})
        edit.jobs.append(partial(hosting.set_quiet, match_id=match.id, quiet=self.quiet))
        return "spectators' messages are removed" if self.quiet else "the usual rules apply again"
