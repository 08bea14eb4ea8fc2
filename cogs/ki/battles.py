"""Who may enter a battle, and the saving of its consequences."""

from bot.durations import HOUR, now
from cogs.ki import roster
from data.database import Reader, Transaction
from data.ki import store
from data.ki.store import CHARACTERS, Character
from data.match import Entrant, Match, Terms
from data.profiles import id_in
from rules.ki import consequences, sheets
from rules.ki.consequences import Settlement
from rules.ki.content import Content, Options, Player
from rules.ki.game import Ki
from rules.ki.sheets import Sheet
from rules.values import Refused

KiMatch = Match[Ki]


async def enter(
    reader: Reader, content: Content, terms: Terms, entrant: Entrant, seat: int
) -> Player:
    """The fighter that an entrant brings. The computer mirrors the character in its `ref`."""
    spar = Options.model_validate(terms.options).spar
    character = await _brought(reader, terms.guild_id, entrant)
    created = await store.created_moves(reader, terms.guild_id)
    if spar:
        sheet = character.body if character else Sheet.new(content, name=entrant.name)
        named = sheet.but(name=entrant.name) if entrant.computer else sheet
        return sheets.fighter(content, named, created, spar=True)
    if character is None:
        raise Refused(roster.NO_CHARACTER)
    sheet = (await roster.load_idle(reader, character.id)).body
    sheets.check_fit(sheet, now(), challenged=seat == 1)
    player = sheets.fighter(content, sheet, created, spar=False)
    return player.model_copy(update={"character": character.id})


async def check_line_up(reader: Reader, match: KiMatch) -> None:
    """What can be judged only with the newest fighter beside the others."""
    characters = await _characters(reader, match)
    newest = characters.pop(len(match.seats) - 1, None)
    if newest is None:
        return
    # A joiner is read before this transaction, so two quick clicks could both have passed.
    if other_battle := await store.battle_of(reader, newest, besides=match.id):
        raise Refused(f"{newest.body.name} is already in match #{other_battle}.")
    if newest.owner_id in {character.owner_id for character in characters.values()}:
        raise Refused("A member's characters can't fight or help each other.")
    # Leave may have run out for some of them since the battle began.
    if characters and not any(
        other.body.realm(now()) == newest.body.realm(now()) for other in characters.values()
    ):
        sheets.check_same_realm(next(iter(characters.values())).body, newest.body, now())


async def check_rewound(reader: Reader, match: KiMatch) -> None:
    """A rewind brings back a joiner who had withdrawn, and has been free since."""
    for seat, character in (await _characters(reader, match)).items():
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
    guild_id, content = match.terms.guild_id, match.game.content
    characters = await _characters(tx, match)
    owners = {seat: character.owner_id for seat, character in characters.items()}
    lately = await store.rewarded_since(tx, guild_id, now() - content.reward_every_hours * HOUR)
    recent = {(a, b) for a in owners for b in owners if (owners[a], owners[b]) in lately}
    before = {seat: character.body for seat, character in characters.items()}
    settled = consequences.settle(match.game.table, match.state, before, recent, now())
    for seat, settlement in settled.items():
        await CHARACTERS.save(tx, characters[seat].id, settlement.sheet)
        for other in owners.keys() & settlement.rewarded_against:
            await store.note_reward(tx, guild_id, owners[seat], owners[other], now())
    return settled


async def _brought(reader: Reader, guild_id: int, entrant: Entrant) -> Character | None:
    character_id = id_in(entrant.ref)
    named = await CHARACTERS.get(reader, character_id) if character_id else None
    if entrant.user_id is None or (named and named.owner_id == entrant.user_id):
        return named
    return await roster.active(reader, guild_id, entrant.user_id)


async def _characters(reader: Reader, match: KiMatch) -> dict[int, Character]:
    """By seat. A spar has none, and one may have been removed since the battle began."""
    found = {}
    for seat, player in enumerate(match.game.players):
        if player.character and (character := await CHARACTERS.get(reader, player.character)):
            found[seat] = roster.up_to_date(character)
    return found
