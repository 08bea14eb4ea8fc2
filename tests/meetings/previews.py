"""Reading what a question promises from its words, and comparing that with what then happened.

Each check takes the question's text, and the worlds before and after it was confirmed.
"""

import re
from collections import Counter, defaultdict

from tests.meetings.world import amounts, difference

CHARACTER = r"Hero\d+"
_FIELDS = {name.title(): name for name in ("speed", "endurance", "intelligence", "exp", "money")}
_FIELDS |= {"Power level": "power"}
_FIELDS |= {
    name.title(): f"record/{name}" for name in ("wins", "losses", "draws", "kills", "deaths")
}


def _number(text):
    return 0 if text == "none" else int(text.replace(",", ""))


def _promised(text):
    """By character's name, what each of their amounts is to gain."""
    found = defaultdict(dict)
    for name, parts in re.findall(rf"^[-•] (?:[^:'\n]*?)({CHARACTER})\)?: (.*?)\.?$", text, re.M):
        for part in parts.split("; "):
            title, _, values = part.partition(": ")
            key = _FIELDS.get(title)
            if title.endswith(" dragonballs"):
                key = f"dragonballs/{title.split()[0]}"
            if part in ("dead", "alive again"):
                found[name]["dead"] = 1 if part == "dead" else -1
            elif title == "Items":
                moved = re.findall(r"([-+]\d+) ([^,]+)", values)
                found[name] |= {f"items/{item}": int(count) for count, item in moved}
            elif key:
                old, new = map(_number, values.split(" → "))
                found[name] |= {key: new - old} if new != old else {}
    return found


def _held(world, character_id, *, with_waiting):
    sheet = world.sheet(character_id)
    held = amounts(sheet) + Counter(dead=int(sheet["dead"]))
    for gained in world.waiting.get(character_id, ()) if with_waiting else ():
        held.update(gained)
    return held


def _names(world):
    return {row["name"] for row in world.characters.values()}


def sheets(text, before, after, *, may_wait=False):
    """The sheets that change are those listed, each as it says."""
    if "A second moderator must agree" in text:
        assert not after.differs(before, "profiles", "history")
        return
    promised = _promised(text)
    assert _names(before) - _names(after) == set(re.findall(rf"({CHARACTER}) is deleted", text))
    assert _names(after) - _names(before) == set(re.findall(rf"New: ({CHARACTER})", text))
    for number in before.characters.keys() & after.characters.keys():
        name = before.characters[number]["name"]
        if number in before.waiting and not may_wait and before.open.keys() - after.open.keys():
            continue  # Their battle may have been called off, which lets in what waited for it.
        happened = difference(*(_held(w, number, with_waiting=may_wait) for w in (before, after)))
        if may_wait and number in after.waiting:  # Only amounts are followed while they wait.
            promised[name].pop("dead", None)
        assert happened == promised[name], f"{name} was to gain {promised[name]}, not {happened}"


def an_import(text, before, after):
    sheets(text, before, after, may_wait=True)
    assert not after.differs(before, "ledger", "ratings", "matches")


def an_undo(text, before, after):
    sheets(text, before, after)
    assert not after.differs(before, "ledger", "ratings", "matches")


def _summary(row):
    if row is None:
        return "no rating"
    return f"{row['points']} ({row['wins']} won, {row['draws']} drawn, {row['losses']} lost)"


def a_correction(match_id, result, text, before, after):
    assert after.result(match_id) == result
    assert len(after.entries[match_id]) == len(before.entries[match_id]) + 1
    sheets(text, before, after)
    for line in after.entries[match_id][-1]:
        if name := line["name"]:
            old, new = (
                _summary(w.rating(line["game"], line["season"], name)) for w in (before, after)
            )
            said = re.findall(rf"^- {name}: from (.*) to (.*)\.$", text, re.M)
            assert said == [(old, new)] * (old != new), f"{name} went from {old} to {new}"
    named = "".join(re.findall("is void, and paired again: (.*)", text))
    ended = before.open.keys() - after.open.keys()
    assert ended <= set(map(int, re.findall(r"#(\d+)", named))), f"It also ended {ended}"


def a_season(text, before, after):
    season, banned = len(before.seasons) + 1, {ban["user_id"] for ban in before.bans}
    assert len(after.seasons) == season and not after.differs(before, "ratings", "profiles")
    table = [r for r in after.ratings if r["season"] == season and r["user_id"] not in banned]
    best = {r["game"]: r["points"] for r in sorted(table, key=lambda r: r["points"])}
    leaders = Counter(r["name"] for r in table if r["wins"] and r["points"] == best[r["game"]])
    titles = "\n".join(line for line in text.splitlines() if line.startswith("🏆"))
    for name in {r["name"] for r in after.ratings}:
        assert titles.count(name) == leaders[name], f"The leaders are {leaders}"


def a_ban(member_id, text, before, after):
    assert member_id in {ban["user_id"] for ban in after.bans}
    named = set(map(int, re.findall(r"#(\d+)", text)))
    was = {match["id"]: match for match in before.matches}
    touched = {m["id"] for m in after.matches if m != was.get(m["id"], m)}
    assert touched <= named, f"It touched {touched}"
    for match_id in named - touched:  # A fighter who is knocked out already has nothing to forfeit.
        assert "forfeit" in text and was[match_id]["game"] == "ki", f"Match {match_id} plays on"


def a_deletion(character_id, text, before, after):
    assert before.characters[character_id]["name"] in text
    assert before.characters.keys() - after.characters.keys() == {character_id}
    assert all(after.sheet(number) == before.sheet(number) for number in after.characters)


def an_erasure(member_id, text, before, after):
    """Apart from the forfeits that it names, it changes names and nothing else."""
    playing = [n for n in before.open if member_id in before.players(n)]
    assert sum(map(int, re.findall(r"forfeit (\d+) open", text))) == len(playing)
    own = {n for n, row in before.characters.items() if row["owner_id"] == member_id}
    assert before.characters.keys() - after.characters.keys() == own
    assert all(after.result(n) == before.result(n) for n in before.entries)
    assert {tuple(c) for c in before.cups if c["stage"] == "finished"} <= set(
        map(tuple, after.cups)
    )
    if not playing:
        # An unclaimed character's sheet may name them as the owner that a roster gave it.
        blank = {"listed_owner": ""}
        assert all(after.sheet(n) | blank == before.sheet(n) | blank for n in after.characters)
        old, new = (sorted(tuple(r)[4:] for r in world.ratings) for world in (before, after))
        assert old == new
