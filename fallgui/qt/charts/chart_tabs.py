"""One chart at a time, with a row of tabs for the others. Only the one that shows is worked out."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFrame, QSizePolicy, QTabBar

from fallgui.core.chart import Chart
from fallgui.qt import widgets
from fallgui.qt.charts.chart_view import ChartView


class ChartTabs(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("card", True)
        self.chart = ChartView()
        self.chart.setProperty("card", False)
        self.chart.setFrameShape(QFrame.Shape.NoFrame)
        self.bar = QTabBar(expanding=False, drawBase=False)
        self.bar.setAccessibleName("Which chart")
        self.bar.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.bar.currentChanged.connect(self._pick)
        self._charts: Mapping[str, Callable[[], Chart]] = {}
        self._wanted = ""  # it is kept while that chart has nothing to show
        tabs = widgets.row(self.bar)
        tabs.setContentsMargins(6, 0, 6, 0)
        self.setLayout(widgets.column(tabs, (self.chart, 1), margin=1, spacing=0))

    def show_charts(self, charts: Mapping[str, Callable[[], Chart]]) -> None:
        """Offers a tab for each chart and draws the chosen one.

        `charts` is keyed by name, with the main one first.
        """
        names, before, self._charts = list(charts), list(self._charts), charts
        shown = self._wanted if self._wanted in charts else names[0]
        with QSignalBlocker(self.bar):
            if names != before:
                while self.bar.count():
                    self.bar.removeTab(0)
                for name in names:
                    self.bar.addTab(widgets.literal(name))
                self.bar.setVisible(len(names) > 1)
            self.bar.setCurrentIndex(names.index(shown))
        self.chart.show_chart(charts[shown]())

    def step(self) -> None:
        self.bar.setCurrentIndex((self.bar.currentIndex() + 1) % self.bar.count())

    def _pick(self, place: int) -> None:
        self._wanted = list(self._charts)[place]
        self.show_charts(self._charts)
