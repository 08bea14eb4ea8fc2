"""A victor's typed choice. It counts only as the whole message, and always asks first."""

from rules.game import PLAIN
from rules.intent import Chat, Intent, Order, Typed, Unclear
from rules.ki.combat import aftermath, mercy
from rules.ki.combat.setup import BattleSetup
from rules.ki.state import Choice, State
from rules.ki.text.parse import canonical_choice
from rules.ki.text.vocabulary import squash
from rules.typed import talk
from rules.values import Refused


def intent(setup: BattleSetup, state: State, seat: int, typed: Typed, text: str) -> Intent:
    """`text` is the message without its asides and proxy tags."""
    choices = aftermath.choices(setup, state, seat) if seat in aftermath.victors(state) else []
    for choice in choices:
        if canonical_choice(choice) in typed.answers:
            return Order(canonical_choice(choice))
    said = "".join(talk.words_of(text)) if choices and talk.is_plain(text) else ""
    if meant := [choice for choice in choices if said in _spellings(setup, choice)]:
        labels = {mercy.offer(setup, PLAIN, c): canonical_choice(c) for c in meant}
        if len(meant) > 1:
            return Unclear("Which do you mean? It is final.", labels, final=True)
        answers = {verb(meant[0]): canonical_choice(meant[0])}
        return Unclear(question(setup, state, meant[0]), answers, final=True)
    for loser in aftermath.at_mercy(state):
        if said in _spellings(setup, Choice("kill", loser)):
            aftermath.check_may_kill(setup, state, loser)
    if typed.preview:
        raise Refused("The fighting is over. A victor chooses with the board's buttons.")
    return Chat()


def verb(choice: Choice) -> str:
    """The label of the button that agrees to a choice."""
    return {"rob": "Take money", "nothing": "Take nothing"}.get(choice.kind, choice.kind.title())


def question(setup: BattleSetup, state: State, choice: Choice) -> str:
    """In plain text."""
    spares = "" if state.fighters[choice.loser].fate else "That spares them. "
    then = {"kill": "You get no spoils. ", "spare": "They can't be killed afterwards. "}
    return f"{mercy.offer(setup, PLAIN, choice)}? {then.get(choice.kind, spares)}It is final."


def _spellings(setup: BattleSetup, choice: Choice) -> set[str]:
    name, deed = setup.name(choice.loser), squash(f"{verb(choice)} {choice.what}")
    joiner = "" if choice.kind in ("spare", "kill") else "from"
    names = {squash(name), *talk.words_of(name), f"seat{choice.loser}"}
    return {deed, squash(canonical_choice(choice)), *(deed + joiner + each for each in names)}
