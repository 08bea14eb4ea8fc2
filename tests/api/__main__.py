import sys

from tests.api import FOLDER, describe, load, public

version, source = sys.argv[1:]
lines = sorted(describe(member) for package in load(source) for member in public(package))
with (FOLDER / f"{version}.txt").open("x") as file:
    file.write("\n".join(lines) + "\n")
