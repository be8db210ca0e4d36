"""Small widgets and layouts. A user's text goes through these, so that Qt never reads it as markup."""

import html
import re
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from fallgui.qt.widgets import theme

STRETCH = None


def font(scale: float = 1.0, *, bold: bool = False) -> QFont:
    sized = QApplication.font()
    sized.setPointSizeF(sized.pointSizeF() * scale)
    sized.setBold(bold)
    return sized


def chars(count: float) -> int:
    """The width of that many digits, which is steadier across fonts than their average letter."""
    return round(QFontMetricsF(QApplication.font()).horizontalAdvance("0") * count)


def breakable(text: str) -> str:
    """With a place to wrap inside each very long word. A path already has some, and is left fit to copy."""
    return re.sub(r"[^\s/\\\u200b-]{24}(?=[^\s/\\\u200b-]{8})", "\\g<0>\u200b", text)


class WrappingLabel(QLabel):
    """Never widens its window, whatever its text."""

    def __init__(self, text: str) -> None:
        super().__init__(breakable(text), textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setMinimumWidth(1)

    def setText(self, text: str) -> None:
        super().setText(breakable(text))


def label(text: str = "", *, ink: str = "", scale: float = 1.0, bold: bool = False, wrap: bool = False) -> QLabel:
    """Plain text. `ink` is "muted" or "error"."""
    made = WrappingLabel(text) if wrap else QLabel(text, textFormat=Qt.TextFormat.PlainText)
    if ink:
        made.setProperty("ink", ink)
    if bold or scale != 1:
        made.setFont(font(scale, bold=bold))
    return made


def literal(text: str) -> str:
    """Text for a button, tab or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def tooltip(text: str) -> str:
    return f"<p>{html.escape(breakable(shortened(text, 3000)))}</p>".replace("\n", "<br>") if text else ""


class Button(QPushButton):
    counts_every_click = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A double click is one click. Its second half would roll again, or land on Undo where Apply was."""
        if self.counts_every_click or self.isCheckable():
            super().mouseDoubleClickEvent(event)


def button(text: str, action: Callable[[], object] | QMenu, *, primary: bool = False, tip: str = "") -> Button:
    made = Button(literal(text), autoDefault=False)
    made.setAccessibleName(text.rstrip(" ▾…"))
    made.setToolTip(tooltip(tip))
    if primary:
        made.setProperty("primary", True)
        made.setFont(font(bold=True))
    if isinstance(action, QMenu):
        made.setMenu(action)
    else:
        made.clicked.connect(lambda: action())
    return made


def is_for_the_window(event: QKeyEvent, typed: bool) -> bool:
    """Whether a text box should leave a key to the menus. Qt's own would keep Ctrl+E and Ctrl+Z for itself,
    and on macOS Cmd+Up and Cmd+Down."""
    if (
        not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        or event.modifiers() & Qt.KeyboardModifier.AltModifier
    ):
        return False
    if event.key() == Qt.Key.Key_V:
        return "\n" in QApplication.clipboard().text().strip()  # rows of a spreadsheet
    if event.key() in (Qt.Key.Key_Z, Qt.Key.Key_Y):
        return not typed
    return event.key() in (Qt.Key.Key_E, Qt.Key.Key_Up, Qt.Key.Key_Down)


class Link(QLabel):
    """A button whose words can wrap."""

    def __init__(self, text: str, action: Callable[[], object]) -> None:
        self._words = text
        super().__init__(wordWrap=True)
        self.setAccessibleName(text)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.linkActivated.connect(lambda link: action())
        self._write()

    def _write(self) -> None:
        style = f"text-decoration: none; color: {theme.current().accent}"
        self.setText(f"<a href='#' style='{style}'>{html.escape(self._words)}</a>")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._write()
        super().changeEvent(event)


class LineEdit(QLineEdit):
    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__(placeholderText=hint, maxLength=200)
        self.setAccessibleName(name)

    def event(self, event: QEvent) -> bool:
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and is_for_the_window(event, self.isModified()):
            return False
        return super().event(event)


class Combo(QComboBox):
    """Options by key. It leaves the wheel to the page unless it has the focus."""

    def __init__(self, name: str, options: Mapping[Any, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(20)
        self._options: dict[Any, str] = {}
        self.offer(options or {})

    def offer(self, options: Mapping[Any, str], chosen: Any = None) -> None:
        """Keeps the present choice where `chosen` is not given."""
        chosen = self.key if chosen is None else chosen
        if list(options) != list(self._options):
            self.clear()
            self.addItems(list(options.values()))
        else:
            for place, (key, text) in enumerate(options.items()):
                if text != self._options[key]:
                    self.setItemText(place, text)
        self._options = dict(options)
        self.choose(chosen)

    def choose(self, key: Any) -> None:
        if key in self._options:
            self.setCurrentIndex(list(self._options).index(key))

    @property
    def key(self) -> Any:
        return list(self._options)[self.currentIndex()] if self._options else None

    def on_pick(self, action: Callable[[Any], object]) -> None:
        """Calls back with the key when the user picks, and not when the program does."""
        self.activated.connect(lambda: action(self.key))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 480))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    """Each part is a widget or layout, a pair of one and its stretch, or STRETCH."""
    return _fill(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, margin, spacing)


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def holder(layout: QLayout, *, card: bool = False, rule: bool = False) -> QFrame:
    frame = QFrame()
    frame.setProperty("card", card)
    frame.setProperty("rule", rule)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area
