"""The moderators' panels, claims, pasted sheets, proposals and portraits."""

import io

import discord
import pytest
from PIL import Image

from bot import privacy
from bot.durations import HOUR, now
from tests.cogs.ki.dojo import create, duel, sheet
from tests.cogs.ki.rosters.test_rosters import bring
from tests.moderating import confirm, elsewhere, logged, order
from tests.server import components_of, privately, text_of


def boxes(form):
    """What a form's text boxes hold when it opens."""
    parts = (row["component"] for row in form.modal["components"])
    return {part["custom_id"]: part.get("value", "") for part in parts if part["type"] == 4}


async def submit(member, form, **typed):
    held = boxes(form) | ({"reason": "Why not"} if "reason" in boxes(form) else {})
    return await member.submit_modal(form, held | typed)


async def panel(server, name="Goku"):
    return (await server.mod.slash(server.channel, "mod ki sheet", character=name)).response


async def open_part(server, part, name="Goku"):
    return await server.mod.select(await panel(server, name), [part])


async def undo(server, place=0):
    history = await server.mod.click(await panel(server), label="History")
    line = components_of(history.response)[0]["options"][place]["value"]
    return await confirm(server.mod, await server.mod.select(history.response, [line]))


def listed(server, name):
    content = server.bot.content.for_server("ki", server.guild.id)
    return next((entry for entry in (*content.moves, *content.items) if entry.name == name), None)


async def test_a_moderator_sets_anything_and_leaves_alone_what_they_did_not_edit(server):
    await create(server, server.alice, "Goku", details={"Race": "Human", "Age": "9"})
    form = await open_part(server, "stats")
    await server.alice.slash(server.channel, "ki train", stat="speed")
    await submit(server.mod, form, power="9,001")
    await submit(
        server.mod, await open_part(server, "belongings"), moves="", dragonballs="Namek x7"
    )
    await submit(server.mod, await open_part(server, "story"), details="Race: Saiyan\nClan: Son")
    lines = {"standing": "Status: dead\nIs master: yes", "record": "Wins: 3", "timers": "Hell: 2h"}
    await submit(server.mod, await open_part(server, "status"), **lines)
    goku = await sheet(server, server.alice)
    assert (goku.power, goku.speed, goku.moves, goku.dragonballs) == (9001, 530, (), {"Namek": 7})
    assert (goku.details, goku.record.wins) == ({"Race": "Saiyan", "Clan": "Son"}, 3)
    assert goku.master and goku.realm(now() + HOUR) == "in Hell" != goku.realm(now() + 3 * HOUR)
    assert (await logged(server))[0].detail == "Goku: Power level: 1,000 → 9,001"


async def test_a_refused_form_opens_again_as_it_was_typed(server):
    await create(server, server.alice, "Goku")
    refused = await submit(server.mod, await open_part(server, "stats"), power="0", speed="7")
    assert "Power level: must be at least 1." in privately(refused)
    await server.restart()
    await submit(server.mod, await server.mod.click(refused.response, label="Fix it"), power="2")
    goku = await sheet(server, server.alice)
    assert (goku.power, goku.speed) == (2, 7)


async def test_undoing_a_change_keeps_what_was_gained_since(server):
    await create(server, server.alice, "Goku")
    await order(server, "ki grant", character="Goku", what="power", amount=500)
    await server.alice.slash(server.channel, "ki train", stat="power")
    await undo(server, 1)
    assert (await sheet(server, server.alice)).power == 1040
    history = text_of(await server.mod.click(await panel(server), label="History"))
    assert "Power level: 1,500 → 1,540" in history and "undone" in history


async def test_words_change_at_once_during_a_battle_and_numbers_wait(server):
    await duel(server)
    assert "waits until match #1" in text_of(
        await submit(server.mod, await open_part(server, "stats"), power="5")
    )
    assert (await sheet(server, server.alice)).power == 1000
    await submit(server.mod, await open_part(server, "story"), name="Kakarot")
    assert (await server.match()).game.players[0].name == "Kakarot"


async def test_a_transfer_can_be_undone_and_erasure_leaves_no_trace_of_it(server):
    await create(server, server.alice, "Goku")
    await submit(
        server.mod,
        await server.mod.click(await panel(server), label="Transfer"),
        owner=[server.bob],
    )
    assert (await sheet(server, server.bob)).name == "Goku"
    await undo(server)
    assert (await sheet(server, server.alice)).name == "Goku"
    await bring(server, f"Name,Owner\nStray,{10**17 + 1}")
    adapter, read = server.bot.referee.adapters["ki"], server.bot.db.read
    for user_id in (server.bob.id, server.mod.id, 10**17 + 1):
        assert await adapter.export_member(read, user_id)
        await privacy.erase(server.bot, user_id, ())
        rows = await read.all("SELECT * FROM ki_history, profiles")
        assert str(user_id) not in str([tuple(row) for row in rows])


async def test_the_first_claim_to_be_approved_wins(server):
    await create(server, server.carol, "Goku")
    await bring(server, "Name,Owner\nGoku,gone")
    for member in (server.alice, server.bob):
        await member.slash(server.channel, "ki claim", character="Goku")
    assert "already" in privately(
        await server.bob.slash(server.channel, "ki claim", character="Goku")
    )
    queue = await server.mod.slash(server.channel, "mod ki requests")
    queue = await server.mod.click(queue.response, label="Approve")
    assert "has an owner by now" in privately(
        await server.mod.click(queue.response, label="Approve")
    )
    await submit(server.mod, await server.mod.click(queue.response, label="Reject"))
    assert "rejected your request" in server.channel.last_message.content
    assert (await sheet(server, server.alice)).name == "Goku"


async def test_a_change_to_a_moderators_own_character_needs_a_second_moderator(server):
    await create(server, server.mod, "Goku")
    asked = await order(server, "ki grant", character="Goku", what="power", amount=500)
    assert "second moderator" in privately(asked)
    await submit(server.mod, await open_part(server, "gains"), money="9")
    assert "another moderator" in privately(await order(server, "ki approve", request=1))
    await server.mod.slash(server.channel, "ki train", stat="power")
    await order(
        server, "ki approve", server.member("Max", roles=[server.guild.roles["Staff"]]), request=1
    )
    goku = await sheet(server, server.mod)
    assert (goku.power, goku.money) == (1540, 0)


async def test_an_owner_acts_alone_until_they_have_a_moderator(server):
    user = server.env.create_user("Olive")
    guild = server.env.create_guild("Small", owner=user)
    staff = guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    olive, hall = guild.add_member(user), guild.create_text_channel("hall")
    await server.env.settle()
    await olive.slash(hall, "ki create", name="Goku")
    grant = {"character": "Goku", "what": "exp", "reason": "Mine"}
    assert "Exp: 0 → 1" in privately(await olive.slash(hall, "mod ki grant", **grant))
    guild.add_member(server.env.create_user("zed"), roles=[staff])
    assert "second moderator" in privately(await olive.slash(hall, "mod ki grant", **grant))


async def test_a_moderator_cannot_reach_another_servers_sheet(server):
    await create(server, server.alice, "Goku")
    stranger, hall = elsewhere(server, server.env.create_user("Stranger"))
    await server.env.settle()
    assert "on this server" in privately(await stranger.slash(hall, "mod ki sheet", character="#1"))


async def test_a_banned_member_cannot_train_search_or_shop(server):
    await create(server, server.alice, "Goku", money=500)
    before = await sheet(server, server.alice)
    await order(server, "ban", member=server.alice)
    for name, options in {
        "train": {"stat": "power"},
        "search": {},
        "shop": {"buy": "Feint"},
    }.items():
        assert "banned" in privately(
            await server.alice.slash(server.channel, f"ki {name}", **options)
        )
    assert await sheet(server, server.alice) == before


async def test_two_members_characters_of_one_name_are_told_apart(server):
    await create(server, server.alice, "Goku", dragonballs={"Earth": 7})
    await create(server, server.bob, "Goku", dead=True, wounds=1000)
    offered = await server.carol.autocomplete(server.channel, "ki sheet", "character", "go")
    assert [choice["name"] for choice in offered] == ["Goku (Alice) · #1", "Goku (Bob) · #2"]
    asked = await server.carol.slash(server.channel, "ki sheet", character="goku")
    assert "#1 (Alice) or #2 (Bob)" in privately(asked)
    wish = {"dragonballs": "Earth", "character": offered[1]["name"]}
    said = text_of(await server.alice.slash(server.channel, "ki revive wish", **wish))
    assert f"**Goku** ({server.bob.mention}) lives again. With no ki left" in said


@pytest.mark.parametrize(
    "text",
    [
        "Name: Pan\nPower level: 1,200\nMoves: Masenko, Jump\nItems: Rice Ball x2\n"
        "Race: Saiyan\nBio: Small.\n\nFierce.",
        "[center]~ My sheet ~[/center]\n[b]Name:[/b] Pan\n**Race**: Saiyan\n\n## Stats\n"
        "- PL = 1.2k | Owner: me\n__Techniques__\n1. Masenko (20%)\n2. Jump - up\n-----\n"
        "Inventory:\n- Rice Ball: 2\nBackstory:\nSmall.\n\nFierce.",
    ],
    ids=["plain", "forum"],
)
async def test_a_pasted_sheet_waits_for_approval(server, text):
    await submit(server.alice, await server.alice.slash(server.channel, "ki import"), sheet=text)
    await order(server, "ki approve", request=1)
    pan = await sheet(server, server.alice)
    assert (pan.name, pan.power, pan.moves) == ("Pan", 1200, ("Masenko", "Jump"))
    assert (pan.items, pan.details, pan.bio) == (
        ("Rice Ball",) * 2,
        {"Race": "Saiyan"},
        "Small.\n\nFierce.",
    )


async def test_a_pasted_sheet_with_a_mistake_is_kept(server):
    text = "Name: Pan\nPower: lots"
    refused = await submit(
        server.alice, await server.alice.slash(server.channel, "ki import"), sheet=text
    )
    assert boxes(await server.alice.click(refused.response, label="Fix it")) == {"sheet": text}


@pytest.mark.parametrize(
    ("kind", "amount", "does"),
    [
        ("defence", None, "stops 100% of physical and 50% of ki"),
        ("dodge", None, "avoids attacks"),
        ("feint", None, "makes a physical attack undodgeable, free"),
        ("support", 3, "+3% to physical"),
        ("healing", 10, "heals you or an ally by 10%"),
        ("transformation", 20, "costs 5%, +20% power, +20% speed"),
    ],
)
async def test_a_player_proposes_a_harmless_move(server, kind, amount, does):
    await create(server, server.alice, "Goku")
    options = {"name": "Trick", "kind": kind} | ({"amount": amount} if amount else {})
    assert does in privately(await server.alice.slash(server.channel, "ki propose", **options))
    await order(server, "ki approve", request=1)
    await server.alice.slash(server.channel, "ki practice")
    assert "Trick" in (await server.match()).game.setup.learnt[0]


@pytest.mark.parametrize(
    ("kind", "typed", "holds"),
    [
        ("physical", {"numbers": "Damage: 9%"}, {"damage": 9}),
        (
            "ki",
            {"numbers": "Damage: 40", "features": ["immune"]},
            {"immune": True, "solitary": False},
        ),
        ("defence", {"numbers": "Blocks ki: 80"}, {"blocks": {"physical": 0, "ki": 80}}),
        ("support", {"features": ["free", "undodgeable"]}, {"free": True, "undodgeable": True}),
        ("healing", {"numbers": "Heals: 20\nPer battle: 1"}, {"heals": 20, "per_battle": 1}),
        ("transformation", {"numbers": "Raises power: 50\nUpkeep: 5"}, {"upkeep": 5}),
        ("item", {"numbers": "Price: 1,500\nRadar: 5"}, {"price": 1500, "radar": 5}),
    ],
)
async def test_a_moderator_adds_every_kind_by_form(server, kind, typed, holds):
    menu = (await server.mod.slash(server.channel, "mod ki moves")).response
    form = await server.mod.select(menu, [kind])
    await confirm(server.mod, await submit(server.mod, form, name="Trick", **typed))
    assert listed(server, "Trick").model_dump(include=set(holds)) == holds


async def test_a_move_is_edited_and_removed_and_its_sheets_keep_it_struck_out(server):
    await create(server, server.alice, "Goku")
    card = (await server.mod.slash(server.channel, "mod ki moves", name="masenko")).response
    form = await server.mod.click(card, label="Edit")
    numbers = boxes(form)["numbers"].replace("Damage: 20", "Damage: 22")
    asked = await submit(server.mod, form, numbers=numbers, features=["solitary"])
    assert privately(asked).count("→") == 1
    await confirm(server.mod, asked)
    assert listed(server, "Masenko").damage == 22
    removed = await confirm(server.mod, await server.mod.click(card, label="Remove"))
    assert "~~Masenko~~" in privately(await server.alice.slash(server.channel, "ki sheet"))
    await server.alice.slash(server.channel, "ki practice")
    assert "Masenko" not in (await server.match()).game.players[0].moves
    await confirm(server.mod, await server.mod.click(removed.response, label="Undo"))
    assert "~~" not in privately(await server.alice.slash(server.channel, "ki sheet"))


async def test_an_uploaded_portrait_lasts_and_a_signed_link_is_sent_without_its_expiry(server):
    link = "https://cdn.discordapp.com/attachments/1/2/goku.png"
    made = await server.alice.slash(
        server.channel, "ki create", name="Goku", portrait=f"{link}?ex=1&hm=2"
    )
    assert made.response.embeds[0].thumbnail.url == link
    refused = await server.alice.slash(server.channel, "ki edit", picture=("a.png", b"words"))
    assert "can't open that as a picture" in privately(refused)
    photo = io.BytesIO()
    Image.new("RGB", (1000, 500), "red").save(photo, "JPEG")
    await server.alice.slash(server.channel, "ki edit", picture=("a.jpg", photo.getvalue()))
    await submit(server.alice, await server.alice.slash(server.channel, "ki edit"), bio="New")
    await server.restart()
    (file,) = (
        await server.bob.slash(server.channel, "ki sheet", character="Goku")
    ).response.attachments
    assert Image.open(io.BytesIO(await file.read())).size == (256, 128)
    await submit(server.mod, await open_part(server, "story"), portrait="")
    assert not (await server.alice.slash(server.channel, "ki sheet")).response.attachments


async def test_erasure_takes_along_a_request_about_the_members_character(server):
    await create(server, server.alice, "Goku")
    form = await server.mod.click(await panel(server), label="Transfer")
    assert "waits" in text_of(await submit(server.mod, form, owner=[server.mod]))
    await confirm(server.alice, await server.alice.slash(server.channel, "privacy delete"))
    assert "No Ki requests" in privately(await server.mod.slash(server.channel, "mod ki requests"))
