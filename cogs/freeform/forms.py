"""The host's forms: the fields of each, and the ruling that a filled one stands for."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.answers import TextField
from bot.posts import Menu, Option
from cogs.freeform.messages import FreeMatch
from cogs.freeform.retry import Field
from rules.freeform import counters, reading
from rules.freeform.content import MOST_PICKS, PROMPT_LIMIT, RoundSettings, fault_in, spelling
from rules.freeform.rulings import round_ruling
from rules.inputs import Ruling
from rules.values import NAME_LIMIT, Refused, is_blank
from rules.words import clip

CHOICES_HINT = "One on each line. Leave it empty, and players answer in their own words"
_CHANGE_HINT = "+3, -20% or a new value"
_MOST_BOXES = 4
_EVERYONE = "Everyone"
_PICKS = {"1": "One"} | {
    f"{n}{flag}": f"{n}, {words}"
    for n in range(2, MOST_PICKS + 1)
    for flag, words in (("", "all different"), (" duplicates", "and one may be picked again"))
}
_REVEALS = {
    "all": "To everyone, once all have answered",
    "all full_clock": "To everyone, at the deadline",
    "host_only": "Only to me, once all have answered",
    "host_only full_clock": "Only to me, at the deadline",
}
_AFTERWARDS = {"wait": "Wait for me", "repeat": "Repeat the round by itself"}

Filled = Mapping[str, str]
"""By field. A menu's several values have spaces between them."""


@dataclass(frozen=True)
class Form:
    title: str
    fields: Callable[[FreeMatch], list[Field]]
    ruling: Callable[[FreeMatch, Filled], Ruling]


def _menu(
    name: str, label: str, labels: Mapping[str, str], chosen: str = "", most: int = 1
) -> Menu:
    options = [Option(label=text, value=key, default=key == chosen) for key, text in labels.items()]
    return Menu(id=name, placeholder=label, options=tuple(options), most=most)


def _setting(name: str, label: str, labels: Mapping[str, str], match: FreeMatch) -> Menu:
    """A menu that may be left alone, and then stays as it was in the last round."""
    menu = _menu(name, label, labels, _usual(match.state.settings)[name])
    return menu.model_copy(update={"fewest": 0})


def _usual(settings: RoundSettings) -> dict[str, str]:
    """What a new round's menus start at."""
    who = "host_only" if settings.host_only else "all"
    return {
        "pick": f"{settings.pick}{' duplicates' * (settings.duplicates and settings.pick > 1)}",
        "reveal": f"{who}{' full_clock' * settings.full_clock}",
        "then": "repeat" if settings.repeat else "wait",
    }


def _round_fields(match: FreeMatch) -> list[Field]:
    game, state = match.game, match.state
    asked, choices = game.writing.prompt(state.asked_by), "\n".join(game.choices(state))
    prompt = TextField("prompt", "Prompt", "", "What do you do?", asked, PROMPT_LIMIT, False, True)
    then = _setting("then", "When the round is over", _AFTERWARDS, match)
    if not game.sealed:
        return [prompt, then]
    return [
        prompt,
        TextField("choices", "Choices", CHOICES_HINT, "", choices, 2100, False, True),
        _setting("pick", "How many to pick", _PICKS, match),
        _setting("reveal", "Reveal the answers", _REVEALS, match),
        then,
    ]


def _round(match: FreeMatch, form: Filled) -> Ruling:
    picked = (form.get(name) or usual for name, usual in _usual(match.state.settings).items())
    pick, *words = " ".join(picked).split()
    flags = {word: True for word in words if word in RoundSettings.model_fields}
    settings = RoundSettings.model_validate({"pick": pick, **flags})
    choices = reading.read_choices(form.get("choices", ""))
    if match.game.sealed and (fault := fault_in(choices, settings)):
        raise Refused(f"I can't open that round: {fault}.")
    notes = _written(prompt=form.get("prompt", ""), choices="\n".join(choices))
    return Ruling(judge=round_ruling(settings), notes=notes)


def _written(**texts: str) -> dict[str, str]:
    return {key: text.strip() for key, text in texts.items() if not is_blank(text)}


def _counter_menu(match: FreeMatch) -> Menu:
    names = {str(c.id): match.game.writing.counter(c) for c in match.state.counters}
    if not names:
        raise Refused("This match has no counters. Add counter makes one.")
    menu = _menu("counter", "Which counter", names, next(iter(names)))
    return menu.model_copy(update={"fewest": int(len(names) > 1)})


def _change_fields(match: FreeMatch) -> list[Field]:
    menu, state, players = _counter_menu(match), match.state, match.game.players

    def has(seat: int) -> str:
        return ", ".join(
            f"{match.game.writing.counter(c)} {c.values[seat]:,}" for c in state.counters
        )

    if len(state.playing) <= _MOST_BOXES:
        boxes = [
            TextField(f"seat {n}", players[n].name, has(n), _CHANGE_HINT, "", 30, required=False)
            for n in state.playing
        ]
        return [menu, *boxes]
    lines = [f"{_EVERYONE}: ", *(f"{n + 1}. {_tag(players[n].name)}: " for n in state.playing)]
    hint = f"After a colon write {_CHANGE_HINT}. Leave the others as they are"
    return [menu, TextField("lines", "Changes", hint, value="\n".join(lines), long=True)]


def _tag(name: str) -> str:
    return clip(name.replace(":", ""), 30)


def _change(match: FreeMatch, form: Filled) -> Ruling:
    typed = [(int(key[5:]), text) for key, text in form.items() if key.startswith("seat ")]
    for line in filter(str.strip, form.get("lines", "").splitlines()):
        who, colon, text = line.partition(":")
        if not colon:
            raise Refused(f"“{clip(line, 40)}” needs a colon between the player and the change.")
        typed += (
            [(seat, text) for seat in _seats_called(match, who.strip())] if text.strip() else []
        )
    changes = [f"{seat}:{counters.read_change(text)}" for seat, text in typed if text.strip()]
    if not changes:
        raise Refused(f"Nothing was changed. Write {_CHANGE_HINT} for at least one player.")
    return Ruling(judge=f"change {_counter(match, form)} {' '.join(changes)}")


def _counter(match: FreeMatch, form: Filled) -> str:
    return form.get("counter") or _counter_menu(match).options[0].value


def _seats_called(match: FreeMatch, who: str) -> list[int]:
    """A line's number says whom it means, since names can be alike or change meanwhile."""
    if spelling(who) == spelling(_EVERYONE):
        return list(match.state.playing)
    players = match.game.players
    if (number := re.match(r"([0-9]{1,2})\.", who)) and 0 < int(number[1]) <= len(players):
        return [int(number[1]) - 1]
    named = [n for n, player in enumerate(players) if spelling(player.name) == spelling(who)]
    if len(named) != 1:
        raise Refused(f"I can't tell who “{clip(who, 40)}” is. Keep the number before the name.")
    return named


def _add_fields(match: FreeMatch) -> list[Field]:
    return [
        TextField("name", "Name", placeholder="HP, Chips or Rounds won", limit=NAME_LIMIT),
        TextField("start", "Everyone starts with", placeholder="0", limit=30, required=False),
    ]


def _add(match: FreeMatch, form: Filled) -> Ruling:
    name, start = reading.read_name(form["name"]), form.get("start", "").strip() or "0"
    if spelling(name) in [spelling(match.game.writing.counter(c)) for c in match.state.counters]:
        raise Refused(f"This match has a counter called {name} already.")
    return Ruling(judge=f"add {counters.read_value(start)}", notes={"counters": name})


def _players(match: FreeMatch) -> dict[str, str]:
    return {str(seat): match.game.players[seat].name for seat in match.state.playing}


def _verdict_fields(match: FreeMatch) -> list[Field]:
    labels = _players(match) | {"draw": "Nobody: it is a draw"}
    return [
        _menu("seats", "Who wins", labels, most=len(labels)),
        TextField("words", "Why", "Shown with the verdict", limit=2000, required=False, long=True),
    ]


def _verdict(match: FreeMatch, form: Filled) -> Ruling:
    named = form["seats"].split()
    if not named or ("draw" in named and len(named) > 1):
        raise Refused("Choose either the winners or a draw.")
    winners = [seat for seat in named if seat != "draw"]
    return Ruling(
        judge=" ".join(["verdict", *winners]), notes=_written(words=form.get("words", ""))
    )


def _announce(match: FreeMatch, form: Filled) -> Ruling:
    if not (notes := _written(words=form["words"])):
        raise Refused("There is nothing to announce.")
    return Ruling(judge="announce", notes=notes)


FORMS = {
    "round": Form("A new round", _round_fields, _round),
    "change": Form("Change a counter", _change_fields, _change),
    "add": Form("Add a counter", _add_fields, _add),
    "remove": Form(
        "Remove a counter",
        lambda match: [_counter_menu(match)],
        lambda match, form: Ruling(judge=f"remove {_counter(match, form)}"),
    ),
    "announce": Form(
        "Announce", lambda _: [TextField("words", "What happened", long=True)], _announce
    ),
    "out": Form(
        "Put players out",
        lambda match: [_menu("seats", "Who is out", _players(match), most=len(match.seats))],
        lambda _, form: Ruling(judge=f"out {form['seats']}"),
    ),
    "verdict": Form("The verdict", _verdict_fields, _verdict),
}
