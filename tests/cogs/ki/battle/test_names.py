"""A character's name: what it may be, and that battles follow it."""

import pytest

from data.ki.store import CHARACTERS
from tests.cogs.ki.admin.test_keeping import open_part, submit
from tests.cogs.ki.dojo import create, duel, say, sheet
from tests.cogs.ki.rosters.test_rosters import bring, roster
from tests.moderating import order
from tests.server import privately, text_of


async def fighters(server):
    return [player.name for player in (await server.match()).game.players]


@pytest.mark.parametrize("blank", ["\u2800", "\u3164 \uffa0", "\u115f\ufe0f\u0301"])
async def test_a_name_that_shows_as_nothing_is_refused_at_every_door(server, blank):
    alice, here = server.alice, server.channel
    await create(server, alice, "Goku")
    for answer in (
        await alice.slash(here, "ki create", name=blank),
        await alice.slash(here, "ki rename", name=blank),
        await alice.slash(here, "ki import", file=("a.yaml", f"name: {blank}\npower: 5".encode())),
        await submit(alice, await alice.slash(here, "ki import"), sheet=f"Name: {blank}"),
        await submit(server.mod, await open_part(server, "story"), name=blank),
    ):
        assert "visible character" in privately(answer)
    assert [character.name for _, character in await roster(server)] == ["Goku"]


async def test_a_blank_name_that_is_stored_already_still_plays(server):
    await create(server, server.alice, "Goku")
    async with server.bot.db.transaction() as tx:
        tx.run(
            "UPDATE profiles SET name = :n, body = json_set(body, '$.name', :n)", {"n": "\u3164"}
        )
    await server.alice.slash(server.channel, "ki train", stat="power")
    (stored,) = await CHARACTERS.owned(server.bot.db.read, server.guild.id, server.alice.id)
    assert (stored.body.name, stored.body.power) == ("\u3164", 1040)


async def test_a_fighter_renamed_in_a_real_battle_shows_as_they_are_now(server):
    await duel(server)
    await server.alice.slash(server.channel, "ki rename", name="Kakarot")
    await submit(server.mod, await open_part(server, "story", "Vegeta"), name="Prince")
    board = text_of(await say(server, server.alice, "0. wait\n1. punch"))
    assert "Kakarot" in board and "Prince" in board
    assert "Goku" not in board and "Vegeta" not in board
    await server.assert_replays()


async def test_fighters_are_told_apart_only_while_they_share_a_name(server):
    await duel(server)
    await server.bob.slash(server.channel, "ki rename", name="goku")
    assert await fighters(server) == ["Goku", "goku (Bob)"]
    await server.bob.slash(server.channel, "ki rename", name="Turles")
    assert await fighters(server) == ["Goku", "Turles"]


async def test_a_spar_follows_a_rename_that_is_approved_or_imported(server):
    await create(server, server.mod, "Goku")
    await create(server, server.bob, "vegeta")
    await server.duel("ki challenge", first=server.mod, spar=True)
    await submit(server.mod, await open_part(server, "story"), name="Kakarot")
    assert (await sheet(server, server.mod)).name == "Goku"
    colleague = server.member("Max", roles=[server.guild.roles["Staff"]])
    await order(server, "ki approve", colleague, request=1)
    await bring(server, "Name,Owner\nVegeta,Bob")
    assert await fighters(server) == ["Kakarot", "Vegeta"]
