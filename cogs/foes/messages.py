"""The channel's summary of each stage, a spectator's private pages, and the rules."""

from typing import Any

from bot.adapter import Update
from bot.markdown import DISCORD, escape
from bot.posts import Button, Menu, Option, Post, Row, Section, route_id
from cogs.foes import sheets
from cogs.foes.picture import Field
from cogs.foes.trophy import Trophy
from data.match import Match
from rules.foes.content import Content
from rules.foes.events import recap
from rules.foes.game import Foes
from rules.foes.parse import STAGES, find
from rules.foes.state import Power
from rules.foes.wording import Wording, offer
from rules.game import PLAIN

Tournament = Match[Foes]

COLOUR = 0xFF9447
EDITS = {"delete": "Delete creature", "add": "Add health", "remove": "Remove health"}

_LISTS = ("table", "matchups", "eliminated", "backers")
_STAGE_EMOJI = {"roll": "🎲", "power": "✨", "fight": "⚔️"}


def summary(update: Update[Foes]) -> Post:
    match = update.match
    game, state = match.game, match.state
    post = Post(title=f"Fighting Foes #{match.id}", rows=_controls(match))
    if match.over and not state.champion:
        return post.but(text="\n".join(update.lines))
    lines = update.lines or game.narrate([recap(state)], {}, DISCORD)
    if state.backing_open and update.playable:
        lines.append("Until the first roll, anyone can back one of them. New? `/foes rules`")
    scene = (Trophy if state.champion else Field).of(game.content, state)
    return post.but(text="\n".join(lines), picture=scene.picture())


def _controls(match: Tournament) -> tuple[Row, ...]:
    stage, running = match.state.stage, not (match.over or match.paused_by)
    leading = []
    if running and not match.terms.clock:
        press = route_id("foes.stage", match.id, match.turn, stage)
        leading.append(
            Button(label=STAGES[stage], id=press, emoji=_STAGE_EMOJI[stage], style="primary")
        )
    if running and match.state.backing_open:
        choose = route_id("foes.open", match.id, "back")
        leading.append(Button(label="Back a creature", id=choose, emoji="📣", style="success"))
    # Three fit across a phone, and every private page leads on to the backers.
    lists = tuple(
        Button(label=n.title(), id=route_id("foes.open", match.id, n)) for n in _LISTS[:3]
    )
    edits = [
        Button(label=label, id=route_id("foes.edit", match.id, verb), disabled=not running)
        for verb, label in EDITS.items()
    ]
    reset = Button(label="Reset", id=route_id("foes.reset", match.id), style="danger")
    return tuple(row for row in (tuple(leading), lists, (*edits, reset)) if row)


def page(match: Tournament, name: str, number: int) -> Post:
    """A page of one of the lists, or of a creature such as "#12"."""
    sheet = _sheet(match, name)
    # A list shrinks as the field does, so a button may ask for a page that has gone.
    number = min(max(number, 1), sheet.pages)

    def turn(label: str, to: int, to_name: str = name) -> Button:
        # The label makes the id unique where two buttons lead to the same page.
        press = route_id("foes.page", match.id, label, to_name, to)
        stays = to_name == name and (to == number or not 1 <= to <= sheet.pages)
        return Button(label=label, id=press, disabled=stays)

    rows: list[Row] = []
    if name == "table" and match.state.backing_open and not match.over:
        words = Wording(match.game.content, match.state, PLAIN)
        options = tuple(
            Option(label=c.name, value=f"#{c.number}", description=words.stats(c.number))
            for c in sheet.rows_on(number)
        )
        menu = route_id("foes.back", match.id)
        rows.append(Menu(id=menu, placeholder="Back a creature on this page", options=options))
    if sheet.pages > 1:
        steps = {"First": 1, "Previous": number - 1, "Next": number + 1, "Last": sheet.pages}
        rows.append(tuple(turn(label, to) for label, to in steps.items()))
    rows.append(tuple(turn(other.title(), 1, other) for other in _LISTS if other != name))
    now = match.game.turn_label(match.state)
    now = now if match.state.champion else "Ended" if match.over else f"Next: {now}"
    return Post(
        text=sheet.page(number),
        footer=f"Page {number} of {sheet.pages} · Fighting Foes #{match.id} · {now}",
        colour=COLOUR,
        rows=tuple(rows),
    )


def _sheet(match: Tournament, name: str) -> sheets.Sheet[Any]:
    words = Wording(match.game.content, match.state, DISCORD)
    match name:
        case "table":
            return sheets.table(words)
        case "matchups":
            return sheets.matchups(words)
        case "eliminated":
            return sheets.eliminated(words)
        case "backers":
            return sheets.backers(words, match.game.players)
    return sheets.creature_card(words, find(match.state, name).number)


def rules(content: Content) -> Post:
    types = [
        "**{}**: strength {} to {}, health {} to {}".format(
            escape(kind.plural.capitalize()), *kind.strength, *kind.health
        )
        for kind in content.types
    ]
    powers = [f"`{power.value}` {offer(content.powers, power)}" for power in Power]
    return Post(
        title="Fighting Foes",
        text="Creatures fight in pairs until one is left. Start a tournament with `/foes start`, "
        "or back a creature in someone else's before its first roll.\n\n"
        "🎲 **Roll the Dice** draws the pairs. An odd creature sits out.\n"
        "✨ **Process Power** follows doubles. A double 3 hands out powers 1 to 3, and so on.\n"
        "⚔️ **Fight**: the first of each pair strikes for its strength plus both dice. "
        "If the second has health left, it replies.\n\n"
        "Wounds carry over, and a creature with no health is out.",
        sections=(
            Section(name="Creatures", text="\n".join(types)),
            Section(name="Powers", text="\n".join(powers)),
        ),
        footer="The host and moderators can delete a creature or change its health at any stage.",
        colour=COLOUR,
    )
