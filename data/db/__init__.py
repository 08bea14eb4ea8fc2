"""The SQLite file: its connections, schema and backups."""
