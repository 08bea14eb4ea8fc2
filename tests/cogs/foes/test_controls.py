"""The edits and Reset."""

import pytest

from data.store import history, matches
from rules.inputs import Rewind
from tests.cogs.foes.hosting import advance, start, state_of
from tests.server import buttons_of, privately, text_of

EDIT_BUTTONS = ("Delete creature", "Add health", "Remove health")
EDIT_COMMANDS = ("foes delete", "foes add-health", "foes remove-health")


async def won(server, **options):
    board = await start(server, creatures=2, **options)
    await server.alice.slash(board, "foes delete", creature="2")
    return board


async def confirm_reset(member, asked, reason="Asked to"):
    answer = await member.click(asked.response, label="Reset")
    return await member.submit_modal(answer, {"reason": reason}) if answer.modal else answer


@pytest.mark.parametrize(("who", "name"), [("alice", "Alice"), ("mod", "Morgan")])
async def test_each_edit_is_announced_and_logged_at_every_stage(server, first_roll, who, name):
    first_roll(30, 1, 1)
    board, editor = await start(server, creatures=30), getattr(server, who)
    why = {"reason": "Asked to"} if who == "mod" else {}
    for _ in range(4):
        kept, gone = (await state_of(server)).survivors[:2]
        await editor.slash(board, "foes add-health", creature=kept.name.upper(), amount=10, **why)
        await editor.slash(board, "foes remove-health", creature=f"#{kept.number}", **why)
        assert f"loses 1 health and now has {kept.health + 9}" in text_of(board.last_message)
        await editor.slash(board, "foes delete", creature=gone.name, **why)
        assert f"**{name}** changed the field" in board.last_message.content
        assert f"**{gone.name}** is deleted" in text_of(board.last_message)
        log = await history.as_replay(server.bot.db.read, await server.match())
        assert [given.do for given in log.inputs[-3:]] == [
            f"add 10 health to #{kept.number}",
            f"remove 1 health from #{kept.number}",
            f"delete #{gone.number}",
        ]
        await advance(server)
    await server.assert_replays()
    logged = await server.bot.db.read.value("SELECT count(*) FROM mod_log")
    assert logged == (12 if who == "mod" else 0)


async def test_an_edit_updates_the_matchups_and_keeps_the_hosts_button(server, first_roll):
    first_roll(4, 1, 2)
    board = await start(server, creatures=4)
    await advance(server)
    rolled, state = board.last_message, await state_of(server)
    first, second = (state.creature(number).name for number in state.draw.pairs[0])
    await server.alice.slash(board, "foes delete", creature=second)
    walkover = f"{first} will lose no health: an edit eliminated {second}."
    assert walkover in text_of(board.last_message)
    assert walkover in privately(await server.bob.click(rolled, label="Matchups"))
    await server.alice.click(rolled, label="Fight")
    assert (await state_of(server)).round == 2


async def test_edits_and_backers_do_not_hold_up_the_clock(server):
    board = await start(server, creatures=10, pace="1m")
    await server.env.advance_time(40)
    await server.alice.slash(board, "foes add-health", creature="1")
    await server.bob.slash(board, "foes back", creature="1")
    await server.env.advance_time(21)
    assert (await state_of(server)).draw


@pytest.mark.parametrize(
    ("label", "amount", "change"),
    [
        ("Add health", {}, 1),
        ("Add health", {"amount": " 1,000 "}, 1000),
        ("Remove health", {"amount": "5"}, -5),
    ],
)
async def test_a_button_edits_through_a_form(server, label, amount, change):
    board = await start(server, creatures=4)
    creature = (await state_of(server)).creature(3)
    form = await server.alice.click(board.last_message, label=label)
    await server.alice.submit_modal(form, {"creature": creature.name, **amount})
    assert (await state_of(server)).creature(3).health == creature.health + change


async def test_a_form_deletes_and_refuses_what_it_cannot_read(server):
    board = await start(server, creatures=4)
    before = await state_of(server)
    form = await server.alice.click(board.last_message, label="Add health")
    answer = await server.alice.submit_modal(form, {"creature": "3", "amount": "lots"})
    assert "whole number" in privately(answer)
    form = await server.alice.click(board.last_message, label="Delete creature")
    answer = await server.alice.submit_modal(form, {"creature": "@everyone"})
    assert 'No creature is called "@\u200beveryone"' in privately(answer)
    assert await state_of(server) == before
    form = await server.alice.click(board.last_message, label="Delete creature")
    await server.alice.submit_modal(form, {"creature": "3"})
    assert (await state_of(server)).creature(3).cause == "deleted"


async def test_autocomplete_finds_a_creature_among_a_thousand(server):
    board = await start(server, creatures=1000)
    wanted = (await state_of(server)).creature(987)

    async def offered(typed, command="foes delete"):
        return await server.mod.autocomplete(board, command, "creature", typed)

    assert len(await offered("")) == 25
    for typed in (wanted.name.lower(), "#987"):
        assert (await offered(typed))[0]["value"] == "#987"
    # Discord sends the label in place of the value when a command is edited and sent again.
    label = (await offered("987"))[0]["name"]
    await server.mod.slash(board, "foes delete", creature=label, reason="Asked to")
    assert (await state_of(server)).creature(987).cause == "deleted"
    assert "#987" not in [choice["value"] for choice in await offered(wanted.name)]
    assert (await offered(wanted.name, "foes creature"))[0]["value"] == "#987"


async def test_a_backer_is_privately_refused_every_control(server):
    board = await start(server, creatures=4)
    await server.bob.slash(board, "foes back", creature="1")
    before = await state_of(server)
    answers = [await server.bob.slash(board, name, creature="1") for name in EDIT_COMMANDS]
    for label in (*EDIT_BUTTONS, "Reset"):
        answers.append(await server.bob.click(board.last_message, label=label))
    assert set(map(privately, answers)) == {"Only the host, Alice, or a moderator can do that."}
    assert await state_of(server) == before


async def test_the_edits_are_disabled_once_there_is_a_winner(server):
    board = await won(server)
    buttons = buttons_of(board.last_message)
    assert [buttons[label] for label in (*EDIT_BUTTONS, "Reset")] == [False, False, False, True]
    answers = [await server.alice.click(board.history()[-2], label="Add health")]
    answers += [await server.alice.slash(board, name, creature="1") for name in EDIT_COMMANDS]
    assert all("has won, so the creatures can't be changed" in privately(a) for a in answers)


async def test_reset_asks_first_and_can_be_cancelled(server):
    board = await start(server, creatures=4)
    asked = await server.alice.click(board.last_message, label="Reset")
    assert "ends #1 without a winner" in privately(asked)
    await server.alice.click(asked.response, label="Cancel")
    assert await server.latest_id() == 1
    assert not (await server.match()).over


@pytest.mark.parametrize("who", ["alice", "mod"])
async def test_reset_ends_the_tournament_and_starts_one_like_it(server, who):
    board, member = await start(server, creatures=9, pace="5m"), getattr(server, who)
    await server.bob.slash(board, "foes back", creature="1")
    asked = await member.slash(board, "foes reset")
    await server.restart()
    await confirm_reset(member, asked)
    old, new = await server.match(1), await server.match(2)
    assert old.over
    assert "reset the tournament" in board.last_message.content
    assert (len(new.state.survivors), new.terms.clock) == (9, 300)
    assert new.terms.channel_id == server.channel.id
    assert [seat.user_id for seat in new.seats] == [member.id]
    assert "9 creatures enter" in text_of(await server.last_post())
    await server.assert_replays(1)


@pytest.mark.parametrize("finished", [False, True])
async def test_confirming_a_reset_twice_starts_one_tournament(server, finished):
    board = await (won(server) if finished else start(server, creatures=2))
    post = board.last_message
    for asked in [await server.alice.click(post, label="Reset") for _ in range(2)]:
        await server.alice.click(asked.response, label="Reset")
    assert [m.id for m in await matches.open_for(server.bot.db.read, server.alice.id)] == [2]
    assert bool((await server.match(1)).state.champion) == finished


@pytest.mark.parametrize("config", [{"open_matches_per_member": 1}])
async def test_a_reset_that_cannot_start_the_next_leaves_the_old_one_running(server):
    board = await start(server, creatures=4)
    await server.mod.slash(server.channel, "blob practice")
    asked = await server.mod.click(board.last_message, label="Reset")
    assert "the limit" in privately(await confirm_reset(server.mod, asked))
    assert not (await server.match(1)).over
    asked = await server.alice.click(board.last_message, label="Reset")
    await server.alice.click(asked.response, label="Reset")
    assert (await server.match(1)).over


async def test_a_rewind_posts_the_earlier_stage_again_with_a_working_button(server, first_roll):
    first_roll(10, 1, 2)
    board = await start(server, creatures=10)
    await advance(server)
    rolled = text_of(board.last_message)
    await advance(server)
    fought = await state_of(server)
    async with server.bot.referee.edit(1) as edit:
        edit.match.run.snapshots[2] = await history.snapshot(server.bot.db.read, edit.match, 2)
        edit.apply(Rewind(rewind=2), server.mod.id)
    await server.restart()  # SimCord waits only for deliveries that the bot itself began.
    assert text_of(board.last_message) == rolled
    assert await advance(server) == "Fight"
    assert await state_of(server) == fought


async def test_a_moderator_changes_nothing_without_a_reason(server):
    board = await start(server, creatures=4)
    before = await state_of(server)
    answers = [await server.mod.slash(board, name, creature="1") for name in EDIT_COMMANDS]
    asked = await server.mod.slash(board, "foes reset")
    answers.append(await confirm_reset(server.mod, asked, "\u200b"))
    assert all("Give a reason" in privately(answer) for answer in answers)
    assert (await state_of(server), await server.latest_id()) == (before, 1)


async def test_a_moderators_reasons_are_announced_and_logged(server):
    board = await start(server, creatures=4)
    form = await server.mod.click(board.last_message, label="Delete creature")
    await server.mod.submit_modal(form, {"creature": "3", "reason": "A *rude* name"})
    assert "Reason: A \\*rude\\* name" in board.last_message.content
    await confirm_reset(server.mod, await server.mod.slash(board, "foes reset"), "Wrong size")
    assert "Reason: Wrong size" in board.last_message.content
    reasons = await server.bot.db.read.column("SELECT reason FROM mod_log ORDER BY id")
    assert reasons == ["A *rude* name", "Wrong size"]
