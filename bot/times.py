"""Moments as people type them: `Saturday 8pm EST`, `tomorrow 18:00 Europe/Paris` or `in 2 days`.

Nothing is guessed. Text that could mean two moments is refused, with the way to say which.
Show the result with `bot.markdown.timestamp`, which Discord puts in each reader's own zone.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import partial

from bot import zones
from bot.durations import DAY, MINUTE, has_only_units, now, read_duration, spell
from bot.workers import off_loop
from rules.values import Refused
from rules.words import clip

TIME_OPTION = "Such as Saturday 8pm EST, tomorrow 18:00 Europe/Paris or in 2 days"
LONGEST_WAIT = 365 * DAY

_LONGEST_TEXT = 100
_RECENT = timedelta(days=60)
"""A date without a year that is no further back than this has passed, and is not next year's."""
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_AHEAD = {
    "": 0,
    "today": 0,
    "tomorrow": 1,
    "tmrw": 1,
    "day after tomorrow": 2,
    "yesterday": -1,
}
_PARTS_OF_THE_DAY = {"morning": range(12), "afternoon": range(12, 24), "evening": range(12, 24)}
_NUMBERS = ("an?|one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

_DISCORD_TIME = re.compile(r"<t:(\d{1,12})(:\w)?>")
_WAIT = re.compile(r"(?:in )?([\d.][\d., a-z]*?)(?: from now)?")
_ISO = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d(:\d\d)?")
_TIME = re.compile(
    r"\b(?:(?P<hour>\d\d?)(?:[:.h](?P<minute>\d\d)(?::\d\d)?)? ?(?P<half>[ap])\.?m\b\.?"
    r"|(?<![./-])(?P<hour24>\d\d?)[:.h](?P<minute24>\d\d)(?::\d\d)?\b(?![./-]\d)"
    r"|(?P<word>noon|midday|midnight)\b)"
)


async def read_time(user_id: int, typed: str, longest: int = LONGEST_WAIT) -> float:
    """A moment in the future, at most `longest` seconds away. Raises `Refused`."""
    return await off_loop(user_id, partial(moment_of, typed, now(), longest), quick=True)


def moment_of(typed: str, present: float, longest: int = LONGEST_WAIT) -> float:
    """The work of `read_time`. It reads the list of zones from disk, so keep it off the loop."""
    if len(typed) > _LONGEST_TEXT:
        raise _unreadable(typed)
    text = _in_figures(" ".join(typed.lower().replace("−", "-").split()).strip('`"“”').rstrip(".!"))
    if stamp := _DISCORD_TIME.fullmatch(text):
        when = float(stamp[1])
    elif (wait := _WAIT.fullmatch(text)) and has_only_units(wait[1]):
        when = present + read_duration(wait[1], MINUTE, longest)
    else:
        when = _on_the_calendar(text, typed, datetime.fromtimestamp(present, UTC))
    if when <= present:
        raise Refused(f"“{typed.strip()}” has passed. Give a day and a time in the future.")
    if when > present + longest:
        raise Refused(f"“{typed.strip()}” is more than {spell(longest)} away.")
    return when


def _in_figures(text: str) -> str:
    """The numbers of a wait, such as `in two hours`."""
    text = re.sub(r"(?<!and )\bhalf an hour\b", "30 minutes", text)
    for number, word in enumerate(_NUMBERS, 1):
        text = re.sub(rf"\b(?:{word}) (?=minute|hour|day|week)", f"{number} ", text)
    return text


def _on_the_calendar(text: str, typed: str, present: datetime) -> float:
    text, zone = zones.split_off(re.sub(r"(?<=-\d\d)t(?=\d)", " ", text))
    if not (clock := _TIME.search(text)):
        raise _unreadable(typed)
    if zone is None and not _ISO.fullmatch(text):  # That form is documented as UTC.
        raise Refused(
            f"“{typed.strip()}” has no time zone that I know. Add one, such as UTC, EST, "
            "Europe/Paris or +02:00."
        )
    zone = zone or zones.Zone(UTC)
    here, hour = present.astimezone(zone.place), _time_of_day(clock)
    words = re.sub(r"\b(?:at|on|the|of|this)\b|[,@]", " ", text.replace(clock[0], " ", 1)).split()
    return zone.moment(datetime.combine(_day(words, typed, here, hour), hour))


def _time_of_day(clock: re.Match[str]) -> time:
    if clock["word"] == "midnight":
        raise Refused("Midnight could begin that day or end it. Write 00:00 or 23:59.")
    if clock["word"]:
        return time(12)
    hour = int(clock["hour"] or clock["hour24"])
    minute = int(clock["minute"] or clock["minute24"] or 0)
    if minute > 59 or hour not in (range(1, 13) if clock["half"] else range(24)):
        raise Refused(f"There is no such time of day as {clock[0]}.")
    if clock["half"]:
        return time(hour % 12 + 12 * (clock["half"] == "p"), minute)
    if hour and len(clock["hour24"]) == 1:
        raise Refused(f"{clock[0]} could be morning or evening. Add am or pm.")
    return time(hour, minute)


def _day(words: list[str], typed: str, here: datetime, hour: time) -> date:
    words = re.sub(r"\b(?:to)?night\b", "evening", " ".join(words)).split()
    for part, hours in _PARTS_OF_THE_DAY.items():
        if part in words and hour.hour not in hours:
            raise Refused(f"{hour:%H:%M} is not in the {part}. Check the day, and am or pm.")
    words = [word for word in words if word not in _PARTS_OF_THE_DAY]
    today, text = here.date(), " ".join(words)
    if text in _DAYS_AHEAD:
        return today + timedelta(_DAYS_AHEAD[text])
    if ahead := re.fullmatch(r"in (\d{1,3}) (day|week)s?", text):
        return today + timedelta(int(ahead[1]) * (7 if ahead[2] == "week" else 1))
    weekday = next((n for word in words if (n := _weekday(word)) is not None), None)
    rest = " ".join(word for word in words if _weekday(word) is None)
    if weekday is not None and rest in ("", "next"):
        days = (weekday - today.weekday()) % 7
        if days == 0 and (rest or hour <= here.time()):
            return today + timedelta(7)
        first, second = today + timedelta(days), today + timedelta(days + 7)
        if rest:
            raise Refused(f"“{text}” could be {_named(first)} or {_named(second)}. Give the date.")
        return first
    day = _date(rest, typed, today)
    if weekday not in (None, day.weekday()):
        raise Refused(f"{_named(day)} is a {_WEEKDAYS[day.weekday()].title()}. Check the date.")
    return day


def _weekday(word: str) -> int | None:
    start = word.rstrip(".")
    return next((n for n, day in enumerate(_WEEKDAYS) if start[2:] and day.startswith(start)), None)


def _date(text: str, typed: str, today: date) -> date:
    if re.search(r"[a-z]{3}.*\b[a-z]{2,}\b", text):  # A date has one word, which is its month.
        raise _unreadable(typed)
    orders = [False] if re.match(r"\d{4}", text) else [False, True]
    days = sorted({day for first in orders if (day := _coming(text, today, day_first=first))})
    if not days:
        raise _unreadable(typed)
    if len(days) > 1:
        raise Refused(f"“{text}” could be {_named(days[0])} or {_named(days[1])}. Name the month.")
    return days[0]


def _coming(text: str, today: date, *, day_first: bool) -> date | None:
    """The date in the first year in which it is not long past, unless the text names the year."""
    from dateutil.parser import parse

    found = None
    for year in (today.year - 1, today.year, today.year + 1):
        # dateutil fills in what is missing, so a whole date is one that two defaults agree on.
        defaults = datetime(year, 1, 1), datetime(year, 3, 3, 3)
        with suppress(ValueError, OverflowError):
            one, other = (parse(text, default=d, dayfirst=day_first) for d in defaults)
            # If the hours agree, the text holds a second time of day.
            if one.date() == other.date() and one.hour != other.hour:
                found = one.date()
        if found and found >= today - _RECENT:
            break
    return found


def _named(day: date) -> str:
    return f"{day.day} {day:%B}"


def _unreadable(typed: str) -> Refused:
    return Refused(
        f"I can't read “{clip(typed.strip(), 40)}” as a date with a time of day. "
        "Try Saturday 8pm EST, 31 Jan 18:00 Europe/Paris or in 2 days."
    )
