"""The guided matches, from /help to their last post."""

import re
from random import Random

import pytest

from bot.lessons import Script, stage
from data.contents import load_content
from data.lessons.scripts import FOLDER, lesson_for
from rules.blob.actions import ATTACKS, PRIORITIES, Action
from rules.catalog import GAMES
from rules.dice import SeededDice
from rules.inputs import Move
from rules.run import Run
from rules.zomblobs.events import Rolled
from tests.cogs.ki import dojo
from tests.cogs.zomblobs.playing import pick
from tests.moderating import order
from tests.playing import give, next_move
from tests.rules.blob import ring
from tests.server import buttons_of, components_of, privately, text_of

TAUGHT = sorted(path.stem for path in FOLDER.glob("*.yaml"))
every_lesson = pytest.mark.parametrize("game", TAUGHT)


async def begin(server, game):
    page = (await server.alice.slash(server.channel, "help", game=game)).response
    return privately(await server.alice.click(page, label="Guided match"))


async def step_post(server):
    history = (await server.board()).history()
    return next(post for post in reversed(history) if "🎓" in text_of(post))


async def follow(server):
    """Press the coloured button, or else have the move made."""
    post = await step_post(server)
    green = [button for button in components_of(post) if button["style"] == 3]
    return await server.alice.click(post, label=green[0]["label"] if green else "Do it for me")


async def finish(server):
    for _ in range(70):
        if (await server.match()).over:
            return await server.last_post()
        await follow(server)
    raise AssertionError("The lesson did not end.")


def test_three_games_are_taught():
    assert TAUGHT == ["blob", "ki", "zomblobs"]


@every_lesson
async def test_a_lesson_is_finished_after_a_wrong_move_at_every_step(server, game):
    rng, steps = Random(1), lesson_for(game).steps
    assert "usual numbers" not in await begin(server, game)
    for number, step in enumerate(steps[:-1], 1):
        match = await server.match()
        assert f"Step {number} of {len(steps)}: {step.title}" in text_of(await step_post(server))
        script = Script(lesson_for(game), match.game)
        moves = (next_move(match, rng).do for _ in range(99))
        wrong = next(do for do in moves if not script.accepts(match.state, parsed(match, do)))
        answer = await give(server, match, server.alice, wrong, rng)
        places = await server.last_post(), server.alice.user.dm_channel.last_message
        said = [answer, *places] if hasattr(answer, "response") else places
        assert any("nothing was played" in text_of(post) for post in said if post)
        assert (await server.match()).input_count == match.input_count
        if number == 2:
            await server.restart()
        await give(server, match, server.alice, parsed(match, step.do), rng)

    last = await finish(server)
    assert "That's the lesson" in text_of(last)
    assert list(buttons_of(last))[:3] == ["Practice", "Challenge anyone", "Story"]
    match = await server.match()
    assert (match.origin, match.terms.rated, match.terms.clock) == ("lesson", False, None)
    await server.assert_replays()

    await server.alice.click(last, label="Practice")
    assert (await server.match()).origin == "practice"
    posted = await server.alice.click(last, label="Challenge anyone")
    asked = await server.bob.click(posted.response, label="Accept")
    if game == "zomblobs":
        await pick(server.bob, asked.response, "only", "Feral")
    assert (await server.match()).playing_members == (server.alice.id, server.bob.id)


def parsed(match, text):
    return match.game.parse(match.state, 0, text).do


@every_lesson
def test_every_other_right_answer_leads_through_the_same_steps(game):
    lesson = lesson_for(game)
    staging = stage(lesson, GAMES[game], load_content(GAMES[game]), "Ann")
    script, (run, _) = (
        Script(lesson, staging.game),
        Run.start(staging.game, SeededDice(staging.seed)),
    )
    for turn in lesson.turns:
        if turn.step:
            assert script.step(run.state) == turn.step
        if turn.opponent:
            run.apply(Move(seat=1, do=script.reply(run.state)))
        if turn.step:
            before, text = run.state, (turn.step.do, *turn.step.also)[-1]
            assert script.accepts(before, run.apply(Move(seat=0, do=text)).input.do)
    assert script.step(run.state) == lesson.last_step and not run.decided


async def test_ki_is_played_through_the_form_as_told_and_leaves_a_character_alone(server):
    await dojo.create(server, server.alice, "Goku", power=9000)
    before = await dojo.sheet(server, server.alice)
    await begin(server, "ki")
    for step in lesson_for("ki").steps[:-1]:
        told = {number: move for move, number in re.findall(r"`(.+?)` as move (\d)", step.ask)}
        form = await server.alice.click(await step_post(server), label="Post moves")
        preview = await server.alice.submit_modal(form, told)
        assert "Posted" in text_of(await server.alice.click(preview.response, label="Post"))
    await finish(server)
    assert await dojo.sheet(server, server.alice) == before
    assert "Alice" not in text_of(
        await server.alice.slash(server.channel, "leaderboard", game="ki")
    )


async def test_zomblobs_is_played_through_the_panel_as_told_facing_any_way(server):
    await begin(server, "zomblobs")
    for step in lesson_for("zomblobs").steps[:-1]:
        *_, place, action = (w for w in re.findall(r"\*\*(.+?)\*\*", step.ask))
        panel = (await server.alice.click(await step_post(server), label="Take turn")).response
        panel = await pick(server.alice, panel, "to", place)
        panel = await pick(server.alice, panel, "action", action)
        panel = await pick(server.alice, panel, "facing", "SW")
        assert "nothing was played" not in text_of(await server.alice.click(panel, label="Confirm"))
    assert "Finish it" in text_of(await step_post(server))


async def test_a_lesson_survives_chat_double_clicks_strangers_and_days_away(server):
    await begin(server, "ki")
    post, board = await step_post(server), await server.board()
    await server.alice.send(board, f"<@{server.bot.user.id}> ((what do I do?))")
    for label in ("Do it for me", "Stop"):
        assert "aren't playing" in privately(await server.bob.click(post, label=label))
    await server.alice.click(post, label="Do it for me")
    assert "earlier turn" in privately(await server.alice.click(post, label="Do it for me"))

    await server.env.advance_time(3 * 24 * 3600)
    assert "is waiting" in await begin(server, "ki")
    assert await server.latest_id() == 1
    assert "Step 2 of" in text_of(await server.last_post())

    await server.alice.click(await server.last_post(), label="Stop")
    assert "Stopped" in text_of(await server.last_post())
    await server.env.advance_time(5)
    assert "#2" in await begin(server, "ki")


async def test_blob_fighters_last_step_takes_one_press_and_its_review_blames_no_house_rules(server):
    await begin(server, "blob")
    for _ in lesson_for("blob").steps[:-1]:
        await follow(server)
    await server.alice.click(await step_post(server), label="Do it for me")
    assert (await server.match()).run.outcome.winners == (0,)
    answer = await server.alice.slash(server.channel, "match review")
    assert "guided match" in privately(answer) and "house rules" not in privately(answer).lower()
    await server.alice.click(answer.response, label="Practice")
    assert (await server.match()).origin == "practice"


def test_what_blob_fighters_lesson_says_of_priorities_and_what_beats_what_is_true():
    def winner(ann, bob):
        run = ring.ring("EF")
        ring.turn(run, ann, bob)
        return {(True, False): ann, (False, True): bob}.get(
            tuple(hp == 15 for hp in ring.seen(run, "hp"))
        )

    assert [a for a in ATTACKS if winner(a, "block") != "block"] == ["grab attack"]
    beat_grab = [a for a in ATTACKS if winner(a, "grab attack") == a]
    assert beat_grab == ["light attack", "dash attack", "medium attack"]
    assert winner("grab attack", "heavy attack") == "grab attack"
    assert winner("light attack", "medium attack") == "light attack"

    said = " ".join(step.say for step in lesson_for("blob").steps)
    quoted = re.findall(r"(Light|Medium|Heavy|Grab)(?: Attack)? \[(\d+)\]", said)
    priority = {part.action: part.priority for part in PRIORITIES}
    assert len(quoted) == 4 and priority[Action.WALK_FORWARD] == 3
    assert all(priority[Action(f"{name.lower()} attack")] == int(n) for name, n in quoted)


def test_what_zomblobs_lesson_says_of_heat_facing_and_dice_is_true():
    lesson = lesson_for("zomblobs")
    staging = stage(lesson, GAMES["zomblobs"], load_content(GAMES["zomblobs"]), "Ann")
    (run, _), before, dice = Run.start(staging.game, SeededDice(staging.seed)), {}, {}
    for turn in lesson.turns:
        state = run.state
        move = Move(seat=0, do=turn.step.do) if turn.step else Move(seat=1, do=turn.opponent)
        rolls = [event for event in run.apply(move).step.events if isinstance(event, Rolled)]
        if turn.step:
            before[turn.step.title] = state.units
            dice[turn.step.title] = [(len(roll.attack), len(roll.defence)) for roll in rolls]
    assert [dice[title] for title in ("Both sides roll", "Heat", "Flank")] == [
        [(4, 2)],
        [(5, 2)],
        [(4, 1)],
    ]
    assert before["Heat"][0].heat >= 7 > before["Flank"][0].heat  # The Cub's Fever is 7.
    assert before["Flank"][1].facing == "S" and before["Absorb the fallen"][1].inert


async def test_a_lesson_quotes_a_servers_own_numbers(server):
    await order(server, "rules set", game="blob", rule="hp", value="23")
    assert "usual numbers" not in await begin(server, "blob")
    assert "other's 23 HP" in text_of(await step_post(server))
    await finish(server)
    assert server.alice.user.dm_channel.last_message is None


@pytest.mark.parametrize(
    ("game", "rule", "value"),
    [("blob", "hp", "2"), ("ki", "Kick damage", "90"), ("zomblobs", "recover_time", "9")],
)
async def test_house_rules_that_would_spoil_a_lesson_are_set_aside(server, game, rule, value):
    await order(server, "rules set", game=game, rule=rule, value=value)
    assert "usual numbers" in await begin(server, game)
    assert "That's the lesson" in text_of(await finish(server))


async def test_a_lesson_follows_a_moderators_rewind_and_outlives_an_adjustment(server):
    await begin(server, "blob")
    for _ in range(2):
        await follow(server)
    await order(server, "rewind", match=1, turn="turn 2")
    assert "Step 2 of" in text_of(await server.last_post())
    await order(server, "adjust", match=1, value="shield:0", to=0)
    await follow(server)
    assert "Finish it" in text_of(await server.last_post())  # Step 3 needs a Shield.
    await finish(server)
