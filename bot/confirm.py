"""The one way to ask before an act. It is applied once, and only if it is what was shown.

An act's `run` is called twice: when the member asks, and when they confirm. It works out what it
would do, and gives that to `Consent.require` under the lock that protects it. `require` returns
only if the member has confirmed that very preview. Otherwise it raises, which rolls back the
transaction or drops the match's edit, and the member is shown the preview.

    class Rename(Confirmable):
        kind = "rename"
        name: str

        async def run(self, interaction: Interaction, consent: Consent) -> None:
            async with interaction.client.db.transaction() as tx:
                old = await read_name(tx)
                await consent.require(tx, f"Rename {old} to {self.name}?", "Rename")
                await write_name(tx, self.name)
            await update(interaction, "Renamed.")

    await confirm.ask(interaction, Rename(name="Arena"))
"""

from abc import ABC, abstractmethod
from functools import partial
from hashlib import sha256
from typing import Any, ClassVar, TypeVar

from pydantic_core import to_json

from bot.answers import reply, update
from bot.client import Interaction
from bot.durations import now
from bot.posts import Button, Menu, Post, route_id
from bot.referee.edit import MatchEdit
from data.db.database import Transaction
from data.store import drafts
from rules.values import Frozen, Refused

A = TypeVar("A", bound="Confirmable")

CHANGED = "**Nothing was done, because things have changed since you asked.** As they are now:"
TRIES = 4
"""How often an act starts over after `Outdated`."""

THIS_DRAFT = "{draft}"
"""In the id of a menu on a question, it becomes the id that `pending_act` takes."""

_AGREE = "confirm.yes"
_NOT_HERE = "That can't be confirmed here. Please start again."
_KINDS: dict[str, type["Confirmable"]] = {}


class Confirmable(Frozen, ABC):
    """What a member asked for. Its fields wait in a draft, so the question outlives a restart."""

    kind: ClassVar[str]
    """Names the act in stored drafts, so a released kind keeps its name and its fields."""
    for_moderators: ClassVar[bool] = True
    """Checked before each run. Any other permission is for `run` to check."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "kind" in vars(cls):
            _KINDS[cls.kind] = cls

    @abstractmethod
    async def run(self, interaction: Interaction, consent: "Consent") -> None:
        """Check, work out, `consent.require`, apply, and answer with `update`.

        Nothing may be committed before `require` has returned. Slow work goes before the
        transaction, which raises `Outdated` if what that work read has changed meanwhile.
        """


class Outdated(Exception):
    """What an act worked out before taking its lock no longer holds, so it must start over."""


class _Unconfirmed(Exception):
    def __init__(self, question: Post, label: str, digest: str) -> None:
        self.question, self.label, self.digest = question, label, digest


class _Pending(Frozen):
    kind: str
    act: dict[str, Any]
    guild_id: int | None
    digest: str
    """Of the preview that the member was shown."""


class Consent:
    """What the member has agreed to. While they are only asking, that is nothing."""

    def __init__(self, user_id: int, draft_id: int = 0, digest: str = "") -> None:
        self.draft_id = draft_id
        """Once `require` has returned, a number that no other confirmed act has."""
        self._user_id = user_id
        self._digest = digest

    @property
    def was_asked(self) -> bool:
        """An act that only sometimes asks must `require` consent again once it has asked."""
        return bool(self.draft_id)

    @property
    def button_id(self) -> str:
        """A form with this id brings the member back to `run`, with the same consent."""
        return route_id(_AGREE, self.draft_id)

    async def require(
        self,
        within: Transaction | MatchEdit[Any],
        question: Post | str,
        label: str,
        facts: object = None,
    ) -> None:
        """Return only if this preview was confirmed. The consent is used up when `within` commits.

        `label` is the button that agrees. With an empty one there is nothing to agree to, and the
        question has only Cancel and its menus. `facts` is anything else, fit for JSON, that must
        not have changed, such as the ids behind the names in the question.
        """
        post = Post(content=question) if isinstance(question, str) else question
        digest = sha256(to_json([post, label, facts])).hexdigest()
        if digest != self._digest or not label:
            raise _Unconfirmed(post, label, digest)
        use_up = partial(drafts.discard, draft_id=self.draft_id, user_id=self._user_id)
        if isinstance(within, MatchEdit):
            within.jobs.insert(0, use_up)
        else:
            await use_up(within)


async def ask(
    interaction: Interaction, act: Confirmable, *, in_place: bool = False, replacing: int = 0
) -> None:
    """Show an act's preview privately, or `in_place` of the private message that was clicked.

    `replacing` is the id of a draft that the new question takes the place of.
    """
    if question := await _run(interaction, act, Consent(interaction.user.id, replacing)):
        await (update if in_place or replacing else reply)(interaction, question)


async def ask_again(interaction: Interaction, draft_id: int, kind: type[Confirmable]) -> None:
    """For a button of version 0.2.0, whose draft holds an act but not the preview that it had."""
    act = await drafts.load(interaction.client.db.read, draft_id, interaction.user.id, kind)
    await ask(interaction, act, replacing=draft_id)


async def pending_act(interaction: Interaction, draft_id: int, kind: type[A]) -> A:
    """The act behind a question, for a menu that alters it and asks again with `replacing`."""
    _, act = await _load(interaction, draft_id)
    if not isinstance(act, kind):
        raise Refused(_NOT_HERE)
    return act


async def _load(interaction: Interaction, draft_id: int) -> tuple[_Pending, Confirmable]:
    pending = await drafts.load(interaction.client.db.read, draft_id, interaction.user.id, _Pending)
    if pending.guild_id != interaction.guild_id or pending.kind not in _KINDS:
        raise Refused(_NOT_HERE)
    return pending, _KINDS[pending.kind].model_validate_json(to_json(pending.act))


async def agree(interaction: Interaction, draft_id: int) -> None:
    """The member has pressed the button that agrees."""
    user_id = interaction.user.id
    pending, act = await _load(interaction, draft_id)
    if question := await _run(interaction, act, Consent(user_id, draft_id, pending.digest)):
        await update(interaction, question.but(content=f"{CHANGED}\n{question.content}"))


async def _run(interaction: Interaction, act: Confirmable, consent: Consent) -> Post | None:
    """Returns the question to put, or None if the act has run to its end."""
    if act.for_moderators:
        await interaction.client.moderation.require(interaction.user, interaction.guild_id)
    for _ in range(TRIES):
        try:
            await act.run(interaction, consent)
        except Outdated:
            continue
        except _Unconfirmed as preview:
            return await _keep(interaction, act, preview, consent.draft_id)
        return None
    raise Refused("Things kept changing while I worked that out, so nothing was done. Try again.")


async def _keep(
    interaction: Interaction, act: Confirmable, preview: _Unconfirmed, replacing: int
) -> Post:
    user_id = interaction.user.id
    pending = _Pending(
        kind=act.kind,
        act=act.model_dump(mode="json"),
        guild_id=interaction.guild_id,
        digest=preview.digest,
    )
    async with interaction.client.db.transaction() as tx:
        # Each preview gets a new id, so that a second press of the old button can't agree to it.
        if replacing:
            await drafts.discard(tx, replacing, user_id)
        draft_id = await drafts.save(tx, user_id, pending, now())
    yes = Button(label=preview.label, id=route_id(_AGREE, draft_id), style="danger")
    no = Button(label="Cancel", id=route_id("confirm.no", draft_id))
    own = [
        row.model_copy(update={"id": row.id.replace(THIS_DRAFT, str(draft_id))})
        if isinstance(row, Menu)
        else row
        for row in preview.question.rows
    ]
    return preview.question.but(rows=((yes, no) if preview.label else (no,), *own))
