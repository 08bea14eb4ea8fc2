"""Record a release's API: the names on docs/api.md, with their members."""

import re
import sys

from tests.api import FOLDER, ROOT, describe, load, public

version, source = sys.argv[1:]
rows = re.findall(r"^\| `([\w.]+)` \| (.+?) \|", (ROOT / "docs" / "api.md").read_text(), re.M)
declared = {f"{module}:{name}" for module, names in rows for name in re.findall(r"\w+", names)}
lines = sorted(describe(member) for package in load(source) for member in public(package))
lines = [line for line in lines if re.match(r"[\w.]+:?\w*", line)[0] in declared]
with (FOLDER / f"{version}.txt").open("x") as file:
    file.write("\n".join(lines) + "\n")
