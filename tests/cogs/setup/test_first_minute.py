import pytest
import yaml
from simcord.backend import serializers

from bot.config import load_config
from bot.cups.runner import LOOK_FOR_GAME
from bot.durations import DAY, HOUR, now
from data.store import servers
from rules.values import Refused
from tests.cogs.cups import steps as cups
from tests.cogs.help.pressing import choose, submit, walk
from tests.cogs.hosting.steps import host, ready
from tests.moderating import forfeit
from tests.server import buttons_of, components_of, privately, text_of


async def settings_of(server):
    return await servers.settings(server.bot.db.read, server.guild.id)


async def restart_with(server, games):
    config = yaml.safe_load(server.config_path.read_text())
    server.config_path.write_text(yaml.safe_dump(config | {"games": games}))
    await server.restart()


async def test_the_welcome_leads_members_to_play_and_moderators_to_the_panel(server):
    mod, games = server.mod, server.guild.create_text_channel("games")
    backend = server.env.backend
    joined = serializers.guild_create_payload(backend, backend.guilds[server.guild.id])
    backend.emit("GUILD_CREATE", {key: joined[key] for key in joined if key != "unavailable"})
    await server.env.settle()
    (welcome,) = [*server.channel.history(), *games.history()]
    assert "Pick a game" in privately(await server.alice.click(welcome, label="Play"))
    assert "moderators" in privately(await server.alice.click(welcome, label="Set up"))

    panel = (await mod.click(welcome, label="Set up")).response
    judges = server.guild.create_role("Judges")
    for label, answers in {
        "Moderators' role": {"moderator_role": judges},
        "Log channel": {"log_channel": games},
        "Channels": {"add_channel": games, "game": "brawl"},
    }.items():
        assert "Saved" in privately(await submit(mod, await mod.click(panel, label=label), answers))
    await choose(mod, panel, "Games", "blob")
    assert (await settings_of(server)).is_off("brawl")
    await choose(mod, panel, "Games", "blob", "brawl")
    chosen = await settings_of(server)
    assert (chosen.moderator_role_id, chosen.log_channel_id) == (judges.id, games.id)
    assert chosen.channels["brawl"] == (games.id,)
    assert "Reason" not in text_of(games.last_message)

    await mod.slash(server.channel, "mod settings", add_channel=server.channel)
    assert (await settings_of(server)).is_off("ki")
    assert list(buttons_of(server.channel.history()[0])) == ["Play", "Set up"]


async def test_a_game_that_is_off_refuses_everything_but_the_matches_under_way(server):
    alice, carol, channel = server.alice, server.carol, server.channel
    await server.duel()
    old_page = (await walk(carol, channel, "Blob Fighter")).response
    for game in ("blob", "brawl"):
        await server.mod.slash(channel, "mod settings", game=game, enabled=False)
    home = (await walk(carol, channel)).response
    assert "Blob Fighter" not in text_of(home) + str(components_of(home))
    for command in ("blob rules", "blob practice", "brawl create", "brawl list"):
        assert "turned off" in privately(await alice.slash(channel, command))
    for label in ("Practice", "Challenge", "Guided match"):
        assert "turned off" in privately(await carol.click(old_page, label=label))
    assert "turned off" in privately(await carol.slash(channel, "blob act", action="block"))
    await alice.slash(channel, "blob act", action="block")
    assert (await server.match()).state.pending[0] is not None


async def test_a_game_that_the_config_leaves_out_has_no_commands_and_its_clocks_wait(server):
    kept = await server.duel(clock="24h")
    left = await server.duel(second=server.carol, clock="24h")
    await server.env.advance_time(HOUR)
    await restart_with(server, ["brawl"])
    tree = server.bot.tree
    names = {command.qualified_name for command in tree.walk_commands()}
    assert not names & {"blob", "ki", "mod ki", "match review"}
    assert [c.value for c in tree.get_command("help").get_parameter("game").choices] == ["brawl"]
    assert "Blob Fighter" not in text_of(await walk(server.alice, server.channel))

    await server.env.advance_time(40 * DAY)
    asked = await server.carol.slash(server.channel, "privacy delete")
    await server.carol.click(asked.response, label="Delete my data")
    assert (await server.match(left)).over
    await restart_with(server, None)
    match = await server.match(kept)
    assert (match.turn, match.over, match.paused_by) == (1, False, None)
    assert match.deadline - now() == pytest.approx(23 * HOUR, abs=60)
    await server.env.advance_time(23 * HOUR + 60)
    assert (await server.match(kept)).turn == 2
    await server.assert_replays(left)


async def test_a_cup_waits_while_the_config_leaves_its_game_out(server):
    members = await cups.hold(server, size=3, clock="24h")
    (first,) = await cups.playing(server)
    await restart_with(server, ["brawl"])
    await forfeit(server, members[first["players"][0]], first["match"])
    await server.env.advance_time(LOOK_FOR_GAME)
    assert await server.latest_id() == first["match"]
    await restart_with(server, None)
    await server.env.advance_time(LOOK_FOR_GAME)
    (final,) = await cups.playing(server)
    assert first["players"][1] in final["players"]


async def test_nothing_that_was_agreed_earlier_starts_a_game_that_is_now_off(server):
    alice, bob, mod, channel = server.alice, server.bob, server.mod, server.channel
    cup = await cups.create(server, starts="in 30 minutes", clock="24h")
    card = await host(server, starts="in 30 minutes")
    challenge = (await alice.slash(channel, "blob challenge", opponent=bob)).response
    for member in (alice, bob):
        await member.click(cup, label="Join")
        await ready(member, card)
    await mod.slash(channel, "mod settings", game="blob", enabled=False)
    assert "turned off" in privately(await bob.click(challenge, label="Accept"))
    assert "turned off" in privately(await server.carol.click(cup, label="Join"))
    assert "turned off" in privately(await mod.slash(channel, "cup start"))
    await server.env.advance_time(HOUR)
    assert not await server.latest_id()
    assert "called off, as its game is turned off" in channel.last_message.content
    await mod.slash(channel, "mod settings", game="blob", enabled=True)
    await server.env.advance_time(LOOK_FOR_GAME)
    assert len(await cups.playing(server)) == 1


def test_the_games_key_is_read_as_hosts_write_it(tmp_path):
    path = tmp_path / "config.yaml"
    for written in ("[blob, ki]", "Blob, ki"):
        path.write_text(f"games: {written}")
        assert load_config(path).games == ("blob", "ki")
    path.write_text("games: [chess]")
    with pytest.raises(Refused, match='"chess" is not a game'):
        load_config(path)


async def test_a_call_for_help_is_answered_and_other_mentions_are_not(server):
    alice, me = server.alice, server.bot.user.mention
    for text, answered in (
        (f"{me} Help!", True),
        (me, True),
        (f"I like {me}", False),
        ("help", False),
    ):
        await alice.send(server.channel, text)
        assert ("Play" in buttons_of(server.channel.last_message)) == answered, text
    await alice.send_dm("hello")
    greeting = alice.user.dm_channel.last_message
    assert "Blob Fighter" not in text_of(greeting)
    home = (await alice.user.click(greeting, label="Play")).response
    assert "Pick a game" in text_of(home)
    page = (await alice.user.click(home, label="Blob Fighter")).response
    assert "not in DMs" in text_of(await alice.user.click(page, label="Challenge"))


async def test_a_fighter_who_asks_for_help_on_a_ki_board_is_answered_once(server):
    await walk(server.alice, server.channel, "Ki Battle", "Practice")
    board = await server.board()
    before = len(board.history())
    await server.alice.send(board, f"{server.bot.user.mention} help")
    answers = [text_of(message) for message in board.history()[before + 1 :]]
    assert len(answers) == 1, answers
    assert (await server.match()).input_count == 0


@pytest.mark.parametrize(("away", "welcomes"), [(HOUR, 1), (31 * DAY, 0)])
async def test_a_server_that_invited_the_bot_while_it_was_offline_is_welcomed_once(
    server, away, welcomes
):
    async with server.offline(away):
        hall = server.env.create_guild("Elsewhere").create_text_channel("hall")
    await server.restart()
    assert ["Battleboard is here" in text_of(m) for m in hall.history()] == [True] * welcomes


async def test_a_server_that_used_an_earlier_release_is_not_welcomed(server):
    await server.duel()
    async with server.bot.db.transaction() as tx:
        tx.run("DELETE FROM meta WHERE key LIKE 'welcomed %'")
    before = len(server.channel.history())
    await server.restart()
    assert len(server.channel.history()) == before
