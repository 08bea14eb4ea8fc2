"""Posts about fighters and the game, outside any turn: profiles, odds and the rules."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bot.markdown import bold, escape
from bot.next_steps import command_button
from bot.posts import Post, Row, Section
from data.profiles import id_in
from rules.brawl.content import Content, Numbers
from rules.brawl.duel import chances
from rules.brawl.narrator import explain
from rules.brawl.odds import Matchup, Odds, odds
from rules.brawl.profile import DODGE, GRAPPLE, SLOTS, Attack, Fighter, Special

COLOUR = 0xF97316
EMOJI = ("⚔️", "⚔️", "🤼", "💨")
"""By slot."""


def stats(fighter: Fighter, slot: int) -> str:
    """Such as "D8 paralysis" or "D4 grapple"."""
    move = fighter.moves[slot]
    return f"D{move.die} {move.special if isinstance(move, Attack) else SLOTS[slot]}"


def summary(fighter: Fighter) -> str:
    return ", ".join(stats(fighter, slot) for slot in range(len(SLOTS)))


def glossary(specials: Iterable[Special], numbers: Numbers) -> str:
    return "\n".join(
        f"**{special.capitalize()}:** {explain(special, numbers)}"
        for special in dict.fromkeys(specials)
    )


def card(fighter: Fighter, numbers: Numbers) -> Post:
    moves = [
        f"{EMOJI[slot]} {bold(move.name)} · {stats(fighter, slot)}\n{escape(move.description)}"
        for slot, move in enumerate(fighter.moves)
    ]
    specials = glossary((attack.special for attack in fighter.attacks), numbers)
    return Post(
        title=escape(fighter.name),
        text="\n\n".join([f"From {bold(fighter.game or 'nowhere')}", *moves]),
        sections=(Section(name="Specials", text=specials),),
        thumbnail=fighter.portrait,
        colour=COLOUR,
    )


def saved(ref: str, fighter: Fighter, numbers: Numbers) -> Post:
    return card(fighter, numbers).but(
        content=f"✅ Saved as profile `{ref}`.", rows=uses(ref, own=True)
    )


def uses(ref: str, *, own: bool) -> tuple[Row, ...]:
    """The buttons under a fighter's card."""
    if id_in(ref) is None:  # A ready-made fighter's name may be too long for a button's id.
        return (
            (
                command_button("Practice", "brawl practice"),
                command_button("Challenge", "brawl challenge"),
            ),
        )
    if not own:
        return ((command_button("Odds against it", "brawl odds", against=ref),),)
    fighting = {"Practice": "practice", "Challenge": "challenge", "Free-for-all": "lobby"}
    return (
        tuple(
            command_button(label, f"brawl {name}", main=True, fighter=ref)
            for label, name in fighting.items()
        ),
        (
            command_button("Edit", "brawl edit", profile=ref),
            command_button("Export", "brawl export", fighter=ref),
            command_button("Delete", "brawl delete", profile=ref),
        ),
    )


def build_odds(fighter: Fighter, content: Content) -> Section:
    """Call this off the event loop."""
    found = chances(content.numbers, fighter, content.fighters)
    lines = [f"{chance:.0%} against {escape(name)}" for name, chance in found.items()]
    mean = sum(found.values()) / len(found)
    note = "Against ready-made fighters, when both sides pick their best moves."
    return Section(
        name=f"Odds: this build wins {mean:.0%} of duels", text="\n".join([note, *lines])
    )


def odds_post(
    numbers: Numbers, fighter: Fighter, percent: int, targets: Sequence[tuple[str, Fighter, int]]
) -> Post:
    """Each target is a name, a fighter and their percent. Call this off the event loop."""
    sections = []
    for name, target, theirs in targets:
        matchup = Matchup.of(numbers, fighter, target)
        lines = [
            f"{EMOJI[slot]} {bold(fighter.moves[slot].name)} · {stats(fighter, slot)}\n"
            + _odds_line(slot, odds(matchup, slot, percent, theirs))
            for slot in range(DODGE)
        ]
        heading = f"Against {escape(name)} on {theirs}%, dodging with a D{target.dodge.die}"
        sections.append(Section(name=heading, text="\n".join(lines)))
    return Post(
        title=f"Odds for {escape(fighter.name)}",
        sections=tuple(sections),
        footer="Expected damage is the average for the whole turn, with misses, combos "
        "and a grapple's two attacks counted in.",
        colour=COLOUR,
    )


def _odds_line(slot: int, found: Odds) -> str:
    exactly = f" ({found.lands})" if found.lands < 1 else ""
    parts = [
        f"{'Holds' if slot == GRAPPLE else 'Lands'} **{_chance(found.lands)}**{exactly}",
        f"expected damage **{_percent(found.dealt)}**",
    ]
    if found.knockout:
        parts.append(f"KO chance {_chance(found.knockout)}")
    if found.paralysis:
        parts.append(f"paralysis chance {_chance(found.paralysis)}")
    if found.taken:
        parts.append(f"counters cost you {_percent(found.taken)}")
    return " · ".join(parts)


def _chance(chance: Fraction) -> str:
    """Only a certainty reads 100%, and only an impossibility would read 0%."""
    if chance < Fraction(1, 10_000):
        return "under 0.01%"
    return "over 99.99%" if Fraction(9_999, 10_000) < chance < 1 else _percent(chance * 100)


def _percent(amount: Fraction) -> str:
    return f"{round(float(amount), 2):g}%"


def rules(numbers: Numbers) -> Post:
    return Post(
        title="Brawl",
        text=f"Bring a video-game character, and push the others to **{numbers.knockout_at}%** "
        "to knock them out. On your turn, press one of three buttons. I roll the dice.\n\n"
        "⚔️ **Attack:** you roll its die, and the target rolls their dodge. Unless the dodge is "
        f"higher, they take {numbers.percent_per_point}% for each point you rolled.\n"
        "🤼 **Grapple:** rolled the same way, and does no damage itself. If it holds, you make "
        "both of your attacks.\n\n"
        "A profile shares a D4, a D6, a D8 and a D10 among two attacks, a grapple and a dodge. "
        "Make yours with `/brawl create`, or try a ready-made fighter with `/brawl practice`.",
        sections=(Section(name="Each attack has a special", text=glossary(Special, numbers)),),
        footer="If your clock runs out, you lose the turn. "
        f"{numbers.missed_turns_to_forfeit} in a row is a forfeit.",
        colour=COLOUR,
    )
