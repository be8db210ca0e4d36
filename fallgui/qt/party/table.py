"""The party as a table, edited in place: its tracks as bars with live chances, or every figure on the sheet."""

import sys
from collections.abc import Sequence

from PySide6.QtCore import (
    QAbstractItemModel,
    QRectF,
    Qt,
)
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from fallgui.qt import widgets
from fallgui.qt.party.columns import ColumnKind, options_of
from fallgui.qt.party.model import PartyModel
from fallgui.qt.widgets import theme
from fallgui.qt.widgets.item_models import Index, Role


class Cells(QStyledItemDelegate):
    def __init__(self, model: PartyModel) -> None:
        super().__init__(model)
        self._model = model
        self.opened_on: str | None = None  # what the cell held when its editor opened, until that is committed

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        creature, column = self._model.creature(index.row()), self._model.columns[index.column()]
        colours = theme.current()
        area = option.rect
        if creature.id == self._model.situation.focus.id:
            painter.fillRect(area, QColor(colours.selected))
        if column.kind is ColumnKind.NAME or option.state & QStyle.StateFlag.State_HasFocus:
            super().paint(painter, option, index)
        else:
            # Drawn here, since these change with every step of a slider and Qt would ask for seven roles.
            text = self._model.text(creature, column)
            painter.setFont(option.font)
            painter.setPen(QColor(colours.down if column.kind is ColumnKind.DOWN and text != "0%" else colours.text))
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
        if column.track:
            bar = QRectF(area.adjusted(4, area.height() - 5, -4, -1))
            share = column.track.share_left(creature.all_figures)
            painter.fillRect(bar, QColor(colours.line))
            bar.setWidth(bar.width() * share)
            painter.fillRect(
                bar, QColor(colours.good if share > 0.5 else colours.down if share > 0.25 else colours.dead)
            )

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._model.columns[index.column()]
        name = column.figure.label if column.figure else column.heading
        if options := options_of(column):
            box = widgets.Combo(name, options)
            box.setParent(parent)
            box.on_pick(lambda option: self.commitData.emit(box))
            box.on_pick(lambda option: self.closeEditor.emit(box))
            return box
        editor = super().createEditor(parent, option, index)
        editor.setAccessibleName(name)
        return editor

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        wider = max(editor.sizeHint().width() - option.rect.width(), 0) if isinstance(editor, widgets.Combo) else 0
        editor.setGeometry(option.rect.adjusted(-wider, 0, 0, 0))

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        self.opened_on = index.data(Role.EditRole)
        if isinstance(editor, widgets.Combo):
            editor.choose(index.data(Role.EditRole))
        else:
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        text = editor.key if isinstance(editor, widgets.Combo) else editor.property("text")
        opened_on, self.opened_on = self.opened_on, None
        if opened_on not in (None, text):
            model.setData(index, text)


class PartyTable(QTableView):
    """The lit row is the creature whose odds the tab shows. A tick says who falls."""

    def __init__(self, model: PartyModel) -> None:
        super().__init__()
        self._model = model
        self.setModel(model)
        self._cells = Cells(model)
        self.setItemDelegate(self._cells)
        model.app.stored.connect(self._drop_a_stale_editor)
        model.columns_changing.connect(self.commit)
        model.modelReset.connect(lambda: self.show_stats(self._stats))
        self.setAccessibleName("Party")
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setEditTriggers(
            self.EditTrigger.DoubleClicked | self.EditTrigger.EditKeyPressed | self.EditTrigger.AnyKeyPressed
        )
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(20)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.show_stats(False)

    def commit(self) -> None:
        """Takes whatever is typed in a cell and not yet entered."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, Cells.EndEditHint.NoHint)

    def _drop_a_stale_editor(self) -> None:
        """It would hide what has just been stored in its cell, and then write the old figure over it."""
        editor = self.indexWidget(self.currentIndex())
        if editor and self._cells.opened_on not in (None, self.currentIndex().data(Role.EditRole)):
            self._cells.opened_on = None
            self.closeEditor(editor, Cells.EndEditHint.NoHint)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Repaints just those cells, where Qt would repaint the whole table."""
        top, bottom = self.rowViewportPosition(first.row()), self.rowViewportPosition(last.row()) + self.rowHeight(0)
        shown = [column for column in range(first.column(), last.column() + 1) if not self.isColumnHidden(column)]
        if shown:
            self.viewport().update(self.columnViewportPosition(shown[0]), top, self.width(), bottom - top)

    def show_stats(self, stats: bool) -> None:
        self._stats, metrics = stats, self.fontMetrics()
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 11)
        for place, column in enumerate(self._model.columns[1:], 1):
            width = column.digits * metrics.horizontalAdvance("0") + 11
            self.setColumnWidth(place, max(width, metrics.horizontalAdvance(column.heading) + 6))
            self.setColumnHidden(place, (column.kind is ColumnKind.FIGURE) != stats)

    def _look(self) -> None:
        model, index = self._model, self.currentIndex()
        if index.isValid() and model.situation.focus.id != (id := model.ids[index.row()]):
            model.app.attempt(model.party.look_at, id)

    def focusInEvent(self, event: QFocusEvent) -> None:
        focus = self._model.situation.focus.id
        if focus in self._model.ids and self.currentIndex().row() != self._model.ids.index(focus):
            self.selectionModel().setCurrentIndex(
                self._model.index(self._model.ids.index(focus), 0), self.selectionModel().SelectionFlag.NoUpdate
            )
        super().focusInEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        on_the_tick = event.position().x() < self.fontMetrics().height() + 8
        if not on_the_tick and self.indexAt(event.position().toPoint()).isValid():
            self._look()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, key = self.currentIndex(), event.key()
        deletes = key == Qt.Key.Key_Delete or (key == Qt.Key.Key_Backspace and sys.platform == "darwin")
        if key == Qt.Key.Key_Space and index.isValid():
            self._model.app.attempt(self._model.party.tick, self._model.ids[index.row()])
        elif deletes and index.isValid():
            self._model.app.attempt(self._model.party.remove, self._model.ids[index.row()])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.state() != self.State.EditingState:
            self.edit(index)
        else:
            super().keyPressEvent(event)
            if self.currentIndex().row() != index.row():
                self._look()
