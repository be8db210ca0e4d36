"""Keeping one copy of a campaign the same as another, row by row."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from functools import cache
from typing import Any, NamedTuple

from fallgui.storage.formats import blank, layout

Key = tuple[Any, ...]  # a row's table, and then its primary key


class StoredRow(NamedTuple):
    key: Key
    values: tuple[Any, ...] | None  # None if it has been deleted


@cache
def _key_columns() -> dict[str, list[str]]:
    with closing(blank()) as empty:
        sql = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
        return {table: [name for (name,) in empty.execute(sql, (table,))] for table in layout()}


def note_changes(campaign: sqlite3.Connection, most: int) -> set[Key]:
    """Returns a set, to which the key of each row is added whenever this connection changes it.

    It stops growing once it has more than `most`.
    """
    changed: set[Key] = set()
    campaign.create_function("note_change", -1, lambda *key: changed.add(key) if len(changed) <= most else None)
    for table, names in _key_columns().items():
        for event, row in (("INSERT", "NEW"), ("UPDATE", "NEW"), ("DELETE", "OLD")):
            key = ", ".join(f"{row}.{name}" for name in names)
            campaign.execute(
                f"CREATE TEMP TRIGGER change_{event}_{table} AFTER {event} ON {table} "
                f"BEGIN SELECT note_change('{table}', {key}); END"
            )
    return changed


def rows_of(campaign: sqlite3.Connection, keys: Iterable[Key]) -> list[StoredRow]:
    """Reads the rows in the order of their tables, so that an index comes after the rows whose triggers change it."""
    tables, rows = list(layout()), []
    for key in sorted(keys, key=lambda key: tables.index(key[0])):
        found = campaign.execute(f"SELECT * FROM {_where(key[0])}", key[1:]).fetchone()
        rows.append(StoredRow(key, found and tuple(found)))
    return rows


def put_rows(campaign: sqlite3.Connection, rows: Iterable[StoredRow]) -> None:
    """Writes rows that were read from another copy. The caller holds the transaction."""
    campaign.execute("PRAGMA defer_foreign_keys = ON")
    for (table, *key), values in rows:
        if values is None:
            campaign.execute(f"DELETE FROM {_where(table)}", key)
        else:
            campaign.execute(f"REPLACE INTO {table} VALUES ({','.join('?' * len(values))})", values)


def _where(table: str) -> str:
    return f"{table} WHERE {' AND '.join(f'{name} = ?' for name in _key_columns()[table])}"
