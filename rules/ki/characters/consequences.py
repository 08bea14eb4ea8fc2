"""What a finished battle does to the sheets of those who fought it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.ki.characters import prizes
from rules.ki.characters.afterlife import die
from rules.ki.characters.sheets import HOUR, Sheet
from rules.ki.combat.setup import BattleSetup
from rules.ki.content import STATS
from rules.ki.lineup import Player, Prize
from rules.ki.state import Choice, State
from rules.words import listed

Result = Literal["wins", "losses", "draws"]
Withheld = Literal["round limit", "no damage", "too soon", "fled", "deserted", "no prize"]
Repeats = Mapping[tuple[int, int], int]

EXP: dict[Result, int] = {"wins": 2, "losses": 1, "draws": 1}


@dataclass(frozen=True, slots=True)
class Settlement:
    sheet: Sheet
    result: Result
    gains: Mapping[str, int] = field(default_factory=dict)
    rewarded_against: tuple[int, ...] = ()
    withheld: Withheld | None = None
    notes: tuple[str, ...] = ()
    """Plain sentences on the spoils, and on what else was held back."""
    taker: int | None = None
    """The seat that took this fighter's item, or their money and dragonballs."""


def settle(
    setup: BattleSetup,
    state: State,
    sheets: Mapping[int, Sheet],
    recent: Collection[tuple[int, int]],
    now: float,
    repeats: Repeats,
) -> dict[int, Settlement]:
    """The new sheet of each seat in `sheets` that fought.

    `recent` pairs a seat with each opponent whose member it was rewarded against too lately.
    `repeats` counts, for such pairs of seats, the earlier rewards that each halve this one.
    """
    if setup.options.spar or not state.over:
        return {}
    fought = sorted((*state.party(0), *state.party(1)))
    # An NPC's spoils come from a stand-in sheet or go to one, which is dropped afterwards.
    npcs = {seat: _stand_in(setup.players[seat]) for seat in fought if setup.players[seat].npc}
    sheets = {**sheets, **npcs}
    after = {
        seat: _worn(setup, state, seat, sheets[seat], now) for seat in fought if seat in sheets
    }
    notes: dict[int, tuple[str, ...]] = dict.fromkeys(after, ())
    takers = {}
    for seat in after:
        copied = [move for move in after[seat].moves if move not in sheets[seat].moves]
        notes[seat] += (f"Learns {listed(copied)}, by copying.",) * bool(copied)
        used = setup.items_used(state, seat)
        notes[seat] += (f"Used up {listed(used)}.",) * bool(used)
    for fighter in state.fighters:
        if (spoils := fighter.fate) and (winner := fighter.fate_by) is not None and winner in after:
            met_lately = (winner, spoils.loser) in recent or repeats.get((winner, spoils.loser))
            allies = state.party(state.fighters[winner].side)
            unearned = met_lately or all(_withheld(setup, state, s, recent) for s in allies)
            with_npc = winner in npcs or spoils.loser in npcs
            if with_npc or not (unearned and setup.content.farming.limit_spoils):
                loser, taken = spoils.loser, _hand_over(setup, after, winner, spoils)
                if spoils.kind == "learn":
                    notes[winner] += (f"Learns {taken} from {setup.name(loser)}.",)
                elif taken:
                    takers[loser] = winner
                    notes[winner] += (f"Takes {taken} from {setup.name(loser)}.",)
                    notes[loser] = (*notes.get(loser, ()), f"Loses {taken}.")
                elif spoils.kind in ("steal", "rob"):
                    notes[winner] += (f"{setup.name(loser)} no longer has that to take.",)
            elif spoils.kind in ("learn", "steal", "rob"):
                notes[winner] += ("No spoils change hands, as they come only with a full reward.",)
    masters = {seat for seat, sheet in sheets.items() if sheet.master}
    settled = {
        seat: _reward(setup, state, seat, after[seat], masters, recent, repeats)
        for seat in after
        if seat not in npcs
    }
    return {
        seat: replace(each, notes=(*each.notes, *notes[seat]), taker=takers.get(seat))
        for seat, each in settled.items()
    }


def _stand_in(npc: Player) -> Sheet:
    brought = npc.model_dump(include={*STATS, "name", "moves", "money", "items"})
    return Sheet(**brought, master=npc.is_master, dragonballs=npc.dragonball_sets)


def _result(state: State, seat: int) -> Result:
    assert state.ending
    if state.ending.side is None or state.fighters[seat].status == "fled":
        return "draws"
    return "wins" if seat in state.winners else "losses"


def _worn(setup: BattleSetup, state: State, seat: int, sheet: Sheet, now: float) -> Sheet:
    """Wounds, copied moves, used items, the record, and death or the forced rest."""
    content, fighter, result = setup.content, state.fighters[seat], _result(state, seat)
    kills = sum(f.status == "killed" and f.fate_by == seat for f in state.fighters)
    sheet = sheet.learning(*fighter.copied).but(
        wounds=setup.players[seat].power - setup.plain_ki(fighter),
        record=sheet.record.plus(kills=kills, **{result: 1}),
    )
    for item in setup.items_used(state, seat):
        held = item in sheet.items  # An undo may have taken it while the battle went on.
        sheet = sheet.without_item(item) if held else sheet.but(owes=(*sheet.owes, item))
    if not sheet.rest_is_forced:  # A forced rest continues after the battle.
        sheet = sheet.but(resting_until=None)
    if fighter.status == "killed":
        return die(
            content, sheet.but(resting_until=None, rest_is_forced=False, rest_begins_at=0), now
        )
    if result == "losses" or (
        fighter.status == "down" and content.resting.forced_after_any_knockout
    ):
        delay = content.resting.forced_starts_after_hours * HOUR
        return sheet.but(
            rest_begins_at=now + delay if delay else 0,
            resting_until=now + delay + content.rest_hours * HOUR,
            rest_is_forced=True,
            shielded_until=now + content.shield_hours * HOUR,
        )
    return sheet


def _hand_over(setup: BattleSetup, sheets: dict[int, Sheet], winner: int, spoils: Choice) -> str:
    """Returns what the winner gets, in words. A correction may have taken it from the loser.

    A loser who has no sheet here pays from what they brought to the battle.
    """
    loser = sheets.get(spoils.loser)
    if spoils.kind == "learn":
        sheets[winner] = sheets[winner].learning(spoils.what)
        return spoils.what
    if spoils.kind == "steal" and (loser is None or spoils.what in loser.items):
        sheets[winner] = sheets[winner].but(items=(*sheets[winner].items, spoils.what))
        if loser:
            sheets[spoils.loser] = loser.without_item(spoils.what)
        return f"one {spoils.what}"
    if spoils.kind != "rob":
        return ""
    money, balls = (loser or setup.players[spoils.loser]).money, loser.dragonballs if loser else {}
    sheets[winner] = sheets[winner].grown({"money": money}).with_dragonballs(balls)
    if loser:
        sheets[spoils.loser] = loser.but(money=0, dragonballs={})
    taken = [f"{n:,} {name} dragonball{'s' * (n != 1)}" for name, n in balls.items()]
    return listed([f"{money:,} zeni"] * bool(money) + taken) if money or taken else ""


def _withheld(
    setup: BattleSetup, state: State, seat: int, recent: Collection[tuple[int, int]]
) -> Withheld | None:
    assert state.ending
    fighter, limits = state.fighters[seat], setup.content.farming
    if state.ending.how == "deserted":
        return "deserted"
    if setup.options.prize:
        return None if seat in state.winners else "no prize"
    if state.ending.how == "round limit" and not limits.reward_at_round_limit:
        return "round limit"
    if fighter.status == "fled" and state.ending.side is not None and not limits.reward_runners:
        return "fled"
    against_npcs = all(setup.players[other].npc for other in state.party(1 - fighter.side))
    if not fighter.blooded and limits.reward_needs_damage and not against_npcs:
        return "no damage"
    if all((seat, other) in recent for other in state.party(1 - fighter.side)):
        return "too soon"
    return None


def _reward(
    setup: BattleSetup,
    state: State,
    seat: int,
    sheet: Sheet,
    masters: set[int],
    recent: Collection[tuple[int, int]],
    repeats: Repeats,
) -> Settlement:
    fighter, result = state.fighters[seat], _result(state, seat)
    if withheld := _withheld(setup, state, seat, recent):
        return Settlement(sheet, result, withheld=withheld)
    if prize := setup.options.prize:
        return _prized(prize, sheet, fighter.ki)
    opponents = [other for other in state.party(1 - fighter.side) if (seat, other) not in recent]

    def measure(other: int) -> int:
        """Whose stats the share is of: for killing a master, the weaker fighter's.

        A share of secret stats would give them away, so the fighter's own stand in for them.
        Showing them after the battle changes nothing, so a correction pays by the same measure.
        """
        if setup.is_hidden(state, other):
            return seat
        rival = state.fighters[other]
        slain = other in masters and rival.status == "killed" and rival.fate_by == seat
        stronger = setup.players[other].power > setup.players[seat].power
        return seat if slain and stronger and result == "wins" else other

    rewards = setup.content.rewards
    percent = {"wins": rewards.win, "losses": rewards.loss, "draws": rewards.draw}[result]
    measured = [setup.players[measure(other)] for other in opponents]
    gains = {
        stat: sum(getattr(player, stat) for player in measured) * percent // (100 * len(measured))
        for stat in STATS
    }
    caps = {stat: getattr(setup.players[seat], stat) * rewards.cap // 100 for stat in STATS}
    capped = {stat: caps[stat] for stat in STATS if rewards.cap and gains[stat] > caps[stat]}
    gains |= capped | {"exp": EXP[result], "money": setup.content.purse if result == "wins" else 0}
    divisor = 2 ** max(repeats.get((seat, other), 0) for other in opponents)
    gains = {what: amount // divisor for what, amount in gains.items()}
    notes = (f"A repeat against the same member earns 1/{divisor:,} of the reward.",) * (
        divisor > 1
    )
    notes += (f"No stat gains more than {rewards.cap:,}% of itself here.",) * bool(capped)
    if any(setup.is_hidden(state, other) for other in opponents):
        notes += ("An opponent whose stats were hidden to the end counts as an equal.",)
    return Settlement(
        _grown(sheet, gains, fighter.ki), result, gains, tuple(opponents), notes=notes
    )


def _prized(prize: Prize, sheet: Sheet, ki: int) -> Settlement:
    gains = prizes.gains_of(prize, sheet)
    grown = _grown(sheet, gains, ki).but(items=(*sheet.items, *prize.items))
    notes = (f"Wins {listed(prizes.items_in_words(prize))}.",) if prize.items else ()
    return Settlement(grown, "wins", gains, notes=notes)


def _grown(sheet: Sheet, gains: Mapping[str, int], ki: int) -> Sheet:
    """Gained power must not revive a knocked-out fighter."""
    grown = sheet.grown(gains)
    return grown if ki else grown.but(wounds=grown.power)
