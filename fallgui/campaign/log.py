"""The roll log. It is read a page at a time and filtered in SQL, so its length costs nothing."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from datetime import date, datetime, time
from typing import Any, NamedTuple

from fallgui.campaign.records import LogEntry, Party, read_setup
from fallgui.storage.database import Database

_NEWEST = 2**62
# It hops from one party to the next in the index, where DISTINCT would read every roll's entry there.
_GONE_PARTIES = """
    WITH RECURSIVE owners (id) AS (
        SELECT min(party) FROM log UNION ALL SELECT (SELECT min(party) FROM log WHERE party > owners.id) FROM owners
        WHERE id IS NOT NULL)
    SELECT id FROM owners WHERE id NOT IN (SELECT id FROM parties)"""
_SEARCHED = "system || ' ' || title || ' ' || result || ' ' || working || ' ' || note"


class LogFilter(NamedTuple):
    text: str = ""
    creature: str = ""
    system: str = ""


class RollLog:
    """It adds to, and shows, the rolls of the party that is open."""

    def __init__(self, database: Database, open_party: Callable[[], Party]) -> None:
        self._database, self._open_party = database, open_party

    def add(self, entry: LogEntry) -> int:
        entry = entry._replace(party=self._open_party().id)
        return self._database.write(lambda connection: insert_entry(connection, entry))

    def rework(self, id: int, entry: LogEntry) -> None:
        """The same dice have come to another result. One that has been applied stays as it was applied."""
        sql = "UPDATE log SET result = ?, working = ?, replay = ? WHERE id = ? AND NOT applied"
        self._database.write(
            lambda connection: connection.execute(sql, (entry.result, entry.working, entry.replay, id))
        )

    def set_note(self, id: int, note: str) -> None:
        self._database.write(lambda connection: connection.execute("UPDATE log SET note = ? WHERE id = ?", (note, id)))

    def entry(self, id: int) -> LogEntry | None:
        return next(iter(self._entries("id = ?", [id])), None)

    def page(self, only: LogFilter, size: int = -1, before: int = _NEWEST) -> list[LogEntry]:
        """Newest first, from below the id `before`. A size of -1 is all of them."""
        tests, terms = ["id < ?"], list[Any]([before])
        if only.system:
            tests.append("system = ?")
            terms.append(only.system)
        if only.creature:
            tests.append("id IN (SELECT entry FROM log_names WHERE name = ?)")
            terms.append(only.creature)
        if words := dict.fromkeys(only.text.casefold().split()):
            tests.append(f"mentions(CAST({_SEARCHED} AS BLOB), ?)")
            terms.append(" ".join(words))
        return self._entries(f"{' AND '.join(tests)} ORDER BY id DESC LIMIT ?", [*terms, size])

    def between(self, first: date, last: date) -> list[LogEntry]:
        """Oldest first, both days included."""
        ends = [_seconds(datetime.combine(first, time.min)), _seconds(datetime.combine(last, time.max))]
        return self._entries("time BETWEEN ? AND ? ORDER BY id", ends)

    def creatures(self) -> list[str]:
        return self._distinct(
            f"SELECT DISTINCT name FROM log_names WHERE entry IN (SELECT id FROM log WHERE {self._ours()})"
        )

    def systems(self) -> list[str]:
        return self._distinct(f"SELECT DISTINCT system FROM log WHERE {self._ours()}")

    def _ours(self) -> str:
        """The test for an entry that the party sees. Plain ids let the index give the newest without a sort."""
        party, owners = self._open_party(), []
        if party.sees_unowned:
            owners = self._database.read(lambda connection: [row[0] for row in connection.execute(_GONE_PARTIES)])
        return f"party IN ({', '.join(str(id) for id in (party.id, *owners) if isinstance(id, int))})"

    def _distinct(self, sql: str) -> list[str]:
        return self._database.read(
            lambda connection: sorted((row[0] for row in connection.execute(sql)), key=str.casefold)
        )

    def _entries(self, where: str, terms: Sequence[Any]) -> list[LogEntry]:
        sql = f"SELECT * FROM log WHERE {self._ours()} AND {where}"
        return self._database.read(lambda connection: [read_entry(row) for row in connection.execute(sql, terms)])


def insert_entry(connection: sqlite3.Connection, entry: LogEntry) -> int:
    columns = entry._asdict() | {
        "time": entry.time.timestamp(),
        "names": json.dumps(entry.names),
        "setup": json.dumps(entry.setup and entry.setup._asdict()),
    }
    del columns["id"]
    sql = f"INSERT INTO log ({', '.join(columns)}) VALUES ({', '.join(f':{name}' for name in columns)})"
    id = connection.execute(sql, columns).lastrowid or 0
    connection.executemany("INSERT OR IGNORE INTO log_names VALUES (?, ?)", [(name, id) for name in entry.names])
    return id


def _seconds(moment: datetime) -> float:
    """Kept within the years that every platform can convert."""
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
