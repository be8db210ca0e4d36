"""The menu bar, and with it every keyboard shortcut."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QMenu

from fallgui.core.units import Units
from fallgui.qt import widgets
from fallgui.qt.pages.system_tab import SystemTab
from fallgui.qt.widgets import theme
from fallgui.qt.window import commands as errands
from fallgui.qt.window.rule_commands import RuleErrands
from fallgui.qt.window.tab_bar import TOOLS
from fallgui.qt.window.top_bar import HeightField

if TYPE_CHECKING:
    from fallgui.qt.window.main_window import MainWindow


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._hub = window, window.hub
        self.rules = RuleErrands(window.hub, window, window.tabs.show)
        self.actions: dict[str, QAction] = {}
        self.at_the_table: list[QAction] = []  # these also work on the GM screen
        bar = window.menuBar()
        for title, fill in (
            ("&File", self._file),
            ("&Edit", self._edit),
            ("&Roll", self._roll),
            ("&Systems", self._systems),
            ("&View", self._view),
            ("&Help", self._help),
        ):
            fill(bar.addMenu(title))
        self._hub.stored.connect(self._refresh)
        self._refresh()

    def _add(self, menu: QMenu, text: str, do: Callable[[], object], *keys: str, table: bool = False) -> QAction:
        action = self.actions[text.replace("&", "").rstrip("…")] = menu.addAction(text)
        action.triggered.connect(lambda: do())
        if keys:
            action.setShortcuts([QKeySequence(key) for key in keys])
        if table:
            self.at_the_table.append(action)
        return action

    def _file(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "&Cheat sheet…", partial(errands.cheat_sheet, window), "Ctrl+P")
        menu.addSeparator()
        self._add(menu, "&Import a party…", window.party.import_file, "Ctrl+I")
        self._add(menu, "&Export the party as CSV…", window.party.export)
        self._add(menu, "Export the log as &Markdown…", partial(window.log.export, "md"))
        self._add(menu, "Export the &log as CSV…", partial(window.log.export, "csv"))
        menu.addSeparator()
        self._add(menu, "&Back up campaign…", partial(errands.back_up, window))
        self._add(menu, "&Restore a backup…", partial(errands.restore, window))
        menu.addSeparator()
        self._add(menu, "&Quit", window.quit, "Ctrl+Q", table=True)

    def _edit(self, menu: QMenu) -> None:
        hub, party = self._hub, self._window.party
        self._add(menu, "Undo", partial(hub.do, hub.campaign.undo), "Ctrl+Z", table=True)
        self._add(menu, "Redo", partial(hub.do, hub.campaign.redo), "Ctrl+Shift+Z", "Ctrl+Y", table=True)
        menu.addSeparator()
        self._add(menu, "&Add a creature", party.add, "Ctrl+N")
        self._add(menu, "&Paste creatures…", party.paste, "Ctrl+V")
        self._add(menu, "&Heal…", party.heal)
        self._add(menu, "&Full rest", party.rest)
        menu.addSeparator()
        self._add(menu, "&Save as a hazard…", self._window.hazards.save_new, "Ctrl+S")

    def _roll(self, menu: QMenu) -> None:
        roller, hub = self._window.roller, self._hub
        add = partial(self._add, menu, table=True)
        add("&Roll", roller.roll, "Ctrl+R")
        add("&Enter my dice", roller.ask_for_dice, "Ctrl+E")
        add("&Apply", roller.apply, "Ctrl+Return", "Ctrl+Enter")
        add("C&hange a result", self._go_to_changes, "Ctrl+J")
        add("&Close the result", self._escape, "Esc")
        menu.addSeparator()
        add("&Type the height", lambda: self._type_in(self._height().box), "Ctrl+L")
        add("Height &up", lambda: self._height().stride(1), "Ctrl+Up")
        add("Height &down", lambda: self._height().stride(-1), "Ctrl+Down")
        menu.addSeparator()
        add(
            "The &whole party falls",
            lambda: hub.do(lambda: hub.situation.choose(list(hub.campaign.creatures))),
            "Ctrl+0",
        )
        add("&Go to the party", self._go_to_party, "Ctrl+T")
        self._add(menu, "Roll a&ny dice", self._go_to_dice, "Ctrl+D")

    def _systems(self, menu: QMenu) -> None:
        tabs = self._window.tabs
        control = "Meta" if sys.platform == "darwin" else "Ctrl"  # there Qt's Ctrl is Cmd, and Cmd+Tab is the system's
        self._add(menu, "&Jump to…", partial(errands.jump, self._window), "Ctrl+K", table=True)
        self._add(menu, "&Next tab", partial(tabs.step, 1), f"{control}+Tab", "Ctrl+PgDown")
        self._add(menu, "&Previous tab", partial(tabs.step, -1), f"{control}+Shift+Tab", "Ctrl+PgUp")
        self._add(menu, "&Close this tab", lambda: tabs.set_open(tabs.current, False), "Ctrl+W")
        self._add(menu, "Pin these &settings to Compare…", partial(errands.pin, self._window))
        self._games_end = menu.addSeparator()
        self._add(menu, "New &house rule…", self.rules.new)
        self._own_rule = [
            self._add(menu, "&Edit this house rule…", self.rules.edit),
            self._add(menu, "E&xport this house rule…", self.rules.export),
            self._add(menu, "&Remove this house rule", self.rules.remove),
        ]
        menu.insertAction(self._own_rule[1], self._add(menu, "&Import a house rule…", self.rules.import_file))
        self.systems, self.games = menu, list[QAction]()
        menu.aboutToShow.connect(partial(self._list_games, menu))

    def _list_games(self, menu: QMenu) -> None:
        """A submenu for each game, with a tick for each open tab."""
        tabs, games = self._window.tabs, dict[str, list[str]]()
        for action in self.games:
            menu.removeAction(action)
        for id, system in self._hub.systems.items():
            games.setdefault(system.game, []).append(id)
        self.games = [menu.insertSeparator(self._games_end)]
        for game, keys in (games | {"Tools": list(TOOLS)}).items():
            submenu = QMenu(widgets.literal(game), menu)
            self.games.append(menu.insertMenu(self._games_end, submenu))
            for key in keys:
                is_open = key in tabs.keys
                toggle = partial(tabs.set_open, key, False) if is_open else partial(tabs.show, key)
                action = submenu.addAction(widgets.literal(tabs.titles[key]), toggle)
                action.setCheckable(True)
                action.setChecked(is_open)
        for action in self._own_rule:
            action.setEnabled(tabs.current in self._hub.library.systems)

    def _view(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "&GM screen", window.toggle_gm_screen, "Ctrl+G", table=True)
        self._add(menu, "&Rule notes", self._toggle_notes, "Ctrl+B")
        menu.addSeparator()
        self._add(menu, "&Metres", self._toggle_units, "Ctrl+Shift+M", table=True).setCheckable(True)
        self._add(menu, "&Dark theme", self._toggle_theme).setCheckable(True)
        menu.addSeparator()
        menu.addActions([dock.toggleViewAction() for dock in window.docks])

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "&Manual", partial(errands.manual, self._window), "F1", table=True)
        self._add(menu, "&About fallgui", partial(errands.about, self._window))

    def _refresh(self) -> None:
        history = self._hub.campaign.history
        for verb, changes in (("Undo", history.done), ("Redo", history.undone)):
            self.actions[verb].setText(f"&{verb}" + (f": {widgets.literal(changes[-1].label[:50])}" if changes else ""))
            self.actions[verb].setEnabled(bool(changes))
        self.actions["Metres"].setChecked(self._hub.situation.units is Units.METRES)
        self.actions["Dark theme"].setChecked(theme.current() is theme.DARK)

    def _height(self) -> HeightField:
        return self._window.in_use.height_field

    def _go_to_changes(self) -> None:
        if result := self._window.in_use.result:
            result.go_to_changes()

    def _type_in(self, box: QAbstractSpinBox | QLineEdit) -> None:
        box.setFocus()
        box.selectAll()

    def _go_to_party(self) -> None:
        self._window.bring_out(0)
        self._window.in_use.party_table.setFocus()

    def _go_to_dice(self) -> None:
        self._window.bring_out(1)
        self._type_in(self._window.log.dice.edit)

    def _escape(self) -> None:
        self._window.roller.dismiss()
        self._window.mention("")

    def _toggle_notes(self) -> None:
        if isinstance(page := self._window.tabs.page, SystemTab):
            page.notes_button.click()

    def _toggle_units(self) -> None:
        situation = self._hub.situation
        self._window.commit()
        self._hub.do(lambda: situation.set_units(Units.FEET if situation.units is Units.METRES else Units.METRES))

    def _toggle_theme(self) -> None:
        name = "light" if theme.current() is theme.DARK else "dark"
        theme.apply_theme(theme.THEMES[name])
        self._hub.remember("theme", name)
        self._refresh()
