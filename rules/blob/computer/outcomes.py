"""Where a turn leaves the fighters, for computer players, who ask hundreds of times a turn."""

from collections.abc import Callable
from functools import lru_cache

from rules.blob.content import Content
from rules.blob.state import Actions, Fighter, Fighters
from rules.blob.turn import resolve

After = Callable[[Fighters, Actions], Fighters]


def outcomes(content: Content) -> After:
    return _outcomes(content.model_dump_json())


@lru_cache(4)
def _outcomes(numbers: str) -> After:
    """HP and Shield beyond what one turn can take make no difference, so most turns look alike."""
    content = Content.model_validate_json(numbers)
    attacks = content.attacks.values()
    ample_hp = 1 + max(content.block_damage, *(attack.damage for attack in attacks))
    ample_shield = 1 + max(attack.shield_damage for attack in attacks)

    @lru_cache(4096)
    def played(
        left: tuple[int, int, int], right: tuple[int, int, int], actions: Actions
    ) -> Fighters:
        return resolve(content, (Fighter(*left), Fighter(*right)), actions)[0]

    def after(fighters: Fighters, actions: Actions) -> Fighters:
        a, b = fighters
        left = a.space, min(a.hp, ample_hp), min(a.shield, ample_shield)
        right = b.space, min(b.hp, ample_hp), min(b.shield, ample_shield)
        c, d = played(left, right, actions)
        return (
            Fighter(c.space, c.hp + a.hp - left[1], c.shield + a.shield - left[2], c.missed),
            Fighter(d.space, d.hp + b.hp - right[1], d.shield + b.shield - right[2], d.missed),
        )

    return after
