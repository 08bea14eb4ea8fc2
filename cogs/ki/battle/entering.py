"""Who may enter a battle, and the saving of its consequences."""

from collections.abc import Mapping
from dataclasses import replace

from bot.durations import DAY, HOUR, now
from cogs.ki.characters import roster
from cogs.ki.characters.newcomers import NoCharacter
from data.db.database import Reader, Transaction
from data.ki import history, settlements, store
from data.ki.history import Edit
from data.ki.settlements import Payout
from data.ki.store import CHARACTERS, TRACES, Character
from data.match import Entrant, Match, Terms
from data.profiles import id_in
from data.store import matches
from rules.ki.characters import consequences, sheets
from rules.ki.characters.consequences import Settlement
from rules.ki.characters.history import Cause
from rules.ki.characters.sheets import Sheet
from rules.ki.content import Content
from rules.ki.game import Ki
from rules.ki.lineup import Options, Player
from rules.ki.moves import CreatedMove
from rules.ki.state import State
from rules.values import Refused

KiMatch = Match[Ki]

PLAYED = "played"
"""What a history calls the result that a battle ended with, as against a corrected one."""


async def enter(
    reader: Reader, content: Content, terms: Terms, entrant: Entrant, seat: int
) -> Player:
    """The fighter that an entrant brings. The computer mirrors the character in its `ref`."""
    options = Options.model_validate(terms.options)
    character = await brought(reader, terms.guild_id, entrant)
    created = await store.created_moves(reader, terms.guild_id)
    side = options.sides[seat] if seat < len(options.sides) else None
    if (entrant.user_id is None and not entrant.computer) or (character and character.body.npc):
        player = _npc(content, options, created, character, entrant.name)
    else:
        player = await _own(reader, content, options, created, character, entrant, seat)
    return player.model_copy(update={"side": side})


def _npc(
    content: Content,
    options: Options,
    created: Mapping[str, CreatedMove],
    character: Character | None,
    name: str,
) -> Player:
    if character is None or not character.body.npc:
        raise Refused(f"{name} is no longer an NPC.")
    sheet = _levelled(content, options, character.body.but(name=name))
    own = {"hidden": sheet.hidden, "is_master": sheet.master, "dragonball_sets": sheet.dragonballs}
    return sheets.fighter(content, sheet, created, spar=True).model_copy(update=own | {"npc": True})


def _levelled(content: Content, options: Options, sheet: Sheet) -> Sheet:
    return sheet.but(exp=0, **content.start.stats.model_dump()) if options.levelled else sheet


async def _own(
    reader: Reader,
    content: Content,
    options: Options,
    created: Mapping[str, CreatedMove],
    character: Character | None,
    entrant: Entrant,
    seat: int,
) -> Player:
    if options.spar:
        sheet = character.body if character else Sheet.new(content, name=entrant.name)
        sheet = _levelled(content, options, sheet)
        named = sheet.but(name=entrant.name) if entrant.computer else sheet
        return sheets.fighter(content, named, created, spar=True)
    if character is None:
        raise NoCharacter(entrant.user_id or 0, entrant.name)
    if options.cup:
        sheet = character.body.but(wounds=0)
    else:
        sheet = (await roster.load_idle(reader, character.id)).body
        # The shield keeps challengers off. Nobody is made to press a host's Ready.
        sheets.check_fit(sheet, now(), challenged=seat == 1 and not options.sides, content=content)
    player = sheets.fighter(content, sheet, created, spar=False)
    return player.model_copy(update={"character": character.id})


async def check_invited(
    reader: Reader, content: Content, terms: Terms, host: Entrant, user_id: int
) -> None:
    """Someone who has no character yet can make one before they accept."""
    own = await brought(reader, terms.guild_id, host)
    theirs = await roster.active(reader, terms.guild_id, user_id)
    if own and theirs and not Options.model_validate(terms.options).spar:
        sheets.check_fit(theirs.body, now(), challenged=True, content=content)
        sheets.check_same_realm(roster.up_to_date(own).body, theirs.body, now())


def tell_apart(tx: Transaction, match: KiMatch, seat: int) -> None:
    """A fighter takes their member's name too, if another has the same."""
    if not match.game.players[seat].npc:
        match.name_character(seat, match.game.players[seat].name)
        matches.save_seats(tx, match, [seat])


async def check_line_up(reader: Reader, match: KiMatch, seat: int) -> None:
    """What can be judged only with a fighter beside those in the earlier seats."""
    characters = {n: c for n, c in (await characters_in(reader, match)).items() if n <= seat}
    newest = characters.pop(seat, None)
    if newest is None:
        return
    # A joiner is read before this transaction, so two quick clicks could both have passed.
    if other_battle := await store.battle_of(reader, newest, besides=match.id):
        raise Refused(f"{newest.body.name} is already in match #{other_battle}.")
    apart = match.game.content.farming.own_characters_apart
    if apart and newest.owner_id in {character.owner_id for character in characters.values()}:
        raise Refused("A member's characters can't fight or help each other.")
    # A dead fighter's leave among the living may have ended since the battle began.
    if (
        characters
        and not match.game.options.cup
        and not any(
            other.body.realm(now()) == newest.body.realm(now()) for other in characters.values()
        )
    ):
        sheets.check_same_realm(next(iter(characters.values())).body, newest.body, now())


async def check_rewound(reader: Reader, match: KiMatch) -> None:
    """A rewind brings back a joiner who had withdrawn, and has been free since."""
    for seat, character in (await characters_in(reader, match)).items():
        if match.state.fighters[seat].status != "joining":
            continue
        player = match.game.players[seat]
        carried = {"power", "wounds", "money", "items"}
        changed = character.body.model_dump(include=carried) != player.model_dump(include=carried)
        if changed or await store.battle_of(reader, character, besides=match.id):
            raise Refused(
                f"That would bring back {player.name}, who withdrew and has moved on since. "
                "Choose a later turn."
            )


async def settle(tx: Transaction, match: KiMatch) -> dict[int, Settlement]:
    """Call once, in the transaction that ends the match."""
    characters = await characters_in(tx, match)
    owners = {seat: character.owner_id for seat, character in characters.items()}
    before = {seat: character.body for seat, character in characters.items()}
    traces = await _deleted_losers(tx, match, characters)
    before |= {seat: trace.body for seat, trace in traces.items()}
    settled = await pay(tx, match, match.state, owners, before)
    for seat in traces.keys() & settled.keys():
        left = settled[seat].sheet
        goods = traces[seat].body.but(
            money=left.money, items=left.items, dragonballs=left.dragonballs
        )
        settled[seat] = replace(settled[seat], sheet=goods)
    # A void battle is noted too, since a correction may yet give it a result.
    cause = Cause("Battle", now(), "battle", match_id=match.id, result=PLAYED)
    await history.record(tx, cause, *edits(characters | traces, settled))
    for seat, character in characters.items():
        settlements.save(tx, match.id, seat, character.owner_id, character.body)
    return {seat: each for seat, each in settled.items() if seat in characters}


async def _deleted_losers(
    reader: Reader, match: KiMatch, characters: Mapping[int, Character]
) -> dict[int, Character]:
    """By seat, their traces. Spoils come from these, so that an undo can still follow them."""
    found = {}
    for seat, player in enumerate(match.game.players):
        deleted = player.character and seat not in characters and seat not in match.state.winners
        if deleted and (trace := await TRACES.get(reader, player.character or 0)):
            found[seat] = trace
    return found


def edits(characters: dict[int, Character], settled: dict[int, Settlement]) -> list[Edit]:
    found = []
    for seat, character in characters.items():
        settlement = settled.get(seat)
        sheet, taker = (
            (settlement.sheet, settlement.taker) if settlement else (character.body, None)
        )
        taker_id = characters[taker].id if taker is not None and taker in characters else None
        found.append(Edit(character, sheet, taker_id=taker_id))
    return found


async def release(tx: Transaction, match: KiMatch) -> dict[int, tuple[Sheet, Sheet]]:
    """Let in the changes that waited for fighters who are now free.

    Returns, by seat, each sheet that this changes, before and after.
    """
    released = {}
    for seat, player in enumerate(match.game.players):
        free = match.over or match.state.fighters[seat].status == "withdrew"
        found = await CHARACTERS.get(tx, player.character) if free and player.character else None
        if found and not await store.battle_of(tx, found, besides=match.id):
            await history.release(tx, found.id, now())
            before, after = roster.up_to_date(found).body, (await roster.load(tx, found.id)).body
            if before != after:
                released[seat] = before, after
    return released


async def pay(
    tx: Transaction, match: KiMatch, state: State, owners: dict[int, int], before: dict[int, Sheet]
) -> dict[int, Settlement]:
    """Work out an ending's rewards, and note whom they were won against. It saves no sheet."""
    guild_id, content, at = match.terms.guild_id, match.game.content, match.ended_at or now()
    too_soon, halving = (
        at - content.reward_every_hours * HOUR,
        at - content.farming.repeat_days * DAY,
    )
    earlier = await settlements.payouts(tx, guild_id, owners.values(), min(too_soon, halving), at)
    times = {
        (a, b): [p.at for p in earlier if (p.user_id, p.opponent_id) == (owners[a], owners[b])]
        for a in owners
        for b in owners
    }
    recent = {pair for pair, paid in times.items() if any(then > too_soon for then in paid)}
    repeats = {pair: sum(then > halving for then in paid) for pair, paid in times.items()}
    settled = consequences.settle(match.game.setup, state, before, recent, at, repeats)
    for seat, settlement in settled.items():
        for other in owners.keys() & settlement.rewarded_against if seat in owners else ():
            settlements.add_payout(tx, guild_id, match.id, Payout(owners[seat], owners[other], at))
    return settled


async def brought(reader: Reader, guild_id: int, entrant: Entrant) -> Character | None:
    character_id = id_in(entrant.ref)
    named = await CHARACTERS.get(reader, character_id) if character_id else None
    if entrant.user_id is None or (named and named.owner_id == entrant.user_id):
        return named
    return await roster.active(reader, guild_id, entrant.user_id)


async def characters_in(reader: Reader, match: KiMatch) -> dict[int, Character]:
    """By seat. A spar has none, and one may have been removed since the battle began."""
    found = {}
    for seat, player in enumerate(match.game.players):
        if player.character and (character := await CHARACTERS.get(reader, player.character)):
            found[seat] = roster.up_to_date(character)
    return found
