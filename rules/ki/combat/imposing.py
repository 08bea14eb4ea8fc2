"""A game master's damage, healing and effects, which come from the same table as a move's."""

from collections.abc import Sequence

from rules.ki.combat import effects
from rules.ki.combat.battle import Progress
from rules.ki.combat.setup import BattleSetup
from rules.ki.combat.tally import Tally
from rules.ki.effects import reading
from rules.ki.effects.model import Use
from rules.ki.effects.table import RULES
from rules.ki.state import State
from rules.tables.cells import quoted
from rules.values import Refused
from rules.words import listed


def read_imposed(text: str) -> reading.Effects:
    """Such as "damage 10%, stun 1" or "heal 500". `str` of the result is the canonical text."""
    examples = listed([f"“{rule.example}”" for rule in RULES.values() if rule.imposed], "or")
    for phrase in reading.phrases_of(text[: reading.TEXT_LIMIT]) or [text]:
        if not reading.is_effect(phrase):
            raise Refused(f"{quoted(phrase)} is not an effect. Write it like {examples}.")
    try:
        read = reading.read(text)
    except ValueError as error:
        raise Refused(f"That can't be applied: {error}.") from None
    for effect in read:
        if not effect.rule.imposed:
            raise Refused(f"{quoted(reading.phrase(effect))} is only for a move. Try {examples}.")
    return read


def impose(setup: BattleSetup, state: State, seats: Sequence[int], text: str) -> Progress:
    """Apply effects to fighters at once. A percent is of each one's own full power level.

    They act on the fighters as the round found them, since its moves are not figured yet. A stun
    takes moves that are still to be posted. Follow this with `battle.carry_on`.
    """
    read, tally = read_imposed(text), Tally(setup, state)
    for seat in dict.fromkeys(seats):
        if state.ending or seat not in state.standing():
            raise Refused(f"{setup.name(seat)} is not in the fight.")
        since = len(state.fighters[seat].posted)
        effects.apply(tally, Use(None, "", tally.full(seat), [(seat, 0)], since=since), read, seat)
    tally.knock_out_the_spent()
    tally.take_stock()
    return tally.result(), tally.events
