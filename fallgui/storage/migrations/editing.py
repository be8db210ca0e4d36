"""What the steps have in common."""

import json
import sqlite3
from collections.abc import Callable
from typing import Any


def part_of(value: Any, key: str) -> Any:
    return value.get(key) if isinstance(value, dict) else None


def setting(connection: sqlite3.Connection, key: str) -> Any:
    stored = connection.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()
    return json.loads(stored[0]) if stored else None


def store(connection: sqlite3.Connection, key: str, value: Any) -> None:
    connection.execute("REPLACE INTO settings VALUES (?, ?)", (key, json.dumps(value)))


def rewrite(
    connection: sqlite3.Connection, table: str, column: str, word: str, change: Callable[[sqlite3.Row, Any], bool]
) -> list[sqlite3.Row]:
    """Offers `change` each JSON value that has the word, and returns the rows in which it changed one."""
    changed = []
    for row in connection.execute(f"SELECT rowid, * FROM {table} WHERE instr({column}, ?)", (word,)).fetchall():
        if change(row, value := json.loads(row[column])):
            connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (json.dumps(value), row[0]))
            changed.append(row)
    return changed


def listed(rows: list[sqlite3.Row]) -> str:
    names = ", ".join(str(row["name"]) for row in rows[:8])
    return f"{names} and {len(rows) - 8:,} more" if len(rows) > 8 else names
