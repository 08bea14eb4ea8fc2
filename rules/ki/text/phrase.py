"""Reading one move: the part that the rules act on, and the narration after it."""

import re
from contextlib import suppress
from copy import copy

from rapidfuzz import fuzz

from rules.ki.combat.legality import NextMove
from rules.ki.moves import Move
from rules.ki.state import WAIT, Action
from rules.ki.text.meaning import Said, action_of
from rules.ki.text.prose import NotAMove, Sentence, SeveralMoves, drawn_out
from rules.ki.text.tokens import longest, named_seat, tokenize
from rules.ki.text.vocabulary import (
    AIMING,
    DISPERSE,
    EVERYONE,
    FILLERS,
    JOINING,
    KEYWORDS,
    SPEED_DODGE,
    SUGGESTED,
    squash,
)
from rules.typed.talk import without_dialogue, words_of
from rules.values import Refused
from rules.words import clip, fold, listed, nearest

_TYPO = 75
"""How alike, out of 100, words must be to a move before they are a slip and not narration."""
_COUNTS = {"two": 2, "three": 3, "four": 4}
_MULTIPLES = {"double": 2, "triple": 3, "quadruple": 4}


def read_move(turn: NextMove, line: str) -> tuple[Action, str]:
    """The move and its narration. The move is not yet checked against the rules.

    Where the move is part of a sentence, the narration is the whole line.
    """
    reader = _Reader(turn, line)
    try:
        action, narration = reader.read()
    except SeveralMoves:
        if not (reader.opens_with_an_unknown and (order := Sentence(turn, line).order())):
            raise
        return _Reader(turn, order).read()[0], line
    except NotAMove as refusal:
        if reader.said.moves or (reader.said.free and not reader.opens_with_a_verb):
            raise
        if not (order := _spelt_out(turn, line) or Sentence(turn, line).order()):
            raise refusal from None
        return _Reader(turn, order).read()[0], line
    # In "jumps back and blocks" or "Nothing stops her kick", the first word is not the move.
    idle = action.verb == "wait" and reader.runs_on
    spoken = line[:1] in '"“' and bool(words_of(without_dialogue(line)))
    clashes = action.free and reader.opens_with_a_verb and not turn.allows(action)
    stray = reader.opens_with_an_unknown and reader.runs_on
    if (idle or spoken or clashes or stray) and (order := Sentence(turn, line).order()):
        return _Reader(turn, order).read()[0], line
    return action, line if reader.runs_on else narration


def _spelt_out(turn: NextMove, line: str) -> str | None:
    """The move in brackets after its narration, or a name that is shouted."""
    if bracketed := re.search(r"[(\[]([^()\[\]]+)[)\]]\W*$", line):
        with suppress(Refused):
            if not _Reader(turn, bracketed[1]).read()[1]:
                return bracketed[1]
    shouted = re.search(r"(\w)\1\1", line) and drawn_out(turn, line)
    return shouted.name if shouted else None


def canonical(action: Action) -> str:
    """No name can reach across a comma or a colon, so this always reads back the same."""
    match action.verb:
        case "use":
            main = [action.move, *[f"x{action.blows}"] * (action.blows > 1)]
        case "charge":
            main = [f"charge: {action.move}"]
        case "wait" if action.free:
            main = []
        case _:
            main = [action.verb]
    if action.target is not None and not main:
        return f"{' + '.join(action.free)}, at seat {action.target}"
    if action.target is not None:
        main.append(f"{'for' if action.verb == 'intercept' else 'at'} seat {action.target}")
    main += ["power struggle"] * action.struggle
    return " + ".join(filter(None, [*action.free, ", ".join(main)]))


class _Reader:
    def __init__(self, turn: NextMove, line: str) -> None:
        self.turn = turn
        self.setup = turn.setup
        self.line = line
        self.tokens = tokenize(line)
        self.terms: dict[str, str | Move] = {**KEYWORDS, **turn.setup.spelt}
        self.said = Said()

    @property
    def runs_on(self) -> bool:
        """Whether the move's own sentence goes on past it."""
        rest = self.tokens[self.said.end :]
        return bool(rest) and rest[0].gap in ("space", "comma")

    @property
    def opens_with_a_verb(self) -> bool:
        """As in "jumps", where an order would say "jump"."""
        return any(
            self.tokens[0].word in (f"{squash(n)}s", f"{squash(n)}es") for n in self.said.free
        )

    @property
    def opens_with_an_unknown(self) -> bool:
        """As in "sweeps a low kick", from a fighter who has not learnt Sweep."""
        unknown = [move.name for move in self.said.moves if move.name not in self.turn.usable]
        return any(self.tokens[0].word in (f"{squash(n)}s", f"{squash(n)}es") for n in unknown)

    def read(self) -> tuple[Action, str]:
        if not self.tokens:
            if self.line.strip(" -–—"):
                raise NotAMove(f"“{clip(self.line, 40)}” is not a move.")
            return WAIT, ""
        said = Said()
        # The first clause is read as far as it makes sense. A later one is either wholly
        # part of the move or wholly narration, so "Kick. Dodge this!" is only a kick.
        while further := self._read_on(said):
            if self._breaks(said):
                further = self._whole_clause(further)
                if not further or not self._continues(said, further):
                    break
            elif self._is_object(said, further):
                break
            said = further
        self.said = said
        self._refuse_slips(said)
        action = action_of(self.turn, said)
        self._refuse_buried(action, said.end)
        rest = self.line[self.tokens[said.end - 1].end :]
        narration = re.sub(r"^[\"”’'»*_)\]]*[\s.,:;!?|~…—–-]*", "", rest).strip()
        return action, narration

    def _breaks(self, said: Said) -> bool:
        """Whether punctuation sets the next term apart from a move that is already whole."""
        whole = bool(said.mains or said.free or said.words & {"fire", "struggle"})
        return whole and self.tokens[said.end].gap in ("comma", "stop", "quote")

    def _is_object(self, said: Said, further: Said) -> bool:
        """In "block the punch" and "punch nothing but air", the second is no move of theirs."""
        taken = self.tokens[said.end : further.end]
        if any(token.word in JOINING or token.gap == "plus" for token in taken):
            return False
        defends = "intercept" in said.words or any(move.kind == "defence" for move in said.moves)
        return len(further.mains) > 1 and (defends or "wait" in further.words)

    def _whole_clause(self, said: Said) -> Said | None:
        while said.end < len(self.tokens) and self.tokens[said.end].gap == "space":
            if not (further := self._read_on(said)):
                return None
            said = further
        return said

    def _continues(self, said: Said, further: Said) -> bool:
        gap = self.tokens[said.end].gap
        if gap == "quote":
            return further.words - said.words == {"struggle"} and further.mains == said.mains
        return gap == "comma" or len(further.mains) <= 1

    def _read_on(self, said: Said) -> Said | None:
        """Take in the next term, past any filler words before it."""
        for at in range(said.end, min(said.end + 6, len(self.tokens))):
            if further := self._term(said, at):
                return further
            following = self.tokens[at + 1 : at + 2]
            if self.tokens[at].word not in FILLERS | JOINING:
                break
            if following and following[0].gap in ("stop", "comma"):
                break
        return None

    def _term(self, before: Said, at: int) -> Said | None:
        said = copy(before)
        word = self.tokens[at].word
        if found := longest(self.tokens, at, self.terms):
            term, said.end = found
            if isinstance(term, Move) and not term.free:
                said.moves += (term,) * (term not in said.moves or self.tokens[at].gap != "stop")
            elif isinstance(term, Move) or term in (SPEED_DODGE, DISPERSE):
                said.free += (term.name if isinstance(term, Move) else term,)
            else:
                said.words |= {term}
            return said
        following = [token.word for token in self.tokens[at + 1 : at + 2]]
        if word == "speed" and following in (["punch"], ["punches"], ["kick"], ["kicks"]):
            said.words, said.end = said.words | {"speed attack"}, at + 1
            return said
        if said.blows is None and (blows := self._blows(at)):
            said.blows, said.end = blows
            return said
        if said.target is not None or not said.acts:
            return None
        if word in AIMING:
            everyone = range(len(self.setup.players))
            aimed = named_seat(self.setup, self.tokens, at + 1, self._likely(said))
            aimed = aimed or named_seat(self.setup, self.tokens, at + 1, everyone)
        elif (word in FILLERS and at + 1 < len(self.tokens)) or self.tokens[at].gap != "space":
            return None
        else:
            aimed = named_seat(self.setup, self.tokens, at, self._likely(said))
        if not aimed:
            return None
        said.target, said.end = aimed
        return said

    def _likely(self, said: Said) -> tuple[int, ...]:
        guards = "intercept" in said.words or self.setup.block in said.moves
        guards = guards or any(move.aim == "ally" for move in said.moves)
        return self.turn.state.allies(self.turn.seat) if guards else self.turn.opponents

    def _blows(self, at: int) -> tuple[int, int] | None:
        """A count of blows: "x3", "x 3", "3x", "3 times", or the 3 of "3 punches"."""
        words = [token.word for token in self.tokens[at : at + 2]]
        for size in (2, 1):
            count = re.fullmatch(r"x ?(\d{1,3})|(\d{1,3}) ?(?:x|times)", " ".join(words[:size]))
            if count and len(words) >= size:
                return int(count[1] or count[2]), at + size
        if words[0] in ("twice", "thrice"):
            return 2 + (words[0] == "thrice"), at + 1
        if words[0] in _COUNTS and words[1:] in (["punches"], ["kicks"], ["times"]):
            return _COUNTS[words[0]], at + 1 + (words[1] == "times")
        if words[0] in _MULTIPLES and words[1:] in (["punch"], ["kick"]):
            return _MULTIPLES[words[0]], at + 1
        if re.fullmatch(r"\d{1,3}", words[0]) and (
            words[1:] in (["punches"], ["kicks"]) or (at and not words[1:])
        ):
            return int(words[0]), at + 1
        return None

    def _refuse_slips(self, said: Said) -> None:
        """A mistyped move or name must not pass for narration."""
        rest = self.tokens[said.end :]
        if not rest:
            if not said.acts:
                raise self._unknown(0)
            return
        at = said.end
        while at + 1 < len(self.tokens) and self.tokens[at].word in FILLERS | JOINING:
            at += 1
        unnamed = not said.mains and not said.free and rest[0].gap == "space"
        if not said.acts or rest[0].gap == "plus" or (unnamed and not self._bare(said)):
            raise self._unknown(at)
        if rest[0].gap == "quote":
            return
        if rest[0].word in AIMING and rest[0].gap != "stop" and rest[1:] and said.target is None:
            self._refuse_stranger(said, rest[1].word)
        typed = squash(self._clause(at))
        terms = (*self.turn.usable, *SUGGESTED) if rest[0].gap != "stop" else ("power struggle",)
        for term in map(squash, terms):
            if abs(len(term) - len(typed)) <= 1 and _TYPO <= fuzz.ratio(typed, term) < 100:
                raise self._unknown(at)

    def _refuse_buried(self, action: Action, end: int) -> None:
        """A target or a struggle further on in the move's own sentence may have been meant."""
        if action.verb != "use" or self.setup.moves[action.move].aim != "enemy":
            return
        for at in range(end, len(self.tokens)):
            if self.tokens[at].gap in ("stop", "quote"):
                return
            term = longest(self.tokens, at, {"powerstruggle": "POWER STRUGGLE"})
            if term and not action.struggle:
                meant = f"{action.move}, {term[0]}"
            elif action.target is None and (
                aimed := named_seat(self.setup, self.tokens, at, self.turn.opponents)
            ):
                meant = f"{action.move} at {self.setup.name(aimed[0])}"
            else:
                continue
            raise SeveralMoves(
                "I can't tell the move from the narration. Put the whole move first, and the "
                "narration after a dash.",
                (meant,),
            )

    def _bare(self, said: Said) -> bool:
        """Whether "charge" or "fire" needs no name after it, and none seems to have been tried."""
        tried = self._clause(said.end)
        blasts = [name for name, move in self.setup.moves.items() if move.kind == "ki"]
        return bool(self.turn.blast_in_hand) and not nearest(tried, blasts, 1)

    def _refuse_stranger(self, said: Said, word: str) -> None:
        if said.spreads and word in (*EVERYONE, "every"):
            return
        names = [self.setup.name(seat) for seat in self._likely(said)]
        aims = "intercept" in said.words or any(move.aim for move in said.moves)
        parts = [part for name in names for part in fold(name).split()]
        must_name = len(names) > 1 or "intercept" in said.words
        if aims and (must_name or word.startswith("seat") or nearest(word, parts, 1)):
            choices = f" Name {listed(names, 'or')}." if names else ""
            raise Refused(f"Nobody here is called “{clip(word, 40)}”.{choices}")

    def _clause(self, at: int) -> str:
        end = at + 1
        while end < len(self.tokens) and self.tokens[end].gap == "space":
            if self.tokens[end].word in AIMING | JOINING:
                break
            end += 1
        return self.line[self.tokens[at].start : self.tokens[end - 1].end]

    def _unknown(self, at: int) -> Refused:
        typed = self._clause(at)
        if squash(typed) == "speedattack":
            return Refused("Say which speed attack, as in “punch x2”.")
        known = (*self.turn.usable, *SUGGESTED)
        words = typed.split()
        guesses = (nearest(" ".join(words[:size]), known) for size in (len(words), 2, 1))
        return NotAMove(f"“{clip(typed, 40)}” is not a move.", next(filter(None, guesses), ()))
