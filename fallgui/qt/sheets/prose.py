"""Everything on a sheet but its tables: the masthead, headings, passages, charts and small print."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF

from fallgui.core.chart import Chart
from fallgui.qt.sheets.boxes import Box, space, stack
from fallgui.qt.sheets.faces import SMALLEST, Face, Fonts
from fallgui.qt.sheets.ink import Bar, ChartMark, InkMark, Text
from fallgui.report.sheets.blocks import Passage, Sheet

HAIRLINE, RULE, HEAVY = 0.4, 0.8, 2.0


class TextStyle(NamedTuple):
    """The fonts of a sheet. Every size of type follows from `size`, which is that of a table's numbers."""

    fonts: Fonts
    size: float

    def sans(self, less: float = 0, bold: bool = False) -> Face:
        return Face(self.fonts.sans, max(self.size - less, SMALLEST), bold)

    @property
    def body(self) -> Face:
        return self.sans(max(0.5, self.size - 10.5))

    @property
    def small(self) -> Face:
        return Face(self.fonts.sans, SMALLEST)

    @property
    def heading(self) -> Face:
        return Face(self.fonts.serif, min(self.size + 2, 12.5), bold=True)

    @property
    def gap(self) -> float:
        return 3 * self.size - 15


def rule(width: float, weight: float, above: float = 0, below: float = 0, colour: str = "#000000") -> Box:
    height = above + weight + below
    return Box(width, height, height, lambda x, y, _: [Bar(x, y + above, width, weight, colour)])


def lines(text: str, face: Face, width: float, label: str = "", hang: float = 0) -> list[Box]:
    """Wraps text and returns a box for each line, so that a page can end after any of them.

    A bold `label` hangs in the margin if `hang` is given, or else starts the first line.
    """
    bold = face._replace(bold=True)
    indent = bold.width(label) + face.size / 2 if label and not hang else 0
    if indent > width / 2:
        return [*lines(label, bold, width), *lines(text, face, width)]

    def line(words: str, first: bool) -> Box:
        def place(x: float, y: float, height: float) -> Iterator[InkMark]:
            baseline = face.baseline(y, height)
            if first and label:
                yield Text(x, baseline, label, bold)
            yield Text(x + hang + indent * first, baseline, words, face)

        return Box(width, face.leading, face.leading, place)

    return [line(words, not n) for n, words in enumerate(face.wrapped(text, width - hang, indent))]


def heading(title: str, style: TextStyle, width: float, lead: str = "") -> Box:
    under = lines(lead, style.sans(1, bold=not title), width) if lead else []
    if not title:
        return stack([space(width, 0), *under])
    return stack([*lines(title, style.heading, width), *under, rule(width, RULE, above=2)])


def passage(content: Passage, style: TextStyle, width: float) -> list[Box]:
    face, boxes = style.body, []
    for number, text in enumerate(content.lines, 1):
        label = str(number) if content.numbered else "•"
        hang = face.size * (1.3 if len(content.lines) < 10 else 1.9)
        first, *rest = lines(text, face._replace(bold=text in content.strong), width, label, hang)
        above = [heading(content.title, style, width)] if number == 1 else []
        boxes += [stack([*above, space(width, 0.42 * face.size), first]), *rest]
    return boxes


def passage_box(content: Passage, style: TextStyle, width: float) -> Box:
    """Returns a passage as one box, which scores worse when narrow, since very short lines are tiring to read."""
    short = max(0, 21 * style.body.size - width)
    return stack(passage(content, style, width))._replace(flaw=lambda height: 0.8 * short * height)


def chart_box(chart: Chart, style: TextStyle, width: float) -> Box:
    head = heading(chart.title, style, width)
    # Curves that are named at their ends need a line of type each.
    named = sum(isinstance(series.tone, int) for series in chart.series)
    low = max(120, 36 + 11 * named) if named else 108
    ideal = max(low, min(0.6 * width, 190))
    lift = 12 if named else 0  # they have no key, for which the chart leaves a line

    def place(x: float, y: float, height: float) -> list[InkMark]:
        return [ChartMark(QRectF(x, y - lift, width, height + lift), chart._replace(title=""), style.small)]

    def flaw(height: float) -> float:
        return width * max(0.5 * (ideal - height), 0.25 * (height - ideal))

    return stack([head, Box(width, low, max(ideal, min(0.85 * width, 290)), place, flaw)])


def masthead(sheet: Sheet, fonts: Fonts, width: float, *, compact: bool) -> Box:
    title = Face(fonts.serif, 14 if compact else 24, bold=True)
    title = title._replace(size=title.size * min(max(width / title.width(sheet.title + " "), 0.7), 1))
    heading = lines(sheet.title, title, width)
    if sheet.subtitle:
        heading += lines(sheet.subtitle, Face(fonts.sans, SMALLEST if compact else 11, bold=True), width)
    if compact:
        return stack([*heading, rule(width, HEAVY, above=2, below=2)])
    kicker = lines(sheet.kicker, Face(fonts.sans, 9, bold=True), width)
    return stack([*kicker, *heading, rule(width, HEAVY, above=2, below=11)])


def small_print(sheet: Sheet, style: TextStyle, width: float) -> list[Box]:
    boxes: list[Box] = []
    for label, text in (("Settings", sheet.settings), *sheet.small_print):
        if text:
            first, *rest = lines(text, style.small, width, label)
            above = space(width, 1.5) if boxes else rule(width, HAIRLINE, above=11, below=3, colour="#999999")
            boxes += [stack([above, first]), *rest]
    return boxes
