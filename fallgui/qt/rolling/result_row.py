"""One creature's row of a result. It paints its own cells, since labels for two dozen rows would be felt."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from fallgui.core.creatures.harm import DEAD, DOWN
from fallgui.core.dice import Step
from fallgui.play.rolls.result import ResultLine
from fallgui.qt import widgets
from fallgui.qt.widgets import theme
from fallgui.qt.widgets.chips import chip_width, health_colour, paint_chip
from fallgui.report import working
from fallgui.report.tracks import TrackChange

MOST_FACES = 100  # of one step; a very long jump has a check for every 10 ft
_LEFT, _RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


class ResultColumns:
    """The fonts and the columns that all the rows of one result share. A `size` of 1 is the smallest."""

    def __init__(self, lines: Sequence[ResultLine], size: float, *, gives_reasons: bool) -> None:
        longest = max(len(line.name) for line in lines)
        self.name = widgets.font(1.1 * min(size, max(20 / longest, 1)), bold=True)
        self.damage = widgets.font(1.5 * size**1.4, bold=True)
        self.plain, self.small = widgets.font(min(size, 1.3)), widgets.font(min(0.95 * size, 1.1))
        self.gives_reasons = gives_reasons and any(line.reasons or line.nonlethal for line in lines)
        self.gap = QFontMetricsF(self.plain).height() * (0.9 if gives_reasons else 0.5)
        self.line = max(QFontMetricsF(self.damage).height(), 1.5 * QFontMetricsF(self.plain).height())
        self._names = _widest(self.name, (line.name for line in lines))
        self._damages = _widest(self.damage, ("00", *(f"{line.damage:,}" for line in lines)))
        self._tracks = _widest(self.plain, (each.text for line in lines for each in line.tracks)) * len(lines[0].tracks)

    def edges(self, width: float) -> tuple[float, float, float]:
        """Returns where the name, damage and track columns end. The conditions take the rest of the width."""
        name = min(max(self._names, 0.16 * width), 0.3 * width)
        damage = name + self.gap + self._damages
        return name, damage, damage + self.gap + min(max(self._tracks + self.gap, 0.27 * width), 0.45 * width)


def _widest(font: QFont, texts: Iterable[str]) -> float:
    return max(map(QFontMetricsF(font).horizontalAdvance, texts)) + 1


class ResultCells(QWidget):
    """Paints the cells of one line of a result, or the table's headings if `line` is None."""

    def __init__(self, columns: ResultColumns, line: ResultLine | None, headings: Sequence[str] = ()) -> None:
        super().__init__()
        self._columns, self._line, self._headings = columns, line, headings
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        if line:
            harm = working.damage_text(line.damage, line.nonlethal)
            self.setAccessibleName(
                " ".join((line.name, harm, *(each.text for each in line.tracks), *line.conditions.values()))
            )
            self.setAccessibleDescription(line.reasons)
            self.setToolTip(widgets.tooltip("\n".join((line.name, *map(working.step_text, line.steps)))))

    def _chips(self, line: ResultLine, room: int) -> Iterator[tuple[QRectF, str, str]]:
        columns, metrics = self._columns, QFontMetricsF(self._columns.plain)
        left = x = columns.edges(room)[2] + columns.gap
        y = (columns.line - metrics.height() - 4) / 2
        for name, text in line.conditions.items():
            kind = name if name in (DOWN.name, DEAD.name) else "condition"
            width = min(chip_width(metrics, text, kind), room - left)
            if x + width > room:
                x, y = left, y + metrics.height() + 7
            yield QRectF(x, y, width, metrics.height() + 4), text, kind
            x += width + 4

    @property
    def _reasons(self) -> str:
        line = self._line
        nonlethal = f"And {line.nonlethal:,} nonlethal" if line and line.nonlethal else ""
        return (
            " · ".join(filter(None, (nonlethal, line.reasons))) if line and self._columns.gives_reasons else nonlethal
        )

    def heightForWidth(self, width: int) -> int:
        small = QFontMetricsF(self._columns.small).height()
        if self._line is None:
            return round(small)
        chips = (area.bottom() + 2 for area, _, _ in self._chips(self._line, width))
        return round(max(self._columns.line, *chips, 0) + (small if self._reasons else 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        columns, line, colours = self._columns, self._line, theme.current()
        name, damage, tracks = columns.edges(self.width())
        with QPainter(self) as painter:

            def write(text: str, font: QFont, ink: str, area: QRectF, side: Qt.AlignmentFlag = _LEFT) -> None:
                painter.setFont(font)
                painter.setPen(QColor(ink))
                painter.drawText(
                    area, side, QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideMiddle, area.width())
                )

            if line is None:
                write("Damage", columns.small, colours.muted, QRectF(0, 0, damage, self.height()), _RIGHT)
                for text, left in zip(self._headings, (damage, tracks), strict=False):
                    write(text, columns.small, colours.muted, QRectF(self.rect()).adjusted(left + columns.gap, 0, 0, 0))
                return
            write(line.name, columns.name, colours.text, QRectF(0, 0, name, columns.line))
            ink = colours.text if line.damage else colours.muted
            write(f"{line.damage:,}", columns.damage, ink, QRectF(name, 0, damage - name, columns.line), _RIGHT)
            small = QFontMetricsF(columns.small).height()
            write(self._reasons, columns.small, colours.muted, QRectF(0, self.height() - small, self.width(), small))
            pitch, text_height = (tracks - damage) / len(line.tracks), QFontMetricsF(columns.plain).height()
            for place, change in enumerate(line.tracks):
                area = QRectF(damage + columns.gap + place * pitch, 0, pitch - columns.gap, text_height)
                area.moveTop((columns.line - 1.4 * text_height) / 2)
                write(change.text, columns.plain, colours.text, area)
                _paint_bar(painter, QRectF(area.left(), area.bottom(), area.width(), 0.35 * text_height), change)
            painter.setFont(columns.plain)
            for area, text, kind in self._chips(line, self.width()):
                paint_chip(painter, area, text, kind)


def _paint_bar(painter: QPainter, area: QRectF, change: TrackChange) -> None:
    """Paints a track's bar, with what is left in solid colour and what this roll takes hatched."""
    colours = theme.current()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    parts = (
        (1, QBrush(QColor(colours.grid))),
        (change.before, QBrush(QColor(colours.dead), Qt.BrushStyle.BDiagPattern)),
        (change.after, QBrush(health_colour(change.after))),
    )
    for share, brush in parts:
        painter.setBrush(brush)
        painter.drawRoundedRect(QRectF(area.left(), area.top(), share * area.width(), area.height()), 3, 3)


class ResultRow(QWidget):
    """One row of a result: its cells, any button that changes the roll, and its working, which opens on demand."""

    def __init__(self, columns: ResultColumns, line: ResultLine, change: QWidget | None, room_for: int) -> None:
        """Builds the row. `room_for` is the width that every row keeps for its buttons."""
        super().__init__()
        self._steps = line.steps
        self._working: QLabel | None = None
        self.opener = widgets.icon_button("chevron-right", f"The working for {line.name}", self._show_the_working)
        self.opener.setCheckable(True)
        buttons = widgets.holder(widgets.row(widgets.STRETCH, *filter(None, (change, self.opener)), spacing=2))
        buttons.setFixedSize(room_for, round(columns.line))
        self.opener.setHidden(not line.steps)
        cells = widgets.row((ResultCells(columns, line), 1))
        cells.addWidget(buttons, 0, Qt.AlignmentFlag.AlignTop)
        self._lines = widgets.column(cells, spacing=2)
        self.setLayout(self._lines)

    def open(self) -> None:
        self.opener.setChecked(True)
        self._show_the_working()

    def _show_the_working(self) -> None:
        is_open = self.opener.isChecked()
        widgets.set_icon(self.opener, "chevron-down" if is_open else "chevron-right")
        if self._working is None:
            self._working = QLabel(_in_html(self._steps), textFormat=Qt.TextFormat.RichText, wordWrap=True)
            self._working.setMinimumWidth(1)
            self._lines.addWidget(self._working)
        self._working.setVisible(is_open)


def _inked(colour: str, html: str) -> str:
    return f"<span style='color: {colour}'>{html}</span>"


def _in_html(steps: Iterable[Step]) -> str:
    colours, lines = theme.current(), []
    for step in steps:
        thrown = [str(face) for pool in step.faces for face in pool]
        faces = thrown if len(thrown) <= MOST_FACES else [*thrown[:MOST_FACES], "…"]
        dice = [f"<span style='background: {colours.selected}'>&nbsp;{face}&nbsp;</span>" for face in faces]
        result, total = escape(step.result), working.total_shown(step)
        if step.good is not None:
            result = _inked(colours.good if step.good else colours.dead, result)
        label = _inked(colours.muted, escape(step.label) + (":" if step.result and not step.dice else ""))
        parts = (label, escape(step.dice), *dice, total and f"<b>{total}</b>", result)
        lines.append(f"<p style='margin: 3px 0'>{' '.join(filter(None, parts))}</p>")
    return "".join(lines)
