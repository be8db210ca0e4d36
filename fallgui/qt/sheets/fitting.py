"""Getting a sheet onto one page: every likely layout is tried at each size of type, and the best one kept."""

from collections.abc import Iterator, Sequence
from functools import cache

from fallgui.qt.sheets import prose
from fallgui.qt.sheets.boxes import GUTTER, Box, beside, stack
from fallgui.qt.sheets.faces import Fonts
from fallgui.qt.sheets.tables import Setting, TypesetTable
from fallgui.report.sheets.blocks import Sheet

_SIZES = (12, 11, 10, 9.5, 9, 8.5, 8)
# What each of these is worth, as a share of the page left blank.
_A_POINT_SMALLER, _A_TABLE_CUT, _A_CHART_LESS = 0.03, 0.3, 0.015
_NARROWEST_CHART, _NARROWEST_PROSE = 175, 175
_MOST_LINES = 400  # of tables; more never fit

Tables = tuple[TypesetTable, ...]


def one_page(sheet: Sheet, fonts: Fonts, width: float, height: float) -> Box | None:
    """Returns the best layout of a sheet on one page, or None if the sheet does not fit."""
    if sum(len(grid.rows) + 4 for grid in sheet.grids) > _MOST_LINES:
        return None
    best, least = None, float("inf")
    for size in _SIZES:
        cost = _A_POINT_SMALLER * (_SIZES[0] - size)
        if cost >= least:
            break
        layouts = Layouts(sheet, prose.TextStyle(fonts, size), width)
        cost += _A_TABLE_CUT * (len(layouts.tables) - len(sheet.grids))
        for box, charts in layouts:
            if box.low <= height:
                left_out = min(len(sheet.charts), 2) - charts
                badness = cost + _A_CHART_LESS * left_out + box.badness(height) / (width * height)
                if badness < least:
                    best, least = box, badness
    return best


class Layouts:
    """The ways to set a sheet in one style, each with the number of charts that it shows."""

    def __init__(self, sheet: Sheet, style: prose.TextStyle, width: float) -> None:
        self._sheet, self._style, self._width = sheet, style, width
        self.tables = tuple(part for grid in sheet.grids for part in TypesetTable(grid, style).cut_to(width))
        # The same pieces come up in many layouts.
        self._words, self._charts = cache(self._set_words), cache(self._set_charts)
        self._shelf, self._shelves = cache(self._set_shelf), cache(self._set_shelves)

    def __iter__(self) -> Iterator[tuple[Box, int]]:
        if not self._sheet.passages:
            for charts, shown in self._charts(self._width):
                yield from ((self._stack(*charts, *each), shown) for each in self._shelves(self.tables, self._width))
            return
        for rest, shown in self._with_charts(self.tables, self._width):
            yield self._stack(self._words(self._width), *rest), shown
        for share in (0.36, 0.43, 0.5, 0.57, 0.65):
            left = round(share * (self._width - GUTTER))
            if self._width - GUTTER - left >= _NARROWEST_PROSE:
                yield from self._two_columns(left, self._width - GUTTER - left)

    def _two_columns(self, left: float, right: float) -> Iterator[tuple[Box, int]]:
        """Yields layouts with tables on the left, words on the right, and the rest under the words or under both."""
        tables, words = self.tables, self._words(right)
        for first in range(1, min(len(tables), 4) + 1):
            for column in (self._stack(*each) for each in self._shelves(tables[:first], left)):
                for last in sorted({first, min(first + 1, len(tables)), len(tables)}):
                    for side, shown in self._with_charts(tables[first:last], right):
                        for below in self._shelves(tables[last:], self._width):
                            yield self._stack(beside([column, self._stack(words, *side)]), *below), shown
                    for side in self._shelves(tables[first:last], right):
                        for below, shown in self._with_charts(tables[last:], self._width):
                            yield self._stack(beside([column, self._stack(words, *side)]), *below), shown

    def _stack(self, *boxes: Box) -> Box:
        return stack(boxes, self._style.gap)

    def _with_charts(self, tables: Tables, width: float) -> Iterator[tuple[list[Box], int]]:
        """Yields the ways to set tables with the charts, which go under the tables or beside the last one."""
        for charts, shown in self._charts(width):
            yield from (([*shelves, *charts], shown) for shelves in self._shelves(tables, width))
        for share in (0.5, 0.62) if tables and self._sheet.charts else ():
            left = round(share * (width - GUTTER))
            if width - GUTTER - left >= _NARROWEST_CHART and (last := self._shelf(tables[-1:], left)):
                for charts, shown in self._charts(width - GUTTER - left):
                    pair = beside([last, self._stack(*charts)])
                    yield from (([*shelves, pair], shown) for shelves in self._shelves(tables[:-1], width))

    def _set_words(self, width: float) -> Box:
        passages = self._sheet.passages
        if len(passages) != 2 or width < 2.4 * _NARROWEST_PROSE:
            return self._stack(*(prose.passage_box(each, self._style, width) for each in passages))
        first, second = (sum(len(line) + 25 for line in each.lines) for each in passages)
        left = round((width - GUTTER) * min(max(first / (first + second), 0.5), 0.64))
        pairs = zip(passages, (left, width - GUTTER - left), strict=True)
        return beside([prose.passage_box(each, self._style, own) for each, own in pairs])

    def _set_charts(self, width: float) -> list[tuple[list[Box], int]]:
        charts, half = self._sheet.charts[:2], (width - GUTTER) / 2
        ways = [([prose.chart_box(chart, self._style, width) for chart in charts[:1]], len(charts[:1]))]
        if len(charts) == 2 and half >= _NARROWEST_CHART:
            ways.append(([beside([prose.chart_box(chart, self._style, half) for chart in charts])], 2))
        elif len(charts) == 2:
            ways.append(([prose.chart_box(chart, self._style, width) for chart in charts], 2))
        return ways

    def _set_shelves(self, tables: Tables, width: float) -> list[list[Box]]:
        """Returns the ways to set the tables in order, up to three side by side. There are none if one is too wide."""
        ways = []
        for each in range(1, min(len(tables), 3) + 1):
            splits = [[tables[n : n + each] for n in range(0, len(tables), each)]]
            if 1 < each < len(tables):
                splits.append([tables[:1], *(tables[n : n + each] for n in range(1, len(tables), each))])
            for split in splits:
                shelves = [box for row in split if (box := self._shelf(row, width))]
                if len(shelves) == len(split):
                    ways.append(shelves)
        return ways if tables else [[]]

    def _set_shelf(self, tables: Tables, width: float) -> Box | None:
        """Sets tables side by side, folding the longest while there is room. Returns None if they do not fit."""
        if len(tables) == 1:
            table = tables[0]
            return Setting(table, width, table.folds_in(width)).whole() if table.least <= width else None
        room, folds = width - GUTTER * (len(tables) - 1), [1] * len(tables)

        def spans(counts: Sequence[int]) -> list[float]:
            return [table.span(count) for table, count in zip(tables, counts, strict=True)]

        if sum(spans(folds)) > room:
            return None
        while True:
            longest = max(range(len(tables)), key=lambda n: len(tables[n].grid.rows) / folds[n])
            more = [count + (n == longest) for n, count in enumerate(folds)]
            if more[longest] > tables[longest].most_folds or sum(spans(more)) > room:
                break
            folds = more
        stretch = room / sum(spans(folds))
        return beside([Setting(t, t.span(n) * stretch, n).whole() for t, n in zip(tables, folds, strict=True)])
