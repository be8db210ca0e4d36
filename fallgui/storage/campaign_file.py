"""Opening, upgrading and replacing the campaign's file. No file that held a campaign is ever deleted."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from fallgui.storage import leftovers
from fallgui.storage.connections import Result, Work, connect, copy, drafted, save_copy, transaction
from fallgui.storage.files import signature, unused_name
from fallgui.storage.formats import FAULTS, Damaged, Overtaken, current_copy, error_code, format_of, migrate
from fallgui.storage.mirror import note_changes, put_rows, rows_of
from fallgui.storage.schema import VERSION
from fallgui.storage.stamps import Stamp, add_stamp, counts_in, new_writer, stamp_of
from fallgui.storage.word_index import index_words

NAME = "campaign.sqlite3"
BACKUP_SUFFIX = "fallgui"
_MOST_ROWS_COPIED = 5000  # one by one; after a larger write, such as a restore, the whole file is quicker


class CampaignFile:
    """The file while it is open for writing. It knows whether anything else has changed it."""

    def __init__(self, path: Path, notices: list[str], wait: float) -> None:
        """Opens the file. One of an earlier format is upgraded, and `notices` says so."""
        self._path, self._writer = path, new_writer()
        if not (found := signature(path)):  # first, so that a file that arrives while this opens is noticed
            raise FileNotFoundError(0, "it has gone")
        self.signature = found
        self.connection = open_file(path, notices, wait)
        try:
            self._version, self._changed = self._data_version(), note_changes(self.connection, _MOST_ROWS_COPIED)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.connection.close()

    def mirrored(self) -> sqlite3.Connection:
        return current_copy(self.connection, connect())[0]

    def _data_version(self) -> int:
        return int(self.connection.execute("PRAGMA data_version").fetchone()[0])

    def has_changed(self, stamp: Stamp | None) -> bool:
        """Returns whether the file is no longer in the state that this window read or wrote, which has that stamp."""
        now = signature(self._path)
        if not now or (now.inode, now.size) != (self.signature.inode, self.signature.size):
            return True
        if now != self.signature:  # it may only have been touched, as by a network share or a program that syncs it
            self.connection.execute("PRAGMA shrink_memory")  # SQLite would trust the pages that it remembers
            try:
                if stamp_of(self.connection) != stamp:
                    return True
            except FAULTS:
                return True
            self.signature = now
        return self._data_version() != self._version

    def write(self, work: Work[Result], mirror: sqlite3.Connection | None = None) -> tuple[Result, Stamp]:
        """Does the work in one transaction, and then gives the mirror the same rows. Also returns the new stamp."""
        file = self.connection
        self._changed.clear()
        file.execute("BEGIN IMMEDIATE")
        with file:
            if self._data_version() != self._version:
                raise Overtaken
            counts, result = counts_in(file), work(file)
            stamp = add_stamp(file, counts, self._writer) if self._changed else Stamp(*counts.popitem())
            is_large = len(self._changed) > _MOST_ROWS_COPIED
            rows = [] if is_large else rows_of(file, self._changed)
        now = signature(self._path)
        if now and now.inode == self.signature.inode:  # another file is noticed at the next look
            self.signature = now
        try:
            if mirror and is_large:
                copy(file, mirror)
            elif mirror and rows:
                transaction(mirror, lambda mirror: put_rows(mirror, rows))
        except FAULTS:
            self.signature = self.signature._replace(size=-1)  # the work is done, and the mirror must be made afresh
        return result, stamp


def backup_name(path: Path, why: str) -> Path:
    """Returns an unused name beside the campaign, for a copy that Restore can read."""
    return unused_name(path.with_suffix(f".{BACKUP_SUFFIX}"), why)


def is_empty(path: Path) -> bool:
    found = signature(path)
    return found is not None and not found.size


def has_held_a_campaign(path: Path) -> bool:
    """Returns whether the file's folder has ever held a campaign. A mount point whose disk is away has not."""
    lock = signature(path.with_suffix(".lock"))
    return bool(signature(path) or (lock and lock.size))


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
    # SQLite would make its working files read-only too, and they would stay so once the file was freed.
    if not os.access(path, os.W_OK):
        raise PermissionError(0, "it is read-only")
    if is_empty(path):  # SQLite would delete the latest changes, which may be beside it
        raise Damaged("it is empty")
    with _leftover_dealt_with(path, notices), ExitStack() as on_failure:
        _peek(path, wait)
        connection = on_failure.enter_context(closing(connect(path, "mode=rw", wait)))
        version = format_of(connection)
        # With no WAL, the file is whole by itself between writes, so it can be synced or kept on a network share.
        connection.execute("PRAGMA journal_mode = DELETE")
        connection.executescript("PRAGMA synchronous = EXTRA; PRAGMA temp_store = MEMORY")
        if version < VERSION:
            notices += _upgrade(connection, path)
        connection.execute("PRAGMA foreign_keys = ON")
        on_failure.pop_all()
    return connection


@contextmanager
def _leftover_dealt_with(path: Path, notices: list[str]) -> Iterator[None]:
    """Sets aside a leftover of some other file, before the block opens this one."""
    suffix, kept = leftovers.leftover_of(path), None
    if suffix and leftovers.is_foreign(path, suffix):
        aside, mixed = unused_name(path, "leftover"), ""
        with leftovers.played_on_a_copy(path, suffix) as played:
            if suffix == leftovers.WAL and leftovers.is_whole(played):  # it may have the old campaign's last changes
                save_copy(played, name := backup_name(path, "leftover"))
                mixed = f" What could be made of it is in {name}."
        _move(path, aside, leftovers.SUFFIXES)
        notices.append(
            "The campaign's file was replaced after fallgui last stopped, and has opened whole. "
            f"A working file from the one before it has been set aside as {aside}{suffix}.{mixed}"
        )
    elif suffix == leftovers.WAL:  # nothing in one says which file it is for, so ours is only a judgement
        with suppress(sqlite3.DatabaseError), leftovers.as_it_lies(path) as before:
            save_copy(before, name := backup_name(path, "before-recovery"))
            kept = name
    try:
        yield
    except BaseException:
        if kept and leftovers.leftover_of(path):
            kept.unlink()  # or each new try would leave another
        raise
    if kept:
        notices.append(
            "An earlier fallgui did not close this campaign, and its last changes have been recovered. "
            f"If you have replaced the file since, restore {kept}, which is the file without them."
        )


def _peek(path: Path, wait: float) -> None:
    """Raises for a file that is not ours to write, before anything has been written to it."""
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
        _move(path, aside, ("", *leftovers.SUFFIXES))
    return aside


def _move(path: Path, aside: Path, suffixes: Iterable[str]) -> None:
    for suffix in suffixes:
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
