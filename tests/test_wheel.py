import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

START = """
import asyncio, pathlib, sys
sys.path.insert(0, sys.argv[1])
import simcord, bot.client

async def main():
    made = bot.client.create_bot(pathlib.Path("config.yaml"))
    async with simcord.run(made, shard_count=1) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("arena")
        await guild.add_member(env.create_user("Ann")).slash(channel, "blob practice")
        print(bot.client.__file__, channel.threads[0].last_message.attachments[0].filename)

asyncio.run(main())
"""


@pytest.mark.needs_source
def test_a_wheel_finds_its_content_fonts_and_migrations_from_another_folder(tmp_path):
    source, installed, home = tmp_path / "source", tmp_path / "installed", tmp_path / "home"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"))
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    home.mkdir()
    printed = subprocess.check_output([sys.executable, "-c", START, installed], cwd=home, text=True)
    assert printed.split() == [str(installed / "bot" / "client.py"), "board.png"]
    assert (home / "battleboard.db").exists()
