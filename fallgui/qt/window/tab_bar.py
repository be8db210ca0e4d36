"""The tab bar, and the tabs' pages, each built when it is first shown."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QTabBar, QWidget

from fallgui.core.system import System
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.pages.page import Page
from fallgui.qt.widgets.zoom import px

CROWDED = 12  # tabs


class TwoLineBar(QTabBar):
    def tabSizeHint(self, place: int) -> QSize:
        """Returns a tab's size with room for each line of its text, since Qt's own hint allows for only one."""
        return super().tabSizeHint(place) + QSize(0, self.tabText(place).count("\n") * self.fontMetrics().height())


class TabPages(QObject):
    """The tab bar and its pages. The bar is a separate widget from the pages, so that it can span the window."""

    def __init__(self, model: AppModel, build: Callable[[str], Page]) -> None:
        super().__init__(model)
        self._tabs, self._rules, self._build = model.play.tabs, model.play.rules, build
        self.bar = TwoLineBar(expanding=False, drawBase=False, usesScrollButtons=True)
        self.bar.setAccessibleName("Systems")
        # Not a QStackedWidget, which measures its hidden pages too whenever the one on show changes.
        self._layout = widgets.column()
        self.stack = widgets.holder(self._layout)
        self._pages: dict[System[Any] | str, Page] = {}  # by system, so that an edited rule gets a new one
        self._on_the_bar: list[System[Any] | str] = []
        self.bar.currentChanged.connect(lambda place: self._tabs.show(self._tabs.open[place]))
        model.tabs_changed.connect(self.refresh)

    @property
    def page(self) -> Page:
        key = self._tabs.current
        if (holds := self._rules.systems.get(key, key)) not in self._pages:
            self._pages[holds] = self._build(key)
            self._layout.addWidget(self._pages[holds])
        return self._pages[holds]

    def refresh(self) -> None:
        self._arrange_the_bar()
        shown = self.page
        for holds, page in list(self._pages.items()):
            if page is not shown and not page.isHidden():
                if page.isAncestorOf(self.bar.window().focusWidget() or self.bar):
                    self.bar.setFocus()
                page.hide()
            if isinstance(holds, System) and self._rules.systems.get(holds.id) is not holds:
                self._pages.pop(holds).deleteLater()
        shown.show()

    def _arrange_the_bar(self) -> None:
        keys, titles = self._tabs.open, self._tabs.titles
        wanted = [self._rules.systems.get(key, key) for key in keys]
        with QSignalBlocker(self.bar):
            if wanted != self._on_the_bar:
                self._on_the_bar = wanted
                while self.bar.count():
                    self.bar.removeTab(0)
                for key, holds in zip(keys, wanted, strict=True):
                    name = _label(holds, is_crowded=len(keys) > CROWDED) if isinstance(holds, System) else titles[key]
                    place = self.bar.addTab(widgets.literal(name))
                    self.bar.setTabToolTip(place, widgets.tooltip(titles[key]))
            self.bar.setCurrentIndex(keys.index(self._tabs.current))
        side = QTabBar.ButtonPosition.RightSide
        for place, key in enumerate(keys):
            # The last tab stays open, and a long row of them has no room for a button each.
            closes = len(keys) > 1 and (len(keys) <= CROWDED or key == self._tabs.current)
            if closes != ((old := self.bar.tabButton(place, side)) is not None):
                name = holds.tab if isinstance(holds := wanted[place], System) else titles[key]
                self.bar.setTabButton(place, side, self._close_button(key, name) if closes else None)
                if old is not None:
                    old.deleteLater()

    def _close_button(self, key: str, name: str) -> QWidget:
        """Returns a small button that closes a tab. Qt's own is a red square, as wide as a short title."""
        button = widgets.icon_button("x", f"Close {name}", lambda: self._tabs.close(key), tip="Close this tab (Ctrl+W)")
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setFixedSize(px(15), px(16))
        return button

    def build_again(self) -> None:
        """Discards the pages and rebuilds the bar and the current page, for when the size of type has changed."""
        for page in self._pages.values():
            page.hide()
            page.deleteLater()
        self._pages, self._on_the_bar = {}, []
        self.refresh()


def _label(system: System[Any], *, is_crowded: bool) -> str:
    """Returns a tab's label. A rule that is named after its author also says what it is about."""
    return ("\n" if is_crowded else " · ").join(filter(None, (widgets.shortened(system.tab, 18), system.about)))
