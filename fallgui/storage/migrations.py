"""The steps from each released format of the campaign to the next.

A step names tables, systems and inputs as they were in its day, and uses no other part of fallgui, so that it
still works when they have changed. It returns what the GM should be told.
"""

import json
import sqlite3
from collections.abc import Callable
from typing import Any


def _to_format_2(connection: sqlite3.Connection) -> list[str]:
    """Massive damage is on in D&D 3.5, and Slow Fall has a monk level of its own."""
    hazards = _rewrite(connection, "hazards", "setup", "dnd35", lambda row, setup: _massive_on(setup))
    others = _rewrite(connection, "log", "setup", "dnd35", lambda row, setup: _massive_on(setup))
    others += _rewrite(connection, "settings", "value", "massive", _massive_on_in_settings)
    monks = _rewrite(connection, "creatures", "own", "slow-fall", lambda row, own: _monk_level(own, row["level"]))
    _rewrite(connection, "settings", "value", "slow-fall", _monk_level_in_settings)
    notices = []
    if hazards or others:
        where = f"these hazards: {_names(hazards)}" if hazards else "your saved 3.5 settings"
        notices.append(f"Massive damage is a core rule of D&D 3.5, and has been turned on in {where}.")
    if monks:
        notices.append(
            f"Slow Fall now goes by the monk level, which has been set to the character level of {_names(monks)}. "
            "Lower it in the D&D 5e tab for anyone who has levels in another class."
        )
    return notices


def _massive_on(setup: Any) -> bool:
    return _part(setup, "system") == "dnd35" and _massive_on_in(_part(setup, "inputs"))


def _massive_on_in(inputs: Any) -> bool:
    if not isinstance(inputs, dict) or inputs.get("edition") == "pf1" or inputs.get("massive") == "on":
        return False
    inputs["massive"] = "on"
    return True


def _massive_on_in_settings(row: sqlite3.Row, value: Any) -> bool:
    return _massive_on_in(value) if row["key"] == "scene/dnd35" else _massive_on(value)


def _monk_level(own: Any, level: Any) -> bool:
    if _part(_part(own, "dnd5e"), "reaction") != "slow-fall":
        return False
    own["dnd5e"]["monk_level"] = str(level)
    return True


def _monk_level_in_settings(row: sqlite3.Row, value: Any) -> bool:
    return row["key"] == "someone" and _monk_level(_part(value, "own"), _part(value, "level"))


def _part(value: Any, key: str) -> Any:
    return value.get(key) if isinstance(value, dict) else None


def _rewrite(
    connection: sqlite3.Connection, table: str, column: str, word: str, change: Callable[[sqlite3.Row, Any], bool]
) -> list[sqlite3.Row]:
    """Offers `change` each JSON value that has the word, and returns the rows in which it changed one."""
    changed = []
    for row in connection.execute(f"SELECT rowid, * FROM {table} WHERE instr({column}, ?)", (word,)).fetchall():
        if change(row, value := json.loads(row[column])):
            connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (json.dumps(value), row[0]))
            changed.append(row)
    return changed


def _names(rows: list[sqlite3.Row]) -> str:
    names = ", ".join(row["name"] for row in rows[:8])
    return f"{names} and {len(rows) - 8:,} more" if len(rows) > 8 else names


_FIGURES_OF_FORMAT_2 = ("hp", "max_hp", "temp_hp", "dex", "con", "level", "size")


def _to_format_3(connection: sqlite3.Connection) -> list[str]:
    """A creature's figures are stored by name, so that a game can have any."""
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
    _rewrite(connection, "settings", "value", "{", _figures_of_someone)
    return []


def _figures_of_someone(row: sqlite3.Row, someone: Any) -> bool:
    if row["key"] != "someone" or not isinstance(someone, dict):
        return False
    someone["figures"] = {name: someone.pop(name) for name in _FIGURES_OF_FORMAT_2 if name in someone}
    return True


STEPS = {2: _to_format_2, 3: _to_format_3}  # by the format that each leads to
VERSION = max(STEPS)


def migrate(connection: sqlite3.Connection, to: int = VERSION) -> list[str]:
    """The caller holds the transaction. Returns what the GM should be told."""
    notices = []
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    for step in range(version + 1, to + 1):
        notices += STEPS[step](connection)
        connection.execute(f"PRAGMA user_version = {step}")
    return notices
