"""Sheets, ladders and cups worked out from their histories, as the manual describes them.

The bot adds up each sheet by itself, and passes notes between histories. This goes through the
whole server's acts once, in order, and moves goods from hand to hand, so that none can be made.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import groupby
from math import isclose

from openskill.models import PlackettLuce

from tests.meetings.world import amounts, difference, gains_of, goods, parsed

PURSE = 200
REPEAT_WINDOW = 30 * 24 * 3600
_ONCE = ("moves", "wished_back_by")
_FLAGS = ("dead", "snake_way_used")


class _Sheet:
    def __init__(self, values):
        self.amounts = amounts(values)
        self.flags = {name: values.get(name, False) for name in _FLAGS}
        self.sets = {name: set(values.get(name, ())) for name in _ONCE}

    def add(self, gained):
        for key, gain in gained.items():
            self.amounts[key] = max(int(key == "power"), self.amounts[key] + gain)

    def take_in(self, entry, gained):
        change = parsed(entry["fields"])
        self.add(gained)
        self.flags |= {name: change[name][1] for name in _FLAGS if name in change}
        if entry["kind"] == "battle" and gained.get("record/deaths"):
            self.flags["dead"] = True
        for name in change.keys() & _ONCE:
            old, new = map(set, change[name])
            self.sets[name] = self.sets[name] - (old - new) | (new - old)

    def lacks(self, entry):
        owed = -goods(gains_of(entry["fields"]))
        return owed - self.amounts

    def could_do(self, entry):
        change = parsed(entry["fields"])
        return not (
            self.lacks(entry)
            or any(change[name][0] != self.flags[name] for name in change.keys() & _FLAGS)
            or any(
                (set(change[name][1]) - set(change[name][0])) & self.sets[name]
                for name in change.keys() & _ONCE
            )
        )


def _sheets(world, frozen):
    counted = [e for e in world.history if e["kind"] != "note" and not e["waiting"]]
    stored = {entry["id"] for entry in world.history}
    sheets, given = {}, _moderators_gains(counted, frozen)
    for _, together in groupby(counted, lambda entry: (entry["place"], entry["act_id"])):
        act = []
        for entry in together:
            if entry["sheet"]:
                sheets[entry["character_id"]] = _Sheet(parsed(entry["sheet"]))
            elif not entry["undone"]:
                act.append(entry)
            elif entry["id"] in given:
                sheets[entry["character_id"]].add(given[entry["id"]])
        if act and act[0]["kind"] == "play":
            # An act stays lapsed if a character who could not do their part has been deleted.
            gone = any(int(n) not in stored for entry in act for n in parsed(entry["unpaid"]))
            if gone or not all(sheets[entry["character_id"]].could_do(entry) for entry in act):
                continue
        short = [(e["taker_id"], sheets[e["character_id"]].lacks(e)) for e in act]
        for entry in act:
            sheets[entry["character_id"]].take_in(
                entry, given.get(entry["id"], gains_of(entry["fields"]))
            )
        for taker_id, lacking in short:
            if taker_id in sheets:
                sheets[taker_id].add({key: -n for key, n in lacking.items()})
    return sheets


def _left_out(entry, later, frozen):
    """The amounts of a moderator's entry that don't count.

    An amount that an import has set since is left as it was at the import, whatever is undone or
    restored afterwards. `frozen` has what was left out at each import, as it was seen then.
    """
    found = set()
    for key in gains_of(entry["fields"]):
        imports = [
            each
            for each in later
            if (each["kind"], each["undone"]) == ("stated", 0) and key in gains_of(each["fields"])
        ]
        if (entry["id"], key) in frozen[_key(imports[-1])] if imports else entry["undone"]:
            found.add(key)
    return found


def _key(entry):
    return entry["id"], entry["place"]


def _moderators_gains(counted, frozen):
    """By entry, what each grant and import adds."""
    by_character, found = defaultdict(list), {}
    for entry in counted:
        if entry["kind"] in ("given", "stated"):
            earlier = by_character[entry["character_id"]]
            if _key(entry) not in frozen:
                frozen[_key(entry)] = {
                    (each["id"], key)
                    for at, each in enumerate(earlier, 1)
                    for key in _left_out(each, earlier[at:], frozen)
                }
            earlier.append(entry)
    for entries in by_character.values():
        for at, entry in enumerate(entries, 1):
            left_out = _left_out(entry, entries[at:], frozen)
            found[entry["id"]] = {
                k: n for k, n in gains_of(entry["fields"]).items() if k not in left_out
            }
    return found


def check_sheets(world, frozen):
    summed = _sheets(world, frozen)
    for row in world.profiles:
        stored, total = _Sheet(parsed(row["body"])), summed[row["id"]]
        wrong = difference(+total.amounts, +stored.amounts)
        assert not wrong, f"Sheet {row['id']} is off its history by {wrong}"
        assert (stored.flags, stored.sets) == (total.flags, total.sets), f"Sheet {row['id']}"


@lru_cache(4096)
def _rate(teams, ranks):
    model = PlackettLuce()
    rated = model.rate([[model.rating(*skill) for skill in team] for team in teams], list(ranks))
    return [[(each.mu, each.sigma) for each in team] for team in rated]


def _ladders(world):
    skills, records, met = defaultdict(lambda: (25, 25 / 3)), defaultdict(Counter), []
    for entries in world.entries.values():
        first, lines = entries[0][0], entries[-1]
        if not (first["rated"] and lines[0]["result"]):
            continue
        table = first["game"], first["season"]
        sides = [list(side) for _, side in groupby(lines, lambda line: line["side"])]
        teams = tuple(tuple(skills[*table, line["user_id"]] for line in side) for side in sides)
        rated = _rate(teams, tuple(float(side[0]["result"] == "loss") for side in sides))
        recent = Counter(key for at, key in met if at > first["at"] - REPEAT_WINDOW)
        for line, skill in zip(lines, (each for team in rated for each in team), strict=True):
            who = *table, line["user_id"]
            if line["user_id"] and (first["played"] or line["result"] == "loss"):
                rivals = [o["user_id"] for o in lines if o["user_id"] and o["side"] != line["side"]]
                meetings = [(who, rival, line["result"]) for rival in rivals]
                weight = 0.5 ** max((recent[each] for each in meetings), default=0)
                pairs = zip(skills[who], skill, strict=True)
                skills[who] = tuple(old + weight * (new - old) for old, new in pairs)
                records[who][line["result"]] += 1
                met += [(first["at"], each) for each in meetings]
    return {who: (skills[who], record) for who, record in records.items()}


def check_ladders(world):
    summed = _ladders(world)
    stored = {(row["game"], row["season"], row["user_id"]): row for row in world.ratings}
    assert stored.keys() == summed.keys(), f"On one side only: {stored.keys() ^ summed.keys()}"
    for who, ((mu, sigma), record) in summed.items():
        row = stored[who]
        assert Counter(win=row["wins"], draw=row["draws"], loss=row["losses"]) == record, who
        assert isclose(row["mu"], mu) and isclose(row["sigma"], sigma), f"The rating of {who}"
        assert abs(row["points"] - (1000 + 40 * (mu - 3 * sigma))) <= 0.501


def check_cups(world):
    """A cup knows each of its matches' results, and one that is running has a match to play."""
    verdicts = {"#1": "first", "#2": "second", "abandoned": "void"}
    stages = {cup["id"]: cup["stage"] for cup in world.cups}
    playing = set()
    for p in world.pairings:
        if p["match_id"] in world.open:
            assert (p["status"], p["result"]) == ("counts", None), dict(p)
            playing.add(p["cup_id"])
        elif p["match_id"] and p["status"] != "annulled" and stages[p["cup_id"]] != "cancelled":
            known, result = p["verdict"], world.result(p["match_id"])
            assert verdicts.get(known, known) == verdicts.get(result, result), dict(p)
    assert playing == {n for n, stage in stages.items() if stage == "running"}, (playing, stages)
