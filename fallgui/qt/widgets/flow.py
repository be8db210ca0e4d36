"""Small widgets in a line that wraps, as words do."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from fallgui.qt.widgets.controls import Button
from fallgui.qt.widgets.text import literal, tooltip
from fallgui.qt.widgets.zoom import px


class Chip(NamedTuple):
    text: str
    kind: str  # which the theme gives a look
    action: Callable[[], object] | None = None
    name: str = ""  # what a screen reader says, if not the text
    tip: str = ""
    joins: bool = False  # it stands against the one before, as the next of several segments
    as_wide_as: Sequence[str] = ()  # texts that it may come to have, so that a click moves nothing


class ChipFlow(QWidget):
    """Shows chips as buttons. It keeps the buttons when the chips change, so that the focus stays where it is.

    It places them itself, since a layout written in Python would hold items that Qt deletes.
    """

    def __init__(self) -> None:
        super().__init__()
        self.chips: Sequence[Chip] = ()
        self.buttons: list[Button] = []
        self._sizes: list[QSize] = []
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_chips(self, chips: Sequence[Chip]) -> None:
        looks, self.chips = [each._replace(action=None) for each in self.chips], chips
        if looks == [each._replace(action=None) for each in chips]:
            return
        while len(self.buttons) < len(chips):
            self.buttons.append(button := Button(parent=self, autoDefault=False))
            button.clicked.connect(partial(self._act, len(self.buttons) - 1))
        metrics, self._sizes = self.fontMetrics(), []
        for button, chip in zip(self.buttons, chips, strict=False):
            button.setText(literal(chip.text))
            button.setAccessibleName(chip.name or chip.text)
            button.setToolTip(tooltip(chip.tip))
            if button.property("chip") != chip.kind:
                button.setProperty("chip", chip.kind)
                button.style().polish(button)
            button.show()
            width = max(map(metrics.horizontalAdvance, (chip.text, *chip.as_wide_as)))
            self._sizes.append(QSize(width + px(14), metrics.height() + px(7)))
        for button in self.buttons[len(chips) :]:
            button.hide()
        self._place()
        self.updateGeometry()

    def _act(self, place: int) -> None:
        if place < len(self.chips) and (action := self.chips[place].action):
            action()

    def _areas(self, width: int) -> list[QRect]:
        areas, x, y, gap = [], 0, 0, px(4)
        for place, (chip, size) in enumerate(zip(self.chips, self._sizes, strict=True)):
            together = 1 + len(list(takewhile(lambda each: each.joins, self.chips[place + 1 :])))
            needed = size.width() if chip.joins else sum(each.width() for each in self._sizes[place : place + together])
            x -= gap if chip.joins and x else 0
            if x and x + needed > width:
                x, y = 0, y + size.height() + px(3)
            areas.append(QRect(x, y, min(size.width(), width), size.height()))
            x += size.width() + gap
        return areas

    def _place(self) -> None:
        for button, area in zip(self.buttons, self._areas(self.width()), strict=False):
            button.setGeometry(area)

    def heightForWidth(self, width: int) -> int:
        return max((area.bottom() + 1 for area in self._areas(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(0, self._sizes[0].height() if self._sizes else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()
