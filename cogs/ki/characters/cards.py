"""Sheets, moves and the rules, as messages."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from bot.durations import now
from bot.markdown import bold, escape, mention, timestamp
from bot.posts import Button, Post, Section
from cogs.ki.rules_page import rules_page
from cogs.paging import PAGE, page_buttons
from data.ki.store import Request
from rules.ki.characters.changes import between, describe
from rules.ki.characters.consequences import Settlement
from rules.ki.characters.roster import is_id
from rules.ki.characters.sheets import Sheet
from rules.ki.combat.stats import CHARGE_RATE, blast_cost
from rules.ki.content import Content, Item
from rules.ki.effects.wording import meanings
from rules.ki.moves import Move
from rules.ki.narrator import percent
from rules.ki.text.vocabulary import squash
from rules.words import clip, listed

COLOUR = 0xFF9D2E
MOVES_A_PAGE = 50
MINE = Button(label="My character", id="ki.home")

_SHORT = 60
_GROUPS = {
    "physical": "Physical attacks",
    "ki": "Ki attacks",
    "defence": "Defences",
    "support": "Support",
    "healing": "Healing",
    "transformation": "Transformations",
}
_WITHHELD = {
    "round limit": "No reward: the battle ran out of rounds.",
    "no damage": "No reward: dealt and took no damage in a completed round.",
    "too soon": "No reward: already rewarded against this member lately.",
    "fled": "No reward: fled before the battle was decided.",
    "no prize": "No reward: the game master's prize goes only to the winners.",
    "deserted": "No reward: both sides stopped posting.",
}


def status(sheet: Sheet, battle: int | None = None) -> str:
    realm, parts = sheet.realm(now()), ["Master"] * sheet.master + ["On hiatus"] * sheet.hiatus
    if not sheet.dead:
        parts.append("Alive")
    elif realm == "in Hell":
        parts.append(f"Dead, and in Hell until {timestamp(sheet.in_hell_until, 'f')}")
    elif realm == "among the living":
        parts.append(f"Dead, on leave that ends {timestamp(sheet.on_leave_until)}")
    else:
        parts.append("Dead, in the next dimension")
    if battle:
        parts.append(f"fighting in match #{battle}")
    elif sheet.resting_until and now() < sheet.rest_begins_at:
        parts.append(f"forced rest begins {timestamp(sheet.rest_begins_at)}")
    elif sheet.resting_until:
        rest = "forced rest" if sheet.rest_is_forced else "rest"
        parts.append(f"{rest} ends {timestamp(sheet.resting_until)}")
    elif sheet.wounds:
        parts.append("wounded until they rest")
    if sheet.shielded_until > now():
        parts.append(f"protection ends {timestamp(sheet.shielded_until)}")
    return " · ".join(parts)


def sheet_card(
    sheet: Sheet,
    owner_id: int,
    battle: int | None = None,
    removed: Collection[str] = (),
    owner_name: str = "",
) -> Post:
    """Short facts are lines and not sections, which a phone would stack over two screens."""
    record = sheet.record
    figures = {
        "Ki / power level": f"{sheet.ki:,} / {sheet.power:,}",
        "Speed": f"{sheet.speed:,}",
        "Endurance": f"{sheet.endurance:,}",
        "Intelligence": f"{sheet.intelligence:,}",
        "Exp": f"{sheet.exp:,}",
        "Money": f"{sheet.money:,} zeni",
    }
    items = {name: sheet.items.count(name) for name in sheet.items}
    lists = {
        "Moves": ", ".join(
            _named(m, removed) for m in ("Punch", "Kick", "Block", "Dodge", *sheet.moves)
        ),
        "Items": _counted(items, removed),
        "Owes": _counted(Counter(sheet.owes), ()),
        "Dragonballs": _counted(sheet.dragonballs, removed),
        "Record": f"Won {record.wins}, lost {record.losses}, drawn {record.draws} · "
        f"kills {record.kills}, deaths {record.deaths}",
        "Status": status(sheet, battle),
    }
    short = {name: text for name, text in sheet.details.items() if len(name + text) < _SHORT}
    lists = {
        "Stats": "\n".join(f"{name}: {text}" for name, text in figures.items()),
        **lists,
        "Details": "\n".join(escape(f"{name}: {text}") for name, text in short.items()),
    }
    return Post(
        title=escape(sheet.name),
        text=f"{escape(sheet.bio)}\n{_player(sheet, owner_id, owner_name)}".strip(),
        thumbnail=sheet.portrait,
        sections=(
            *(Section(name=name, text=text) for name, text in lists.items() if text),
            *(
                Section(name=escape(name), text=escape(text))
                for name, text in sheet.details.items()
                if name not in short
            ),
        ),
        footer="What is struck out has been removed from this server's rules." * bool(removed),
        colour=COLOUR,
    )


def hidden_card(sheet: Sheet) -> Post:
    """All that players may see of an NPC whose stats are hidden."""
    text = f"{escape(sheet.bio)}\n{_player(sheet, 0, '')}".strip()
    return Post(title=escape(sheet.name), text=text, thumbnail=sheet.portrait, colour=COLOUR)


def member(user_id: int, name: str) -> str:
    """In an embed, a phone may show a mention as a bare id."""
    return f"{escape(name)} ({mention(user_id)})" if name else mention(user_id)


def _player(sheet: Sheet, owner_id: int, owner_name: str) -> str:
    if owner_id:
        return f"Played by {member(owner_id, owner_name)}"
    if sheet.npc:
        return "An NPC, voiced by the moderators." + " Their stats are hidden." * sheet.hidden
    listed = sheet.listed_owner or ""
    whose = f", and listed as {mention(int(listed)) if is_id(listed) else escape(listed)}'s"
    return f"Unclaimed{whose * bool(listed)}. Their player can use `/ki claim`."


def _named(name: str, removed: Collection[str]) -> str:
    return f"~~{escape(name)}~~" if name in removed else escape(name)


def _counted(counts: Mapping[str, int], removed: Collection[str]) -> str:
    return ", ".join(f"{_named(name, removed)} ×{n}" for name, n in counts.items())


def traits(move: Move, endurance: int) -> str:
    """All that a move does, with its cost to a fighter of this endurance."""
    parts = [f"{move.damage}% damage"] * move.offensive
    if move.kind == "ki":
        parts.append(f"costs {percent(blast_cost(move, move.damage, endurance))}")
        parts += [f"full in {-(-move.damage // CHARGE_RATE)} moves"] * (move.damage > CHARGE_RATE)
    elif move.cost:
        parts.append(f"costs {move.cost}%")
    if move.blocks:
        parts.append(
            f"stops {move.blocks.physical}% of physical and {move.blocks.ki}% of ki damage"
        )
    parts += map(escape, meanings(move))
    lends = "makes a physical attack " * (move.kind == "support" and move.aim != "enemy")
    flags = {
        f"heals you or an ally by {move.heals}%": move.heals,
        ", ".join(f"+{n:,}% {stat}" for stat, n in move.raises or () if n): move.raises,
        f"{move.upkeep}% a round to keep up": move.upkeep,
        "avoids attacks": move.dodges,
        f"+{move.bonus}% to physical attacks": move.bonus,
        f"{lends}unblockable": move.unblockable,
        f"{lends}undodgeable": move.undodgeable,
        f"{lends}immune to outclassing": move.immune,
        "lasts the round": move.lasting,
        "free": move.free,
        "solitary": move.solitary and move.kind != "ki" and not move.passive,
        "combines with a free move": not move.solitary and move.kind == "ki",
        f"{move.per_round} a round": move.per_round and not move.passive,
        f"{move.per_battle} a battle": move.per_battle,
        f"also called {escape(listed(move.aliases, 'or'))}": move.aliases,
    }
    return ", ".join(parts + [words for words, holds in flags.items() if holds])


def item_effects(item: Item) -> str:
    effects = {
        f"restores {item.heals}% of your ki, once": item.heals,
        f"+{item.training}% from training": item.training,
        f"+{item.radar}% chance of a dragonball": item.radar,
    }
    if item.effects and (move := item.as_move()):
        effects[f"in a battle, {escape(', '.join(meanings(move)))}"] = True
    return ", ".join(words for words, holds in effects.items() if holds) or "a keepsake"


def move_list(
    title: str, moves: Iterable[Move], endurance: int, note: Callable[[Move], str] = lambda _: ""
) -> Post:
    lines: dict[str, list[str]] = {kind: [] for kind in _GROUPS}
    for move in moves:
        lines[move.kind].append(f"{bold(move.name)}: {traits(move, endurance)}{note(move)}")
    return Post(
        title=title,
        sections=tuple(Section(name=_GROUPS[k], text="\n".join(v)) for k, v in lines.items() if v),
        footer="Percents are of your power level, and costs allow for your endurance. A blast "
        f"gains {CHARGE_RATE}% a move, and has its special features only when full.",
        colour=COLOUR,
    )


def move_page(moves: Sequence[Move], sheet: Sheet, page: int) -> Post:
    """A server's move list, kind by kind, as much of it as one message holds."""
    kinds = list(_GROUPS)
    rest = sorted(moves, key=lambda move: kinds.index(move.kind))[page * MOVES_A_PAGE :]
    post = move_list("Moves", rest[:MOVES_A_PAGE], sheet.endurance, lambda m: price_tag(m, sheet))
    return post.but(
        text="✅ marks those you know. `/ki shop` teaches those with a price.",
        rows=(*page_buttons("ki.list", page, PAGE + (len(rest) > MOVES_A_PAGE)), (MINE,)),
    )


def price_tag(move: Move, sheet: Sheet) -> str:
    if sheet.knows(move.name):
        return " · ✅"
    return "" if move.price is None else f" · {move.price:,} zeni"


def sheet_updates(
    settled: Mapping[int, Settlement],
    released: Mapping[int, tuple[Sheet, Sheet]],
    names: Mapping[int, str],
) -> list[Post]:
    """What a battle did to each seat's sheet, and then the changes that had waited for it.

    `names` has what the battle calls each seat, which tells two of one name apart.
    """
    sections = []
    for seat in sorted({*settled, *released}):
        lines = _rewards(settled[seat]) if seat in settled else []
        sheet = released[seat][1] if seat in released else settled[seat].sheet
        if seat in released:
            waited = "; ".join(describe(between(*released[seat])))
            lines.append(escape(clip(f"From a moderator, now that they are free: {waited}", 400)))
        lines.append(f"{sheet.ki:,} / {sheet.power:,} ki · {status(sheet)}")
        lines += ["**Revive**, on their sheet, has the ways back."] * sheet.dead
        sections.append(Section(name=escape(names[seat]), text="\n".join(lines)))
    post = Post(
        title="The sheets are updated", sections=tuple(sections), colour=COLOUR, rows=((MINE,),)
    )
    return [post] if sections else []


def _rewards(settlement: Settlement) -> list[str]:
    gains = [
        f"+{amount:,} {'zeni' if what == 'money' else what}"
        for what, amount in settlement.gains.items()
        if amount
    ]
    reward = _WITHHELD[settlement.withheld] if settlement.withheld else ", ".join(gains)
    return [reward, *map(escape, settlement.notes)]


def request_label(number: int, request: Request) -> str:
    if request.move:
        return f"#{number}, the move {request.move.name}"
    if request.sheet:
        what = "the new character" if request.new else "the import of"
        return f"#{number}, {what} {request.sheet.name}"
    what = "a change to" if request.change or request.undoes else "a claim on"
    return f"#{number}, {what} {request.name}"


def request_card(number: int, request: Request) -> Post:
    """Everything that approval would let in."""
    content = (
        f"📝 Request {escape(request_label(number, request))}, from {mention(request.user_id)}"
    )
    footer = f"Answer with /mod ki approve or /mod ki reject, request {number}."
    if request.sheet:
        return sheet_card(request.sheet, request.user_id).but(content=content, footer=footer)
    if not request.move:
        return Post(content=content)
    move = request.move
    text = f"{_GROUPS[move.kind].removesuffix('s')}: {traits(move, 0)}\n{escape(move.description)}"
    return Post(content=content, title=escape(move.name), text=text, footer=footer, colour=COLOUR)


def all_moves(house: Iterable[Move], created: Iterable[Move]) -> dict[str, Move]:
    """By name. A listed move hides a created one that the host has since given its name to."""
    moves = {squash(move.name): move for move in house}
    for move in created:
        moves.setdefault(squash(move.name), move)
    return {move.name: move for move in moves.values()}


def rules(content: Content) -> Post:
    return rules_page(content).but(colour=COLOUR)
