"""Content as any moderator might write it: every key near its bounds, and awkward names."""

from pydantic import ValidationError

from rules.ki.content import STAT_LIMIT, Content, Item
from rules.ki.game import Ki
from rules.ki.lineup import Player
from rules.ki.moves import Move
from rules.ki.text.vocabulary import squash
from rules.values import Refused
from tests.rules.ki.bouts import SHIPPED

WORDS = """kick punch block dodge speed attack power struggle charge fire hold flee wait copy
intercept disperse at for seat and then the x x2 2x 2 3. 0 1st kill spare money nothing take from
s es Mr. - -- _ __ ( ) ! ? ' ... move m1 twice double times run away draw 火竜 تنين ﷺ ß é ①
WWWWWWWWWWWWWWWWWWWW""".split()  # noqa: SIM905
KINDS = ("physical", "ki", "defence", "support", "healing", "transformation")


def name(rng):
    return rng.choice([" ", " ", ""]).join(rng.choices(WORDS, k=rng.choice([1, 2, 2, 3, 4])))


def number(rng, low, high):
    return rng.choice([low, high, min(high, low + 1), rng.randint(low, min(high, 60))])


def stats(rng):
    figures = {stat: number(rng, 0, STAT_LIMIT) for stat in ("speed", "endurance", "intelligence")}
    return {**figures, "power": rng.choice([1, 7, 1000, 1000, 2500, STAT_LIMIT])}


def move(rng, called, kind):
    flags = ("free", "solitary", "unblockable", "undodgeable", "immune", "lasting", "dodges")
    extras = dict.fromkeys(flags, True)
    extras |= {key: number(rng, 0, 100) for key in ("cost", "bonus", "upkeep")}
    extras |= {key: rng.choice([1, 2, 1000, 10**5000]) for key in ("per_round", "per_battle")}
    extras |= {"price": rng.choice([0, STAT_LIMIT, 10**5000]), "description": "W" * 200}
    values = {"name": called, "kind": kind} | {
        "physical": {"damage": number(rng, 1, 1000)},
        "ki": {"damage": number(rng, 1, 1000), "solitary": rng.random() < 0.5},
        "defence": {"blocks": {"physical": number(rng, 0, 100), "ki": number(rng, 0, 100)}},
        "healing": {"heals": number(rng, 1, 100)},
        "transformation": {"raises": {stat: number(rng, 1, 100_000) for stat in stats(rng)}},
    }.get(kind, {})
    for key in rng.sample(list(extras), 5):
        if fits(Move, values | {key: extras[key]}):
            values[key] = extras[key]
    return values


def fits(model, values):
    """Whether a server could add this move or item to the shipped content."""
    try:
        entry = model(**values)
        lists = {"moves": (), "items": (), "moves" if model is Move else "items": (entry,)}
        Ki.check_house_rules(SHIPPED.model_copy(update=lists))
    except (ValidationError, Refused):
        return False
    return True


def settings(rng, model, shipped):
    """Every number and switch of a model, drawn from within its own bounds."""
    values = {}
    for key, field in model.model_fields.items():
        bounds = {b: getattr(m, b) for m in field.metadata for b in ("ge", "le") if hasattr(m, b)}
        if field.annotation is bool:
            values[key] = rng.random() < 0.5
        elif field.annotation is int:
            values[key] = number(rng, bounds["ge"], bounds["le"])
        elif hasattr(field.annotation, "model_fields"):
            values[key] = settings(rng, field.annotation, getattr(shipped, key))
        else:
            values[key] = getattr(shipped, key)
    return values


def content(rng, size):
    """`size` moves beside the basic four."""
    values, taken = settings(rng, Content, SHIPPED), set()

    def add(entries, model, entry):
        if squash(entry["name"]) not in taken and fits(model, entry):
            taken.add(squash(entry["name"]))
            entries.append(entry)

    moves, items = [], []
    for basic in SHIPPED.moves[:4]:
        drawn = move(rng, basic.name, basic.kind)
        add(moves, Move, {**drawn, "free": False})
    while len(moves) < 4 + size:
        add(moves, Move, move(rng, name(rng), rng.choice(KINDS)))
    for _ in range(rng.choice([0, 5, 20])):
        item = settings(rng, Item, SHIPPED.items[0])
        add(items, Item, {**item, "name": name(rng)})
    money = sorted(values["search"][key] for key in ("least_money", "most_money"))
    values["search"] |= {"least_money": money[0], "most_money": money[1]}
    values["start"] |= {"moves": [entry["name"] for entry in moves[4:9]]}
    made = Content(**{**values, "moves": moves, "items": items})
    Ki.check_house_rules(made)
    return made


def fighters(rng, content, count):
    """Some know every move, as a veteran might."""
    names = [move.name for move in content.moves]
    return [
        Player(
            name=f"{name(rng)} {seat}",
            **stats(rng),
            moves=rng.sample(names, rng.choice([4, len(names)])),
            items=[item.name for item in content.items],
            money=number(rng, 0, STAT_LIMIT),
        )
        for seat in range(count)
    ]
