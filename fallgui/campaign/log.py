"""The roll log. It is read a page at a time and filtered in SQL, so its length costs nothing."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, time
from functools import partial
from typing import Any, NamedTuple

from fallgui.campaign.records import LogEntry, Party, read_setup
from fallgui.core.progress import counted
from fallgui.storage.connections import put_row
from fallgui.storage.database import Database
from fallgui.storage.word_index import BLOCK, SEARCHED, blocks_with, ids_of, index_words

_NEWEST = 2**62
_MOST_UNLISTED = 5  # blocks
_AT_A_TIME = 50  # entries that are read; one for a horde can be a quarter of a megabyte


class LogFilter(NamedTuple):
    text: str = ""
    creature: str = ""
    system: str = ""


class RollLog:
    """The log of the open party's rolls, which adds entries and reads them back."""

    def __init__(self, database: Database, open_party: Callable[[], Party]) -> None:
        self._database, self._open_party = database, open_party

    def add(self, entry: LogEntry) -> int:
        return self._database.write(lambda connection: self.add_in(connection, entry))

    def add_in(self, connection: sqlite3.Connection, entry: LogEntry) -> int:
        """Adds an entry as a part of a transaction that is under way."""
        id = insert_entry(connection, entry._replace(party=self._open_party().id))
        if id % BLOCK == 0:  # the block that is still filling is quicker to search than to index at every roll
            index_words(connection, [id // BLOCK - 1])
        return id

    def rework(self, id: int, entry: LogEntry) -> None:
        """Stores a new result for an entry's same dice. An entry that has been applied stays as it was."""
        sql = "UPDATE log SET result = ?, working = ?, replay = ? WHERE id = ? AND NOT applied"
        self._database.write(
            lambda connection: connection.execute(sql, (entry.result, entry.working, entry.replay, id))
        )

    def set_note(self, id: int, note: str) -> None:
        self._database.write(lambda connection: connection.execute("UPDATE log SET note = ? WHERE id = ?", (note, id)))

    def entry(self, id: int) -> LogEntry | None:
        return next(iter(self._entries("id = ?", [id])), None)

    def page(self, only: LogFilter, size: int = -1, before: int = _NEWEST) -> list[LogEntry]:
        """Returns up to `size` matching entries with ids below `before`, newest first. A size of -1 returns all."""
        return list(self._with_ids(self._matching(only, size, before)))

    def oldest_first(self, only: LogFilter) -> Iterator[LogEntry]:
        """Returns the matching entries, oldest first, with only a few in memory at a time."""
        ids = self._matching(only, -1, _NEWEST)[::-1]
        return counted(self._with_ids(ids), len(ids))

    def between(self, first: date, last: date, most: int = -1) -> list[LogEntry]:
        """Returns the entries from the day `first` to the day `last` inclusive, oldest first.

        If `most` is given, only that many of the latest are returned.
        """
        ends = [_seconds(datetime.combine(first, time.min)), _seconds(datetime.combine(last, time.max))]
        return list(self._with_ids(self._ids(self._ours(), "time BETWEEN ? AND ?", ends, most)[::-1]))

    def _matching(self, only: LogFilter, size: int, before: int) -> list[int]:
        ours, tests, terms = self._ours(), ["id < ?"], list[Any]([before])
        if only.system:
            tests.append("system = ?")
            terms.append(only.system)
        if only.creature:
            tests.append("EXISTS (SELECT 1 FROM json_each(names) WHERE value = ?)")  # a damaged index would miss some
            terms.append(only.creature)
        if not (words := list(dict.fromkeys(only.text.casefold().split()))):
            return self._ids(ours, " AND ".join(tests), terms, size)
        where = " AND ".join(("id BETWEEN ? AND ?", *tests, f"mentions(CAST({SEARCHED} AS BLOB), ?)"))
        found: list[int] = []
        # A block at a time, so that a roll need not wait for a long search.
        for block in counted([block for block in self._blocks_with(words) if block <= before // BLOCK]):
            found += self._ids(ours, where, [*ids_of(block), *terms, " ".join(words)], size)
            if 0 <= size <= len(found):
                return found[:size]
        return found

    def _blocks_with(self, words: Sequence[str]) -> list[int]:
        """Returns the blocks to search. If many have no sound list of words, it first lists them again."""
        blocks, unlisted = self._database.read(partial(blocks_with, words=words))
        if len(unlisted) <= _MOST_UNLISTED:
            return blocks
        for first in counted(range(0, len(unlisted), _MOST_UNLISTED)):
            self._database.write(partial(index_words, blocks=unlisted[first : first + _MOST_UNLISTED]))
        return self._database.read(partial(blocks_with, words=words))[0]

    def _ids(self, ours: str, where: str, terms: Sequence[Any], size: int) -> list[int]:
        sql = f"SELECT id FROM log WHERE {ours} AND {where} ORDER BY id DESC LIMIT ?"
        return self._database.read(lambda connection: [id for (id,) in connection.execute(sql, [*terms, size])])

    def _with_ids(self, ids: Sequence[int]) -> Iterator[LogEntry]:
        for first in range(0, len(ids), _AT_A_TIME):
            some = ids[first : first + _AT_A_TIME]
            read = {each.id: each for each in self._entries(f"id IN ({', '.join(map(str, some))})", ())}
            yield from (read[id] for id in some if id in read)

    def creatures(self) -> list[str]:
        ours = f"log_names CROSS JOIN log ON id = entry WHERE name = value AND {self._ours()}"
        return self._distinct("log_names", "name", ours)

    def systems(self) -> list[str]:
        return self._distinct("log", "system", f"log WHERE system = value AND {self._ours()}")

    def _ours(self) -> str:
        """Returns the SQL test for an entry that the open party sees.

        It lists plain ids, which lets the index give the newest entries without a sort.
        """
        party, owners = self._open_party(), []
        if party.sees_unowned:
            gone = f"{_each_value('log', 'party')} AND value NOT IN (SELECT id FROM parties)"
            owners = self._database.read(lambda connection: [row[0] for row in connection.execute(gone)])
        return f"party IN ({', '.join(str(id) for id in (party.id, *owners) if isinstance(id, int))})"

    def _distinct(self, table: str, column: str, rows: str) -> list[str]:
        """Returns each value of a column for which the SQL in `rows` finds a row. That SQL refers to it as `value`."""
        sql = f"{_each_value(table, column)} AND EXISTS (SELECT 1 FROM {rows})"
        return self._database.read(
            lambda connection: sorted((row[0] for row in connection.execute(sql)), key=str.casefold)
        )

    def _entries(self, where: str, terms: Sequence[Any]) -> list[LogEntry]:
        sql = f"SELECT * FROM log WHERE {self._ours()} AND {where}"
        return self._database.read(lambda connection: [read_entry(row) for row in connection.execute(sql, terms)])


def _each_value(table: str, column: str) -> str:
    """Returns SQL that selects each distinct value of a column.

    It hops from one value to the next in an index, where DISTINCT would read every roll's entry there.
    """
    return f"""
        WITH RECURSIVE found (value) AS (
            SELECT min({column}) FROM {table} UNION ALL
            SELECT (SELECT min({column}) FROM {table} WHERE {column} > value) FROM found WHERE value IS NOT NULL)
        SELECT value FROM found WHERE value IS NOT NULL"""


def insert_entry(connection: sqlite3.Connection, entry: LogEntry) -> int:
    columns = entry._asdict() | {
        "time": entry.time.timestamp(),
        "names": json.dumps(entry.names),
        "setup": json.dumps(entry.setup and entry.setup._asdict()),
    }
    del columns["id"]
    id = put_row(connection, "log", columns, "INSERT")
    connection.executemany("INSERT OR IGNORE INTO log_names VALUES (?, ?)", [(name, id) for name in entry.names])
    return id


def _seconds(moment: datetime) -> float:
    """Returns the moment as a timestamp, kept within the years that every platform can convert."""
    return min(max(moment, datetime(1971, 1, 1)), datetime(3000, 1, 1)).timestamp()


def read_entry(row: sqlite3.Row) -> LogEntry:
    names, setup = json.loads(row["names"]), read_setup(row["setup"])
    read: Any = {
        "time": datetime.fromtimestamp(row["time"]),
        "names": tuple(map(str, names)) if isinstance(names, list) else (),
        "setup": setup if setup.system else None,
        "applied": bool(row["applied"]),
    }
    return LogEntry(**(dict(row) | read))
