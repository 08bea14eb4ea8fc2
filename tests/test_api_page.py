"""What docs/api.md shows is there, and its example runs."""

import re
import shutil
from importlib import import_module
from pathlib import Path

from tests.fixtures import FOLDER

PAGE = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")


def test_every_documented_name_imports():
    rows = re.findall(r"^\| `([\w.]+)` \| (.*?) \|", PAGE, re.MULTILINE)
    names = [(module, name) for module, cell in rows for name in re.findall(r"`(\w+)`", cell)]
    assert ("bot.client", "create_bot") in names
    assert [pair for pair in names if not hasattr(import_module(pair[0]), pair[1])] == []


def test_the_documented_example_runs(tmp_path, monkeypatch, capsys):
    shutil.copy(FOLDER / "0.1.0" / "replays" / "blob.json", tmp_path / "blob-7.json")
    monkeypatch.chdir(tmp_path)
    (example,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    exec(example, {})
    assert "'fighters'" in capsys.readouterr().out
