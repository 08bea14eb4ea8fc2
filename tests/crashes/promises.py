"""What must hold of the database after any kill, given what the journal saw."""

import json
import re
from collections import Counter

from data import audit
from data.ki.store import CHARACTERS
from data.store import ledger, matches
from rules.ki.characters import consequences
from rules.ki.characters.sheets import Sheet
from rules.ki.content import STATS
from tests.crashes import cups


async def broken_promises(reader, world):
    checks = (_file_and_replays, _inputs, _posts, _rewards, cups.faults)
    return [*world.errors, *[fault for check in checks async for fault in check(reader, world)]]


async def _file_and_replays(reader, world):
    if (verdict := await reader.value("PRAGMA integrity_check")) != "ok":
        yield f"The file is damaged: {verdict}"
    for match_id in await audit.match_ids(reader):
        if fault := await audit.fault_in_match(reader, match_id):
            yield f"Match {match_id} {fault}"


async def _inputs(reader, world):
    rows = await reader.all("SELECT actor_id, match_id, number, body FROM inputs WHERE actor_id")
    logged = set(map(tuple, rows))
    sql = (
        "SELECT user_id FROM seats JOIN matches ON id = match_id WHERE user_id AND origin != 'cup'"
    )
    seated = Counter(await reader.column(sql))
    sent = set()
    for attempt in world.attempts:
        sent.add(entry := (attempt.user_id, attempt.match_id, attempt.number, attempt.body))
        kept = entry in logged if attempt.match_id else seated[attempt.user_id]
        if attempt.confirmed and not kept:
            yield f"Confirmed and lost: {attempt}"
    # A repeat takes a place in the log for which nothing was sent.
    for entry in logged - sent:
        yield f"Applied twice, or never sent: {entry}"
    if max(seated.values(), default=1) > 1:
        yield "A match was started twice"
    sql = (
        "SELECT match_id FROM inputs WHERE body LIKE '%expired%' GROUP BY 1, at HAVING count(*) > 1"
    )
    for match_id in await reader.column(sql):
        yield f"A clock ran out twice in match {match_id}"


async def _posts(reader, world):
    """The outbox numbers its items, so each one ever queued must be sent or still waiting."""
    queued = await reader.value("SELECT seq FROM sqlite_sequence WHERE name = 'outbox'") or 0
    waiting = {
        row["target"] if "thread_name" in json.loads(row["body"]) else row["nonce"][:16]
        for row in await reader.all("SELECT target, nonce, body FROM outbox")
    }
    threads = {int(re.search(r"#(\d+)", thread.name)[1]) for thread in world.threads.values()}
    found = len(waiting | threads | {nonce[:16] for nonce in world.nonces})
    if found != queued:
        yield f"{queued} posts were queued, and {found} are sent or waiting"


async def _rewards(reader, world):
    """Each member plays one match, so whatever they hold is one match's worth."""
    rows = await reader.all("SELECT user_id, wins + draws + losses FROM ratings")
    rated = dict(map(tuple, rows))
    for match_id in await audit.match_ids(reader):
        match = await matches.load(reader, match_id)
        if match.origin == "cup":
            continue
        entries = await ledger.of_match(reader, match_id)
        unearned = {line.user_id for e in entries for line in e.lines if not e.counts_for(line)}
        for seat in match.seats:
            due = match.over and match.terms.rated and seat.user_id not in unearned
            if rated.get(seat.user_id, 0) != due:
                yield f"Match {match_id} is rated {rated.get(seat.user_id, 0)} times"
        if match.terms.game == "ki":
            for seat, due in _sheets_after(match).items():
                owner = match.terms.guild_id, match.seats[seat].user_id
                held = (await CHARACTERS.owned(reader, *owner))[0].body
                if _earnings(held) != _earnings(due):
                    yield f"Match {match_id} paid {_earnings(held)}, and owed {_earnings(due)}"


def _sheets_after(match):
    """New characters' sheets, with the battle settled once if it is over."""
    game = match.game
    members = [seat for seat, entrant in enumerate(match.seats) if entrant.user_id]
    new = {seat: Sheet.new(game.content, name=game.players[seat].name) for seat in members}
    if game.options.spar:
        return new
    settled = consequences.settle(game.setup, match.state, new, (), match.ended_at, {})
    return new | {seat: settlement.sheet for seat, settlement in settled.items()}


def _earnings(sheet):
    return sheet.model_dump(include={*STATS, "exp", "money", "record"})
