"""A server that is down keeps its time, and one that has removed the bot is paused."""

from simcord.backend import serializers

from tests.faults import wait


async def goes_down(server):
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    await wait(server, 0)


async def comes_back(server, guild=None):
    backend = server.env.backend
    payload = serializers.guild_create_payload(backend, guild or backend.guilds[server.guild.id])
    backend.emit("GUILD_CREATE", payload | {"unavailable": False})
    await wait(server, 0)


async def time_left(server, match_id=1):
    return round((await server.match(match_id)).deadline - server.env.now().timestamp())


async def test_an_unavailable_servers_clock_waits_and_others_run(server):
    await server.duel(clock="10m")
    other = server.env.create_guild()
    host = other.add_member(server.carol.user)
    await host.slash(other.create_text_channel("hall"), "blob practice", clock="10m")
    await wait(server, 200)
    await goes_down(server)
    await wait(server, 500)
    assert [(await server.match(number)).turn for number in (1, 2)] == [1, 2]
    await comes_back(server)
    assert (await time_left(server), await time_left(server, 2)) == (400, 500)
    await wait(server, 400)
    assert (await server.match(1)).turn == 2


async def test_an_outage_that_ends_while_the_bot_is_down_is_given_back_once(server):
    await server.duel(clock="10m")
    await wait(server, 200)
    await goes_down(server)
    await wait(server, 1000)
    async with server.offline(5000):
        pass
    assert await time_left(server) == 400


async def test_a_server_that_was_never_down_gains_no_time(server):
    await server.duel(clock="10m")
    await wait(server, 590)
    await comes_back(server)
    assert await time_left(server) == 10


async def test_removal_while_the_bot_was_down_pauses_the_servers_matches(server):
    await server.duel(clock="10m")
    await wait(server, 200)
    async with server.offline(5000):
        del server.env.backend.guilds[server.guild.id]
    match = await server.match()
    assert (match.paused_by, round(match.time_left)) == ("idle", 400)


async def new_session(server, *, listed):
    """As Discord starts one: a server that has removed the bot is just not mentioned."""
    with server.env._bot_scope():
        server.bot.dispatch("shard_disconnect", 0)
    await wait(server, 0)
    ready = {
        "user": serializers.user_payload(server.env.backend.bot_user),
        "guilds": [{"id": str(server.guild.id), "unavailable": True}] * listed,
        "shard": [0, 1],
    }
    with server.env._bot_scope():
        server.bot._connection.parse_ready(ready)
    await wait(server, 0)


async def test_removal_between_two_sessions_pauses_them_too(server):
    await server.duel(clock="10m")
    await new_session(server, listed=False)
    assert (await server.match()).paused_by == "idle"


async def test_a_server_that_is_down_when_a_session_starts_is_not_taken_for_removed(server):
    await server.duel(clock="10m")
    await new_session(server, listed=True)
    await wait(server, 1000)
    await comes_back(server)
    match = await server.match()
    assert (match.paused_by, match.turn, await time_left(server)) == (None, 1, 600)
