"""Saved armies: what a seat's `ref` brings to a match, and what a campaign sends home.

A ref is a saved army's number or a breed's name. A breed's own team has no record to keep its
absorbed Actions in, so a campaign saves one for it, called "<breed> veterans".
"""

from collections.abc import Sequence

from bot.markdown import bold, escape
from data.db.database import Reader, Transaction
from data.match import Entrant, Match
from data.profiles import Profile, ProfileStore, id_in
from rules.values import Refused
from rules.words import fold, listed
from rules.zomblobs.armies import muster, unit_names, with_lessons
from rules.zomblobs.content import ARMY_LIMIT, Content, Options, Player, Recruit
from rules.zomblobs.game import Zomblobs
from rules.zomblobs.removed import as_fielded

ARMIES = ProfileStore("zomblobs", Player, "army")
"""A saved army is a `Player` whose name is the army's own."""


async def named(reader: Reader, guild_id: int, user_id: int, name: str) -> Profile[Player] | None:
    owned = await ARMIES.owned(reader, guild_id, user_id)
    return next((p for p in owned if _key(p.body.name) == _key(name)), None)


async def brought(
    reader: Reader, content: Content, options: Options, guild_id: int, entrant: Entrant, seat: int
) -> Player:
    """The units that an entrant fields. Refuses an army that does not fit the options."""
    saved = await _record(reader, guild_id, entrant)
    if id_in(entrant.ref) is None:
        if entrant.ref and fold(entrant.ref) not in (fold(b.name) for b in content.breeds):
            raise Refused(
                f"This server's rules no longer have the {entrant.ref} breed. "
                "Start a new match with another."
            )
        team = Player(name=entrant.name, breed=entrant.ref)
        team = team.model_copy(update={"units": muster(content, options, team, seat)})
        army = with_lessons(team, saved.body.units) if saved and options.campaign else team
    elif saved:
        army = saved.body
    else:
        raise Refused("That army has been deleted. /zomblobs army lists the ones you have.")
    units = muster(content, options, as_fielded(content, options, army), seat)
    return Player(name=entrant.name, breed=content.breed_of[units[0].unit], units=units)


async def send_home(tx: Transaction, match: Match[Zomblobs], seat: int) -> str | None:
    """Save what a side absorbed in a campaign fight, and say so."""
    entrant, game, guild_id = match.seats[seat], match.game, match.terms.guild_id
    lessons = game.lessons(match.state, seat)
    if entrant.user_id is None or not _news(game.content, game.players[seat].units, lessons):
        return None
    if any(other.computer for other in match.seats):
        lessons = [Recruit(unit=lesson.unit, practised=lesson.absorbed) for lesson in lessons]
    who = bold(entrant.name)
    if saved := await _record(tx, guild_id, entrant):
        before = saved.body
        army = with_lessons(before, lessons)
        await ARMIES.save(tx, saved.id, army)
    elif id_in(entrant.ref) is None:
        breed = game.content.breed_named(game.content.breed_of[lessons[0].unit])
        # The units that fought come first, so that none of them is left out of a large breed.
        names = dict.fromkeys([*(r.unit for r in lessons), *(card.name for card in breed.units)])
        units = tuple(Recruit(unit=name) for name in names)[:ARMY_LIMIT]
        before = Player(name=_veterans(breed.name), breed=breed.name, units=units)
        army = with_lessons(before, lessons)
        try:
            await ARMIES.add(tx, guild_id, entrant.user_id, army)
        except Refused:  # A full list of armies must not undo the move that ended the fight.
            return f"{who} has no room for another saved army, so keeps nothing."
    else:
        return f"{who} does not have that saved army, so keeps nothing."
    news = _news(game.content, before.units, army.units)
    result = escape(news) or "it has changed since the fight began, and gains nothing"
    return f"{who}'s army {bold(army.name)}: {result}."


def _news(content: Content, before: Sequence[Recruit], after: Sequence[Recruit]) -> str:
    """The Actions that each unit has gained."""
    gains = []
    for name, old, new in zip(unit_names(after), before, after, strict=True):
        for had, has, where in (
            (old.absorbed, new.absorbed, ""),
            (old.practised, new.practised, " for practice only"),
        ):
            if actions := [content.cards[n].last_action.name for n in has if n not in had]:
                gains.append(f"{name} keeps {listed(actions)}{where}")
    return "; ".join(gains)


async def _record(reader: Reader, guild_id: int, entrant: Entrant) -> Profile[Player] | None:
    if entrant.user_id is None or entrant.ref is None:
        return None
    number = id_in(entrant.ref)
    if number is None:
        return await named(reader, guild_id, entrant.user_id, _veterans(entrant.ref))
    saved = await ARMIES.get(reader, number)
    owned = saved and (saved.guild_id, saved.owner_id) == (guild_id, entrant.user_id)
    return saved if owned else None


def _veterans(breed: str) -> str:
    return f"{breed} veterans"


def _key(name: str) -> str:
    return fold(name) or name
