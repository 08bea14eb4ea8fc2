"""The card that members join a cup by, and the cup's rules in words."""

from collections.abc import Sequence

from bot.cups.origin import MOST_PAUSES
from bot.cups.pages import COLOUR, FORMATS, tie_breaks
from bot.cups.view import names_of
from bot.durations import MINUTE, spell
from bot.markdown import escape, timestamp
from bot.posts import Button, Post, Section, route_id
from bot.referee.edit import MISSES_ALLOWED
from bot.referee.pauses import SLOW_CLOCK
from data.store.cups import Cup, CupEntrant, Plan
from rules.catalog import GAMES

CHECK_IN = 15 * MINUTE

_NAMES_SHOWN = 40
_PLAY = {
    "single": "One defeat and you are out. Byes go to the best seeds.",
    "double": "Two defeats and you are out, so the final is played again if it was its loser's "
    "first. Byes go to the best seeds.",
    "round-robin": "Everyone meets everyone, a round at a time. A win is worth 1 point and a "
    "draw half.",
    "swiss": "Each round pairs those with like scores who have not met, and nobody is knocked "
    "out. A win is worth 1 point and a draw half. A bye is worth 1, and goes to the lowest who "
    "has had neither a bye nor a walkover.",
}


def needs_check_in(plan: Plan) -> bool:
    return (plan.terms.clock or SLOW_CLOCK) < SLOW_CLOCK


def card(cup: Cup, entrants: Sequence[CupEntrant]) -> Post:
    entrants = sorted(entrants, key=lambda entrant: (entrant.hand_seed is None, entrant.hand_seed))
    shown = zip(entrants, names_of(entrants)[:_NAMES_SHOWN], strict=False)
    names = ", ".join(
        escape(name) + f" (seed {number})" * (entrant.hand_seed is not None)
        for number, (entrant, name) in enumerate(shown, 1)
    )
    more = f" and {len(entrants) - _NAMES_SHOWN} more" if len(entrants) > _NAMES_SHOWN else ""
    start = (
        f"**Starts:** {timestamp(cup.starts_at, 'f')} ({timestamp(cup.starts_at)}), "
        f"or sooner if {'' if cup.plan.timed else 'it fills up or '}its organiser starts it"
    )
    if cup.check_in and cup.check_in.early:
        start = f"**Starts:** once everyone has checked in, or {timestamp(cup.check_in.until)}"
    check_in = Button(label="Check in", id=route_id("cup.check_in", cup.id), style="success")
    entered = (
        f"**Entrants ({len(entrants)} of up to {cup.plan.places}):** {names or 'none yet'}{more}"
    )
    return Post(
        title=f"🏆 {escape(cup.name)}",
        text="\n".join([*_terms(cup), start, "", entered]),
        footer="I open each match and ping its players. /cup show has the latest.",
        colour=COLOUR,
        rows=(
            (
                Button(label="Join", id=route_id("cup.join", cup.id), style="success"),
                Button(label="Leave", id=route_id("cup.leave", cup.id)),
                Button(label="Start", id=route_id("cup.start", cup.id), style="primary"),
                Button(label="How it works", id=route_id("cup.rules", cup.id)),
                *([check_in] if cup.check_in else []),
            ),
        ),
    )


def rules(cup: Cup) -> Post:
    ties = tie_breaks(cup)
    undecided = (
        "A void match is played again once, and then scores nothing."
        if ties
        else "A drawn or void match is played again once, with the seats swapped. "
        "After a second, the better seed goes through."
    )
    mishaps = [
        undecided,
        "Whoever keeps missing deadlines forfeits the match. If nobody moves for "
        f"{MISSES_ALLOWED} deadlines, both {'lose' if ties else 'are out'}.",
        "Whoever is banned, or has left the server, when their next match is due is out, and "
        "their opponents win by walkover.",
        f"The players of a match can agree to {MOST_PAUSES} short pauses, and no more.",
        "If the channel is deleted, matches go on by DM until a moderator moves the cup.",
    ]
    play = [_PLAY[cup.plan.format], "The first seat goes to whoever has had it less.", ties]
    return Post(
        title=f"🏆 {escape(cup.name)}",
        text="\n".join(_terms(cup)),
        sections=(
            Section(name="Play", text=" ".join(play).strip()),
            Section(name="It never waits for anyone", text="\n".join(f"- {m}" for m in mishaps)),
        ),
        colour=COLOUR,
    )


def _terms(cup: Cup) -> list[str]:
    plan = cup.plan
    holidays = "stop its clocks" if plan.holidays else "don't stop its clocks"
    lines = [
        f"**{GAMES[plan.terms.game].title}**, {FORMATS[plan.format]}, seeded by {plan.seeding}",
        escape(plan.variant),
        f"**Options:** {escape(plan.options)}" if plan.options else "",
        f"**Clock:** {spell(plan.terms.clock or 0)} a turn. Holidays {holidays}",
        f"**Check-in:** in the {spell(CHECK_IN)} before the start, or you lose your place"
        if needs_check_in(plan)
        else "",
        "**By invitation** only" if plan.by_invitation else "",
        f"**Held again:** every {spell(plan.repeat)}" if plan.repeat else "",
    ]
    return list(filter(None, lines))
