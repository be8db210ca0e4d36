"""Temporary."""

import sqlite3


def upgrade(connection: sqlite3.Connection) -> list[str]:
    connection.execute("ALTER TABLE hazards ADD dungeon TEXT NOT NULL DEFAULT ''")
    connection.execute("ALTER TABLE hazards ADD place INTEGER NOT NULL DEFAULT 0")
    return []
