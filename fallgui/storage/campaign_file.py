"""Opening, upgrading and replacing the campaign's file. No file that held a campaign is ever deleted."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from fallgui.storage.connections import connect, drafted, save_copy, transaction
from fallgui.storage.files import unused_name
from fallgui.storage.formats import Damaged, error_code, format_of
from fallgui.storage.migrations import VERSION, migrate
from fallgui.storage.word_index import index_words

NAME = "campaign.sqlite3"
BACKUP_SUFFIX = "fallgui"


def identity(path: Path) -> int:
    """Returns a number that changes when the file is replaced, or 0 if there is no file."""
    try:
        return path.stat().st_ino or -1
    except OSError:
        return 0


def backup_name(path: Path, why: str) -> Path:
    """Returns an unused name beside the campaign, for a copy that Restore can read."""
    return unused_name(path.with_suffix(f".{BACKUP_SUFFIX}"), why)


def is_empty(path: Path) -> bool:
    with suppress(OSError):
        return not path.stat().st_size
    return False


def has_held_a_campaign(path: Path) -> bool:
    """Returns whether the file's folder has ever held a campaign. A mount point whose disk is away has not."""
    lock = path.with_suffix(".lock")
    return bool(identity(path) or (identity(lock) and not is_empty(lock)))


@contextmanager
def alone(path: Path, wait: float) -> Iterator[None]:
    """Holds a lock so that only one window at a time opens or replaces the file.

    It uses SQLite's lock, which is portable and ends with a killed process.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(connect(path.with_suffix(".lock"), wait=wait)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            # Any other fault is in the lock's own file, and must not be taken for the campaign's.
            if error_code(error) == sqlite3.SQLITE_BUSY:
                raise
        yield
        if is_empty(path.with_suffix(".lock")):
            with suppress(sqlite3.DatabaseError):
                lock.executescript("PRAGMA user_version = 1")  # its first page is the mark of a folder in use


def open_file(path: Path, notices: list[str], wait: float) -> sqlite3.Connection:
    """Returns a connection to write through. A file of an earlier format is upgraded, and `notices` says so."""
    # SQLite would make its lock files read-only too, and they would stay so once the file was freed.
    if not os.access(path, os.W_OK):
        raise PermissionError(0, "it is read-only")
    _peek(path, wait)
    connection = connect(path, "mode=rw", wait)
    try:
        version = format_of(connection)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        if version < VERSION:
            notices += _upgrade(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def _peek(path: Path, wait: float) -> None:
    """Raises for a file that is not ours to write, before anything has been written to it."""
    if is_empty(path):  # SQLite would delete the latest changes, which may be beside it
        raise Damaged("it is empty")
    try:
        with closing(connect(path, "mode=ro", wait)) as peek:
            format_of(peek)
    except sqlite3.OperationalError as error:
        # After a crash, there can be a journal that only a writer can roll back.
        if error_code(error) != sqlite3.SQLITE_READONLY:
            raise


def _upgrade(connection: sqlite3.Connection, path: Path) -> list[str]:
    """Saves a copy to the disk, then upgrades the file wholly or not at all. Returns what the GM should be told."""
    kept = backup_name(path, "before-upgrade")

    def copy_and_migrate(connection: sqlite3.Connection) -> list[str]:
        with closing(connect(path, "mode=ro")) as reader:
            save_copy(reader, kept)
        changes = migrate(connection)
        index_words(connection)
        return changes

    try:
        changes = transaction(connection, copy_and_migrate)
    except Exception:
        kept.unlink(missing_ok=True)  # or each new try would leave another
        raise
    return [f"Your campaign has been upgraded for this fallgui. A copy of it as it was is in {kept}.", *changes]


def replace_file(path: Path, campaign: sqlite3.Connection) -> Path:
    """Writes the campaign in the file's place, and returns where any old file has been set aside.

    The new file is whole before the old one moves.
    """
    aside = unused_name(path, "damaged")
    with drafted(campaign, path):
        for suffix in ("", "-wal", "-shm", "-journal"):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    return aside
