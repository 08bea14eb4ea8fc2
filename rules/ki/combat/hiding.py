"""Judging and previewing a post without a hidden fighter's stats, so that neither betrays them."""

from rules.ki.combat.setup import BattleSetup
from rules.ki.combat.stats import Edge, Levels, edge
from rules.ki.content import STAT_LIMIT
from rules.ki.lineup import Player
from rules.ki.state import Fighter, State

_NO_STATS = Levels(power=1, speed=0, endurance=0, intelligence=0, exp=0)


def assumed_edges(setup: BattleSetup, state: State, seat: int) -> list[Edge]:
    """The edges that a fighter's post is checked against, by the other fighter's seat.

    Against hidden stats a member's character may try whatever their own stats could ever allow.
    The round is figured with the true edges, so a speed attack may fall short, or a dodge fail.
    """
    if setup.players[seat].npc or not any(player.hidden for player in setup.players):
        return setup.edges[seat]
    best = edge(setup.stats[seat], _NO_STATS, setup.content.copy_exp_lead)
    return [
        best if setup.is_hidden(state, other) else true
        for other, true in enumerate(setup.edges[seat])
    ]


def with_stand_ins(setup: BattleSetup, state: State) -> tuple[BattleSetup, State]:
    """The battle to look ahead in, where each secret fighter is one who can't fall and only waits.

    A stand-in is the same whatever the real stats are, so no forecast can depend on them.
    """
    if not setup.secret:
        return setup, state
    players = list(setup.players)
    for seat in setup.secret:
        real, fighter = players[seat], state.fighters[seat]
        players[seat] = Player(
            **real.model_dump(include={"name", "npc", "hidden"}), power=STAT_LIMIT
        ).model_copy(update={"created_moves": real.created_moves})
        stand_in = Fighter(fighter.side, STAT_LIMIT, fighter.status, fighter.moves)
        state = state.changed(seat, **vars(stand_in.but(used=fighter.used)))
    return BattleSetup(setup.content, setup.options, players), state
