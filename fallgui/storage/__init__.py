"""The campaign's SQLite file: its formats, recovery, backups, undo and settings."""
