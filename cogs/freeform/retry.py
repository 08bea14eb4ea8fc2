"""A form that is refused keeps what was typed in it, and offers to open again."""

from collections.abc import Sequence
from dataclasses import replace

from bot.answers import TextField, filled_in, reply
from bot.client import Interaction
from bot.durations import now
from bot.markdown import escape
from bot.posts import Button, Menu, Post, route_id
from data.store import drafts
from rules.values import Frozen, Refused

Field = TextField | Menu


class FilledForm(Frozen):
    filled: dict[str, str]


async def offer(interaction: Interaction, refusal: Refused, *route: object) -> None:
    """`route` opens the form, and takes the draft's id as its last argument."""
    async with interaction.client.db.transaction() as tx:
        kept = FilledForm(filled=filled_in(interaction))
        draft_id = await drafts.save(tx, interaction.user.id, kept, now())
    name, *arguments = route
    again = Button(label="Try again", id=route_id(str(name), *arguments, draft_id), style="primary")
    said = f"{escape(str(refusal))}\n-# What you typed is kept."
    await reply(interaction, Post(content=said, rows=((again,),)))


async def refilled(interaction: Interaction, fields: Sequence[Field], draft_id: int) -> list[Field]:
    """The fields with a draft's values in them. With 0 for its id, they stay as they are."""
    if not draft_id:
        return list(fields)
    kept = await drafts.load(interaction.client.db.read, draft_id, interaction.user.id, FilledForm)
    return [_holding(f, kept.filled[f.id]) if f.id in kept.filled else f for f in fields]


def _holding(field: Field, value: str) -> Field:
    if isinstance(field, TextField):
        return replace(field, value=value)
    if field.most > 1:  # Only the first of its values was kept.
        return field
    options = [o.model_copy(update={"default": o.value == value}) for o in field.options]
    return field.model_copy(update={"options": tuple(options)})
