"""The one place that decides whether a typed message is played, read back or left alone."""

import re
from dataclasses import replace
from typing import Any

from rules.game import AnyGame
from rules.intent import Chat, GivingUp, Intent, Order, ReadBack, Typed, Unclear
from rules.typed import talk
from rules.typed.emphasis import SERVER_EMOJI
from rules.typed.proxy_tags import untagged
from rules.values import Refused
from rules.words import fold

AS_TYPED = "as typed"
"""The note that holds a message as it was written, when it was typed on the board."""

_GIVING_UP = re.compile(
    r"(?:i |we )?(?:forfeit|ff|resign|surrender|concede|yield|quit|give up)"
    r"(?: (?:the|this) (?:match|fight|game))?"
)


def decide(game: AnyGame, state: Any, seat: int, typed: Typed) -> Intent:
    """Raises `Refused` for what is plainly meant as an order, and can't be played."""
    written, text = typed.text, talk.blank_asides(typed.text)
    # Doubled brackets mark an aside for some, and are a proxy's tags for others.
    if inside := talk.inside_doubled_brackets(written):
        unwrapped = replace(typed, text=talk.blank_asides(inside), written=written)
        if typed.preview or _is_exact(game, state, seat, unwrapped):
            typed, text = replace(typed, preview=True), unwrapped.text
    if not typed.preview and (not text.strip() or talk.is_bot_command(written)):
        return Chat()
    gives_up = _gives_up(text, game.players[seat].name) and (
        fold(text) not in map(fold, game.own_words(state))
    )
    if gives_up and (typed.addressed or typed.place != "channel"):
        if seat not in game.in_play(state) or game.decided(state):
            return Chat()
        question = "Give up this match, as /match forfeit does? It can't be undone."
        return GivingUp() if typed.answers else Unclear(question, {"Forfeit": "yes"}, final=True)
    typed = replace(typed, text=text, written=written)
    intent = game.intent(state, seat, typed) or _by_parsing(game, state, seat, typed)
    if isinstance(intent, Order) and typed.preview:
        intent = ReadBack((intent.do,), intent)
    if typed.place == "dm":
        return intent
    if isinstance(intent, ReadBack) and intent.order:
        return replace(intent, order=_with_message(intent.order, written))
    return _with_message(intent, written) if isinstance(intent, Order) else intent


def _is_exact(game: AnyGame, state: Any, seat: int, typed: Typed) -> bool:
    try:
        return isinstance(game.intent(state, seat, typed), Order)
    except Refused:
        return False


def _with_message(order: Order, written: str) -> Order:
    return replace(order, notes={**order.notes, AS_TYPED: written})


def _gives_up(text: str, name: str) -> bool:
    words = " ".join(talk.words_of(untagged(text, name)))
    return bool(_GIVING_UP.fullmatch(words)) and talk.is_plain(text)


def _by_parsing(game: AnyGame, state: Any, seat: int, typed: Typed) -> Intent:
    """In a game without narration, the exact form is a whole message that `parse` reads."""
    text = SERVER_EMOJI.sub("", typed.text).strip()
    try:
        parsed = game.parse(state, seat, text)
    except Refused as refusal:
        if typed.place == "dm" or typed.preview or (typed.addressed and refusal.suggestions):
            raise
        return Chat()
    order = Order(parsed.do, parsed.notes)
    return order if talk.is_plain(text) else ReadBack((order.do,), order)
