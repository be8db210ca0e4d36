"""The tabs: which are open, and their pages, each built when it is first shown."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QTabBar

from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.pages.page import Page

COMPARE, PREP = "@compare", "@prep"
TOOLS = {COMPARE: "Compare", PREP: "Prep"}


class Tabs(QObject):
    """A tab's key is a system's id, or one of TOOLS. The bar is apart from the pages, to span the window."""

    switched = Signal()

    def __init__(self, hub: AppModel, build: Callable[[str], Page]) -> None:
        super().__init__(hub)
        self._hub, self._build = hub, build
        self.bar = QTabBar(expanding=False, drawBase=False, usesScrollButtons=True)
        self.bar.setAccessibleName("Systems")
        # Not a QStackedWidget, which measures its hidden pages too whenever the one on show changes.
        self._layout = widgets.column()
        self.stack = widgets.holder(self._layout)
        self.keys: list[str] = []
        self.current = ""
        self._pages: dict[str, Page] = {}
        self._systems = dict(hub.systems)
        self.bar.currentChanged.connect(lambda place: self.show(self.keys[place]))
        hub.systems_changed.connect(self._follow_systems)

    @property
    def titles(self) -> dict[str, str]:
        return {id: system.title for id, system in self._hub.systems.items()} | TOOLS

    @property
    def page(self) -> Page:
        return self._pages[self.current]

    @property
    def _closed(self) -> list[str]:
        """The closed ones are what is stored, so that a new system starts open."""
        return self._hub.settings.names("closed")

    def restore(self) -> None:
        self._arrange()
        self._show_or_first(self._hub.settings.get("tab", ""))

    def show(self, key: str) -> None:
        """Opens it if it was closed."""
        if key not in self.keys:
            self.set_open(key, True)
        left, self.current = self._pages.get(self.current), key
        with QSignalBlocker(self.bar):
            self.bar.setCurrentIndex(self.keys.index(key))
        if key not in self._pages:
            self._pages[key] = self._build(key)
            self._layout.addWidget(self._pages[key])
        self._hub.remember("tab", key)
        if left is not None and left is not self.page:
            if left.isAncestorOf(self.bar.window().focusWidget() or self.bar):
                self.bar.setFocus()
            left.hide()
        self._hub.play(self._hub.systems.get(key) or self._hub.last_fall)
        self.page.show()
        self.switched.emit()

    def step(self, places: int) -> None:
        self.show(self.keys[(self.keys.index(self.current) + places) % len(self.keys)])

    def set_open(self, key: str, is_open: bool) -> None:
        """The last tab stays open."""
        if not is_open and self.keys == [key]:
            return
        place = self.keys.index(self.current) if self.current in self.keys else 0
        self._hub.remember("closed", sorted(set(self._closed) - {key} if is_open else {*self._closed, key}))
        self._arrange()
        if not is_open and key == self.current:
            self.show(self.keys[min(place, len(self.keys) - 1)])

    def _arrange(self) -> None:
        names = {id: system.tab for id, system in self._hub.systems.items()} | TOOLS
        self.keys = [key for key in names if key not in self._closed] or [COMPARE]
        with QSignalBlocker(self.bar):
            while self.bar.count():
                self.bar.removeTab(0)
            titles = self.titles
            for key in self.keys:
                name = widgets.shortened(names[key], 18)
                self.bar.setTabToolTip(self.bar.addTab(widgets.literal(name)), widgets.tooltip(titles[key]))
            if self.current in self.keys:
                self.bar.setCurrentIndex(self.keys.index(self.current))

    def _show_or_first(self, key: str) -> None:
        self.show(key if key in self.keys else self.keys[0])

    def _follow_systems(self) -> None:
        for key, system in self._systems.items():
            if self._hub.systems.get(key) is not system and (page := self._pages.pop(key, None)):
                page.hide()
                page.deleteLater()
        self._systems = dict(self._hub.systems)
        self._arrange()
        self._show_or_first(self.current)
