"""From challenge to changed sheets. A new character's kick does 60, and a 15% blast costs 55."""

from bot.durations import DAY, HOUR
from rules.ki.combat.order import owed
from tests.cogs.ki.dojo import Screen, amend, create, decide, duel, play_round, say, sheet
from tests.server import buttons_of, privately, text_of

KICKS = dict.fromkeys(range(1, 6), "kick")


async def test_a_duel_across_a_restart_changes_both_sheets_once(server):
    await duel(server, vegeta={"wounds": 500, "items": ("Senzu Bean",)})
    await play_round(server, KICKS, {5: "Masenko"})
    report = await server.last_post()
    assert "Goku 850/1,000 ki, Vegeta 205/1,000 ki" in text_of(report)
    assert report.attachments
    await server.restart()
    await play_round(server, KICKS)

    decision = await server.last_post()
    assert buttons_of(decision) == {
        "Spare Vegeta": True,
        "Kill Vegeta": True,
        "Call a referee": True,
    }
    assert "victor" in privately(await server.bob.click(decision, label="Spare Vegeta"))
    asked = await server.alice.click(decision, label="Spare Vegeta")
    spoils = await server.alice.click(asked.response, label="Spare")
    assert (await sheet(server, server.alice)).exp == 0
    await server.restart()
    asked = await server.alice.select(spoils.response, ["steal: Senzu Bean, from seat 1"])
    await server.alice.click(asked.response, label="Steal")
    assert "+150 power" in text_of(await server.last_post())
    assert "over" in privately(await server.alice.click(decision, label="Spare Vegeta"))

    await server.restart()
    goku, vegeta = await sheet(server, server.alice), await sheet(server, server.bob)
    assert (goku.power, goku.ki, goku.exp, goku.items) == (1150, 1000, 2, ("Senzu Bean",))
    assert (vegeta.power, vegeta.ki, vegeta.exp, vegeta.items) == (1030, 0, 1, ())
    await server.assert_replays()


async def test_two_against_one_across_a_restart(server):
    await duel(server, vegeta={"wounds": 500})
    await create(server, server.carol, "Gohan", power=2000)
    sides = await server.carol.click(await server.last_post(), label="Join")
    await server.carol.click(sides.response, label="Help Goku")
    await play_round(server, {1: "kick"})
    assert "Vegeta is alone, and has 7 moves" in text_of(await server.last_post())
    await server.restart()
    vegeta = {1: "Masenko at Goku", 7: "kick at Gohan"}
    await play_round(server, {2: "kick"}, vegeta, {1: "intercept for Goku"})
    await play_round(server, {}, {}, KICKS)

    asked = await server.carol.click(await server.last_post(), label="Kill Vegeta")
    await server.carol.click(asked.response, label="Kill")
    goku, vegeta, gohan = [await sheet(server, m) for m in (server.alice, server.bob, server.carol)]
    assert (goku.power, goku.wounds, gohan.power, gohan.wounds) == (1150, 0, 2150, 75 + 60)
    assert (vegeta.power, vegeta.dead, gohan.record.kills) == (1045, True, 1)
    await server.assert_replays()


async def test_a_newcomer_spars_with_the_computer_to_the_end(server):
    await server.alice.slash(server.channel, "ki practice")
    while not (match := await server.match()).over:
        await play_round(server)
    assert match.run.outcome.winners == (1,)
    assert "Shadow" in text_of(await server.last_post())
    await server.assert_replays()


async def test_a_spar_starts_whole_and_changes_nothing(server):
    await duel(server, vegeta={"power": 100, "wounds": 100}, spar=True)
    before = await sheet(server, server.bob)
    assert (await server.match()).state.fighters[1].ki == 100
    await play_round(server, KICKS)
    assert (await server.match()).run.outcome.winners == (0,)
    assert await sheet(server, server.bob) == before
    assert (await sheet(server, server.alice)).exp == 0


async def test_the_clock_is_a_day_posts_waits_and_spares(server):
    await duel(server, vegeta={"wounds": 990})
    await server.env.advance_time(DAY + 1)
    assert "missed the deadline" in text_of(await server.last_post())
    await play_round(server, {2: "kick"})
    await server.env.advance_time(DAY + 1)
    vegeta = await sheet(server, server.bob)
    assert (vegeta.dead, vegeta.record.losses) == (False, 1)


async def test_the_loser_rests_and_is_shielded_and_a_rematch_that_day_pays_nothing(server):
    await duel(server, vegeta={"wounds": 990})
    await play_round(server, {1: "kick"})
    await decide(server, server.alice, "spare")

    async def challenge(member, opponent):
        return await member.slash(server.channel, "ki challenge", opponent=opponent)

    assert "must rest" in privately(await challenge(server.bob, server.alice))
    await server.env.advance_time(15 * HOUR + 1)
    assert "can't be attacked" in privately(await challenge(server.alice, server.bob))
    await amend(server, server.bob, wounds=1020, resting_until=None, rest_is_forced=False)
    await server.duel("ki challenge", server.bob, server.alice)
    await play_round(server, {}, {1: "kick"})
    await decide(server, server.alice, "spare")
    assert "already rewarded" in text_of(await server.last_post())
    assert (await sheet(server, server.alice)).power == 1150


async def test_a_character_is_in_one_real_battle_at_a_time(server):
    await duel(server)
    for name, options in (("ki challenge", {}), ("ki train", {"stat": "power"})):
        assert "is in a real battle" in privately(
            await server.alice.slash(server.channel, name, **options)
        )
    await create(server, server.alice, "Goten")
    assert not (await server.alice.slash(server.channel, "ki challenge")).response.ephemeral


async def test_the_dead_cannot_accept_or_join_a_battle_of_the_living(server):
    await create(server, server.carol, "Raditz", dead=True)
    await create(server, server.mod, "Piccolo")
    posted = await server.mod.slash(server.channel, "ki challenge")
    assert "only spar" in privately(await server.carol.click(posted.response, label="Accept"))
    await duel(server)
    sides = await server.carol.slash(await server.board(), "ki join")
    assert "only spar" in privately(await server.carol.click(sides.response, label="Help Goku"))
    assert len((await server.match()).seats) == 2


async def test_a_real_battle_needs_a_character(server):
    refused = await server.alice.slash(server.channel, "ki challenge")
    assert "no character" in privately(refused)
    assert (await server.alice.click(refused.response, label="Create")).modal


async def test_the_largest_report_fits_discords_limits(server):
    """Six fighters with the longest names and huge stats, each firing every move."""
    members = [server.alice, server.bob, *(server.member(f"M{n}") for n in range(4))]
    for seat, member in enumerate(members):
        await create(server, member, "*_" * 39 + f"{seat}x", power=10**15, speed=seat * 10**12)
    await server.duel("ki challenge")
    for seat, member in enumerate(members[2:]):
        sides = await member.slash(await server.board(), "ki join")
        await member.click(sides.response, custom_id=f"ki.join:1:{seat % 2}")
    while (match := await server.match()).state.round < 3 and not match.state.ending:
        seat, numbers = next(iter(owed(match.state).items()))
        move = f"Ki Blast at seat {(seat + 3) % 6}" if match.state.round == 2 else "wait"
        await say(
            server, members[seat], "\n".join(f"{n}. {move} - {'_' * 500}" for n in numbers if n)
        )
    messages = (await server.board()).history()
    assert all(len(embed) <= 6000 for message in messages for embed in message.embeds)
    report = Screen(server.alice, await server.alice.click(messages[-1], label="Full report"))
    whole = report.text
    while "Next" in report.buttons:
        await report.press("Next")
        whole += report.text
    assert (whole.count(" fires "), whole.count("Survivors")) == (30, 1)
