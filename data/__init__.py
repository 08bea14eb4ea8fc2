"""What is on disk: YAML content, the SQLite store and its migrations."""

import sys

from rules import _old_names

_old_names.add_old_names(sys.modules[__name__])
