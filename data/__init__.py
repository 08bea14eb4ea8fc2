"""What is on disk: YAML content, the SQLite store and its migrations."""

from data.solved import map_table
from rules.solved import open_tables_with

open_tables_with(map_table)
