"""What is on disk: YAML content, the SQLite store and its migrations."""

import sys

from data._solved import map_table as _map_table
from rules import _old_names
from rules._solved import open_tables_with as _open_tables_with

_old_names.add_old_names(sys.modules[__name__])
_open_tables_with(_map_table)
