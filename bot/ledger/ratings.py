"""Ratings from ledger entries, by OpenSkill's Plackett-Luce model. Nothing here does I/O."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.ledger.farming import Repeats
from data.store import anonymous
from data.store.ladders import Rating, Result
from data.store.ledger import Counted, Entry, PlayerResult, standing

FIRST_MU, FIRST_SIGMA = 25, 25 / 3
FIRST_POINTS = 1000

Ratings = dict[int, Rating]
"""One ladder's, by user id."""

_OPPOSITE: dict[Result | None, Result] = {"win": "loss", "draw": "draw", "loss": "win"}
_SUMS = ("mu", "sigma", "wins", "draws", "losses")


def points(mu: float, sigma: float) -> int:
    """The skill that a member very likely has at least, so that one lucky win tops no ladder."""
    return round(FIRST_POINTS + 40 * (mu - 3 * sigma))


def after(entry: Entry, before: Mapping[int, Rating], repeats: Repeats | None = None) -> Ratings:
    """The new ratings of an entry's members. The computer is rated as a newcomer every time."""
    if not entry.counts:
        return {}
    from openskill.models import PlackettLuce  # Imported late, since it takes 0.1 s.

    model, sides = PlackettLuce(), _sides(entry)
    olds = [[before.get(line.user_id or 0) or _new(entry, line) for line in side] for side in sides]
    skills = model.rate(
        [[model.rating(old.mu, old.sigma) for old in team] for team in olds],
        ranks=[float(side[0].result == "loss") for side in sides],
    )
    ratings = {}
    for team in zip(sides, olds, skills, strict=True):
        for line, old, skill in zip(*team, strict=True):
            if line.user_id and entry.counts_for(line):
                weight = repeats.weight(entry, line) if repeats else 1
                mu = weight * skill.mu + (1 - weight) * old.mu
                sigma = weight * skill.sigma + (1 - weight) * old.sigma
                ratings[line.user_id] = replace(
                    old,
                    name=line.name or anonymous.NAME,
                    mu=mu,
                    sigma=sigma,
                    points=points(mu, sigma),
                    wins=old.wins + (line.result == "win"),
                    draws=old.draws + (line.result == "draw"),
                    losses=old.losses + (line.result == "loss"),
                )
    return ratings


def counted(entry: Entry) -> list[Counted]:
    return [
        Counted(entry.match_id, line.user_id, entry.guild_id, entry.game, line.side, line.result)
        for line in entry.lines
        if entry.counts_for(line)
        and line.result
        and line.user_id
        and anonymous.is_ranked(line.user_id)
    ]


def totals(entries: Sequence[Entry], carried: Iterable[Rating]) -> tuple[Ratings, set[Counted]]:
    """A season's ladder from its ledger. A correction counts in the place of what it corrects."""
    latest = {entry.match_id: entry for entry in entries}
    old = [entry for entry in entries if entry.kind == "carried"]
    ratings = {rating.user_id: rating for rating in carried}
    if (corrected := standing(entries, "carried")) != old:
        ratings = _shifted(ratings, _replayed(old, {}), _replayed(corrected, {}))
    ratings = _replayed(standing(entries), ratings, Repeats())
    members = {
        user_id: rating for user_id, rating in ratings.items() if anonymous.is_ranked(user_id)
    }
    return members, {row for entry in latest.values() for row in counted(entry)}


def _replayed(entries: Iterable[Entry], start: Ratings, repeats: Repeats | None = None) -> Ratings:
    """Results from before the ledger were rated without regard to `repeats`."""
    ratings = dict(start)
    for entry in entries:
        ratings |= after(entry, ratings, repeats)
        if repeats:
            repeats.add(entry)
    return ratings


def _shifted(carried: Ratings, recorded: Ratings, corrected: Ratings) -> Ratings:
    """Carried ratings can't be recomputed, so each moves by what the corrections change."""
    shifted = {}
    for user_id, rating in carried.items():
        unplayed = replace(rating, mu=FIRST_MU, sigma=FIRST_SIGMA, wins=0, draws=0, losses=0)
        was, now = recorded.get(user_id, unplayed), corrected.get(user_id, unplayed)
        sums = {n: getattr(rating, n) + (getattr(now, n) - getattr(was, n)) for n in _SUMS}
        if sums["wins"] or sums["draws"] or sums["losses"]:
            shifted[user_id] = replace(rating, points=points(sums["mu"], sums["sigma"]), **sums)
    return shifted


def _sides(entry: Entry) -> list[list[PlayerResult]]:
    sides: dict[int, list[PlayerResult]] = {}
    for line in entry.lines:
        sides.setdefault(line.side, []).append(line)
    if len(sides) == 1:  # A carried result, whose other side had been erased.
        sides[-1] = [PlayerResult(-1, None, "", _OPPOSITE[entry.lines[0].result])]
    return list(sides.values())


def _new(entry: Entry, line: PlayerResult) -> Rating:
    key = line.user_id or 0, entry.guild_id, entry.game
    return Rating(*key, line.name, FIRST_MU, FIRST_SIGMA, FIRST_POINTS)
