"""Content as a hostile moderator might leave it, and a check of what Discord would be sent."""

from copy import deepcopy

from pydantic import ValidationError

from bot.delivery.fitting import fit
from bot.pictures import draw_png
from bot.posts import Menu
from data.contents import load_content
from rules.values import Refused

NUMBERS = [-11, -6, -3, 0, 1, 2, 3, 5, 6, 11, 12, 20, 60, 99, 100, 200, 500, 600, 999, 10**9]
WORDS = ["W" * 20, "W" * 80, "@everyone", "**a_b`", "a:b", "#3", "7", "🔥", "火竜", "تنين", "ﷺ"]
WORDS += ["● my ■", "use at", "face n", "Rhino 1", "x (y)", "Red Team", "health", "é́́́́", "ß", " "]
WORDS += ["\u3164", "\u2800a", "\u0301x", "||", "<@1>", "W\nW", "-", "{0}", "%s", "self", "e4 e5"]


def accepted(game, values):
    try:
        content = game.content_type.model_validate(values)
        game.check_house_rules(content)
    except (ValidationError, Refused):
        return None
    return content


def strangers_content(game, rng, tries):
    """The shipped content after random edits. Each stays only if a server could have made it."""
    values = load_content(game).model_dump(mode="json")
    for _ in range(tries):
        places = list(_places(values))
        # By kind first, so that a lone house number is edited as often as a unit's Health.
        kind = rng.choice(sorted({kind for kind, _, _ in places}))
        alike = [(holder, key) for other, holder, key in places if other == kind]
        holder, key = rng.choice(alike)
        before = holder[key]
        for holder[key] in _edits(before, [h[k] for h, k in alike], rng):
            if accepted(game, values):
                break
        else:
            holder[key] = before
    return accepted(game, values)


def _places(value, kind=""):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        path = f"{kind}/{key if isinstance(key, str) else ''}"
        yield path, value, key
        if isinstance(inner, dict | list):
            yield from _places(inner, path)


def _edits(value, alike, rng):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):  # From one end, so that the first accepted is near a bound.
        return NUMBERS[:: rng.choice([1, -1])]
    if isinstance(value, list) and value:
        more = [_renamed(rng.choice(value), rng) for _ in range(rng.choice([1, 4, 15]))]
        return rng.sample([value[:1], value[1:], value[:2], value + more, value + more[:1]], 3)
    return rng.sample([*rng.sample(WORDS, 2), deepcopy(rng.choice(alike))], 3)


def _renamed(value, rng):
    fresh = "".join(rng.choices("WMXZ", k=12))
    if isinstance(value, dict):
        nested = {k: _renamed(v, rng) for k, v in value.items() if isinstance(v, list)}
        return deepcopy(value) | nested | ({"name": fresh} if "name" in value else {})
    if isinstance(value, list):
        return [_renamed(v, rng) if isinstance(v, dict) else v for v in value]
    return fresh if isinstance(value, str) else value


def assert_sendable(post, draw=False):
    """Within the limits that splitting and clipping can't mend."""
    assert len(fit(post)) <= 3 and len(post.rows) <= 5
    for row in post.rows:
        if isinstance(row, Menu):
            values = [option.value for option in row.options]
            assert 1 <= len(values) == len(set(values)) <= 25
            assert all(1 <= len(text) <= 100 for text in (row.id, *values))
        else:
            assert 1 <= len(row) <= 5 and all(len(button.id) <= 100 for button in row)
    if draw:
        assert len(draw_png(post.picture)) < 1_000_000
