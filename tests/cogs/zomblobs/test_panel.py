"""The panel on its own, in positions that random play reaches."""

from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from cogs.zomblobs.panel import Panel, Plan
from rules.dice import SeededDice
from rules.inputs import Move
from rules.run import Run
from rules.zomblobs.game import Zomblobs
from tests.rules.zomblobs.tables import CONTENT, table


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_picked_confirm_plays_a_legal_order(seed):
    rng = Random(seed)
    options, players = table(rng)
    game = Zomblobs(CONTENT, options.model_copy(update={"defenders_roll": False}), players)
    run, _ = Run.start(game, SeededDice(str(seed)))
    while not run.outcome and run.turn < 30:
        match, plan = SimpleNamespace(id=1, turn=run.turn, game=game, state=run.state), Plan()
        while True:
            *menus, (confirm, *_) = Panel(match, plan).post().rows
            assert all(1 <= len(menu.options) <= 25 for menu in menus)
            if not confirm.disabled and rng.random() < 0.6:
                break
            if menus:
                menu = rng.choice(menus)
                part, *chosen = menu.id.split(":")[3:]
                plan = replace(Plan(*chosen), **{part: rng.choice(menu.options).value})
        order = confirm.id.split(":")[-1]
        assert run.apply(Move(seat=run.waiting[0], do=order)).input.do == order
