"""Connections to SQLite files, and copies of them."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Any, TypeVar

from fallgui.storage.files import draft_of

Result = TypeVar("Result")
Work = Callable[[sqlite3.Connection], Result]


def _decoded(stored: bytes) -> str:
    """Decodes stored text so that a bad byte spoils one character, and not the whole row."""
    return stored.decode(errors="replace")


def _mentions(stored: bytes, words: str) -> bool:
    text = _decoded(stored).casefold()
    return all(word in text for word in words.split())


def uri(path: PurePath) -> str:
    """Returns the path as a URI for SQLite.

    SQLite refuses a host, so the server of a network share goes in the path: file:////nas/games.
    """
    address = path.as_uri().removeprefix("file://")
    return f"file://{address}" if address.startswith("/") else f"file:////{address}"


def connect(path: Path | None = None, how: str = "mode=rwc", wait: float = 0) -> sqlite3.Connection:
    """Opens the database at the path, or one in memory if there is none. It waits `wait` seconds for a lock."""
    return _opened(":memory:" if path is None else f"{uri(path.absolute())}?{how}", wait)


def scratch() -> sqlite3.Connection:
    """Opens an empty database, which SQLite moves from memory to a temporary file if it grows large."""
    return _opened("", 0)


def _opened(target: str, wait: float) -> sqlite3.Connection:
    connection = sqlite3.connect(target, timeout=wait, isolation_level=None, uri=True, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    connection.text_factory = _decoded
    connection.create_function("mentions", 2, _mentions, deterministic=True)
    connection.execute("PRAGMA fullfsync = ON")  # or on macOS a commit stays in the drive's cache
    return connection


def transaction(connection: sqlite3.Connection, work: Work[Result]) -> Result:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        return work(connection)


def put_row(connection: sqlite3.Connection, table: str, row: Mapping[str, Any], verb: str = "REPLACE") -> int:
    """Writes a row with REPLACE or INSERT, and returns its id."""
    sql = f"{verb} INTO {table} ({','.join(row)}) VALUES ({','.join('?' * len(row))})"
    return connection.execute(sql, tuple(row.values())).lastrowid or 0


def copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    source.execute("BEGIN")
    with source:
        # This raises for a locked file, where `backup` would wait for ever.
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        source.backup(target)


@contextmanager
def drafted(source: sqlite3.Connection, path: Path) -> Iterator[None]:
    """Copies a database to a draft beside `path`, and renames the draft to `path` if the block raises nothing."""
    with draft_of(path) as draft:
        with closing(connect(draft)) as target:
            target.execute("PRAGMA journal_mode = OFF")  # a draft that fails is thrown away
            copy(source, target)
        yield


def save_copy(source: sqlite3.Connection, path: Path) -> None:
    with drafted(source, path):
        pass
