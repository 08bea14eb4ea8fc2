"""Reading a turn: a move, a target where there is a choice, and a line of narration."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.brawl.profile import DODGE, GRAPPLE, SLOTS, Fighter
from rules.brawl.state import State
from rules.game import Parsed
from rules.values import Refused, one_line
from rules.words import clip, fold, listed, nearest

NARRATION = "narration"
NARRATION_LIMIT = 300

_CANONICAL = re.compile(r"(attack [12]|grapple) at seat ([0-9])")
_NARRATION_MARK = re.compile(r"[:|\n—]| [-–] ")
_COMMAND_LIMIT = 250
"""Room for the longest move name, the longest fighter name and the words between."""
_VERBS: dict[str, Sequence[int]] = {
    **dict.fromkeys(("", "use ", "i use "), range(len(SLOTS))),
    **dict.fromkeys(("attack ", "attack with "), range(DODGE)),
    **dict.fromkeys(("grapple ", "grapple with "), (GRAPPLE,)),
}
"""Each with the moves that can follow it. In "grapple Link", Link is never an attack's name."""
_AIM = re.compile(r"(?:^|\s)(?:at|on|against|vs\.?)\s", re.IGNORECASE)
_SLOT_WORDS = (
    ("attack 1", "attack1", "attack one", "first attack", "1"),
    ("attack 2", "attack2", "attack two", "second attack", "2"),
    ("grapple", "grab", "3"),
    ("dodge",),
)


class Choice(NamedTuple):
    move: int
    target: int

    @property
    def do(self) -> str:
        return f"{SLOTS[self.move]} at seat {self.target}"


def canonical(do: str) -> Choice | None:
    found = _CANONICAL.fullmatch(do)
    return Choice(SLOTS.index(found[1]), int(found[2])) if found else None


def distinct_names(fighters: Sequence[Fighter]) -> tuple[str, ...]:
    """Namesakes are numbered, and so is a fighter whose own name looks like one of theirs."""
    numbered = [f"{fighter.name} (P{n})" for n, fighter in enumerate(fighters, 1)]
    taken = [*(_key(fighter.name) for fighter in fighters), *map(_key, numbered)]
    return tuple(
        fighter.name if taken.count(_key(fighter.name)) == 1 else with_number
        for fighter, with_number in zip(fighters, numbered, strict=True)
    )


def narration_notes(narration: str) -> dict[str, str]:
    line = one_line(narration)
    if len(line) > NARRATION_LIMIT:
        raise Refused(
            f"That narration has {len(line):,} characters, and the limit is {NARRATION_LIMIT}."
        )
    return {NARRATION: line} if line else {}


def parse(fighters: Sequence[Fighter], state: State, seat: int, text: str) -> Parsed:
    if canonical(text):
        return Parsed(text)
    text = text.strip()
    # Names may hold the marks that start narration, so the longest reading wins.
    for command, narration in reversed(_splits(text)):
        if readings := list(_readings(fighters, seat, command)):
            move = _one_move(fighters[seat], [move for move, _ in readings])
            choice = Choice(move, _one_target(fighters, state, seat, readings[0][1]))
            return Parsed(choice.do, narration_notes(narration))
    raise _not_understood(fighters, state, seat, _splits(text)[0][0])


def find_move(fighter: Fighter, text: str) -> int:
    """The slot of a move named on its own."""
    moves = _moves_called(fighter, text)
    if not moves:
        raise _unknown_move(fighter, text)
    return _one_move(fighter, moves)


def find_target(fighters: Sequence[Fighter], state: State, seat: int, text: str) -> int:
    """The seat that a name stands for. No name will do if there is one opponent."""
    named = _seats_called(fighters, text) if text.strip() else None
    if named == ():
        raise _unknown_target(fighters, state, seat, text)
    return _one_target(fighters, state, seat, named)


def _key(name: str) -> str:
    # A name made only of emoji or punctuation folds to nothing.
    return fold(name) or one_line(name)


def _splits(text: str) -> list[tuple[str, str]]:
    """Each way to cut text into a command and narration, shortest command first."""
    cuts = [(m.start(), m.end()) for m in _NARRATION_MARK.finditer(text[:_COMMAND_LIMIT])]
    found: dict[str, tuple[str, str]] = {}
    for end, start in [*cuts, (len(text), len(text))]:
        command = text[: min(end, _COMMAND_LIMIT + 1)]
        found.setdefault(_key(command), (command, text[start:]))
    return list(found.values())


def _readings(
    fighters: Sequence[Fighter], seat: int, command: str
) -> Iterator[tuple[int, tuple[int, ...] | None]]:
    """The moves that a command could mean, each with the seats it names, if any."""
    words = command.split()
    for cut in range(len(words), 0, -1):
        moves = _moves_called(fighters[seat], " ".join(words[:cut]))
        if not moves:
            continue
        rest = " ".join(words[cut:])
        named = _seats_called(fighters, rest) if rest else None
        if named != ():
            yield from ((move, named) for move in moves)
            return


def _moves_called(fighter: Fighter, text: str) -> list[int]:
    """A fighter's own names come before the words that fit any fighter."""
    key = _key(text)
    for verb, slots in _VERBS.items():
        if key.startswith(verb):
            bare = key.removeprefix(verb)
            own = [n for n in slots if _tight(fighter.moves[n].name) == _tight(bare)]
            common = [n for n in slots if bare in _SLOT_WORDS[n]]
            # The dodge is never played, so it is the last thing that a name could mean.
            if found := [n for n in own if n != DODGE] or common or own:
                return found
    return []


def _tight(name: str) -> str:
    """People type "fire ball" for Fireball, and "oompah" for Oom-Pah."""
    return _key(name).replace(" ", "")


def _seats_called(fighters: Sequence[Fighter], text: str) -> tuple[int, ...]:
    names = distinct_names(fighters)
    plain = [_key(fighter.name) for fighter in fighters]
    kinds = (
        [{plain[n], _key(name)} for n, name in enumerate(names)],
        [{f"seat {n}", f"p{n + 1}", f"player {n + 1}"} for n in range(len(names))],
        [set(name.split()) for name in plain],
    )
    said = (_key(_AIM.sub("", text, count=1) if _AIM.match(text) else text), _key(text))
    for called in kinds:
        for name in said:
            if seats := tuple(n for n, words in enumerate(called) if name in words):
                return seats
    return ()


def _one_move(fighter: Fighter, moves: Sequence[int]) -> int:
    if len(moves) > 1:
        slots = tuple(SLOTS[move] for move in moves)
        raise Refused(f"More than one move has that name. Say {listed(slots, 'or')}.", slots)
    if moves[0] == DODGE:
        raise Refused(f"Your dodge rolls itself when you are attacked. {_menu(fighter)}")
    return moves[0]


def _one_target(
    fighters: Sequence[Fighter], state: State, seat: int, named: tuple[int, ...] | None
) -> int:
    possible = [other for other in state.opponents(seat) if named is None or other in named]
    if len(possible) > 1:
        names = [distinct_names(fighters)[other] for other in possible]
        raise Refused(f"Say who you are attacking: {listed(names, 'or')}.")
    # A named seat that cannot be attacked is passed on, for the rules to say why.
    return (possible or named or (seat,))[0]


def _not_understood(fighters: Sequence[Fighter], state: State, seat: int, command: str) -> Refused:
    fighter = fighters[seat]
    move, *target = _AIM.split(command, maxsplit=1)
    if target and _moves_called(fighter, move):
        return _unknown_target(fighters, state, seat, target[0])
    return _unknown_move(fighter, move, *target)


def _unknown_move(fighter: Fighter, move: str, *target: str) -> Refused:
    meant = nearest(move, [m.name for m in fighter.moves[:DODGE]], 1)
    problem = f'"{clip(one_line(move), 80)}" is not one of your moves. ' if move.strip() else ""
    return Refused(problem + _menu(fighter), tuple(" at ".join([m, *target]) for m in meant))


def _unknown_target(fighters: Sequence[Fighter], state: State, seat: int, text: str) -> Refused:
    names = [distinct_names(fighters)[other] for other in state.opponents(seat)]
    return Refused(
        f'Nobody here is called "{clip(one_line(text), 80)}". You can attack {listed(names, "or")}.'
    )


def _menu(fighter: Fighter) -> str:
    return f"Choose {listed([move.name for move in fighter.moves[:DODGE]], 'or')}."
