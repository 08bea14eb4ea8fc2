"""Brawl's examples in the docs work as printed."""

import re
from pathlib import Path

from data.profiles import read_export
from data.replays import Replay, final_run
from rules.brawl.profile import Profile
from tests.rules.brawl.tables import percents

DOCS = Path(__file__).parents[3] / "docs"


def example(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.search(rf"# Brawl.*?```{language}\n(.*?)```", text, re.DOTALL)[1]


def test_the_profile_imports():
    profile = read_export(example("brawl.md", "yaml").encode(), "brawl", Profile, "page")
    assert [move.die for move in profile.moves] == [8, 6, 10, 4]


def test_the_replay_plays():
    assert percents(final_run(Replay.model_validate_json(example("replay-games.md", "json")))) == [
        0,
        40,
    ]
