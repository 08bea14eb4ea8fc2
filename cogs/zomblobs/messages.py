"""Zomblobs' posts: the board, a card, and the rules on one screen."""

from bot.adapter import Update
from bot.markdown import bold, escape
from bot.posts import Button, Menu, Option, Post, Row, Section, route_id
from cogs.zomblobs.card import UnitCard
from cogs.zomblobs.picture import Board
from data.match import Match
from rules.words import counted, listed
from rules.zomblobs.cards import Card
from rules.zomblobs.content import Content
from rules.zomblobs.game import Zomblobs
from rules.zomblobs.hexes import ARROWS
from rules.zomblobs.narrator import pool_text
from rules.zomblobs.position import Position
from rules.zomblobs.state import Unit
from rules.zomblobs.wording import MARKS, marked, strength_text

Skirmish = Match[Zomblobs]


def board(update: Update[Zomblobs]) -> Post:
    match = update.match
    game, position = match.game, match.game.position(match.state)
    scene, lines = Board.of(game, match.state, update.events), update.lines
    if outcome := match.run.outcome:
        winner = outcome.winners[0] if len(outcome.winners) == 1 else None
        scene = scene.model_copy(update={"queue": (), "winner": winner})
    else:
        lines += ["", _next(position, told=bool(update.events))]
    if match.state.activations < 2 and update.playable:
        lines.append("Press **Take turn**, or type it with `/zomblobs act`. New? `/zomblobs rules`")
        lines.append(
            "A unit faces the way of its arrow. Its heart is Health, and beside it is Heat."
        )
    walls = f" · Walls: {', '.join(game.map.walls)}" if game.map.walls else ""
    return Post(
        title=f"Zomblobs #{match.id}",
        text="\n".join(lines).strip(),
        sections=tuple(_side(match, position, seat) for seat in (0, 1)),
        picture=scene.picture(),
        footer=f"{game.turn_label(match.state)} · {game.map.name} · "
        f"Ends once all pass {position.time_limit} TP{walls}",
        rows=_buttons(match),
    )


def passing(update: Update[Zomblobs]) -> Post:
    """An activation that the computer has already answered."""
    scene = Board.of(update.match.game, update.applied_inputs[-1].step.state, update.events)
    return Post(text="\n".join(update.lines), picture=scene.picture())


def status(position: Position, unit: Unit) -> str:
    """A unit's numbers, as plain text that fits a line on a phone."""
    card = position.card(unit)
    facts = [
        f"{unit.at} {ARROWS[unit.facing]}{unit.facing}",
        f"❤️{unit.health}/{card.health}",
        f"{card.condition(unit.heat)} {unit.heat}",
        f"{unit.time} TP",
    ]
    if unit.locked:
        facts.append("🔒 locked down")
    if unit.absorbed:
        learned = [position.content.cards[name].last_action.name for name in unit.absorbed]
        facts.append(f"knows {listed(learned)}")
    return " · ".join(facts)


def _side(match: Skirmish, position: Position, seat: int) -> Section:
    lines = []
    for unit in position.units:
        if unit.seat == seat and unit.health:
            lines.append(f"{bold(unit.name)} {escape(status(position, unit))}")
        elif unit.seat == seat:
            taught = position.card(unit).last_action.name
            fate = "absorbed" if unit.gone else f"Inert on {unit.at}, teaches {taught}"
            lines.append(escape(f"{unit.name}: {fate}"))
    name = escape(match.game.players[seat].name)
    heading = f"{MARKS[seat]} {name} · score {position.scores()[seat]}"
    return Section(name=heading, text="\n".join(lines))


def _next(position: Position, told: bool) -> str:
    """Who is awaited. A waiting attack is repeated unless the post has just `told` of it."""
    actor, attack = position.actor, position.state.attack
    if attack is None:
        return f"▶️ {bold(marked(actor))} on {actor.at} acts next."
    target = position.units[attack.target]
    contest = position.contest(actor, position.known(actor)[attack.action], target)
    assert contest
    defends = f"🛡️ {bold(marked(target))} defends with {escape(strength_text(contest.defence))}."
    if told:
        return defends
    pool = f"{escape(strength_text(contest.attack))}: {pool_text(attack.dice)}"
    return f"{bold(marked(actor))} attacks with {bold(attack.action)}, {pool}\n{defends}"


def _buttons(match: Skirmish) -> tuple[Row, ...]:
    if match.over or match.paused_by:
        return ()
    label, route = ("Roll defence", "defend") if match.state.attack else ("Take turn", "turn")
    go = Button(
        label=label, id=route_id(f"zomblobs.{route}", match.id, match.turn), style="primary"
    )
    return ((go, Button(label="Cards", id=route_id("zomblobs.cards", match.id))),)


def card(content: Content, shown: Card, others: list[Card], menu_id: str) -> Post:
    scene = UnitCard.of(content, shown)
    options = tuple(
        Option(
            label=other.name,
            value=other.name,
            description=f"{content.breed_of[other.name]} {other.role}, Value {other.value}",
            default=other == shown,
        )
        for other in others
    )
    return Post(
        title=escape(shown.name),
        text=escape("\n".join(scene.facts())),
        picture=scene.picture(),
        rows=(Menu(id=menu_id, placeholder="Another card", options=options),) if options else (),
    )


def rules(content: Content) -> Post:
    breeds = "\n".join(
        f"{bold(breed.name)}: {escape(breed.style or listed([c.name for c in breed.units]))}"
        for breed in content.breeds
    )
    quick, full = content.sizes.quick, content.sizes.full
    parts = {
        "A turn": "The unit with the fewest Time Points (TP) acts. It moves up to its Speed, "
        "picks a facing and takes one Action, which costs TP. Units, Inert blobs and walls "
        f"block movement and sight. Recover costs {content.recover_time} TP, and Absorb "
        f"{content.absorb_time}.",
        "Dice": "Both sides roll, and each 3 to 6 is a success. A **POW** attack deals the "
        "difference, against MDEF in melee or RDEF at range; from behind, those are 1 lower. "
        "A **WILL** attack needs more successes than the defender's WILL rolls. On your own "
        "units it needs no roll.",
        "Heat": "Actions change Heat (1 to 12). From its Fever up a unit is **warm**, below it "
        "**cool**, and some Actions need one or the other. At its Coma it can only **Recover**, "
        f"which moves Heat up to {content.recover_heat} back towards its Norm.",
        "Effects": "**Lockdown** stops a unit's next move, **delay** gives it TP, and **push** "
        "moves it straight back. A **quirk** affects its own unit and an **aura** those nearby. "
        "Both are always on.",
        "Inert blobs": "A unit with no Health goes Inert and scores its Value for the other "
        "side. Any unit next to it may **Absorb** it, and learns its gold Action.",
        "Armies": f"One breed, with at most {content.copies} of each unit. A quick match takes "
        f"{counted(quick.units, 'unit')} and Value {quick.budget} a side, "
        f"and a full one {full.units} and "
        f"{full.budget}. Maps: {escape(listed([ground.name for ground in content.maps]))}.",
        "Breeds": breeds,
    }
    return Post(
        title="Zomblobs",
        text="Make every enemy Inert, or have the higher score when time is up.",
        sections=tuple(Section(name=name, text=text) for name, text in parts.items()),
        footer="/zomblobs card shows a unit's numbers, quirks and auras.",
    )
