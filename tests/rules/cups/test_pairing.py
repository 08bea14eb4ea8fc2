"""Whole cups played out by chance. Most sizes past 40 are played only with EVERY_SIZE=1."""

import os
from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import ceil, log2
from random import Random
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.cups import bracket, league
from rules.cups.cup import champion, counted, next_pairings, standings, without_play
from rules.cups.draw import MOST, Draw, Format, Pairing, Slot

SIZES = range(2, MOST + 1) if os.environ.get("EVERY_SIZE") else [*range(2, 41), 64, 65, 129, MOST]


def play(format, size, decide, leaves=lambda draw: ()):
    draw = Draw(format, size)
    while new := next_pairings(draw):
        playing = [entrant for pairing in new for entrant in pairing.players]
        assert len(playing) == len(set(playing)), "someone has two matches at once"
        done = [replace(p, result=without_play(p, draw.out) or decide(p)) for p in new]
        draw = Draw(format, size, (*draw.pairings, *done), draw.out | set(leaves(draw)))
    assert len(draw.by_slot) == len(draw.pairings)
    return draw


def by_chance(seed, results=("first", "second")):
    rng = Random(seed)
    return lambda pairing: rng.choice(results)


def by_seed(pairing):
    return "first" if pairing.first < pairing.second else "second"


def played(draw):
    return [pairing for pairing in draw.pairings if pairing.second is not None]


def order(draw):
    return [standing.entrant for standing in standings(draw)]


@pytest.mark.parametrize(("format", "lives"), [("single", 1), ("double", 2)])
def test_all_but_the_champion_lose_every_life_at_every_size(format, lives):
    for size in SIZES:
        draw = play(format, size, by_chance(size))
        losses = Counter(pairing.loser for pairing in played(draw))
        assert losses.pop(champion(draw), 0) < lives
        assert (len(losses), set(losses.values())) == (size - 1, {lives})
        assert order(draw)[:2] == [draw.pairings[-1].winner, draw.pairings[-1].loser]


def test_byes_go_to_the_best_seeds_in_the_first_round_and_the_best_two_meet_last():
    for size in SIZES:
        draw = play("single", size, by_seed)
        byes = [pairing for pairing in draw.pairings if pairing.second is None]
        assert sorted(p.first for p in byes) == list(range(2 ** ceil(log2(size)) - size))
        assert all(pairing.slot.round == 1 for pairing in byes)
        assert set(draw.pairings[-1].players) == {0, 1}


def test_a_round_robin_has_every_meeting_once_and_shares_the_seats_at_every_size():
    for size in SIZES:
        # Its rounds don't depend on results, so large ones are checked without being played.
        if size <= 24:
            pairs = [p.players for p in play("round-robin", size, by_chance(size)).pairings]
        else:
            rounds = range(1, league.rounds(Draw("round-robin", size)) + 1)
            pairs = [pair for number in rounds for pair in league.circle_pairs(size, number)]
        assert len(pairs) == size * (size - 1) // 2
        assert len({(a, b) if a < b else (b, a) for a, b in pairs if a != b}) == len(pairs)
        firsts = Counter(first for first, _ in pairs)
        assert {firsts[entrant] for entrant in range(size)} <= {(size - 1) // 2, size // 2}


@pytest.mark.parametrize("size", SIZES)
def test_swiss_repeats_no_meeting_and_no_bye_and_shares_the_seats(size):
    draw = play("swiss", size, by_chance(size, ("first", "second", "first", "second", "draw")))
    appearances = Counter(entrant for pairing in draw.pairings for entrant in pairing.players)
    assert appearances == dict.fromkeys(range(size), ceil(log2(size)))
    assert len({frozenset(pairing.players) for pairing in draw.pairings}) == len(draw.pairings)
    assert max(map(abs, draw.seat_lead.values())) <= 3


def test_swiss_pairs_the_upper_half_with_the_lower_and_then_equals_with_equals():
    rounds = {1: [], 2: [], 3: []}
    for pairing in play("swiss", 8, by_seed).pairings:
        rounds[pairing.slot.round].append(set(pairing.players))
    assert rounds[1] == [{0, 4}, {1, 5}, {2, 6}, {3, 7}]
    assert all(pair <= {0, 1, 2, 3} or pair <= {4, 5, 6, 7} for pair in rounds[2])


@given(st.sampled_from(get_args(Format)), st.integers(2, 20), st.integers())
def test_a_cup_ends_whoever_leaves_or_stays_away(format, size, seed):
    rng = Random(seed)
    draw = play(
        format,
        size,
        by_chance(seed, ("first", "second", "neither")),
        lambda draw: rng.sample(range(size), rng.choice([0, 0, 1, 2])),
    )
    assert sorted(order(draw)) == list(range(size))
    assert champion(draw) in {None, order(draw)[0]} - draw.out
    if draw.knockout:
        assert sum(standing.in_the_running for standing in standings(draw)) <= 1


def test_a_double_final_is_played_again_only_after_its_losers_first_defeat():
    assert len(play("double", 2, by_seed).pairings) == 2

    def upset_in_the_final(pairing):
        return by_seed(pairing) if pairing.slot.round != 2 else by_seed(swapped(pairing))

    draw = play("double", 2, upset_in_the_final)
    assert [pairing.winner for pairing in draw.pairings] == [0, 1, 0]
    assert draw.pairings[0].first != draw.pairings[1].first


def swapped(pairing):
    return replace(pairing, first=pairing.second, second=pairing.first)


def test_a_tie_on_points_goes_to_whoever_won_the_meeting():
    wins = {(1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)}
    assert {frozenset(pair) for pair in wins} == set(map(frozenset, combinations(range(4), 2)))
    draw = play("round-robin", 4, lambda p: "first" if p.players in wins else "second")
    assert [(s.entrant, s.points) for s in standings(draw)] == [(1, 2), (0, 2), (2, 1), (3, 1)]


def test_a_swiss_tie_goes_to_whoever_met_the_stronger_opponents():
    results = [(0, 2, "first"), (1, 3, "first"), (2, 4, "second"), (3, 5, "first")]
    pairings = tuple(Pairing(Slot("main", 1 + n // 2, n % 2), *r) for n, r in enumerate(results))
    # 0 beat 2, who has no points. 1 beat 3, who has one.
    found = order(Draw("swiss", 6, pairings))
    assert found.index(1) < found.index(0)


@pytest.mark.parametrize(
    ("format", "verdict", "at_first", "after_a_replay"),
    [
        ("single", "draw", None, "second"),
        ("double", "void", None, "second"),
        ("single", "abandoned", "neither", "neither"),
        ("swiss", "draw", "draw", "draw"),
        ("round-robin", "void", None, "neither"),
    ],
)
def test_every_ending_counts_as_something(format, verdict, at_first, after_a_replay):
    pairing = Pairing(Slot("main", 1, 0), 3, 0)
    assert counted(format, pairing, verdict, may_replay=True) == at_first
    assert counted(format, pairing, verdict, may_replay=False) == after_a_replay


def test_a_result_reaches_only_the_slots_that_it_feeds():
    found = bracket.downstream(Draw("single", 8), Slot("main", 1, 3))
    assert found == {Slot("main", 2, 1), Slot("main", 3, 0)}


def test_an_unplayed_swiss_round_counts_as_an_opponent_with_ones_own_score():
    rounds = [[(0, 1), (2, 3), (4, None)], [(4, 2), (0, 3), (1, None)]]
    pairings = tuple(
        Pairing(Slot("main", number, place), *players, "first", played=players != (0, 3))
        for number, pairs in enumerate(rounds, 1)
        for place, players in enumerate(pairs)
    )
    # The points are 2, 1, 1, 0 and 2. Seed 0 beat 1 and had a walkover, and 4 had a bye and beat 2.
    draw = Draw("swiss", 5, pairings)
    assert {s.entrant: s.tie_break for s in standings(draw)} == {0: 3, 1: 3, 2: 2, 3: 1, 4: 3}
    before = standings(replace(draw, counts_unplayed=False))
    assert {s.entrant: s.tie_break for s in before} == {0: 1, 1: 2, 2: 2, 3: 3, 4: 1}


def test_no_swiss_bye_goes_to_an_entrant_who_has_had_a_walkover():
    pairings = (
        Pairing(Slot("main", 1, 0), 0, 1, "draw"),
        Pairing(Slot("main", 1, 1), 2, 3, "first", played=False),
        Pairing(Slot("main", 2, 0), 0, 2, "first"),
        Pairing(Slot("main", 2, 1), 1, 4, "first"),
    )
    # Seed 2 is last of the three who are left, but its one point was a walkover.
    bye = next_pairings(Draw("swiss", 5, pairings, frozenset({3, 4})))[-1]
    assert (bye.first, bye.second) == (0, None)


def test_a_swiss_bye_goes_to_the_lowest_entrant_who_has_had_none():
    draw = play("swiss", 5, by_seed)
    byes = [pairing.first for pairing in draw.pairings if pairing.second is None]
    # Seeds 0 and 1 beat 2 and 3 in round 1, which leaves 3 last.
    assert byes[:2] == [4, 3]
