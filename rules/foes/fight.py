"""The fight. It takes no dice of its own, so the forecast is the fight, not yet applied."""

from dataclasses import replace

from rules.foes.state import Bout, Creature, Power, Round, State, wounded


def forecast(state: State) -> Round:
    """The round in progress, as it would go if it were fought now."""
    draw = state.draw
    assert draw
    total = sum(draw.dice)
    pending = {grant.holder for grant in draw.grants if grant.status == "drawn"}
    hiding = {g.holder for g in draw.grants if g.power is Power.HIDE and g.status == "applied"}
    bouts = []
    for pair in draw.pairs:
        first, second = state.creature(pair[0]), state.creature(pair[1])
        if not first.health and not second.health:
            continue
        if not first.health or not second.health:
            cursed = "power" in (first.cause, second.cause)
            bouts.append(Bout(*pair, "cursed" if cursed else "walkover"))
        elif not pending.isdisjoint(pair):
            bouts.append(Bout(*pair, "undecided"))
        elif not hiding.isdisjoint(pair):
            bouts.append(Bout(*pair, "hidden"))
        else:
            bouts.append(_blows(first, second, total))
    sitter = draw.sitter if draw.sitter and state.creature(draw.sitter).health else None
    return Round(state.round, draw.dice, tuple(bouts), sitter, draw.grants)


def latest(state: State) -> Round | None:
    """The forecast or, between rounds, the round just fought. None before the first roll."""
    if state.draw:
        return forecast(state)
    return state.past[-1] if state.past else None


def fight(state: State) -> State:
    """Strike every blow and close the round."""
    fought = forecast(state)
    creatures = list(state.creatures)
    for bout in fought.bouts:
        for number in (bout.first, bout.second):
            if loss := bout.loss(number):
                creatures[number - 1] = wounded(
                    creatures[number - 1], loss, fought.number, "fight", bout.opponent(number)
                )
    return replace(state, creatures=tuple(creatures), draw=None, past=(*state.past, fought))


def _blows(first: Creature, second: Creature, dice_total: int) -> Bout:
    strike = first.strength + dice_total
    if strike >= second.health:
        return Bout(first.number, second.number, "first strike", strike, 0, 0, second.health)
    reply = second.strength + dice_total
    lost = min(reply, first.health)
    return Bout(first.number, second.number, "exchange", strike, reply, lost, strike)
