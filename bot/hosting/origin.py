"""How a match differs because a member hosts it."""

from bot.referee.origins import OriginRules


class HostedMatchRules(OriginRules):
    has_host = True
