"""A community moves in: the largest imports, exports, grants and undos."""

from random import Random
from unittest.mock import patch

import discord

from data.files.documents import dump_yaml
from data.files.write_tables import write_table
from data.ki import rosters
from tests.bench.club import Club
from tests.bench.hoard import Hoarder

BOARD, MOVES, LARGEST, MOST_MOVES = 300, 100, 5000, 440
FORMATS = ("csv", "xlsx", "yaml")


def moves(number):
    yield ["Move", "Type", "Damage", "Price", "Description"]
    for n in range(number):
        yield [f"Art {n}", ("Beam", "Melee")[n % 2], f"{5 + n % 40}%", "1,200", "A sight. " * 9]


def characters(number, owners):
    rng = Random(1)
    yield ["Name", "Player", "PL", "Speed", "Moves", "Zeni", "Items", "Status", "Race", "Bio"]
    for n in range(number):
        known = ", ".join(f"Art {move}" for move in rng.sample(range(MOVES), 8))
        stats = [f"{rng.randint(1000, 90_000):,}" for _ in range(2)]
        rest = ["2,500", "Senzu Bean x2", "alive", "Saiyan", "Grew up far away. " * 10]
        yield [f"Fighter {n}", owners[n % len(owners)], *stats, known, *rest]


class Mover(Hoarder):
    async def step(self, label, path, file=None, **given):
        async def read(_):
            return file[1]

        with patch.object(discord.Attachment, "read", read):
            await self.run(path, label, file=file, reason="Moving in", **given)

    async def undo(self, label, button):
        await self.press(label, button)
        await self.press(label, "Undo")


async def move_in(path, size):
    async with Club.running(path, size) as club:
        await club.skip_catching_up()
        mover = await Mover.of(club)
        owners = [f"player{n}" for n in range(BOARD)]
        for name in owners:
            club.wire.member(name)

        async def bring(label, rows, file_format="csv"):
            file = f"board.{file_format}", write_table("board", rows, file_format)
            await mover.step(label, "mod ki import", file)

        await bring(f"importing {MOVES} moves", moves(MOVES))
        await bring(f"importing {BOARD} characters", characters(BOARD, owners))
        await mover.undo(f"undoing an import of {BOARD}", "Undo the characters")
        for kind in FORMATS:
            await bring(f"refusing too many as {kind}", characters(LARGEST * 2, owners), kind)
            await bring(f"importing {LARGEST:,} as {kind}", characters(LARGEST, owners), kind)
            if kind != FORMATS[-1]:
                await mover.undo(f"undoing that import of {kind}", "Undo the characters")
        assert await rosters.size(club.bot.db.read, club.wire.guild.id) == LARGEST
        await bring("importing the same again", characters(LARGEST, owners))
        for kind in FORMATS:
            await mover.step(f"exporting {LARGEST:,} as {kind}", "mod ki export", format=kind)
        everyone = {"role": club.wire.guild.id, "what": "money", "amount": 5}
        await mover.step(f"a grant to {LARGEST:,} characters", "mod ki grant", **everyone)
        await mover.undo("undoing that grant", "Undo")
        await bring(f"importing {MOST_MOVES} moves", moves(MOST_MOVES))
        await mover.step("showing a sheet", "mod ki sheet", character="Fighter 4321")
        await mover.step("showing the rules", "mod rules show", game="ki")
        await mover.step("exporting the rules", "mod rules export", game="ki")
        await mover.step("setting a rule", "mod rules set", game="ki", rule="purse", value="5")
        prices = [{"name": f"Art {n}", "price": n} for n in range(MOST_MOVES)]
        file = "rules.yaml", dump_yaml({"moves": prices}).encode()
        await mover.step("importing rules", "mod rules import", file, game="ki")
        await mover.step("resetting the rules", "mod rules reset", game="ki")
    return dict(mover.harms)
