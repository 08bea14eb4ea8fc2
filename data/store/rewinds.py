"""Which of a match's turns its rewinds have taken back."""

from data.db.database import Reader, Transaction


def record(tx: Transaction, match_id: int, opened: int, target: int) -> None:
    sql = "UPDATE snapshots SET rewound_to = ? WHERE match_id = ? AND turn = ?"
    tx.run(sql, (target, match_id, opened))


async def undone_turns(reader: Reader, match_id: int) -> dict[int, int]:
    """Each turn that no longer leads to the present, with the rewind, from 1, that undid it."""
    sql = "SELECT turn, rewound_to FROM snapshots WHERE match_id = ? ORDER BY turn"
    led_from: dict[int, int | None] = {}
    undone: dict[int, int] = {}
    latest, rewinds = None, 0
    for row in await reader.all(sql, (match_id,)):
        if row["rewound_to"]:
            rewinds += 1
            undone = dict.fromkeys(led_from, rewinds) | undone
            earlier = latest = led_from.get(row["rewound_to"])
            while earlier:
                del undone[earlier]
                earlier = led_from[earlier]
        led_from[row["turn"]], latest = latest, row["turn"]
    return undone
