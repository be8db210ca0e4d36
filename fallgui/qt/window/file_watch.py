"""Keeps up with the campaign's file: it turns saving back on, and takes in what anything else has stored there."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit

from fallgui.play.state.saving import Saving
from fallgui.qt.forms.number_controls import SpinBox
from fallgui.qt.widgets.long_work import is_waiting


class FileWatch(QObject):
    def __init__(self, saving: Saving, parent: QObject) -> None:
        super().__init__(parent)
        self._saving = saving
        self.timer = QTimer(self, interval=1000)
        self.timer.timeout.connect(self.look)
        self.timer.start()

    def look(self) -> None:
        if not is_waiting() and (self._saving.trouble or not _is_typing()):
            # An open dialog or menu is about this campaign's creatures, so another campaign waits until it closes.
            self._saving.resume(may_switch=not (QApplication.activeModalWidget() or QApplication.activePopupWidget()))


def _is_typing() -> bool:
    """Returns whether a number is half typed, which a new value from the file would write over."""
    focus = QApplication.focusWidget()
    if isinstance(focus, QLineEdit):  # perhaps a cell's editor, in its table's viewport
        viewport = focus.parentWidget()
        return focus.isModified() and viewport is not None and isinstance(viewport.parentWidget(), QAbstractItemView)
    return isinstance(focus, SpinBox) and focus.typed
