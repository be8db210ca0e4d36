"""The reference for a slider step: the same charts in stock pyqtgraph, with the numbers ready made."""

import time

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QGraphicsPathItem, QWidget

from fallgui.core.chart import Style
from fallgui.qt.charts.scales import extents
from tests.benchmarks.driving import settle


class BareChart:
    """A PlotWidget with fixed ranges, and one path for each band, which is quicker than a FillBetweenItem."""

    def __init__(self, parent, chart):
        self.plot = plot = pg.PlotWidget(parent, title=chart.title)
        plot.showGrid(y=True)
        plot.addLegend()
        self.marker = plot.addLine(x=0) if chart.marker is not None else None
        self.levels = [plot.addLine(y=0, label=label) for label, _ in chart.levels]
        self.items = [self._items(series) for series in chart.series]
        for item in (item for items in self.items for item in items):
            plot.addItem(item)

    def _items(self, series):
        if series.style is Style.BARS:
            return [pg.BarGraphItem(x=[0], height=[0], width=0.84, pen=pg.mkPen(None), brush="b")]
        if series.style is Style.POINTS:
            return [pg.ScatterPlotItem(size=8), *(pg.TextItem(label) for label in series.labels)]
        items = [pg.PlotCurveItem(pen=pg.mkPen("b", width=2), name=series.name)]
        if series.band:
            items.append(QGraphicsPathItem())
            items[1].setPen(pg.mkPen(None))
            items[1].setBrush(pg.mkBrush(0, 0, 255, 45))
        return items

    def show(self, chart, across, up):
        self.plot.setRange(xRange=across.ends, yRange=up.ends, padding=0)
        if self.marker:
            self.marker.setValue(across.place_one(chart.marker))
        for line, (_, level) in zip(self.levels, chart.levels, strict=False):
            line.setValue(level)
        for (item, *others), series in zip(self.items, chart.series, strict=False):
            x, y = across.place(series.x), up.place(series.y)
            if series.style is Style.BARS:
                item.setOpts(x=x, height=y)
            elif series.style is Style.POINTS:
                item.setData(x, y)
                for label, *point in zip(others, x, y, strict=False):
                    label.setPos(*point)
            else:
                item.setData(x, y, stepMode="right" if series.style is Style.STEPS else None)
                for band in others:
                    low, high = series.band or (y, y)  # a step can leave the damage with no spread
                    band.setPath(pg.arrayToQPath(np.append(x, x[::-1]), np.append(low, high[::-1])))


def bare_repaints(areas, frames):
    """Seconds for each frame. `areas` are where the real charts are in the window."""
    window = QWidget()
    window.resize(1366, 768)
    views = [BareChart(window, chart) for chart in frames[0]]
    for view, area in zip(views, areas, strict=True):
        view.plot.setGeometry(area)
    window.show()
    settle()
    times = []
    for charts in frames:
        ready = [(chart, *extents(chart)) for chart in charts]
        start = time.perf_counter()
        for view, shown in zip(views, ready, strict=True):
            view.show(*shown)
        settle()
        times.append(time.perf_counter() - start)
    window.close()
    return times
