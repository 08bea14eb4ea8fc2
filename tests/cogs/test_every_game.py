"""Every command on a match, against every game."""

import json

import pytest

from bot.durations import DAY, HOUR
from rules.catalog import GAMES
from tests.cogs.hosting.steps import host, hosted
from tests.faults import wait
from tests.moderating import (
    confirm,
    logged,
    next_turn,
    offered,
    order,
    position,
    really_play,
    under_way,
)
from tests.playing import start
from tests.server import buttons_of, privately, text_of

pytestmark = pytest.mark.parametrize("game", GAMES)


def long_clock(game):
    return {"pace" if game == "foes" else "clock": "24h"}


async def board_text(server):
    return "\n".join(text_of(post) for post in (await server.board()).history())


async def test_every_game_with_sides_can_be_hosted(server, game):
    if not server.bot.referee.adapters[game].contested:
        assert "no sides" in text_of(await host(server, game))
        return
    match = await hosted(server, game)
    assert [seat.user_id for seat in match.seats] == [server.alice.id, server.bob.id]
    assert (match.terms.arranger_id, match.terms.rated) == (server.carol.id, False)
    assert "Call a referee" in buttons_of(await server.last_post())


async def test_every_match_command_works(server, game):
    alice, bob, carol, channel = server.alice, server.bob, server.carol, server.channel
    adapter = server.bot.referee.adapters[game]
    contested = adapter.contested
    first = await start(server, game, **long_clock(game))
    used = set()

    async def run(member, name, **options):
        used.add(name)
        return await member.slash(channel, name, match=first.id, **options)

    async def moderate(act, **options):
        used.add(f"mod {act}")
        answer = await order(server, act, match=first.id, reason=f"To {act} it", **options)
        assert "It is logged" in privately(answer)
        assert f"Reason: To {act} it" in await board_text(server)
        await server.assert_replays()
        return await server.match()

    match = await next_turn(server, first)
    assert adapter.prompt(match) in privately(await run(carol, "match status"))
    assert match.link in privately(await alice.slash(channel, "match list"))

    await run(alice, "match pause")
    if contested:
        assert not (await server.match()).paused_by
        await bob.click(await server.last_post(), label="Agree")
    assert (await server.match()).paused_by == "players"
    await run(alice, "match resume")
    assert not (await server.match()).paused_by

    assert (await moderate("pause")).deadline is None
    assert "only a moderator" in privately(await run(alice, "match resume"))
    await wait(server, 2 * DAY)
    running = await moderate("resume")
    assert position(running) == position(match)
    assert (await moderate("extend", by="2h")).deadline == running.deadline + 2 * HOUR
    assert (await moderate("skip")).turn > match.turn

    rewound = await moderate("rewind", turn=(await offered(server, "rewind", "turn", match))[-1])
    assert position(rewound) == position(first)
    assert (await server.last_post()).components

    dial = rewound.game.adjustables(rewound.state)[0]
    assert dial.key in await offered(server, "adjust", "value", match)
    to = dial.value - 1 if dial.value > dial.low + 1 else dial.value + 1
    adjusted = await moderate("adjust", value=dial.key, to=to)
    assert {d.key: d.value for d in adjusted.game.adjustables(adjusted.state)}[dial.key] == to

    match = await moderate("replace", player="alice", substitute=carol)
    assert f"#{match.id}" in privately(await carol.slash(channel, "match list"))
    assert "aren't playing" in privately(await run(alice, "match forfeit"))
    await next_turn(server, match, [carol, bob])

    offer = privately(await run(carol, "match draw"))
    assert (bob.mention if contested else "has no draws") in offer
    assert "Forfeit" in buttons_of((await run(carol, "match forfeit")).response)
    ended = await moderate("end", result="bob" if contested else "void")
    assert ended.run.outcome.winners == ((1,) if contested else ())

    assert f"#{match.id}" in privately(await carol.slash(channel, "match history"))
    assert privately(await run(alice, "match verify")).count("✅") == 1 + adapter.rolls_dice
    exported = (await run(bob, "match export")).response.attachments[0]
    assert json.loads(await exported.read())["seed"] == match.seed
    step = (await run(bob, "match replay")).response
    assert step.attachments
    while buttons_of(step)["Next"]:
        assert step.ephemeral
        step = (await bob.click(step, label="Next")).response
    assert ("🏆" if contested else "void") in step.content

    acts = ["pause", "resume", "extend", "skip", "rewind", "adjust", "replace", "end"]
    assert [(act.act, act.actor_id) for act in await logged(server)] == [
        (act, server.mod.id) for act in acts
    ]
    on_a_match = {
        found.qualified_name
        for found in server.bot.tree.walk_commands()
        if found.parent and found.parent.name in ("match", "mod")
        if any(option.name == "match" for option in getattr(found, "parameters", ()))
    }
    assert used == on_a_match - {"mod log", "mod correct", "match story", "match review"}


@pytest.mark.parametrize("ending", ["draw", "forfeit", "void"])
async def test_only_a_result_reaches_the_ladder(server, game, ending):
    match = await start(server, game)
    contested = server.bot.referee.adapters[game].contested
    if contested:
        await really_play(server, match.id)
    if ending == "draw" and contested:
        for member in (server.alice, server.bob):
            await member.slash(server.channel, "match draw")
    elif ending == "forfeit":
        await confirm(server.alice, await server.alice.slash(server.channel, "match forfeit"))
        await wait(server, DAY)  # A Ki victor has until then to decide the loser's fate.
    else:
        await order(server, "end", match=match.id, result="void")
    assert (await server.match()).over
    await server.assert_replays()
    stats = privately(await server.bob.slash(server.channel, "stats"))
    expected = {"draw": "0 won, 1 drawn, 0 lost", "forfeit": "1 won, 0 lost"}
    assert (expected[ending] if contested and ending != "void" else "no rated match") in stats


async def test_help_starts_a_practice_match_in_two_clicks(server, game):
    home = (await server.carol.slash(server.channel, "help")).response
    rules = (await server.carol.click(home, label=GAMES[game].title)).response
    await server.carol.click(rules, label="Practice")
    match = await server.match()
    assert (match.terms.game, match.seats[0].user_id) == (game, server.carol.id)
    assert not match.terms.rated


async def test_a_match_survives_its_player_and_its_thread(server, game):
    match = await under_way(server, game, **long_clock(game))
    server.guild.remove_member(server.alice)
    server.env.backend.delete_channel(match.board_id)
    await wait(server, DAY)
    assert (await server.match()).turn > match.turn
    await order(server, "replace", match=match.id, player="Alice", substitute=server.carol)
    assert (await server.match()).seats[0].user_id == server.carol.id
    assert "Carol for Alice" in await board_text(server)
    assert (await server.board()).id == server.channel.id


async def test_a_match_that_nobody_plays_ends_by_itself(server, game):
    await start(server, game)
    await wait(server, 30 * DAY + 1)
    assert (await server.match()).over
    assert "no open matches" in privately(await server.alice.slash(server.channel, "match list"))
    await server.assert_replays()


async def test_a_long_clock_reminds_whoever_owes_a_move_once(server, game):
    match = await start(server, game, **long_clock(game))
    await wait(server, DAY - 60)
    reminders = [post for post in (await server.board()).history() if "⏰" in post.content]
    pinged = [{user.id for user in post.mentions} for post in reminders]
    assert pinged == ([] if game == "foes" else [set(match.awaited_members)])
