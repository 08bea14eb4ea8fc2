"""Techniques with effects, from a game master's list to the board and the sheets."""

from tests.cogs.ki.admin.test_keeping import boxes, submit
from tests.cogs.ki.dojo import duel, play_round, say, sheet
from tests.cogs.ki.rosters.test_rosters import bring
from tests.moderating import confirm
from tests.server import privately, text_of

LIST = """Technique,Type,Damage,Raises power,Effects,Aliases
Fang,melee,10%,,"Stun 1; poison 5% for 2 rounds",
Golden Form,form,,x50,,"GF, Gold"
"""


async def test_a_listed_technique_is_previewed_played_and_shown_across_a_restart(server):
    await bring(server, LIST)
    moves = {"moves": ("Fang", "Golden Form")}
    await duel(server, goku=moves, vegeta=moves)
    form = await server.alice.click(await server.last_post(), label="Post moves")
    preview = await server.alice.submit_modal(form, {"0": "GF", "1": "Fang"})
    assert "50,000 power and 50,000 ki" in privately(preview)
    await server.alice.click(preview.response, label="Post")
    await say(server, server.bob, "0. gold\n1. wait\n2. kick")
    await play_round(server, {5: "Fang"})
    await server.restart()
    board = await server.last_post()
    assert "Effects: stunned for 1 move, poison 2,500 (1 round)." in text_of(board)
    assert "**1.** as the board stands you are stunned" in text_of(board)
    assert "poison 2,500 (1 round)" in board.attachments[0].description
    assert [f.ki for f in (await server.match()).state.fighters] == [50_000, 50_000 - 12_500]


async def test_a_form_edits_effects_and_training_can_be_set_to_a_percent(server):
    card = (await server.mod.slash(server.channel, "mod ki moves", name="Borrowed Body")).response
    assert "the game master applies it" in text_of(card)
    form = await server.mod.click(card, label="Edit")
    numbers = boxes(form)["numbers"].replace("Effects: ", "Effects: speed -30% for 2 rounds, ")
    asked = await submit(server.mod, form, numbers=numbers, features=["solitary"])
    assert privately(asked).count("→") == 1
    await confirm(server.mod, asked)
    shown = await server.alice.slash(server.channel, "ki moves", move="Borrowed Body")
    assert "30% speed for the target, for this round and the next" in privately(shown)

    rule = {"game": "ki", "rule": "training gains power", "value": "2.5%", "reason": "Scale"}
    await confirm(server.mod, await server.mod.slash(server.channel, "mod rules set", **rule))
    await server.restart()
    await server.alice.slash(server.channel, "ki create", name="Goku")
    await server.alice.slash(server.channel, "ki train", stat="power")
    assert (await sheet(server, server.alice)).power == 1025
