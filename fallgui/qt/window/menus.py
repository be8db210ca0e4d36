"""Builds a window's menu bar from actions that are declared as data."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

Window = TypeVar("Window", bound=QMainWindow)


class Action(NamedTuple, Generic[Window]):
    """One item of a menu. Each of its functions is called with the window."""

    text: str
    do: Callable[[Window], object]
    keys: tuple[str, ...] = ()
    mac_keys: tuple[str, ...] = ()  # in place of `keys` on macOS
    on_gm_screen: bool = False  # its keys work there too
    enabled: Callable[[Window], bool] | None = None
    checked: Callable[[Window], bool] | None = None
    label: Callable[[Window], str] | None = None  # for text that changes
    is_listed: bool = True  # if not, it is only a key


class Submenus(NamedTuple, Generic[Window]):
    """A group of submenus, which are made afresh each time that their menu opens."""

    make: Callable[[Window, QMenu], Iterable[QMenu]]


SEPARATOR = None
MenuTable = Mapping[str, Sequence[Action[Window] | Submenus[Window] | None]]


class Menus(Generic[Window]):
    def __init__(self, window: Window, table: MenuTable[Window], before_each: Callable[[], None]) -> None:
        self._window, self._before_each = window, before_each
        self._declared: dict[QAction, Action[Window]] = {}
        self.actions: dict[str, QAction] = {}  # by their text, without its marks
        self.menus: dict[str, QMenu] = {}
        for title, entries in table.items():
            menu = self.menus[_plain(title)] = window.menuBar().addMenu(title)
            menu.aboutToShow.connect(self.refresh)
            for entry in entries:
                if isinstance(entry, Action):
                    self._add(menu, entry)
                elif isinstance(entry, Submenus):
                    menu.aboutToShow.connect(partial(self._fill, menu, entry, menu.addSeparator()))
                else:
                    menu.addSeparator()
        self.refresh()

    @property
    def on_gm_screen(self) -> list[QAction]:
        return [action for action, declared in self._declared.items() if declared.on_gm_screen]

    def _add(self, menu: QMenu, declared: Action[Window]) -> None:
        action = self.actions[_plain(declared.text)] = QAction(declared.text, self._window)
        (menu if declared.is_listed else self._window).addAction(action)
        self._declared[action] = declared
        keys = declared.mac_keys if declared.mac_keys and sys.platform == "darwin" else declared.keys
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setCheckable(declared.checked is not None)
        action.triggered.connect(lambda: self._do(declared))

    def _do(self, declared: Action[Window]) -> None:
        self._before_each()
        declared.do(self._window)

    def _fill(self, menu: QMenu, submenus: Submenus[Window], before: QAction) -> None:
        for old in menu.findChildren(QMenu):
            menu.removeAction(old.menuAction())
            old.deleteLater()
        for submenu in submenus.make(self._window, menu):
            menu.insertMenu(before, submenu)

    def refresh(self) -> None:
        for action, declared in self._declared.items():
            if declared.enabled:
                action.setEnabled(declared.enabled(self._window))
            if declared.checked:
                action.setChecked(declared.checked(self._window))
            if declared.label:
                action.setText(declared.label(self._window))


def _plain(text: str) -> str:
    return text.replace("&", "").rstrip("…")
