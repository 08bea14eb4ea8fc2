"""`Key: value` lines, as people paste them from a forum or type them into a form."""

import re

from rules.tables.columns import Columns, Row, TextTable

_MARKUP = re.compile(
    r"\[/?(?:[bius*]|color|size|font|center|list|quote|img|url)(?:=[^\]]*)?\]|\*\*|`"
)
_BULLET = re.compile(r"(?:[-*•>]+|\d{1,2}[.)]) +")
_KEY = re.compile(r"([^:=：]{1,40}?)[*_ ]*[:=：](?!//)[*_]*\s*(.*)")
_SAME_LINE = re.compile(r" \| (?=[^:|]{1,40}:)")


def read_pasted(text: str, columns: Columns, prose: str = "") -> TextTable:
    """A table of one row. The field `prose` runs on over blank lines, until the next key."""
    entries: list[tuple[str, list[str]]] = []
    runs_on = False
    for written in _SAME_LINE.sub("\n", _MARKUP.sub("", text)).splitlines():
        line = written.strip()
        bullet = _BULLET.match(line)
        bare = line[bullet.end() if bullet else 0 :].lstrip("#*_ ")
        found = _KEY.fullmatch(bare)
        key, value = (found[1], found[2]) if found else (bare.rstrip("*_ "), "")
        field, last = columns.field(key), entries and columns.field(entries[-1][0])
        # "- Senzu Bean: 2" under "Items:" is one of the items.
        listed = runs_on and bullet and last in columns.lists and not entries[-1][1][0]
        if (field and (found or field in (prose, *columns.lists))) or (found and not listed):
            entries.append((key, [value]))
            runs_on = field is None or field in (prose, *columns.lists)
        elif line.startswith("#") or not any(letter.isalnum() for letter in line):
            if runs_on and last == prose:
                entries[-1][1].append("")
            elif runs_on and any(entries[-1][1]):
                runs_on = False
        elif runs_on:
            entries[-1][1].append(bare if last in columns.lists else line)
    cells = {place: "\n".join(lines).strip() for place, (_, lines) in enumerate(entries)}
    return TextTable("The text", [key for key, _ in entries], [Row("The text", cells)])
