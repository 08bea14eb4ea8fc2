"""What a battle starts from: its options, and what each fighter brings to it."""

from typing import Literal, Self

from pydantic import Field, model_validator

from rules import game
from rules.ki.content import BASIC_KINDS, Amount, Gains, Stats, check_distinct
from rules.ki.moves import CreatedMove
from rules.ki.text.vocabulary import squash
from rules.values import Frozen, Name


class Prize(Frozen):
    """A game master's own reward for each winner."""

    stats: Gains = Gains(power=0)
    """A percent is of the winner's own stat."""
    exp: Amount = 0
    money: Amount = 0
    items: tuple[Name, ...] = ()


class Options(Frozen):
    spar: bool = False
    """A friendly spar ends at the knockout, and changes no sheet."""
    created_moves: tuple[CreatedMove, ...] = ()
    closed: bool = False
    """Nobody may join once it has begun."""
    levelled: bool = False
    """In a spar, everyone has a new character's stats."""
    cup: bool = False
    """A cup's real battle: everyone starts whole, even if resting, shielded or dead."""
    killing: bool = True
    """Without it, only an NPC can be killed."""
    prize: Prize | None = None
    """It takes the place of all the rulebook's rewards."""
    sides: tuple[Literal[0, 1], ...] = ()
    """By seat, the sides that a host has arranged. Each goes into its player's `side`."""

    @model_validator(mode="after")
    def _playable(self) -> Self:
        check_distinct("created_moves", (move.name for move in self.created_moves))
        for move in self.created_moves:
            basic = BASIC_KINDS.get(squash(move.name))
            if basic and (move.passive or not basic == move.kind == "physical"):
                what = "attack" if move.damage else "move of your own"
                raise ValueError(f"created_moves: {move.name} can't become a {move.kind} {what}")
        return self


class Player(game.Player, Stats):
    exp: Amount = 0
    moves: tuple[Name, ...] = ()
    created_moves: tuple[CreatedMove, ...] = ()
    """What the created moves among `moves` do, so that a latecomer can bring their own."""
    wounds: Amount = 0
    side: Literal[0, 1] | None = None
    """Without one, seats take the two sides in turn."""
    money: Amount = 0
    items: tuple[Name, ...] = ()
    dragonballs: Amount = 0
    character: int | None = None
    """The stored character who answers for this fighter."""
    meets: tuple[str, ...] = ()
    """The needs of moves that their sheet's details meet, such as "race Saiyan"."""
    npc: bool = False
    """No sheet answers for an NPC, so each battle has a fresh copy."""
    hidden: bool = False
    """They came to the battle with hidden stats."""
    shown: bool = False
    """The game master has shown those stats since, so that the whole battle is told with them."""
    is_master: bool = False
    dragonball_sets: dict[Name, Amount] = Field(default_factory=dict)
    """This and `is_master` are for an NPC. A member's character has them on a sheet."""

    @model_validator(mode="after")
    def _conscious(self) -> Self:
        if self.wounds >= self.power:
            raise ValueError("nobody starts a battle at 0 ki, so wounds must be less than power")
        return self
