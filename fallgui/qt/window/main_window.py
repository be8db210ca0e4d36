"""The main window: its parts, and how they are joined."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QDockWidget, QLabel, QMainWindow, QSizePolicy, QToolBar, QWidget

from fallgui.campaign.records import Hazard, Setup
from fallgui.play.roller import Roller
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.forms.fields import commit_all
from fallgui.qt.hazards.bar import HazardBar
from fallgui.qt.pages.page import Page
from fallgui.qt.pages.system_tab import SystemTab
from fallgui.qt.party.model import PartyModel
from fallgui.qt.party.panel import PartyPanel
from fallgui.qt.rolling.log_panel import LogPanel
from fallgui.qt.widgets import theme
from fallgui.qt.widgets.tab_order import order_tabs
from fallgui.qt.window import commands as errands
from fallgui.qt.window.menus import Menus
from fallgui.qt.window.notices import NoticeBar, SavingBar
from fallgui.qt.window.tab_bar import COMPARE, PREP, Tabs
from fallgui.qt.window.top_bar import HeightField, WhoFalls
from fallgui.report import words

if TYPE_CHECKING:
    from fallgui.qt.rolling.result_panel import ResultPanel
    from fallgui.qt.window.gm_screen import GmScreen


class MainWindow(QMainWindow):
    """What the first answer does not need is imported and built when it is first asked for."""

    def __init__(self, hub: AppModel) -> None:
        dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme.set_colours(theme.THEMES.get(hub.settings.get("theme", ""), theme.DARK if dark else theme.LIGHT))
        super().__init__()
        self.hub = hub
        self.setWindowTitle("fallgui")
        self.setAcceptDrops(True)
        self.roller = Roller(hub)
        self.roller.commit = self.commit
        self.roller.starting.connect(self._ready_for_a_roll)
        self.roller.changed.connect(self._show_the_result)
        self.result: ResultPanel | None = None
        self._result_room = QWidget()
        self._headings: list[QLabel] = []
        self.gm_screen: GmScreen | None = None
        self.notices = NoticeBar()
        self.saving = SavingBar(hub, partial(errands.back_up, self))
        self.height_field, self.who, self.hazards = HeightField(hub), WhoFalls(hub), HazardBar(hub)
        self.tabs = Tabs(hub, self._build_page)
        self.party_model = PartyModel(hub)
        self.party, self.log = PartyPanel(self.party_model), LogPanel(self.roller)
        self.party_table = self.party.table
        self._lay_out()
        self.menus = Menus(self)
        hub.noticed.connect(self.notices.tell)
        hub.saving_changed.connect(self._saving_changed)
        self.tabs.switched.connect(self._switched)
        hub.changed.connect(self._name_the_system)
        self.hazards.called.connect(self.call_up)
        self.log.recalled.connect(lambda setup: self.load(setup, with_faller=True))
        self._restore_geometry()
        self.tabs.restore()
        self.tabs.page.refresh()
        theme.style_widgets()  # last, since under a style sheet each widget is restyled whenever it joins a layout
        hub.pass_on_notices()
        self.height_field.box.setFocus()
        self.height_field.box.selectAll()

    def _lay_out(self) -> None:
        top = widgets.row((self.height_field, 5), self.who, (self.hazards, 4), spacing=18)
        top.setContentsMargins(0, 4, 0, 0)
        bars = widgets.holder(widgets.column(top, self.tabs.bar, spacing=2))
        bars.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        toolbar = QToolBar("Height and tabs", movable=False)
        toolbar.setObjectName("top")
        toolbar.addWidget(bars)
        toolbar.toggleViewAction().setVisible(False)
        self.addToolBar(toolbar)
        # On a very small screen the page scrolls, and is never clipped.
        centre = widgets.column(self.saving, self.notices, (widgets.scrolling(self.tabs.stack), 1), self._result_room)
        centre.setContentsMargins(8, 6, 0, 8)
        middle = widgets.holder(centre)
        middle.setObjectName("centre")
        self.setCentralWidget(middle)
        self.docks = [self._dock("Party", self.party), self._dock("Roll log", self.log)]

    def _dock(self, title: str, panel: QWidget) -> QDockWidget:
        dock = QDockWidget(title)
        dock.setObjectName(title)
        dock.setFeatures(
            QDockWidget.DockWidgetFeature.DockWidgetClosable | QDockWidget.DockWidgetFeature.DockWidgetMovable
        )
        heading = widgets.label(title, bold=True)
        heading.setContentsMargins(0, 6, 0, 4)
        dock.setTitleBarWidget(heading)
        self._headings.append(heading)
        panel.setContentsMargins(0, 0, 8, 8 * (panel is self.log))
        dock.setWidget(panel)
        self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
        return dock

    def _restore_geometry(self) -> None:
        geometry, docks = (
            QByteArray.fromBase64(self.hub.settings.get(key, "").encode()) for key in ("geometry", "docks")
        )
        if not self.restoreGeometry(geometry):
            room = self.screen().availableSize()
            self.resize(min(room.width(), 1366), min(room.height() - 28, 800))
        if not self.restoreState(docks):
            self.resizeDocks(self.docks, [285, 360], Qt.Orientation.Vertical)
            width = widgets.chars(47 if self.width() > 1100 else 40)
            if self.height() < 600:  # too low for one above the other
                self.tabifyDockWidget(*self.docks)
                self.docks[0].raise_()
            # Docks take a width only once they show.
            QTimer.singleShot(0, self, partial(self.resizeDocks, self.docks[:1], [width], Qt.Orientation.Horizontal))

    def _build_page(self, key: str) -> Page:
        if key == COMPARE:
            from fallgui.qt.pages.compare_tab import CompareTab

            return CompareTab(self.hub, self.tabs.show)
        if key == PREP:
            from fallgui.qt.pages.prep_tab import PrepTab

            return PrepTab(self.hub, self.hazards.save_new)
        return SystemTab(self.hub, self.roller, self.hub.systems[key])

    def _switched(self) -> None:
        self._show_the_result()
        self.who.setEnabled(self.tabs.current != PREP)  # which is always about the whole party
        order_tabs(self)

    def _show_the_result(self) -> None:
        """Compare and Prep keep their room. A roll waits on the systems' tabs."""
        roller = self.roller
        self._result_room.setVisible(bool(roller.fall or roller.problem) and self.tabs.current in self.hub.systems)

    def _name_the_system(self) -> None:
        """On Compare and Prep, nothing else says which rule the party's chances are for."""
        tool = self.tabs.current not in self.hub.systems
        self._headings[0].setText("Party" + (f" · chances in {self.hub.system.tab[:20]}" if tool else ""))

    @property
    def in_use(self) -> "MainWindow | GmScreen":
        return self.gm_screen if self.gm_screen and self.gm_screen.isVisible() else self

    def bring_out(self, dock: int) -> None:
        self.docks[dock].show()
        self.docks[dock].raise_()

    def commit(self) -> bool:
        """Reads every typed value that has not been entered. False if one is refused."""
        self.in_use.party_table.commit()
        return commit_all(self.in_use)

    def _ready_for_a_roll(self) -> None:
        if self.result is None:
            from fallgui.qt.rolling.result_panel import ResultPanel

            self.result = ResultPanel(self.roller)
            self._result_room.setLayout(widgets.column(self.result))
        if self.tabs.current not in self.hub.systems:
            self.tabs.show(self.hub.system.id)

    def load(self, setup: Setup, *, with_faller: bool) -> None:
        if (system := self.hub.systems.get(setup.system)) is None:
            self.hub.noticed.emit("That was set up for a house rule that is no longer here.")
            return
        self.hub.do(lambda: self.hub.situation.load(system, setup, with_faller=with_faller))
        self.tabs.show(system.id)
        if misfit := system.misfit(setup.inputs):
            self.hub.noticed.emit(f"{misfit} That was saved with it, and has been set up with the default instead.")

    def call_up(self, hazard: Hazard) -> None:
        self.load(hazard.setup, with_faller=False)
        self.mention(hazard.note and f"{words.isolated(hazard.name)}: {words.isolated(hazard.note)}")

    def mention(self, text: str) -> None:
        """A passing line, on both the main window and the GM screen."""
        for notices in (self.notices, *([self.gm_screen.notices] if self.gm_screen else [])):
            notices.mention(text)

    def _saving_changed(self) -> None:
        self.mention("" if self.hub.trouble else "Saving is on again, and what you did meanwhile has been saved.")

    def toggle_gm_screen(self) -> None:
        if self.gm_screen is None:
            from fallgui.qt.window.gm_screen import GmScreen

            self.gm_screen = GmScreen(self.roller, self.party_model, self.tabs.show, partial(errands.back_up, self))
            self.gm_screen.addActions(self.menus.at_the_table)
            self.gm_screen.hazards.called.connect(self.call_up)
            self.gm_screen.left.connect(self.show)
        if self.gm_screen.isVisible():
            self.gm_screen.close()
        else:
            self.gm_screen.show()
            self.hide()

    def quit(self) -> None:
        if self.gm_screen and self.gm_screen.isVisible():
            self.gm_screen.close()
        self.close()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.hub.catch_up()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        text = event.mimeData().text()
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Later, so that the program that it came from is not kept waiting on a dialog.
        QTimer.singleShot(0, self, lambda: self._take(paths, text))

    def _take(self, paths: list[Path], text: str) -> None:
        for path in paths:
            if path.suffix.lower() == ".toml":
                self.menus.rules.import_file(path)
            else:
                self.party.import_file(path)
        if not paths:
            self.party.paste(text)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.commit()
        self.hub.settle()
        self.hub.save()
        if self.isVisible() and not errands.may_quit(self):
            event.ignore()
            return
        for key, state in (("geometry", self.saveGeometry()), ("docks", self.saveState())):
            self.hub.settings.set(key, bytes(state.toBase64().data()).decode())
        self.hub.save()
