"""The party as rows and columns, with each creature's chance in the system in play."""

from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    Qt,
    Signal,
)

from fallgui.campaign.creature import Creature
from fallgui.core.errors import InputError
from fallgui.core.harm import DEAD, DOWN
from fallgui.play.outlook import chances
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.party.columns import ColumnKind, PartyColumn, columns_of, figure_text, options_of
from fallgui.qt.widgets.item_models import Index, Role
from fallgui.report import words
from fallgui.report.tracks import conditions_had, track_text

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


class PartyModel(QAbstractTableModel):
    refused = Signal(str)  # with no text, once an edit has gone through
    columns_changing = Signal()  # the last chance to take what is typed in a cell

    def __init__(self, app: AppModel) -> None:
        super().__init__(app)
        self.app, self.party, self.situation = app, app.play.party, app.play.situation
        self.ids, self._sheet = self.party.ids, self.party.sheet
        self.columns = columns_of(self._sheet)
        self._down: dict[int, tuple[str, str]] = {}  # worked out only for the rows that are looked at
        app.stored.connect(self._follow_the_party)
        app.tabs_changed.connect(self._follow_the_game)
        app.changed.connect(self._refresh)

    def _follow_the_party(self) -> None:
        if self.ids != self.party.ids:
            self.beginResetModel()
            self.ids = self.party.ids
            self.endResetModel()

    def _follow_the_game(self) -> None:
        sheet = self.party.sheet
        if [each.heading for each in columns_of(sheet)] != [each.heading for each in self.columns]:
            self.refused.emit("")
            self.columns_changing.emit()
            self.beginResetModel()
            self.columns = columns_of(sheet)
            self.endResetModel()
        self._sheet = sheet

    def _refresh(self) -> None:
        """During a drag, only the cells that it can have changed."""
        situation, rows, columns = self.situation, range(len(self.ids)), range(len(self.columns))
        if situation.draft and situation.draft.id in self.ids:
            columns = columns[1:]
            if situation.draft == situation.focus:  # nobody else's odds depend on it
                rows = range(row := self.ids.index(situation.draft.id), row + 1)
        elif situation.dragging:
            down = [each.kind for each in self.columns].index(ColumnKind.DOWN)
            columns = range(down, down + 1)
        for row in rows:
            self._down.pop(self.ids[row], None)
        if rows:
            self.dataChanged.emit(self.index(rows[0], columns[0]), self.index(rows[-1], columns[-1]))

    def creature(self, row: int) -> Creature:
        return self.situation.creature(self.ids[row])

    def _chance(self, creature: Creature) -> tuple[str, str]:
        """Its chance of going down in the system in play, and a tooltip."""
        if creature.id not in self._down:
            try:
                found = chances(self.situation, self.app.play.system, creature)
            except InputError as error:
                self._down[creature.id] = "?", str(error)
            else:
                down, dead = (words.chance(found[each.name]) if found else "" for each in (DOWN, DEAD))
                self._down[creature.id] = down, dead and f"Dead: {dead}"
        return self._down[creature.id]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.ids)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        column = self.columns[section]
        if role == Role.ToolTipRole and column.figure:
            return widgets.tooltip(column.figure.label)
        return column.heading if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        kind = self.columns[index.column()].kind
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        if kind is not ColumnKind.DOWN:
            flags |= Qt.ItemFlag.ItemIsEditable
        if kind is ColumnKind.NAME:
            flags |= Qt.ItemFlag.ItemIsUserCheckable
        return flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in _ROLES:
            return None
        creature, column = self.creature(index.row()), self.columns[index.column()]
        is_name = column.kind is ColumnKind.NAME
        if role == Role.CheckStateRole:
            ticked = Qt.CheckState.Checked if self.situation.is_ticked(creature) else Qt.CheckState.Unchecked
            return ticked if is_name else None
        if role == Role.TextAlignmentRole:
            return None if is_name else Qt.AlignmentFlag.AlignCenter
        if role == Role.ToolTipRole:
            return widgets.tooltip(self._chance(creature)[1] if column.kind is ColumnKind.DOWN else creature.name)
        if role == Role.EditRole:
            return self._typed(creature, column)
        return self.text(creature, column)

    def text(self, creature: Creature, column: PartyColumn) -> str:
        figures = creature.all_figures
        if column.track:
            conditions = conditions_had(self._sheet, figures) if column.track == self._sheet.tracks[-1] else []
            return ", ".join((track_text(column.track, figures), *conditions))
        if column.figure:
            return figure_text(column.figure, figures[column.figure.name])
        return self._chance(creature)[0] if column.kind is ColumnKind.DOWN else creature.name

    def _typed(self, creature: Creature, column: PartyColumn) -> str:
        """What the cell's editor opens on."""
        figures = creature.all_figures
        if track := column.track:
            return str(figures[track.name]) if track.fills else f"{figures[track.name]}/{track.maximum(figures)}"
        if column.figure and options_of(column):
            return column.figure.write(figures[column.figure.name])
        return self.text(creature, column)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        id, column = self.ids[index.row()], self.columns[index.column()]
        self.refused.emit("")
        try:
            if role == Role.CheckStateRole:
                self.party.tick(id)
            elif column.track:
                self.party.set_track(id, column.track, value)
            elif column.figure:
                self.party.set_figure(id, column.figure.name, value)
            else:
                self.party.set_name(id, value)
        except InputError as error:
            self.refused.emit(str(error))
            return False
        return True
