"""Forms that lose no typing: one that is refused can be opened again as it was."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from bot.answers import TextField, filled_in, reply
from bot.client import Interaction
from bot.durations import now
from bot.posts import Button, Post, route_id
from cogs.reports import with_lines
from data.store import drafts
from rules.tables.columns import BadCells
from rules.values import Frozen, Refused

REASON = TextField(
    "reason", "Reason", hint="A note for the log, if you want one", limit=400, required=False
)


class FormDraft(Frozen):
    shown: dict[str, str] = Field(default_factory=dict)
    """What the boxes held when the form opened, so that only edits are saved."""
    typed: dict[str, str] = Field(default_factory=dict)


async def keep(interaction: Interaction, draft: FormDraft, draft_id: int = 0) -> int:
    async with interaction.client.db.transaction() as tx:
        return await drafts.save(tx, interaction.user.id, draft, now(), draft_id or None)


async def kept(interaction: Interaction, draft_id: int) -> FormDraft:
    """A form that has no draft yet has the number 0."""
    if not draft_id:
        return FormDraft()
    return await drafts.load(interaction.client.db.read, draft_id, interaction.user.id, FormDraft)


def filled(fields: Sequence[TextField], values: dict[str, str]) -> list[TextField]:
    return [replace(field, value=values.get(field.id, field.value)) for field in fields]


async def offer_again(
    interaction: Interaction,
    refusal: Refused,
    draft_id: int,
    route: str,
    *arguments: object,
    typed: dict[str, str] | None = None,
) -> None:
    """`route` opens the form again. It takes the draft's number, and then `arguments`."""
    shown = (await kept(interaction, draft_id)).shown
    draft = FormDraft(shown=shown, typed=typed or filled_in(interaction))
    again = route_id(route, await keep(interaction, draft, draft_id), *arguments)
    post = Post(
        content="Nothing is saved yet, and I have kept what you typed.",
        rows=((Button(label="Fix it", id=again, style="primary"),),),
    )
    problems = refusal.problems if isinstance(refusal, BadCells) else [str(refusal)]
    await reply(interaction, with_lines(post, problems, "problems.txt"))
