"""A profile being written: what has been typed, and the panel that guides the rest.

Three forms take the words. Dice and specials come from menus that hold only legal choices.
"""

from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any, Literal, Self

from pydantic import Field, TypeAdapter, ValidationError

from bot.answers import TextField
from bot.posts import Button, Menu, Option, Post, Row, route_id
from cogs.brawl import cards
from rules.brawl.content import Numbers
from rules.brawl.narrator import explain
from rules.brawl.profile import (
    DESCRIPTION_LIMIT,
    DICE,
    SLOTS,
    Profile,
    Special,
    Wording,
)
from rules.values import LINK_LIMIT, NAME_LIMIT, Frozen, Name, Portrait, is_blank
from rules.words import clip


@dataclass(frozen=True)
class Page:
    title: str
    blanks: tuple[TextField, ...]


def _move(slot: str, hint: str, name: str, description: str) -> tuple[TextField, TextField]:
    label = slot.capitalize()
    return (
        TextField(f"{slot} name", f"{label}: name", hint, name, limit=NAME_LIMIT),
        TextField(
            f"{slot} description",
            f"{label}: brief description",
            placeholder=description,
            limit=DESCRIPTION_LIMIT,
        ),
    )


PAGES = (
    Page(
        "Character",
        (
            TextField(
                "name",
                "Character",
                "Any video-game character who has been on a Nintendo console",
                limit=NAME_LIMIT,
            ),
            TextField("game", "The game they come from", limit=NAME_LIMIT),
            TextField(
                "portrait",
                "Portrait link",
                "Optional: the address of a picture",
                "https://",
                limit=LINK_LIMIT,
                required=False,
            ),
        ),
    ),
    Page(
        "Attacks",
        (
            *_move("attack 1", "Dice and specials come last", "Fireball", "Bounces, then burns."),
            *_move("attack 2", "", "Uppercut", "Straight up, fist first."),
        ),
    ),
    Page(
        "Grapple and dodge",
        (
            *_move("grapple", "If it holds, both attacks follow", "Bear Hug", "No letting go."),
            *_move("dodge", "Rolled for you when you are attacked", "Roll", "Tucks and tumbles."),
        ),
    ),
)

_CHECKS: dict[str, TypeAdapter[Any]] = {
    "name": TypeAdapter(Name),
    "game": TypeAdapter(Name),
    "portrait": TypeAdapter(Portrait),
    "description": TypeAdapter(Wording),
}
"""By the last word of a blank's id."""

SHARES = {"-".join(map(str, dice)): dice for dice in permutations(reversed(DICE))}
"""Every legal way to share the dice. There are 24, and a menu holds 25."""


class ProfileDraft(Frozen):
    kind: Literal["brawl profile"]
    guild_id: int
    profile_id: int | None = None
    """The profile being edited, if it isn't a new one."""
    words: dict[str, str] = Field(default_factory=dict)
    """Exactly as typed, right or wrong, by blank."""
    specials: tuple[Special, Special] = (Special.COMBO, Special.CRITICAL)
    dice: tuple[int, ...] = (10, 6, 4, 8)

    @classmethod
    def of(cls, guild_id: int, profile_id: int | None = None, body: Profile | None = None) -> Self:
        draft = cls(kind="brawl profile", guild_id=guild_id, profile_id=profile_id)
        if body is None:
            return draft
        words = {"name": body.name, "game": body.game, "portrait": body.portrait or ""}
        for slot, move in zip(SLOTS, body.moves, strict=True):
            words |= {f"{slot} name": move.name, f"{slot} description": move.description}
        specials = tuple(attack.special for attack in body.attacks)
        dice = tuple(move.die for move in body.moves)
        return draft.model_copy(update={"words": words, "specials": specials, "dice": dice})

    def blanks(self, page: int) -> list[TextField]:
        return [replace(blank, value=self.words.get(blank.id, "")) for blank in PAGES[page].blanks]

    def problems(self, page: int) -> list[str]:
        found = []
        for blank in self.blanks(page):
            try:
                _CHECKS[blank.id.split()[-1]].validate_python(blank.value)
            except ValidationError as error:
                reason = error.errors()[0]["msg"].removeprefix("Value error, ")
                found.append(f"**{blank.label}** {reason}.")
            else:
                if blank.id.endswith(("name", "game")) and is_blank(blank.value):
                    found.append(f"**{blank.label}** needs at least one visible character.")
        return found

    @property
    def unfinished(self) -> int | None:
        """The first page that is empty or wrong."""
        return next((page for page in range(len(PAGES)) if self.problems(page)), None)

    def profile(self) -> Profile:
        """Only for a draft with no page `unfinished`."""
        first, second, grapple, dodge = (
            {key: self.words[f"{slot} {key}"] for key in ("name", "description")} | {"die": die}
            for slot, die in zip(SLOTS, self.dice, strict=True)
        )
        attacks = [first | {"special": self.specials[0]}, second | {"special": self.specials[1]}]
        character = {key: self.words.get(key) for key in ("name", "game", "portrait")}
        return Profile.model_validate(
            character | {"attacks": attacks, "grapple": grapple, "dodge": dodge}
        )


def panel(draft_id: int, draft: ProfileDraft, numbers: Numbers) -> Post:
    """What to do next: a form to fill in, a mistake to mend, or the last choices."""
    page = draft.unfinished
    discard = Button(label="Discard", id=route_id("brawl.discard", draft_id))
    if page is None:
        save = Button(label="Save", id=route_id("brawl.save", draft_id), style="success")
        edits = (_opener(draft_id, n, PAGES[n].title) for n in range(len(PAGES)))
        step = "" if draft.profile_id else "**Last step.** "
        profile = draft.profile()
        return cards.card(profile, numbers).but(
            content=f"{step}Choose specials and dice, or change any words. Then press **Save**.",
            rows=(*_menus(draft_id, profile, numbers), (save, *edits, discard)),
        )
    if PAGES[page].blanks[0].id in draft.words:
        problems = "\n".join(f"⚠️ {problem}" for problem in draft.problems(page))
        content, label = f"{problems}\nEverything you typed is still in the form.", "Fix it"
    else:
        content = f"✅ **Step {page} of {len(PAGES) + 1} is done.**"
        label = f"Next: {PAGES[page].title.lower()}"
    onward = _opener(draft_id, page, label).model_copy(update={"style": "primary"})
    back = (_opener(draft_id, n, PAGES[n].title) for n in range(page))
    return Post(content=content, rows=((onward, *back, discard),))


def _opener(draft_id: int, page: int, label: str) -> Button:
    return Button(label=label, id=route_id("brawl.page", draft_id, page))


def _menus(draft_id: int, profile: Profile, numbers: Numbers) -> list[Row]:
    menus: list[Row] = [
        Menu(
            id=route_id("brawl.special", draft_id, slot),
            placeholder=f"The special for {attack.name}",
            options=tuple(
                Option(
                    label=f"{clip(attack.name, 40)}: {special}",
                    value=special.value,
                    description=explain(special, numbers),
                    default=special is attack.special,
                )
                for special in Special
            ),
        )
        for slot, attack in enumerate(profile.attacks)
    ]
    shares = tuple(
        Option(
            label="Attacks D{} and D{}, grapple D{}, dodge D{}".format(*dice),
            value=value,
            default=dice == tuple(move.die for move in profile.moves),
        )
        for value, dice in SHARES.items()
    )
    return [*menus, Menu(id=route_id("brawl.dice", draft_id), placeholder="Dice", options=shares)]
