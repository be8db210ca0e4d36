"""The drop on screen. It follows the theme, and dragging its ledge sets the height."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from fallgui.core.chart import round_above
from fallgui.core.units import Quantity
from fallgui.qt import widgets
from fallgui.qt.charts.drop_painter import DropPainter
from fallgui.qt.widgets import theme
from fallgui.report.drop import Drop

LEAST_SCALE = 20  # feet
_MARGIN = 9


class DropView(QWidget):
    dragged = Signal(object)  # with a length
    released = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.drop: Drop | None = None
        self._held_top: float | None = None  # the scale keeps still under the pointer
        self._grip = 0.0  # how far from the ledge it was taken hold of
        self._font = widgets.font(0.92)
        self.setAccessibleName("The drop, to scale")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.SizeVerCursor)
        self.setMinimumHeight(120)

    def show_drop(self, drop: Drop) -> None:
        if drop != self.drop:
            self.drop = drop
            self.setAccessibleDescription(drop.description)
            self.setToolTip(widgets.tooltip(f"{drop.description}\nDrag the ledge to set the height."))
            self.update()

    def painter_for(self, drop: Drop) -> DropPainter:
        top = self._held_top or round_above(max(1.25 * drop.height, LEAST_SCALE * drop.foot))
        area = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        return DropPainter(drop, top, area, theme.current(), self._font)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.window))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.line))
            painter.setBrush(QColor(colours.card))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            if self.drop:
                drawn = self.painter_for(self.drop)
                drawn.paint(painter)
                painter.setPen(QPen(QColor(colours.accent), 2))  # a handle like a slider's
                painter.drawEllipse(drawn.edge, 4.5, 4.5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Starts a drag of the ledge. A press away from the ledge first moves it to the pointer."""
        if self.drop and event.button() == Qt.MouseButton.LeftButton:
            drawn, y = self.painter_for(self.drop), event.position().y()
            off = y - drawn.y_of(self.drop.height)
            if abs(off) <= 16:
                self._held_top, self._grip = drawn.top, off
            elif drawn.y_of(drawn.top) <= y <= drawn.floor:
                self._held_top, self._grip = drawn.top, 0
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.drop and self._held_top:
            step = next(
                each * 10**power for power in range(7) for each in (1, 5) if self._held_top <= 60 * each * 10**power
            )
            height = self.painter_for(self.drop).height_at(event.position().y() - self._grip)
            self.dragged.emit(Quantity(step * round(height / step), self.drop.unit))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held_top:
            self._held_top = None
            self.update()
            self.released.emit()
