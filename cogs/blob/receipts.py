"""What a player is told about their own choice, and about one that came too late."""

from bot.markdown import bold
from bot.posts import Button, Post, route_id
from cogs.blob.messages import EMOJI, BlobMatch
from rules.blob.actions import Action
from rules.blob.state import State

_TYPING_TIME = 10
"""Seconds into a turn in which an action may have been typed for the turn before."""

NEW_TURN = "⌛ The turn before had just ended without you, so this counts for the new one."


def sat_out(state: State, seat: int) -> bool:
    """Whether a missed Heavy Attack barred this seat from the last turn."""
    if len(state.history) < 2:
        return False
    earlier, last = state.history[-2:]
    return last.penalised[seat] and earlier.actions[seat] is Action.HEAVY_ATTACK


def just_missed(match: BlobMatch, seat: int, action: Action, now: float) -> bool:
    """Whether this may be meant for a turn that has just ended without this seat's say."""
    state = match.state
    if now - match.turn_started_at > _TYPING_TIME or state.pending[seat] or not state.history:
        return False
    timed_out = any(match.missed_by[seat : seat + 1])
    return state.history[-1].actions[seat] is Action.NO_ACTION and (
        timed_out or (sat_out(state, seat) and action is Action.NO_ACTION)
    )


def too_late(match: BlobMatch, seat: int, action: Action) -> Post:
    said = "⌛ That was for an earlier turn, so nothing was played."
    for last in match.state.history[-1:]:
        said += f" Your last action was {bold(last.actions[seat].label)}."
    button = Button(
        label=f"Play {action.label} now",
        id=route_id("blob.act", match.id, match.turn, action),
        emoji=EMOJI[action],
    )
    allowed = not match.game.forbidden(match.state, seat, action)
    return Post(content=f"{said}\n{own_choice(match, seat)}", rows=((button,),) if allowed else ())


def own_choice(match: BlobMatch, seat: int) -> str:
    game, state = match.game, match.state
    where = f"match #{match.id} ({game.turn_label(state)})"
    if len(state.fighters[seat].legal) == 1:
        return f"You can't act in {where}, so there is nothing to choose."
    if chosen := game.chosen(state, seat):
        return f"🤫 Your choice in {where} is {bold(chosen.label)}. You can still change it."
    return f"You haven't chosen yet in {where}."
