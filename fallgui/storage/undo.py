"""Undo and redo, row by row, so that neither overwrites what another window has done since."""

import sqlite3
from collections.abc import Callable
from typing import NamedTuple

from fallgui.core.errors import InputError
from fallgui.storage.connections import Result, put_row
from fallgui.storage.database import Database
from fallgui.storage.json_values import Row, packed, unpacked


class Edit(NamedTuple):
    """One change to a table: a whole row that was added or deleted, or just the columns that changed."""

    table: str
    id: int
    before: Row | None
    after: Row | None


class UndoStep(NamedTuple):
    label: str
    edits: list[Edit]
    party: int = 0  # the one that must be open for the GM to see it


class Change:
    """Writes rows inside a transaction, and remembers how to take each one back. Its rows are unpacked."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.edits: list[Edit] = []

    def row(self, table: str, id: int) -> Row:
        found = self.connection.execute(f"SELECT * FROM {table} WHERE id = ?", (id,)).fetchone()
        if found is None:
            raise InputError("That has been deleted, perhaps in another window.")
        return unpacked(dict(found))

    def insert(self, table: str, row: Row) -> int:
        id = put_row(self.connection, table, packed(table, row), "INSERT")
        self.edits.append(Edit(table, id, None, self.row(table, id)))
        return id

    def update(self, table: str, id: int, columns: Row) -> None:
        before = self.row(table, id)
        if after := {name: value for name, value in columns.items() if before.get(name) != value}:
            row = packed(table, before | after)
            del row["id"]
            sql = f"UPDATE {table} SET {','.join(f'{name} = ?' for name in row)} WHERE id = ?"
            self.connection.execute(sql, (*row.values(), id))
            self.edits.append(Edit(table, id, {name: before.get(name) for name in after}, after))

    def delete(self, table: str, id: int) -> None:
        self.edits.append(Edit(table, id, self.row(table, id), None))
        self.connection.execute(f"DELETE FROM {table} WHERE id = ?", (id,))

    def take_back(self, step: UndoStep) -> None:
        for table, id, before, after in reversed(step.edits):
            if after is None:
                self.insert(table, before or {})
                continue
            now = self.row(table, id)
            # A tick or a choice is not an edit, and does not stand in the way of an undo.
            if any(now.get(name) != value for name, value in after.items() if name not in ("ticked", "choices")):
                raise InputError("It has been changed in another window since.")
            if before is None:
                self.delete(table, id)
            else:
                self.update(table, id, before)


class UndoHistory:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []

    def clear(self) -> None:
        """Forgets the steps, which were taken in a campaign that has since been replaced."""
        self.done.clear()
        self.undone.clear()

    def forget_undone(self, table: str, id: int) -> None:
        """Ends Redo, if any of its steps would write that row."""
        if any(edit[:2] == (table, id) for step in self.undone for edit in step.edits):
            self.undone.clear()

    def change(self, label: str, work: Callable[[Change], Result], party: int = 0) -> Result:
        """Does the work in one transaction, records it as one step to undo, and returns its result."""
        result, edits = self._write(work)
        if edits:
            self.done.append(UndoStep(label, edits, party))
            self.undone.clear()
        return result

    def undo(self) -> None:
        self._reverse("undo", self.done, self.undone)

    def redo(self) -> None:
        self._reverse("redo", self.undone, self.done)

    def _reverse(self, verb: str, source: list[UndoStep], other: list[UndoStep]) -> None:
        if source:
            step = source.pop()
            try:
                other.append(step._replace(edits=self._write(lambda change: change.take_back(step))[1]))
            except InputError as error:
                raise InputError(f'Cannot {verb} "{step.label}". {error}') from error

    def _write(self, work: Callable[[Change], Result]) -> tuple[Result, list[Edit]]:
        def written(connection: sqlite3.Connection) -> tuple[Result, list[Edit]]:
            change = Change(connection)
            return work(change), change.edits

        try:
            return self._database.write(written)
        except sqlite3.IntegrityError as error:
            raise InputError("The party has been changed in another window.") from error
