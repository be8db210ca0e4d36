"""The GM's parties and hazards, as stored. Every change is on disk before it is shown."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from operator import call
from pathlib import Path

from fallgui.campaign.carried import gained
from fallgui.campaign.creature import MOST_CREATURES, Creature, read_name
from fallgui.campaign.log import RollLog
from fallgui.campaign.merging import add_up_harm, with_changes
from fallgui.campaign.records import Hazard, Party
from fallgui.campaign.rows import (
    creature_row,
    hazard_row,
    read_creature,
    read_creatures,
    read_hazards,
    read_parties,
)
from fallgui.campaign.track_log import changes_entry
from fallgui.core.errors import InputError
from fallgui.core.progress import Waiter
from fallgui.core.rules import Injury
from fallgui.storage.campaign_file import NAME
from fallgui.storage.connections import Result
from fallgui.storage.database import RESTORE_HINT, Database
from fallgui.storage.home import resource
from fallgui.storage.json_values import FIGURE, Row
from fallgui.storage.schema import era_of
from fallgui.storage.settings import Settings
from fallgui.storage.undo import Change, UndoHistory, UndoStep
from fallgui.systems.games import played_game

# Once the GM has put a creature of their own in the sample party, one click must not remove it.
_THE_GMS_OWN = {"sample": 0}
_UNTOLD = "untold-notices"


class Campaign:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.parties: dict[int, Party] = {}
        self.creatures: dict[int, Creature] = {}  # of the open party
        self._hazards: list[Hazard] = []  # of every party
        self._loaded = 0  # the party that `creatures` are of
        self.database = Database(folder / NAME, _first_party, add_up_harm)
        self.history = UndoHistory(self.database)
        self.log = RollLog(self.database, lambda: self.party)
        self.settings = Settings(self.database)
        self._wanted: list[int] = []  # the parties opened, the latest last
        self._revision = 0
        self._source: object = None  # the file's lineage, and the last restore in it
        self.era = 0  # counts the times that a backup or another file has taken the campaign's place
        self.reload()
        self.database.notices += self.settings.names(_UNTOLD)
        self.settings.set(_UNTOLD, None)

    @property
    def party(self) -> Party:
        return self.parties[self._loaded]

    @property
    def hazards(self) -> list[Hazard]:
        """Returns the hazards that the open party sees, in the GM's order, with those of each dungeon together."""
        party = self.party
        seen = [
            each
            for each in self._hazards
            if each.party == party.id or (party.sees_unowned and each.party not in self.parties)
        ]
        dungeons = list(dict.fromkeys(each.dungeon for each in seen))
        return sorted(seen, key=lambda each: dungeons.index(each.dungeon))

    def reload(self) -> None:
        self._revision = self.database.revision()
        if (source := (self.database.generation, self.database.read(era_of))) != self._source:
            self._source, self.era = source, self.era + 1
            self.history.clear()
            self.settings.reload()
            self._wanted = [self.settings.get("party", 0)]
        self.database.read(self._load)
        if not self.parties:
            self.database.write(_first_party)
            self.database.read(self._load)
            lost = "Your campaign file has lost its parties, so this is the sample party."
            self.database.notices.append(f"{lost} {RESTORE_HINT}")
        self.settings.set("party", self.party.id)

    def start_again(self) -> None:
        """Takes up the campaign as if it had just been opened, with its own settings and nothing to undo."""
        self._source = None
        self.reload()

    def refresh(self) -> bool:
        """Takes in what another window has written, and returns whether there was anything."""
        changed = self.database.revision() != self._revision
        if changed:
            self.reload()
        return changed

    def close(self) -> None:
        """Closes the campaign. Anything that the GM should be told of its last save waits for the next start."""
        database, told = self.database, len(self.database.notices)
        self.settings.save()
        database.finish()
        if untold := database.notices[told:]:
            self.settings.set(_UNTOLD, untold)
            self.settings.save()
        database.close()

    def back_up(self, path: Path, wait: Waiter[None] = call) -> None:
        from fallgui.storage import backup  # only now, to keep the start quick

        self.settings.save()
        wait(partial(backup.back_up, self.database, path))

    def restore(self, path: Path, wait: Waiter[Path] = call) -> Path:
        """Replaces the campaign with a backup's. Returns where a backup of what it replaced has been put."""
        from fallgui.storage import backup

        self.settings.save()
        kept = wait(partial(backup.restore, self.database, path))
        self.reload()
        return kept

    def _open_party(self, parties: Mapping[int, Party]) -> int:
        return next((id for id in reversed(self._wanted) if id in parties), min(parties, default=0))

    def _load(self, connection: sqlite3.Connection) -> None:
        parties = read_parties(connection)
        party = self._open_party(parties)
        creatures, hazards = read_creatures(connection, party), read_hazards(connection)
        self.parties, self.creatures, self._hazards, self._loaded = parties, creatures, hazards, party
        self.party_settings = self.settings.of_party(party)

    def _change(self, label: str, work: Callable[[Change], Result], *, in_the_party: bool = True) -> Result:
        try:
            return self.history.change(label, work, self.party.id if in_the_party else 0)
        finally:
            self.reload()

    def undo(self) -> None:
        self._go_back(self.history.done, self.history.undo)

    def redo(self) -> None:
        self._go_back(self.history.undone, self.history.redo)

    def _go_back(self, steps: Sequence[UndoStep], reverse: Callable[[], None]) -> None:
        """Undoes or redoes the last step, and opens that step's party so that nothing changes out of sight."""
        if steps and steps[-1].party not in (0, self.party.id):
            self._wanted.append(steps[-1].party)
        try:
            reverse()
        finally:
            self.reload()

    def open_party(self, id: int) -> None:
        self._wanted.append(id)
        self.reload()

    def new_party(self, name: str, creatures: Sequence[Creature] = (), game: str = "") -> None:
        row = {"name": read_name(name), "game": game}
        self.open_party(
            self._change(f"Add {row['name']}", lambda change: _add_party(change, row, creatures), in_the_party=False)
        )

    def set_game(self, game: str) -> None:
        # It goes on seeing whatever hazards and rolls it saw.
        columns, id = {"game": game, "keeps_unowned": self.party.sees_unowned}, self.party.id
        self._change("Change the party's game", lambda change: change.update("parties", id, columns))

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
                _add_party(change, {"name": "My party"}, ())

        self._change(f"Delete {party.name}", delete)

    def add(self, creatures: Sequence[Creature], ticks: Mapping[int, bool] | None = None) -> list[int]:
        """Adds creatures and returns their ids. `ticks` are set on those already there, in the same undo step."""
        label, party = f"Add {creatures[0].name if len(creatures) == 1 else 'creatures'}", self.party.id

        def work(change: Change) -> list[int]:
            if any(each.in_party for each in creatures):
                change.update("parties", party, _THE_GMS_OWN)
            _tick(change, ticks or {})
            return _add_creatures(change, party, creatures)

        return self._change(label, work)

    def edit(self, label: str, ids: Iterable[int], edited: Callable[[Creature], Creature], working: str = "") -> None:
        """Replaces each creature with what `edited` makes of it, as one undo step, and logs any change to a track.

        `edited` is given the creature as it is stored now, since another window may have changed it.
        """
        chosen = list(ids)

        def work(change: Change) -> None:
            self._log_the_tracks(change, label, [_edit(change, id, edited) for id in chosen], working)

        self._change(label, work)

    def _log_the_tracks(
        self, change: Change, label: str, changed: Sequence[tuple[Creature, Creature]], working: str = ""
    ) -> None:
        if entry := changes_entry(label, changed, played_game(self.party.game), working):
            change.update("log", self.log.add_in(change.connection, entry), {"applied": 1})  # so that undoing it shows

    def take_in(self, creatures: Sequence[Creature], previewed: Mapping[int, Creature]) -> list[int]:
        """Stores an import as one undo step, and returns the ids of the new creatures.

        A creature that already has an id updates the stored one, in just what differs from how it was `previewed`.
        """
        party, by_id = self.party.id, {each.id: each for each in creatures if each.id}

        def work(change: Change) -> list[int]:
            change.update("parties", party, _THE_GMS_OWN)
            changed = [
                _edit(change, id, lambda now: with_changes(now, previewed[now.id], by_id[now.id])) for id in by_id
            ]
            self._log_the_tracks(change, "Import", changed)
            return _add_creatures(change, party, [each for each in creatures if not each.id])

        return self._change("Import", work)

    def delete(self, label: str, ids: Sequence[int], ticks: Mapping[int, bool] | None = None) -> None:
        """Deletes creatures. `ticks` are set on those who remain, in the same undo step."""

        def work(change: Change) -> None:
            _tick(change, ticks or {})
            for id in ids:
                change.delete("creatures", id)

        self._change(label, work)

    def tick(self, ticks: Mapping[int, bool]) -> None:
        self._set("ticked", ticks)

    def choose(self, creatures: Iterable[Creature]) -> None:
        """Stores the creatures' choices for the next fall."""
        self._set("choices", {each.id: creature_row(each)["choices"] for each in creatures})

    def _set(self, column: str, by_id: Mapping[int, object]) -> None:
        """Writes one column of each creature, without making a step that can be undone."""
        sql, rows = f"UPDATE creatures SET {column} = ? WHERE id = ?", [(value, id) for id, value in by_id.items()]
        if rows:
            self.database.write(lambda connection: connection.executemany(sql, rows))
            self.reload()

    def apply(self, entry: int, injuries: Mapping[int, Injury], label: str = "Apply the roll") -> None:
        """Writes each creature's harm and marks the log entry, in one transaction."""

        def work(change: Change) -> None:
            if change.row("log", entry)["applied"]:
                raise InputError("That roll has already been applied.")
            for id, injury in injuries.items():
                creature = read_creature(change.row("creatures", id))
                if any(creature.all_figures[name] != value for name, value in injury.before.items()):
                    raise InputError(f"{creature.name} has changed since the roll.")
                after = {**injury.after, **gained(creature.figures, injury.gains)}
                change.update("creatures", id, creature_row(creature.with_figures(after)))
            change.update("log", entry, {"applied": 1, "replay": ""})  # an undo brings the replay back

        self._change(label, work)

    def save_hazard(self, hazard: Hazard) -> None:
        if not hazard.id:
            hazard = hazard._replace(
                party=self.party.id, place=max((each.place for each in self._hazards), default=0) + 1
            )
        row = hazard_row(
            hazard._replace(name=read_name(hazard.name), dungeon=hazard.dungeon.strip() and read_name(hazard.dungeon))
        )
        if hazard.id:
            self._change(f"Edit {hazard.name}", lambda change: change.update("hazards", hazard.id, row))
        else:
            self._change(f"Save {hazard.name}", lambda change: change.insert("hazards", row))

    def order_hazards(self, ids: Sequence[int]) -> None:
        def work(change: Change) -> None:
            for place, id in enumerate(ids, 1):
                change.update("hazards", id, {"place": place})

        self._change("Move a hazard", work)

    def delete_hazard(self, hazard: Hazard) -> None:
        self._change(f"Delete {hazard.name}", lambda change: change.delete("hazards", hazard.id))


def _edit(change: Change, id: int, edited: Callable[[Creature], Creature]) -> tuple[Creature, Creature]:
    stored = change.row("creatures", id)
    before = read_creature(stored)
    after = edited(before)
    if after.name != before.name:
        change.update("parties", stored["party"], _THE_GMS_OWN)
    gone = {FIGURE + name: None for name in before.figures.keys() - after.figures.keys()}
    change.update("creatures", id, creature_row(after) | gone)
    return before, after


def _tick(change: Change, ticks: Mapping[int, bool]) -> None:
    for id, ticked in ticks.items():
        change.update("creatures", id, {"ticked": ticked})


def _add_creatures(change: Change, party: int, creatures: Sequence[Creature]) -> list[int]:
    (present,) = change.connection.execute("SELECT count(*) FROM creatures WHERE party = ?", (party,)).fetchone()
    if present + len(creatures) > MOST_CREATURES:
        raise InputError(f"The limit is {MOST_CREATURES:,} creatures in a party.")
    return [change.insert("creatures", creature_row(creature) | {"party": party}) for creature in creatures]


def _add_party(change: Change, row: Row, creatures: Sequence[Creature]) -> int:
    id = change.insert("parties", row)
    _add_creatures(change, id, creatures)
    return id


def _first_party(connection: sqlite3.Connection) -> None:
    if not connection.execute("SELECT 1 FROM parties").fetchone():
        sample = json.loads(resource("sample-party.json").read_bytes())
        _add_party(Change(connection), {"name": "Sample party", "sample": True}, [Creature(**each) for each in sample])
