from data.store import ladders
from tests.cogs.ki import dojo
from tests.moderating import elsewhere, forfeit, order, really_play, win
from tests.server import buttons_of, components_of, privately, text_of


async def board(server, **options):
    return text_of(await server.carol.slash(server.channel, "leaderboard", **options))


async def test_a_first_win_moves_both_ratings_as_the_model_says(server):
    # Weng and Lin's update for two newcomers: mu 25 ± 2.635, sigma 8.066.
    await win(server, server.bob, server.alice)
    shown = await board(server, game="blob")
    assert "🥇 **Bob** · 1138 · 1 won, 0 lost\n🥈 **Alice** · 927 · 0 won, 1 lost" in shown
    assert "**Bob** · 1138" in await board(server)


async def test_each_server_and_game_has_a_ladder_of_its_own(server):
    await win(server, server.bob, server.alice)
    assert "Nobody has finished a rated match" in await board(server, game="brawl")
    assert "no ladder" in await board(server, game="foes")
    abroad, hall = elsewhere(server, server.bob.user)
    assert "Bob" not in text_of(await abroad.slash(hall, "leaderboard", game="blob"))


async def test_practice_and_spars_do_not_count(server):
    await server.alice.slash(server.channel, "blob practice")
    await forfeit(server, server.alice, await server.latest_id())
    await forfeit(server, server.alice, await server.duel("ki challenge", spar=True))
    assert (await server.match()).over
    assert "Nobody has finished a rated match" in await board(server)


async def test_stats_show_each_rival(server):
    for winner, loser in [("alice", "bob"), ("alice", "bob"), ("bob", "alice"), ("carol", "alice")]:
        await win(server, getattr(server, winner), getattr(server, loser))
    stats = privately(await server.bob.slash(server.channel, "stats", member=server.alice))
    assert "\n2 won, 2 lost" in stats
    assert (
        "vs **Bob** in Blob Fighter: 2 won, 1 lost\nvs **Carol** in Blob Fighter: 0 won, 1" in stats
    )
    only = privately(await server.alice.slash(server.channel, "stats", versus=server.carol))
    assert "Carol" in only
    assert "Bob" not in only


async def free_for_all(server):
    lobby = (await server.alice.slash(server.channel, "brawl lobby", players=3)).response
    for member in (server.bob, server.carol):
        asked = (await member.click(lobby, label="Join")).response
        await member.select(asked, [components_of(asked)[0]["options"][0]["value"]])
    await really_play(server, match_id := await server.latest_id())
    return match_id


async def test_a_free_for_all_has_one_winner_and_its_losers_have_not_met(server):
    match_id = await free_for_all(server)
    for member in (server.alice, server.bob):
        await forfeit(server, member, match_id)
    found = await ladders.ladder(server.bot.db.read, server.guild.id, "brawl", 0, 5, now=0)
    assert [(r.wins, r.losses) for r in found] == [(1, 0), (0, 1), (0, 1)]
    assert (await board(server, game="brawl")).count("🥈") == 2
    assert "vs **Bob**" not in privately(await server.alice.slash(server.channel, "stats"))


async def test_a_restored_draw_is_still_a_loss_for_one_who_was_out_before_it(server):
    async def records():
        found = await ladders.ladder(server.bot.db.read, server.guild.id, "brawl", 0, 5, now=0)
        return {r.name: (r.draws, r.losses, r.points) for r in found}

    match_id = await free_for_all(server)
    await forfeit(server, server.alice, match_id)
    await order(server, "end", match=match_id, result="draw")
    drawn = await records()
    assert [drawn[name][:2] for name in ("Alice", "Bob", "Carol")] == [(0, 1), (1, 0), (1, 0)]
    for result in ("#1", "void", "draw"):
        await order(server, "correct", match=match_id, result=result)
    assert await records() == drawn


async def test_a_long_ladder_shows_your_own_place_and_pages_privately(server):
    await win(server, server.alice, server.carol)
    async with server.bot.db.transaction() as tx:
        tx.run_many(
            "INSERT INTO ratings VALUES (?, ?, 'blob', ?, 30, 2, ?, 1, 0, 0)",
            [(n, server.guild.id, f"Ace {n}", 2000 - n) for n in range(1, 11)],
        )
    first = await server.carol.slash(server.channel, "leaderboard", game="blob")
    assert "`12.` **Carol**" in text_of(first)
    assert "Alice" not in text_of(first)
    second = await server.bob.click(first.response, label="Next")
    assert "`11.` **Alice**" in privately(second)
    assert buttons_of(second.response).items() >= {("Previous", True), ("Next", False)}


async def test_a_ki_team_shares_its_result_and_its_battle_replays(server):
    await dojo.create(server, server.carol, "Krillin")
    await dojo.duel(server)
    sides = await server.carol.slash(await server.board(), "ki join")
    await server.carol.click(sides.response, label="Help Goku")
    await dojo.play_round(server)
    await order(server, "end", match=await server.latest_id(), result="alice")
    stats = privately(await server.carol.slash(server.channel, "stats"))
    assert "vs **Bob** in Ki Battle: 1 won, 0 lost" in stats
    assert "Alice" not in stats
    step = (await server.bob.slash(server.channel, "match replay")).response
    assert "Krillin" not in text_of(step)
    while buttons_of(step)["Next"]:
        step = (await server.bob.click(step, label="Next")).response
    assert "Krillin" in step.content


async def test_a_fighter_who_is_out_has_no_share_in_a_draw(server):
    await forfeit(server, server.alice, await free_for_all(server))
    for member in (server.bob, server.carol):
        await member.slash(server.channel, "match draw")
    alice = privately(await server.alice.slash(server.channel, "stats"))
    assert "\n0 won, 1 lost" in alice
    assert "vs **Bob** in Brawl: 0 won, 1 lost" in alice
    bob = privately(await server.bob.slash(server.channel, "stats"))
    assert "vs **Alice** in Brawl: 1 won, 0 lost" in bob
    assert "vs **Carol** in Brawl: 0 won, 1 drawn, 0 lost" in bob
    assert "Lost" in privately(await server.alice.slash(server.channel, "match history"))
