import pytest

from bot.confirm import Outdated
from bot.ledger import rebuild
from bot.ledger.ladder import correcting
from bot.ledger.recount import Recount
from data.store import ledger
from tests.cogs.cups.steps import export, hold, play_out, playing
from tests.cogs.ki import dojo
from tests.faults import at_once
from tests.moderating import ask, confirm, elsewhere, forfeit, logged, order, win
from tests.server import buttons_of, privately, text_of


async def ladder(server, **options):
    return text_of(await server.carol.slash(server.channel, "leaderboard", game="blob", **options))


async def test_ratings_records_and_history_follow_a_correction_that_is_previewed(server):
    await win(server, server.alice, server.bob)
    before = await ladder(server)
    asked = await ask(server, "correct", match=1, result="Bob")
    # Two newcomers' first result is worth 1138 and 927.
    assert "Alice: from 1138 (1 won, 0 drawn, 0 lost) to 927" in privately(asked)
    assert await ladder(server) == before
    async with at_once(server):
        for _ in range(2):
            await server.mod.click(asked.response, label="Correct")
    assert "**Bob** · 1138 · 1 won, 0 lost\n🥈 **Alice** · 927" in await ladder(server)
    assert "Won (corrected)" in privately(await server.bob.slash(server.channel, "match history"))
    assert [act.act for act in await logged(server)] == ["correct"]
    assert "already counts" in privately(await ask(server, "correct", match=1, result="Bob"))
    await order(server, "correct", match=1, result="void")
    assert "Nobody has finished a rated match" in await ladder(server)
    assert await rebuild.faults(server.bot.db.read) == []
    await server.assert_replays()


async def test_only_a_finished_match_of_other_people_on_this_server_can_be_corrected(server):
    await server.duel(first=server.mod)
    assert "isn't over" in privately(await ask(server, "correct", match=1, result="void"))
    await forfeit(server, server.mod, 1)
    assert "another moderator" in privately(await ask(server, "correct", match=1, result="void"))
    stranger, hall = elsewhere(server, server.carol.user)
    abroad = await stranger.slash(hall, "mod correct", match=1, result="void", reason="Mine")
    assert "no match #1" in privately(abroad)


async def test_a_season_keeps_its_table_which_follows_corrections_and_bans(server):
    await win(server, server.alice, server.bob)
    closed = await order(server, "season", name="Winter")
    assert "**Alice** · 1138" in text_of(closed.followups[0])
    for options in ({}, {"game": "blob"}):
        empty = await server.carol.slash(server.channel, "leaderboard", **options)
        assert "last season's" in text_of(empty)
        assert "**Alice**" in privately(await server.carol.click(empty.response, label="Winter"))
    await win(server, server.alice, server.bob)
    await order(server, "correct", match=1, result="Bob")
    assert "🥇 **Bob** · 1138" in await ladder(server, season="winter")
    assert "🥇 **Alice** · 1138" in await ladder(server)
    assert "Champion of **Winter**" in privately(await server.bob.slash(server.channel, "stats"))
    await order(server, "ban", member=server.bob)
    for options in ({}, {"season": "Winter"}):
        assert "Bob" not in await ladder(server, **options)
    assert await rebuild.faults(server.bot.db.read) == []


async def test_a_cup_follows_a_correction_until_the_next_round_has_been_played(server):
    members = await hold(server)
    (first,) = await playing(server)
    winner, loser = first["players"]
    await forfeit(server, members[loser], 1)
    asked = await ask(server, "correct", match=1, result=loser)
    assert "paired again: match #2" in privately(asked)
    assert not (await server.match(2)).over
    await confirm(server.mod, asked)
    assert (await server.match(2)).run.ending.end == "void"
    (final,) = await playing(server)
    assert loser in final["players"]
    cup = await play_out(server, members)
    late = privately(await order(server, "correct", match=1, result=winner))
    assert "What can't change" in late
    assert "has been played: match #3" in late
    assert (await export(server))["standings"] == cup["standings"]
    runner_up = cup["standings"][1]
    assert f"title goes to {runner_up}" in privately(
        await order(server, "correct", match=3, result=runner_up)
    )
    titles = [
        text_of(await members[name].slash(server.channel, "stats")) for name in cup["standings"][:2]
    ]
    assert ["Champion" in text for text in titles] == [False, True]


async def test_ki_rewards_and_a_death_follow_a_correction(server):
    await dojo.duel(server)
    new = [await dojo.sheet(server, member) for member in (server.alice, server.bob)]
    await dojo.play_round(server, {1: "punch"})
    await dojo.play_round(server)
    await forfeit(server, server.bob, 1)
    asked = await server.alice.click(await server.last_post(), label="Kill Vegeta")
    await confirm(server.alice, asked)
    assert (await dojo.sheet(server, server.bob)).dead
    # A win earns 15% of the opponent's 1,000 power, and a loss 3%.
    assert (await dojo.sheet(server, server.alice)).power == 1150
    assert "alive again" in privately(await order(server, "correct", match=1, result="Vegeta"))
    goku, vegeta = [await dojo.sheet(server, member) for member in (server.alice, server.bob)]
    assert (goku.power, goku.record.losses, goku.record.kills) == (1030, 1, 0)
    assert (vegeta.power, vegeta.record.wins, vegeta.dead) == (1150, 1, False)
    await order(server, "correct", match=1, result="void")
    assert [await dojo.sheet(server, member) for member in (server.alice, server.bob)] == new


async def test_a_moderator_who_was_replaced_in_a_match_cannot_correct_it(server):
    colleague = server.member("Cleo", roles=[server.staff])
    await server.duel(first=server.mod)
    await order(server, "replace", colleague, match=1, player="#1", substitute=server.carol)
    await forfeit(server, server.carol, 1)
    assert "another moderator" in privately(await ask(server, "correct", match=1, result="void"))
    asked = await ask(server, "correct", colleague, match=1, result="void")
    assert "Correct" in buttons_of(asked.response)


async def test_a_recount_takes_in_results_that_came_meanwhile_but_no_other_change(server):
    db = server.bot.db

    async def recount(winners):
        mark = await ledger.mark(db.read, server.guild.id)
        added = await correcting(db.read, await server.match(1), winners)
        return await Recount.of(db.read, mark, added)

    async def apply(worked_out):
        async with db.transaction() as tx:
            await worked_out.enter(tx)
            await worked_out.write(tx)

    await win(server, server.alice, server.bob)
    reversal, rival = await recount((1,)), await recount(None)
    for winner in (server.bob, server.bob, server.carol):
        await win(server, winner, server.alice)
    await apply(reversal)
    assert "3 won, 0 lost" in await ladder(server)
    assert await rebuild.faults(db.read) == []
    with pytest.raises(Outdated):
        await apply(rival)
    before_erasure = await recount(None)
    await confirm(server.bob, await server.bob.slash(server.channel, "privacy delete"))
    with pytest.raises(Outdated):
        await apply(before_erasure)
