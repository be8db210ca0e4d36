"""What the GM does while the campaign's file cannot be written, and writing it there afterwards.

Play goes on in a copy in memory. Only the rows that change are written back, so whatever another window has
stored meanwhile is kept too.
"""

import json
import sqlite3
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from fallgui.storage import schema
from fallgui.storage.connections import put_row
from fallgui.storage.formats import layout
from fallgui.storage.json_values import Row, of_kind, packed, unpacked
from fallgui.storage.stamps import Stamp, has_passed

# Given a creature's unpacked row as it was, as this window and the other left it, and as merged so far, and whether
# both applied the same roll to it. It returns the tracks with the harm from both, and what to tell the GM.
AddUp = Callable[[Row, Row, Row, Row, bool], tuple[Row, str]]


_RESCUED = "rescued"  # a setting with the names of the last rescue copies that the campaign has dealt with


class Basis(NamedTuple):
    """The state of the campaign to which the changes were made."""

    stamp: Stamp | None  # None if it could not be read
    era: str | None


class Unsaved:
    def __init__(self, memory: sqlite3.Connection, basis: Basis, before: dict[tuple[str, Any], Row | None]) -> None:
        self.memory, self.basis = memory, basis
        self.before = before  # each changed row as it was, by table and key; None for a new row
        self.recent: set[tuple[str, Any]] = set()  # those that the rescue copy has yet to take

    @property
    def has_work(self) -> bool:
        return any(table != "settings" for table, _ in self.before)

    def watch(self, memory: sqlite3.Connection) -> None:
        """From now on, notes how each row of that copy stood before it first changed."""
        self.memory = memory
        memory.create_function("note_row", -1, self._note)
        for table, names in _tables().items():
            old = ", ".join(f"OLD.{name}" for name in names)
            for event, values in (("INSERT", f"NEW.{names[0]}"), ("UPDATE", old), ("DELETE", old)):
                memory.execute(
                    f"CREATE TEMP TRIGGER note_{event}_{table} AFTER {event} ON {table} "
                    f"BEGIN SELECT note_row('{table}', {values}); END"
                )

    def stop_watching(self) -> None:
        for (name,) in self.memory.execute("SELECT name FROM sqlite_temp_master WHERE type = 'trigger'").fetchall():
            self.memory.execute(f"DROP TRIGGER temp.{name}")

    def _note(self, table: str, *values: Any) -> None:
        row = dict(zip(layout()[table], values, strict=True)) if len(values) > 1 else None
        self.before.setdefault((table, values[0]), row)
        self.recent.add((table, values[0]))

    def reserve_ids(self) -> None:
        """Makes new ids count on from the time in microseconds, so that no other window gives out the same ones."""
        for table, names in _tables().items():
            if names[0] == "id":
                schema.retire_ids(self.memory, table, time.time_ns() // 1000)

    def forget(self) -> None:
        """Forgets the changes so far, so that they are not written to the file."""
        self.before.clear()
        self.recent.clear()

    def belongs_in(self, file: sqlite3.Connection) -> bool:
        """Returns whether the changes can be written to this file.

        They cannot if it now holds a backup or another campaign, in which the same id may mean a different row.
        """
        stamp, era = self.basis
        return stamp is None or (has_passed(file, stamp) and schema.era_of(file) == era)

    def write_to(self, file: sqlite3.Connection, add_up: AddUp, rescue_copy: str | None) -> list[str]:
        """Writes the changes to the file, and returns a notice for each row that another window changed as well.

        The caller holds the transaction. The file notes the name of their rescue copy, so that it never counts twice.
        """
        file.execute("PRAGMA defer_foreign_keys = ON")  # a deleted party may yet come back
        if rescue_copy:
            note_rescued(file, rescue_copy)
        notices, hurt_twice = [], self._in_a_roll_that_both_applied(file)
        for (table, key), before in self.before.items():
            mine, theirs = _row(self.memory, table, key), _row(file, table, key)
            if mine == before:
                continue
            if mine is None:
                if theirs == before:  # one that has been edited since is kept
                    file.execute(f"DELETE FROM {table} WHERE {layout()[table][0]} = ?", (key,))
            elif before is None or theirs is None or table == "settings":
                put_row(file, table, mine)
            else:
                rows = unpacked(before), unpacked(mine), unpacked(theirs)
                notices += _merge(file, table, rows, add_up, mine.get("name") in hurt_twice)
            if table == "log":
                file.execute(f"{schema.INDEX_NAMES} WHERE log.id = ?", (key,))
        self._bring_back_parties(file)
        return notices

    def _in_a_roll_that_both_applied(self, file: sqlite3.Connection) -> set[str]:
        names = set()
        for (table, id), before in self.before.items():
            both = (_row(each, table, id) or {} for each in (self.memory, file))
            if table == "log" and before and not before["applied"] and all(row.get("applied") for row in both):
                names |= set(map(str, of_kind(json.loads(before["names"]), [])))
        return names

    def _bring_back_parties(self, file: sqlite3.Connection) -> None:
        """Puts back, whole, any party that one window deleted while the other played on in it."""
        lost = "SELECT DISTINCT party FROM creatures WHERE party NOT IN (SELECT id FROM parties)"
        for (id,) in file.execute(lost).fetchall():
            if party := _row(self.memory, "parties", id) or self.before.get(("parties", id)):
                put_row(file, "parties", party)
            for creature in self.memory.execute("SELECT * FROM creatures WHERE party = ?", (id,)).fetchall():
                put_row(file, "creatures", dict(creature))


def note_rescued(campaign: sqlite3.Connection, name: str) -> None:
    put_row(campaign, "settings", {"key": _RESCUED, "value": json.dumps([*rescued_into(campaign)[-50:], name])})


def rescued_into(campaign: sqlite3.Connection) -> list[str]:
    names: list[str] = of_kind(json.loads((_row(campaign, "settings", _RESCUED) or {}).get("value", "[]")), [])
    return names


def _tables() -> dict[str, list[str]]:
    """Returns the columns of each table that is not an index. A table's first column is its key."""
    return {table: names for table, names in layout().items() if table not in schema.INDEXES}


def _row(connection: sqlite3.Connection, table: str, key: Any) -> Row | None:
    found = connection.execute(f"SELECT * FROM {table} WHERE {layout()[table][0]} = ?", (key,)).fetchone()
    return dict(found) if found else None


def _merge(file: sqlite3.Connection, table: str, rows: Sequence[Row], add_up: AddUp, same_roll: bool) -> list[str]:
    """Writes a row that both windows have, and returns a notice if their changes met.

    Each column takes the value of whichever window changed it, and this window's if both did. A creature's tracks count
    the harm from both.
    """
    before, mine, theirs = rows
    changed = {name: mine.get(name) for name in mine.keys() | before.keys() if mine.get(name) != before.get(name)}
    merged = theirs | changed
    clash = any(theirs.get(name) not in (before.get(name), value) for name, value in changed.items())
    tracks, added = add_up(before, mine, theirs, merged, same_roll) if table == "creatures" else ({}, "")
    put_row(file, table, packed(table, merged | tracks))
    if not clash and not added:
        return []
    name, outcome = mine.get("name") or mine["title"], added or "The change that had not been saved is kept."
    return [f"{name} was changed both while saving was off and in the saved campaign. {outcome}"]
