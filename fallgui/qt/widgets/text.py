"""Fonts and labels. A user's text goes through these, so that Qt never reads it as markup."""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QWidget,
)


def font(scale: float = 1.0, *, bold: bool = False) -> QFont:
    sized = QApplication.font()
    sized.setPointSizeF(sized.pointSizeF() * scale)
    sized.setBold(bold)
    return sized


def set_font(widget: QWidget, scale: float = 1.0, *, bold: bool = False) -> None:
    """The widget remembers it, so that it can follow the size of the window."""
    widget.setProperty("type", [scale, bold])
    widget.setFont(font(scale, bold=bold))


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
        set_font(made, scale, bold=bold)
    return made


def set_ink(label: QLabel, ink: str) -> None:
    if (label.property("ink") or "") != ink:
        label.setProperty("ink", ink)
        label.style().polish(label)


def show_text(label: QLabel, text: str) -> None:
    """For a label that takes no room while it has nothing to say."""
    label.setText(text)
    label.setVisible(bool(text))


def literal(text: str) -> str:
    """Text for a button, tab or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def tooltip(text: str) -> str:
    return f"<p>{html.escape(breakable(shortened(text, 3000)))}</p>".replace("\n", "<br>") if text else ""
