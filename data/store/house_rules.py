"""A server's differences from the host's content: trying a change, and keeping it."""

import hashlib
import json
import re
from dataclasses import dataclass
from typing import Any

from data.db.database import Reader, Transaction, from_row
from data.files.documents import BadDocument, validate
from rules.game import AnyGame
from rules.house_rules.differences import (
    NONE,
    applied,
    between,
    describe,
    merge,
    pieces,
    values_of,
    without_mentions,
)
from rules.values import Frozen, Refused

CHANGES_KEPT = 25
"""Of each game on each server: as many as one Discord menu can list."""


class Proposal(Frozen):
    """A change that has been checked. Differences are JSON text."""

    game: str
    host_digest: str
    before: str
    """The differences from the host's content that it was worked out from."""
    after: str
    change: str
    """From the rules before to the rules after. `undo` leads back."""
    undo: str
    lines: tuple[str, ...]
    notes: tuple[str, ...] = ()
    """What the preview should point out, besides the changes."""


@dataclass(frozen=True)
class Stored:
    guild_id: int
    game: str
    checked_against: str
    differences: str


@dataclass(frozen=True)
class PastChange:
    id: int
    game: str
    summary: str
    undo: str


def digest(game: type[AnyGame], host: Frozen) -> str:
    return hashlib.sha256(f"{game.rules_version}{host.model_dump_json()}".encode()).hexdigest()


def differences_between(old: Frozen, new: Frozen) -> str:
    brief = new.model_dump(mode="json", exclude_unset=True)
    return json.dumps(between(values_of(old), values_of(new), brief))


def _valid(game: type[AnyGame], values: Any, source: str) -> Any:
    """An entry's number is its place in the merged list, which no moderator has seen."""
    try:
        return validate(values, game.content_type, source)
    except BadDocument as bad:
        raise BadDocument(re.sub(r"entry \d+ \((.*?)\)(?= >|:)", r"\1", str(bad))) from None


def propose(game: type[AnyGame], host: Frozen, before: str, change: Any, source: str) -> Proposal:
    """Refuses a change that is not valid or not safe. It may be slow, so call it off the loop."""
    old = applied(host, before)
    values = merge(values_of(host), json.loads(before))
    values = without_mentions(merge(values, change), change)
    wanted = _valid(game, values, source)
    after = differences_between(host, wanted)
    new = applied(host, after)
    if new == host:
        after = NONE
    elif new != old:
        game.check_house_rules(new)
    return Proposal(
        game=game.id,
        host_digest=digest(game, host),
        before=before,
        after=after,
        change=differences_between(old, new),
        undo=differences_between(new, old),
        lines=tuple(describe(values_of(old), values_of(new))),
    )


def refit(game: type[AnyGame], host: Frozen, differences: str) -> tuple[str, list[str]]:
    """The differences that fit the host's content as it now is, and why the others don't."""
    fitting = NONE

    def add(pieces: list[Any]) -> list[tuple[Any, str]]:
        nonlocal fitting
        try:
            values = merge(values_of(host), json.loads(fitting))
            for piece in pieces:
                values = merge(values, piece)
            content = _valid(game, values, game.title)
            game.check_house_rules(content)
        except Refused as refusal:
            if len(pieces) == 1:
                return [(pieces[0], str(refusal))]
            return add(pieces[: len(pieces) // 2]) + add(pieces[len(pieces) // 2 :])
        fitting = differences_between(host, content)
        return []

    whole = json.loads(differences)
    if not add([whole]):
        return differences, []
    # Twice, since a piece may need a later one, as a starting move needs its entry in the list.
    misfits = add(list(pieces(whole)))
    misfits = misfits and add([piece for piece, _ in misfits])
    return fitting, [reason for _, reason in misfits]


async def everyones(reader: Reader) -> list[Stored]:
    return [from_row(Stored, row) for row in await reader.all("SELECT * FROM house_rules")]


def store(tx: Transaction, rules: Stored) -> None:
    if rules.differences == NONE:
        sql = "DELETE FROM house_rules WHERE guild_id = ? AND game = ?"
        tx.run(sql, (rules.guild_id, rules.game))
    else:
        tx.insert("house_rules", vars(rules), replace=True)


async def save(tx: Transaction, guild_id: int, proposal: Proposal, summary: str) -> int:
    """Returns the number by which the change can be undone."""
    store(tx, Stored(guild_id, proposal.game, proposal.host_digest, proposal.after))
    values = {"guild": guild_id, "game": proposal.game, "summary": summary, "undo": proposal.undo}
    tx.run(
        """DELETE FROM house_rule_changes WHERE id IN (SELECT id FROM house_rule_changes
            WHERE guild_id = :guild AND game = :game ORDER BY id DESC LIMIT -1 OFFSET :kept)""",
        values | {"kept": CHANGES_KEPT - 1},
    )
    sql = """INSERT INTO house_rule_changes (guild_id, game, summary, undo)
        VALUES (:guild, :game, :summary, :undo) RETURNING id"""
    return int(await tx.value(sql, values))


async def changes(reader: Reader, guild_id: int, game: str) -> list[PastChange]:
    """Newest first."""
    sql = "SELECT * FROM house_rule_changes WHERE guild_id = ? AND game = ? ORDER BY id DESC"
    return [from_row(PastChange, row) for row in await reader.all(sql, (guild_id, game))]
