"""Whether a fighter's message is played at once, read back or left alone."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.intent import Chat, Intent, Typed
from rules.ki.combat.legality import NextMove
from rules.ki.combat.setup import BattleSetup
from rules.ki.state import WAIT, Action, State
from rules.ki.text import parse, victor
from rules.ki.text.exact import Exact, goes_on_below, read_exact, says_just
from rules.ki.text.guess import guess, is_only_a_move, names_a_move
from rules.ki.text.meaning import action_of
from rules.ki.text.numbered import Message, NumberedLine
from rules.ki.text.read_back import UNEXPLAINED, Moves, lacks_target, order_of, picked, read_back
from rules.typed import talk
from rules.typed.proxy_tags import untagged
from rules.values import Refused

_MOST_LINES = 40
"""Numbered lines that are read in one message. A post has three moves at most."""


def intent(
    setup: BattleSetup, state: State, seat: int, typed: Typed, owed: Callable[[], range]
) -> Intent:
    """`owed` gives the numbers that the fighter must post, or refuses them."""
    others = [player.name for other, player in enumerate(setup.players) if other != seat]
    text = untagged(typed.text, setup.name(seat), others)
    if state.ending:
        return victor.intent(setup, state, seat, typed, text)
    if not state.opponents(seat):
        return Chat()
    if parse.offers_draw(text) and talk.is_plain(text) and (typed.addressed or typed.preview):
        raise Refused("A draw is not a move. Offer or accept one with /match draw.")
    turn, message = NextMove(setup, state, seat), Message(typed.written or typed.text, text)
    try:
        numbers = owed()
    except Refused:
        if typed.preview or _exact_lines(turn, message):
            raise
        return Chat()
    message.unfold(numbers)
    return _Reading(turn, numbers, message, typed).intent()


def _exact_lines(turn: NextMove, message: Message) -> dict[NumberedLine, Exact]:
    found: dict[NumberedLine, Exact] = {}
    lines = [line for line in message.lines if line.marked and not line.quoted]
    only_a_move = False
    for line in lines[:_MOST_LINES]:
        words = message.words(line)
        # A number in the middle of a sentence is writing, unless it comes right after a move.
        if (exact := read_exact(turn, words)) and (only_a_move or not line.run_on):
            found[line] = exact
        only_a_move = bool(exact and not talk.words_of(words[exact.end :]))
    return found


class _Reading:
    """A message from a fighter who owes a post."""

    def __init__(self, turn: NextMove, numbers: range, message: Message, typed: Typed) -> None:
        self.turn, self.numbers, self.message, self.typed = turn, numbers, message, typed
        self.exact = _exact_lines(turn, message)
        self.strays = [line for line in self.exact if line.number not in numbers]
        self.lines = {n: line for n in numbers if (line := self._line_of(n))}
        self.insisted = typed.preview or bool(typed.answers)
        setup = turn.setup
        knows_secrets = setup.players[turn.seat].npc and setup.secret & {turn.seat, *turn.opponents}
        self.discreet = bool(knows_secrets) and typed.place != "dm"
        """Whether others will read an answer that could give away secret stats."""

    def intent(self) -> Intent:
        if self.strays and not self.lines:
            raise Refused(self._stray())
        unnumbered = {} if self.lines else self._unnumbered()
        if not (self.insisted or unnumbered or self._is_numbered()):
            return Chat()
        whole = all(self.lines.get(n) in self.exact for n in self.numbers if n or n in self.lines)
        whole = whole and not (self.strays or self._twice())
        moves: Moves = []
        turn = self.turn
        for _ in self.numbers:
            action = picked(turn, self.typed.answers) or self._move(turn, unnumbered, whole=whole)
            moves.append((turn, action))
            turn = turn.then(action if action and turn.allows(action) else WAIT)
        notes = self._notes(unnumbered)
        if whole and not self.insisted and all(self._is_certain(turn) for turn, _ in moves):
            return order_of(moves, notes)
        remarks = [f"Move {number} is there twice." for number in self._twice()]
        remarks += [self._stray()] if self.strays else []
        return read_back(moves, notes, remarks, discreet=self.discreet)

    def _is_certain(self, turn: NextMove) -> bool:
        """Going by the exact words, since a target in the writing after them is only a guess."""
        if turn.number not in self.lines:
            return True
        line = self.lines[turn.number]
        said = self.exact[line].said
        action = action_of(turn, said)
        whole = says_just(turn, said, action) and not self._goes_on(turn, line)
        return whole and not lacks_target(turn, action)

    def _goes_on(self, turn: NextMove, line: NumberedLine) -> bool:
        return goes_on_below(turn, self.exact[line].said, self.message.below(line))

    def _line_of(self, number: int) -> NumberedLine | None:
        """Of the lines that start with a number, the one most like a move, and then the last."""
        lines = [line for line in self.message.lines if line.number == number]
        if number == 0 and any(line.number and line in self.exact for line in self.message.lines):
            lines = [line for line in lines if line.marked and not line.quoted]
        rank = {line: (line in self.exact, not line.quoted, line.marked) for line in lines}
        return max(reversed(lines), key=rank.__getitem__, default=None)

    def _twice(self) -> list[int]:
        said = {(line.number, *self._move_words(line)) for line in self.exact}
        return [n for n in self.numbers if sum(each[0] == n for each in said) > 1]

    def _move_words(self, line: NumberedLine) -> list[str]:
        return talk.words_of(self.message.words(line)[: self.exact[line].end])

    def _stray(self) -> str:
        owes = parse.span(self.numbers)
        return f"Move {self.strays[0].number} is not yours to post now. You owe {owes}."

    def _is_numbered(self) -> bool:
        """Whether a line starts with an owed number, and is more than a question."""
        asks = talk.is_question(talk.blank_quotations(self.message.plain))
        for line in self.lines.values():
            words = self.message.words(line)
            asked = talk.is_question(words) and not talk.statements(words)
            if line in self.exact or not (asked or (line.quoted and asks)):
                return True
        return False

    def _unnumbered(self) -> dict[int, str]:
        """Where the bot is addressed, the clauses that name a move, taken as the moves in order."""
        plain, fighting = self.message.plain, [number for number in self.numbers if number]
        if not (self.typed.addressed or self.insisted):
            return {}
        if parse.says_wait(plain) and talk.is_plain(plain):
            return dict.fromkeys(fighting, "wait")
        clauses = [
            clause
            for sentence in talk.statements(plain)
            for clause in re.split(r";|\bthen\b" if len(fighting) > 1 else ";", sentence)
            if names_a_move(self.turn, clause) or read_exact(self.turn, clause)
        ]
        return dict(zip(fighting, clauses, strict=False))

    def _move(self, turn: NextMove, unnumbered: dict[int, str], *, whole: bool) -> Action | None:
        """A post that is exact and breaks a rule is refused, where prose would be read back."""
        line = self.lines.get(turn.number)
        if line is None:
            return guess(turn, unnumbered.get(turn.number, "")) if turn.number else WAIT
        words = self.message.words(line)
        if line not in self.exact:
            if talk.words_of(words):
                return guess(turn, words)
            return guess(turn, self.message.below(line)) if turn.number else WAIT
        if self._goes_on(turn, line):
            return guess(turn, f"{words[: self.exact[line].end]} {self.message.below(line)}")
        action = None
        try:
            action = action_of(turn, self.exact[line].said)
            turn.check(action)
        except Refused as refusal:
            if whole and not self.typed.answers:
                move = " ".join(words[: self.exact[line].end].split())
                why = Refused(UNEXPLAINED) if self.discreet else refusal
                raise parse.BadMove(turn.number, move, why) from None
        if action and lacks_target(turn, action) and (aimed := guess(turn, words)):
            return replace(action, target=aimed.target) if aimed.move == action.move else action
        return action

    def _notes(self, unnumbered: dict[int, str]) -> dict[str, str]:
        if unnumbered and is_only_a_move(self.turn, self.message.plain):
            return {}
        moves = []
        for line in self.lines.values():
            words = self.message.words(line)
            if line in self.exact:
                moves.append((line, self.exact[line].end))
            else:
                moves.append((line, len(words.rstrip()) * is_only_a_move(self.turn, words)))
        return self.message.notes(moves)
