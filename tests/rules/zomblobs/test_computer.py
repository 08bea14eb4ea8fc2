from collections import Counter
from random import Random

from rules.simulation import play_out
from rules.zomblobs.game import Zomblobs
from tests.rules.zomblobs.scenes import Scene, duel
from tests.rules.zomblobs.tables import CONTENT


def choice(scene):
    return scene.run.computer_move(0, "tactical", Random(0)).do


def test_the_computer_beats_random_play_nine_times_in_ten():
    wins = 0
    for number in range(40):
        options, players = Zomblobs.lineup(CONTENT, number, Random(number))
        seat = number // 20
        game = Zomblobs(CONTENT, options.model_copy(update={"size": "quick"}), players)
        run = play_out(game, ["tactical", "random"][:: -1 if seat else 1], str(number))
        wins += run.outcome.winners == (seat,)
    assert wins >= 36


def test_the_computer_goes_round_to_the_back_arc():
    move, to, *_ = choice(duel()).split()
    assert (move, to in ("D3", "F3")) == ("move", True)


def test_the_computer_finishes_off_the_weaker_enemy():
    scene = Scene(
        [("Pawn", "E5", {"locked": True})], [("Dummy", "E4"), ("Dummy", "F4", {"health": 1})]
    )
    assert choice(scene).endswith("at F4")


def test_a_simulation_plays_each_pairing_from_both_seats_on_every_map():
    tables = (Zomblobs.lineup(CONTENT, number, Random(0)) for number in range(18))
    seen = Counter((options.map, a.breed, b.breed) for options, (a, b) in tables)
    assert len(seen) == 3 * 3 * 2
    assert all(a != b for _, a, b in seen)
