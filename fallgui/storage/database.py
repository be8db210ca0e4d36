"""The campaign's database: its file, and a mirror of that in memory from which everything is read.

Whatever happens to the file, the mirror still has the campaign. Play goes on in it, and the GM is told. `resume` writes
what was done meanwhile. The rescue copy and salvage are imported only when there is trouble, to keep the start quick.
"""

import sqlite3
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fallgui.storage.campaign_file import CampaignFile, alone, backup_name, has_held_a_campaign, replace_file
from fallgui.storage.connections import Result, Work, save_copy, transaction
from fallgui.storage.files import Signature, signature
from fallgui.storage.formats import (
    FAULTS,
    NewerFormat,
    Overtaken,
    Replaced,
    blank,
    cause,
    check_whole,
    error_code,
    is_damage,
)
from fallgui.storage.schema import era_of
from fallgui.storage.stamps import Stamp, add_stamp, counts_in, has_passed, new_writer, stamp_of
from fallgui.storage.turns import Turns
from fallgui.storage.unsaved import AddUp, Basis, Unsaved

if TYPE_CHECKING:
    from fallgui.storage.rescue_copy import RescueCopy

# In seconds.
WRITE_WAIT = 0.04  # a longer lock is sat out in memory, so that the window never waits for it
START_WAIT = 1.0
OPENING_WAIT = 30.0  # for another window that is upgrading or repairing the file as this one starts
STILL = 30.0  # for which a file must look damaged, before it is known not to be a copy that is still arriving

RESTORE_HINT = "If you have a backup, File > Restore a backup brings it back."


class DamagedFile(NamedTuple):
    """A damaged file that has not been replaced yet."""

    file: Signature | None
    notice: str  # empty once the GM has been told
    replace_at: float = 0


class Database:
    def __init__(self, path: Path, first_rows: Work[object], add_up: AddUp) -> None:
        """Opens the campaign. `first_rows` fills a new one, and leaves any other as it is."""
        self.path, self.add_up, self._first_rows = path, add_up, first_rows
        self.notices: list[str] = []  # for the GM, who is shown each one once
        self.trouble = ""  # why nothing is being saved, while that is so
        self.generation = 0  # counts the times that another campaign has taken this one's place
        self._turn = Turns()  # long work, such as an export, reads from another thread
        self._mirror, self._revision = blank(), 0
        self._stamp: Stamp | None = None  # of the state that the mirror has, unless the file could never be read
        self._file: CampaignFile | None = None  # while saving is on
        self._unsaved: Unsaved | None = None  # while it is off
        self._writer = new_writer()  # for a file that is written afresh
        self._seen: Signature | None = None  # of the file when saving last stopped, if it had been open
        self._damage: DamagedFile | None = None
        self._open()

    @property
    def saving(self) -> bool:
        return self._file is not None

    @property
    def is_stand_in(self) -> bool:
        """Returns whether the GM's campaign could not be read, so that the window shows a new one."""
        return self._stamp is None

    @property
    def has_unsaved_work(self) -> bool:
        return self._unsaved is not None and self._unsaved.has_work

    @property
    def rescue_path(self) -> Path | None:
        """Returns where the unsaved work is kept meanwhile, if anywhere."""
        return self._rescue_copy.path if self._unsaved else None

    @cached_property
    def _rescue_copy(self) -> "RescueCopy":
        from fallgui.storage.rescue_copy import RescueCopy

        return RescueCopy(self.path)

    def read(self, work: Work[Result]) -> Result:
        return self._recovering(lambda: work(self._mirror))

    def write(self, work: Work[Result]) -> Result:
        """All of the work is done when this returns, or none of it. It is in the file, or else in the rescue copy."""
        return self._recovering(lambda: self._write(work))

    def revision(self) -> int:
        """Returns a number that changes whenever the campaign has been read afresh, as after another window's write."""
        return self.read(lambda mirror: self._revision)

    def resume(self, wait: float = 0, *, may_switch: bool = True) -> None:
        """Tries to write everything that was done while saving was off, and to turn it on again.

        Only this takes up another campaign that has replaced the file, so no command lands on one that it was not for.
        """
        with self._turn:
            self._follow_the_file()
            if self._unsaved:
                self._try_to_save(self._unsaved, wait, may_switch=may_switch)

    def finish(self) -> None:
        """Makes the last try to save, before closing."""
        with self._turn:
            self.resume(START_WAIT)
            if self._damage:
                self._damage = self._damage._replace(replace_at=0)
                self.resume(START_WAIT)

    def close(self) -> None:
        with self._turn:
            if self._file:
                self._file.close()
            if self._unsaved:
                self._rescue_copy.close()
            self._file = self._unsaved = None

    def _open(self) -> None:
        with ExitStack() as held:  # until any repair is over, so that a second window finds the file whole
            try:
                held.enter_context(alone(self.path, OPENING_WAIT))
                if not signature(self.path):
                    if has_held_a_campaign(self.path):
                        self.notices.append(f"{self.path} is missing, so this is a new campaign. {RESTORE_HINT}")
                    self._write_afresh()
                with ExitStack() as on_failure:
                    file = on_failure.enter_context(closing(CampaignFile(self.path, self.notices, START_WAIT)))
                    self._use(file, file.mirrored())
                    on_failure.pop_all()
            except FAULTS as error:
                traceback.clear_frames(error.__traceback__)  # a cursor there would keep Windows from renaming the file
                self._start_without_the_file(error)

    def _start_without_the_file(self, error: Exception) -> None:
        from fallgui.storage.salvage import what_can_be_read

        self._mirror, found = blank(), what_can_be_read(self.path, is_damaged=is_damage(error))
        if found:
            self._take_up(found.campaign)
        unsaved = self._stop_saving()
        if is_damage(error):
            self._damage = DamagedFile(signature(self.path), f"{_damaged(error)} {found.report if found else ''}")
            transaction(self._mirror, self._first_rows)  # with the ids that another window would give them
            unsaved.basis = Basis(stamp_of(self._mirror), unsaved.basis.era)
        self._note_trouble(error)
        transaction(self._mirror, self._first_rows)
        unsaved.forget()  # so that they are never added to a real campaign that could not be read
        if self._damage:
            try:
                self._save_everything(unsaved, START_WAIT, may_switch=True)
            except FAULTS as next_error:
                self._note_trouble(next_error)
            self._tell_of_the_damage()
        self.notices += found.notices if found else []

    def _recovering(self, attempt: Callable[[], Result]) -> Result:
        """Makes the attempt. After a fault, makes it again on whatever could be saved."""
        with self._turn:
            for tries in range(6):  # the file that replaces a damaged one may find the disk full
                self._follow_the_file()
                try:
                    return attempt()
                except FAULTS as error:
                    if not _is_the_files_fault(error, self._file.connection if self._file else self._mirror):
                        raise
                    if not isinstance(error, Overtaken) or tries > 2:
                        self._recover(error)
            return attempt()

    def _write(self, work: Work[Result]) -> Result:
        if self._file:
            result, self._stamp = self._file.write(work, self._mirror)
            return result
        result = transaction(self._mirror, work)
        if self._unsaved:
            self._rescue_copy.keep(self._unsaved)
        return result

    def _follow_the_file(self) -> None:
        """Reads the file afresh if anything else has written, moved or replaced it."""
        try:
            if self._file and self._file.has_changed(self._stamp):
                self._try_to_save(self._stop_saving(), WRITE_WAIT, may_switch=False)
        except FAULTS as error:
            self._stop_saving()
            self._note_trouble(error)

    def _recover(self, error: Exception) -> None:
        traceback.clear_frames(error.__traceback__)
        file = self._file.signature if self._file else signature(self.path)
        unsaved = self._stop_saving()
        self._note_trouble(error)
        if is_damage(error):
            from fallgui.storage.salvage import salvage

            mirror, _, report = salvage(self._mirror)
            self._take_up(mirror)
            unsaved.watch(mirror)
            self._damage = DamagedFile(file, f"{_damaged(error)} {report}")
            self._try_to_save(unsaved, WRITE_WAIT, may_switch=False)
            self._tell_of_the_damage()

    def _take_up(self, mirror: sqlite3.Connection) -> None:
        stamp = stamp_of(mirror)
        mirror.execute("PRAGMA foreign_keys = ON")
        if mirror is not self._mirror:
            self._mirror.close()
        self._mirror, self._stamp = mirror, stamp
        self._revision += 1

    def _use(self, file: CampaignFile, mirror: sqlite3.Connection) -> None:
        self._take_up(mirror)
        file.connection.execute(f"PRAGMA busy_timeout = {round(1000 * WRITE_WAIT)}")
        self._file, self._unsaved, self._damage, self.trouble = file, None, None, ""

    def _stop_saving(self) -> Unsaved:
        if self._file:
            self._file.close()
            self._seen, self._file = self._file.signature, None
        if self._unsaved is None:
            self._unsaved = Unsaved(self._mirror, Basis(self._stamp, era_of(self._mirror)), {})
            self._unsaved.watch(self._mirror)
        return self._unsaved

    def _note_trouble(self, error: Exception) -> None:
        self.trouble = f"{self.path} cannot be written, because {cause(error)}."
        if self.is_stand_in:
            self.trouble += " It cannot be read either, so a backup made now holds only what this window shows."
        if self._unsaved:
            self._unsaved.reserve_ids()

    def _tell_of_the_damage(self) -> None:
        if self._damage and self._damage.notice:
            self.notices.append(self._damage.notice)
            self._damage = self._damage._replace(notice="")

    def _try_to_save(self, unsaved: Unsaved, wait: float, *, may_switch: bool) -> None:
        try:
            # A campaign started under a bare mount point would be hidden when its disk came back.
            if self._seen and not has_held_a_campaign(self.path):
                raise FileNotFoundError(0, "its folder or its disk has gone")
            with alone(self.path, wait):
                self._save_everything(unsaved, wait, may_switch=may_switch)
        except FAULTS as error:
            self._note_trouble(error)
            file = signature(self.path)
            if is_damage(error) and not (self._damage and self._damage.file == file):
                notice = f"{_damaged(error)} The campaign that you see in this window takes its place."
                self._damage = DamagedFile(file, notice, time.monotonic() + STILL)
            if is_damage(error):
                self.trouble += " A new copy may still be arriving."
            elif isinstance(error, NewerFormat) and self._seen:
                self._seen = None
                with suppress(*FAULTS):
                    self._keep_apart("The campaign's file is now one from a newer fallgui.")

    def _save_everything(self, unsaved: Unsaved, wait: float, *, may_switch: bool) -> None:
        self._replace_if_lost(unsaved)
        with ExitStack() as on_failure:
            file = on_failure.enter_context(closing(CampaignFile(self.path, self.notices, wait)))
            is_another = self.is_stand_in or not unsaved.belongs_in(file.connection)
            if is_another and not may_switch:
                raise Replaced
            if unsaved.belongs_in(file.connection):
                mirror = self._add_to(file, unsaved)
            else:
                mirror = file.mirrored()  # first, in case the new file is damaged
                # A restore in another window has made its own copy of all that was saved.
                if unsaved.has_work or not (self._stamp and has_passed(mirror, self._stamp)):
                    self._keep_apart("The campaign has been replaced from outside, by a backup or by another file.")
            self._rescue_copy.delete()
            self._use(file, mirror)
            on_failure.pop_all()
        if is_another:
            self.generation += 1

    def _replace_if_lost(self, unsaved: Unsaved) -> None:
        """Writes the mirror in the file's place, if the file has gone or is damaged."""
        file, damage = signature(self.path), self._damage
        if file and not (damage and damage.file == file and time.monotonic() >= damage.replace_at):
            return
        aside = self._write_afresh()
        if file and damage:
            self.notices.append(f"{damage.notice} The damaged file is kept as {aside}. {RESTORE_HINT}".strip())
        elif self._seen:
            self.notices.append(f"{self.path} had gone, and has been written again.")
        self._stamp, self._damage, self._seen = stamp_of(self._mirror), None, None
        unsaved.forget()
        self._rescue_copy.delete()
        unsaved.basis = Basis(self._stamp, era_of(self._mirror))

    def _write_afresh(self) -> Path:
        """Writes the mirror as the file, and returns where any old file has been set aside."""
        self._first_rows(self._mirror)
        if self._unsaved and (stamp := self._unsaved.basis.stamp):  # so that another window knows it for a later state
            add_stamp(self._mirror, dict([stamp]) | counts_in(self._mirror), self._writer)
        return replace_file(self.path, self._mirror)

    def _add_to(self, file: CampaignFile, unsaved: Unsaved) -> sqlite3.Connection:
        """Writes the unsaved changes to the file, and returns a mirror of the result."""
        is_later = stamp_of(file.connection) != self._stamp
        if is_later and self._seen and self._seen.inode != file.signature.inode:
            self.notices.append("The campaign's file has been replaced by a later copy, which has all of your work.")
        # If nothing else has touched the file, the mirror is still good, which spares a long log being read again.
        mirror = self._mirror if not is_later and file.signature == self._seen else None
        if unsaved.before:
            name = self.rescue_path.name if self.rescue_path else None
            self.notices += file.write(lambda connection: unsaved.write_to(connection, self.add_up, name), mirror)[0]
            unsaved.forget()
        if mirror:
            unsaved.stop_watching()
        return mirror or file.mirrored()

    def _keep_apart(self, why: str) -> None:
        kept = backup_name(self.path, "unsaved")
        save_copy(self._mirror, kept)
        self.notices.append(f"{why} The one that you had here is kept in {kept}, which you can restore.")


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
