from data.namesakes import told_apart
from tests.cogs.cups.steps import create, export
from tests.moderating import forfeit, order, win
from tests.server import privately, text_of


def test_only_namesakes_are_marked_and_by_as_many_digits_as_it_takes():
    people = [
        (10_1234, "Alex"),
        (21_1234, "alex"),
        (5678, "Bo (1999)"),
        (None, "Sam"),
        (4321, "Sam"),
    ]
    names = told_apart(people)
    assert [*names.values()] == ["Alex (01234)", "alex (11234)", "Bo (1999)", "Sam", "Sam (4321)"]
    assert [*told_apart([(10_1234, "Alex (01234)")]).values()] == ["Alex"]


async def test_two_alexes_are_told_apart_in_matches_ladders_history_and_cups(server):
    one, other = (server.member(f"alex_{letter}", nick="Alex") for letter in "ab")
    first, second = (f"Alex ({str(member.id)[-4:]})" for member in (one, other))
    for alex in (one, other):
        await win(server, alex, server.bob)
    for command in ("leaderboard", "stats", "match history"):
        shown = text_of(await server.bob.slash(server.channel, command))
        assert (shown.count(first), shown.count(second)) == (1, 1), command

    card = await create(server, places=3)
    for alex in (one, other):
        joined = await alex.click(card, label="Join")
    assert f"{first}, {second}" in text_of(joined)
    await server.mod.slash(server.channel, "cup start")
    assert f"{first} is {one.mention}" in "".join(map(text_of, server.channel.history()))
    await server.restart()
    await forfeit(server, one, 3)
    assert f"**{second}** wins" in text_of(await server.last_post())
    assert (await export(server))["standings"] == [second, first]
    assert f"to a win for {first}" in privately(
        await order(server, "correct", match=3, result=first)
    )
    await server.assert_replays()
