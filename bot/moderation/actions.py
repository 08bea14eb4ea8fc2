"""What a moderator or a host can do to a match. An action is a value, so it can await consent."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Any, ClassVar, Literal

from pydantic import ConfigDict

from bot.client import Battleboard
from bot.durations import LONGEST_CLOCK, spell
from bot.markdown import escape, mention
from bot.moderation import conflicts
from bot.moderation.moderators import with_reason
from bot.referee.edit import MatchEdit, check_nobody_away
from data.db.database import Reader
from data.match import AnyMatch, Pauser
from data.store import history, rewinds
from data.store.servers import Act
from rules import inputs
from rules.values import Frozen, Refused
from rules.words import listed

MOST_TIME_LEFT = 2 * LONGEST_CLOCK


class ModAction(Frozen, ABC):
    model_config = ConfigDict(extra="ignore")  # Drafts of version 0.2.0 have more keys.

    act: str
    match_id: int
    reason: str
    by_host: bool = False
    """The actor is the match's host, and no moderator."""
    done: ClassVar[str]
    """What the moderator is said to have done."""

    async def carry_out(
        self, bot: Battleboard, edit: MatchEdit[Any], guild_id: int, moderator_id: int
    ) -> str:
        """Apply, log and announce the action. Returns its particulars, in plain text."""
        match = edit.match
        await check_authority(bot.db.read, match, guild_id, moderator_id, by_host=self.by_host)
        member_id = self.about(match)
        detail = await self._apply(bot, edit, moderator_id)
        act = Act(
            guild_id, moderator_id, self.act, self.reason, edit.now, detail, member_id, match.id
        )
        edit.jobs.append(partial(bot.moderation.log, act=act))
        said = f"{self.done}: {escape(detail)}" if detail else self.done
        who = (
            f"🎙️ The host, {mention(moderator_id)},"
            if self.by_host
            else f"🛡️ {mention(moderator_id)}"
        )
        edit.notices.append(f"{who} {said}.{with_reason(self.reason)}")
        edit.repost = True
        return detail

    def about(self, match: AnyMatch) -> int | None:
        """The member whom the log files this under."""
        return None

    @abstractmethod
    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str: ...


async def check_authority(
    reader: Reader,
    match: AnyMatch,
    guild_id: int | None,
    moderator_id: int,
    *,
    by_host: bool = False,
) -> None:
    if match.terms.guild_id != guild_id:
        raise Refused(f"There is no match #{match.id} on this server.")
    if match.over:
        raise Refused(f"Match #{match.id} is over.")
    if not by_host:
        await conflicts.check_matches(reader, moderator_id, [match.id])
    elif match.terms.arranger_id != moderator_id:
        raise Refused(f"You aren't the host of match #{match.id}.")
    elif await conflicts.own_matches(reader, moderator_id, [match.id]):
        raise Refused(f"You play in match #{match.id}, so only a moderator can referee it.")
    elif match.paused_by == "moderator":
        raise Refused(f"A moderator has paused match #{match.id}, so it is in their hands.")


class PauseMatch(ModAction):
    act: Literal["pause"] = "pause"
    seconds: int | None = None
    done = "paused the match"

    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str:
        by: Pauser = "host" if self.by_host else "moderator"
        if edit.match.paused_by == by and not (self.seconds or edit.match.pause_ends_at):
            raise Refused(f"Match #{self.match_id} is already paused.")
        edit.pause(by, actor_id, self.seconds and edit.now + self.seconds)
        return f"for {spell(self.seconds)}" if self.seconds else ""


class ResumeMatch(ModAction):
    act: Literal["resume"] = "resume"
    done = "resumed the match"

    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str:
        check_nobody_away(edit.match)
        edit.resume(actor_id)
        return ""


class ExtendClock(ModAction):
    act: Literal["extend"] = "extend"
    seconds: int
    done = "extended the clock"

    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str:
        match = edit.match
        left = edit.time_left
        if left is None:
            raise Refused(f"Match #{match.id} has no clock.")
        if left + self.seconds > MOST_TIME_LEFT:
            raise Refused(f"A turn can have at most {spell(MOST_TIME_LEFT)} left.")
        edit.apply(inputs.Remark(referee="extend"), actor_id)
        edit.extend_clock(self.seconds)
        return f"{spell(self.seconds)} more"


class SkipTurn(ModAction):
    act: Literal["skip"] = "skip"
    done = "ran the clock out"

    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str:
        match = edit.match
        if match.paused_by:
            group = "referee" if self.by_host else "mod"
            raise Refused(f"Match #{match.id} is paused. Restart it with /{group} resume first.")
        label: str = match.game.turn_label(match.state)
        edit.expire(actor_id)
        return label


class RewindMatch(ModAction):
    act: Literal["rewind"] = "rewind"
    turn: int
    done = "rewound the match"

    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str:
        await go_back(bot, edit, self.turn, actor_id)
        return f"back to {edit.match.game.turn_label(edit.match.state)}"


class AdjustValue(ModAction):
    act: Literal["adjust"] = "adjust"
    key: str
    to: int
    done = "made an adjustment"

    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str:
        match = edit.match
        dials = {dial.key: dial for dial in match.game.adjustables(match.state)}
        edit.apply(inputs.Adjust(adjust=self.key, to=self.to), actor_id)
        return f"{dials[self.key].label} from {dials[self.key].value} to {self.to}"


class EndMatch(ModAction):
    act: Literal["end"] = "end"
    ending: inputs.End
    done = "ended the match"

    async def _apply(self, bot: Battleboard, edit: MatchEdit[Any], actor_id: int) -> str:
        edit.apply(self.ending, actor_id)
        return describe_ending(edit.match, self.ending)


def describe_ending(match: AnyMatch, ending: inputs.End) -> str:
    names = [match.game.players[seat].name for seat in ending.winners]
    if names:
        return f"a win for {listed(names)}"
    return "a draw" if ending.end == "verdict" else ending.end


async def go_back(bot: Battleboard, edit: MatchEdit[Any], turn: int, actor_id: int) -> None:
    match = edit.match
    if (state := await history.snapshot(bot.db.read, match, turn)) is not None:
        match.run.snapshots[turn] = state
        await history.load_notes(bot.db.read, match, state)
    edit.apply(inputs.Rewind(rewind=turn), actor_id)
    edit.jobs.append(partial(rewinds.record, match_id=match.id, opened=match.turn, target=turn))
    match.missed, match.missed_by = 0, ()
