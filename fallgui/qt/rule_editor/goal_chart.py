"""A chart of chances, with the goals on it as numbered points that can be dragged."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from fallgui.analysis.goals import Goal
from fallgui.core.inputs import LONGEST
from fallgui.core.numbers import Exact, exact
from fallgui.core.units import GRID, Quantity
from fallgui.qt import widgets
from fallgui.qt.charts.chart_view import ChartView
from fallgui.report.fit import curve_tones

RADIUS = 9
SNAP: dict[str, Exact] = {"ft": 5, "m": Fraction(1, 2)}


class GoalChart(ChartView):
    moved = Signal(int, object, int)  # a goal's place, its new height, and its chance in percent

    def __init__(self) -> None:
        self._goals: Sequence[Goal] = ()
        self.held: int | None = None
        super().__init__()

    def show_goals(self, goals: Sequence[Goal]) -> None:
        self._goals = goals
        self.viewport().update()

    def place_of(self, goal: Goal) -> QPointF:
        height = float(GRID.convert(goal.height, self.across.unit))
        return self.pixel(min(height, self.across.high), 100 * goal.chance)

    def drawForeground(self, painter: QPainter, area: QRectF) -> None:
        if not self.shown:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(widgets.font(0.9, bold=True))
        tones = curve_tones(self._goals)
        for number, goal in enumerate(self._goals, 1):
            disc = QRectF(0, 0, 2 * RADIUS, 2 * RADIUS)
            disc.moveCenter(self.place_of(goal))
            painter.setPen(QPen(QColor(self.theme.tone(tones[goal.hp, goal.result])), 2))
            painter.setBrush(QColor(self.theme.card))
            painter.drawEllipse(disc)
            painter.setPen(QColor(self.theme.text))
            painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, str(number))

    def _under(self, pointer: QPointF) -> int | None:
        gaps = {place: (self.place_of(goal) - pointer).manhattanLength() for place, goal in enumerate(self._goals)}
        return min((place for place in reversed(gaps) if gaps[place] <= 2 * RADIUS), key=gaps.__getitem__, default=None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.shown and event.button() == Qt.MouseButton.LeftButton:
            self.held = self._under(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.held is not None:
            unit, point = self.across.unit, event.position()
            height = exact(max(round(self.value_at(point) / SNAP[unit]), 1) * SNAP[unit])
            percent = round(self.up.value_at(self.box.mapSceneToView(point).y()))
            self.moved.emit(
                self.held, Quantity(min(height, GRID.convert(Quantity(LONGEST, "ft"), unit)), unit), percent
            )
        elif self.shown and self._under(event.position()) is not None:
            self._point(None)
            self.viewport().setCursor(Qt.CursorShape.SizeAllCursor)
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.held is not None:
            self.held = None
            self.released.emit()
