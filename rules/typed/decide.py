"""The one place that decides whether a typed message is an order, chat or unclear."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.game import AnyGame, Parsed
from rules.intent import Chat, GivingUp, Intent, Order, Typed, Unclear
from rules.typed import talk
from rules.typed.emphasis import SERVER_EMOJI
from rules.typed.proxy_tags import untagged
from rules.values import Refused

AS_TYPED = "as typed"
"""The note that holds a message whole, when it was typed on the board."""

_GIVING_UP = re.compile(
    r"(?:(?:ok|okay|fine|alright|sorry) )?(?:i |we )?(?:want to |wanna |will |have to )?"
    r"(?:forfeit|ff|resign|surrender|concede|yield|quit|give up)"
    r"(?: (?:the|this) (?:match|fight|game))?"
)
_AROUND_A_MOVE = (
    r"[*_]([a-z]+?)(?:(?<=h)e)?s\b(.*)[*_]",  # *walks forward*
    r"\*[^*]+\* (.+)",  # *yawns* block
    r"(.+) \*[^*]+\*",
    r"(?:\*|my [a-z]+ )[^,.]*?\buses (?:an? )?(.+)",
    r"(?:i|i['’]?ll) ([^,]+), (?!or |but |no\b|not |unless ).+",  # I block, he always dashes
    r"\d\d?[.)] (.+)",
)
_ONE_SENTENCE = 200
_SHORT = 3
"""The most words that a try at an order has, where the rules can make nothing of it."""


def decide(game: AnyGame, state: Any, seat: int, typed: Typed) -> Intent:
    """Raises `Refused` for what is plainly meant as an order, and can't be played."""
    written = talk.without_asides(typed.text)
    if typed.place != "dm":
        written = untagged(written, game.players[seat].name)
    text = talk.without_quotations(written)
    if not text:
        return Chat()
    if _gives_up(text) and (typed.addressed or typed.place != "channel"):
        if seat not in game.in_play(state) or game.decided(state):
            return Chat()
        question = "Give up this match, as /match forfeit does? It can't be undone."
        return GivingUp() if typed.answers else Unclear(question, {"Forfeit": "yes"}, final=True)
    typed = replace(typed, text=text)
    intent = game.intent(state, seat, typed) or _by_parsing(game, state, seat, typed)
    if isinstance(intent, Order) and typed.place != "dm":
        return replace(intent, notes={**intent.notes, AS_TYPED: written})
    return intent


def _gives_up(text: str) -> bool:
    return bool(_GIVING_UP.fullmatch(" ".join(talk.words_of(text)))) and "?" not in text


def _by_parsing(game: AnyGame, state: Any, seat: int, typed: Typed) -> Intent:
    text = SERVER_EMOJI.sub("", typed.text).strip()
    words, asks = talk.words_of(text), talk.is_question(text)
    try:
        parsed = _parse(game, state, seat, text)
    except Refused as refusal:
        if talk.is_small_talk(text) or (len(words) > 1 and (asks or talk.is_remark(text))):
            return Chat()
        short = len(words) <= _SHORT and not re.fullmatch(r"\*[^*]+\*", text)
        named = refusal.suggestions and (short or words[0] in ("i", "ill", "im"))
        # A game may take its buttons' emoji for their moves, so one emoji alone is a try too.
        if named or (typed.place == "dm" and short and (words or 0 < len(text) <= 2)):
            raise
        return Chat()
    return Chat() if asks else Order(parsed.do, parsed.notes)


def _parse(game: AnyGame, state: Any, seat: int, text: str) -> Parsed:
    """As it was typed, or as the move that it announces or acts out."""
    try:
        return game.parse(state, seat, text)
    except Refused:
        if len(text) > _ONE_SENTENCE or talk.is_about_the_game(text):
            raise
        for plainer in (talk.without_announcement(text), *_within(text)):
            with suppress(Refused):
                return game.parse(state, seat, plainer)
        raise


def _within(text: str) -> list[str]:
    found = (re.fullmatch(shape, text, re.IGNORECASE) for shape in _AROUND_A_MOVE)
    return ["".join(each.groups()) for each in found if each]
