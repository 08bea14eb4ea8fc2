"""Which cup, and which of its entrants, a command is about."""

from collections.abc import Sequence

from discord import app_commands

from bot.client import Interaction
from bot.cups.view import names_of
from bot.members.visibility import Viewer
from cogs.base import suggest
from data.store import cups as stored_cups
from data.store.cups import Cup, CupEntrant, Stage
from rules.catalog import GAMES
from rules.values import Refused
from rules.words import clip, fold, listed

CUP_OPTION = "Which cup. Leave it out if there is only one"
GOING: tuple[Stage, ...] = ("open", "running")

_STAGES = {"open": "open to join", "running": "under way"}


def cup_label(cup: Cup) -> str:
    return f"{cup.name} · {GAMES[cup.plan.terms.game].title} · {_STAGES.get(cup.stage, cup.stage)}"


async def cups(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found = await Viewer(interaction).cups()
    return suggest(typed, {f"#{cup.id}": cup_label(cup) for cup in found})


async def find_cup(
    interaction: Interaction, typed: str | None, stages: Sequence[Stage] = GOING
) -> Cup:
    """The cup named, or else the only one at one of `stages`, or else the latest."""
    if not (found := await Viewer(interaction).cups()):
        raise Refused("This server has no cup yet that you can see. /cup create makes one.")
    if typed:
        exact = [c for c in found if typed.strip() in (f"#{c.id}", c.name, clip(cup_label(c), 100))]
        words = fold(typed)
        found = (
            exact
            or [cup for cup in found if words and words == fold(cup.name)]
            or [cup for cup in found if words and words in fold(cup.name)]
        )
        if not found:
            raise Refused(f"There is no cup called “{clip(typed, 60)}” here. /cup show lists them.")
    fitting = [cup for cup in found if cup.stage in stages]
    if not fitting:
        return next((cup for cup in found if cup.stage == "finished"), found[0])
    if len(fitting) > 1:
        names = listed([cup.name for cup in fitting[:8]], "or")
        raise Refused(f"That could be {names}. Pick one with the cup option.")
    return fitting[0]


async def entrants(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """By name and not by member, since whoever is dropped has often left the server."""
    try:
        cup = await find_cup(interaction, interaction.namespace.cup)
    except Refused:
        return []
    found = await stored_cups.entrants(interaction.client.db.read, cup.id)
    return suggest(
        typed, {f"#{e.id}": name for e, name in zip(found, names_of(found), strict=True)}
    )


def find_entrant(cup: Cup, found: Sequence[CupEntrant], typed: str) -> CupEntrant:
    text, words = typed.strip(), fold(typed)
    fitting = (
        [e for e in found if text == f"#{e.id}" or (e.user_id and str(e.user_id) in text)]
        or [e for e, name in zip(found, names_of(found), strict=True) if text == name]
        or [e for e in found if words and words == fold(e.name)]
        or [e for e in found if words and words in fold(e.name)]
    )
    if len(fitting) == 1:
        return fitting[0]
    many = "More than one entrant" if fitting else "No entrant"
    raise Refused(
        f"{many} of {cup.name} is called “{clip(text, 60)}”. Pick one that Discord offers."
    )
