"""Keeps up with the campaign's file: it turns saving back on, and takes in what anything else has stored there."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from fallgui.play.saving import Saving
from fallgui.qt.widgets.long_work import is_waiting


class FileWatch(QObject):
    def __init__(self, saving: Saving, parent: QObject) -> None:
        super().__init__(parent)
        self._saving = saving
        self.timer = QTimer(self, interval=1000)
        self.timer.timeout.connect(self.look)
        self.timer.start()

    def look(self) -> None:
        if not is_waiting():
            # An open dialog or menu is about this campaign's creatures, so another campaign waits until it closes.
            self._saving.resume(may_switch=not (QApplication.activeModalWidget() or QApplication.activePopupWidget()))
