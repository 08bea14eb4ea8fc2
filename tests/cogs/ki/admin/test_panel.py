"""Grants to many, races and the approval of new characters, with no reason typed."""

import base64
import zlib

from bot.durations import now
from bot.posts import Button, Post
from data.store import drafts
from data.store.outbox import About, Lane
from rules.values import Frozen
from tests.cogs.ki.dojo import Screen, create, duel, sheet
from tests.moderating import confirm, order
from tests.server import privately, text_of


async def test_a_grant_to_everyone_waits_for_battles_and_is_undone_whole(server):
    everyone = server.alice, server.bob, server.carol, server.mod
    match_id = await duel(server)
    await create(server, server.carol, "Pan", money=7)
    await create(server, server.mod, "Kami")

    async def money():
        return [(await sheet(server, member)).money for member in everyone]

    mod = await Screen.open(server, server.mod, "mod ki panel")
    await mod.press("To everyone")
    await mod.submit(what="money", amount="100")
    assert "4 characters" in mod.text
    await mod.press("Grant")
    assert await money() == [0, 0, 107, 0]
    await order(server, "end", match=match_id, result="void")
    assert await money() == [100, 100, 107, 0]
    assert "Kami" in privately(await server.mod.slash(server.channel, "mod ki requests"))
    await mod.press("Undo", "Undo")
    assert await money() == [0, 0, 7, 0]
    logged = "SELECT DISTINCT reason FROM mod_log WHERE act LIKE 'ki %'"
    assert await server.bot.db.read.column(logged) == [""]


async def test_a_grant_to_a_role_reaches_only_its_members_who_can_take_it(server):
    role = server.guild.create_role("Saiyans")
    rich, poor = [server.member(name, roles=[role]) for name in ("Dana", "Eli")]
    for member, money in ((rich, 50), (poor, 5), (server.alice, 50)):
        await create(server, member, f"C{member.id}", money=money)
    asked = await server.mod.slash(
        server.channel, "mod ki grant", what="money", amount=-10, role=role
    )
    assert "Left out" in text_of(asked)
    await confirm(server.mod, asked)
    assert [(await sheet(server, m)).money for m in (rich, poor, server.alice)] == [40, 5, 50]
    assert "either" in privately(
        await server.mod.slash(server.channel, "mod ki grant", what="money")
    )


async def test_a_new_character_starts_with_their_races_sheet_once_approved(server):
    mod = await Screen.open(server, server.mod, "mod ki panel")
    await mod.press("Races", "Add a race")
    typed = {
        "numbers": "Power: 2k\nSpeed: 70\nZeni: 5",
        "moves": "masenko",
        "items": "rice ball x2",
    }
    await mod.submit(name="Namekian", **typed)
    await mod.press("Apply")
    mod = await Screen.open(server, server.mod, "mod ki panel")
    await mod.press("Approve new characters", "Apply")

    bob = await Screen.open(server, server.bob, "ki create", name="Piccolo")
    await bob.submit(name="Piccolo", race=["Namekian"])
    assert "still waits" in privately(await server.bob.slash(server.channel, "ki sheet"))
    mod = await Screen.open(server, server.mod, "mod ki requests")
    assert "the new character Piccolo" in mod.text
    await mod.press("Approve")
    assert "Reason" not in server.channel.last_message.content
    made = await sheet(server, server.bob)
    assert (made.power, made.speed, made.endurance, made.money) == (2000, 70, 400, 5)
    assert (made.moves, made.items) == (("Masenko",), ("Rice Ball",) * 2)
    assert made.details == {"Race": "Namekian"}

    file = ("a.csv", b"Name,Race,Speed,Status\nNail,namekian,9,hiatus\nPan,Saiyan,9,alive")
    await confirm(
        server.mod, await server.mod.slash(server.channel, "mod ki import", file=file, reason="x")
    )
    sql = "SELECT body ->> 'power', body ->> 'speed', body ->> 'hiatus' FROM profiles WHERE id > 1"
    assert list(map(tuple, await server.bot.db.read.all(sql))) == [(2000, 9, 1), (1000, 9, 0)]


class OldRemoval(Frozen):
    move: str
    author_id: int
    reason: str


class OldImport(Frozen):
    guild_id: int
    reason: str
    source: str
    packed: str
    owners: dict[str, int]


async def test_the_confirm_buttons_of_0_2_0_ask_again_and_then_work(server):
    async def press(member, custom_id):
        post = Post(content="Sure?", rows=((Button(label="Yes", id=custom_id),),))
        await server.bot.outbox.send(Lane("channel", server.channel.id), post, About())
        await server.env.settle()
        await confirm(member, await member.click(server.channel.last_message, label="Yes"))

    async def newest(column):
        return await server.bot.db.read.value(f"SELECT {column} FROM ki_history ORDER BY id DESC")

    await create(server, server.alice, "Goku", dead=True)
    await press(server.alice, "ki.snake:1")
    assert not (await sheet(server, server.alice)).dead
    await press(server.mod, f"mod.ki_undone:{await newest('id')}")
    assert (await sheet(server, server.alice)).dead

    await server.alice.slash(server.channel, "ki propose", name="Nova", kind="ki", damage=12)
    await server.mod.slash(server.channel, "mod ki approve", request=1)
    raw = base64.b64encode(zlib.compress(b"Name,PL\nPan,7")).decode()
    async with server.bot.db.transaction() as tx:
        old = OldRemoval(move="Nova", author_id=server.alice.id, reason="x")
        removal = await drafts.save(tx, server.mod.id, old, now())
        old = OldImport(guild_id=server.guild.id, reason="x", source="a.csv", packed=raw, owners={})
        upload = await drafts.save(tx, server.mod.id, old, now())
    await press(server.mod, f"mod.remove_move:{removal}")
    assert not (await sheet(server, server.alice)).knows("Nova")
    await press(server.mod, f"mod.ki_import:{upload}")
    names = "SELECT name FROM profiles"
    assert sorted(await server.bot.db.read.column(names)) == ["Goku", "Pan"]
    await press(server.mod, f"mod.ki_unimported:{await newest('act_id')}")
    await press(server.alice, "ki.retire:1")
    assert await server.bot.db.read.column(names) == []
