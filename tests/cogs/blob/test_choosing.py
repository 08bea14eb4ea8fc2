"""How an action comes in, and what a bad one is told."""

import pytest

from rules.blob.actions import Action
from tests.server import buttons_of, privately, text_of


def dm(member):
    return member.user.dm_channel.last_message


async def pending(server, match_id=None):
    return (await server.match(match_id)).state.pending


async def test_typed_dms_work_as_people_type_them_and_the_last_one_counts(server):
    await server.duel()
    for typed, action in {
        "grab": Action.GRAB_ATTACK,
        "da": Action.DASH_ATTACK,
        " GRAB! ": Action.GRAB_ATTACK,
        "wb": Action.WALK_BACKWARD,
        "Grab Attack": Action.GRAB_ATTACK,
        "walk back": Action.WALK_BACKWARD,
    }.items():
        await server.alice.send_dm(typed)
        assert f"**{action.label}** is in" in dm(server.alice).content
        assert await pending(server) == (action, None)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("dash", ["Dash Attack", "Dash Forward"]),
        ("walk", ["Walk Backward", "Walk Forward"]),
        ("blcok", ["Block"]),
    ],
)
async def test_a_doubtful_word_gets_a_question_and_no_guess(server, typed, offered):
    await server.duel()
    await server.alice.send_dm(typed)
    assert list(buttons_of(dm(server.alice)))[: len(offered)] == offered
    assert await pending(server) == (None, None)
    await server.alice.user.click(dm(server.alice), label=offered[-1])
    assert await pending(server) == (offered[-1].lower(), None)


async def test_someone_with_turns_on_two_servers_is_asked_which(server):
    first = await server.duel()
    elsewhere = server.env.create_guild("Elsewhere")
    arena = elsewhere.create_text_channel("ring")
    alice, carol = (elsewhere.add_member(m.user) for m in (server.alice, server.carol))
    await carol.click((await alice.slash(arena, "blob challenge")).response, label="Accept")
    second = await server.latest_id()

    await server.alice.send_dm("dash")
    question = await server.alice.user.click(dm(server.alice), label="Dash Forward")
    assert list(buttons_of(question.response)) == [f"#{first} vs Bob", f"#{second} vs Carol"]
    await server.alice.user.click(question.response, label=f"#{second} vs Carol")
    assert await pending(server, first) == (None, None)
    assert await pending(server, second) == (Action.DASH_FORWARD, None)

    await server.alice.slash(await server.board(first), "blob act", action="block")
    assert await pending(server, first) == (Action.BLOCK, None)
    await server.alice.user.slash("blob act", action="grab", match=first)
    assert await pending(server, first) == (Action.GRAB_ATTACK, None)


async def test_a_dm_from_someone_with_no_match_says_how_to_start_one(server):
    await server.carol.send_dm("grab")
    assert "Press **Play**" in dm(server.carol).content


async def test_a_miss_greys_out_attacks_on_the_pad_and_refuses_them_on_the_board(server):
    await server.duel()
    await server.alice.send_dm("medium")
    await server.bob.send_dm("wait")
    greyed = {label for label, enabled in buttons_of(dm(server.alice)).items() if not enabled}
    assert greyed == {f"{kind} Attack" for kind in ("Light", "Dash", "Medium", "Grab", "Heavy")}
    assert all(buttons_of(dm(server.bob)).values())
    board = await server.last_post()
    assert "Alice missed a Medium Attack, so they can't attack" in text_of(board)

    await server.alice.click(board, label="Block")
    refusal = privately(await server.alice.click(board, label="Grab Attack"))
    assert refusal == "You missed a Medium Attack, so you can't attack this turn."
    assert await pending(server) == (Action.BLOCK, None)


async def test_outsiders_and_stale_buttons_change_nothing(server):
    await server.duel()
    first = await server.last_post()
    assert "aren't playing" in privately(await server.carol.click(first, label="Block"))
    await server.alice.click(first, label="Block")
    await server.bob.click(first, label="Block")
    assert "earlier turn" in privately(await server.alice.click(first, label="Grab Attack"))
    assert (await server.match()).input_count == 2


async def test_nothing_tells_anyone_a_choice_before_the_reveal(server, caplog):
    caplog.set_level("INFO")
    match_id = await server.duel()
    board = await server.board()
    before = len(server.counted_requests())
    await server.alice.click(board.last_message, label="Heavy Attack")
    assert len(server.counted_requests()) == before
    for member in (server.bob, server.mod):
        status = await member.slash(board, "match status")
        assert "Heavy" not in privately(status) + status.response.attachments[0].description
        assert "isn't over" in privately(await member.slash(board, "match export", match=match_id))
    assert "heavy" not in caplog.text.lower()


async def test_with_a_full_clock_the_reveal_waits_and_both_may_change(server):
    await server.duel(full_clock=True, clock="10m")
    await server.alice.send_dm("grab")
    await server.bob.send_dm("block")
    await server.env.advance_time(599)
    await server.alice.send_dm("wb")
    assert (await server.match()).turn == 1
    await server.env.advance_time(1)
    assert "Alice: **Walk Backward** vs Bob: **Block**" in text_of(await server.last_post())


async def test_the_reveal_is_one_post_that_pings_both_and_has_the_deadline(server):
    await server.duel()
    board = await server.board()
    count = len(board.history())
    await server.alice.send_dm("wf")
    await server.bob.send_dm("light")
    assert len(board.history()) == count + 1
    post = board.last_message
    assert {user.id for user in post.mentions} == {server.alice.id, server.bob.id}
    assert f"<t:{int(server.env.now().timestamp()) + 60}:R>" in post.content
    said = text_of(post)
    assert said.index("Alice walks forward from E to F") < said.index("Alice takes 1 (14 HP left)")
    assert "14 HP" in post.attachments[0].description


async def test_the_rules_are_one_message_with_all_ten_actions(server):
    shown = await server.alice.slash(server.channel, "blob rules")
    assert not shown.followups
    assert all(action.label in privately(shown) for action in Action)


@pytest.mark.parametrize(
    ("typed", "command"),
    [("Help!", "/blob rules"), ("give up", "/match forfeit"), ("status", "/match status")],
)
async def test_a_word_that_asks_for_a_command_is_pointed_to_it(server, typed, command):
    await server.duel()
    await server.alice.send_dm(typed)
    assert command in dm(server.alice).content
    assert await pending(server) == (None, None)


@pytest.mark.parametrize("shield", ["🛡️", "🛡"])
async def test_a_buttons_emoji_is_its_action(server, shield):
    await server.duel()
    await server.alice.send_dm(shield)
    assert await pending(server) == (Action.BLOCK, None)


async def test_an_action_sent_to_a_finished_matchs_thread_is_not_played_in_another(server):
    await server.duel()
    finished = await server.board()
    await server.duel(second=server.carol)
    asked = await server.bob.slash(finished, "match forfeit")
    await server.bob.click(asked.response, label="Forfeit")
    late = await server.alice.slash(finished, "blob act", action="grab")
    assert "#1 is over" in privately(late)
    assert "is over" in privately(await server.alice.slash(finished, "match forfeit"))
    assert await pending(server) == (None, None)
