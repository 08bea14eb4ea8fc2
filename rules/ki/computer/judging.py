"""What the computer considers, and how good a position looks to it."""

from rules.ki.combat.legality import NextMove
from rules.ki.combat.rounds import Body, Round
from rules.ki.combat.stats import CHARGE_RATE, blast_cost
from rules.ki.combat.struggles import overpowers
from rules.ki.moves import FEATURES, Move
from rules.ki.state import Action

WIN = 10.0
"""More than any lead in ki, which counts in fractions of a power level."""

_CHARGE_WORTH = 0.3
_LASTING_WORTH = 0.02
_EDGE_WORTH = 0.05
_MOST_OF_A_KIND = 4


def candidates(turn: NextMove) -> list[Action]:
    """The legal moves worth weighing. They stay few however many moves a fighter knows."""
    moves, names = turn.setup.moves, shortlist(turn)
    outdone = _outdone(turn, names)

    def pointless(action: Action) -> bool:
        if action.verb == "charge":
            return moves[action.move].damage <= CHARGE_RATE
        if action.move in outdone and action.blows == 1:
            return True
        aid = moves.get(action.free[0]) if action.free else None
        if aid and aid.kind == "support" and not aid.lasting:
            return not (action.move and moves[action.move].kind == "physical")
        if aid and aid.kind == "defence" and action.move:
            return moves[action.move].kind == "defence"
        return action.verb == "flee"

    return [action for action in turn.choices(names) if not pointless(action)]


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
    plain = not any(getattr(punch, word) for word in FEATURES)
    if plain and kick.damage >= punch.damage and _unlimited(kick) and not kick.solitary:
        outdone.add(punch.name)
    return outdone


def _unlimited(move: Move) -> bool:
    return not (move.per_round or move.per_battle)


def shortlist(turn: NextMove) -> list[str]:
    """The best few moves of each kind, and the best blasts that need no charging."""
    kinds: dict[tuple[str, bool], list[Move]] = {}
    for move in map(turn.setup.moves.__getitem__, turn.usable):
        quick = move.kind == "ki" and move.damage <= CHARGE_RATE
        kinds.setdefault((move.kind, quick), []).append(move)
    best = [
        move.name
        for moves in kinds.values()
        for move in sorted(moves, key=_strength, reverse=True)[:_MOST_OF_A_KIND]
    ]
    basics = (turn.setup.spelt["kick"].name, turn.setup.block.name, turn.blast_in_hand)
    return [name for name in dict.fromkeys((*best, *basics)) if name in turn.usable]


def _strength(move: Move) -> float:
    stops = (move.blocks.physical + move.blocks.ki) / 10 if move.blocks else 0
    raises = move.raises.most / 5 if move.raises else 0
    features = sum(getattr(move, word) for word in FEATURES) + move.free + move.lasting
    gives = move.damage + move.bonus + move.heals + stops + raises + 20 * move.dodges
    return gives * (1 + features / 4) - (move.cost or 0) - move.upkeep


def lead(trial: Round, side: int) -> float:
    """How far a side is ahead. To let the other side escape counts as losing."""
    if trial.escaped:
        return -WIN
    worths = [0.0, 0.0]
    for seat in trial.standing():
        worths[trial.state.fighters[seat].side] += _worth(trial, seat, trial.bodies[seat])
    mine, theirs = worths[side], worths[1 - side]
    return mine - theirs + WIN * (bool(mine) - bool(theirs))


def _worth(trial: Round, seat: int, body: Body) -> float:
    ki = body.ki
    if body.locked and body.locked.target is not None:
        against = trial.bodies[body.locked.target].locked
        mine, theirs = body.locked.amount, against.amount if against else 0
        percent = trial.setup.content.overcome_percent
        if overpowers(percent, theirs, mine):
            ki -= theirs // 2  # They will disperse, and block.
        elif not overpowers(percent, mine, theirs):
            ki -= (mine + theirs) // 2
    left = max(0, ki) / trial.setup.players[seat].power
    worth = 0.5 + left + _LASTING_WORTH * min(3, len(body.lasting))
    if body.charge:
        # Holding a blast gives up the speed that kept them from being hit at all.
        untouchable = any(
            trial.setup.edges[seat][s].speed == 2 for s in trial.state.opponents(seat)
        )
        worth += (-1 if untouchable else 1) * _CHARGE_WORTH * min(1, body.charge.percent / 100)
    if body.form:
        worth += left * _form_worth(trial, seat, trial.setup.moves[body.form])
    return worth


def _form_worth(trial: Round, seat: int, form: Move) -> float:
    """For each whole power level of ki that is left to fight with."""
    setup = trial.setup
    plain = setup.in_forms((None,) * len(trial.bodies))
    gained = 0
    for other in trial.state.opponents(seat)[:1]:
        for sign, edge in ((1, setup.edges[seat][other]), (-1, plain.edges[seat][other])):
            gained += sign * (edge.power + edge.speed + edge.speed_dodges + min(3, edge.blows))
    harder = 1 - setup.players[seat].power / setup.stats[seat].power
    return max(-0.4, 0.7 * harder + _EDGE_WORTH * gained - 2 * form.upkeep / 100)
