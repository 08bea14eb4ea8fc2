"""What moderators and the host do. Each act takes the club and a `Random`."""

import shutil
from collections import Counter
from functools import partial

from data.db import backups
from tests.meetings import previews
from tests.meetings.club import NAMES, REVERSAL
from tests.meetings.playing import WARES, answer, anyone, check_no_trace, new_name
from tests.meetings.world import gains, goods, parsed
from tests.server import buttons_of, components_of

RESULTS = ("#1", "#2", "draw", "void")


def _reason(rng):
    return f"As {rng.choice(NAMES)} asked"


async def import_roster(club, rng, *, everyone=False):
    owned = [(r["name"], r["owner_id"]) for r in club.world.characters.values() if r["owner_id"]]
    rows = rng.sample(owned, min(len(owned), rng.randint(1, 2)))
    owners = club.players if everyone else [anyone(club, rng)] * (rng.random() < 0.4)
    rows += [(new_name(club, n), member.id) for n, member in enumerate(owners)]
    rows += [(new_name(club, 9), "NPC")] * everyone
    lines, stated = ["Name,Owner,Power,Money,Items,Dragonballs,Status"], Counter()
    for name, owner_id in rows:
        power, money, item = (
            rng.choice([900, 1000, 1300]),
            rng.choice([0, 300, 1500]),
            rng.choice(WARES),
        )
        cells = [power, money, item, "Earth x7", "alive"]
        cells = [cell if rng.random() < (0.7 if everyone else 0.4) else "" for cell in cells]
        stated += Counter({"money": money, f"items/{item}": 1, "dragonballs/Earth": 7})
        lines.append(",".join(map(str, [name, owner_id, *cells])))
    file, moderator = ("roster.csv", "\n".join(lines).encode()), rng.choice(club.moderators)
    asked = await club.ask(
        moderator, "mod ki import", previews.an_import, stated, file=file, reason=_reason(rng)
    )
    if asked:
        club.imports.append(asked)
        await (club.confirm(asked) if everyone else answer(club, rng, asked))


async def _ask_to_undo_import(club, done):
    if "Undo the characters" not in buttons_of(done.message):
        return None
    shown = await club.press(done.member, done.message, changes=False, label="Undo the characters")
    return club.question(done.member, shown, "mod undo import", previews.an_undo, REVERSAL)


async def undo_import(club, rng):
    if club.imports:
        await answer(club, rng, await _ask_to_undo_import(club, rng.choice(club.imports[-3:])))


async def grant(club, rng):
    if not club.world.characters:
        return
    row = rng.choice(list(club.world.characters.values()))
    what, key, amount = rng.choice(
        [
            ("money", "money", rng.choice([-200, 300, 1200])),
            ("power", "power", 100),
            ("Earth dragonball", "dragonballs/Earth", 7),
            (ware := rng.choice(WARES), f"items/{ware}", rng.choice([-1, 1, 1])),
        ]
    )
    options = {"character": row["name"], "what": what, "amount": amount, "reason": _reason(rng)}
    await club.run(rng.choice(club.moderators), "mod ki grant", +Counter({key: amount}), **options)


async def approve(club, rng):
    if club.world.requests:
        request = rng.choice(club.world.requests)
        body = parsed(request["body"])
        makes = REVERSAL if body.get("undoes") else +goods(gains(body.get("change") or {}))
        other = next(each for each in club.moderators if each.id != request["user_id"])
        await club.run(other, "mod ki approve", makes, request=request["id"], reason=_reason(rng))


def _undoable(world):
    """Entries on the first page of their character's history."""
    seen, found = Counter(), []
    for entry in sorted(world.history, key=lambda entry: -entry["id"]):
        seen[number := entry["character_id"]] += 1
        listed = seen[number] <= 6 and number in world.characters
        if listed and entry["kind"] in ("play", "given", "stated"):
            found.append(entry)
    return found


async def _ask_to_flip(club, moderator, entry):
    """Undo an entry of a sheet's history, or restore it if it is undone."""
    if (row := club.world.characters.get(entry["character_id"])) is None:
        return None
    panel = await club.run(moderator, "mod ki sheet", changes=False, character=row["name"])
    await club.press(moderator, panel, changes=False, label="History")
    offered = [option["value"] for c in components_of(panel) for option in c.get("options", ())]
    value = next((each for each in offered if each.split()[0] == str(entry["id"])), None)
    if value is None:
        return None
    await club.pick(moderator, panel, value)
    return club.question(moderator, panel, "mod undo", previews.an_undo, REVERSAL)


async def undo(club, rng):
    if entries := _undoable(club.world):
        moderator = rng.choice(club.moderators)
        await answer(club, rng, await _ask_to_flip(club, moderator, rng.choice(entries)))


async def _ask_to_correct(club, moderator, match_id, result, reason="A slip"):
    check = partial(previews.a_correction, match_id, result)
    options = {"match": match_id, "result": result, "reason": reason}
    return await club.ask(moderator, "mod correct", check, REVERSAL, **options)


def _another_result(club, rng, match_id):
    return rng.choice([each for each in RESULTS if each != club.world.result(match_id)])


async def correct(club, rng):
    if club.world.entries:
        match_id, moderator = rng.choice(list(club.world.entries)), rng.choice(club.moderators)
        result = _another_result(club, rng, match_id)
        asked = await _ask_to_correct(club, moderator, match_id, result, _reason(rng))
        await answer(club, rng, asked)


def _impartial(club, rng, user_ids):
    return min(rng.sample(club.moderators, 2), key=lambda each: each.id in user_ids)


def _reversible(club, rng):
    """Acts on different things. Each is a pair of ways to ask: for the act, and for its reverse."""
    world, found = club.world, []
    for match_id in world.entries:
        ask = partial(
            _ask_to_correct, club, _impartial(club, rng, world.players(match_id)), match_id
        )
        results = _another_result(club, rng, match_id), world.result(match_id)
        found.append([partial(ask, result) for result in results])
    for entry in {entry["act_id"]: entry for entry in _undoable(world)}.values():
        moderator = _impartial(club, rng, [world.characters[entry["character_id"]]["owner_id"]])
        found.append([partial(_ask_to_flip, club, moderator, entry)] * 2)
    return found


async def there_and_back(club, rng):
    """One or two acts and their reverses. The same acts standing must give the same world."""
    acts = _reversible(club, rng)
    acts = rng.sample(acts, min(len(acts), rng.choice([1, 2])))
    start = club.world
    # What follows a corrected cup match is paired afresh when it is corrected back. That lets in
    # what waited for a battle, and walkovers are decided again by who is absent now.
    absent = start.bans or any(e["out"] or not e["user_id"] for e in start.entrants)

    def view():
        whole = club.world.as_members_see_it()
        return {key: value for key, value in whole.items() if not (absent and "cup" in key)}

    standing, seen = frozenset(), {frozenset(): view()}
    for number in [0, 1, 0, 1, 1, 0] if len(acts) == 2 else [0, 0] * len(acts):
        requests, asked = club.world.requests, await acts[number][number in standing]()
        if not (asked and await club.confirm(asked)) or club.world.requests != requests:
            return
        if start.open.keys() - club.world.open.keys() and start.waiting:
            return
        standing ^= {number}
        now = view()
        if standing in seen:
            club.applied["a world seen before"] += 1
            _check_same(seen[standing], now)
        seen[standing] = now


def _check_same(then, now):
    wrong = {k: (then.get(k), now.get(k)) for k in then | now if then.get(k) != now.get(k)}
    assert not wrong, f"It was and is: {wrong}"


async def close_season(club, rng):
    moderator = rng.choice(club.moderators)
    asked = await club.ask(moderator, "mod season", previews.a_season, reason=_reason(rng))
    await answer(club, rng, asked)


async def ban(club, rng):
    moderator = rng.choice(club.moderators)
    if banned := [club.members[b["user_id"]] for b in club.world.bans if b["user_id"] > 0]:
        await club.run(moderator, "mod unban", member=rng.choice(banned), reason="Served")
        return
    member, fate = rng.choice(club.players), rng.choice(["forfeit", "void"])
    options = {"member": member, "open_matches": fate, "reason": _reason(rng)}
    shown = await club.run(moderator, "mod ban", **options)
    check = partial(previews.a_ban, member.id)
    await answer(club, rng, club.question(moderator, shown, "mod ban", check))


async def end_match(club, rng):
    if club.world.open:
        match_id, result = rng.choice(list(club.world.open)), rng.choice(RESULTS)

        def ended(text, before, after):
            assert before.open.keys() - after.open.keys() == {match_id}
            assert after.result(match_id) == result

        options = {"match": match_id, "result": result, "reason": _reason(rng)}
        await answer(
            club, rng, await club.ask(rng.choice(club.moderators), "mod end", ended, **options)
        )


async def remove_character(club, rng):
    if club.world.characters:
        row, moderator = (
            rng.choice(list(club.world.characters.values())),
            rng.choice(club.moderators),
        )
        options = {"game": "ki", "profile": row["name"], "reason": _reason(rng)}
        check = partial(previews.a_deletion, row["id"])
        await answer(club, rng, await club.ask(moderator, "mod remove", check, **options))


async def hold_cup(club, rng):
    moderator = rng.choice(club.moderators)
    if running := [cup["id"] for cup in club.world.cups if cup["stage"] == "running"]:
        seeded = [e["user_id"] for e in club.world.entrants if e["cup_id"] == running[0]]
        if entrants := [club.members[each] for each in seeded if each]:
            member = rng.choice(entrants)

            def dropped(text, before, after):
                assert member.name in text or str(member.id) in text
                assert [
                    (e["cup_id"], e["user_id"])
                    for e in set(after.entrants) - set(before.entrants)
                    if e["user_id"] == member.id
                ] == [(running[0], member.id)]

            options = {"entrant": member.name, "cup": f"#{running[0]}", "reason": _reason(rng)}
            await answer(club, rng, await club.ask(moderator, "cup drop", dropped, **options))
        return
    options = rng.choice([{"game": "blob"}, {"game": "ki", "variant": "real battles"}])
    options |= {"format": rng.choice(["single", "double", "round-robin", "swiss"])}
    card = await club.run(moderator, "cup create", name=f"Cup {len(club.steps)}", **options)
    if "Join" in buttons_of(card):
        for member in rng.sample(list(club.members.values()), rng.randint(2, 4)):
            await club.press(member, card, label="Join")
        await club.run(moderator, "cup start", cup=f"#{club.world.cups[-1]['id']}")


async def pass_time(club, rng):
    """The clock jumps as if the machine had slept, so rests end and no turn runs out."""
    async with club.step("A day passes"):
        club.env.backend.advance_clock(25 * 3600)
        await club.env.settle()


async def restart(club, rng):
    async with club.step("The bot restarts", changes=False):
        await club.restart()


async def back_up_or_restore(club, rng):
    live = club.bot.db.path
    copy = live.with_name("copy.db")
    if club.backed_up is None:
        await backups.back_up(live, copy)
        club.backed_up, club.erased_since_backup = club.world, set()
        return
    async with club.step("The backup is restored", REVERSAL):
        club.connection.close()
        async with club.offline():
            shutil.move(copy, live)
        club.connect()
    then, club.backed_up = club.backed_up, None
    then.now = club.world.now
    for member in club.erased_since_backup:
        # A name can be struck from reasons only if the backup says that it is theirs.
        had_played = member.id in {seat["user_id"] for seat in then.seats}
        check_no_trace(club, member, by_name=had_played)
    if not club.erased_since_backup:
        _check_same(then.as_members_see_it(), club.world.as_members_see_it())
