"""The names and arguments that each release offered, in a file a release.

    python -m tests.api VERSION FOLDER

writes the file for the source in FOLDER. A released version's file is never written again.
"""

from pathlib import Path

import griffe

FOLDER = Path(__file__).parent
ROOT = FOLDER.parents[1]
PACKAGES = ("rules", "data", "bot", "cogs")


def load(root):
    """Every package, read without being imported."""
    options = {"search_paths": [root], "try_relative_path": False, "allow_inspection": False}
    return [griffe.load(package, **options) for package in PACKAGES]


def public(parent):
    for name, member in parent.members.items():
        if not member.is_alias and (name == "__init__" or not name.startswith("_")):
            yield member
            if member.is_module or member.is_class:
                yield from public(member)


def describe(member):
    """`module:Class.method(self, needed, optional=, *keyword)`."""
    if member.is_module:
        return member.path
    line = f"{member.module.path}:{member.path.removeprefix(member.module.path + '.')}"
    if not member.is_function:
        return line
    parameters = [
        "*" * (p.kind is griffe.ParameterKind.keyword_only) + p.name + "=" * (not p.required)
        for p in member.parameters
        if not p.kind.name.startswith("var_")
    ]
    return f"{line}({', '.join(parameters)})"
