"""The GM's parties and hazards, as stored. Every change is on disk before it is shown."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from fallgui.campaign.creature import MOST_CREATURES, Creature, read_name
from fallgui.campaign.log import RollLog
from fallgui.campaign.records import Hazard, Party
from fallgui.campaign.rows import (
    add_up_harm,
    creature_row,
    hazard_row,
    read_creature,
    read_creatures,
    read_hazards,
    read_parties,
)
from fallgui.core.creature_sheet import CreatureSheet, Figures, Track
from fallgui.core.errors import InputError
from fallgui.storage import backup
from fallgui.storage.campaign_file import NAME
from fallgui.storage.database import RESTORE_HINT, Database
from fallgui.storage.home import resource
from fallgui.storage.settings import Settings
from fallgui.storage.undo import Change, UndoHistory

Result = TypeVar("Result")
# Once the GM has put a creature of their own in the sample party, one click must not remove it.
_THE_GMS_OWN = {"sample": 0}


class Wound(NamedTuple):
    """What applying a roll does to one creature."""

    before: Figures  # as they must still be
    after: Figures


class HarmChanged(InputError):
    """A roll was worked out for HP, or other figures, that a creature no longer has."""


class Campaign:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.parties: dict[int, Party] = {}
        self.creatures: dict[int, Creature] = {}  # of the open party
        self.hazards: list[Hazard] = []
        self.database = Database(folder / NAME, self._put_back, add_up_harm)
        self.history = UndoHistory(self.database)
        self.log = RollLog(self.database)
        self.settings = Settings(self.database)
        self._wanted: list[int] = [self.settings.get("party", 0)]  # the parties opened, the latest last
        self._loaded = 0  # the party that `creatures` are of
        self._revision = (0, 0)
        self.reload()

    @property
    def party(self) -> Party:
        return self.parties[self._open_party(self.parties)]

    def reload(self) -> None:
        self._revision = self.database.revision()
        self.database.read(self._load)
        if not self.parties:
            self.database.write_stand_in(_first_party)
            self.database.read(self._load)
            if self.party.id > 1 and self.database.saving and not self.database.notices:
                lost = "Your campaign file has lost its parties, so this is the sample party."
                self.database.notices.append(f"{lost} {RESTORE_HINT}")
        self.settings.set("party", self.party.id)

    def refresh(self) -> bool:
        """Takes in what another window has written. True if there was anything."""
        changed = self.database.revision() != self._revision
        if changed:
            self.reload()
        return changed

    def close(self) -> None:
        self.settings.save()
        self.database.close()

    def back_up(self, path: Path) -> None:
        self.settings.save()
        backup.back_up(self.database, path)

    def restore(self, path: Path) -> Path:
        """Replaces the campaign with a backup's. Returns where a backup of what it replaced has been put."""
        self.settings.save()
        kept = backup.restore(self.database, path)
        self.settings.reload()
        self.open_party(self.settings.get("party", 0))
        return kept

    def stored(self, creature: Creature) -> Creature:
        """The creature as it is now, in whichever party. One that is not stored comes back as it was."""
        sql = "SELECT * FROM creatures WHERE id = ?"
        row = self.database.read(lambda connection: connection.execute(sql, (creature.id,)).fetchone())
        return read_creature(dict(row)) if row else creature

    def _open_party(self, parties: Mapping[int, Party]) -> int:
        return next((id for id in reversed(self._wanted) if id in parties), min(parties, default=0))

    def _load(self, connection: sqlite3.Connection) -> None:
        self.history.notice_restore(connection)
        parties = read_parties(connection)
        party = self._open_party(parties)
        creatures, hazards = read_creatures(connection, party), read_hazards(connection)
        self.parties, self.creatures, self.hazards, self._loaded = parties, creatures, hazards, party

    def _put_back(self, rescued: sqlite3.Connection) -> bool:
        """Adds whatever the window is showing and a damaged file has lost."""
        rows = [("parties", party._asdict()) for party in self.parties.values()]
        rows += [
            ("creatures", creature_row(each) | {"id": id, "party": self._loaded}) for id, each in self.creatures.items()
        ]
        rows += [("hazards", hazard_row(each) | {"id": each.id}) for each in self.hazards]
        lost = [
            (table, row)
            for table, row in rows
            if not rescued.execute(f"SELECT 1 FROM {table} WHERE id = ?", (row["id"],)).fetchone()
        ]
        for table, row in lost:
            Change(rescued).insert(table, row)
        return bool(lost)

    def _change(self, label: str, work: Callable[[Change], Result]) -> Result:
        try:
            return self.history.change(label, work)
        finally:
            self.reload()

    def undo(self) -> None:
        try:
            self.history.undo()
        finally:
            self.reload()

    def redo(self) -> None:
        try:
            self.history.redo()
        finally:
            self.reload()

    def open_party(self, id: int) -> None:
        self._wanted.append(id)
        self.reload()

    def new_party(self, name: str, creatures: Sequence[Creature] = ()) -> None:
        name = read_name(name)
        self.open_party(self._change(f"Add {name}", lambda change: _add_party(change, name, creatures)))

    def rename_party(self, name: str) -> None:
        columns, id = {"name": read_name(name), **_THE_GMS_OWN}, self.party.id
        self._change("Rename the party", lambda change: change.update("parties", id, columns))

    def delete_party(self) -> None:
        party = self.party

        def delete(change: Change) -> None:
            for (id,) in change.connection.execute("SELECT id FROM creatures WHERE party = ?", (party.id,)).fetchall():
                change.delete("creatures", id)
            change.delete("parties", party.id)
            if not change.connection.execute("SELECT 1 FROM parties").fetchone():
                _add_party(change, "My party", ())

        self._change(f"Delete {party.name}", delete)

    def add(self, creatures: Sequence[Creature]) -> list[int]:
        label, party = f"Add {creatures[0].name if len(creatures) == 1 else 'creatures'}", self.party.id

        def work(change: Change) -> list[int]:
            change.update("parties", party, _THE_GMS_OWN)
            return _add_creatures(change, party, creatures)

        return self._change(label, work)

    def edit(self, label: str, ids: Iterable[int], edited: Callable[[Creature], Creature]) -> None:
        """`edited` is given each creature as it is stored now, which another window may have edited."""
        chosen = list(ids)

        def work(change: Change) -> None:
            for id in chosen:
                stored = change.row("creatures", id)
                party, changed = stored["party"], creature_row(edited(read_creature(dict(stored))))
                if changed["name"] != stored["name"]:
                    change.update("parties", party, _THE_GMS_OWN)
                change.update("creatures", id, changed)

        self._change(label, work)

    def delete(self, id: int) -> None:
        self._change(f"Delete {self.creatures[id].name}", lambda change: change.delete("creatures", id))

    def heal(self, ids: Iterable[int], track: Track, points: int) -> None:
        self.edit("Heal", ids, lambda each: each.with_figures({track.name: track.healed(each.all_figures, points)}))

    def rest(self, sheet: CreatureSheet) -> None:
        """It mends that game's tracks and conditions, and no other game's."""
        self.edit("Full rest", self.creatures, lambda each: each.with_figures(sheet.rested(each.all_figures)))

    def tick(self, ticks: Mapping[int, bool]) -> None:
        rows = [(ticked, id) for id, ticked in ticks.items()]
        self.database.write(
            lambda connection: connection.executemany("UPDATE creatures SET ticked = ? WHERE id = ?", rows)
        )
        self.reload()

    def apply(self, entry: int, wounds: Mapping[int, Wound]) -> None:
        """Writes each creature's harm and marks the log entry, in one transaction."""

        def work(change: Change) -> None:
            if change.row("log", entry)["applied"]:
                raise InputError("That roll has already been applied.")
            for id, (before, after) in wounds.items():
                creature = read_creature(change.row("creatures", id))
                if any(creature.all_figures[name] != value for name, value in before.items()):
                    raise HarmChanged(f"{creature.name} has changed since the roll.")
                change.update("creatures", id, creature_row(creature.with_figures(after)))
            change.update("log", entry, {"applied": 1})

        self._change("Apply the roll", work)

    def save_hazard(self, hazard: Hazard) -> None:
        row = hazard_row(hazard._replace(name=read_name(hazard.name)))
        if hazard.id:
            self._change(f"Edit {hazard.name}", lambda change: change.update("hazards", hazard.id, row))
        else:
            self._change(f"Save {hazard.name}", lambda change: change.insert("hazards", row))

    def delete_hazard(self, hazard: Hazard) -> None:
        self._change(f"Delete {hazard.name}", lambda change: change.delete("hazards", hazard.id))


def _add_creatures(change: Change, party: int, creatures: Sequence[Creature]) -> list[int]:
    (present,) = change.connection.execute("SELECT count(*) FROM creatures WHERE party = ?", (party,)).fetchone()
    if present + len(creatures) > MOST_CREATURES:
        raise InputError(f"The limit is {MOST_CREATURES:,} creatures in a party.")
    return [change.insert("creatures", creature_row(creature) | {"party": party}) for creature in creatures]


def _add_party(change: Change, name: str, creatures: Sequence[Creature], sample: bool = False) -> int:
    id = change.insert("parties", {"name": name, "sample": sample})
    _add_creatures(change, id, creatures)
    return id


def _first_party(connection: sqlite3.Connection) -> None:
    if not connection.execute("SELECT 1 FROM parties").fetchone():
        sample = json.loads(resource("sample-party.json").read_bytes())
        _add_party(Change(connection), "Sample party", [Creature(**each) for each in sample], sample=True)
