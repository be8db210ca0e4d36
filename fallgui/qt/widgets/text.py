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

LONGEST_NOTE = 300


def font(scale: float = 1.0, *, bold: bool = False) -> QFont:
    sized = QApplication.font()
    sized.setPointSizeF(sized.pointSizeF() * scale)
    sized.setBold(bold)
    return sized


def set_font(widget: QWidget, scale: float = 1.0, *, bold: bool = False) -> None:
    """Sets a widget's font and records it on the widget, so that it can follow the size of the window."""
    widget.setProperty("type", [scale, bold])
    widget.setFont(font(scale, bold=bold))


def chars(count: float) -> int:
    """Returns the width of that many digits, which is steadier across fonts than the width of an average letter."""
    return round(QFontMetricsF(QApplication.font()).horizontalAdvance("0") * count)


def breakable(text: str) -> str:
    """Returns the text with a place to wrap inside each very long word.

    A path already has such places, so it is left as it is and can still be copied.
    """
    return re.sub(r"[^\s/\\\u200b-]{24}(?=[^\s/\\\u200b-]{8})", "\\g<0>\u200b", text)


class WrappingLabel(QLabel):
    """A label that wraps, and so never widens its window, whatever its text."""

    def __init__(self, text: str) -> None:
        super().__init__(breakable(text), textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setMinimumWidth(1)

    def setText(self, text: str) -> None:
        super().setText(breakable(text))


def label(text: str = "", *, ink: str = "", scale: float = 1.0, bold: bool = False, wrap: bool = False) -> QLabel:
    """Returns a label that shows plain text. `ink` is its colour, either "muted" or "error"."""
    made = WrappingLabel(text) if wrap else QLabel(text, textFormat=Qt.TextFormat.PlainText)
    if ink:
        made.setProperty("ink", ink)
    if bold or scale != 1:
        set_font(made, scale, bold=bold)
    return made


def set_ink(label: QLabel, ink: str) -> None:
    if (label.property("ink") or "") != ink:
        label.setProperty("ink", ink)
        QApplication.style().polish(label)


def show_text(label: QLabel, text: str) -> None:
    """Sets a label's text, and hides the label while the text is empty so that it takes no room."""
    label.setText(text)
    label.setVisible(bool(text))


def literal(text: str) -> str:
    """Escapes text for a button, tab or menu, where & would otherwise mark a shortcut."""
    return text.replace("&", "&&")


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def note(text: str) -> str:
    """Returns as much of a hazard's note as stands beside an answer. The list of hazards has all of it."""
    return shortened(text, LONGEST_NOTE)


def tooltip(text: str) -> str:
    return f"<p>{html.escape(breakable(shortened(text, 3000)))}</p>".replace("\n", "<br>") if text else ""
