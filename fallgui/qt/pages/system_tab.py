"""One system's tab: its form, the answer, and its charts or rule notes."""

from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from fallgui.campaign.records import Setup
from fallgui.core.errors import InputError
from fallgui.core.figure import Figure
from fallgui.core.notes import Example
from fallgui.core.stages import NO_STAGES
from fallgui.core.system import System
from fallgui.core.units import Quantity
from fallgui.play.situation import Participant
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.charts.chart import Chart
from fallgui.qt.charts.drop_view import DropView
from fallgui.qt.charts.grid import ChartGrid
from fallgui.qt.forms.form import Form
from fallgui.qt.pages.answer_card import AnswerCard
from fallgui.qt.pages.notes_view import NotesView
from fallgui.qt.pages.page import FormPage
from fallgui.qt.rolling.buttons import RollButtons
from fallgui.report import words
from fallgui.report.answer import headline, victim_names
from fallgui.report.charts import dragged_to, tab_figures
from fallgui.report.drop import Fallers, Threshold, drop_of, thresholds_of


class SystemTab(FormPage):
    def __init__(self, model: AppModel, system: System[Any]) -> None:
        super().__init__(model)
        self.system = system
        self._inputs: Any = None
        self._painted = False
        self.form = Form(model, system)
        self.card = AnswerCard()
        self.grid = ChartGrid()
        self.notes: NotesView | None = None
        # With no damage to chart, the room goes to a table whose rows light up.
        lights_up = not system.axis and any(lookup.lit for lookup in system.lookups(system.prepare({})))
        self.table = NotesView(system, prose=False) if lights_up else None
        self.notes_button = widgets.button(
            "Rule notes", self.refresh, tip="The rule, its source and our rulings (Ctrl+B)"
        )
        self.notes_button.setCheckable(True)
        self.buttons = RollButtons(model, system) if system.deals_damage else None
        self.reset = widgets.button(
            "Reset", self._reset, tip="Put the scene back to its defaults. Creatures keep theirs"
        )
        self._answer = widgets.row((widgets.column(self.card, widgets.STRETCH), 1), margin=12, spacing=10)
        if self.buttons:
            self._answer.addWidget(self.buttons, 0, Qt.AlignmentFlag.AlignTop)
        self.drop = DropView()
        self.drop.hide()
        self.drop.dragged.connect(self._drag_the_ledge)
        self.drop.released.connect(self.play.settle)
        self._thresholds: tuple[Threshold, ...] = ()
        model.followed.connect(self._follow)
        self._below = widgets.row(self.drop, (self.grid, 3))
        if self.table:
            self._below.addWidget(self.table, 2)
        self.arrange(
            widgets.column(self.form, self._examples(), widgets.STRETCH, spacing=12),
            widgets.row((self.notes_button, 1), self.reset),
            widgets.column(widgets.holder(self._answer, card=True), (self._below, 1)),
        )

    def _examples(self) -> QWidget:
        examples = self.system.notes.examples
        heading = [widgets.label("Worked examples", bold=True)] if examples else []
        links = (widgets.Link(example.title, partial(self.replay, example)) for example in examples)
        return widgets.holder(widgets.column(*heading, *links, spacing=4))

    def replay(self, example: Example) -> None:
        self.play.hazards.set_up(Setup(self.system.id, example.given), with_faller=True)
        if example.rolls and self.model.commit():
            self.play.roller.replay(example)

    def _reset(self) -> None:
        self.play.hazards.set_up(Setup(self.system.id, {}))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """On a small screen the buttons go above the answer, which needs the whole width."""
        super().resizeEvent(event)
        way = QBoxLayout.Direction
        self._answer.setDirection(way.BottomToTop if self.narrow else way.LeftToRight)
        self._below.setDirection(way.TopToBottom if self.narrow else way.LeftToRight)
        if self.buttons:
            self.buttons.line_up(across=self.narrow)
        self.drop.setFixedWidth(min(max(self.width() // 5, widgets.chars(28)), widgets.chars(40)))
        if self._painted and self.drop.isHidden() == self._has_room_for_the_drop:
            self.refresh()

    @property
    def _has_room_for_the_drop(self) -> bool:
        height = self.system.declared.get("height")
        if not (height and self._inputs and height.in_effect(self._inputs)) or self.notes_button.isChecked():
            return False
        return self.width() >= widgets.chars(165 if self.table else 125)

    @property
    def _charted(self) -> Participant:
        return self.situation.participants(self.system, [self.situation.subject(self.system)], explored=True)[0]

    def refresh(self) -> None:
        situation, system, charted = self.situation, self.system, self._charted
        self.form.refresh()
        try:
            inputs = system.prepare(charted.values)
            fallers = self.play.forecast.fallers(system)
            hurried = self._is_hurried(inputs)
            self._show_the_answer(fallers, hurried=hurried)
        except InputError as error:
            self.card.show_problem("" if self.form.blame(error) and self.card.summary else str(error))
            return
        self.form.blame(None)
        self._inputs = inputs
        self.drop.setVisible(self._has_room_for_the_drop)
        self._show_the_drop(fallers, hurried=situation.dragging or not self._painted)

        reading = self.notes_button.isChecked()
        if reading and self.notes is None:
            self.notes = NotesView(system)
            self._below.addWidget(self.notes, 1)
        for view, shown in ((self.notes, reading), (self.table, not reading)):
            if view:
                view.setVisible(shown)
                if shown:
                    view.show_notes(system.lookups(inputs), situation.units)
        self.grid.setVisible(not reading)
        if hurried and self.grid.charts and not reading:
            self.grid.charts[0].show_figure(self._figures(charted, inputs, curve_only=True)[0])
        elif not reading:
            self._show_figures(self._figures(charted, inputs))

    def _is_hurried(self, inputs: Any) -> bool:
        """A group's odds in a hazard take more than a frame, so in a drag they and the small charts follow."""
        situation, system = self.situation, self.system
        return situation.dragging and len(situation.fallers(system)) > 1 and system.stages(inputs) != NO_STAGES

    def _show_the_answer(self, fallers: Fallers, *, hurried: bool) -> None:
        system, forecast = self.system, self.play.forecast
        if hurried and self.card.summary:
            hardest = max((system.answer(inputs) for _, inputs in fallers), key=lambda answer: answer.dice.top)
            self.card.show_dice(headline(system, hardest), forecast.caption(system))
        else:
            summary, names, caption = forecast.outlook(system)
            self.card.show_answer(summary, caption, names, steady=self.situation.dragging)

    def _show_the_drop(self, fallers: Fallers, *, hurried: bool) -> None:
        if not self.drop.isHidden():
            system, units = self.system, self.situation.units
            if not hurried:
                self._thresholds = thresholds_of(system, fallers, units, self.play.plans)
            self.drop.show_drop(drop_of(system, fallers, units)._replace(thresholds=self._thresholds))

    def _follow(self) -> None:
        if self.isVisible() and self.situation.dragging and self._inputs:
            with suppress(InputError):  # `refresh` has shown it
                fallers = self.play.forecast.fallers(self.system)
                if self._is_hurried(self._inputs):
                    self._show_the_answer(fallers, hurried=False)
                    self._show_figures(self._figures(self._charted, self._inputs))
                self._show_the_drop(fallers, hurried=False)

    def _drag_the_ledge(self, height: Quantity) -> None:
        with suppress(InputError):  # it is past the limit
            self.play.set_height(self.system.declared["height"].read(str(height), self.system.scale))

    def _figures(self, charted: Participant, inputs: Any, *, curve_only: bool = False) -> list[Figure]:
        """They are for the highlighted creature, and say so where the answer is not."""
        system, creature, target = self.system, charted.creature, charted.target
        names = victim_names(system, creature.name, target.name if target else "")
        figures = tab_figures(system, inputs, names, self.situation.units, self.play.plans, curve_only=curve_only)
        if self.situation.fallers(system) == [creature]:
            return figures
        whose = words.isolated(widgets.shortened(creature.name, 16))
        return [
            each if creature.name in each.title else each._replace(title=f"{each.title}: {whose}") for each in figures
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.refresh)

    def _show_figures(self, figures: list[Figure]) -> None:
        if not self._painted:  # the answer and its curve come first, and the other charts a frame later
            figures = figures[:1]
        while len(self.grid.charts) < len(figures):
            chart = self.grid.add()
            chart.dragged.connect(partial(self._drag, chart))
            chart.released.connect(self.play.settle)
        self.grid.show_figures(figures)

    def _drag(self, chart: Chart, x: float) -> None:
        if chart.figure:
            value = dragged_to(self.system, self._inputs, chart.figure, x, self.situation.units)
            if value is not None:
                self.play.set_input(self.system, chart.figure.drags, value)
