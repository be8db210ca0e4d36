"""The working file that a killed program leaves beside a campaign.

SQLite plays it onto whatever file has the campaign's name, so it must first be shown to be that file's own.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from fallgui.storage.connections import connect
from fallgui.storage.files import signature
from fallgui.storage.formats import FAULTS, check_whole
from fallgui.storage.schema import era_of
from fallgui.storage.stamps import counts_in, has_passed, stamp_of

JOURNAL = "-journal"  # undoes a write that was cut off
WAL = "-wal"  # holds the latest changes of a campaign that fallgui 1.6 or earlier had open
SUFFIXES = (JOURNAL, WAL, "-shm")
_ROLLS = "SELECT id, time || title FROM log"  # which never change


def leftover_of(path: Path) -> str:
    """Returns the suffix of the file's leftover, or "" if it has none."""
    for suffix in (JOURNAL, WAL):
        with suppress(OSError):
            if os.stat(f"{path}{suffix}").st_size:  # noqa: PTH116 - Path refuses an empty name
                return suffix
    return ""


@contextmanager
def untouched(path: Path) -> Iterator[sqlite3.Connection]:
    """Reads a file whatever locks it has, and writes nothing in its folder."""
    suffix = leftover_of(path)
    with played_on_a_copy(path, suffix) if suffix and not is_foreign(path, suffix) else as_it_lies(path) as campaign:
        yield campaign


def as_it_lies(path: Path) -> closing[sqlite3.Connection]:
    return closing(connect(path, "mode=ro&immutable=1"))


@contextmanager
def played_on_a_copy(path: Path, suffix: str) -> Iterator[sqlite3.Connection]:
    import shutil  # only now, to keep the start quick
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy = shutil.copyfile(path, Path(folder, path.name))
        with suppress(FileNotFoundError):  # its window has just finished with it
            shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
        with closing(connect(copy)) as campaign:
            yield campaign


def is_foreign(path: Path, suffix: str) -> bool:
    """Returns whether the leftover is from an earlier file of that name."""
    files = path, Path(f"{path}{suffix}")
    before = list(map(signature, files))
    # The file is last written with or before its own WAL, give or take the steps of a disk's clock.
    is_newer = suffix == WAL and files[0].stat().st_mtime > files[1].stat().st_mtime + 2
    with as_it_lies(path) as alone:
        if not is_whole(alone):
            return False
        with played_on_a_copy(path, suffix) as played:
            belongs = is_whole(played) and (_undoes_one_write if suffix == JOURNAL else _only_adds)(alone, played)
    # One that has changed meanwhile is in use.
    return (is_newer or not belongs) and before == list(map(signature, files))


def is_whole(campaign: sqlite3.Connection) -> bool:
    with suppress(*FAULTS):
        check_whole(campaign)
        return True
    return False


def _undoes_one_write(alone: sqlite3.Connection, played: sqlite3.Connection) -> bool:
    before = counts_in(played)
    undone = sum(count - before.get(writer, 0) for writer, count in counts_in(alone).items())
    return undone <= 1 and has_passed(alone, stamp_of(played))


def _only_adds(alone: sqlite3.Connection, played: sqlite3.Connection) -> bool:
    """Returns whether no id has been given back, and no roll has gone unless a restore replaced them all."""
    ids, ids_after = (dict(each.execute("SELECT * FROM sqlite_sequence").fetchall()) for each in (alone, played))
    rolls, rolls_after = (dict(each.execute(_ROLLS).fetchall()) for each in (alone, played))
    was_restored = era_of(alone) != era_of(played) and rolls.keys().isdisjoint(rolls_after)
    has_the_ids = all(highest <= ids_after.get(table, 0) for table, highest in ids.items())
    return has_the_ids and (was_restored or rolls.items() <= rolls_after.items())
