"""The answer, with the dice as the largest thing on the screen.

It paints its own text: a dozen labels would lay the whole tab out again on every step of a slider.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from fallgui.qt import widgets
from fallgui.qt.widgets import theme, zoom
from fallgui.qt.widgets.chips import chip_width, paint_chip
from fallgui.report.answer import Summary
from fallgui.report.group import PENDING


class Run(NamedTuple):
    text: str
    ink: str = "text"  # a colour of the theme
    size: float = 1.0
    bold: bool = False
    chip: bool = False
    gap: float = 5  # after it


Point = tuple[float, float]
Phrase = tuple[Run, ...]  # kept on one line if it fits on one
Row = tuple[list[Phrase], ...]  # paragraphs side by side


def _font(size: float, bold: bool) -> tuple[QFont, QFontMetricsF]:
    return _zoomed_font(size, bold, zoom.factor())


@lru_cache
def _zoomed_font(size: float, bold: bool, factor: float) -> tuple[QFont, QFontMetricsF]:
    font = widgets.font(size, bold=bold)
    return font, QFontMetricsF(font)


def _width(run: Run) -> float:
    return _zoomed_width(run, zoom.factor())


@lru_cache(maxsize=1024)
def _zoomed_width(run: Run, factor: float) -> float:
    metrics = _font(run.size, run.bold)[1]
    return chip_width(metrics, run.text, run.ink) if run.chip else metrics.horizontalAdvance(run.text)


def _box(point: Point, run: Run) -> QRectF:
    """Returns the area in which a run of text is painted, with room for letters that lean out."""
    metrics = _font(run.size, run.bold)[1]
    return QRectF(point[0] - 2, point[1] - metrics.ascent() - 2, _width(run) + 4, metrics.height() + 4)


def _sentence(text: str, ink: str = "muted") -> list[Phrase]:
    return [(Run(text, ink, gap=8),)]


def rows_of(summary: Summary, caption: str, names: Mapping[str, str], size: float) -> Iterator[Row]:
    def chips(role: str) -> list[Phrase]:
        return [
            (
                Run(
                    f"{summary.odds[role].result_name(result)} {chance}",
                    ink,
                    1.1 * size,
                    ink != "muted",
                    chip=True,
                    gap=6,
                ),
            )
            for result, chance in summary.odds[role].chances
            for ink in [result if result in ("down", "dead") and chance not in ("0%", PENDING) else "muted"]
        ]

    yield (_sentence(caption),)
    length = len(summary.headline)
    headline: list[Phrase] = [
        (
            Run(
                summary.headline,
                "text",
                size * (3.6 if length < 15 else 2.6 if length < 25 else 2.1),
                bold=True,
                gap=18,
            ),
        )
    ]
    if len(summary.odds) == 1:
        ((role, odds),) = summary.odds.items()
        yield ([*headline, (Run(odds.damage, size=1.3 * size),)],)
        yield (chips(role),)
    else:
        yield (headline,)
        if summary.odds:
            each = summary.odds.items()
            yield tuple([(Run(names[role], size=1.1, bold=True, gap=8), Run(p.damage, size=1.1))] for role, p in each)
            yield tuple(chips(role) for role in summary.odds)
    figures: list[Phrase] = [
        (Run(label, "muted", size), Run(value, size=size, bold=True), Run(f"({note})" if note else "", "muted", gap=14))
        for label, value, note in (*(need[:3] for need in summary.needs), *summary.facts)
    ]
    yield (figures,)
    yield ([phrase for remark in summary.remarks for phrase in _sentence(remark)],)
    yield (_sentence(summary.caveat, "down") if summary.caveat else [],)


class AnswerCard(QWidget):
    def __init__(self, size: float = 1.0) -> None:
        super().__init__()
        self._size = size
        self.summary: Summary | None = None
        self._rows: list[Row] = []
        self._names: Mapping[str, str] = {}
        self._problem = ""
        self._stale = False
        self._placed: list[tuple[Point, Run]] = []
        self._tallest = 0
        self.setAccessibleName("The answer")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_answer(self, summary: Summary, caption: str, names: Mapping[str, str], *, steady: bool = False) -> None:
        """Shows an answer. With `steady` the card does not shrink, so the charts below keep still during a drag."""
        rows, self._names = list(rows_of(summary, caption, names, self._size)), names
        if rows != self._rows or self._stale:
            if self._stale:
                self.update()
            self.summary, self._rows, self._problem, self._stale = summary, rows, "", False
            self._lay_out(steady)

    def show_dice(self, headline: str, caption: str) -> None:
        """Shows new dice in the middle of a drag, before the odds that go with them are worked out."""
        if self.summary:
            self.show_answer(self.summary._replace(headline=headline), caption, self._names, steady=True)

    def show_problem(self, problem: str) -> None:
        """Shows a problem above the last good answer, which stays on the card in grey."""
        self._problem, self._stale = problem, True
        self._lay_out(steady=True)
        self.update()

    def text(self) -> str:
        return " ".join(run.text for _, run in self._placed)

    def _lay_out(self, steady: bool) -> None:
        before, self._placed, y = self._placed, [], 0.0
        rows = [(_sentence(self._problem, "dead"),), *self._rows[1:]] if self._problem else self._rows
        if self.width() < widgets.chars(50):  # no room side by side
            wide = [row for row in rows if len(row) > 1]
            stacked = [(row[place],) for place in range(2) for row in wide]
            first = rows.index(wide[0]) if wide else 0
            rows = [*rows[:first], *stacked, *rows[first + len(wide) :]]
        for row in rows:
            width = max(self.width(), 120) / len(row)
            y = max(self._flow(phrases, place * width, y, width) for place, phrases in enumerate(row))
        if (tallest := max(self._tallest, round(y)) if steady else round(y)) != self._tallest:
            self._tallest = tallest
            self.updateGeometry()
        self.setAccessibleDescription(self.text())
        for point, run in {*before} ^ {*self._placed}:
            self.update(_box(point, run).toAlignedRect())

    def _flow(self, phrases: list[Phrase], left: float, y: float, width: float) -> float:
        lines: list[list[tuple[float, Run]]] = []
        x = width
        for phrase in _fitting(phrases, width):
            if x + sum(_width(run) + run.gap for run in phrase) - phrase[-1].gap > width:
                lines.append([])
                x = 0
            for run in phrase:
                lines[-1].append((left + x, run))
                x += _width(run) + zoom.px(run.gap)
        for line in lines:
            tallest = max((run for _, run in line), key=lambda run: run.size)
            metrics, pad = _font(tallest.size, tallest.bold)[1], 3 if tallest.chip else 0
            above = metrics.capHeight() * 1.22 if tallest.size > 2 else metrics.ascent()
            self._placed += [((x, round(y + pad + above)), run) for x, run in line]
            y += above + min(metrics.descent(), zoom.px(9)) + 2 * pad + zoom.px(3)
        return y

    def sizeHint(self) -> QSize:
        return QSize(0, self._tallest)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out(steady=False)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.card))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for point, run in self._placed:
                box = _box(point, run)
                if not event.region().intersects(box.toAlignedRect()):
                    continue
                ink = "muted" if self._stale and (run.chip or run.ink == "text") else run.ink
                painter.setFont(_font(run.size, run.bold)[0])
                if run.chip:
                    paint_chip(painter, box.adjusted(2, 0, -2, 0), run.text, ink)
                else:
                    painter.setPen(QColor(getattr(colours, ink)))
                    painter.drawText(QPointF(*point), run.text)


def _words_of(text: str) -> list[str]:
    return widgets.breakable(text).replace("\u200b", " ").split()


def _fitting(phrases: list[Phrase], width: float) -> Iterator[Phrase]:
    """Yields the phrases, splitting any that is wider than a line into its words."""
    for phrase in phrases:
        if sum(_width(run) + run.gap for run in phrase) <= width:
            yield phrase
            continue
        for run in phrase:
            space = _font(run.size, run.bold)[1].horizontalAdvance(" ")
            yield from ((run._replace(text=word, gap=space),) for word in _words_of(run.text))
