"""From sheets to pages: one page if a sheet fits, and otherwise as many as it takes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fallgui.core.progress import counted
from fallgui.qt.sheets import prose
from fallgui.qt.sheets.boxes import Box, stack
from fallgui.qt.sheets.faces import SMALLEST, Fonts, installed_fonts
from fallgui.qt.sheets.fitting import one_page
from fallgui.qt.sheets.ink import InkPage, Text
from fallgui.qt.sheets.paper import Paper
from fallgui.qt.sheets.stat_blocks import stat_block
from fallgui.qt.sheets.tables import Setting, TypesetTable
from fallgui.report.sheets.blocks import Sheet

_RUNNING_HEAD = 20.0
_KEPT_WHOLE = 12  # a table of this many rows or fewer goes to a new page rather than break


class Document(NamedTuple):
    title: str
    paper: Paper
    pages: list[InkPage]


def typeset(sheets: Sequence[Sheet], paper: Paper, fonts: Fonts | None = None) -> Document:
    fonts = fonts or installed_fonts()
    pages = [page for sheet in sheets for page in (_cards if paper.is_card else _pages)(sheet, paper, fonts)]
    title = ", ".join(sheet.title for sheet in sheets) if len(sheets) < 4 else "Falling damage cheat sheets"
    return Document(title, paper, pages)


def _cards(sheet: Sheet, paper: Paper, fonts: Fonts) -> list[InkPage]:
    """Sets a sheet on cards, leaving out its spare columns if that saves a card."""
    full, lean = _pages(sheet.card(), paper, fonts), sheet.card(lean=True)
    return full if len(full) == 1 or lean == sheet.card() else min(full, _pages(lean, paper, fonts), key=len)


def _pages(sheet: Sheet, paper: Paper, fonts: Fonts) -> list[InkPage]:
    flow = Flow(paper, prose.TextStyle(fonts, SMALLEST if paper.is_card else 9))
    flow.add([prose.masthead(sheet, fonts, flow.width, compact=paper.is_card)])
    small_print = prose.small_print(sheet, flow.style, flow.width)
    footer = stack(small_print)
    for block in counted(sheet.blocks):
        boxes, odds = stat_block(block, flow.style, flow.width)
        flow.make_room(paper.size.height() if paper.is_card else stack(boxes).low)  # a card for each
        flow.add(boxes, apart=True)
        for table in odds.cut_to(flow.width) if odds else ():
            flow.add_table(table)
    # A rule's chart is given up before it takes a second page.
    tries = [] if sheet.blocks else [sheet, sheet._replace(charts=())] if sheet.passages else [sheet]
    if body := next(filter(None, (one_page(each, fonts, flow.width, flow.room - footer.low) for each in tries)), None):
        flow.put(body, flow.room - footer.low)
    else:
        for passage in sheet.passages:
            flow.add(prose.passage(passage, flow.style, flow.width), apart=True)
        charts = [prose.chart_box(chart, flow.style, flow.width) for chart in sheet.charts[:1]]
        flow.add_charts(() if sheet.passages else charts)
        for grid in counted(sheet.grids):
            for table in TypesetTable(grid, flow.style).cut_to(flow.width):
                flow.add_table(table)
        flow.add_charts(charts if sheet.passages else (), leaving=footer.low)
    flow.skip(max(0, flow.room - footer.low))
    flow.add(small_print)
    flow.number(sheet.title)
    return flow.pages


class Flow:
    """Fills pages from the top, and turns to a new one only to put something on it."""

    def __init__(self, paper: Paper, style: prose.TextStyle) -> None:
        self.style, self.pages = style, [InkPage()]
        self._margin, self._foot = paper.margin, paper.size.height() - paper.margin
        self.width = paper.size.width() - 2 * paper.margin
        self._y = paper.margin
        self._bare = True  # nothing is on this page but its head

    @property
    def room(self) -> float:
        return self._foot - self._y

    def skip(self, height: float) -> None:
        self._y += height

    def put(self, box: Box, height: float) -> None:
        self.pages[-1] += box.marks(self._margin, self._y, height)
        self._y += height

    def _turn(self) -> None:
        self.pages.append([])
        self._y, self._bare = self._margin + _RUNNING_HEAD, True

    def make_room(self, height: float) -> None:
        """Turns the page, unless `height` fits on this one or this one is still bare."""
        if not self._bare and height + self.style.gap > self.room:
            self._turn()

    def _part(self) -> None:
        self.skip(0 if self._bare else self.style.gap)

    def add(self, boxes: Iterable[Box], *, apart: bool = False) -> None:
        if apart:
            self._part()
        for box in boxes:
            if box.low > self.room + 0.01 and self.pages[-1]:
                self._turn()
            self.put(box, box.low)
            self._bare &= not apart

    def add_charts(self, charts: Iterable[Box], leaving: float = 0) -> None:
        for chart in charts:
            self._part()
            if chart.low > self.room:
                self._turn()
            self.put(chart, max(chart.low, min((chart.low + chart.high) / 2, self.room - leaving)))
            self._bare = False

    def add_table(self, table: TypesetTable) -> None:
        setting, start = Setting(table, self.width, table.folds_in(self.width)), 0
        total, notes = len(setting.rows), setting.notes()
        if not total:
            self.add([setting.part(0, 0)], apart=True)
        while start < total:
            self._part()
            count, left = setting.fitting(start, self.room), total - start
            # The last rows stay with their notes, and none is left on a page by itself.
            if left - count < 2 and setting.fitting(start, self.room - stack(notes[:4]).low) < left:
                count = min(count, max(left - 2 * setting.folds, 1))
            if count < (left if total <= _KEPT_WHOLE else min(left, 3)) and not self._bare:
                self._turn()
                continue
            if not count and len(self.pages) == 1:  # a tall masthead on a card
                self._turn()
                continue
            part = setting.part(start, start + max(count, 1))
            self.put(part, part.low)
            start, self._bare = start + max(count, 1), False
            if start < total:
                self._turn()
        self.add(notes)

    def number(self, title: str) -> None:
        """Puts the title and the page number at the head of every page after the first, in case they come apart."""
        face = self.style.small
        bold, baseline = face._replace(bold=True), face.baseline(self._margin, face.leading)
        name, *more = bold.wrapped(title, self.width - 90)
        for number, page in enumerate(self.pages[1:], 2):
            folio = f"Page {number} of {len(self.pages)}"
            page[:0] = [
                Text(self._margin, baseline, name + ("…" if more else ""), bold),
                Text(self._margin + self.width - face.width(folio), baseline, folio, face),
            ]
