"""The pyqtgraph items that draw one series."""

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsPathItem

from fallgui.core.chart import Line, Series, Style, Tone
from fallgui.qt.charts.scales import Extent
from fallgui.qt.widgets.theme import Theme, faint

# Four line styles against five colours, so that twenty curves all differ, and neighbours differ in both.
_DASHES: tuple[list[float], ...] = ([], [4, 2], [1, 1.5], [5, 1.5, 1, 1.5])
_FADED = 0.6


def pen_for(series: Series, theme: Theme, dots: float, opacity: float = 1.0, width: float = 2) -> QPen:
    """Returns the pen that draws a series.

    `dots` is the number of device pixels to one logical pixel, which Qt leaves out of a cosmetic pen's width.
    """
    if series.tone is Tone.PLAIN:  # a total, which shows around the curves that lie on it
        opacity, width = opacity * 0.5, width + 4
    if series.tone is Tone.BACKGROUND and width <= 2:
        opacity, width = opacity * 0.35, 1
    pen = QPen(
        faint(theme.tone(series.tone), opacity), width * dots, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.MiterJoin
    )
    pen.setCosmetic(True)
    dashes = _DASHES[series.tone % len(_DASHES) if isinstance(series.tone, int) else series.dashed]
    if dashes:
        pen.setDashPattern(dashes)
    return pen


class CurveItem(pg.PlotCurveItem):  # type: ignore[misc]
    """A curve that takes the whole chart for its bounds, which saves measuring its data at every change."""

    def __init__(self, box: pg.ViewBox) -> None:
        self._box = box
        super().__init__()

    def boundingRect(self) -> QRectF:
        bounds: QRectF = self._box.viewRect()
        return bounds


class Trace:
    """Draws one series. Its items are kept and refilled, since making them costs more than drawing them."""

    def __init__(self, box: pg.ViewBox) -> None:
        self._box, self._dots = box, 1.0
        self.curve, self.faded_curve = CurveItem(box), CurveItem(box)
        self.area, self.faded_area = QGraphicsPathItem(), QGraphicsPathItem()
        self._points: pg.ScatterPlotItem | None = None
        self._drawn: object = None
        self._used: list[object] = []
        for area in (self.area, self.faded_area):
            area.setPen(Qt.PenStyle.NoPen)
            area.setZValue(-1)
        for item in (self.curve, self.faded_curve, self.area, self.faded_area):
            box.addItem(item, ignoreBounds=True)

    def clear(self) -> None:
        self._drawn, self._used = None, []
        self._show_the_used()

    def _show_the_used(self) -> None:
        for item in (self.curve, self.faded_curve, self.area, self.faded_area, self._points):
            if item is not None:
                item.setVisible(item in self._used)

    def draw(
        self, series: Series, across: Extent, up: Extent, theme: Theme, *, dots: float, band: bool, emphasis: float
    ) -> None:
        """Draws a series, unless it is already drawn in the same way.

        `dots` is the number of screen pixels to a point of the chart. `emphasis` is 1 for an ordinary curve, more for
        the one under the pointer and less for the others.
        """
        lines = (series.x, series.y, *(series.band or ()), *(() if series.faded is None else (series.faded,)))
        drawn = (
            *(line.tobytes() for line in lines),
            *series[3:5],
            series.dashed,
            across.log,
            up.log,
            theme,
            dots,
            band,
            emphasis,
        )
        if drawn == self._drawn:
            return
        self._drawn, self._used, self._dots = drawn, [], dots
        x, y, colour = across.place(series.x), up.place(series.y), theme.tone(series.tone)
        if series.style is Style.BARS:
            self._fill(self.area, _bars(x, y), faint(colour, 1.0 if series.tone is Tone.DOWN else 0.75))
        elif series.style is Style.POINTS:
            self._scatter(x, y, colour, theme)
        else:
            self._line(series, x, y, theme, band, emphasis)
        self._show_the_used()

    def _line(self, series: Series, x: Line, y: Line, theme: Theme, band: bool, emphasis: float) -> None:
        steps = series.style is Style.STEPS
        faded = np.zeros(len(x), dtype=bool) if series.faded is None else series.faded
        rows = np.array([y, faded, *(series.band if band and series.band else ())])
        if steps:
            x, rows = _corners(x, rows)
        faded = rows[1] > 0
        for curve, area, part, opacity in (
            (self.curve, self.area, ~faded, min(emphasis, 1)),
            (self.faded_curve, self.faded_area, faded, min(emphasis, 1) * _FADED),
        ):
            if not part.any():
                continue
            if curve is self.faded_curve:
                part[:-1] |= part[1:]  # takes in the riser that leads to it
            pen = pen_for(series, theme, self._dots, opacity, 3 if emphasis > 1 else 2)
            # Steps are level or upright, so they are crisp without the cost of antialiasing.
            curve.setData(x, np.where(part, rows[0], np.nan), pen=pen, connect="finite", antialias=not steps)
            self._used.append(curve)
            if len(rows) > 2:
                self._fill(area, _band(x, rows[2], rows[3], part), faint(theme.tone(series.tone), 0.18 * opacity))

    def _scatter(self, x: Line, y: Line, colour: str, theme: Theme) -> None:
        if self._points is None:
            self._points = pg.ScatterPlotItem(size=8, useCache=False, antialias=True)
            self._points.setZValue(1)
            self._box.addItem(self._points, ignoreBounds=True)
        self._points.setData(x, y, brush=QColor(colour), pen=pg.mkPen(theme.card))
        self._used.append(self._points)

    def _fill(self, area: QGraphicsPathItem, path: QPainterPath, colour: QColor) -> None:
        area.setPath(path)
        area.setBrush(colour)
        self._used.append(area)


def _corners(x: Line, rows: Line) -> tuple[Line, Line]:
    """Returns the corners of a stepped line, which has two points for each run of equal values."""
    starts = np.flatnonzero(np.concatenate(([True], (rows[:, 1:] != rows[:, :-1]).any(axis=0))))
    return np.repeat(np.append(x[starts], x[-1]), 2)[1:-1], np.repeat(rows[:, starts], 2, axis=1)


def _band(x: Line, low: Line, high: Line, part: NDArray[np.bool_]) -> QPainterPath:
    known = np.isfinite(low)
    x, low, high = x[known], low[known], np.where(part, high, low)[known]
    path: QPainterPath = pg.arrayToQPath(np.append(x, x[::-1]), np.append(high, low[::-1]), finiteCheck=False)
    return path


def _bars(x: Line, y: Line) -> QPainterPath:
    half = (x[1] - x[0] if len(x) > 1 else 1) * (0.42 if len(x) <= 50 else 0.5)
    across = np.add.outer(x, (-half, -half, half, half)).ravel()
    path: QPainterPath = pg.arrayToQPath(across, np.outer(y, (0, 1, 1, 0)).ravel(), finiteCheck=False)
    return path
