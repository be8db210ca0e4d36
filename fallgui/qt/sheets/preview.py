"""The pages as they will print. Only those in view are drawn, so a long log costs no more than one sheet."""

import math
from functools import lru_cache

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from fallgui.qt.sheets.ink import paint_page
from fallgui.qt.sheets.typeset import Document
from fallgui.qt.widgets import theme

_GAP = 12
_MOST_KEPT = 8  # drawn pages


class SheetPreview(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.document: Document | None = None
        self._zoomed = False
        self._page = lru_cache(_MOST_KEPT)(self._draw)
        self.setAccessibleName("Preview")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # A bar that came and went would change the width, and with it the height that decides whether it is needed.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)

    def show_document(self, document: Document | None) -> None:
        self.document = document
        self._lay_out()

    def zoom(self, zoomed: bool) -> None:
        """Fits the page's width to the view if `zoomed` is set, or else fits the whole page."""
        self._zoomed = zoomed
        self._lay_out()

    def _page_size(self, document: Document) -> QSizeF:
        paper, room = document.paper.size, self.viewport().size()
        across, down = (room.width() - 2 * _GAP) / paper.width(), (room.height() - 2 * _GAP) / paper.height()
        return paper * max(across if self._zoomed else min(across, down), 0.1)

    def _lay_out(self) -> None:
        self._page.cache_clear()
        pitch = int(self._page_size(self.document).height()) + _GAP if self.document else 0
        height = pitch * len(self.document.pages) + _GAP if self.document else 0
        self.verticalScrollBar().setRange(0, max(0, height - self.viewport().height()))
        self.verticalScrollBar().setPageStep(min(pitch, self.viewport().height()))
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.current().line))
            if self.document is None:
                return
            size, top = self._page_size(self.document), self.verticalScrollBar().value()
            pitch, left = int(size.height()) + _GAP, int((self.viewport().width() - size.width()) / 2)
            last = min(math.ceil((top + self.viewport().height() - _GAP) / pitch), len(self.document.pages))
            for number in range(top // pitch, last):
                painter.drawPixmap(left, _GAP + number * pitch - top, self._page(number))

    def _draw(self, number: int) -> QPixmap:
        """Draws a page large and then reduces it, so that hairlines and a chart's pens keep their weight on paper."""
        assert self.document is not None
        paper, pixels = self.document.paper.size, (self._page_size(self.document) * self.devicePixelRatio()).toSize()
        scale = max(2.0, pixels.width() / paper.width())
        large = QPixmap((paper * scale).toSize())
        large.fill(QColor("#ffffff"))
        with QPainter(large) as painter:
            painter.scale(scale, scale)
            paint_page(painter, self.document.pages[number])
        page = large.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
        page.setDevicePixelRatio(self.devicePixelRatio())
        return page
