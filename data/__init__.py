"""What is on disk: YAML content, the SQLite store and its migrations."""
