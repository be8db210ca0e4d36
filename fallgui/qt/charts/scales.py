"""Axis ranges and ticks, and label positions that do not collide."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fallgui.core.chart import Chart, Line, round_above
from fallgui.core.numbers import write_number


class Extent(NamedTuple):
    """One axis of a chart. A logarithmic one is drawn as a linear axis of logarithms."""

    low: float
    high: float
    log: bool = False
    unit: str = ""
    names: tuple[str, ...] = ()  # in place of numbers

    def place(self, values: Line) -> Line:
        return np.log10(np.maximum(values, self.low / 10)) if self.log else values

    def place_one(self, value: float) -> float:
        return math.log10(max(value, self.low)) if self.log else value

    @property
    def ends(self) -> tuple[float, float]:
        return self.place_one(self.low), self.place_one(self.high)

    def value_at(self, place: float) -> float:
        low, high = self.ends
        place = min(max(place, low), high)
        return 10**place if self.log else place

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """Returns the places and labels of up to about `most` ticks at round values. The last label has the unit."""
        if self.names:
            return list(enumerate(self.names))
        values = self._log_ticks(most) if self.log else self._even_ticks(most)
        texts = [write_number(value, 9) + ("%" if self.unit == "%" else "") for value in values]
        if texts and self.unit not in ("", "%"):
            texts[-1] += f" {self.unit}"
        return [(self.place_one(value), text) for value, text in zip(values, texts, strict=True)]

    def _even_ticks(self, most: int) -> list[float]:
        least = (self.high - self.low) / max(most, 2)
        power = 10.0 ** math.floor(math.log10(least))
        steps = (1, 2, 2.5, 5, 10) if power >= 10 else (1, 2, 5, 10)
        step = next(power * step for step in steps if power * step >= least)
        if not self.unit:
            step = max(step, 1)  # damage and dice come whole
        return [n * step for n in range(math.ceil(max(self.low, 0) / step), math.floor(self.high / step + 1e-9) + 1)]

    def _log_ticks(self, most: int) -> list[float]:
        powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
        for digits in ((1, 2, 5), (1, 3), (1,)):
            values = [n * 10.0**power for power in powers for n in digits if self.low <= n * 10.0**power <= self.high]
            if len(values) <= most:
                return values
        return values[:: math.ceil(len(values) / max(most, 1))]


def extents(chart: Chart) -> tuple[Extent, Extent]:
    """Returns the ranges of a chart's horizontal and vertical axes.

    They are not left to pyqtgraph, whose auto-range paints each change twice or more.
    """
    across = Extent(float(chart.x_range[0]), float(chart.x_range[1]), chart.log_x, chart.x_unit, chart.x_names)
    if chart.y_range:
        return across, Extent(*chart.y_range, chart.log_y, chart.y_unit)
    lines = [np.ones(1) * 1e-9]
    for series in chart.series:
        inside = series.x <= across.high
        lines += [series.y[inside], series.band[1][inside]] if series.band else [series.y[inside]]
    values = np.concatenate(lines)
    top = float(np.fmax.reduce(values))
    if chart.log_y:
        return across, Extent(float(values[1:].min()) / 1.3, top * 1.3, True, chart.y_unit)
    top = max([top, *(height * 1.08 for _, height in chart.levels if height <= 2 * top)])
    top = round_above(top if top > 1e-6 else 10)
    return across, Extent(0, min(top, 100) if chart.y_unit == "%" else top, False, chart.y_unit)


def spaced(wanted: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Returns positions near the wanted ones and in the same order, between `low` and `high`.

    They are at least `gap` apart if there is room for that.
    """
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    gap = min(gap, (high - low) / max(len(wanted) - 1, 1))
    clusters: list[tuple[float, int]] = []  # where each run of touching labels starts, and how many it holds
    for index in order:
        start, size = wanted[index], 1
        while clusters and clusters[-1][0] + clusters[-1][1] * gap > start:
            before, more = clusters.pop()
            start, size = (before * more + (start - more * gap) * size) / (more + size), more + size
        clusters.append((start, size))
    runs = [start + n * gap for start, size in clusters for n in range(size)]
    places = [0.0] * len(wanted)
    for rank, index in enumerate(order):
        places[index] = min(max(runs[rank], low + rank * gap), high - (len(order) - 1 - rank) * gap)
    return places
