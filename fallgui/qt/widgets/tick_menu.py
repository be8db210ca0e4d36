"""A menu of ticks that stays open, so that several can be set and no click falls on what lies beneath it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QWidget

from fallgui.qt.widgets.text import literal


class TickMenu(QMenu):
    def __init__(self, parent: QWidget, title: str = "") -> None:
        super().__init__(literal(title), parent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # the click that closes it does nothing else
        self._ticks: dict[QAction, Callable[[], bool]] = {}

    def add_tick(self, text: str, is_ticked: Callable[[], bool], toggle: Callable[[], object]) -> None:
        action = self.addAction(literal(text))
        action.setCheckable(True)
        action.setChecked(is_ticked())
        action.triggered.connect(lambda: toggle())
        action.triggered.connect(self._show_the_ticks)
        self._ticks[action] = is_ticked

    def add_submenu(self, title: str) -> "TickMenu":
        self.addMenu(submenu := TickMenu(self, title))
        return submenu

    def empty(self) -> None:
        for submenu in self.findChildren(TickMenu):
            submenu.deleteLater()
        self._ticks = {}
        self.clear()

    def _show_the_ticks(self) -> None:
        """Sets every tick afresh, in the other submenus too, since one can change others or be refused."""
        top = parent if isinstance(parent := self.parentWidget(), TickMenu) else self
        for menu in (top, *top.findChildren(TickMenu)):
            for action, is_ticked in menu._ticks.items():
                action.setChecked(is_ticked())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        action = self.actionAt(event.position().toPoint())
        if action in self._ticks and action is self.activeAction():
            action.trigger()
        else:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space ticks and stays, and Enter ticks and closes."""
        if event.key() == Qt.Key.Key_Space and (action := self.activeAction()) in self._ticks:
            action.trigger()
        else:
            super().keyPressEvent(event)
