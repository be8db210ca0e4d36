"""Format 5: a creature remembers what its file gave, so that another import can keep what the GM has changed."""

import sqlite3


def upgrade(connection: sqlite3.Connection) -> list[str]:
    connection.execute("ALTER TABLE creatures ADD imported TEXT NOT NULL DEFAULT '{}' CHECK (json_valid(imported))")
    return []
