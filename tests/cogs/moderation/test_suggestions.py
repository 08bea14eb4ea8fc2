from tests.moderating import ask, next_turn, order
from tests.server import components_of, privately


async def suggested(server, act, option, typed=""):
    found = await server.mod.autocomplete(server.channel, f"mod {act}", option, typed, match=1)
    return [choice["name"] for choice in found]


async def test_rewind_says_which_turns_were_undone_and_a_typed_one_is_the_standing_one(server):
    await server.duel()
    for _ in range(2):
        await next_turn(server, await server.match())
    await order(server, "rewind", match=1, turn="turn 2")
    await next_turn(server, await server.match())
    assert await suggested(server, "rewind", "turn") == [
        "Round 1, turn 3 (now)",
        "Round 1, turn 2 (1 back)",
        "Round 1, turn 1 (2 back)",
        "Round 1, turn 3 (undone by rewind 1)",
        "Round 1, turn 2 (undone by rewind 1)",
    ]
    await order(server, "rewind", match=1, turn="Round 1, turn 3 (undone by rewind 1)")
    assert await suggested(server, "rewind", "turn") == [
        "Round 1, turn 3 (now)",
        "Round 1, turn 2 (1 back)",
        "Round 1, turn 1 (2 back)",
        "Round 1, turn 3 (undone by rewind 2)",
        "Round 1, turn 2 (undone by rewind 2)",
        "Round 1, turn 3 (undone by rewind 1)",
    ]
    assert "back to Round 1, turn 2" in privately(
        await ask(server, "rewind", match=1, turn="turn 2")
    )


async def test_adjust_tells_the_two_sides_rhinos_apart_by_their_players(server):
    for member in (server.alice, server.bob):
        await member.slash(server.channel, "zomblobs army", name="Horns", units="Rhino")
    posted = await server.alice.slash(server.channel, "zomblobs challenge", army="Horns")
    asked = (await server.bob.click(posted.response, label="Accept")).response
    (horns,) = [o for o in components_of(asked)[0]["options"] if "Horns" in o["label"]]
    await server.bob.select(asked, [horns["value"]])
    assert {name.split("'")[0] for name in await suggested(server, "adjust", "value")} == {
        "Alice",
        "Bob",
    }
    unclear = privately(await ask(server, "adjust", match=1, value="rhino health", to=1))
    assert "can't tell" in unclear
    for typed in ("bob rhino health", "Bob’s Rhino health"):
        assert "Adjust: Bob's" in privately(await ask(server, "adjust", match=1, value=typed, to=1))
