"""A message as it was understood, with Post and Cancel. It waits in a draft, through restarts."""

from pydantic import Field

from bot.adapter import AnyAdapter
from bot.durations import now
from bot.markdown import escape, mention
from bot.posts import Button, Menu, Option, Post, route_id
from bot.typed.questions import Source
from data.db.database import Transaction
from data.match import AnyMatch
from data.store import drafts
from rules.intent import Order, Picker, ReadBack
from rules.values import Frozen
from rules.words import clip

POST_ROUTE = "typed.post"
MORE = "more"
"""The value of the option that turns a long menu's page."""
_MOST_MENUS = 4
_PAGE = 24


class Reading(Frozen):
    """What a member was shown. Post plays this `order`, and nothing else."""

    match_id: int
    turn: int
    source: Source
    order: Order | None = None
    menus: tuple[tuple[str, ...], ...] = ()
    """By menu and option, what goes into `Typed.answers`."""
    turned: dict[int, int] = Field(default_factory=dict)
    """By menu, how many pages it has been turned past the one with its chosen option."""
    later: tuple[Source, ...] = ()
    """Proxied posts that were missed after this one, to be asked about in their turn."""
    shown_in: tuple[int, int] | None = None
    """The ids of its channel and its message, once it is on a board."""


async def show(
    tx: Transaction,
    adapter: AnyAdapter,
    match: AnyMatch,
    user_id: int,
    reading: Reading,
    read_back: ReadBack,
) -> Post:
    """Each showing is a new draft, so that a press meant for an earlier one plays nothing."""
    pickers = [picker for picker in read_back.pickers if picker.options][:_MOST_MENUS]
    pages = [_page(picker, reading.turned.get(n, 0)) for n, picker in enumerate(pickers)]
    reading = reading.model_copy(update={"order": read_back.order, "menus": tuple(pages)})
    draft_id = await drafts.save(tx, user_id, reading, now())
    menus = [
        _menu(route_id("typed.pick", draft_id, number), picker, page)
        for number, (picker, page) in enumerate(zip(pickers, pages, strict=True))
    ]
    send = route_id(POST_ROUTE if reading.source.on_board else adapter.preview_route, draft_id)
    buttons = (
        Button(label="Post", id=send, style="success", disabled=read_back.order is None),
        Button(label="Cancel", id=route_id("typed.drop", draft_id)),
    )
    lines = escape(clip("\n".join(read_back.lines), 1000))
    if reading.source.on_board:
        words = f"{mention(user_id)} **Not posted yet.** Is this what you meant?\n{lines}"
        return Post(content=words, ping=(user_id,), rows=(*menus, buttons))
    plain = Post(title="Preview: not posted yet", text=lines, colour=adapter.colour)
    post, more = adapter.preview(match, user_id, read_back.order, plain, draft_id)
    return post.but(rows=(*menus, (*buttons, *more)))


def _page(picker: Picker, turned: int) -> tuple[str, ...]:
    answers = list(picker.options)
    if len(answers) <= _PAGE + 1:
        return tuple(answers)
    pages = [answers[at : at + _PAGE] for at in range(0, len(answers), _PAGE)]
    first = next((n for n, page in enumerate(pages) if picker.chosen in page), 0)
    return tuple(pages[(first + turned) % len(pages)])


def _menu(menu_id: str, picker: Picker, page: tuple[str, ...]) -> Menu:
    options = [
        Option(
            label=picker.options[answer],
            value=str(number),
            description=picker.title,
            default=answer == picker.chosen,
        )
        for number, answer in enumerate(page)
    ]
    options += [Option(label="More…", value=MORE)] * (len(page) < len(picker.options))
    return Menu(id=menu_id, placeholder=picker.title, options=tuple(options))
