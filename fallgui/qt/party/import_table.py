"""The rows of an import's preview, as a table that the GM can correct."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QWidget

from fallgui.campaign.importers.entry import Mark
from fallgui.campaign.importers.stats import NAME, stat_label
from fallgui.play.importing import PROBLEM, ImportPreview
from fallgui.qt.widgets import theme, tooltip
from fallgui.qt.widgets.item_models import Index, Role


def tint(sign: str) -> QColor:
    colours = theme.current()
    by_sign = {Mark.DERIVED.sign: colours.second, Mark.KEPT.sign: colours.accent, PROBLEM: colours.dead}
    return theme.faint(by_sign.get(sign, colours.down), 0.35 if sign == PROBLEM else 0.16)


class ImportModel(QAbstractTableModel):
    """The rows of an import. A refused value stays in its cell until it is corrected, so it is not lost unnoticed."""

    def __init__(self, preview: ImportPreview, parent: QWidget) -> None:
        super().__init__(parent)
        self.preview, self.stats = preview, preview.stats

    def reset(self) -> None:
        self.beginResetModel()
        self.stats = self.preview.stats
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.preview.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.stats)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation is Qt.Orientation.Horizontal:
            return stat_label(self.stats[section])
        row = self.preview.rows[section]
        if row.is_wanted:
            return "Update" if row.same else "New"
        return "Mend" if row.entry.problems and (row.chosen or not row.draft.aside) else "Left out"

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index) | Qt.ItemFlag.ItemIsEditable
        return flags if index.column() else flags | Qt.ItemFlag.ItemIsUserCheckable

    def reason(self, index: Index) -> str:
        row, stat = self.preview.rows[index.row()], self.stats[index.column()]
        was = row.was(stat)
        return " ".join(filter(None, (was and f"It was {was}.", row.cell(stat)[2])))

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, stat = self.preview.rows[index.row()], self.stats[index.column()]
        match role:
            case Role.DisplayRole:
                (text, sign, _), was = row.cell(stat), row.was(stat)
                return " ".join(filter(None, (f"{was} →" if was and sign != PROBLEM else "", text, sign)))
            case Role.EditRole:
                return row.cell(stat)[0]
            case Role.AccessibleTextRole:
                return f"{stat_label(stat)} {row.cell(stat)[0]}. {self.reason(index)}".strip()
            case Role.ToolTipRole:
                return tooltip(self.reason(index) or (row.cell(stat)[0] if stat == NAME else ""))
            case Role.CheckStateRole if stat == NAME:
                return Qt.CheckState.Checked if row.is_wanted else Qt.CheckState.Unchecked
            case Role.TextAlignmentRole if stat != NAME:
                return Qt.AlignmentFlag.AlignCenter
            case Role.BackgroundRole if (sign := row.cell(stat)[1]) and row.chosen is not False:
                return tint(sign)
            case Role.FontRole if row.chosen is False or (row.draft.aside and not row.chosen):
                font = QFont()
                font.setStrikeOut(True)
                return font
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        row, stat = self.preview.rows[index.row()], self.stats[index.column()]
        if role == Role.CheckStateRole:
            row.chosen = Qt.CheckState(value) is Qt.CheckState.Checked
        elif role == Role.EditRole:
            self.preview.correct(row, stat, str(value))
        else:
            return False
        self.changed()
        return True

    def changed(self) -> None:
        if last := len(self.preview.rows):
            self.dataChanged.emit(self.index(0, 0), self.index(last - 1, len(self.stats) - 1))
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, last - 1)
