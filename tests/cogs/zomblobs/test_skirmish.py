import pytest

from bot.durations import DAY
from rules.zomblobs.narrator import pool_text
from rules.zomblobs.pools import odds
from rules.zomblobs.wording import percent
from tests.cogs.zomblobs.playing import (
    act,
    arrange,
    best_order,
    forfeit,
    menus_of,
    mover,
    offered,
    open_panel,
    pick,
    skirmish,
)
from tests.server import buttons_of, privately, text_of

# In a quick Feral v Zomblob match: Rhino, Banshee, Jackal, then Shambler, Spitter, Murmurer.
RHINO_BEHIND_SPITTER = {0: {"at": "E4", "heat": 8}, 4: {"at": "E5", "facing": "S"}}


async def play_by_panel(server, member, order):
    panel = await open_panel(server, member)
    if menus_of(panel):
        more = [label for label in buttons_of(panel) if label.startswith("More")]
        while order.to not in offered(panel, "to"):
            panel = (await member.click(panel, label=more.pop())).response
        chosen = {"to": order.to, "facing": order.facing, "action": order.action}
        for part, value in (chosen | {"target": order.target}).items():
            if value:
                panel = await pick(member, panel, part, value)
    return await member.click(panel, label="Confirm")


async def test_a_skirmish_is_played_to_its_end_with_one_picture_an_activation(server):
    match = await skirmish(server)
    while not match.over:
        member, order, before = mover(server, match), best_order(match), server.counted_requests()
        line = f"{order.to} {order.facing} {order.action} {order.target or ''}"
        if match.turn <= 4:
            answer = await play_by_panel(server, member, order)
        else:
            answer = await act(server, member, line)
        assert f"face {order.facing} use {order.action}" in privately(answer)
        assert len(server.counted_requests()) - len(before) == 1
        assert (await server.last_post()).attachments
        match = await server.match()
    final = await server.last_post()
    assert match.seed in text_of(final)
    assert buttons_of(final) == {"Rematch": True, "Story": True, "Replay": True}
    await server.assert_replays()


async def test_practice_posts_each_of_the_computers_activations_too(server):
    await server.alice.slash(server.channel, "zomblobs practice", army="aspirants")
    for _ in range(3):
        await act(server, server.alice, "recover")
    match, board = await server.match(), await server.board()
    assert match.game.players[0].breed == "Aspirant" != match.game.players[1].breed
    assert match.state.activations > 3
    assert sum(bool(m.attachments) for m in board.history()) == match.state.activations + 1


async def test_the_text_of_a_post_alone_gives_the_whole_position(server):
    await skirmish(server, map="drain")
    await arrange(server, {0: {"locked": True, "health": 2}, 5: {"health": 0, "at": "C3"}})
    text = text_of(await server.alice.slash(server.channel, "match status"))
    assert "**Rhino** E8 ↑N · ❤️2/6 · cool 4 · 0 TP · 🔒 locked down" in text
    assert "Murmurer: Inert on C3, teaches Fever Dream" in text
    assert "**● Rhino** on E8 acts next" in text
    assert "Walls: E4, E5" in text


async def test_the_panel_offers_only_what_is_legal_and_shows_the_exact_odds(server):
    await skirmish(server)
    await arrange(server, RHINO_BEHIND_SPITTER)
    panel = await open_panel(server, server.alice)
    assert panel.ephemeral and panel.attachments
    assert not buttons_of(panel)["Confirm"]
    assert offered(panel, "action") == ["Wallow", "Gore", "Recover"]
    assert "Ram (needs to be cool)" in text_of(panel)
    assert not {"E5", "D5", "C4"} & set(offered(panel, "to"))
    assert "Spitter (from behind)" in menus_of(panel)["to"]["options"][0]["description"]

    panel = await pick(server.alice, panel, "action", "Gore")
    assert "POW 6 against MDEF 2 −1 flanked" in text_of(panel)
    assert f"6 v 1 dice: {percent(odds(6, 1).at_least(1))} to hit" in text_of(panel)
    assert buttons_of(panel)["Confirm"]

    panel = await pick(server.alice, panel, "to", "A3")
    assert offered(panel, "action") == ["Wallow", "Recover"]
    assert not buttons_of(panel)["Confirm"]
    assert (await server.match()).state.activations == 0


async def test_the_panel_reaches_every_one_of_more_than_25_destinations(server):
    await skirmish(server)
    await arrange(server, {0: {"at": "E4", "heat": 8}})
    match = await server.match()
    reach = match.game.position(match.state).destinations()
    panel = await open_panel(server, server.alice)
    seen = offered(panel, "to")
    for label in [label for label in buttons_of(panel) if label.startswith("More hexes")]:
        panel = (await server.alice.click(panel, label=label)).response
        seen += offered(panel, "to")
    assert len(reach) > 25
    assert sorted(seen) == sorted(reach)

    await server.restart()
    panel = await pick(server.alice, panel, "to", seen[-1])
    panel = await pick(server.alice, panel, "action", "Recover")
    await server.alice.click(panel, label="Confirm")
    assert (await server.match()).state.units[0].at == seen[-1]


async def test_the_panel_never_picks_your_own_unit_as_the_victim_for_you(server):
    await skirmish(server, army="Aspirant")
    await arrange(server, {1: {"at": "A8"}, 2: {"at": "I8"}})
    panel = await pick(server.alice, await open_panel(server, server.alice), "action", "Pin")
    assert offered(panel, "target") == ["E8"]
    assert not buttons_of(panel)["Confirm"]


async def test_a_unit_in_a_coma_has_nothing_to_choose_but_confirm(server):
    await skirmish(server)
    await arrange(server, {0: {"heat": 12, "facing": "SW"}})
    panel = await open_panel(server, server.alice)
    assert not menus_of(panel)
    assert "stay face SW use Recover" in text_of(await server.alice.click(panel, label="Confirm"))


async def test_only_the_player_to_act_gets_a_panel_and_an_old_one_plays_nothing(server):
    await skirmish(server)
    await arrange(server, {})
    assert "isn't your turn" in text_of(await open_panel(server, server.bob))
    assert "aren't playing" in text_of(await open_panel(server, server.carol))
    panel = await pick(server.alice, await open_panel(server, server.alice), "action", "Recover")
    await act(server, server.alice, "recover")
    assert "earlier turn" in privately(await server.alice.click(panel, label="Confirm"))
    assert (await server.match()).state.activations == 1


async def test_a_typo_gets_a_button_for_the_order_that_was_meant(server):
    await skirmish(server)
    await arrange(server, RHINO_BEHIND_SPITTER)
    asked = await act(server, server.alice, "goer spitter")
    await server.alice.click(asked.response, label="stay face S use Gore at E5")
    text = text_of(await server.last_post())
    assert "Attack, POW 6: " in text
    assert "Defence, MDEF 2 −1 flanked: " in text


async def test_a_typo_gets_no_button_for_an_order_that_could_not_be_played(server):
    await skirmish(server)
    await arrange(server, {0: {"heat": 8}})
    asked = await act(server, server.alice, "goer spitter")
    assert "Rhino has Ram, Wallow, Gore" in privately(asked)
    assert not buttons_of(asked.response)


async def test_a_missed_activation_recovers_after_24_hours(server):
    await skirmish(server)
    await server.env.advance_time(DAY - 60)
    assert (await server.match()).state.activations == 0
    await server.env.advance_time(61)
    assert "ran out of time, so the unit Recovers" in text_of(await server.last_post())


@pytest.mark.parametrize("late", [False, True])
async def test_defenders_can_roll_for_themselves_or_the_clock_does(server, late):
    await skirmish(server, defenders_roll=True)
    await arrange(server, RHINO_BEHIND_SPITTER)
    await act(server, server.alice, "gore")
    post = await server.last_post()
    assert f"<@{server.bob.id}>" in post.content
    assert "Defence," not in text_of(post)
    assert "waiting for the defender" in privately(
        await server.alice.click(post, label="Roll defence")
    )
    if late:
        await server.env.advance_time(DAY + 1)
    else:
        await server.bob.click(post, label="Roll defence")
    assert "Defence, MDEF 2 −1 flanked: " in text_of(await server.last_post())
    assert (await server.match()).state.activations == 1


async def test_a_board_shown_again_repeats_the_attack_that_awaits_its_defence(server):
    await skirmish(server, defenders_roll=True)
    await arrange(server, RHINO_BEHIND_SPITTER)
    await act(server, server.alice, "gore")
    dice = pool_text((await server.match()).state.attack.dice)
    assert text_of(await server.last_post()).count(dice) == 1
    status = text_of(await server.bob.slash(server.channel, "match status"))
    assert f"**● Rhino** attacks with **Gore**, POW 6: {dice}" in status


async def test_a_handicap_is_unrated_and_stays_with_its_player_in_a_rematch(server):
    match = await skirmish(server, handicap=10)
    assert [len(player.units) for player in match.game.players] == [2, 3]
    assert not match.terms.rated
    await forfeit(server, server.alice)
    posted = await server.bob.click(await server.last_post(), label="Rematch")
    assert "30 for the first player, 20 for the second" in text_of(posted)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"army": "Robots"}, "The breeds are Zomblob, Aspirant and Feral"),
        ({"map": "ribcag"}, "Did you mean Ribcage"),
        ({"handicap": 28}, "budget of 2 buys no"),
        ({"handicap": -28}, "leave your opponent too little"),
    ],
)
async def test_a_challenge_that_could_not_be_played_is_refused(server, options, why):
    answer = await server.alice.slash(server.channel, "zomblobs challenge", **options)
    assert why in privately(answer)


@pytest.mark.parametrize(("typed", "place"), [("alice rhino health", 0), ("Bob's Rhino health", 3)])
async def test_a_moderator_can_type_which_sides_unit_to_adjust(server, typed, place):
    match = await skirmish(server, against="Feral")
    options = {"value": typed, "to": 1, "reason": "A slip", "match": match.id}
    asked = await server.mod.slash(server.channel, "mod adjust", **options)
    await server.mod.click(asked.response, label=next(iter(buttons_of(asked.response))))
    units = (await server.match()).state.units
    assert [n for n, unit in enumerate(units) if unit.health == 1] == [place]
