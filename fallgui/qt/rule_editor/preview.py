"""What the rule in the editor does: its curve over a published system's, some sample falls, and its words."""

import html
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QTextBrowser, QWidget

from fallgui.analysis.comparison import Contender, Measured
from fallgui.analysis.plan_cache import PlanCache
from fallgui.core.errors import InputError
from fallgui.core.inputs import Owner
from fallgui.core.units import Quantity, Units
from fallgui.qt import widgets
from fallgui.qt.charts.chart import Chart
from fallgui.report.comparison import COLUMNS, MEASURED, comparison_figure, standing
from fallgui.systems.house import wording
from fallgui.systems.house.rule import HouseRule
from fallgui.systems.house.system import as_system

SAMPLES = {Units.FEET: (10, 20, 50, 100, 200), Units.METRES: (3, 6, 15, 30, 60)}
ENDS = {Units.FEET: (100, 300, 1000, 3000), Units.METRES: (30, 90, 300, 900)}
OWN_ROWS = ("Dice", "Average", "Down", "Dead")


class RulePreview(QWidget):
    def __init__(self, against: Sequence[Contender], units: Units) -> None:
        super().__init__()
        self._against, self._faller = against, _faller(against)
        self._plans = PlanCache()
        self.rule: HouseRule | None = None
        unit = "m" if units is Units.METRES else "ft"
        self._heights = [Quantity(height, unit) for height in SAMPLES[units]]
        self.over = widgets.Combo("Compare with", {**dict(enumerate(each.name for each in against)), -1: "Nothing"})
        self.measured = widgets.Combo("What the chart shows", MEASURED)
        ends = [Quantity(end, unit) for end in ENDS[units]]
        self.end = widgets.Combo("Chart up to", {end: f"to {end}" for end in ends})
        self.end.setMinimumContentsLength(8)
        self.end.choose(ends[1])
        self.surface = widgets.Combo("Surface to preview")
        self.surface.setMinimumContentsLength(12)
        self._surface_line = widgets.holder(widgets.row(widgets.label("Landing on"), self.surface))
        for combo in (self.over, self.measured, self.end, self.surface):
            combo.on_pick(lambda key: self._draw())
        self.chart = Chart()
        self.chart.setMinimumHeight(170)
        self.faller = widgets.label(ink="muted", wrap=True)
        self.trouble = widgets.label(ink="error", wrap=True)
        self.words = QTextBrowser()
        self.words.setAccessibleName("The rule in words")
        self.words.setMinimumHeight(60)
        self.words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.words.document().setIndentWidth(24)
        self.cells = [[_cell(row, column) for column in range(len(self._heights) + 1)] for row in range(6)]
        self.setLayout(
            widgets.column(
                widgets.row(widgets.label("Compare with"), (self.over, 1), (self.measured, 1), self.end),
                (self.chart, 5),
                self.trouble,
                widgets.row((self.faller, 1), self._surface_line),
                self._sample_table(),
                (self.words, 3),
            )
        )

    def _sample_table(self) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(10, 6, 10, 6)
        grid.setVerticalSpacing(1)
        for row, cells in enumerate(self.cells):
            for column, cell in enumerate(cells):
                grid.addWidget(cell, row, column)
                grid.setColumnStretch(column, 2 if column else 3)
        for cell, height in zip(self.cells[0][1:], self._heights, strict=True):
            cell.setText(str(height))
        for cells, title in zip(self.cells[1:], OWN_ROWS, strict=False):
            cells[0].setText(title)
        return widgets.holder(grid, card=True)

    def show_rule(self, rule: HouseRule) -> None:
        # Typing a name or a source changes nothing here.
        rule = rule._replace(name="This rule", source="")
        if rule == self.rule:
            return
        # The curve moves to the surface that is being edited, or else the edit would not show.
        edited = [each.word for each in rule.surfaces if self.rule and each not in self.rule.surfaces]
        self.surface.offer({each.word: each.name for each in rule.landings}, edited[0] if edited else None)
        self.rule, self._system = rule, as_system(rule, "house:draft")
        self._plans.clear()  # the last draft is gone
        self._surface_line.setVisible(bool(rule.surfaces))
        lines = "".join(f"<li>{html.escape(line)}</li>" for line in self._system.notes.rule)
        place = self.words.verticalScrollBar().value()
        self.words.setHtml(f"<ol style='margin: 2px'>{lines}</ol>")
        self.words.verticalScrollBar().setValue(place)
        self._draw()

    def _draw(self) -> None:
        system = self._system
        given = {**self._faller, "surface": self.surface.key}
        mine = Contender(system.title, system, {name: given[name] for name in given.keys() & system.declared.keys()})
        other = self._other()
        contenders = [mine, other] if other else [mine]
        self.chart.show_figure(comparison_figure(contenders, Measured(self.measured.key), self.end.key, self._plans))
        self.faller.setText(wording.faller_words(system.complete(mine.values)))
        for column, height in enumerate(self._heights, 1):
            own = _sample(mine, height)
            for cells, title in zip(self.cells[1:], OWN_ROWS, strict=False):
                _fill(cells[column], own[title])
            _fill(self.cells[-1][column], _sample(other, height)["Average"] if other else "")
        _fill(self.cells[-1][0], f"{other.system.tab} average" if other else "")

    def _other(self) -> Contender | None:
        """The published system, unless its tab holds settings that it refuses."""
        self.trouble.hide()
        if self.over.key < 0:
            return None
        other: Contender = self._against[self.over.key]
        try:
            other.system.prepare(other.values)
        except InputError as error:
            self.trouble.setText(f"{other.name} is not shown. {error}")
            self.trouble.show()
            return None
        return other._replace(tone=1)


def _faller(against: Sequence[Contender]) -> dict[str, Any]:
    """The faller's sheet. No one system needs all of it, so each figure comes from the first that has it."""
    sheet = {}
    for each in reversed(against):
        for name, declared in each.system.declared.items():
            if declared.owner is Owner.SUBJECT and declared.figure and name in each.values:
                sheet[declared.figure] = each.values[name]
    return sheet


def _sample(contender: Contender, height: Quantity) -> dict[str, str]:
    try:
        cells = dict(zip(COLUMNS, standing(contender, height).cells, strict=True))
    except InputError:
        return dict.fromkeys(COLUMNS, "–") | {"Dice": "too many"}
    return cells | {"Dice": cells["Dice"].replace(" of max HP", "").replace("No damage", "none")}


def _cell(row: int, column: int) -> QLabel:
    cell = widgets.label(ink="muted" if not column or row == 5 else "", bold=not row, wrap=row == 1)
    if column:
        cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    # Columns keep their places while a slider changes what is in them.
    cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return cell


def _fill(cell: QLabel, text: str) -> None:
    cell.setText(text)
    cell.setToolTip(widgets.tooltip(text))
