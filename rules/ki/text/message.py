"""The signs by which a fighter's message is a post or talk."""

import re

from rules.ki.combat.legality import NextMove
from rules.ki.moves import Move
from rules.ki.state import Action
from rules.ki.text import parse
from rules.ki.text.phrase import read_move
from rules.ki.text.prose import NotAMove, Sentence, drawn_out
from rules.ki.text.tokens import longest, tokenize
from rules.ki.text.vocabulary import FILLERS, KEYWORDS, squash
from rules.ki.text.written import lines_of
from rules.typed import talk
from rules.values import Refused

_SAID_OF_A_MOVE = re.compile(
    "is|isnt|was|wasnt|are|were|does|doesnt|did|has|had|costs?|deals|would|should|could|can|cant|"
    "seems|looks|feels|needs|beats|only|always|never|sucks|works|takes|hurts|spam|damage|"
    "covers|halves|counts"
)
_ASKING = re.compile(
    r"(?:is|isnt|are|(?:can|could|should|do) (?:i|we|you|u)|what|whats|how|why|which)\b"
    r"|(?:does|doesnt|did|can|would) (?!a |an |the |nothing|not )"
)
_ACTION_TEXT = re.compile(r"(?<!\*)\*[^*\n]+\*(?!\*)")
_IDIOMS = {"me", "on", "up", "off", "out"}
"""After a move's name, as in "kick off"."""
_SHORT_LINE = 16
"""Words. A longer line beside the moves is narration, whatever words it holds."""


class Message:
    def __init__(self, turn: NextMove, text: str) -> None:
        self.turn = turn
        self.text = text
        self.lines = [line.plain for line in lines_of(text) if line.plain]
        self.parts = parse.numbered_parts(text)
        """What follows each number."""

    @property
    def is_a_list_of_moves(self) -> bool:
        """Whether it has numbered moves, and does more than show or discuss them."""
        parts = self.parts
        if not any(map(self.names_a_move, parts)) or any(map(self.discusses_a_move, parts)):
            return False
        if not parse.numbered_parts(talk.without_dialogue(self.text)):
            return False
        if not parse.is_numbered(self.text) and not all(map(self._is_short_move, parts)):
            return False  # "1 more kick and he's down" has a number in it, and is no list.
        first = next((n for n, line in enumerate(self.lines) if parse.numbered_parts(line)), 0)
        heading = self.lines[first - 1] if first else ""
        if heading.endswith(":") and " " in heading and not all(map(self.names_a_move, parts)):
            return False
        near = [heading, *(line for line in self.lines if parse.numbered_parts(line))]
        return not any(self._is_table_talk(line) for line in near)

    @property
    def is_doubted(self) -> bool:
        """Whether its author seems to be asking about the moves that it lists."""
        sentences = [talk.first_sentence(part).partition(" (")[0] for part in self.parts]
        if any(talk.is_question(s) or talk.words_of(s)[1:2] == ["or"] for s in sentences):
            return True
        return any(talk.is_question(line) and self._is_table_talk(line) for line in self.lines)

    def fills(self, numbers: range) -> bool:
        """Whether it has words for just the numbers that are owed."""
        try:
            written = parse.split_post(self.text, numbers)[1]
        except Refused:
            return False
        return all(talk.words_of(written.get(number, "")) for number in numbers if number)

    @property
    def is_bare_moves(self) -> bool:
        """Whether it is moves without numbers, and nothing else."""
        parts = [part for line in self.lines for part in re.split("[;|]", line) if part.strip()]
        unsure = talk.is_question(self.text) or talk.trails_off(self.text)
        spoken = not talk.words_of(talk.without_dialogue(self.text))
        return not (unsure or spoken) and all(self._is_bare(p, n) for n, p in enumerate(parts))

    @property
    def shouted(self) -> Move | None:
        """The move whose name is all that it says, however drawn out."""
        return drawn_out(self.turn, self.text)

    def names_a_move(self, part: str) -> bool:
        """A misspelt one counts."""
        try:
            read_move(self.turn, part)
        except NotAMove as unknown:
            return bool(unknown.suggestions) and len(talk.words_of(talk.first_sentence(part))) <= 4
        except Refused:
            pass
        return bool(talk.words_of(part))

    def starts_with_a_move(self, part: str) -> bool:
        tokens, terms = tokenize(part), {**KEYWORDS, **self.turn.setup.spelt}
        return bool(tokens and longest(tokens, int(tokens[0].word in FILLERS), terms))

    def is_acted(self, line: str) -> bool:
        """Whether it tells of the fighter doing something: in asterisks, by name, or as "I"."""
        words = talk.words_of(talk.without_dialogue(line))
        own = talk.words_of(self.turn.setup.name(self.turn.seat))
        if (
            line.startswith(("*", "_"))
            or {*own} & {*words[:6]}
            or {*words[:1]} & {"i", "she", "he"}
        ):
            return True
        return self.starts_with_a_move(line) and not {*words[1:2]} & _IDIOMS

    def plainly_makes(self, line: str, action: Action) -> bool:
        """Whether a sentence makes the move in the fight, as "*kicks the dirt*" does not."""
        narrated, setup = talk.without_dialogue(line), self.turn.setup
        sentence, move = Sentence(self.turn, narrated), setup.moves.get(action.move)
        if move is None or not sentence.mentions:
            return False
        words = talk.words_of(narrated)
        if any(word.endswith("ed") and word[:-2] in setup.spelt for word in words):
            return False  # "I kicked Uub" may be about an earlier move.
        names = {word for seat in self.turn.opponents for word in talk.words_of(setup.name(seat))}
        names |= {"him", "her", "them"} & {*words[1:3]}
        at_them = any(word in names or word.removesuffix("s") in names for word in words)
        if move.kind == "ki":
            return bool(sentence.verbs & {"fire", "charge"})
        if move.offensive:
            return at_them
        faced = {squash(theirs.move) for theirs in self.turn.facing.values()}
        met = bool({*faced, "blow", "attack"} & {*words}) or len(words) <= 2
        return move.kind == "defence" and met

    def discusses_a_move(self, part: str) -> bool:
        if _ASKING.match(" ".join(talk.words_of(talk.without_dialogue(part)))):
            return True
        tokens = tokenize(part)
        found = longest(tokens, 0, self.turn.setup.spelt)
        rest = tokens[found[1] :] if found else []
        return bool(rest and rest[0].gap == "space" and _SAID_OF_A_MOVE.fullmatch(rest[0].word))

    def _is_table_talk(self, line: str) -> bool:
        """Narration after a move is left out, since a character may say anything there."""
        if parse.is_numbered(line):
            line = re.split(r"(?<=[^\W\d])(?:\s[-–—]|[.!])\s", line)[0]
        told = talk.without_dialogue(_ACTION_TEXT.sub("", line))
        return len(talk.words_of(line)) <= _SHORT_LINE and talk.is_about_the_game(told)

    def _is_short_move(self, part: str) -> bool:
        sentence = talk.first_sentence(part)
        short = len(sentence.split()) <= 4
        return short and self.starts_with_a_move(part) and not is_remark(sentence)

    def _is_bare(self, part: str, place: int) -> bool:
        try:
            narration = read_move(self.turn, part)[1]
        except Refused:
            return place > 0 and squash(part) in KEYWORDS  # "fire", after a line that charges.
        return bool(talk.words_of(part)) and not talk.words_of(narration)


def is_remark(text: str) -> bool:
    narrated = talk.without_dialogue(text)
    return talk.is_remark(narrated) or talk.is_question(narrated) or "%" in narrated
