"""A file that holds what the GM does while saving is off, so that it outlives the window.

It is a campaign with only the rolls of that time, and with two more tables for what `Unsaved` knows. Its window keeps
it locked, so no other takes it for one that was left behind.
"""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import gettempdir
from typing import NamedTuple

from platformdirs import user_state_path

from fallgui.storage.connections import connect, copy, transaction
from fallgui.storage.formats import FAULTS, blank, check_whole, format_of, is_damage
from fallgui.storage.mirror import put_rows, rows_of
from fallgui.storage.schema import VERSION
from fallgui.storage.stamps import Stamp, new_writer
from fallgui.storage.unsaved import Basis, Unsaved

_SMALL_TABLES = ("settings", "parties", "creatures", "hazards")


def rescue_folders(campaign: Path) -> Iterator[Path]:
    """Yields the folders to try. They may well be on different disks."""
    yield user_state_path("fallgui", appauthor=False) / "rescue"
    yield campaign.parent
    mine = f"fallgui-{os.getuid()}" if hasattr(os, "getuid") else "fallgui"
    with suppress(OSError):
        yield Path(gettempdir(), mine)
    if in_memory := os.environ.get("XDG_RUNTIME_DIR"):
        yield Path(in_memory, "fallgui")


def _name(campaign: Path, id: str) -> str:
    return f"campaign-{zlib.crc32(os.fsencode(campaign.resolve())):x}-{id}.rescue"


def _locked(path: Path, how: str) -> sqlite3.Connection:
    with ExitStack() as on_failure:
        file = on_failure.enter_context(closing(connect(path, how)))
        file.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        on_failure.pop_all()
    return file


class RescueFile(NamedTuple):
    path: Path
    connection: sqlite3.Connection
    is_ours: bool = True  # it was made for this very folder

    def delete(self) -> None:
        self.connection.close()
        with suppress(OSError):
            self.path.unlink()

    @property
    def rolls(self) -> int:
        return int(self.connection.execute("SELECT count(*) FROM log").fetchone()[0])

    def unsaved(self) -> Unsaved | None:
        """Returns its work, or None if that is in an earlier format, which only a restore can upgrade."""
        if format_of(self.connection) != VERSION:
            return None
        stamp, era = json.loads(self.connection.execute("SELECT * FROM basis").fetchone()[0])
        before = {(table, key): json.loads(row) for table, key, row in self.connection.execute("SELECT * FROM before")}
        return Unsaved(self.connection, Basis(stamp and Stamp(*stamp), era), before)


def left_behind(campaign: Path, notices: list[str]) -> Iterator[RescueFile]:
    """Yields each rescue copy whose window has gone, locked. The caller closes or deletes it.

    Those of other folders are among them, since the GM may have moved this campaign to a disk with more room.
    """
    for folder in rescue_folders(campaign):
        paths: list[Path] = []
        with suppress(OSError):
            paths = sorted(folder.glob("campaign-*.rescue"), key=os.path.getmtime)
        for path in paths:
            is_ours = path.match(_name(campaign, "*"))
            try:
                found = RescueFile(path, _sound(path), is_ours)
            except FAULTS as error:
                if is_ours and is_damage(error):
                    with suppress(OSError):
                        aside = path.rename(path.with_suffix(".damaged"))
                        notices.append(f"A rescue copy of unsaved work is damaged. It has been set aside as {aside}.")
            else:
                yield found


def _sound(path: Path) -> sqlite3.Connection:
    with ExitStack() as on_failure:
        file = on_failure.enter_context(closing(_locked(path, "mode=rw")))
        check_whole(file)
        file.execute("SELECT * FROM basis").fetchall()
        on_failure.pop_all()
    return file


class RescueCopy:
    """This window's rescue copy."""

    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self._file: RescueFile | None = None
        self.path: Path | None = None  # None unless it has everything

    def keep(self, unsaved: Unsaved) -> None:
        """Brings the copy up to date, or else writes a new one in the first folder that takes it."""
        if not unsaved.has_work:
            return
        with suppress(*FAULTS):
            if self._file and self.path:
                transaction(self._file.connection, lambda file: _write(file, unsaved, is_new=False))
                return
        self.path = None
        for folder in rescue_folders(self._campaign):
            with suppress(*FAULTS):
                self._start_in(folder, unsaved)
                return

    def _start_in(self, folder: Path, unsaved: Unsaved) -> None:
        if folder != self._campaign.parent:  # which may be a disk that is away
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with ExitStack() as on_failure:
            path = folder / _name(self._campaign, new_writer())
            on_failure.callback(path.unlink, missing_ok=True)
            file = on_failure.enter_context(closing(_locked(path, "mode=rwc")))
            with closing(blank()) as draft:
                transaction(draft, lambda draft: _write(draft, unsaved, is_new=True))
                copy(draft, file)
            on_failure.pop_all()
        self.delete()
        self._file, self.path = RescueFile(path, file), path

    def delete(self) -> None:
        if self._file:
            self._file.delete()
        self._file = self.path = None

    def close(self) -> None:
        if self._file:
            self._file.connection.close()


def _write(file: sqlite3.Connection, unsaved: Unsaved, *, is_new: bool) -> None:
    if is_new:
        file.execute("CREATE TABLE basis (json)")
        file.execute("CREATE TABLE before (name, key, json, PRIMARY KEY (name, key))")
        file.execute("INSERT INTO basis VALUES (?)", (json.dumps(unsaved.basis),))
        for table in _SMALL_TABLES:
            for row in unsaved.memory.execute(f"SELECT * FROM {table}"):
                file.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)
    keys = list(unsaved.before if is_new else unsaved.recent)
    put_rows(file, rows_of(unsaved.memory, keys))
    noted = [(*key, json.dumps(unsaved.before[key])) for key in keys]
    file.executemany("INSERT OR IGNORE INTO before VALUES (?, ?, ?)", noted)
    unsaved.recent.clear()
