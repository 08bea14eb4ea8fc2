"""Times as people type them. The present is noon in UTC on Thursday 1 January 2026."""

from datetime import UTC, datetime

import pytest

from bot import zones
from bot.durations import DAY, HOUR
from bot.times import moment_of
from rules.values import Refused

PRESENT = datetime(2026, 1, 1, 12, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("typed", "in_utc"),
    [
        ("Saturday 8pm EST", "01-04 01:00"),
        ("8 P.M. ET on sat", "01-04 01:00"),
        ("tomorrow 18:00 Europe/Paris", "01-02 17:00"),
        ("tomorrow at 18h30 (paris time)", "01-02 17:30"),
        ("Thursday 8pm in New York", "01-02 01:00"),
        ("Thursday 9am UTC", "01-08 09:00"),
        ("tomorrow noon Pacific/Auckland", "01-02 23:00"),  # It is already Friday there.
        ("4 July 8pm ET", "07-05 00:00"),
        ("Saturday, Jan 31st at 6:30pm GMT+2", "01-31 16:30"),
        ("25/3 18.00 UTC", "03-25 18:00"),
        ("13.02.2026 18:00 CET", "02-13 17:00"),
        ("in 2 days at 12am utc", "01-03 00:00"),
        ("2026-02-03 18:00", "02-03 18:00"),
        ("Saturday night at 8pm EST!", "01-04 01:00"),
        ("tmrw morning 9am Pacific Standard Time.", "01-02 17:00"),
        ("tonight 20:00 Central European Time", "01-01 19:00"),
        ("the day after tomorrow 8pm UTC", "01-03 20:00"),
        ("in two hours", "01-01 14:00"),
        ("in half an hour", "01-01 12:30"),
        ("2026-02-03T18:00Z", "02-03 18:00"),
        ("2026-02-03 18:00 +05:30", "02-03 12:30"),
        ("2026-02-03 18:00-08:00", "02-04 02:00"),
        ("in 2 days", "01-03 12:00"),
        ("In an hour", "01-01 13:00"),
        ("1h30m", "01-01 13:30"),
        ("<t:1767355200:F>", "01-02 12:00"),
    ],
)
def test_a_time_is_read_in_the_zone_that_it_names(typed, in_utc):
    read = datetime.fromtimestamp(moment_of(typed, PRESENT), UTC)
    assert f"{read:%Y-%m-%d %H:%M}" == f"2026-{in_utc}"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Saturday 8pm", "no time zone"),
        ("Saturday 8pm Victoria", "no time zone"),
        ("Saturday night 1am UTC", "evening"),
        ("4 July 8pm Eastern Standard Time", "on EDT that day"),
        ("Saturday 8pm Narnia", "no time zone"),
        ("Saturday 8pm IST", "several time zones"),
        ("4 July 8pm EST", "on EDT that day"),
        ("8 March 02:30 New York", "clocks change"),
        ("Saturday 8:00 UTC", "am or pm"),
        ("tonight 10:00 UTC", "evening"),
        ("Saturday midnight UTC", "begin that day or end it"),
        ("next Saturday 8pm UTC", "3 January or 10 January"),
        ("3/4 18:00 UTC", "4 March or 3 April"),
        ("Friday 31 Jan 6pm UTC", "is a Saturday"),
        ("tomorrow 25:00 UTC", "no such time"),
        ("9am UTC", "has passed"),
        ("2025-06-01 18:00 UTC", "has passed"),
        ("30 Dec 2025 8pm UTC", "has passed"),
        ("2028-01-01 18:00 UTC", "more than"),
        ("Saturday EST", "time of day"),
        ("March 8pm UTC", "time of day"),
        ("30 Feb 8pm UTC", "time of day"),
        ("tomorrow 8pm EST PST", "time of day"),
        ("5 Jan 8pm EST PST", "time of day"),
        ("8", "needs a unit"),
        ("1d" * 60, "can't read"),
    ],
)
def test_nothing_is_guessed(typed, cause):
    with pytest.raises(Refused, match=cause):
        moment_of(typed, PRESENT)


def test_a_date_without_a_year_is_the_coming_one_unless_it_has_only_just_passed():
    december = datetime(2026, 12, 20, tzinfo=UTC).timestamp()
    assert moment_of("2 Jan 00:00 UTC", december) == datetime(2027, 1, 2, tzinfo=UTC).timestamp()
    for typed, present in [("19 Dec 8pm UTC", december), ("30 Dec 8pm UTC", PRESENT)]:
        with pytest.raises(Refused, match="has passed"):
            moment_of(typed, present)


def test_a_week_later_is_the_same_hour_on_the_clocks_of_the_place():
    typed = "7 March 8pm ET"  # The clocks there go forward on 8 March.
    first = moment_of(typed, PRESENT)
    assert zones.later_by(first, 7 * DAY, zones.key_in(typed)) - first == 7 * DAY - HOUR
    assert zones.later_by(first, 7 * DAY, zones.key_in("8pm UTC-5")) - first == 7 * DAY
