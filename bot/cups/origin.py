"""How a match differs because a cup is waiting for it."""

from bot.durations import DAY, spell
from bot.referee.origins import OriginRules
from data.db.database import Reader
from data.match import AnyMatch
from data.store import cups
from rules.values import Refused

LONGEST_PAUSE = DAY
MOST_PAUSES = 2
"""In one match, so that two entrants can't hold a cup up by agreeing to one after another."""


class CupMatches(OriginRules):
    must_finish = True
    waits_for_thread = True
    abandoned = "🕸️ The match was abandoned, and both players lose it in the cup."

    async def pause_length(self, reader: Reader, match: AnyMatch, asked: int | None) -> int:
        if await cups.agreed_pauses(reader, match.id) >= MOST_PAUSES:
            raise Refused(
                f"The cup is waiting, and this match has had its {MOST_PAUSES} pauses. "
                "A moderator can still pause it."
            )
        longest = min(LONGEST_PAUSE, 10 * (match.terms.clock or LONGEST_PAUSE))
        if asked and asked > longest:
            raise Refused(
                f"The cup is waiting, so this match can pause for {spell(longest)} at most."
            )
        return asked or longest

    async def why_no_holidays(self, reader: Reader, match: AnyMatch) -> str | None:
        cup = await cups.of_match(reader, match.id)
        return "its cup doesn't wait for holidays" if cup and not cup.plan.holidays else None
