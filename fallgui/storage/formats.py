"""Telling a sound campaign of any released format from a newer one, and from a damaged one."""

import json
import sqlite3
from contextlib import closing
from functools import cache
from importlib import import_module

from fallgui.storage import schema
from fallgui.storage.connections import connect, copy, transaction
from fallgui.storage.schema import VERSION


class NewerFormat(Exception):
    pass


class Damaged(sqlite3.DatabaseError):
    pass


class Replaced(OSError):
    def __init__(self) -> None:
        super().__init__(0, "another file has taken its place")


class Overtaken(OSError):
    """Another window wrote just before this one, which must read the campaign afresh."""

    def __init__(self) -> None:
        super().__init__(0, "another window is writing it")


# A garbled row can hold a value of any type, and SQLite's own message about a garbled table can be undecodable.
FAULTS = (sqlite3.DatabaseError, OSError, json.JSONDecodeError, TypeError, UnicodeDecodeError, NewerFormat)
# These say nothing against what is in the file.
_OUT_OF_REACH = {
    sqlite3.SQLITE_BUSY: "another program has locked it",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or not answering",
    sqlite3.SQLITE_NOLFS: "it is too large for this disk",
    sqlite3.SQLITE_PERM: "access to it is denied",
    sqlite3.SQLITE_PROTOCOL: "another program has locked it",
    sqlite3.SQLITE_READONLY: "it is read-only",
}


def error_code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: Exception) -> bool:
    """Returns whether an error, one of FAULTS, is about what the file holds, and not about reaching it."""
    return not isinstance(error, OSError | NewerFormat) and error_code(error) not in _OUT_OF_REACH


def cause(error: Exception) -> str:
    """Describes an error, one of FAULTS, in words that can follow "because"."""
    if isinstance(error, NewerFormat):
        return "it is from a newer fallgui, which you need to open it"
    words = _OUT_OF_REACH.get(error_code(error)) or getattr(error, "strerror", None) or str(error)
    return words[:1].lower() + words[1:].rstrip(".")


def blank(version: int = VERSION) -> sqlite3.Connection:
    """Returns an empty campaign in memory."""
    memory = connect()
    if version == VERSION:
        memory.executescript(schema.SCRIPT)
    else:
        migrate(memory, version)
    return memory


def migrate(connection: sqlite3.Connection, to: int = VERSION) -> list[str]:
    """Upgrades the campaign to format `to`, and returns notices for the GM. The caller holds the transaction."""
    notices = []
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    for step in range(version + 1, to + 1):
        notices += import_module(f"fallgui.storage.migrations.format_{step}").upgrade(connection)
        connection.execute(f"PRAGMA user_version = {step}")
    return notices


def columns(connection: sqlite3.Connection, table: str) -> list[str]:
    return [row["name"] for row in connection.execute(f"PRAGMA table_info({table})")]


@cache
def layout(version: int = VERSION) -> dict[str, list[str]]:
    """Returns each table's columns, keyed by its name. A table comes before those that refer to it."""
    with closing(blank(version)) as empty:
        tables = empty.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        return {table: columns(empty, table) for (table,) in tables.fetchall()}


def format_of(connection: sqlite3.Connection) -> int:
    """Returns the campaign's format number. Raises NewerFormat or Damaged for a database that is not ours to write."""
    ours, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if ours == schema.APPLICATION_ID and version > VERSION:
        raise NewerFormat
    if not tables:
        raise Damaged("it is empty")
    if ours != schema.APPLICATION_ID or version < 1:
        raise Damaged("it is not a campaign")
    if any(columns(connection, table) != names for table, names in layout(version).items()):
        raise Damaged("a table is missing or garbled")
    return int(version)


def check_whole(connection: sqlite3.Connection) -> None:
    """Reads every page, and raises unless they make a sound campaign."""
    format_of(connection)
    if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Damaged("it is garbled")


def current_copy(source: sqlite3.Connection, target: sqlite3.Connection) -> tuple[sqlite3.Connection, list[str]]:
    """Copies the campaign to the target and upgrades it. Returns the target, and what the GM should be told."""
    format_of(source)
    # A copy with a bad page among these is of no use.
    for table in ("settings", "parties", "creatures", "hazards", "sqlite_sequence"):
        source.execute(f"SELECT * FROM {table}").fetchall()
    copy(source, target)
    return target, transaction(target, migrate)
