"""The tab bar, and the tabs' pages, each built when it is first shown."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPoint, QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QMenu, QTabBar

from fallgui.core.rules import System
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.pages.page import Page

CROWDED = 12  # tabs


class TwoLineBar(QTabBar):
    def tabSizeHint(self, place: int) -> QSize:
        """Returns a tab's size with room for each line of its text, since Qt's own hint allows for only one."""
        return super().tabSizeHint(place) + QSize(0, self.tabText(place).count("\n") * self.fontMetrics().height())


class TabPages(QObject):
    """The tab bar and its pages. The bar is a separate widget from the pages, so that it can span the window."""

    def __init__(self, model: AppModel, build: Callable[[str], Page]) -> None:
        super().__init__(model)
        self._model, self._tabs, self._rules, self._build = model, model.play.tabs, model.play.rules, build
        self.bar = TwoLineBar(expanding=False, drawBase=False, usesScrollButtons=True)
        self.bar.setAccessibleName("Systems")
        # Not a QStackedWidget, which measures its hidden pages too whenever the one on show changes.
        self._layout = widgets.column()
        self.stack = widgets.holder(self._layout)
        self._pages: dict[System | str, Page] = {}  # by system, so that an edited rule gets a new one
        self._on_the_bar: list[System | str] = []
        self.bar.currentChanged.connect(self._show)
        self.bar.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.bar.customContextMenuRequested.connect(self._offer_to_close)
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
        keys = self._tabs.open
        wanted = [self._rules.systems.get(key, key) for key in keys]
        with QSignalBlocker(self.bar):
            if wanted != self._on_the_bar:
                self._on_the_bar = wanted
                while self.bar.count():
                    self.bar.removeTab(0)
                for key, holds in zip(keys, wanted, strict=True):
                    title = self._tabs.title(key)
                    name = _label(holds, is_crowded=len(keys) > CROWDED) if isinstance(holds, System) else title
                    place = self.bar.addTab(widgets.literal(name))
                    self.bar.setTabToolTip(place, widgets.tooltip(f"{title}\nRight-click to close it"))
            self.bar.setCurrentIndex(keys.index(self._tabs.current))

    def _show(self, place: int) -> None:
        key = self._tabs.open[place]
        self._model.finish_typing()
        self._tabs.show(key)

    def _offer_to_close(self, point: QPoint) -> None:
        """Shows a tab's menu. A cross on the tab would come under the pointer whenever the tabs moved."""
        if (place := self.bar.tabAt(point)) < 0:
            return
        key = self._tabs.open[place]
        self._model.finish_typing()
        with widgets.temporary(QMenu(self.bar)) as menu:
            close = menu.addAction(widgets.literal(f"Close {self._tabs.title(key)}"), lambda: self._tabs.close(key))
            close.setEnabled(self.bar.count() > 1)
            menu.exec(self.bar.mapToGlobal(point))

    def build_again(self) -> None:
        """Discards the pages and rebuilds the bar and the current page, for when the size of type has changed."""
        for page in self._pages.values():
            page.hide()
            page.deleteLater()
        self._pages, self._on_the_bar = {}, []
        self.refresh()


def _label(system: System, *, is_crowded: bool) -> str:
    """Returns a tab's label. A rule that is named after its author also says what it is about."""
    return ("\n" if is_crowded else " · ").join(filter(None, (widgets.shortened(system.tab, 18), system.about)))
