"""Format 3: a creature's figures are stored by name, so that a game can have any."""

import sqlite3
from typing import Any

from fallgui.storage.migrations.editing import rewrite

_FIGURES_OF_FORMAT_2 = ("hp", "max_hp", "temp_hp", "dex", "con", "level", "size")


def upgrade(connection: sqlite3.Connection) -> list[str]:
    figures = ", ".join(f"'{name}', {name}" for name in _FIGURES_OF_FORMAT_2)
    for statement in (
        "ALTER TABLE creatures RENAME TO old_creatures",
        """CREATE TABLE creatures (
            id INTEGER PRIMARY KEY AUTOINCREMENT, party INTEGER NOT NULL REFERENCES parties, name TEXT NOT NULL,
            figures TEXT NOT NULL CHECK (json_valid(figures)), own TEXT NOT NULL CHECK (json_valid(own)),
            ticked INTEGER NOT NULL)""",
        # Before any row, so that the ids of deleted creatures stay retired.
        "UPDATE sqlite_sequence SET name = 'creatures' WHERE name = 'old_creatures'",
        f"INSERT INTO creatures SELECT id, party, name, json_object({figures}), own, ticked FROM old_creatures",
        "DROP TABLE old_creatures",
    ):
        connection.execute(statement)
    rewrite(connection, "settings", "value", "{", _figures_of_someone)
    return []


def _figures_of_someone(row: sqlite3.Row, someone: Any) -> bool:
    if row["key"] != "someone" or not isinstance(someone, dict):
        return False
    someone["figures"] = {name: someone.pop(name) for name in _FIGURES_OF_FORMAT_2 if name in someone}
    return True
