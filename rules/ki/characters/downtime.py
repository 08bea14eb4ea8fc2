"""What a character does between battles: rest, train, search, shop and study."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from math import ceil
from typing import TypeVar

from rules.dice import Dice
from rules.ki.characters.sheets import (
    HOUR,
    MOST_ITEMS,
    Portable,
    Sheet,
    check_active,
    check_awake,
    time_left,
)
from rules.ki.combat.stats import share
from rules.ki.content import BASIC_KINDS, Content, Item, Race
from rules.ki.effects import needs
from rules.ki.limits import check_move_name
from rules.ki.moves import CreatedMove, Move
from rules.ki.text.vocabulary import squash
from rules.values import Refused
from rules.words import clip, listed, nearest

T = TypeVar("T")


def look_up(name: str, entries: Iterable[tuple[str, T]], what: str) -> T:
    known, wanted = dict(entries), squash(name)
    for proper, entry in known.items():
        if squash(proper) == wanted:
            return entry
    for entry in known.values():
        if isinstance(entry, Move) and wanted in map(squash, entry.aliases):
            return entry
    meant = "".join(f" Did you mean {close}?" for close in nearest(name, known, 1))
    raise Refused(f"There is no {what} called “{clip(name, 40)}”.{meant}")


def item_named(content: Content, name: str) -> Item:
    return look_up(name, ((item.name, item) for item in content.items), "item")


def set_named(content: Content, name: str) -> str:
    return look_up(name, ((s, s) for s in content.dragonball_sets), "set of dragonballs")


def race_named(content: Content, name: str) -> Race:
    return look_up(name, ((race.name, race) for race in content.races), "race")


def rest(content: Content, sheet: Sheet, now: float) -> Sheet:
    check_awake(sheet, now)
    if not sheet.wounds:
        raise Refused(f"{sheet.name} has no wounds to heal.")
    if sheet.at(now).rest_is_forced:
        raise Refused(f"{sheet.name} has a forced rest coming, which will heal every wound.")
    return sheet.but(resting_until=now + content.rest_hours * HOUR, rest_begins_at=0)


def ready_at(sheet: Sheet, again_at: float, while_resting: bool, now: float) -> float:
    """When a character can next train or search, given the wait for it and their rest."""
    at = max(now, again_at)
    if not while_resting and sheet.resting_until and sheet.rest_begins_at <= at:
        return max(at, sheet.resting_until)
    return at


def train(content: Content, sheet: Sheet, stat: str, in_hell: bool, now: float) -> Sheet:
    check_active(sheet)
    if not content.training.while_resting:
        check_awake(sheet, now)
    if in_hell and sheet.realm(now) == "among the living":
        raise Refused(
            "Only the dead may train in Hell" + (", and not on leave." if sheet.dead else ".")
        )
    if now < sheet.trains_again_at:
        raise Refused(f"{sheet.name} can train again in {time_left(sheet.trains_again_at, now)}.")
    gain = training_gain(content, sheet, stat, in_hell, now)
    again = now + content.training.every_hours * HOUR
    return sheet.grown({stat: gain}).but(trains_again_at=again)


def training_gain(content: Content, sheet: Sheet, stat: str, in_hell: bool, now: float) -> int:
    rules = content.training
    bonus = max((item.training for item in _owned(content, sheet)), default=0)
    bonus += rules.hell_bonus * (in_hell or sheet.realm(now) == "in Hell")
    return share(rules.gains.of(stat, getattr(sheet, stat)), 100 + bonus)


@dataclass(frozen=True, slots=True)
class Finds:
    money: int
    item: str | None
    dragonball: str | None


def check_may_search(content: Content, sheet: Sheet, now: float) -> None:
    check_active(sheet)
    if not content.search.while_resting:
        check_awake(sheet, now)
    if sheet.realm(now) != "among the living":
        raise Refused(f"There is nothing to find {sheet.realm(now)}.")
    if now < sheet.searches_again_at:
        left = time_left(sheet.searches_again_at, now)
        raise Refused(f"{sheet.name} can search again in {left}.")


def search(content: Content, sheet: Sheet, now: float, dice: Dice) -> tuple[Sheet, Finds]:
    """Rolls for the money, then for an item and which, then for a dragonball and its set."""
    check_may_search(content, sheet, now)
    rules = content.search
    money = dice.between(rules.least_money, rules.most_money)
    lying_about = [
        item.name
        for item in content.items
        if item.heals and item.price is not None and len(sheet.items) < MOST_ITEMS
    ]
    item = dice.pick(lying_about) if dice.roll(100) <= rules.item_chance and lying_about else None
    radar = max((item.radar for item in _owned(content, sheet)), default=0)
    lucky = dice.roll(100) <= rules.dragonball_chance + radar
    unfinished = [
        name
        for name in content.dragonball_sets
        if sheet.dragonballs.get(name, 0) < content.dragonballs_in_a_set
    ]
    ball = dice.pick(unfinished) if lucky and unfinished else None
    sheet = sheet.grown({"money": money}).with_dragonballs({ball: 1} if ball else {})
    again = now + rules.every_hours * HOUR
    items = (*sheet.items, item) if item else sheet.items
    return sheet.but(items=items, searches_again_at=again), Finds(money, item, ball)


def buy(sheet: Sheet, ware: Item | Move, moves: Iterable[Move] = ()) -> Sheet:
    """`moves` is the server's list, since a need may call one by its alias."""
    if isinstance(ware, Move) and sheet.knows(ware.name):
        raise Refused(f"{sheet.name} already knows {ware.name}.")
    if ware.price is None:
        way = "copied" if isinstance(ware, Move) else "traded for"
        raise Refused(f"Nobody sells {ware.name}. It can only be {way}, won or granted.")
    if isinstance(ware, Move):
        met = needs.met_by_details([ware.does], sheet.details)
        aliases = (
            alias
            for move in moves
            if move.aliases and sheet.knows(move.name)
            for alias in move.aliases
        )
        if unmet := needs.unmet(ware.does, sheet, chain(BASIC_KINDS, sheet.moves, aliases), met):
            raise Refused(f"{sheet.name} can't learn {ware.name}: it needs {listed(unmet)}.")
    if isinstance(ware, Item) and len(sheet.items) >= MOST_ITEMS:
        raise Refused(f"{sheet.name} can't carry more than {MOST_ITEMS} items.")
    if sheet.money < ware.price:
        raise Refused(
            f"{ware.name} costs {ware.price:,} zeni, and {sheet.name} has {sheet.money:,}."
        )
    sheet = sheet.but(money=sheet.money - ware.price)
    if isinstance(ware, Move):
        return sheet.learning(ware.name)
    return sheet.but(items=(*sheet.items, ware.name))


def use(sheet: Sheet, item: Item, content: Content) -> Sheet:
    """Healing cuts a forced rest short only where the house rules say so."""
    carried = next((name for name in sheet.items if squash(name) == squash(item.name)), None)
    if carried is None:
        raise Refused(f"{sheet.name} has no {item.name}.")
    if item.effects and not item.heals:
        raise Refused(f"{item.name} works only in a battle, where you post it like a move.")
    if not item.heals:
        raise Refused(f"{item.name} is not used up: it works for as long as you own it.")
    if not sheet.wounds:
        raise Refused(f"{sheet.name} has no wounds to heal.")
    wounds = max(0, min(sheet.wounds, sheet.power) - share(sheet.power, item.heals))
    sheet = sheet.without_item(carried).but(wounds=wounds)
    if wounds or (sheet.rest_is_forced and not content.resting.food_ends_forced):
        return sheet
    return sheet.but(resting_until=None, rest_is_forced=False)


def check_proposal(content: Content, move: CreatedMove, taken: Iterable[str]) -> None:
    house = (name for each in content.moves for name in (each.name, *each.aliases))
    names = {squash(name): name for name in (*taken, *house)}
    if squash(move.name) in names:
        raise Refused(f"There is already a move called {move.name}.")
    check_move_name(move.name)
    for need in needs.open_needs(move.does, names):
        if slip := needs.slip(move.name, need, names):
            raise Refused(slip)
    limits = content.creation
    most = limits.ki_damage if move.kind == "ki" else limits.physical_damage
    if move.damage * max((e.amount for e in move.does.named("hits")), default=1) > most:
        raise Refused(f"A created {move.kind} attack may do at most {most}% damage.")
    raises = [move.raises.most if move.raises else 0]
    raises += (effect.amount for effect in move.does.named("raise"))
    raises += (ceil(100 * effect.times) - 100 for effect in move.does.named("multiply"))
    heals = move.heals + sum(effect.amount for effect in move.does.named("heal"))
    for asked, most, does in (
        (move.bonus, limits.bonus, "add to a physical attack"),
        (heals, limits.heals, "heal"),
        (max(raises), limits.raises, "raise a stat"),
    ):
        if asked > most:
            bound = f"may {does} by at most {most}%" if most else f"can't {does} here"
            raise Refused(f"A created move {bound}.")


def imported(content: Content, profile: Portable, created: Iterable[str]) -> Sheet:
    """A sheet from a file, with its moves, items and dragonballs spelt as this server has them."""
    if len(profile.items) > MOST_ITEMS:
        raise Refused(f"A character can't carry more than {MOST_ITEMS} items.")
    names = [(name, name) for name in (*(move.name for move in content.moves), *created)]
    aliases = ((alias, move.name) for move in content.moves for alias in move.aliases)
    taken = {squash(name) for name, _ in names}
    names += (alias for alias in aliases if squash(alias[0]) not in taken)
    sheet = Sheet(**profile.model_dump(exclude={"moves", "items", "dragonballs"}))
    for name, count in profile.dragonballs.items():
        sheet = sheet.with_dragonballs({set_named(content, name): count})
    items = tuple(item_named(content, name).name for name in profile.items)
    return sheet.but(items=items).learning(
        *(look_up(m, names, "move") for m in dict.fromkeys(profile.moves))
    )


def _owned(content: Content, sheet: Sheet) -> list[Item]:
    """An item that is no longer listed stays on the sheet, and does nothing."""
    carried = set(map(squash, sheet.items))
    return [item for item in content.items if squash(item.name) in carried]
