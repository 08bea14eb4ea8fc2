"""No content that a server may set crashes or hangs Ki.

STRANGERS=200 in the environment tries that many.
"""

import os
from contextlib import suppress
from random import Random

import pytest

from bot.pictures import draw_png
from cogs.ki.battle.picture import KiBars
from rules.dice import SeededDice
from rules.game import PLAIN
from rules.inputs import Expiry
from rules.ki.characters import afterlife, consequences, downtime, sheets
from rules.ki.characters.sheets import Sheet
from rules.ki.combat import aftermath
from rules.ki.combat.legality import NextMove
from rules.ki.combat.preview import forecast
from rules.ki.computer.judging import candidates
from rules.ki.computer.tricks import TRICKS
from rules.ki.content import STATS, Content
from rules.ki.game import Ki
from rules.ki.lineup import Options
from rules.ki.narrator import Narrator
from rules.ki.state import WAIT
from rules.ki.text.parse import Post
from rules.run import Run, dump_state, load_state
from rules.values import Refused
from tests.rules.ki import strangers
from tests.rules.ki.bouts import HOUSE, SHIPPED, Bout

seeds = pytest.mark.parametrize("seed", range(int(os.environ.get("STRANGERS", "10"))))
NOW = 1e9


def begin(rng, content, count):
    game = Ki(content, Options(), strangers.fighters(rng, content, count))
    return Run.start(game, SeededDice(""))[0]


@seeds
def test_every_computer_player_finishes_a_battle_that_can_be_told_drawn_and_settled(seed):
    rng = Random(seed)
    content = strangers.content(rng, rng.choice([0, 12, 40]))
    content = content.model_copy(update={"round_limit": min(3, content.round_limit)})
    run = begin(rng, content, rng.choice([2, 2, 3, 6]))
    game = run.game
    # Each of six fighters posts four times a round, and two choices settle a loser.
    for _ in range(3 * 6 * 4 + 10):
        if run.outcome:
            break
        seat = run.waiting[0]
        move = run.computer_move(seat, rng.choice([*Ki.strategies, *TRICKS, "random"]), rng)
        if run.state.ending:
            assert Narrator(game.setup, PLAIN).mercy(run.state)
        else:
            assert forecast(game.setup, run.state, seat, game.read_post(run.state, seat, move.do))
        applied = run.apply(Expiry() if rng.random() < 0.05 else move)
        assert applied.narrate(game) and KiBars.of(game, run.state, applied.step.events).alt()
        assert all(
            0 <= f.ki <= game.setup.full(s, f.form) for s, f in enumerate(run.state.fighters)
        )
    assert run.outcome
    assert load_state(game, dump_state(game, run.state)) == run.state
    assert draw_png(KiBars.of(game, run.state, applied.step.events).picture())
    before = dict.fromkeys(range(len(game.players)), Sheet.new(content, name="Pan"))
    for settled in consequences.settle(game.setup, run.state, before, (), NOW, {}).values():
        assert Sheet.model_validate_json(settled.sheet.model_dump_json()) == settled.sheet


@seeds
def test_every_legal_move_reads_back_as_itself(seed):
    rng = Random(seed)
    content = strangers.content(rng, 30)
    names = [move.name for move in content.moves]
    players = [p.model_copy(update={"moves": names}) for p in strangers.fighters(rng, content, 3)]
    game = Ki(content, Options(), players)
    state = game.start(SeededDice("")).state
    choices = NextMove(game.setup, state, 0).then(WAIT).choices()
    for action in choices[:: 1 + len(choices) // 80]:
        post = Post(((0, WAIT), (1, action)), {})
        assert game.read_post(state, 0, post.do).moves == post.moves


@seeds
def test_downtime_leaves_a_sheet_that_can_be_saved_and_fight(seed):
    """The sheet was made under other content, so it holds moves and items that are gone."""
    rng = Random(seed)
    content, dice = strangers.content(rng, 12), SeededDice(str(seed))
    sheet = Sheet.new(SHIPPED, name="Pan", items=("Senzu Bean", "Dragon Radar"), wounds=500)
    sheet = sheet.but(money=10**15, dragonballs={"Gone": 7})
    deeds = [
        lambda: downtime.rest(content, sheet, now),
        lambda: downtime.train(content, sheet, rng.choice(STATS), sheet.dead, now),
        lambda: downtime.search(content, sheet, now, dice)[0],
        lambda: downtime.buy(sheet, rng.choice([*content.moves, *content.items])),
        lambda: downtime.use(sheet, downtime.item_named(content, sheet.items[-1]), content),
        lambda: afterlife.die(content, sheet, now),
        lambda: afterlife.snake_way(sheet, now),
    ]
    first, now = sheet, NOW
    for _ in range(60):
        now += rng.choice([0, 3600, 400 * 86400])
        with suppress(Refused):
            sheet = rng.choice(deeds)().at(now)
        assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet
    assert sheet != first and "Masenko" in sheet.moves
    game = Ki(content, Options(), [sheets.fighter(content, sheet, {}, spar=True)] * 2)
    assert "Masenko" not in game.setup.known(game.start(dice).state, 0)


def test_a_fighter_who_knows_500_moves_has_a_bounded_number_to_weigh():
    rng = Random(0)
    content = strangers.content(rng, 496)
    names = [move.name for move in content.moves]
    players = [p.model_copy(update={"moves": names}) for p in strangers.fighters(rng, content, 2)]
    game = Ki(content, Options(), players)
    turn = NextMove(game.setup, game.start(SeededDice("")).state, 0).then(WAIT)
    assert len(turn.choices()) < 1500 and len(candidates(turn)) < 200


@pytest.mark.parametrize("prize", ["Kill", "Money", "Mr. Big - Jr", "Take Nothing"])
def test_a_prize_with_an_awkward_name_can_be_claimed(prize):
    bout = Bout({}, {"items": [prize]}).round({1: "Finisher"})
    assert aftermath.at_mercy(bout.state) == [1]
    assert bout.post(0, f"steal: {prize}, from seat 1").state.fighters[1].fate.what == prize


def test_an_item_that_was_respelt_still_works():
    bean = downtime.item_named(SHIPPED, "Senzu Bean")
    sheet = downtime.use(
        Sheet.new(SHIPPED, name="Pan", items=("senzu-bean",), wounds=9), bean, SHIPPED
    )
    assert (sheet.items, sheet.wounds) == ((), 0)


ZAP = {"name": "Zap", "kind": "ki", "damage": 5}


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"moves": [*HOUSE["moves"], {**ZAP, "price": 10**16}]}, "price of Zap can be at most"),
        ({"moves": [*HOUSE["moves"], {**ZAP, "per_round": 1001}]}, "at most 1,000 uses"),
        ({"moves": [*HOUSE["moves"], {**ZAP, "name": "-- Zap"}]}, "must start with a letter"),
        ({"start": {**HOUSE["start"], "moves": ["Jab"] * 101}}, "at most 100 moves"),
        ({"items": [{"name": "jab", "price": 1}]}, "item jab has the name of a move"),
        ({"items": [{"name": "Speed", "price": 1}]}, "name of a number on the sheet"),
        ({"dragonball_sets": ["🔥"]}, "needs a letter or a digit"),
    ],
)
def test_a_server_is_refused_what_a_hosts_file_may_hold(change, why):
    Ki.check_house_rules(SHIPPED)
    content = Content(**{**HOUSE, **change})
    with pytest.raises(Refused, match=why):
        Ki.check_house_rules(content)
