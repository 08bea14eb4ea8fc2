"""What a server's house rules may not do, beyond the bounds of each number."""

from rules.blob.content import Content
from rules.values import Refused

MOST_TURNS = 500


def check_house_rules(content: Content) -> None:
    rounds = 2 * content.rounds_to_win - 1
    if rounds * content.turns > MOST_TURNS:
        raise Refused(
            f"With rounds_to_win at {content.rounds_to_win}, turns can be at most "
            f"{MOST_TURNS // rounds}, so that a match ends within {MOST_TURNS} turns."
        )
    if not any(attack.damage or attack.knockback for attack in content.attacks.values()):
        raise Refused("At least one attack needs damage or knockback, or nobody can win a round.")
