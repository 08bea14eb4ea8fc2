"""The victor's choices in words. Only spoils that exist are named, with their amounts."""

from rules.game import Voice
from rules.ki.combat import aftermath
from rules.ki.combat.setup import BattleSetup
from rules.ki.state import Choice, State
from rules.words import listed

_MOST_NAMED = 6
"""Of a loser's moves, and of their items, so that a full pack doesn't flood the board."""


def offer(setup: BattleSetup, voice: Voice, choice: Choice) -> str:
    loser, what = voice.text(setup.name(choice.loser)), voice.text(choice.what)
    return {
        "spare": f"Spare {loser}",
        "kill": f"Kill {loser}",
        "learn": f"Learn {what} from {loser}",
        "steal": f"Steal {what} from {loser}",
        "rob": f"Take {_purse(setup, choice.loser)} from {loser}",
        "nothing": f"Take nothing from {loser}",
    }[choice.kind]


def deed(setup: BattleSetup, voice: Voice, seat: int | None, choice: Choice) -> str:
    loser, what = voice.text(setup.name(choice.loser)), voice.text(choice.what)
    if seat is None:
        return f"{loser} is spared." if choice.kind == "spare" else f"{loser} keeps everything."
    deeds = {
        "spare": f"spares {loser}",
        "kill": f"kills {loser}",
        "learn": f"learns {what} from {loser}",
        "steal": f"takes {loser}'s {what}",
        "rob": f"takes {loser}'s {_purse(setup, choice.loser)}",
        "nothing": f"takes nothing from {loser}",
    }
    return f"{voice.text(setup.name(seat))} {deeds[choice.kind]}."


def prompt(setup: BattleSetup, voice: Voice, state: State) -> list[str]:
    lines = []
    losers = aftermath.at_mercy(state)
    for loser in losers:
        name, spoils = voice.text(setup.name(loser)), _spoils(setup, voice, state, loser)
        if state.fighters[loser].fate:
            lines.append(
                f"{name} is spared." + f" Claim one of the spoils: {spoils}." * bool(spoils)
            )
            continue
        gain = f", and claim one of the spoils: {spoils}" if spoils else ", who has nothing to take"
        lines.append(f"{voice.strong('Spare')} {name}{gain}.")
        if aftermath.may_kill(setup, state, loser):
            without = ", with no spoils" * bool(spoils)
            fate = ", who goes to the next dimension" * (not setup.players[loser].npc)
            lines.append(f"{voice.strong('Kill')} {name}{fate}{without}.")
        else:
            lines.append(name + aftermath.why_protected(setup, state, loser))
    if any(state.fighters[loser].fate is None for loser in losers):
        return [*lines, "If the clock runs out they are spared, and keep everything."]
    return [*lines, "If the clock runs out they keep everything."] if lines else []


def _spoils(setup: BattleSetup, voice: Voice, state: State, loser: int) -> str:
    """What at least one of the victors could claim."""
    claims = dict.fromkeys(
        choice
        for seat in aftermath.victors(state)
        for choice in aftermath.spoils(setup, state, seat, loser)
    )
    parts = []
    for kind in ("learn", "steal"):
        names = [voice.text(choice.what) for choice in claims if choice.kind == kind]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"one of {len(names) - _MOST_NAMED + 1} more"]
        parts += [f"{kind} {listed(names, 'or')}"] * bool(names)
    parts += [f"take {_purse(setup, loser)}"] * (Choice("rob", loser) in claims)
    return "; or ".join(parts)


def _purse(setup: BattleSetup, loser: int) -> str:
    money, balls = setup.players[loser].money, setup.players[loser].dragonballs
    parts = [f"{money:,} zeni"] * bool(money)
    return listed(parts + [f"{balls:,} dragonball{'s' * (balls > 1)}"] * bool(balls))
