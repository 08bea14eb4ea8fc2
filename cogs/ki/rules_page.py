"""The Ki battle board on one screen."""

from bot.durations import HOUR, spell
from bot.posts import Post, Section
from rules.ki.combat.stats import CHARGE_RATE
from rules.ki.content import Content


def _house_numbers(content: Content) -> str:
    start, training = content.start.stats, content.training
    wait = f"every {spell(training.every_hours * HOUR)}" if training.every_hours else "at will"
    overcome = f"A blast with {content.overcome_percent}% of the other's damage wins a struggle. "
    return (
        f"You start with {start.power:,} power and {start.speed:,} speed, and can `/ki train` "
        f"{wait}. A rest takes {spell(content.rest_hours * HOUR)}, and a win pays "
        f"{content.purse:,} zeni. {overcome * bool(content.overcome_percent)}After round "
        f"{content.round_limit} it is a draw. `/ki moves` has the move list."
    )


def _example(content: Content) -> tuple[str, str]:
    """A blast and a free move that this server has, those of a new character first."""
    moves = sorted(content.moves, key=lambda move: move.name not in content.start.moves)
    blasts = (m.name for m in moves if m.kind == "ki" and m.damage > CHARGE_RATE)
    helps = (f"{m.name} + " for m in moves if m.kind == "support" and m.free)
    return next(blasts, "<a blast>"), next(helps, "")


def rules_page(content: Content) -> Post:
    blast, free = _example(content)
    sections = {
        "A round": "Each fighter has five numbered moves, and a move 0 for getting ready. The "
        "attacker posts 0–1, the defender 0–2, then 2–3, 3–4, 4–5 and 5. Your move 3 meets only "
        "their move 3. After the last post I figure the damage, and the roles swap. At 0 ki you "
        "are out.",
        "A post": f"```\n0. charge {blast}\n1. fire - Take this!\n2. {free}kick\n```\n"
        "`punch`, `kick`, `block`, `dodge` and `wait` need no learning. Against several, add "
        "`at Goku`. An attacker may `flee`, and an ally may `intercept for Gohan`. "
        "`/match draw` offers a draw.",
        "Blasts": "A blast gains 15% of your power level for each move spent on it, and costs "
        "half its damage, less with endurance. If you are hit, you lose the charge and pay.",
        "Counters": "Like against like, the stronger attack lands less the weaker. A stronger "
        "blast goes through a blow in full; a stronger blow cancels both. Answer a blast with "
        f"`{blast}, POWER STRUGGLE`, and both must `hold` or `disperse` until the round ends.",
        "Stats": "Twice their power blocks anything, and twice their speed dodges anything; at "
        "three times, they can't block or dodge you. A lead of 400 in speed gives a free `speed "
        "dodge`, and 500 gives `punch x2`.",
        "Forms and effects": "A transformation raises your stats until you `revert`. Other moves "
        "heal, or stun or poison if they land. `/ki moves` says what each does.",
        "Afterwards": "In a real battle both sides grow, wounds last until `/ki rest`, and the "
        "victor spares the loser for spoils or kills them. A spar changes nothing.",
        "Start": "`/ki practice` spars with the computer at once. `/ki create` makes a character, "
        "and `/ki challenge` finds them a fight.",
    }
    sections["On this server"] = _house_numbers(content)
    return Post(
        title="Ki Battle",
        sections=tuple(Section(name=name, text=text) for name, text in sections.items()),
    )
