"""A character between battles. Times are seconds, and always passed in."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field

from rules import game
from rules.ki.content import BASIC_KINDS, STAT_LIMIT, STATS, Amount, Content, Race, Stats
from rules.ki.effects.needs import met_by_details
from rules.ki.lineup import Player
from rules.ki.moves import CreatedMove
from rules.ki.text.vocabulary import squash
from rules.values import Frozen, Name, Portrait, Refused

HOUR = 3600
BIO_LIMIT = 1000
MOST_ITEMS = 50
MOST_DETAILS = 20

Realm = Literal["among the living", "in the next dimension", "in Hell"]


Text = Annotated[str, Field(max_length=BIO_LIMIT), AfterValidator(str.strip)]


class Record(Frozen):
    wins: Amount = 0
    losses: Amount = 0
    draws: Amount = 0
    kills: Amount = 0
    deaths: Amount = 0

    @property
    def battles(self) -> int:
        return self.wins + self.losses + self.draws

    def plus(self, **more: int) -> Self:
        return self.model_copy(
            update={key: min(STAT_LIMIT, getattr(self, key) + n) for key, n in more.items()}
        )


class Portable(Stats, game.Player):
    """The part of a sheet that is exported and imported."""

    exp: Amount = 0
    moves: tuple[Name, ...] = ()
    money: Amount = 0
    items: tuple[Name, ...] = ()
    dragonballs: dict[Name, Amount] = Field(default_factory=dict)
    bio: Text = ""
    portrait: Portrait = None
    record: Record = Record()
    details: dict[Name, Text] = Field(default_factory=dict)
    """What a community notes that the rules don't use, such as race or clan."""


class Sheet(Portable):
    wounds: Amount = 0
    master: bool = False
    npc: bool = False
    """It belongs to the server, so it has no owner and can't be claimed. No battle changes it."""
    hidden: bool = False
    """An NPC whose stats only moderators may see."""
    dead: bool = False
    snake_way_used: bool = False
    wished_back_by: tuple[str, ...] = ()
    resting_until: float | None = None
    rest_is_forced: bool = False
    rest_begins_at: float = 0
    """Where the house rules let a forced rest start some time after the battle."""
    shielded_until: float = 0
    in_hell_until: float = 0
    on_leave_until: float = 0
    trains_again_at: float = 0
    searches_again_at: float = 0
    uploaded_portrait: bool = False
    """Whether a stored picture stands in for the link in `portrait`."""
    listed_owner: str | None = None
    """The owner as a roster gave them, by which the same row finds this character again."""
    hiatus: bool = False
    """Off the rankings, and so unable to grow or trade."""
    owes: tuple[Name, ...] = ()
    """Items used up in a battle, whose source was then taken back."""

    @classmethod
    def new(cls, content: Content, race: Race | None = None, **given: Any) -> Self:
        start = race or content.start
        if race:
            spelt = {squash(item.name): item.name for item in content.items}
            items = tuple(spelt[squash(name)] for name in race.items)
            given = {"items": items, "details": {"Race": race.name}} | given
        return cls(**start.stats.model_dump(), moves=start.moves, money=start.money, **given)

    @property
    def ki(self) -> int:
        return max(0, self.power - self.wounds)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def at(self, now: float) -> Self:
        """The sheet once any rest that is over by `now` has done its work."""
        if self.resting_until is None or now < self.resting_until:
            return self
        return self.but(wounds=0, resting_until=None, rest_is_forced=False, rest_begins_at=0)

    def realm(self, now: float) -> Realm:
        if not self.dead or now < self.on_leave_until:
            return "among the living"
        return "in Hell" if now < self.in_hell_until else "in the next dimension"

    def grown(self, gains: Mapping[str, int]) -> Self:
        """Add to numbers such as stats, exp and money."""
        return self.but(**{k: min(STAT_LIMIT, getattr(self, k) + n) for k, n in gains.items()})

    def knows(self, move: str) -> bool:
        return squash(move) in {*BASIC_KINDS, *map(squash, self.moves)}

    def learning(self, *moves: str) -> Self:
        new = [move for move in dict.fromkeys(moves) if not self.knows(move)]
        return self.but(moves=(*self.moves, *new))

    def forgetting(self, move: str) -> Self:
        return self.but(moves=tuple(name for name in self.moves if squash(name) != squash(move)))

    def without_item(self, name: str) -> Self:
        at = self.items.index(name)
        return self.but(items=self.items[:at] + self.items[at + 1 :])

    def repaid(self) -> Self:
        """The sheet once it has given up the items that it both holds and owes."""
        sheet = self
        for name in self.owes:
            if name in sheet.items:
                at = sheet.owes.index(name)
                sheet = sheet.without_item(name).but(owes=sheet.owes[:at] + sheet.owes[at + 1 :])
        return sheet

    def with_dragonballs(self, more: Mapping[str, int]) -> Self:
        held = self.dragonballs
        counts = {
            name: min(STAT_LIMIT, held.get(name, 0) + more.get(name, 0)) for name in (*held, *more)
        }
        return self.but(dragonballs={name: count for name, count in counts.items() if count > 0})


def time_left(until: float, now: float) -> str:
    minutes = max(1, -int((now - until) // 60))
    days, hours, minutes = minutes // 1440, minutes // 60 % 24, minutes % 60
    parts = [f"{days} d"] * (days > 0) + [f"{hours} h"] * (hours > 0)
    return " ".join(parts + [f"{minutes} min"] * (minutes > 0 and not days))


def check_awake(sheet: Sheet, now: float) -> None:
    if sheet.resting_until is not None and sheet.rest_begins_at <= now < sheet.resting_until:
        verb = "must rest" if sheet.rest_is_forced else "is resting"
        raise Refused(f"{sheet.name} {verb} for another {time_left(sheet.resting_until, now)}.")


def check_active(sheet: Sheet) -> None:
    if sheet.hiatus:
        raise Refused(f"{sheet.name} is on hiatus, until their player ends it on their sheet.")


def check_fit(sheet: Sheet, now: float, *, challenged: bool, content: Content) -> None:
    """Whether a character may enter a real battle.

    A voluntary rest is no hiding place: a battle breaks it off, unless the house rules differ.
    """
    sheet = sheet.at(now)
    check_active(sheet)
    if sheet.rest_is_forced or not content.resting.battle_breaks_off:
        check_awake(sheet, now)
    if challenged and now < sheet.shielded_until:
        left = time_left(sheet.shielded_until, now)
        raise Refused(f"{sheet.name} was just beaten, and can't be attacked for another {left}.")
    if not sheet.ki:
        raise Refused(f"{sheet.name} has no ki left, and must rest before fighting.")


def check_same_realm(first: Sheet, second: Sheet, now: float) -> None:
    if first.realm(now) != second.realm(now):
        raise Refused(
            f"{first.name} is {first.realm(now)} and {second.name} is {second.realm(now)}, "
            "so they can only spar."
        )


def fighter(
    content: Content, sheet: Sheet, created: Mapping[str, CreatedMove], *, spar: bool
) -> Player:
    """The sheet as it enters a battle. `created` has the server's moves by squashed name."""
    listed = {squash(move.name) for move in content.moves}
    keys = dict.fromkeys(map(squash, sheet.moves))
    return Player(
        **sheet.model_dump(include={"name", "exp", "money", "items", *STATS}),
        # The host may have taken a move off the list since it was learnt.
        moves=tuple(
            name for name in sheet.moves if squash(name) in listed or squash(name) in created
        ),
        created_moves=tuple(created[key] for key in keys if key in created and key not in listed),
        meets=met_by_details(
            (move.does for move in (*content.moves, *created.values())), sheet.details
        ),
        wounds=0 if spar else sheet.wounds,
        dragonballs=min(STAT_LIMIT, sum(sheet.dragonballs.values())),
    )
