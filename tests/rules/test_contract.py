"""What every game promises, checked on seeded random matches.

Set-ups come from the game's `lineup`, or for more variety from `tests/rules/<id>/tables.py`:
    table(rng) -> (options, players)             a random set-up
    interruption(run, rng) -> (input, player)    optional: a join or an edit, or None
"""

import json
from functools import cache
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from data.contents import load_content
from data.replays import Replay, final_run
from rules.catalog import GAMES
from rules.dice import SeededDice
from rules.game import Voice
from rules.inputs import Adjust, End, Expiry, Forfeit, Move, Rewind
from rules.run import Run, dump_state, load_state
from rules.values import Refused

STEP_LIMIT = 3000

pytestmark = [
    pytest.mark.parametrize("game_id", GAMES),
    pytest.mark.parametrize("seed", range(8)),
]


def next_input(run, rng, tables):
    if hasattr(tables, "interruption") and (found := tables.interruption(run, rng)):
        return found
    luck = rng.random()
    if luck < 0.01 and (dials := run.game.adjustables(run.state)):
        dial = rng.choice(dials)
        return Adjust(adjust=dial.key, to=rng.randint(dial.low, dial.high)), None
    if luck < 0.015 and run.snapshots and run.game.may_rewind(run.state):
        return Rewind(rewind=rng.choice(list(run.snapshots)[-3:])), None
    if luck < 0.06 or not run.waiting:
        return Expiry(), None
    return run.computer_move(rng.choice(run.waiting), "random", rng), None


@cache
def played(game_id, seed):
    """A whole match, as its run and a list of (game, dice used, beat) after each input."""
    rng = Random(seed)
    game_type, tables = GAMES[game_id], None
    if (Path(__file__).parent / game_id / "tables.py").exists():
        tables = import_module(f"tests.rules.{game_id}.tables")
    content = load_content(game_type)
    game = game_type(content, *(tables.table(rng) if tables else game_type.lineup(content, 0, rng)))
    run, applied = Run.start(game, SeededDice(str(seed)))
    history = [(run.game, run.dice.used, applied)]
    while not run.outcome and len(history) < STEP_LIMIT:
        applied = run.apply(*next_input(run, rng, tables))
        history.append((run.game, run.dice.used, applied))
    return run, history


def as_replay(run, history, players):
    written = Replay(
        game=run.game.id,
        rules_version=run.game.rules_version,
        options=run.game.options.model_dump(mode="json"),
        players=[player.model_dump(mode="json") for player in players],
        seed=run.dice.seed,
        inputs=[applied.input for _, _, applied in history[1:]],
        content=run.game.content.model_dump(mode="json"),
    )
    return Replay.model_validate_json(written.to_json())


def midway(game_id, seed):
    history = played(game_id, seed)[1]
    game, used, applied = history[(len(history) - 1) // 2]
    return Run(game, applied.step.state, SeededDice(str(seed), used))


def test_random_legal_play_ends(game_id, seed):
    run, _ = played(game_id, seed)
    assert run.outcome is not None
    assert set(run.outcome.winners) <= set(range(len(run.game.players)))
    assert run.game.waiting(run.state) == ()


def test_saving_and_reloading_at_every_step_changes_nothing(game_id, seed):
    final, history = played(game_id, seed)
    run, _ = Run.start(history[0][0], SeededDice(str(seed)))
    for game, _, applied in history[1:]:
        run.state = load_state(run.game, dump_state(run.game, run.state))
        run.dice = SeededDice(str(seed), run.dice.used)
        assert run.apply(applied.input, game.players[-1]) == applied
    assert run.state == final.state


def test_replaying_the_log_gives_the_saved_state(game_id, seed):
    run, history = played(game_id, seed)
    again = final_run(as_replay(run, history, run.game.players))
    assert dump_state(again.game, again.state) == dump_state(run.game, run.state)


def test_the_log_still_replays_with_every_player_erased(game_id, seed):
    run, history = played(game_id, seed)
    erased = [run.game.anonymous(player, seat) for seat, player in enumerate(run.game.players)]
    assert final_run(as_replay(run, history, erased)).state == run.state
    assert [p.name for p in erased] == [f"Player {n + 1}" for n in range(len(erased))]


def test_no_view_leaks_a_pending_choice(game_id, seed):
    """An input that is not announced must look the same to others, whichever it was."""
    _, history = played(game_id, seed)
    rng = Random(seed)
    for (game, used, before), (_, _, applied) in pairwise(history):
        json.dumps(game.view(before.step.state))
        if not isinstance(applied.input, Move) or applied.step.events or applied.step.new_turn:
            continue
        seat = applied.input.seat
        other = Run(game, before.step.state, SeededDice(str(seed), used))
        other.apply(other.computer_move(seat, "random", rng))
        for viewer in [None, *(s for s in range(len(game.players)) if s != seat)]:
            assert game.view(other.state, viewer) == game.view(applied.step.state, viewer)
            assert game.conceal(other.state, viewer) == game.conceal(applied.step.state, viewer)


def test_narration_passes_every_name_through_the_voice(game_id, seed):
    _, history = played(game_id, seed)
    hidden = Voice(text=lambda _: "?", strong=lambda _: "?")
    told = 0
    for game, _, applied in history:
        marked = [p.model_copy(update={"name": "@raw@"}) for p in game.players]
        lines = applied.narrate(type(game)(game.content, game.options, marked), hidden)
        assert "@raw@" not in "".join(lines)
        told += len(lines)
    assert told


def test_the_clock_always_ends_the_turn(game_id, seed):
    assert midway(game_id, seed).apply(Expiry()).step.new_turn


def test_nonsense_is_refused_and_changes_nothing(game_id, seed):
    run = midway(game_id, seed)
    before = (run.state, run.dice.used, run.turn)
    with pytest.raises(Refused):
        run.apply(Move(seat=(run.waiting or (0,))[0], do="xyzzy plugh"))
    assert (run.state, run.dice.used, run.turn) == before


def test_forfeits_and_the_clock_end_any_match(game_id, seed):
    run = midway(game_id, seed)
    for seat in range(len(run.game.players)):
        try:
            run.apply(Forfeit(forfeit=seat))
        except Refused:
            continue
    for _ in range(10):
        if not run.outcome:
            run.apply(Expiry())
    assert run.outcome


def test_a_voided_match_takes_no_more_input(game_id, seed):
    run = midway(game_id, seed)
    run.apply(End(end="void"))
    assert run.outcome.winners == ()
    with pytest.raises(Refused, match="over"):
        run.apply(Expiry())
