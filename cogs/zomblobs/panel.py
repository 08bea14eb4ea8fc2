"""The private panel on which a turn is put together. Its choices live in its components' ids."""

from dataclasses import dataclass, replace

from bot.markdown import bold, escape
from bot.posts import Button, Menu, Option, Post, Row, route_id
from cogs.zomblobs.messages import Skirmish, status
from cogs.zomblobs.picture import Board
from rules.words import listed
from rules.zomblobs.cards import Action
from rules.zomblobs.hexes import ARROWS, COMPASS, Facing, reading_order
from rules.zomblobs.parse import written
from rules.zomblobs.state import Order, Unit
from rules.zomblobs.wording import (
    action_text,
    heat_text,
    marked,
    odds_text,
    price_text,
    strength_text,
)

MENU_LIMIT = 25


@dataclass(frozen=True)
class Plan:
    """What the player has chosen so far. `page` is that of the destinations."""

    page: str = ""
    to: str = ""
    facing: str = ""
    target: str = ""
    action: str = ""


class Panel:
    """A plan made legal: a choice that an earlier one has ruled out is dropped."""

    def __init__(self, match: Skirmish, plan: Plan) -> None:
        self.match = match
        self.start = start = match.game.position(match.state)
        self.actor = actor = start.actor
        self.hexes = sorted(
            start.destinations(), key=lambda at: (at != actor.at, reading_order(at))
        )
        self.to = plan.to if plan.to in self.hexes else actor.at
        self.there = start.moved(self.to, actor.facing)
        self.actions = self.there.choices()
        self.action = next((a for a in self.actions if a.name == plan.action), None)
        if start.in_coma(actor):
            self.action = start.content.recover
        self.targets = self.there.targets(self.action) if self.action else []
        self.target = next((unit for unit in self.targets if unit.at == plan.target), None)
        if self.action and self.target is None:
            likely = self.there.likely_targets(self.action)
            self.target = likely[0] if len(likely) == 1 else None
        self.facing = next((way for way in ARROWS if way == plan.facing), self._natural_facing())
        self.pages = [self.hexes[n : n + MENU_LIMIT] for n in range(0, len(self.hexes), MENU_LIMIT)]
        self.page = int(plan.page or 0) % len(self.pages)
        self.plan = replace(
            plan,
            to=self.to,
            action=self.action.name if self.action else "",
            target=self.target.at if self.target else "",
        )

    def post(self) -> Post:
        moved = self.start.moved(self.to, self.facing)
        scene = Board.of(self.match.game, moved.state).model_copy(
            update={
                "reachable": tuple(self.hexes),
                "trail": (self.actor.at, self.to),
                "targets": tuple(u.at for u in ([self.target] if self.target else self.targets)),
            }
        )
        rows: list[Row] = [] if self.start.in_coma(self.actor) else self._menus()
        return Post(
            title=f"Your turn: {escape(marked(self.actor))}",
            text="\n".join([escape(status(self.start, self.actor)), *self._summary()]),
            picture=scene.picture(),
            footer="The pale hexes are in reach. Nothing happens until you confirm.",
            rows=(*rows, self._buttons()),
        )

    def _natural_facing(self) -> Facing:
        """Towards the enemy that is attacked, or else the nearest."""
        if self.start.in_coma(self.actor):
            return self.actor.facing
        grid = self.start.grid
        foes = [unit for unit in self.start.active if unit.seat != self.actor.seat]
        foe = min(foes, key=lambda unit: (unit != self.target, grid.distance[self.to][unit.at]))
        return grid.towards(self.to, foe.at)

    def _summary(self) -> list[str]:
        start, actor, action = self.start, self.actor, self.action
        if start.in_coma(actor):
            lines = ["It is in a Coma, so all it can do is Recover."]
        else:
            move = f"Stay on {self.to}" if self.to == actor.at else f"Move to {self.to}"
            speed = "locked down" if actor.locked else f"Speed {start.speed(actor)}"
            lines = ["", f"**{move}** ({speed}), facing {COMPASS[self.facing]}."]
        if action is None:
            return [*lines, "Pick where to go, then an Action. From this hex:", *self._overview()]
        lines.append(f"{bold(action.name)}: {escape(self._explained(action))}.")
        if self.target:
            lines.append(f"Target: {bold(marked(self.target))} on {self.target.at}.")
            if contest := self.there.contest(self.there.actor, action, self.target):
                pools = f"{strength_text(contest.attack)} against {strength_text(contest.defence)}"
                lines.append(f"🎲 {escape(pools)}\n{odds_text(contest, action, self.target)}")
        elif action.aimed:
            lines.append("Choose a target.")
        heat = heat_text(start.card(actor), start.heat_after(actor, action))
        return [*lines, f"Afterwards: {actor.time + action.time} TP, {heat}."]

    def _overview(self) -> list[str]:
        """Every Action, with the reason why any is missing from the menu."""
        usable, lines = self.start.usable(self.actor), []
        for action in self.start.known(self.actor).values():
            if action in self.actions:
                lines.append(f"- {bold(action.name)}: {escape(self._explained(action))}")
            elif action.kind != "absorb":
                why = "no target in reach" if action in usable else f"needs to be {action.needs}"
                lines.append(f"- {escape(action.name)} ({why}): {escape(self._explained(action))}")
        return lines

    def _explained(self, action: Action) -> str:
        return f"{action_text(self.start.content, action)} ({price_text(action)})"

    def _menus(self) -> list[Row]:
        hexes = [(at, self._hex_label(at), self._prospects(at)) for at in self.pages[self.page]]
        facings = [(str(way), f"Face {COMPASS[way]} {arrow}", "") for way, arrow in ARROWS.items()]
        # Recover comes last, and must stay on the menu of even the most learned unit.
        actions = [(a.name, a.name, self._explained(a)) for a in self.actions[-MENU_LIMIT:]]
        targets = [(u.at, f"{marked(u)} on {u.at}", self._chances(u)) for u in self.targets]
        menus = [
            self._menu("to", f"Destination: {_span(self.pages[self.page])}", hexes, self.to),
            self._menu("facing", "Facing", facings, self.facing),
            self._menu("action", "Choose an Action", actions, self.plan.action),
        ]
        if targets:
            menus.append(self._menu("target", "Choose a target", targets, self.plan.target))
        return list(menus)

    def _menu(self, part: str, hint: str, entries: list[tuple[str, str, str]], chosen: str) -> Menu:
        options = tuple(
            Option(label=label, value=value, description=about or None, default=value == chosen)
            for value, label, about in entries
        )
        return Menu(id=self._id(part, self.plan), placeholder=hint, options=options)

    def _hex_label(self, at: str) -> str:
        return f"Stay on {at}" if at == self.actor.at else f"Move to {at}"

    def _prospects(self, at: str) -> str:
        """Whom the unit could attack or absorb from a hex."""
        there = self.start.moved(at, self.actor.facing)
        found: dict[Unit, str] = {}
        for action in there.usable(there.actor):
            for unit in there.targets(action):
                if unit.inert:
                    found[unit] = f"Inert {marked(unit)}"
                elif unit.seat != self.actor.seat and action.pow and there.flanks(at, unit):
                    found[unit] = f"{marked(unit)} (from behind)"
                elif unit.seat != self.actor.seat:
                    found.setdefault(unit, marked(unit))
        return f"Reaches {listed(list(found.values()))}" if found else ""

    def _chances(self, target: Unit) -> str:
        assert self.action
        if target.inert:
            return f"Teaches {self.start.card(target).last_action.name}"
        contest = self.there.contest(self.there.actor, self.action, target)
        return odds_text(contest, self.action, target) if contest else "Your own unit: no roll"

    def _buttons(self) -> tuple[Button, ...]:
        match, action, order = self.match, self.action, ""
        if action and (self.target or not action.aimed):
            target = self.plan.target or None
            order = written(self.start, Order(self.to, self.facing, action.name, target))
        confirm = route_id("zomblobs.confirm", match.id, match.turn, order)
        buttons = [Button(label="Confirm", id=confirm, style="success", disabled=not order)]
        for number, page in enumerate(self.pages):
            if number != self.page:
                turned = self._id("page", replace(self.plan, page=str(number)))
                buttons.append(Button(label=f"More hexes: {_span(page)}", id=turned))
        return tuple(buttons)

    def _id(self, part: str, plan: Plan) -> str:
        chosen = (plan.page, plan.to, plan.facing, plan.target, plan.action)
        return route_id("zomblobs.plan", self.match.id, self.match.turn, part, *chosen)


def _span(page: list[str]) -> str:
    # The first page opens with the unit's own hex, which is out of order.
    ordered = page[1:] if page[1:] and reading_order(page[0]) > reading_order(page[1]) else page
    return ordered[0] if len(ordered) == 1 else f"{ordered[0]} to {ordered[-1]}"
