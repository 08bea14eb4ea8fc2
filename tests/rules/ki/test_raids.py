"""Battles with NPCs: hidden stats, joint posts, a game master's acts and rewards."""

import re
from random import Random

import pytest

from data.contents import load_content
from rules.dice import ScriptedDice
from rules.game import PLAIN
from rules.inputs import Join, Move, Ruling
from rules.intent import Chat, Order, ReadBack, Typed
from rules.ki import summary
from rules.ki.characters import consequences, prizes
from rules.ki.characters.sheets import Sheet
from rules.ki.combat.legality import NextMove
from rules.ki.combat.order import owed
from rules.ki.combat.preview import forecast, threats
from rules.ki.combat.rounds import Round
from rules.ki.game import Ki
from rules.ki.lineup import Options, Player
from rules.ki.moves import Move as Technique
from rules.run import Run
from rules.typed.decide import decide
from rules.values import Refused

CONTENT = load_content(Ki)
EVERY_MOVE = tuple(move.name for move in CONTENT.moves if "multiply" not in move.does)


def hero(name="Tarro", **more):
    return Player(**{"name": name, "power": 1000, "side": 0} | more)


def npc(name="Glacier", **more):
    return Player(**{"name": name, "power": 1000, "side": 1, "npc": True} | more)


def start(*players, **options):
    return Run.start(Ki(CONTENT, Options(**options), players), ScriptedDice([]))[0]


def settled(run):
    sheets = {
        seat: Sheet(name=player.name, power=player.power)
        for seat, player in enumerate(run.game.players)
        if not player.npc
    }
    return consequences.settle(run.game.setup, run.state, sheets, (), 0, {})


@pytest.mark.parametrize("seed", range(12))
def test_no_number_that_is_told_is_on_the_scale_of_a_hidden_fighter(seed):
    rng = Random(seed)
    big = dict.fromkeys(("power", "speed", "endurance", "intelligence"), 7_654_321_987)
    players = [hero(f"Hero {n}", moves=rng.sample(EVERY_MOVE, 8)) for n in "abcd"]
    players += [npc(hidden=True, moves=rng.sample(EVERY_MOVE, 25), **big), npc("Imp")]
    run, opening = Run.start(Ki(CONTENT, Options(spar=True), players), ScriptedDice([]))
    told = opening.narrate(run.game)
    told += run.apply(Ruling(judge="seats 4: shield 5%, damage 20%, heal 3%")).narrate(run.game)
    while not run.outcome and run.state.round < 4:
        applied = run.apply(run.computer_move(run.waiting[0], "random", rng))
        told += [*applied.narrate(run.game), str(run.game.view(run.state))]
        if report := summary.report_in(applied.step.events):
            told += summary.summary(run.game.setup, PLAIN, applied.step.events[report])
    assert any("Damage report" in line for line in told)
    assert not [line for line in told if re.search(r"\d,\d{3},\d{3}|\d{7}", line)]
    assert not [line for line in told if re.search("against.*Glacier|Glacier against", line)]


@pytest.mark.parametrize(
    "effects", ["poison 5%", "burn 5% for 2 rounds", "heal 5%", "shield 5%", "drain 50%"]
)
def test_no_sum_gives_away_what_a_hidden_fighters_effect_came_to(effects):
    helps = effects.startswith(("heal", "shield"))
    kind = {"kind": "support"} if helps else {"kind": "physical", "damage": 20}
    trick = Technique(name="Trick", effects=effects, **kind)
    content = CONTENT.model_copy(update={"moves": (*CONTENT.moves, trick)})

    plays = ("wait", "Trick for Imp", "wait") if helps else ("Trick at Glacier", "Trick", "wait")

    def told(power):
        boss = npc(hidden=True, power=power, moves=("Trick",))
        game = Ki(content, Options(), [hero(moves=("Trick",)), boss, npc("Imp")])
        run = Run.start(game, ScriptedDice([]))[0]
        run.apply(Ruling(judge="seats 0 2: damage 500"))
        while run.state.round == 1:
            seat, numbers = next(iter(owed(run.state).items()))
            plan = {5: plays[seat]}
            text = "\n".join(f"{n}. {plan.get(n, 'wait')}" for n in numbers if n)
            lines = run.apply(Move(seat=seat, do=text)).narrate(run.game)
        return [line for line in lines if not line.startswith("Survivors")]

    # The drain is of what Tarro's blow has left after meeting a weaker one.
    weaker, stronger = (600, 800) if effects.startswith("drain") else (1200, 1400)
    assert told(weaker) == told(stronger)


def test_what_a_player_may_post_and_is_forecast_does_not_depend_on_hidden_stats():
    def seen(**stats):
        boss = npc(hidden=True, side=0, moves=("Venom Claw",), **stats)
        run = start(boss, hero(side=1, speed=1100, intelligence=50, exp=9))
        run.apply(Move(seat=0, do="1. Venom Claw"))
        game, state = run.game, run.state
        post = game.read_post(state, 1, "1. kick x3\n2. speed dodge")
        choices = NextMove(game.setup, state, 1).then(post.moves[0][1]).choices()
        return choices, forecast(game.setup, state, 1, post), threats(game.setup, state, 1, 1)

    assert seen(power=10) == seen(power=10**9, speed=10**6, intelligence=10**6, exp=10**3)


def test_a_hidden_opponent_pays_as_an_equal_and_a_shown_one_by_the_rulebook():
    def gain(*rulings, **boss):
        run = start(hero(), npc(power=50_000, **boss))
        for ruling in rulings:
            run.apply(Ruling(judge=ruling))
        run.apply(Ruling(judge="seats 1: knock out"))
        run.apply(Move(seat=0, do="nothing"))
        return settled(run)[0].gains["power"]

    in_time = gain("seats 1: show", hidden=True, shown=True)
    afterwards = gain(hidden=True, shown=True)
    assert (gain(hidden=True), afterwards, in_time, gain()) == (150, 150, 7500, 7500)


def test_reinforcements_enter_though_their_side_has_fallen_meanwhile():
    run = start(hero(), npc(), closed=True)
    run.apply(Move(seat=0, do="1. kick"))
    run.apply(Join(seat=2, join="help seat 1"), npc("Imp", side=None))
    run.apply(Ruling(judge="seats 1: knock out"))
    assert (run.state.ending, run.state.round, run.state.standing(1)) == (None, 2, (2,))


def test_twelve_fighters_post_together_and_aim_at_two_digit_seats():
    run = start(hero(), *(npc(f"Imp {n}") for n in range(1, 12)))
    run.apply(Move(seat=0, do="1. kick at Imp 11"))
    typed = Typed("Imps: 1. block 2. punch", seats=tuple(range(1, 12)))
    run.apply(Move(seat=1, do=decide(run.game, run.state, 1, typed).do))
    assert run.state.fighters[0].posted[1].target == 11 and run.waiting == (0,)


@pytest.mark.parametrize(
    ("text", "movers", "kind"),
    [
        ("Glacier: 1. kick\nImp 2: 1. block", (0, 2), Order),
        ('The ice cracks.\n**Glacier**\n1. kick\nImp 1: "Hee!"\nTarro: "No!"', (0,), Order),
        ("all: 1. kick", (0, 1, 2), Order),
        ("imp 1 and imp 2: 1. kick", (1, 2), Order),
        ("Glacier: 1. kick\nImp 1: 1. it tries a clumsy punch", (0, 1), ReadBack),
        ("Glacier: 1. kick\nGlacier: 1. punch", (0,), ReadBack),
        ("Glacier: you will all freeze", (), Chat),
        ("(( Glacier: 1. kick ))", (), Chat),
    ],
)
def test_a_message_for_several_npcs_is_played_at_once_only_if_all_of_it_is_exact(
    text, movers, kind
):
    run = start(*(npc(name, side=0) for name in ("Glacier", "Imp 1", "Imp 2")), hero(side=1))
    intent = decide(run.game, run.state, 0, Typed(text, seats=(0, 1, 2)))
    order = getattr(intent, "order", intent)
    assert isinstance(intent, kind)
    assert (run.game.movers(0, order.do) if movers else ()) == movers


def test_a_joint_post_holds_only_npcs():
    run = start(npc(side=0), hero(), hero("Radda", side=1))
    with pytest.raises(Refused, match="only NPCs"):
        run.apply(Move(seat=0, do="seat 0:\n1. kick\nseat 1:\n1. kick"))


def test_a_game_masters_rewards_are_read_as_typed_and_go_to_the_winners_alone():
    prize = prizes.read_prize(CONTENT, "10%,exp: 3; 1,500 Zeni, 2 senzu beans, Rice Ball x1")
    assert (prize.exp, prize.money, prize.stats.speed) == (3, 1500, "10%")
    run = start(hero(), hero("Radda", side=1), prize=prize)
    run.apply(Ruling(judge="seats 1: knock out"))
    run.apply(Move(seat=0, do="nothing"))
    won, lost = (each.sheet for each in settled(run).values())
    assert (won.power, won.items) == (1100, ("Senzu Bean", "Senzu Bean", "Rice Ball"))
    assert (lost.power, lost.exp) == (1000, 0)
    for bad in ("-5 power", "5% exp", "power", "1 exp, 2 exp", "Senzu Bean x51"):
        with pytest.raises(Refused):
            prizes.read_prize(CONTENT, bad)


def test_a_free_move_that_is_posted_alone_helps_the_ally_whom_it_names():
    ward = {"name": "Ward", "kind": "support", "free": True, "effects": "shield 10%"}
    run = start(hero(moves=("Ward",)), hero("Radda"), npc(), created_moves=[ward])
    run.apply(Move(seat=0, do="1. Ward for Radda"))
    fighters = Round(run.game.setup, run.state).figure_until(2).fighters
    assert not fighters[0].conditions and fighters[1].condition("shield").amount == 100
