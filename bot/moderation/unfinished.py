"""Carrying a ban or a removal through to the matches that it reaches.

Each match has to be changed under its own lock, so it can't share the act's transaction. The act
stores a part for each, and the match's own commit strikes that part off. The clocks pick up
whatever a crash or a full disk has left.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any

from bot.client import Battleboard
from bot.durations import now
from bot.markdown import bold, escape, mention
from bot.moderation import actions
from bot.moderation.seats import DisqualifyPlayer
from bot.privacy import make_anonymous
from bot.referee.edit import MatchEdit
from data.store import matches, unfinished_acts
from data.store.unfinished_acts import Part
from rules.inputs import End
from rules.values import Refused


def install(bot: Battleboard) -> None:
    bot.clocks.watch(unfinished_acts.DUE, partial(_finish, bot))


async def finish(bot: Battleboard, part_ids: Iterable[int]) -> list[int]:
    """Call this once the act is committed. Returns the matches that refused their part."""
    try:
        refusals = [await _finish(bot, part_id) for part_id in part_ids]
    except Exception:
        bot.clocks.expect(now())
        raise
    return list(filter(None, refusals))


async def _finish(bot: Battleboard, part_id: int) -> int | None:
    if (part := await unfinished_acts.load(bot.db.read, part_id)) is None:
        return None
    strike_off = partial(unfinished_acts.remove, part_id=part_id)
    try:
        async with bot.referee.edit(part.match_id) as edit:
            # The clocks and the moderator's own press may both have come for it.
            if part := await unfinished_acts.load(bot.db.read, part_id):
                edit.jobs.append(strike_off)
                await (_strike_out if part.what == "strike" else _unseat)(bot, edit, part)
    except Refused:
        async with bot.db.transaction() as tx:
            strike_off(tx)
        return part.match_id if part else None
    return None


async def _unseat(bot: Battleboard, edit: MatchEdit[Any], part: Part) -> None:
    match, act = edit.match, part.act
    if match.over or not act.member_id or match.own_seat(act.member_id) != part.seat:
        return
    action: actions.ModAction = (
        actions.EndMatch(match_id=match.id, reason=act.reason, ending=End(end="void"))
        if part.what == "void"
        else DisqualifyPlayer(match_id=match.id, reason=act.reason, seat=part.seat)
    )
    await action.carry_out(bot, edit, act.guild_id, act.actor_id or 0)


async def _strike_out(bot: Battleboard, edit: MatchEdit[Any], part: Part) -> None:
    match, seat = edit.match, part.seat
    changed = make_anonymous(match, seat)
    edit.jobs.append(partial(matches.save_seats, match=match, numbers=changed))
    if not match.over:
        who = mention(part.act.actor_id) if part.act.actor_id else "A moderator"
        edit.repost = True
        edit.notices.append(
            f"🛡️ {who} removed what {escape(match.seats[seat].name)} plays, which goes on as "
            f"{bold(match.game.players[seat].name)}. Reason: {escape(part.act.reason)}"
        )
