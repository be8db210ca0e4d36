"""The party as rows and columns, with each creature's chance in the system in play."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)

from fallgui.campaign.creature import Creature, read_name
from fallgui.core.errors import InputError
from fallgui.core.units import GRID
from fallgui.play.situation import SOMEONE
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.report import words
from fallgui.systems.shared import SHEET

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
COLUMNS = {
    "name": "Name", "bar": "HP", "down": "Down",
    "hp": "HP", "max_hp": "Max", "temp_hp": "Tmp", "dex": "Dex", "con": "Con", "level": "Lvl", "size": "Size",
}  # fmt: skip
KEYS = list(COLUMNS)
_ROLES = frozenset(
    role.value
    for role in (
        Role.DisplayRole,
        Role.EditRole,
        Role.CheckStateRole,
        Role.ToolTipRole,
        Role.TextAlignmentRole,
    )
)


def edited(creature: Creature, key: str, text: str) -> Creature:
    """The HP bar also takes `27/32`."""
    if key == "name":
        return replace(creature, name=read_name(text))
    if key == "bar":
        text, slash, most = text.partition("/")
        creature, key = edited(creature, "max_hp", most) if slash else creature, "hp"
    return creature.with_stat(key, SHEET[key].read(text, GRID))


class PartyModel(QAbstractTableModel):
    refused = Signal(str)  # with no text, once an edit has gone through

    def __init__(self, hub: AppModel) -> None:
        super().__init__(hub)
        self.hub = hub
        self.ids = list(hub.campaign.creatures)
        self._down: dict[int, tuple[str, str]] = {}  # worked out only for the rows that are looked at
        hub.stored.connect(self._reload)
        hub.changed.connect(self._refresh)

    def _reload(self) -> None:
        if self.ids != list(self.hub.campaign.creatures):
            self.beginResetModel()
            self.ids = list(self.hub.campaign.creatures)
            self.endResetModel()

    def _refresh(self) -> None:
        hub, rows = self.hub, range(len(self.ids))
        first, last = "down" if hub.dragging else "name", "down"
        if hub.situation.draft and hub.situation.draft.id in self.ids:
            first, last = "bar", "size"
            if hub.situation.draft == hub.situation.focus:  # nobody else's odds depend on it
                rows = range(row := self.ids.index(hub.situation.draft.id), row + 1)
        for row in rows:
            self._down.pop(self.ids[row], None)
        if rows:
            ends = (rows[0], KEYS.index(first)), (rows[-1], KEYS.index(last if hub.dragging else "size"))
            self.dataChanged.emit(self.index(*ends[0]), self.index(*ends[1]))

    def creature(self, row: int) -> Creature:
        return self.hub.situation.creature(self.ids[row])

    def _chance(self, creature: Creature) -> tuple[str, str]:
        """Its chance of going down in the system in play, and a tooltip."""
        if creature.id not in self._down:
            system = self.hub.system
            try:
                odds = next(
                    iter(system.odds(system.prepare(self.hub.situation.values(system, creature))).values()), None
                )
            except InputError as error:
                self._down[creature.id] = "?", str(error)
            else:
                dead = words.chance(odds.chances["dead"]) if odds else ""
                self._down[creature.id] = (words.chance(odds.chances["down"]), f"Dead: {dead}") if odds else ("", "")
        return self._down[creature.id]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.ids)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(KEYS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return COLUMNS[KEYS[section]] if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flag, key = Qt.ItemFlag, KEYS[index.column()]
        flags = flag.ItemIsEnabled | flag.ItemIsSelectable
        return (
            flags
            if key == "down"
            else flags | flag.ItemIsEditable | (flag.ItemIsUserCheckable if key == "name" else flags)
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in _ROLES:
            return None
        creature, key = self.creature(index.row()), KEYS[index.column()]
        if role == Role.CheckStateRole:
            falls = creature.ticked and self.hub.situation.focus.id != SOMEONE
            return None if key != "name" else Qt.CheckState.Checked if falls else Qt.CheckState.Unchecked
        if role == Role.TextAlignmentRole:
            return None if key == "name" else Qt.AlignmentFlag.AlignCenter
        if role == Role.ToolTipRole:
            return widgets.tooltip(self._chance(creature)[1] if key == "down" else creature.name)
        if role == Role.EditRole and key in ("bar", "size"):
            return creature.size if key == "size" else f"{creature.hp}/{creature.max_hp}"
        return self.text(creature, key)

    def text(self, creature: Creature, key: str) -> str:
        if key == "bar":
            return f"{creature.hp}/{creature.max_hp}" + (f" +{creature.temp_hp}" if creature.temp_hp else "")
        if key == "down":
            return self._chance(creature)[0]
        return creature.size[0].upper() if key == "size" else str(getattr(creature, key))

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        hub, creature, key = self.hub, self.creature(index.row()), KEYS[index.column()]
        self.refused.emit("")
        if role == Role.CheckStateRole:
            return self.tick(index.row())
        return hub.do(
            lambda: hub.campaign.edit(f"Edit {creature.name}", [creature.id], lambda now: edited(now, key, value)),
            self.refused.emit,
        )

    def tick(self, row: int) -> bool:
        hub, creature = self.hub, self.creature(row)

        def toggle() -> None:
            if hub.situation.focus.id == SOMEONE:  # then no ticks show
                hub.situation.choose([creature.id])
                return
            hub.campaign.tick({creature.id: not creature.ticked})
            if not hub.situation.focus.ticked:
                hub.situation.look_at(next((each.id for each in hub.situation.party if each.ticked), creature.id))

        return hub.do(toggle)
