"""Telling a fighter's post from their talk. Where it could be either, they are asked."""

import re
from contextlib import suppress

from rules.intent import Chat, Intent, Typed, Unclear
from rules.ki.combat import order
from rules.ki.combat.legality import NextMove
from rules.ki.combat.setup import BattleSetup
from rules.ki.state import WAIT, State
from rules.ki.text import intent_victor, parse
from rules.ki.text.message import Message, is_remark
from rules.ki.text.phrase import read_move
from rules.ki.text.prose import SeveralMoves
from rules.ki.text.questions import YES, read_or_ask
from rules.ki.text.unnumbered import as_a_list
from rules.typed.talk import (
    first_sentence,
    is_about_the_game,
    is_question,
    is_small_talk,
    trails_off,
    words_of,
)
from rules.values import Refused


def intent(
    setup: BattleSetup, state: State, seat: int, typed: Typed, not_yours: Refused | None
) -> Intent:
    """`not_yours` is why the fighter can't post now, if they can't."""
    if state.ending:
        return intent_victor.intent(setup, state, seat, typed)
    if not state.opponents(seat):
        return Chat()
    turn, text = NextMove(setup, state, seat), typed.text
    for_the_bot = typed.addressed or typed.place != "channel"
    if not not_yours and (for_the_bot or text[:1].isdigit()):
        text = as_a_list(turn, order.owed(state)[seat], text)
    message = Message(turn, text)
    if parse.offers_draw(text) and for_the_bot and not is_question(text):
        raise Refused("A draw is not a move. Offer or accept one with /match draw.")
    all_moves = message.is_a_list_of_moves and all(map(message.names_a_move, message.parts))
    if not_yours:
        recalled = not parse.is_numbered(text) and not message.is_bare_moves
        if (all_moves and not recalled) or (
            typed.addressed and message.is_bare_moves and not parse.says_wait(text)
        ):
            raise not_yours
        return Chat()

    numbers = order.owed(state)[seat]
    if typed.answers:
        return read_or_ask(message.turn, numbers, _numbered(message, numbers), typed.answers)
    if all_moves or (message.fills(numbers) and message.is_a_list_of_moves):
        return read_or_ask(message.turn, numbers, text, sure=not message.is_doubted)
    if parse.is_numbered(text):
        if for_the_bot and _is_a_try(message, numbers):
            return read_or_ask(message.turn, numbers, text)
    elif for_the_bot:
        return _unnumbered(message, numbers)
    elif message.is_bare_moves and not parse.says_wait(text):
        with suppress(Refused):
            return read_or_ask(message.turn, numbers, text)
    return Chat()


def _is_a_try(message: Message, numbers: range) -> bool:
    """A list without a known move can still be a post, as "1. Fireball" is. It is then refused."""
    if not message.fills(numbers) or any(map(message.names_a_move, message.parts)):
        return False
    if any(part[:1].isdigit() or message.discusses_a_move(part) for part in message.parts):
        return False
    text, heading = message.text, message.lines[0]
    talk = is_remark(text) or is_small_talk(text) or heading.endswith(":")
    acted = any(message.is_acted(part) and part[0] not in "Ii" for part in message.parts)
    return not trails_off(heading[:4]) and (acted or not talk)


def _unnumbered(message: Message, numbers: range) -> Intent:
    turn, text = message.turn, message.text
    first = message.lines[0] if message.lines else ""
    opening = first_sentence(first)
    if is_question(opening) or is_about_the_game(opening):
        return Chat()
    if message.discusses_a_move(opening):
        return Chat()
    if parse.says_wait(" ".join(words_of(text))):
        question = Unclear(f"Do nothing for {parse.span(numbers)}?", {"Do nothing": YES})
        return Chat() if trails_off(text) else question
    if (move := message.shouted) and move.name not in turn.usable:
        return Unclear(f"You don't know {move.name}. Was that your post?", {"It was my post": YES})
    if words_of(text) == ["hold"] and not turn.in_struggle:
        return Chat()
    if message.is_bare_moves:
        return read_or_ask(turn, numbers, text)
    sure = _how_sure(message, first, turn.then(WAIT) if numbers[0] == 0 else turn)
    if sure is None:
        return Chat()
    try:
        return read_or_ask(turn, numbers, _numbered(message, numbers), sure=sure)
    except Refused:
        if sure:
            raise
        return Chat()


def _how_sure(message: Message, line: str, turn: NextMove) -> bool | None:
    """That a message's first line is a move: True to play it, False to ask, and None for chat."""
    talk = is_remark(message.text) or is_small_talk(message.text)
    try:
        action, narration = read_move(turn, line)
    except Refused as refusal:
        slip = refusal.suggestions and len(words_of(message.text)) == 1 and len(line) > 6
        several = isinstance(refusal, SeveralMoves) and message.is_acted(line)
        return False if (slip or several) and not talk else None
    if action == WAIT:
        return None
    if narration == line:  # The move is part of a sentence.
        if message.shouted:
            return False
        acted = message.is_acted(line) and (line[0] == line[-1] == "*" or not is_remark(line))
        return message.plainly_makes(line, action) if acted else None
    # The move stands apart, as in "kick - Take that!".
    told = " ".join([narration, *message.lines[1:]])
    if re.match(r"[^\W\d][\w ]*(?:\.\.|…)", line) or is_about_the_game(told):
        return None
    dashed = bool(re.search(r"\s[-–—]\s", line)) and not is_small_talk(told)
    in_character = dashed or not is_remark(re.sub(r"(?i)\b(?:this|that)!", "", told))
    return action.verb in ("use", "charge") and in_character


def _numbered(message: Message, numbers: range) -> str:
    """Where one move is owed beside move 0, a post's further lines are narration, not moves."""
    lone = list(numbers) == [0, 1] and not (message.parts or message.is_bare_moves)
    return f"1. {message.text}" if lone else message.text
