"""The preview of an import, where the GM corrects it and says which party it joins."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QLineEdit,
    QRadioButton,
    QTableView,
    QWidget,
)

from fallgui.campaign.creature import LONGEST_NAME, Creature
from fallgui.campaign.importers.entry import Entry, Mark, amended, labels_of
from fallgui.core.errors import InputError
from fallgui.core.numbers import plural
from fallgui.qt import widgets
from fallgui.qt.widgets import STRETCH, label, literal, theme, tooltip
from fallgui.qt.widgets.item_models import Index, Role

_REFUSED = "!"


def _tint(sign: str) -> QColor:
    colours = theme.current()
    by_sign = {Mark.DERIVED.sign: colours.second, Mark.MISSING.sign: colours.down, _REFUSED: colours.dead}
    return theme.faint(by_sign[sign], 0.35 if sign == _REFUSED else 0.16)


class Refusal(NamedTuple):
    typed: str
    why: str


class ImportModel(QAbstractTableModel):
    """A row a creature. A refused edit stays in its cell until corrected, so that it cannot be lost unnoticed."""

    def __init__(self, entries: Sequence[Entry], parent: QWidget) -> None:
        super().__init__(parent)
        self.entries = list(entries)
        self.labels = labels_of(entries)
        self.stats = tuple(self.labels)  # by column
        self.wanted = [True] * len(entries)
        self._refusals: list[dict[str, Refusal]] = [{} for _ in entries]

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.stats)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Horizontal and role == Role.DisplayRole:
            return self.labels[self.stats[section]]
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index) | Qt.ItemFlag.ItemIsEditable
        return flags if index.column() else flags | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, stat = index.row(), self.stats[index.column()]
        text, sign, reason = self.cell(row, stat)
        match role:
            case Role.DisplayRole:
                return f"{text} {sign}" if sign else text
            case Role.EditRole:
                return text
            case Role.AccessibleTextRole:
                return f"{self.labels[stat]} {text}. {reason}".strip()
            case Role.ToolTipRole if reason or stat == "name":
                return tooltip(reason or text)
            case Role.CheckStateRole if stat == "name":
                return Qt.CheckState.Checked if self.wanted[row] else Qt.CheckState.Unchecked
            case Role.TextAlignmentRole if stat != "name":
                return Qt.AlignmentFlag.AlignCenter
            case Role.BackgroundRole if sign and self.wanted[row]:
                return _tint(sign)
            case Role.FontRole if not self.wanted[row]:
                font = QFont()
                font.setStrikeOut(True)
                return font
        return None

    def cell(self, row: int, stat: str) -> tuple[str, str, str]:
        """Its text, and its sign and the reason for it if it has one."""
        if refusal := self._refusals[row].get(stat):
            return refusal.typed, _REFUSED, refusal.why
        entry = self.entries[row]
        mark = entry.mark(stat)
        return entry.text(stat), mark.sign if mark else "", entry.marks.get(stat, "")

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        row = index.row()
        if role == Role.CheckStateRole:
            self.wanted[row] = Qt.CheckState(value) is Qt.CheckState.Checked
        elif role == Role.EditRole:
            self._amend(row, self.stats[index.column()], str(value))
        else:
            return False
        self._changed(row, row)
        return True

    def want_all(self, wanted: bool) -> None:
        self.wanted = [wanted] * len(self.entries)
        self._changed(0, len(self.entries) - 1)

    def problem(self) -> str:
        """The first refused edit in a row that is ticked."""
        for row, refusals in enumerate(self._refusals):
            for refusal in refusals.values():
                if self.wanted[row]:
                    return f"Row {row + 1}: {refusal.why}"
        return ""

    def _amend(self, row: int, stat: str, text: str) -> None:
        refusals = self._refusals[row]
        refusals.pop(stat, None)
        try:
            self.entries[row] = amended(self.entries[row], stat, text)
        except InputError as error:
            refusals[stat] = Refusal(text, str(error))
            return
        # Raising Max HP can make good an HP that was refused.
        for other, refusal in list(refusals.items()):
            with suppress(InputError):
                self.entries[row] = amended(self.entries[row], other, refusal.typed)
                del refusals[other]

    def _changed(self, first: int, last: int) -> None:
        self.dataChanged.emit(self.index(first, 0), self.index(last, len(self.stats) - 1))


class ImportDialog(QDialog):
    def __init__(self, entries: Sequence[Entry], source: str, party_name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import creatures")
        self.preview = ImportModel(entries, self)
        self.table = self._make_table()
        self.all = QCheckBox("A&ll")
        self.all.setAccessibleName("Import all rows")
        self.message = label(wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.message.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 4)
        self.add = QRadioButton(f"&Add to {literal(self._fitted(party_name, 260))}")
        self.add.setAccessibleName(f"Add to {party_name}")
        self.add.setChecked(True)
        self.new = QRadioButton("As a &new party")
        self.new.setAccessibleName("As a new party")
        self.name = QLineEdit(placeholderText="Its name", maxLength=LONGEST_NAME)
        self.name.setAccessibleName("Name of the new party")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAccessibleName("Cancel")
        self.confirm = buttons.addButton("", QDialogButtonBox.ButtonRole.AcceptRole)
        self.confirm.setProperty("primary", True)
        self._lay_out(source, buttons)
        self.confirm.setDefault(True)  # only once it is in the dialog

        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.all.clicked.connect(lambda: self.preview.want_all(not all(self.preview.wanted)))
        self.new.clicked.connect(self.name.setFocus)
        self.name.textEdited.connect(lambda: self.new.setChecked(True))
        self.new.toggled.connect(self._refresh)
        self.name.textChanged.connect(self._refresh)
        self.preview.dataChanged.connect(self._refresh)
        self.table.selectionModel().currentChanged.connect(self._refresh)
        self.table.setCurrentIndex(self.preview.index(0, 0))
        self.table.setFocus()
        self._refresh()

    def prefer_new(self, name: str) -> None:
        self.name.setText(name)
        self.new.setChecked(True)

    def creatures(self) -> list[Creature]:
        """The ticked rows, as corrected."""
        rows = zip(self.preview.entries, self.preview.wanted, strict=True)
        return [entry.creature for entry, wanted in rows if wanted]

    def new_party(self) -> str | None:
        """The name of the party to make, or None to add to the current one."""
        return self.name.text().strip() if self.new.isChecked() else None

    def _make_table(self) -> QTableView:
        table = QTableView()
        table.setAccessibleName("Creatures to import")
        table.setModel(self.preview)
        table.setTabKeyNavigation(False)  # or Tab could never leave it
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setCornerButtonEnabled(False)
        table.setWordWrap(False)
        # Fixed widths: fitting them to the contents would read every row.
        header = table.horizontalHeader()
        header.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("Temp HP") + 24)
        if "size" in self.preview.stats:
            widest = self.fontMetrics().horizontalAdvance("gargantuan ?")
            header.resizeSection(self.preview.stats.index("size"), widest + 24)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for each in (header, table.verticalHeader()):
            each.setHighlightSections(False)
        return table

    def _lay_out(self, source: str, buttons: QDialogButtonBox) -> None:
        legend = widgets.row(self.all, STRETCH)
        for mark, meaning in ((Mark.DERIVED, "derived from other figures"), (Mark.MISSING, "missing, so a default")):
            key = label(f"{mark.sign} {meaning}")
            key.setStyleSheet(f"background: rgba{_tint(mark.sign).getRgb()}; padding: 2px 8px; border-radius: 3px")
            legend.addWidget(key)
        title = label(f"From {self._fitted(source, 620)}", bold=True)
        party = widgets.row(self.add, self.new, (self.name, 1), spacing=12)
        parts = (title, (self.table, 1), legend, self.message, party, buttons)
        self.setLayout(widgets.column(*parts, margin=12, spacing=8))
        rows = min(max(len(self.preview.entries), 5), 12)
        columns = sum(map(self.table.columnWidth, range(1, len(self.preview.stats))))
        width = min(max(820, columns + 220), self.screen().availableSize().width() - 20)  # with room for the names
        self.resize(width, 240 + rows * self.table.verticalHeader().defaultSectionSize())

    def _fitted(self, text: str, width: int) -> str:
        return self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, width)

    def _refresh(self) -> None:
        count = sum(self.preview.wanted)
        problem = (
            self.preview.problem()
            or ("" if count else "Tick at least one creature.")
            or ("Give the new party a name." if self.new_party() == "" else "")
        )
        self.all.setChecked(count == len(self.preview.wanted))
        self.confirm.setText(f"Import {plural(count, 'creature')}")
        self.confirm.setAccessibleName(self.confirm.text())
        self.confirm.setEnabled(not problem)
        # The reason for a mark is shown here too, since the keyboard cannot reach a tooltip.
        current = self.table.currentIndex()
        reason = self.preview.cell(current.row(), self.preview.stats[current.column()])[2] if current.isValid() else ""
        self.message.setText(problem or reason or "Type over a value to correct it. Untick a row to leave it out.")
        widgets.set_ink(self.message, "error" if problem else "muted")
