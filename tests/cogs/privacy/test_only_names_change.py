"""An erasure changes no result, and nothing seats a member while it is under way."""

import pytest

from bot import privacy
from bot.delivery.sending import open_dm
from bot.ledger import rebuild
from data.db.database import StoreFailed
from tests.cogs.cups.steps import create, export, hold, play_out, playing
from tests.cogs.ki import dojo
from tests.cogs.ki.saga import steps as saga
from tests.cogs.privacy.test_privacy import NAME, assert_no_trace, delete
from tests.faults import wait
from tests.moderating import ask, confirm, forfeit, logged, order, really_play, win
from tests.server import privately, text_of


async def test_a_champion_keeps_their_place_in_the_cup_the_season_and_the_ladder(server):
    alice, bob, carol = server.alice, server.bob, server.carol
    await win(server, alice, bob)
    await win(server, bob, carol)
    await win(server, alice, carol)
    await order(server, "season")
    await win(server, alice, bob)
    await play_out(server, await hold(server, "round-robin"))

    async def screens():
        asked = [("leaderboard", {"game": "blob"}), ("leaderboard", {"season": "#1"})]
        asked += [("stats", {})]
        return [text_of(await bob.slash(server.channel, c, **options)) for c, options in asked]

    before, cup = await screens(), await export(server)
    assert cup["standings"][0] == "Alice" and "🥇 **Alice**" in before[1]
    await delete(server, alice)
    expected = [screen.replace("**Alice**", "A former member") for screen in before]
    assert [sorted(screen.splitlines()) for screen in await screens()] == [
        sorted(screen.splitlines()) for screen in expected
    ]
    assert (await export(server))["standings"] == ["A former member", *cup["standings"][1:]]
    assert await rebuild.faults(server.bot.db.read) == []


async def test_the_forfeit_counts_as_any_other_would(server):
    twin = server.member("Twin")
    for winner, loser in ((server.alice, server.bob), (server.carol, twin)):
        await win(server, loser, winner)
        await really_play(server, await server.duel(first=winner, second=loser))
    await forfeit(server, twin, await server.latest_id())
    await delete(server, server.bob)
    sql = "SELECT name, mu, wins, losses FROM ratings"
    rated = {name: rest for name, *rest in await server.bot.db.read.all(sql)}
    assert (rated["Alice"], rated["A former member"]) == (rated["Carol"], rated["Twin"])
    assert await rebuild.faults(server.bot.db.read) == []


async def test_a_banned_member_is_not_put_back_on_the_ladder(server):
    await win(server, server.alice, server.bob)
    await order(server, "ban", member=server.alice)
    await delete(server, server.alice)
    shown = text_of(await server.bob.slash(server.channel, "leaderboard", game="blob"))
    assert "🥇 **Bob**" in shown and "former member" not in shown


async def test_a_name_leaves_reasons_about_others_but_a_namesakes_stays(server):
    zyx, namesake = server.member(NAME), server.member(NAME)
    await order(server, "warn", member=server.bob, reason=f"Rude to {NAME}")
    await order(server, "pause", match=await server.duel(), reason=f"{NAME} complained")
    await server.duel(first=namesake)
    await order(server, "warn", member=namesake, reason=f"{NAME} was slow")
    await server.bob.slash(server.channel, "ki create", name="Goku")
    await order(server, "ki grant", character="Goku", what="power", amount=5, reason=f"Beat {NAME}")
    await delete(server, zyx)
    reasons = ["Rude to (deleted)", "(deleted) complained", f"{NAME} was slow", "Beat (deleted)"]
    assert [act.reason for act in await logged(server)] == reasons
    on_sheets = await server.bot.db.read.column("SELECT reason FROM ki_history WHERE reason != ''")
    assert on_sheets == ["Beat (deleted)"]


@pytest.mark.parametrize("crashes", [False, True])
async def test_nothing_seats_a_member_in_the_middle_of_their_erasure(server, monkeypatch, crashes):
    """The erasure stops after its forfeits, for as long as the cup and the members like."""
    zyx = server.carol = server.member(NAME)
    members = await hold(server, "round-robin", 4)
    other_cup = await create(server, name="Next Cup")
    challenge = (await server.bob.slash(server.channel, "blob challenge")).response

    async def disk_fails(*_):
        raise StoreFailed("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(privacy, "_erase_finished", disk_fails)
        patch.setattr(privacy, "_erase_account", disk_fails)
        await confirm(zyx, await zyx.slash(server.channel, "privacy delete"))
    await wait(server, 60)
    for card, label in ((other_cup, "Join"), (challenge, "Accept")):
        assert "still being deleted" in privately(await zyx.click(card, label=label))
    await order(server, "warn", member=server.bob)
    for match in await playing(server):
        await forfeit(server, members[max(match["players"])], match["match"])
    assert await server.bot.db.read.value(
        "SELECT count(*) = 0 FROM seats WHERE open AND (user_id IS NULL OR user_id = ?)", (zyx.id,)
    )
    await (server.restart() if crashes else delete(server, zyx))
    assert_no_trace(server, zyx)
    assert (await play_out(server, members))["standings"][0] == "Alice"


async def test_a_match_that_opened_after_the_question_is_not_forfeited_unasked(server):
    asked = await server.alice.slash(server.channel, "privacy delete")
    await server.duel()
    assert "You forfeit 1 open match" in privately(await confirm(server.alice, asked))
    assert not (await server.match()).over


async def test_a_dm_that_was_on_its_way_leaves_no_address_behind(server):
    zyx = server.member(NAME)
    await server.duel(first=zyx)
    await delete(server, zyx)
    assert await open_dm(server.bot, server.bot.db, zyx.id)
    assert_no_trace(server, zyx)


async def test_a_name_leaves_a_reason_that_waits_to_be_confirmed(server):
    zyx, match_id = server.member(NAME), await server.duel()
    asked = await ask(server, "end", match=match_id, result="void", reason=f"{NAME} saw it")
    await delete(server, zyx)
    assert_no_trace(server, zyx)
    await confirm(server.mod, asked)
    assert [act.reason for act in await logged(server)] == ["(deleted) saw it"]


async def test_a_victors_erasure_does_not_leave_the_loser_waiting_for_their_choice(server):
    await forfeit(server, server.bob, await dojo.duel(server))
    await delete(server, server.alice)
    assert (await server.match()).run.outcome.winners == (0,)
    vegeta = await dojo.sheet(server, server.bob)
    assert (vegeta.dead, vegeta.record.losses) == (False, 1)


async def test_a_game_master_is_not_told_that_they_forfeit_their_npcs_battle(server):
    await saga.bring(server, "Name,Owner\nTarro,Alice\nImp,NPC")
    await saga.raid(server, "Tarro vs Imp", [server.alice])
    for member, forfeits in ((server.mod, False), (server.alice, True)):
        asked = await member.slash(server.channel, "privacy delete")
        assert ("You forfeit" in privately(asked)) == forfeits
