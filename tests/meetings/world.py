"""What is stored at one moment, read with plain SQL and none of the bot's code."""

import json
from collections import Counter, defaultdict
from functools import cached_property, lru_cache

NUMBERS = ("power", "speed", "endurance", "intelligence", "exp", "money")
COUNTED = ("items", "dragonballs", "record")

_TABLES = {
    "profiles": "SELECT * FROM profiles WHERE game LIKE 'ki%' ORDER BY id",
    "history": "SELECT * FROM ki_history ORDER BY place, id",
    "ledger": "SELECT * FROM ledger JOIN ledger_lines ON id = entry_id ORDER BY id, line",
    "ratings": """SELECT *, (SELECT count(*) + 1 FROM seasons) AS season FROM ratings
        UNION ALL SELECT user_id, guild_id, game, name, mu, sigma, points, wins, draws, losses,
            season FROM season_ratings ORDER BY season, game, user_id""",
    "seasons": "SELECT * FROM seasons",
    "matches": "SELECT id, game, turn, input_count, ended_at FROM matches ORDER BY id",
    "seats": "SELECT match_id, seat, user_id, player FROM seats ORDER BY match_id, seat",
    "cups": "SELECT id, stage, champion FROM cups ORDER BY id",
    "entrants": "SELECT cup_id, user_id, seed, out FROM cup_entrants ORDER BY id",
    "pairings": "SELECT * FROM cup_pairings ORDER BY id",
    "bans": "SELECT * FROM bans",
    "requests": "SELECT * FROM ki_requests",
    "log": "SELECT count(*) FROM mod_log",
}

parsed = lru_cache(4096)(json.loads)


def amounts(values):
    """Of a sheet or some of its fields, by keys such as "money" and "items/Rice Ball"."""
    found = Counter({key: values[key] for key in NUMBERS if key in values})
    for field in COUNTED:
        found.update({f"{field}/{k}": n for k, n in Counter(values.get(field, ())).items()})
    return found


def difference(before, after):
    return {key: after[key] - before[key] for key in {*before, *after} if after[key] != before[key]}


def gains(change):
    """Of a change, which gives each field's value before and after."""
    return difference(*(amounts({f: pair[side] for f, pair in change.items()}) for side in (0, 1)))


@lru_cache(4096)
def gains_of(stored_change):
    return gains(parsed(stored_change))


def goods(counts):
    kinds = ("money", "items", "dragonballs")
    return Counter({key: n for key, n in counts.items() if key.startswith(kinds)})


class World:
    """Each of `_TABLES` is an attribute, with its rows."""

    def __init__(self, connection, now):
        self.now = now
        self.tables = {name: connection.execute(sql).fetchall() for name, sql in _TABLES.items()}
        vars(self).update(self.tables)
        self.drafts = {row[0] for row in connection.execute("SELECT id FROM drafts")}

    def differs(self, other, *names):
        return [name for name in names or _TABLES if self.tables[name] != other.tables[name]]

    @cached_property
    def characters(self):
        return {row["id"]: row for row in self.profiles if row["game"] == "ki"}

    def sheet(self, character_id):
        """With any rest that is over by now ended, as members see it."""
        sheet = parsed(self.characters[character_id]["body"])
        if sheet["resting_until"] is None or sheet["resting_until"] > self.now:
            return sheet
        rested = {"wounds": 0, "resting_until": None, "rest_is_forced": False, "rest_begins_at": 0}
        return sheet | rested

    def active(self, user_id):
        own = [row for row in self.characters.values() if row["owner_id"] == user_id]
        return own and self.sheet(max(own, key=lambda row: row["active"])["id"])

    @cached_property
    def waiting(self):
        """By character, the gains of each change that waits for a battle to end."""
        found = defaultdict(list)
        for entry in self.history:
            if entry["waiting"] and not entry["undone"]:
                found[entry["character_id"]].append(gains_of(entry["fields"]))
        return dict(found)

    @cached_property
    def all_goods(self):
        """On sheets, in the traces of deleted characters, and promised for after a battle."""
        total = Counter()
        for row in self.profiles:
            total += goods(amounts(parsed(row["body"])))
        for changes in self.waiting.values():
            for gained in changes:
                total += +goods(gained)
        return total

    @cached_property
    def open(self):
        return {row["id"]: row for row in self.matches if row["ended_at"] is None}

    @cached_property
    def seated(self):
        found = defaultdict(list)
        for seat in self.seats:
            found[seat["match_id"]].append(seat)
        return found

    def players(self, match_id):
        return [seat["user_id"] for seat in self.seated[match_id]]

    @cached_property
    def entries(self):
        """By match, the ledger's entries in order. Each is a list of lines."""
        found = defaultdict(dict)
        for line in self.ledger:
            found[line["match_id"]].setdefault(line["id"], []).append(line)
        return {match_id: list(entries.values()) for match_id, entries in found.items()}

    def result(self, match_id):
        """As /mod correct takes it: "#1" or "#2" for the winning side, "draw" or "void"."""
        lines = self.entries[match_id][-1]
        winners = [f"#{line['side'] + 1}" for line in lines if line["result"] == "win"]
        return winners[0] if winners else "draw" if lines[0]["result"] else "void"

    def rating(self, game, season, name):
        wanted = (game, season, name)
        return next(
            (r for r in self.ratings if (r["game"], r["season"], r["name"]) == wanted), None
        )

    def as_members_see_it(self):
        """What an act and its reverse must leave as it was. Logs and histories only grow."""
        seen = {
            f"character {n}": (row["owner_id"], self.sheet(n)) for n, row in self.characters.items()
        }
        seen |= {f"waiting for {n}": changes for n, changes in self.waiting.items()}
        seen |= {f"match {n}": self.result(n) for n in self.entries if self.result(n) != "void"}
        for r in self.ratings:
            record = round(r["mu"], 6), round(r["sigma"], 6), r["wins"], r["draws"], r["losses"]
            seen[f"rating {r['game']} {r['season']} {r['user_id']}"] = record
        seen |= {f"cup {cup['id']}": tuple(cup) for cup in self.cups}
        for p in self.pairings:
            if p["status"] == "counts":
                slot = f"cup {p['cup_id']} {p['section']} {p['round']} {p['place']}"
                winner = p[p["result"]] if p["result"] in ("first", "second") else p["result"]
                seen[slot] = {p["first"], p["second"]}, winner
        return seen
