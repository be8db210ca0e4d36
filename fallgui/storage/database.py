"""The campaign's database, which is its file, or a copy in memory for as long as the file cannot be written.

Whatever goes wrong, play goes on and the GM is told. `resume` writes what was done meanwhile.
"""

import sqlite3
import traceback
from contextlib import ExitStack, closing, nullcontext, suppress
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from fallgui.storage.campaign_file import (
    alone,
    backup_name,
    has_held_a_campaign,
    identity,
    is_empty,
    open_file,
    replace_file,
)
from fallgui.storage.connections import Result, Work, connect, save_copy, transaction, untouched
from fallgui.storage.formats import (
    FAULTS,
    Damaged,
    NewerFormat,
    blank,
    cause,
    check_whole,
    current_copy,
    error_code,
    is_damage,
)
from fallgui.storage.migrations import VERSION
from fallgui.storage.rescue import Rescued, rescue
from fallgui.storage.unsaved import AddUp, Unsaved

# In seconds. A longer lock is sat out in memory, so that the window never waits for it.
WRITE_WAIT = 0.01
START_WAIT = 1.0  # before there is a window, for another that is starting on the same file
RESTORE_HINT = "If you have a backup, File > Restore a backup brings it back."


class DamagedFile(NamedTuple):
    """A damaged file that has not been replaced yet."""

    file: int
    notice: str  # empty once the GM has been told


class Database:
    def __init__(self, path: Path, put_back: Work[bool], add_up: AddUp) -> None:
        """Opens the campaign. `put_back` adds what the window is showing to the rows that are rescued from a file."""
        self.path = path
        self._turn = RLock()  # long work, such as an export, reads from another thread
        self.notices: list[str] = []  # for the GM, who is shown each one once
        self.trouble = ""  # why nothing is being saved, while that is so
        self._put_back, self._add_up = put_back, add_up
        self._connection = blank()
        self._connections = 0
        self._file = 0  # the identity of the file that was last open, if any has been
        self._unsaved: Unsaved | None = None
        self._is_whole = True  # false while the copy in memory lacks what could not be reached
        self._damage: DamagedFile | None = None
        self._open(START_WAIT)

    @property
    def saving(self) -> bool:
        return self._unsaved is None

    def read(self, work: Work[Result]) -> Result:
        """Does the work. After a fault, does it again on whatever could be saved."""
        with self._turn:
            for _ in range(3):  # the file that replaces a damaged one may find the disk full
                self._follow_the_file()
                try:
                    return work(self._connection)
                except FAULTS as error:
                    if not _is_the_files_fault(error, self._connection):
                        raise
                    self._recover(error, self._file, WRITE_WAIT)
            return work(self._connection)

    def write(self, work: Work[Result]) -> Result:
        """All of the work is done when this returns, or none of it. While `saving`, it is on the disk."""

        def checked(connection: sqlite3.Connection) -> Result:
            if connection.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise NewerFormat  # a newer fallgui has upgraded it since it was opened
            return work(connection)

        return self.read(lambda connection: transaction(connection, checked))

    def write_stand_in(self, work: Work[object]) -> None:
        """Writes the first rows of an empty campaign. They are never added to a real one that could not be read."""
        self._wait_for_locks(START_WAIT)  # two windows that start together both get here
        self.write(work)
        self._wait_for_locks(WRITE_WAIT)
        if self._unsaved:
            self._unsaved.forget()

    def revision(self) -> tuple[int, int]:
        """Returns a value that changes when another window writes, or when the connection is replaced."""
        version = self.read(lambda connection: connection.execute("PRAGMA data_version").fetchone()[0])
        return self._connections, version

    def resume(self, wait: float = 0) -> None:
        """If saving is off, tries to write everything that was done meanwhile, and to turn it on again."""
        with self._turn:
            if self._unsaved:
                self._try_to_save(self._unsaved, wait)

    def _try_to_save(self, unsaved: Unsaved, wait: float) -> None:
        try:
            # A campaign started under a bare mount point would be hidden when its disk came back.
            if self._file and not has_held_a_campaign(self.path):
                raise FileNotFoundError(0, "its folder or its disk has gone")
            with alone(self.path, wait):
                self._save_everything(unsaved, wait)
        except FAULTS as error:
            self._note_trouble(error)
            if is_damage(error) and not self._damage:
                notice = f"{_damaged(error)} The campaign that you see in this window takes its place."
                self._damage = DamagedFile(identity(self.path), notice)

    def close(self) -> None:
        with self._turn:
            self.resume(WRITE_WAIT)
            self._unsaved = None
            self._connection.close()

    def _open(self, wait: float) -> None:
        file = 0
        try:
            with alone(self.path, wait):
                if not (file := identity(self.path)):
                    if has_held_a_campaign(self.path):
                        self.notices.append(f"{self.path} is missing, so this is a new campaign. {RESTORE_HINT}")
                    replace_file(self.path, self._connection)
                self._use_file(open_file(self.path, self.notices, wait))
        except FAULTS as error:
            self._recover(error, file, wait)

    def _follow_the_file(self) -> None:
        """Recovers if the file has been moved, replaced or emptied. SQLite would go on writing without noticing."""
        if not self.saving:
            return
        if (file := identity(self.path)) != self._file:
            self._recover(FileNotFoundError(0, "it has gone"), self._file, WRITE_WAIT)
            if self.saving and not file:
                self.notices.append(f"{self.path} had gone, and has been written again.")
        elif is_empty(self.path):
            self._recover(Damaged("it is empty"), file, WRITE_WAIT)

    def _use(self, connection: sqlite3.Connection) -> None:
        self._connection.close()
        self._connection = connection
        self._connections += 1
        connection.execute("PRAGMA foreign_keys = ON")

    def _use_file(self, connection: sqlite3.Connection) -> None:
        self._use(connection)
        self._wait_for_locks(WRITE_WAIT)
        self._file, self._unsaved, self._damage, self.trouble = identity(self.path), None, None, ""

    def _wait_for_locks(self, seconds: float) -> None:
        self._connection.execute(f"PRAGMA busy_timeout = {round(1000 * seconds)}")

    def _recover(self, error: Exception, file: int, wait: float) -> None:
        """Carries on with a copy of the campaign in memory.

        `file` is the identity of the file that gave the error. If that is damaged or gone, it is replaced now.
        """
        traceback.clear_frames(error.__traceback__)  # a cursor there would keep Windows from renaming the file
        memory, notices, is_whole, report = self._what_can_be_read(error)
        self._use(memory)
        self._unsaved = self._unsaved or Unsaved(self._add_up)
        self._unsaved.watch(memory)
        self._is_whole = is_whole or is_damage(error)  # what damage takes does not come back
        if is_damage(error):
            self._damage = DamagedFile(file or identity(self.path), f"{_damaged(error)} {report}")
        self._note_trouble(error)
        if self._damage or identity(self.path) != file:
            self.resume(wait)
        if self._unsaved:
            self._unsaved.reserve_ids()
        if self._damage and self._damage.notice:
            self.notices.append(self._damage.notice)
            self._damage = self._damage._replace(notice="")
        self.notices += notices

    def _note_trouble(self, error: Exception) -> None:
        self.trouble = f"{self.path} cannot be written, because {cause(error)}."
        if not self._is_whole:
            self.trouble += " It cannot be read either, so a backup made now holds only what this window shows."

    def _what_can_be_read(self, error: Exception) -> Rescued:
        is_open = bool(self._file or self._unsaved)
        if is_open or not isinstance(error, NewerFormat):
            with suppress(*FAULTS), nullcontext(self._connection) if is_open else untouched(self.path) as source:
                if not is_damage(error):
                    with suppress(*FAULTS):
                        return Rescued(*current_copy(source, connect()))
                return rescue(source, self._put_back)
        with closing(connect()) as nothing:
            return rescue(nothing, self._put_back)

    def _save_everything(self, unsaved: Unsaved, wait: float) -> None:
        file = identity(self.path)
        if not file or (self._damage and self._damage.file == file):
            aside = replace_file(self.path, self._connection)
            unsaved.forget()
            if self._damage:
                notice = f"{self._damage.notice} The damaged file is kept as {aside}. {RESTORE_HINT}"
                self.notices.append(notice.strip())
        self._damage = None
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(closing(open_file(self.path, self.notices, wait)))
            if unsaved.belongs_in(connection, replaced=bool(self._file) and file != self._file):
                self.notices += transaction(connection, unsaved.write_to)
            else:
                self._keep_apart()
            on_failure.pop_all()
        self._use_file(connection)

    def _keep_apart(self) -> None:
        kept = backup_name(self.path, "unsaved")
        save_copy(self._connection, kept)
        self.notices.append(
            "The campaign has been replaced from outside this window, by a backup or by another file. "
            f"The one that you had here is kept in {kept}, which you can restore."
        )


def _damaged(error: Exception) -> str:
    return f"Your campaign file was damaged ({cause(error)})."


def _is_the_files_fault(error: Exception, connection: sqlite3.Connection) -> bool:
    """Returns whether the file caused the error. A mistake in the work itself must not cost the GM a good file."""
    if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
        return False
    if not is_damage(error):
        return True
    try:
        check_whole(connection)
    except FAULTS:
        return True
    return error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
