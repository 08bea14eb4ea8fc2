"""A community moves in: how long each step takes, and the event loop's longest stall in it."""

import asyncio
import os
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import discord

from data.files.documents import dump_yaml
from data.files.write_tables import write_table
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

        self.stalls.clear()
        start = time.perf_counter()
        with patch.object(discord.Attachment, "read", read):
            await self.run(path, file=file, reason="Moving in", **given)
        self._report(label, start)

    async def press(self, label, *buttons):
        self.stalls.clear()
        start = time.perf_counter()
        for wanted in buttons:
            row = self._answer().components[0]["components"]
            custom_id = next(item["custom_id"] for item in row if item["label"] == wanted)
            await self.watch(label, self.wire.click(self.id, self._answer(), custom_id))
        self._report(label, start)

    def _answer(self):
        *_, answer = self.wire.backend.messages[self.wire.channel.id].values()
        return answer

    def _report(self, label, start):
        seconds, stall = time.perf_counter() - start, max(self.stalls.values()) * 1000
        said = self._answer().content or self._answer().embeds[0]["title"]
        print(f"| {label} | {seconds:.1f} s | {stall:.0f} ms | {said[:60]} |", flush=True)


async def move_in(path):
    async with Club.running(path, 0) as club:
        mover = Mover(club)
        owners = [f"player{n}" for n in range(BOARD)]
        for name in owners:
            club.wire.member(name)

        async def bring(label, rows, file_format="csv"):
            file = f"board.{file_format}", write_table("board", rows, file_format)
            await mover.step(label, "mod ki import", file)

        await bring(f"{MOVES} moves", moves(MOVES))
        await bring(f"{BOARD} characters", characters(BOARD, owners))
        await mover.press("Undo them", "Undo the characters", "Undo")
        for file_format in FORMATS:
            for size in (LARGEST * 2, LARGEST):
                await bring(f"{size:,} as {file_format}", characters(size, owners), file_format)
            if file_format != FORMATS[-1]:
                await mover.press("Undo them", "Undo the characters", "Undo")
        await bring("The same again", characters(LARGEST, owners))
        for file_format in FORMATS:
            await mover.step(f"Export as {file_format}", "mod ki export", format=file_format)
        await bring(f"{MOST_MOVES} moves", moves(MOST_MOVES))
        await mover.step("A sheet", "mod ki sheet", character="Fighter 4321")
        await mover.step("Show the rules", "mod rules show", game="ki")
        await mover.step("Export the rules", "mod rules export", game="ki")
        await mover.step("Set a rule", "mod rules set", game="ki", rule="purse", value="5")
        prices = [{"name": f"Art {n}", "price": n} for n in range(MOST_MOVES)]
        file = "rules.yaml", dump_yaml({"moves": prices}).encode()
        await mover.step("Import rules", "mod rules import", file, game="ki")
        await mover.step("Reset the rules", "mod rules reset", game="ki")


if __name__ == "__main__":
    print(f"Load {os.getloadavg()[0]:.2f}.\n")
    print("| Step | Preview and import | Longest stall | Answer |\n|---|---|---|---|")
    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        asyncio.run(move_in(Path(folder) / "board.db"))
