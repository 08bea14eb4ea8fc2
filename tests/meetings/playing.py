"""What players do. Each act takes the club and a `Random`, and is one or more steps."""

from collections import Counter
from functools import partial

from rules.ki.combat.order import owed
from tests.cogs.ki.saga.steps import rule
from tests.meetings import previews
from tests.meetings.world import amounts, difference
from tests.server import buttons_of, components_of, text_of

WARES = ("Rice Ball", "Senzu Bean", "Weighted Clothing", "Dragon Radar")


async def answer(club, rng, question):
    """Confirm at once, or with a double press, or leave the question for later."""
    if question is None or rng.random() < 0.2:
        return False
    return await club.confirm(question, twice=rng if rng.random() < 0.15 else None)


def anyone(club, rng):
    return rng.choice([*club.players, *club.members.values()])


def new_name(club, digit=0):
    """Previews are read by name, so no two characters may share one."""
    return f"Hero{len(club.steps)}{digit}"


def _fit(world, member):
    sheet = world.active(member.id)
    return bool(sheet) and not sheet["rest_is_forced"] and sheet["shielded_until"] < world.now


def _rivals(club, rng, game):
    """Usually two who can fight, since a refused challenge tests little."""
    members, world = list(club.members.values()), club.world
    rng.shuffle(members)
    if game == "ki" and rng.random() < 0.9:
        busy = {u for n, m in world.open.items() if m["game"] == "ki" for u in world.players(n)}
        dead = {each.id for each in members if (world.active(each.id) or {}).get("dead")}
        members.sort(key=lambda m: (m.id in busy or not _fit(world, m), m.id in dead))
    return members[:2]


async def challenge(club, rng, game):
    first, second = _rivals(club, rng, game)
    card = await club.run(first, f"{game} challenge", opponent=second, clock="1d")
    if "Accept" in buttons_of(card):
        known = set(club.world.open)
        await club.press(second, card, label="Accept")
        await _maybe_play(club, rng, known)


async def host(club, rng):
    game, known = rng.choice(["ki", "blob"]), set(club.world.open)
    players = _rivals(club, rng, game)
    options = {"clock": "1d"} | ({"options": "no spar"} if game == "ki" else {})
    sides = " vs ".join(f"<@{each.id}>" for each in players)
    card = await club.run(rng.choice(club.moderators), "host", game=game, sides=sides, **options)
    for member in players:
        if "Ready" in buttons_of(card):
            await club.press(member, card, label="Ready")
    await _maybe_play(club, rng, known)


async def raid(club, rng):
    """Two players against an NPC, whom the game master fells so that there is loot to claim."""
    world, known = club.world, set(club.world.open)
    npcs = [row["name"] for n, row in world.characters.items() if world.sheet(n)["npc"]]
    players = [each for each in _rivals(club, rng, "ki") if world.active(each.id)]
    if not (npcs and players):
        return
    sides = f"{', '.join(world.active(each.id)['name'] for each in players)} vs {npcs[0]}"
    club.mod = min(club.moderators, key=lambda each: each in players)
    card = await club.run(club.mod, "host", game="ki", sides=sides, stakes="death")
    for member in players:
        if "Ready" in buttons_of(card):
            await club.press(member, card, label="Ready")
    for match_id in club.world.open.keys() - known:
        async with club.step(f"The game master fells the NPC of match {match_id}"):
            blow = {"seats": [len(players)], "what": "damage 100%", "reason": "A rockfall"}
            match = await rule(club, "Damage or effect", **blow)
        await _decide(club, rng, match)


async def _maybe_play(club, rng, known):
    for match_id in club.world.open.keys() - known:
        if rng.random() < 0.75:
            await play(club, rng, match_id)


async def play(club, rng, match_id=None):
    """Take an open match towards its end."""
    if not club.world.open:
        return
    match_id = match_id or rng.choice(list(club.world.open))
    match = await club.match(match_id)
    if not match.run.decided:
        if match.input_count == 0 and len(match.seats) == 2 and rng.random() < 0.85:
            await _trade_blows(club, match_id)
        seated = [club.members[seat.user_id] for seat in match.seats if seat.user_id]
        loser = rng.choice(seated)
        check = partial(_forfeited, match_id, loser.id)
        if not await answer(
            club, rng, await club.ask(loser, "match forfeit", check, match=match_id)
        ):
            return
    if match_id in club.world.open and rng.random() < 0.9:
        await _decide(club, rng, await club.match(match_id))


async def _trade_blows(club, match_id):
    """Enough moves for a result to count. They skip Discord, and are one step together."""
    async with club.step(f"The first turns of match {match_id} are played"):
        with club.env._bot_scope():
            async with club.bot.referee.edit(match_id) as edit:
                match = edit.match
                while do := _next_move(match):
                    edit.move(match.seats[match.run.waiting[0]].user_id, do)
        await club.env.settle()


def _next_move(match):
    if match.run.decided or match.paused_by or not match.seats[match.run.waiting[0]].user_id:
        return None
    if match.terms.game == "blob":
        return "no action" if match.turn < 3 else None
    if match.state.round > 1:
        return None
    numbers = owed(match.state)[seat := match.run.waiting[0]]
    return "\n".join(f"{n}. {'punch' if (seat, n) == (0, 1) else 'wait'}" for n in numbers)


def _forfeited(match_id, user_id, text, before, after):
    assert f"#{match_id}" in text and before.open.keys() - after.open.keys() <= {match_id}
    if match_id not in after.open and len(before.players(match_id)) == 2:
        assert after.result(match_id) == f"#{2 - before.players(match_id).index(user_id)}"


async def _decide(club, rng, match):
    """A victor kills the loser, or spares them and picks the spoils."""
    if not match.run.decided or not (victor_id := match.seats[match.run.waiting[0]].user_id):
        return
    victor, route = club.members[victor_id], rng.choice(["ki.kill", "ki.spare", "ki.spare"])
    wanted = f"{route}:{match.id}:{match.turn}:"
    posts = reversed((await club.board(match.id)).history())
    found = ((post, c["custom_id"]) for post in posts for c in components_of(post))
    post, button = next((each for each in found if each[1].startswith(wanted)), (None, None))
    if post is None:
        return
    shown = await club.press(victor, post, changes=False, custom_id=button)
    question = club.question(victor, shown, route, partial(_decided, match.id))
    if question and not await answer(club, rng, question):
        return
    if menus := [each for each in components_of(shown) if "options" in each]:
        spoils = [option["value"] for option in menus[0]["options"]]
        goods = [each for each in spoils if each.startswith(("rob", "steal"))]
        await club.pick(victor, shown, rng.choice(spoils + goods * 4))
        await answer(club, rng, club.question(victor, shown, "spoils", partial(_decided, match.id)))


def _decided(match_id, text, before, after):
    assert before.open.keys() - after.open.keys() <= {match_id}
    died = [n for n in after.characters if after.sheet(n)["dead"] > before.sheet(n)["dead"]]
    assert not died or "Kill" in text or before.waiting or len(before.players(match_id)) > 2


async def spend_time(club, rng):
    member = anyone(club, rng)
    sheet = club.world.active(member.id)
    if not sheet:
        await club.run(member, "ki create", name=new_name(club))
    elif sheet["dead"] and rng.random() < 0.7:
        await _revive(club, rng, member, sheet)
    elif rng.random() < 0.6:
        ware = rng.choice(WARES)
        await club.run(member, "ki shop", Counter([f"items/{ware}"]), buy=ware)
    elif sheet["items"] and sheet["wounds"]:
        await club.run(member, "ki use", item=rng.choice(sheet["items"]))
    elif rng.random() < 0.5:
        await club.run(member, "ki train", stat="power")
    else:
        finds = ["items/Rice Ball", "items/Senzu Bean", "dragonballs/Earth", "dragonballs/Namek"]
        await club.run(member, "ki search", Counter(finds, money=150))


async def _revive(club, rng, member, sheet):
    world = club.world
    held = {m: (world.active(m.id) or {}).get("dragonballs", {}) for m in club.members.values()}
    wishers = [each for each, balls in held.items() if balls.get("Earth", 0) >= 7]
    if wishers and rng.random() < 0.6:
        member, command = rng.choice(wishers), "ki revive wish"
        shown = await club.run(member, command, dragonballs="Earth", character=sheet["name"])
    else:
        shown = await club.run(member, command := "ki revive snake-way")

    def revived(text, before, after):
        changed = [n for n in after.characters if after.sheet(n)["dead"] != before.sheet(n)["dead"]]
        assert [after.characters[n]["name"] in text for n in changed] == [True]

    await answer(club, rng, club.question(member, shown, command, revived))


async def offer_trade(club, rng):
    world = club.world
    holders = [each for each in club.members.values() if (world.active(each.id) or {}).get("items")]
    seller, buyer = rng.choice(holders or [None]), anyone(club, rng)
    if seller in (None, buyer) or not world.active(buyer.id):
        return
    item = rng.choice(world.active(seller.id)["items"])
    price = min(world.active(buyer.id)["money"], rng.choice([100, 300, 1000]))
    shown = await club.run(seller, "ki sheet", changes=False)
    forms = {
        "Trade": {"member": [buyer]},
        "Zeni and amounts": {"gives": item, "gets_zeni": str(price)},
    }
    for label, typed in forms.items():
        if not buttons_of(shown).get(label):
            return
        shown = await club.fill_in(seller, shown, label, **typed)
    if label := next(
        (k for k, on in buttons_of(shown).items() if on and k.startswith("Offer")), None
    ):
        await club.press(seller, shown, changes=False, label=label)
        terms = {f"items/{item}": -1} | ({"money": price} if price else {})
        names = [world.active(each.id)["name"] for each in (seller, buyer)]
        club.offers.append((buyer, club.channel.last_message, names, terms))
        if rng.random() < 0.7:
            await accept_trade(club, rng)


async def accept_trade(club, rng):
    """The goods of the offer change hands once, or nothing does."""
    if not club.offers:
        return
    buyer, posted, (sells, buys), terms = club.offers.pop()
    ids = [
        c["custom_id"] for c in components_of(posted) if c["custom_id"].startswith("ki.trade_yes")
    ]
    before = club.world
    async with club.step(f"{buyer.name} accepts {terms} for {sells}"):
        answers = await club.race(rng, [(buyer, posted, each) for each in ids] * rng.choice([1, 2]))
    moved = {
        row["name"]: gained
        for n, row in before.characters.items()
        if (gained := difference(amounts(before.sheet(n)), amounts(club.world.sheet(n))))
    }
    done = any("The trade is done" in text_of(each) for each in answers)
    assert moved == ({sells: terms, buys: {key: -n for key, n in terms.items()}} if done else {})
    club.applied[f"trade: {'applied' if done else 'refused'}"] += 1


async def retire(club, rng):
    owned = [row for row in club.world.characters.values() if row["owner_id"]]
    if owned:
        row = rng.choice(owned)
        member, check = club.members[row["owner_id"]], partial(previews.a_deletion, row["id"])
        await answer(club, rng, await club.ask(member, "ki retire", check, character=row["name"]))


async def erase(club, rng):
    member = anyone(club, rng)

    def erased(text, before, after):
        previews.an_erasure(member.id, text, before, after)
        check_no_trace(club, member)
        club.erased_since_backup.add(member)

    await answer(club, rng, await club.ask(member, "privacy delete", erased))


def check_no_trace(club, member, by_name=True):
    """A running ban is all that may stay."""
    if member.id not in {ban["user_id"] for ban in club.world.bans}:
        stored = club.connection.serialize()
        name = [member.name.encode()] * by_name
        for trace in (*name, str(member.id).encode(), member.id.to_bytes(8, "big")):
            at = stored.find(trace)
            assert at < 0, f"{member.name} is still in {stored[max(0, at - 150) : at + 150]}"


async def confirm_late(club, rng):
    if len(club.questions) > 1 and rng.random() < 0.3:
        pair = rng.sample(club.questions, 2)
        if "privacy delete" not in {each.title for each in pair}:
            await club.confirm_together(rng, pair)
    elif club.questions:
        await club.confirm(rng.choice(club.questions), twice=rng if rng.random() < 0.15 else None)
