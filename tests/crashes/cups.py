"""The soak's cups: one is always going, and none may open a match twice or lose one."""

from collections import Counter

from bot.cups.view import CupView
from data.store import cups, ledger, matches
from rules.cups.cup import next_pairings
from rules.inputs import End, Forfeit
from tests import playing

ENTRANTS = 5
"""The soak's first members play in its cups, and in nothing else."""
FORMATS = ("single", "double", "round-robin", "swiss")


async def step(life, clock):
    """One act by a member or a moderator. The bot does all the rest."""
    server, rng, read = life.server, life.rng, life.server.bot.db.read
    cup = next(iter(await cups.on_server(read, server.guild.id)), None)
    if cup is None or cup.stage == "finished":
        number = cup.id + 1 if cup else 1
        await server.mod.slash(
            server.channel,
            "cup create",
            game=rng.choice(["blob", "ki"]),
            name=f"Cup {number}",
            format=FORMATS[number % len(FORMATS)],
            clock=f"{clock}s",
            starts="52w",
            places=rng.randint(3, ENTRANTS),
        )
    elif cup.stage == "open":
        joined = {entrant.user_id for entrant in await cups.entrants(read, cup.id)}
        if len(joined) == cup.plan.places:
            await server.mod.slash(server.channel, "cup start")
            return
        member = next(member for member in life.members.values() if member.id not in joined)
        card = await member.slash(server.channel, "cup show")
        await member.click(card.response, label="Join")
    else:
        fixture = rng.choice(await cups.undecided(read, cup.id))
        await _end(life, await server.match(fixture.match_id))


async def _end(life, match):
    """A win, or now and then a void match, which has to be played again."""
    server = life.server
    if life.rng.random() < 0.2:
        options = {"match": match.id, "result": "void", "reason": "For the soak"}
        asked = await server.mod.slash(server.channel, "mod end", **options)
        life.attempt(match, server.mod, End(end="void"))
        await server.mod.click(asked.response, label="End")
    else:
        seat = life.rng.randrange(2)
        loser = life.members[match.seats[seat].user_id]
        confirm = await playing.ask_to_forfeit(server, match, loser)
        life.attempt(match, loser, Forfeit(forfeit=seat))
        await confirm()


async def faults(reader, world):
    sql = """SELECT id FROM matches WHERE origin = 'cup'
        AND id NOT IN (SELECT match_id FROM cup_pairings WHERE match_id)"""
    for match_id in await reader.column(sql):
        yield f"Cup match {match_id} was opened twice, or has no place in a cup"
    unread = set(await reader.column("SELECT match_id FROM followups"))
    for cup_id, due in map(tuple, await reader.all("SELECT id, due_at FROM cups")):
        view = await CupView.of(reader, await cups.load(reader, cup_id))
        for slot, times in Counter(fixture.slot for fixture in view.fixtures).items():
            earlier = [fixture for fixture in view.fixtures if fixture.slot == slot][:-1]
            if times > 2 or any(fixture.verdict not in ("void", "draw") for fixture in earlier):
                yield f"Cup {cup_id} opened {slot} twice"
        for fixture in view.fixtures:
            if fault := await _fault_in(reader, view, fixture, due, unread):
                yield f"Cup {cup_id} {fault}: {fixture}"
        if view.cup.stage != "open" and not due:
            playing_on = any(pairing.result is None for pairing in view.draw.pairings)
            if next_pairings(view.draw) or playing_on != (view.cup.stage == "running"):
                yield f"Cup {cup_id} has stalled"


async def _fault_in(reader, view, fixture, due, unread):
    if not fixture.match_id:
        return None if fixture.result or due else "lost a match"
    match = await matches.load(reader, fixture.match_id)
    paired = [view.entrants[seed].user_id for seed in fixture.pairing.players]
    if [seat.user_id for seat in match.seats] != paired:
        return "seated the wrong players"
    if not fixture.verdict:
        return "lost a result" if match.over and match.id not in unread else None
    (entry,) = await ledger.of_match(reader, match.id)
    said = {"first": "win", "second": "loss", "draw": "draw"}.get(fixture.verdict)
    return None if said == entry.lines[0].result else "disagrees with the ledger"
