"""What a release offered still works, and nothing else becomes public by accident."""

import inspect
import re
import subprocess
import sys
from importlib import import_module

import pytest

from rules import _old_names
from tests import playing
from tests.api import FOLDER, ROOT, load, public
from tests.server import privately

RELEASED = [line for path in sorted(FOLDER.glob("*.txt")) for line in path.read_text().splitlines()]
PAGE = (ROOT / "docs" / "api.md").read_text()


@pytest.fixture(scope="module")
def today():
    return {member.path: member for package in load(ROOT) for member in public(package)}


def fault_in(line, today):
    place, called, parameters = line.removesuffix(")").partition("(")
    module, _, inside = place.partition(":")
    found = import_module(module)
    for name in filter(None, inside.split(".")):
        if not hasattr(found, name):
            # Fields and instance attributes are known only to the source.
            classes = getattr(found, "__mro__", ())
            declared = any(f"{c.__module__}.{c.__name__}.{name}" in today for c in classes)
            return None if declared else "is gone"
        found = inspect.getattr_static(found, name, None) or getattr(found, name)
    if called:
        function = getattr(found, "callback", getattr(found, "__func__", found))
        return fault_in_call(function, list(filter(None, parameters.split(", "))))
    return None


def fault_in_call(function, parameters):
    """Whether every call that fitted the old parameters fits the new ones."""
    now = inspect.signature(function)
    renamed = getattr(function, "old_keywords", {})
    old = [(renamed.get(p.strip("*="), p.strip("*=")), p) for p in parameters]
    positional = [name for name, written in old if not written.startswith("*")]
    if list(now.parameters)[: len(positional)] != positional:
        return f"now takes {now}"
    try:
        now.bind(**{name: None for name, _ in old})
        now.bind(**{name: None for name, written in old if not written.endswith("=")})
    except TypeError as error:
        return None if "positional" in str(error) and "only" in str(error) else str(error)
    return None


def test_every_released_name_is_there_and_takes_the_same_arguments(today):
    assert {line: fault for line in RELEASED if (fault := fault_in(line, today))} == {}


@pytest.mark.parametrize(
    "line",
    [
        "rules.words:gone",
        "rules.game:Step.gone",
        "rules.words:clip(limit, text)",
        "rules.words:clip(text)",
        "rules.words:clip(text, limit=)",
        "rules.words:clip(text, limit, *gone=)",
    ],
)
def test_the_check_sees_a_break(line, today):
    assert fault_in(line, today)


def test_a_new_module_is_private_or_is_on_the_api_page(today):
    known = {*RELEASED, *_old_names.MODULES.values(), *re.findall(r"`([\w.]+)`", PAGE)}
    modules = [path for path, member in today.items() if member.is_module]
    # The bot finds its cogs by the name "extension", and a package has only its modules.
    new = [m for m in modules if m not in known and not m.endswith(".extension")]
    assert [m for m in new if not today[m].is_init_module] == []


def test_everything_on_the_api_page_exists():
    rows = re.findall(r"^\| `([\w.]+)` \| (.*?) \|", PAGE, re.MULTILINE)
    assert len(rows) > 10
    for module, names in rows:
        for name in re.findall(r"`(\w+)`", names):
            assert name in vars(import_module(module)), f"{module}.{name}"


@pytest.mark.parametrize("old", ["data.mail", "bot.referee.desk", "bot.ki.roster"])
def test_an_old_path_works_as_a_programs_first_import(old):
    new = _old_names.MODULES[old]
    script = f"import {old} as old, {new} as new; print(old is new)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"True"


async def test_an_adapter_and_a_script_written_with_the_old_names_work(server):
    from bot.posts import Post
    from bot.referee import framing
    from bot.referee.desk import Update
    from cogs.blob.desk import BlobDesk

    class Old(BlobDesk):
        shelf = "kept"

        def letters(self, update):
            return {0: super().letters(update)[0].but(content=f"Beats: {len(update.beats)}")}

        def rules(self):
            return Post(content="Old rules")

    old = server.bot.referee.desks["blob"] = Old(server.bot)
    match = await playing.start(server, "blob")
    assert server.alice.user.dm_channel.last_message.content == "Beats: 1"
    assert privately(await server.alice.slash(server.channel, "help", game="blob")) == "Old rules"
    assert old.profile_store == "kept"
    async with server.bot.referee.sitting(match.id) as sitting:
        sitting.move(server.alice.id, "block")
    assert Update(match, beats=sitting.beats).applied_inputs[0].input.do == "block"
    assert server.bob.mention in framing.standing(desk=old, match=await server.match())
