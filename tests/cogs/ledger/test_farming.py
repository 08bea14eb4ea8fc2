from data.store import ladders
from tests.cogs.ki import dojo
from tests.faults import wait
from tests.moderating import forfeit, order, win
from tests.server import privately, text_of


async def rating(server, member):
    return await ladders.rating(server.bot.db.read, member.id, server.guild.id, "blob")


async def test_instant_forfeits_earn_nothing_cost_the_quitter_and_are_shown_to_moderators(server):
    assert "No pair" in privately(await server.mod.slash(server.channel, "mod pairs"))
    for _ in range(3):
        await forfeit(server, server.bob, await server.duel())
    assert await rating(server, server.alice) is None
    quitter = await rating(server, server.bob)
    assert (quitter.losses, quitter.points < 927) == (3, True)
    assert "3 never really played" in privately(await server.mod.slash(server.channel, "mod pairs"))


async def test_an_instant_draw_earns_nothing(server):
    await server.duel()
    for member in (server.alice, server.bob):
        await member.slash(server.channel, "match draw")
    assert (await server.match()).over
    assert await rating(server, server.alice) is None


async def test_each_repeat_against_one_opponent_earns_under_half_the_last(server):
    points = [1000]
    for _ in range(3):
        await win(server, server.alice, server.bob)
        points.append((await rating(server, server.alice)).points)
    first, second, third = (points[n + 1] - points[n] for n in range(3))
    assert first / 2 > second > 2 * third > 0
    await wait(server, 31 * 86400)
    await win(server, server.alice, server.bob)
    assert (await rating(server, server.alice)).points - points[-1] > second


async def test_characters_are_ranked_without_those_of_banned_members(server):
    for member, name, power in [(server.alice, "Goku", 1200), (server.bob, "Vegeta", 1300)]:
        await dojo.create(server, member, name, power=power)
    shown = text_of(await server.carol.slash(server.channel, "ki rankings"))
    assert shown.index("`1.` **Vegeta** · 1,300") < shown.index("`2.` **Goku** · 1,200")
    await order(server, "ban", member=server.bob)
    assert "Vegeta" not in text_of(await server.carol.slash(server.channel, "ki rankings"))
