"""Jump to any tab by name."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QWidget

from fallgui.qt import widgets


def matching(text: str, places: Mapping[str, tuple[str, ...]]) -> list[str]:
    """The keys whose names hold every word typed. A name that starts with the text comes first."""
    typed = text.casefold().strip()
    names = {key: [name.casefold() for name in each] for key, each in places.items()}
    found = [key for key in names if all(word in " ".join(names[key]) for word in typed.split())]
    return sorted(
        found, key=lambda key: (typed not in names[key], not any(n.startswith(typed) for n in names[key][:3]))
    )


class JumpDialog(QDialog):
    """`places` gives each tab's title, and then any other names that it answers to."""

    def __init__(self, places: Mapping[str, tuple[str, ...]], parent: QWidget) -> None:
        super().__init__(parent)
        self._places = places
        self._keys: list[str] = []
        self.setWindowTitle("Jump to")
        self.edit = QLineEdit(placeholderText="A system's name or game")
        self.edit.setAccessibleName("Name of the tab")
        self.edit.setFont(widgets.font(1.25))
        self.list = QListWidget()
        self.list.setAccessibleName("Tabs that match")
        self.setLayout(widgets.column(self.edit, self.list, margin=10))
        self.resize(360, 420)
        self.edit.textChanged.connect(self._filter)
        self.edit.returnPressed.connect(self._go)
        self.list.itemClicked.connect(self._go)
        self.list.itemActivated.connect(self._go)
        self._filter("")

    @property
    def chosen(self) -> str:
        return self._keys[self.list.currentRow()]

    def _filter(self, text: str) -> None:
        self._keys = matching(text, self._places)
        self.list.clear()
        self.list.addItems([self._places[key][0] for key in self._keys])
        self.list.setCurrentRow(0)

    def _go(self) -> None:
        if self._keys:
            self.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
