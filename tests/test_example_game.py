"""docs/adding-a-game.md is true: the example joins the project by adding files alone."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "tests" / "example"
OWN_FILES = [
    path.relative_to(EXAMPLE)
    for path in EXAMPLE.rglob("*")
    if path.suffix in (".py", ".yaml") and path.parent.name != "tests"
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("with-pig") / "project"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "build", "example"))
    shutil.copytree(EXAMPLE, copy, dirs_exist_ok=True)
    return copy


@pytest.mark.needs_source
def test_the_example_is_short_adds_only_new_files_and_is_all_on_the_page():
    assert sum(len((EXAMPLE / path).read_text().splitlines()) for path in OWN_FILES) <= 110
    assert not any((ROOT / path).exists() for path in OWN_FILES)
    page = (ROOT / "docs" / "adding-a-game.md").read_text()
    assert [path for path in OWN_FILES if path.as_posix() not in page] == []


@pytest.mark.needs_source
def test_the_example_passes_the_tests_of_every_game(project):
    command = [sys.executable, "-m", "pytest", "-q", "-k", "pig or test_imports", "tests"]
    command += ["-o", "python_files=test_*.py check_*.py"]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:]
