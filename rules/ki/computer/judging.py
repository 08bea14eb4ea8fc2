"""What the computer considers, and how good a position looks to it."""

from math import log10

from rules.ki.combat.legality import NextMove
from rules.ki.combat.rounds import Round
from rules.ki.combat.stats import CHARGE_RATE, blast_cost, edge
from rules.ki.combat.struggles import overpowers
from rules.ki.effects.table import RULES
from rules.ki.moves import FEATURES, Move
from rules.ki.state import Action

WIN = 10.0
"""More than any lead in ki, which counts in fractions of a power level."""

_CHARGE_WORTH = 0.3
_LASTING_WORTH = 0.02
_EDGE_WORTH = 0.05
_ITEM_WORTH = 0.15
_MOST_OF_A_KIND = 4
_CROWD = 6
"""With more fighters than this, each try is slow, so it tries half as many moves of each kind."""
_MOST_TARGETS = 2
_HORIZON = 3
"""The rounds for which it expects a condition to matter."""


def candidates(turn: NextMove) -> list[Action]:
    """The legal moves worth weighing. They stay few however many moves a fighter knows."""
    moves, names = turn.setup.moves, shortlist(turn)
    outdone, ignored = _outdone(turn, names), _ignored(turn)

    def pointless(action: Action) -> bool:
        if action.target in ignored:
            return True
        if action.verb == "charge":
            return moves[action.move].damage <= CHARGE_RATE
        if action.move in outdone and action.blows == 1:
            return True
        aid = moves.get(action.free[0]) if action.free else None
        if aid and aid is turn.setup.revert:
            return action.verb != "wait"
        if aid and aid.effects:
            return action.verb == "flee"
        if aid and aid.kind == "support" and not aid.lasting:
            return not (action.move and moves[action.move].kind == "physical")
        if aid and aid.kind == "defence" and action.move:
            return moves[action.move].kind == "defence"
        return action.verb == "flee"

    return [action for action in turn.choices(names) if not pointless(action)]


def _ignored(turn: NextMove) -> set[int]:
    """In a crowd it considers only the weakest few of each side, and those who attack it."""
    fighters, ignored = turn.state.fighters, set()
    for seats in (turn.opponents, turn.state.allies(turn.seat)):
        attacking = {s for s in seats if s in turn.facing and turn.facing[s].target == turn.seat}
        ranked = sorted(seats, key=lambda s: (s not in attacking, fighters[s].ki))
        ignored.update(ranked[_MOST_TARGETS:])
    return ignored


def _outdone(turn: NextMove, names: list[str]) -> set[str]:
    """Attacks that another does as well: fired from nothing, all big blasts are alike."""
    setup = turn.setup
    big = [
        move
        for move in map(setup.moves.__getitem__, names)
        if move.kind == "ki" and move.damage > CHARGE_RATE and move.name != turn.blast_in_hand
    ]
    alike = [move for move in big if move.solitary and _unlimited(move)]
    alike.sort(key=lambda move: blast_cost(move, CHARGE_RATE, setup.stats[turn.seat].endurance))
    outdone = {move.name for move in alike[1:]}
    punch, kick = setup.spelt["punch"], setup.spelt["kick"]
    plain = not punch.effects and not any(getattr(punch, word) for word in FEATURES)
    if plain and kick.damage >= punch.damage and _unlimited(kick) and not kick.solitary:
        outdone.add(punch.name)
    return outdone


def _unlimited(move: Move) -> bool:
    return not (move.per_round or move.per_battle or move.effects)


def shortlist(turn: NextMove) -> list[str]:
    """The best few moves of each kind, and the best blasts that need no charging."""
    kinds: dict[tuple[str, bool, bool], list[Move]] = {}
    for move in map(turn.setup.moves.__getitem__, turn.usable):
        quick = move.kind == "ki" and move.damage <= CHARGE_RATE
        kinds.setdefault((move.kind, quick, bool(move.effects)), []).append(move)
    most = _MOST_OF_A_KIND // (2 if len(turn.state.standing()) > _CROWD else 1)
    best = [
        move.name
        for moves in kinds.values()
        for move in sorted(moves, key=_strength, reverse=True)[:most]
    ]
    basics = (turn.setup.spelt["kick"].name, turn.setup.block.name, turn.blast_in_hand)
    return [name for name in dict.fromkeys((*best, *basics)) if name in turn.usable]


def _strength(move: Move) -> float:
    stops = (move.blocks.physical + move.blocks.ki) / 10 if move.blocks else 0
    raises = move.raises.most / 5 if move.raises else 0
    features = sum(getattr(move, word) for word in FEATURES) + move.free + move.lasting
    gives = move.damage + move.bonus + move.heals + stops + raises + 20 * move.dodges
    for effect in move.does:
        worth = effect.rule.worth(effect.amount, _rounds(effect.rounds), 100)
        gives += -5 if effect.rule.drawback else 5 * float(effect.times) + 100 * abs(worth)
    return gives * (1 + features / 4) - (move.cost or 0) - move.upkeep


def _rounds(left: int | None) -> int:
    return min(left or _HORIZON, _HORIZON)


def lead(trial: Round, side: int) -> float:
    """How far a side is ahead. To let the other side escape counts as losing."""
    if trial.escaped:
        return -WIN
    worths = [0.0, 0.0]
    for seat in trial.standing():
        worths[trial.state.fighters[seat].side] += _worth(trial, seat)
    mine, theirs = worths[side], worths[1 - side]
    return mine - theirs + WIN * (bool(mine) - bool(theirs))


def _worth(trial: Round, seat: int) -> float:
    fighter, setup, full = trial.fighters[seat], trial.setup, trial.full(seat)
    ki = fighter.ki
    if (blast := trial.locked.get(seat)) and blast.target is not None:
        against = trial.locked.get(blast.target)
        mine, theirs = blast.amount, against.amount if against else 0
        percent = setup.content.overcome_percent
        if overpowers(percent, theirs, mine):
            ki -= theirs // 2  # They will disperse, and block.
        elif not overpowers(percent, mine, theirs):
            ki -= (mine + theirs) // 2
    left = max(0, ki) / full
    worth = 0.5 + left + _LASTING_WORTH * min(3, len(trial.lasting.get(seat, ())))
    if fighter.charge:
        # Holding a blast gives up the speed that kept them from being hit at all.
        untouchable = any(setup.edges[seat][s].speed == 2 for s in trial.state.opponents(seat))
        worth += (-1 if untouchable else 1) * _CHARGE_WORTH * min(1, fighter.charge.percent / 100)
    if fighter.form:
        worth += left * _form_worth(trial, seat, setup.moves[fighter.form])
    for held in fighter.in_force:
        worth += RULES[held.effect].worth(held.amount, _rounds(held.rounds), full)
    if setup.items:
        worth -= _ITEM_WORTH * sum(name in setup.items for name in fighter.spent)
    return max(0.01, worth)


def _form_worth(trial: Round, seat: int, form: Move) -> float:
    """For each whole power level of ki that is left to fight with."""
    setup, gained = trial.setup, 0
    for other in trial.state.opponents(seat)[:1]:
        plain = edge(setup.players[seat], setup.players[other], setup.content.copy_exp_lead)
        for sign, each in ((1, setup.edges[seat][other]), (-1, plain)):
            gained += sign * (each.power + each.speed + each.speed_dodges + min(3, each.blows))
    harder = 1 - setup.players[seat].power / setup.stats[seat].power
    # A form that multiplies ki is worth more the more it multiplies, since it is harder to hurt.
    tougher = log10(trial.full(seat) / setup.players[seat].power)
    return max(-0.4, 0.7 * harder + tougher + _EDGE_WORTH * gained - 2 * form.upkeep / 100)
