import pytest

from rules.dice import commitment
from tests.server import buttons_of, privately, text_of


async def post(server, **options):
    return (await server.alice.slash(server.channel, "blob challenge", **options)).response


async def test_a_challenge_pings_its_opponent_and_only_they_can_accept(server):
    posted = await post(server, opponent=server.bob)
    assert [user.id for user in posted.message.mentions] == [server.bob.id]
    assert {"Accept", "Decline"} <= set(buttons_of(posted))
    assert "someone else" in privately(await server.carol.click(posted, label="Accept"))
    assert "your own" in privately(await server.alice.click(posted, label="Accept"))
    assert "aren't part" in privately(await server.carol.click(posted, label="Decline"))
    assert "Only the member" in privately(await server.bob.click(posted, label="Withdraw"))
    assert await server.latest_id() is None

    await server.restart()
    await server.bob.click(posted, label="Accept")
    match = await server.match()
    assert [seat.user_id for seat in match.seats] == [server.alice.id, server.bob.id]
    assert match.terms.clock == 60
    assert buttons_of(posted) == {}
    assert commitment(match.seed) not in "".join(map(text_of, server.channel.history()))
    assert match.seed not in server.env.transcript()


async def test_anyone_may_accept_an_open_challenge(server):
    await server.carol.click(await post(server, clock="3d"), label="Accept")
    match = await server.match()
    assert (match.seats[1].name, match.terms.clock) == ("Carol", 3 * 86400)


@pytest.mark.parametrize(
    ("who", "label", "said"), [("bob", "Decline", "declined"), ("alice", "Withdraw", "withdrew")]
)
async def test_a_challenge_can_be_turned_down_or_taken_back(server, who, label, said):
    posted = await post(server, opponent=server.bob)
    await getattr(server, who).click(posted, label=label)
    assert said in posted.content
    assert buttons_of(posted) == {}
    assert await server.bot.db.read.value("SELECT count(*) FROM challenges") == 0


async def test_a_quick_challenge_expires_after_a_quarter_of_an_hour(server):
    posted = await post(server)
    await server.env.advance_time(15 * 60)
    await server.bob.click(posted, label="Accept")
    assert "expired" in posted.content
    assert await server.latest_id() is None


async def test_bad_challenges_get_a_private_reason(server):
    robot = server.guild.add_member(server.env.create_user("Robot", bot=True))
    for options, reason in [
        ({"opponent": server.alice}, "yourself"),
        ({"opponent": robot}, "Bots can't"),
        ({"clock": "soon"}, "length of time"),
        ({"clock": "10"}, "needs a unit"),
        ({"clock": "1s"}, "from 10 seconds to 14 days"),
    ]:
        answer = await server.alice.slash(server.channel, "blob challenge", **options)
        assert reason in privately(answer)
    assert "server" in text_of(await server.alice.user.slash("blob challenge"))
    assert await server.bot.db.read.value("SELECT count(*) FROM challenges") == 0


@pytest.mark.parametrize("config", [{"open_matches_per_member": 1}])
async def test_the_limit_on_open_matches_is_checked_again_when_a_challenge_is_accepted(server):
    waiting = await post(server)
    await server.duel()
    assert "limit" in privately(await server.alice.slash(server.channel, "blob practice"))
    assert "Alice can't play now" in privately(await server.carol.click(waiting, label="Accept"))
    assert await server.latest_id() == 1


async def test_a_rematch_is_a_challenge_on_the_same_terms_from_whoever_asks(server):
    await server.duel(clock="24h", full_clock=True)
    asked = await server.bob.slash(server.channel, "match forfeit")
    await server.bob.click(asked.response, label="Forfeit")
    final = await server.last_post()
    assert "aren't playing" in privately(await server.carol.click(final, label="Rematch"))

    posted = (await server.bob.click(final, label="Rematch")).response
    await server.alice.click(posted, label="Accept")
    first, second = await server.match(1), await server.match(2)
    assert second.terms == first.terms
    assert second.seed != first.seed
    assert [seat.name for seat in second.seats] == ["Bob", "Alice"]
