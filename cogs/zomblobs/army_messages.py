"""What /zomblobs army shows."""

from collections.abc import Sequence

from bot.markdown import bold, escape
from bot.next_steps import command_button
from bot.posts import Button, Menu, Option, Post, Row, route_id
from data.profiles import Profile
from rules.values import Frozen
from rules.words import counted, listed
from rules.zomblobs.armies import addable, unit_names, value_of, with_lessons
from rules.zomblobs.cards import Card
from rules.zomblobs.content import SIZES, Army, Content, Options, Player, Recruit
from rules.zomblobs.removed import can_field, removed_units


class ArmyDraft(Frozen):
    """An army that is being built. Its units' absorbed Actions stay with the saved army."""

    budget: int
    profile_id: int | None = None
    name: str | None = None
    army: Army = Army()


def army_list(content: Content, owned: Sequence[Profile[Player]]) -> Post:
    lines = [f"{bold(army.body.name)}: {_roll_call(content, army.body)}" for army in owned]
    options = tuple(Option(label=army.body.name, value=army.ref) for army in owned)
    # The two share a route, and ids in one message must differ.
    change = Menu(id="zomblobs.army.open:saved", placeholder="Change or delete", options=options)
    new = Button(label="New army", id="zomblobs.army.open:new", style="primary")
    return Post(title="Your armies", text="\n".join(lines), rows=(change, (new,)))


def builder(content: Content, draft: ArmyDraft, draft_id: int, lessons: Sequence[Recruit]) -> Post:
    army = with_lessons(draft.army, lessons)
    lines = _listing(content, army) or [
        "Add some units." if army.breed else "An army is all of one breed. Choose one."
    ]
    if gone := removed_units(content, Army(units=tuple(lessons))):
        lines.append(f"⚠️ {_no_longer(gone)} Saving leaves that out for good.")
    kept = {(r.unit, card) for r in army.units for card in r.absorbed + r.practised}
    if lost := [
        name
        for name, r in zip(unit_names(lessons), lessons, strict=True)
        if any((r.unit, card) not in kept for card in r.absorbed + r.practised)
    ]:
        lines.append(f"⚠️ Saving loses the absorbed Actions of {escape(listed(lost))}.")

    def menu(part: str, hint: str, options: Sequence[Option]) -> list[Row]:
        edit = route_id("zomblobs.army.edit", draft_id, part)
        return [Menu(id=edit, placeholder=hint, options=tuple(options))] if options else []

    def button(label: str, route: str, number: int) -> Button:
        return Button(label=label, id=route_id(f"zomblobs.army.{route}", number))

    breeds = [
        Option(
            label=b.name, value=b.name, description=b.style or None, default=b.name == army.breed
        )
        for b in content.breeds
    ]
    # Of two units of a kind, it is the later one that leaves.
    present = dict(zip((r.unit for r in army.units), unit_names(army.units), strict=True))
    removable = [_option(content.cards[card], name) for card, name in present.items()]
    joinable = [_option(card, card.name) for card in addable(content, army, draft.budget)]
    save = button("Save", "save", draft_id)
    buttons = [
        save.model_copy(update={"style": "success", "disabled": not army.units}),
        button("Rename", "name", draft_id),
    ]
    if draft.profile_id:
        buttons.append(button("Delete", "delete", draft.profile_id))
    return Post(
        title=escape(draft.name or "New army"),
        text="\n".join([f"**Value {value_of(content, army.units)} of {draft.budget}**", *lines]),
        footer="Nothing changes until you save. /zomblobs card shows a unit in full.",
        rows=(
            *menu("breed", "Choose a breed", breeds),
            *menu("add", "Add a unit", joinable),
            *menu("remove", "Remove a unit", removable),
            tuple(buttons),
        ),
    )


def saved(content: Content, army: Player) -> Post:
    return Post(
        content=f"✅ Saved {bold(army.name)}, Value {value_of(content, army.units)}. "
        "Choose it as your army when you start a match or accept one.",
        text="\n".join(_listing(content, army)),
        rows=(
            (
                command_button("Practice", "zomblobs practice", main=True),
                command_button("Challenge", "zomblobs challenge", main=True),
                command_button("My armies", "zomblobs army"),
            ),
        ),
    )


def _listing(content: Content, army: Army) -> list[str]:
    if not army.units:
        return []
    lines = []
    for name, recruit in zip(unit_names(army.units), army.units, strict=True):
        card = content.card_named(recruit.unit)
        lines.append(f"- {bold(name)} {card.role}, Value {card.value}{_knows(content, recruit)}")
    lines.append("")
    for size in SIZES:
        limits, fitting = content.muster(size), can_field(content, Options(size=size), army, 0)
        verdict = "Fits" if fitting else "Too big for"
        units = counted(limits.units, "unit")
        lines.append(f"{verdict} a {size} match ({units}, Value {limits.budget}).")
    return lines


def _roll_call(content: Content, army: Army) -> str:
    units = zip(unit_names(army.units), army.units, strict=True)
    names = listed([escape(name) + _knows(content, recruit) for name, recruit in units])
    gone = removed_units(content, army)
    return f"{names}\n⚠️ {_no_longer(gone)} Change it before it fights." if gone else names


def _no_longer(gone: Sequence[str]) -> str:
    return f"This server's rules no longer have {escape(listed(gone, 'or'))}."


def _knows(content: Content, recruit: Recruit) -> str:
    learned = [
        content.cards[name].last_action.name + " in practice" * (name in recruit.practised)
        for name in recruit.absorbed + recruit.practised
        if name in content.cards
    ]
    return f" (knows {escape(listed(learned))})" if learned else ""


def _option(card: Card, name: str) -> Option:
    return Option(
        label=f"{name} · Value {card.value}",
        value=card.name,
        description=f"{card.role.capitalize()}: Health {card.health}, Speed {card.speed}, "
        f"MDEF {card.mdef}, RDEF {card.rdef}, WILL {card.will}",
    )
