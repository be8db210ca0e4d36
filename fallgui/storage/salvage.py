"""Reading what can still be read from a damaged campaign, and saying what could not."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from fallgui.storage import schema
from fallgui.storage.connections import connect, transaction
from fallgui.storage.formats import FAULTS, blank, current_copy, is_damage, layout, migrate
from fallgui.storage.leftovers import untouched
from fallgui.storage.schema import VERSION
from fallgui.storage.word_index import index_words

_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError)  # the second is SQLite quoting a garbled name
_LAST_ID = 2**62
_NOUNS = {
    "parties": ("party", "parties"),
    "creatures": ("creature", "creatures"),
    "hazards": ("hazard", "hazards"),
    "log": ("roll", "rolls"),
}


class Salvaged(NamedTuple):
    campaign: sqlite3.Connection  # in memory, and in today's format
    notices: list[str]  # from its migration
    report: str = ""  # what was lost and what was not


def what_can_be_read(path: Path, *, is_damaged: bool) -> Salvaged | None:
    """Reads a file that cannot be opened for writing, or returns None if it is out of reach or from a newer fallgui."""
    with suppress(*FAULTS), untouched(path) as source:
        try:
            return salvage(source) if is_damaged else Salvaged(*current_copy(source, connect()))
        except FAULTS as error:
            return salvage(source) if is_damage(error) else None
    return None


def salvage(source: sqlite3.Connection) -> Salvaged:
    """Copies whatever can be read of a damaged campaign into memory, and reports what was lost."""
    version = VERSION
    with suppress(*_UNREADABLE):
        source.execute("PRAGMA writable_schema = ON")  # or SQLite refuses all of a file that is cut short
        source.execute("BEGIN")
        if 1 <= (stated := source.execute("PRAGMA user_version").fetchone()[0]) < VERSION:
            version = stated
    memory, losses = blank(version), []
    for table, names in layout(version).items():
        if table not in schema.INDEXES and (missing := _copy(source, memory, table, names)):
            losses.append(_loss(source, memory, table, missing))
    notices = transaction(memory, migrate)
    report = _report(memory, losses)
    memory.execute("INSERT OR IGNORE INTO parties (id, name) SELECT party, 'Recovered' FROM creatures")
    memory.execute(schema.INDEX_NAMES)
    index_words(memory)
    with suppress(*_UNREADABLE):
        for table, highest in source.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
            schema.retire_ids(memory, table, highest)
    return Salvaged(memory, notices, report)


def _copy(source: sqlite3.Connection, memory: sqlite3.Connection, table: str, names: list[str]) -> list[int]:
    """Copies a table's sound rows. Returns the id of each garbled row and the first id of each unreadable stretch."""
    missing = []
    for id, row in _rows(source, f"SELECT rowid, {', '.join(names)} FROM {table} WHERE rowid >= ?"):
        if row and not any(isinstance(value, bytes) for value in row):  # no column holds these
            with suppress(*_UNREADABLE):
                memory.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)
                continue
        missing.append(id)
    return missing


def _rows(source: sqlite3.Connection, select: str) -> Iterator[tuple[int, tuple[object, ...]]]:
    """Yields each id and its row, skipping bad pages. It yields one empty row for each stretch that cannot be read."""
    start = 0
    while start < _LAST_ID:
        with suppress(*_UNREADABLE):
            # One at a time, since Python reads a row ahead and would drop the last one before a bad page.
            if (row := source.execute(f"{select} LIMIT 1", (start,)).fetchone()) is None:
                return
            yield row[0], row[1:]
            start = max(start, row[0]) + 1
            continue
        yield start, ()
        start = _past_the_damage(source, f"{select} LIMIT 1", start)


def _past_the_damage(source: sqlite3.Connection, seek: str, bad: int) -> int:
    """Returns the next id from which rows can be read.

    Ids can be far apart, so it takes ever longer strides, and then bisects the last one.
    """

    def readable(id: int) -> bool:
        with suppress(*_UNREADABLE):
            source.execute(seek, (id,)).fetchall()
            return True
        return False

    first, good = bad, bad + 1
    while not readable(good):
        if good >= _LAST_ID:
            return _LAST_ID
        bad, good = good, good + 1 + (good - first) // 100
    while good - bad > 1:
        middle = (bad + good) // 2
        bad, good = (bad, middle) if readable(middle) else (middle, good)
    return good


def _loss(source: sqlite3.Connection, memory: sqlite3.Connection, table: str, missing: list[int]) -> str:
    if table == "settings":
        return "some settings, such as pinned curves and the window's layout"
    if table == "parties":
        return "the names of some parties, whose creatures are now in parties called Recovered"
    if table != "log":
        return f"some {table}" if _count(memory, table) else f"any {table} that it held"
    rolls = "some rolls"
    with suppress(*_UNREADABLE):  # the index has an entry for every roll, on pages of its own
        (indexed,) = source.execute("SELECT count(system) FROM log INDEXED BY log_by_system").fetchone()
        rolls = _counted(indexed - _count(memory, "log"), "log")
    ends = (
        ("after", "SELECT max(time) FROM log WHERE id < ?", min(missing)),
        ("before", "SELECT min(time) FROM log WHERE id > ?", max(missing)),
    )
    times = []
    for word, sql, id in ends:
        with suppress(TypeError, ValueError, OverflowError, OSError):  # no such roll, or a garbled time
            times.append(f"{word} {datetime.fromtimestamp(memory.execute(sql, (id,)).fetchone()[0]):%Y-%m-%d %H:%M}")
    return f"{rolls} made {' and '.join(times)}" if times else rolls


def _report(memory: sqlite3.Connection, losses: list[str]) -> str:
    if not any(_count(memory, table) for table in _NOUNS):
        return "Nothing in it could be read, so its parties, hazards and rolls are all missing."
    lost = f"These could not be read, and are missing: {'; '.join(losses)}." if losses else "Nothing was lost."
    *most, last = (_counted(_count(memory, table), table) for table in _NOUNS)
    return f"{lost} You still have {', '.join(most)} and {last}."


def _count(connection: sqlite3.Connection, table: str) -> int:
    return int(connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0])


def _counted(number: int, table: str) -> str:
    one, many = _NOUNS[table]
    return f"{number:,} {one if number == 1 else many}"
