"""Ordered posts through Discord."""

from bot.durations import DAY
from tests.cogs.freeform.steps import board_text, file_of, rule, write
from tests.cogs.hosting.steps import hosted
from tests.faults import wait
from tests.playing import start
from tests.server import privately, text_of


async def test_a_judged_duel_takes_only_addressed_posts_and_counts_on_the_ladder(server):
    alice, bob, mod, bot = server.alice, server.bob, server.mod, server.bot.user.mention
    options = {"mode": "ordered", "prompt": "On a bridge", "options": "min_words: 5, rounds: 3"}
    await hosted(server, "freeform", mod, **options)
    board = await server.board()
    await alice.send(board, "give me a minute to think about this one")
    await alice.send(board, f"{bot} I lunge. ((five words with this aside))")
    assert "at least 5 words" in text_of(board.last_message)
    await bob.send(board, f"{bot} I go first because I am quicker.")
    await alice.send(board, f"{bot} wait, is it my turn to post now?")
    await alice.send_dm("I lunge at him from my inbox.")
    assert (await server.match()).input_count == 0

    await alice.send(board, f"{bot} I lunge at his left side.")
    await alice.click(board.last_message, label="Take back")
    await alice.send(board, f"{bot} I feint, and cut the rope.")
    offered = board.last_message
    await alice.slash(board, "roll", dice="d20")
    assert "moved on" in privately(await alice.click(offered, label="Take back"))
    assert [user.id for user in offered.mentions] == [bob.id]
    unmentioned = await bob.send(board, "I hang on by one hand.")
    assert "Posted" in privately(await bob.context_menu(board, "Post as my moves", unmentioned))
    await write(server, alice, "I stamp on his fingers, @everyone.")
    assert "I stamp on his fingers" in text_of(board.last_message)
    await rule(server, "Edit round", {"prompt": "The wind rises"}, by=mod)
    assert (await server.match()).run.waiting == (1,)
    await wait(server, DAY)
    assert "missed the deadline" in await board_text(server)
    async with server.offline(60):
        await alice.send(board, f"{bot} I offer him my hand instead.")
        await bob.send(board, f"{bot} I take it, and pull hard.")
    match = await server.match()
    assert (match.state.round, match.state.is_open, match.deadline) == (3, False, None)

    await rule(server, "Verdict", {"seats": ["1"], "words": "A fine trick."}, by=mod)
    assert "1 won" in privately(await bob.slash(server.channel, "stats"))
    story = await file_of(server, bob, "match story")
    told = ["On a bridge", "cut the rope", "by one hand", "I stamp", "pull hard", "A fine trick."]
    assert sorted(told, key=story.index) == told and story.count("I stamp") == 1
    assert "left side" not in story and "a minute" not in story
    await server.assert_replays()


async def test_chat_is_left_alone_in_a_channel_that_two_games_share(server):
    alice, channel = server.alice, server.channel
    await server.mod.slash(channel, "mod settings", threads=False)
    await start(server, "ki")
    match = await hosted(server, "freeform", mode="ordered")
    assert not match.in_thread
    chat = await alice.send(channel, "good luck to you both")
    assert channel.last_message.id == chat.id
    refused = await server.carol.slash(
        channel, "cup create", game="freeform", name="Cup", format="single"
    )
    assert "needs a host" in privately(refused)
