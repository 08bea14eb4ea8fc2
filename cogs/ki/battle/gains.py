"""What each fighter gained and lost by a battle, for the end of its story."""

from collections import Counter
from collections.abc import Iterable

from bot.markdown import bold, escape
from cogs.ki.battle.entering import KiMatch
from data.db.database import Reader
from data.ki import history
from rules.ki.characters import changes, consequences
from rules.ki.characters.changes import Change
from rules.ki.characters.sheets import Sheet
from rules.ki.content import STATS

_NUMBERS = {stat: stat for stat in STATS} | {"exp": "exp", "money": "zeni"}


async def as_settled(reader: Reader, match: KiMatch) -> list[str]:
    """From the sheets' histories, so that limits on rewards and corrections both count."""
    entries = [entry for entry in await history.of_battle(reader, match.id) if not entry.undone]
    lines = []
    for player in match.game.players:
        if own := [entry.change for entry in entries if entry.character_id == player.character]:
            lines.append(_line(player.name, own))
    return lines


def by_the_rules(match: KiMatch) -> list[str]:
    """For a replay file, which does not say what else its fighters had won lately."""
    players, brought = match.game.players, {*_NUMBERS, "name", "moves", "items", "wounds"}
    sheets = {seat: Sheet(**p.model_dump(include=brought)) for seat, p in enumerate(players)}
    settled = consequences.settle(match.game.setup, match.state, sheets, (), 0, {})
    lines = [
        _line(players[seat].name, [changes.between(sheets[seat], settlement.sheet)])
        for seat, settlement in settled.items()
    ]
    note = "-# Worked out from the replay alone. A server pays less for repeated battles."
    return [*lines, note] if lines else []


def _line(name: str, made: Iterable[Change]) -> str:
    amounts: Counter[str] = Counter()
    moves: list[str] = []
    for change in made:
        amounts.update(changes.gains(change))
        old, new = change.get("moves", ([], []))
        moves += [move for move in new if move not in old]
    parts = [f"{amounts[key]:+,} {word}" for key, word in _NUMBERS.items() if amounts[key]]
    for key, amount in sorted(amounts.items()):
        field, _, what = key.partition("/")
        if amount and field in ("items", "dragonballs"):
            parts.append(f"{amount:+,} {what}{' dragonballs' * (field == 'dragonballs')}")
    parts += [f"learnt {move}" for move in moves]
    return f"{bold(name)}: {escape(', '.join(parts) or 'nothing')}"
