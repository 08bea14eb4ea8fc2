"""Time zones as people name them: `EST`, `UTC+2`, `Europe/Paris` or `New York`."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.durations import DAY
from rules.values import Refused

_COMMON_NAMES = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "America/Anchorage": "akst akdt",
    "Pacific/Honolulu": "hst",
    "Europe/London": "uk bst",
    "Europe/Paris": "cet cest central_european",
    "Europe/Athens": "eet eest eastern_european",
    "Europe/Moscow": "msk",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Asia/Hong_Kong": "hkt",
    "Asia/Singapore": "sgt",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst acdt",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "nzt nzst nzdt",
}
_SEASONAL = (
    "est edt cdt mst mdt pst pdt akst akdt bst cet cest eet eest acst acdt aest aedt nzst nzdt"
)
"""Each holds for half of the year. In the other half, it could mean either of two hours."""
_SHARED = {"cst": "CT (Chicago) or Asia/Shanghai", "ist": "Asia/Kolkata, Dublin or Jerusalem"}
_AREAS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_SPELT_OUT = r"\b(eastern|central|mountain|pacific) (standard|daylight)\b"

# A bare offset must follow a time of day, or the end of 2030-01-12 would be taken for one.
_OFFSET = re.compile(
    r"(?:\b(?:utc|gmt) ?|(?<=:\d\d) ?|(?<=[ap]m) ?)([+-]) ?(0?\d|1[0-4])(?::?([0-5]\d))?(?= |$)"
)


@dataclass(frozen=True)
class Zone:
    place: tzinfo
    season: str = ""
    """The name that was typed, if it holds for only part of the year."""

    def moment(self, local: datetime) -> float:
        """When the clocks in this zone show `local`."""
        early, late = (local.replace(tzinfo=self.place, fold=fold) for fold in (0, 1))
        if early.utcoffset() != late.utcoffset():
            raise Refused("The clocks change in that hour. Give the time in UTC instead.")
        if self.season and self.season != early.tzname():
            raise Refused(
                f"{self.place} is on {early.tzname()} that day, so {self.season} could be an hour "
                f"out. Write {early.tzname()} or your city for the time on your own clock."
            )
        return early.timestamp()


def split_off(text: str) -> tuple[str, Zone | None]:
    """Lower-case text without the zone that it names, and that zone."""
    text = " ".join(re.sub(r"[(),]|\btime\b", " ", text).split())
    text = re.sub(_SPELT_OUT, lambda name: f"{name[1][0]}{name[2][0]}t", text)
    if offset := _OFFSET.search(text):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return text.replace(offset[0], "", 1), Zone(timezone(size if offset[1] == "+" else -size))
    words = re.sub(r"(?<=\d)(z|utc|gmt)\b", " utc", text).split()
    for length in (3, 2, 1):
        for at in range(len(words) - length + 1):
            if zone := _named("_".join(words[at : at + length])):
                before = words[: at - 1] if words[at - 1 : at] == ["in"] else words[:at]
                return " ".join([*before, *words[at + length :]]), zone
    return text, None


def key_in(typed: str) -> str | None:
    """The database's key for the place that a time names. A fixed offset has none."""
    zone = split_off(typed.lower())[1]
    return zone.place.key if zone and isinstance(zone.place, ZoneInfo) else None


def later_by(when: float, seconds: int, key: str | None) -> float:
    """Whole days later is the same time on that place's clocks, even if they change meanwhile."""
    if key is None or seconds % DAY:
        return when + seconds
    return (datetime.fromtimestamp(when, ZoneInfo(key)) + timedelta(seconds=seconds)).timestamp()


def _named(name: str) -> Zone | None:
    if name in ("utc", "gmt"):
        return Zone(UTC)
    if name in _SHARED:
        raise Refused(f"{name.upper()} is the name of several time zones. Write {_SHARED[name]}.")
    key = _keys().get(name)
    return Zone(ZoneInfo(key), name.upper() if name in _SEASONAL.split() else "") if key else None


@cache
def _keys() -> dict[str, str]:
    """The keys of the time zone database, by every name that a member may type for one."""
    keys = sorted(key for key in available_timezones() if "/" in key)
    cities = {key.rpartition("/")[2].lower(): key for key in keys if key.startswith(_AREAS)}
    common = {name: key for key, names in _COMMON_NAMES.items() for name in names.split()}
    for word in ("north", "south", "west", "act", "center", "easter", "christmas", "wake"):
        cities.pop(word, None)  # These are everyday words too.
    for word in ("victoria", "cordoba", "merida"):
        cities.pop(word, None)  # These are places on two continents.
    return cities | {key.lower(): key for key in keys} | common
