"""Sealed rounds through Discord: whole games, and every way that a secret could get out."""

from bot.durations import DAY
from tests.cogs.freeform.steps import board_text, dm_text, file_of, rule, sealed, write
from tests.cogs.hosting.steps import agree, host, ready, versus
from tests.faults import wait
from tests.moderating import order
from tests.server import buttons_of, privately, text_of


async def test_a_host_runs_five_rounds_with_chips_by_buttons_and_saves_the_set_up(server):
    alice, bob, carol = server.alice, server.bob, server.carol
    match = await sealed(server)
    assert match.deadline is None and carol.id in [
        u.id for u in (await server.last_post()).mentions
    ]
    assert "host" in privately(await alice.click(await server.last_post(), label="First round"))
    await rule(server, "Add counter", {"name": "Chips", "start": "10"})
    fields = {"prompt": "Choose", "choices": "Raid\nGuard\nBank", "pick": ["4"]}
    refused = await rule(server, "New round", fields)
    again = await carol.click(refused.response, label="Try again")
    assert "Raid\\nGuard\\nBank" in str(again.modal)
    await carol.submit_modal(again, fields | {"pick": ["1"]})
    for number in range(5):
        board = await server.last_post()
        await alice.click(board, label="Guard")
        await alice.send_dm("raid")
        await alice.send_dm("should I bank")
        if number == 1:
            await server.restart()
        await bob.click(board, label="Bank")
        assert "**Alice**: Raid\n**Bob**: Bank" in text_of(await server.last_post())
        assert "earlier turn" in privately(await bob.click(board, label="Raid")) or number == 4
        await rule(server, "Counters", {"counter": ["0"], "seat 0": "+3", "seat 1": "-20%"})
        if number < 4:
            board = await server.last_post()
            await carol.click(board, label="Next round")
            assert "nothing was done" in privately(await carol.click(board, label="Next round"))
    assert (await server.match()).state.counters[0].values == (25, 3)  # 10, 8, 6, 5, 4, 3.
    assert (await server.last_post()).attachments

    await rule(
        server, "Save set-up", {"name": "Heist", "choices": "Raid\nBank", "counters": "Chips 9"}
    )
    await rule(server, "Verdict", {"seats": ["0"], "words": "Bold play."})
    assert (await server.match()).run.outcome.winners == (0,)
    assert "Rematch" not in buttons_of(await server.last_post())
    story = await file_of(server, bob, "match story")
    assert story.count(": Raid") == 5 and ": Guard" not in story and "Bold play." in story
    await server.assert_replays()

    asked = await alice.slash(server.channel, "freeform delete", setup="heist")
    assert "Only its author" in privately(asked)
    card = await alice.slash(
        server.channel, "freeform host", setup="heist", sides=versus(bob, carol)
    )
    for member in (bob, carol):
        await ready(member, card.response)
    assert {"Raid", "Bank"} <= set(buttons_of(await server.last_post()))
    assert (await server.match()).state.counters[0].values == (9, 9)


async def test_unrevealed_and_host_only_answers_reach_nobody_else(server):
    alice, bob, carol, mod = server.alice, server.bob, server.carol, server.mod
    match = await sealed(server, prompt="Name a traitor", options="host_only")
    assert "Only the host" in text_of(await server.last_post()) and "Only the host" in dm_text(bob)
    await write(server, alice, "zqreplaced")
    await write(server, alice, "zqprivate")
    assert "zqprivate" in privately(await alice.slash(server.channel, "match status"))
    await write(server, bob, "bob's own")
    assert "zqprivate" in dm_text(carol) and "zqreplaced" not in dm_text(carol)
    reveal = await server.last_post()
    assert "zqprivate" in privately(await carol.click(reveal, label="See answers"))
    seen = [privately(await who.click(reveal, label="See answers")) for who in (bob, mod)]

    await rule(server, "New round", {"prompt": "Again", "reveal": ["all"]})
    await write(server, alice, "zqrewound")
    await order(server, "rewind", match=match.id, turn=str((await server.match()).turn))
    await write(server, alice, "shown to all")
    await wait(server, DAY)
    await rule(server, "Next round")
    await write(server, alice, "zqsubstituted")
    await rule(server, "Add counter", {"name": "HP"})
    dave = server.member("Dave")
    await order(server, "replace", match=match.id, player="Alice", substitute=dave)
    assert len((await server.match()).state.counters) == 1
    for who in (bob, carol, mod, dave):
        seen.append(privately(await who.slash(server.channel, "match status", match=match.id)))
    await write(server, dave, "zqpending")
    await rule(server, "Verdict", {"seats": ["draw"]})

    for command in ("match export", "match story"):
        seen.append(await file_of(server, bob, command, match=match.id))
        assert "shown to all" in seen[-1]
    seen += [await file_of(server, who, "privacy export") for who in (bob, carol, mod)]
    step = (await bob.slash(server.channel, "match replay")).response
    while buttons_of(step)["Next"]:
        seen.append(text_of(step := (await bob.click(step, label="Next")).response))
    everything = "".join([*seen, await board_text(server), dm_text(bob), dm_text(dave)])
    for secret in ("replaced", "private", "rewound", "substituted", "pending"):
        assert f"zq{secret}" not in everything
    assert "zqprivate" in await file_of(server, alice, "privacy export")


async def test_a_host_who_plays_judges_but_sees_nothing_and_a_playing_moderator_cant_take_over(
    server,
):
    alice, mod, sides = server.alice, server.mod, versus(server.alice, server.mod)
    refused = await host(server, "freeform", alice, sides=sides, options="host_only")
    assert "A host who plays" in text_of(refused)
    card = await host(server, "freeform", alice, sides=sides, prompt="Bid")
    for member in (alice, mod):
        await ready(member, card)
    await write(server, mod, "zqbid")
    assert "another moderator" in privately(
        await mod.slash(await server.board(), "referee takeover")
    )
    tried = await rule(server, "Edit round", {"reveal": ["host_only"]}, by=alice)
    assert "A host who plays" in privately(tried)
    assert "zqbid" not in await board_text(server) + dm_text(alice)
    await rule(server, "Put out", {"seats": ["1"]}, by=alice)
    match = await server.match()
    assert match.run.outcome.winners == (0,) and not match.terms.rated
    assert "zqbid" not in await file_of(server, alice, "match export")


async def test_a_dm_is_an_answer_only_if_nothing_else_could_be_meant(server):
    alice = server.alice
    match = await sealed(server, prompt="Bid")
    await server.duel(clock="3d")
    await alice.send_dm("block")
    assert "can't tell" in text_of(alice.user.dm_channel.last_message)
    await alice.send_dm("I bid forty")
    assert [(await server.match(n)).input_count for n in (1, 2)] == [0, 0]
    await alice.user.click(alice.user.dm_channel.last_message, label="Post")
    await alice.send_dm("block")
    assert [(await server.match(n)).input_count for n in (1, 2)] == [1, 1]

    await sealed(server, prompt="Another bid")
    await server.bob.send_dm("ten")
    assert "#1 or #3" in text_of(server.bob.user.dm_channel.last_message)
    await rule(server, "Edit round", {"choices": "Yield, Fight"})
    await order(server, "end", match=match.id, result="void")
    async with server.offline(60):
        await server.bob.send_dm("Yield")
    assert (await server.match()).run.waiting == (0,)


async def test_erasing_the_host_and_a_player_takes_their_words_and_a_moderator_takes_over(server):
    alice, bob, carol, mod = server.alice, server.bob, server.carol, server.mod
    form = await carol.slash(server.channel, "freeform save", name="zqname")
    fields = {"name": "zqname", "rules": "zqrules", "prompt": "zqprompt", "counters": "zqchips 5"}
    await carol.submit_modal(form, fields)
    card = await carol.slash(
        server.channel, "freeform host", setup="zqname", sides=versus(alice, bob)
    )
    for member in (alice, bob):
        await ready(member, card.response)
    await write(server, alice, "zqanswer")
    await write(server, bob, "stays")
    await rule(server, "Announce", {"words": "zqsaid"})
    await carol.slash(await server.board(), "roll", dice="d6 zqlabel")
    exported = await file_of(server, carol, "privacy export")
    assert all(word in exported for word in ("zqrules", "zqsaid", "zqlabel"))

    await agree(carol, await carol.slash(server.channel, "privacy delete"))
    await mod.slash(await server.board(), "referee takeover")
    await rule(server, "Counters", {"counter": ["0"], "seat 1": "+1"}, by=mod)
    assert "Counter 1 6" in text_of(await server.last_post())
    await agree(alice, await alice.slash(server.channel, "privacy delete"))
    assert "zq" not in text_of(await server.last_post())
    stored = b"".join(path.read_bytes() for path in server.bot.config.database.parent.glob("*.db*"))
    assert b"stays" in stored
    for word in ("name", "rules", "prompt", "chips", "answer", "said", "label"):
        assert f"zq{word}".encode() not in stored
    assert "stays" in await file_of(server, bob, "match story")
    await server.assert_replays()


async def test_24_long_answers_are_revealed_whole_in_a_few_messages(server):
    members = [server.member(f"Member {n}") for n in range(24)]
    card = await host(server, "freeform", sides=versus(*members), prompt="Speak")
    for member in members:
        await ready(member, card)
    await rule(server, "Add counter", {"name": "HP", "start": "50"})
    changes = "Everyone: -1\n1. Member 0: \n24. Member 23: -20%"
    await rule(server, "Counters", {"counter": ["0"], "lines": changes})
    assert (await server.match()).state.counters[0].values == (49,) * 23 + (39,)
    answers = [f"{n:02} " + "word " * 199 + "ok" for n in range(24)]
    before = len((await server.board()).history())
    with server.env._bot_scope():
        async with server.bot.referee.edit(1) as edit:
            for member, answer in zip(members, answers, strict=True):
                edit.move(member.id, f"answer: {answer}")
    await wait(server, 0)
    posts = (await server.board()).history()[before:]
    assert len(posts) <= 7 and "Next round" in buttons_of(posts[-1])
    assert all(answer in "".join(map(text_of, posts)) for answer in answers)


async def test_an_edit_that_comes_after_its_round_has_ended_opens_no_other(server):
    carol = server.carol
    await sealed(server, prompt="Wear do you hide?")
    desk = await carol.click(await server.last_post(), label="Host's desk")
    form = await carol.click(desk.response, label="Edit round")
    for member in (server.alice, server.bob):
        await write(server, member, "The attic")
    refused = await carol.submit_modal(form, {"prompt": "Where do you hide?"})
    assert "That was for round 1" in privately(refused)
    state = (await server.match()).state
    assert (state.round, state.is_open) == (1, False)
    assert "Where do you" in str((await carol.click(refused.response, label="Try again")).modal)


async def test_a_round_can_still_be_answered_when_its_choices_go_with_their_host(server):
    await sealed(server)
    await rule(server, "New round", {"prompt": "Choose", "choices": "Raid\nGuard"})
    await server.alice.click(await server.last_post(), label="Raid")
    await agree(server.carol, await server.carol.slash(server.channel, "privacy delete"))
    assert "ask a moderator to take over" in text_of(await server.last_post())
    await write(server, server.bob, "Guard")
    assert "**Alice**: Raid\n**Bob**: Guard" in text_of(await server.last_post())
