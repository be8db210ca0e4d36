"""How deep should the pit be? The party's chances against height, and the heights that answer a question."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Lock

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from fallgui.analysis.plan_cache import axis_of
from fallgui.core.chart import Chart, reach
from fallgui.core.creatures.harm import DOWN
from fallgui.core.errors import InputError
from fallgui.core.inputs import Number
from fallgui.core.rules import AnyFall, System
from fallgui.core.units import GRID, Quantity, Units
from fallgui.play.play import Play
from fallgui.play.prep import prepared
from fallgui.play.state.snapshot import Snapshot
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.charts.chart_view import ChartView
from fallgui.qt.forms.fields import NumberField
from fallgui.qt.forms.form import Form
from fallgui.qt.pages.hazard_table import HazardTable
from fallgui.qt.pages.page import FormPage
from fallgui.qt.widgets.long_work import Background
from fallgui.qt.widgets.text_table import TextRow, TextTable
from fallgui.report import prep
from fallgui.report.charts import dragged_to
from fallgui.report.prep_answers import Asked, Solved, solved
from fallgui.report.tracks import tracks_heading


class PrepQuestion(QWidget):
    """One of Prep's questions: a chance to set, the solver's answer, and a button to use a height near that answer.

    The button's height is one that suits a map.
    """

    def __init__(self, play: Play, title: str, default: int, changed: Callable[[], None]) -> None:
        super().__init__()
        declared = Number(
            title,
            default,
            0,
            100,
            unit="%",
            whole=False,
            help="The chance that it happens to anyone.",
        )
        self.field = NumberField(declared, title, GRID, Units.FEET)
        with suppress(InputError):
            self.field.show_value(declared.read(play.settings.get(f"prep/{title}", ""), GRID))
        self.field.edited.connect(lambda value: play.saving.remember(f"prep/{title}", declared.write(value)))
        self.field.edited.connect(lambda value: changed())
        self._play = play
        self.found: Quantity | None = None
        self.sentence = widgets.label(scale=1.2, wrap=True)
        self.use = widgets.button("Use this height", self._use)
        self.use.setAccessibleName(f"Use the height for {title.lower()}")
        self.setLayout(widgets.row((self.sentence, 1), self.use))

    @property
    def chance(self) -> float:
        return float(self.field.value / 100)

    def _use(self) -> None:
        if self.found:
            self._play.set_height(self.found)
            self._play.settle()

    def answer(self, sentence: str, height: Quantity | None = None) -> None:
        self.found = height
        self.sentence.setText(sentence)
        self.use.setEnabled(height is not None)
        self.use.setText("Use this height" if height is None else f"Use this height: {height}")


class PrepTab(FormPage):
    def __init__(self, model: AppModel, save_hazard: Callable[[], None]) -> None:
        super().__init__(model)
        self._system = self.play.tabs.system  # the one that the party's inputs are for
        self._party: list[tuple[str, AnyFall]] = []
        self._solved: object = None  # these two are what was last asked for
        self._drawn: object = None
        self._marker = 0.0
        turn = Lock()
        self.solving, self.drawing = Background("Finding the heights", turn), Background("Drawing the chances", turn)
        self.solving.waiting.connect(self._wait_for_answers)
        self.system = widgets.Combo("The rule in play")
        self.system.on_pick(self.play.tabs.play)
        self.result, self.health = widgets.Combo("What happens"), widgets.Combo("How hurt they are")
        for key, box in (("prep/result", self.result), ("prep/health", self.health)):
            box.on_pick(partial(self._remember, key))
        self.at_most, self.at_least = (
            PrepQuestion(self.play, "At most", 10, self._solve),
            PrepQuestion(self.play, "At least", 50, self._solve),
        )
        self.form: Form | None = None
        self._scene = widgets.column()
        self.chart = ChartView()
        self.chart.dragged.connect(self._drag)
        self.chart.released.connect(self.play.settle)
        self.table = TextTable("Danger heights", ("Creature", "", *prep.DANGER_COLUMNS), (2, 3, 1, 1, 1))
        self.hazards = HazardTable(model, Background("Working out the hazards", turn))
        # Scanning to 10,000 ft waits for a pause in a drag.
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self._solve)
        question = widgets.column(
            *(widgets.label("The rule in play", bold=True), self.system, widgets.label("The question", bold=True)),
            *(self.result, self.health, self.at_most.field, self.at_least.field),
            widgets.label("Every living character falls, each on a roll of their own.", ink="muted", wrap=True),
            spacing=4,
        )
        side = widgets.column(question, self._scene, widgets.STRETCH, spacing=12)
        save = widgets.button("Save as a hazard…", save_hazard, tip="Keep this system, height and scene (Ctrl+S)")
        answers = widgets.holder(widgets.column(self.at_most, self.at_least, margin=12), card=True)
        strips = self.solving, self.drawing, self.hazards.working
        main = widgets.column(answers, *strips, (self.chart, 3), (self.table, 2), (self.hazards, 2))
        main.addStretch(0)  # for when the party is refused, and there is no chart
        self.arrange(side, widgets.row(save), main)

    def _remember(self, key: str, value: str) -> None:
        self.play.saving.remember(key, value)
        self.refresh_again()

    def refresh(self, now: Snapshot) -> None:
        situation, system = self.situation, now.system
        self._system, self._party = system, []
        self._offer_choices(system)
        self._show_form(now)
        try:
            self._party = prepared(situation, system, unhurt=self.health.key == "full")
        except InputError as error:
            self._refuse(error)
        else:
            self.chart.show()
            self.table.show()
            self._draw(system)
            if situation.dragging:
                self._pause.start()
            else:
                self._solve()
        self.hazards.refresh(unhurt=self.health.key == "full")

    def _offer_choices(self, system: System) -> None:
        """Fills the drop-down lists, whose options depend on the game's conditions and tracks."""
        self.system.offer({id: each.title for id, each in self.play.tabs.falling.items()}, system.id)
        results = {name: f"Anyone {prep.suffers(system, name)}" for name in prep.prep_results(system)}
        asked = self.play.settings.get("prep/result", "")
        self.result.offer(results, asked if asked in results else DOWN.name)
        track = system.sheet.tracks[0]
        unhurt = f"With no {track.noun}" if track.counts_up else f"At full {track.noun}"
        healths = {"current": f"At their current {track.noun}", "full": unhurt}
        self.health.offer(healths, self.play.settings.get("prep/health", "current"))
        self.table.set_heading(1, tracks_heading(system.sheet))

    def _show_form(self, now: Snapshot) -> None:
        if self.form is None or now.system is not self.form.system:
            if self.form:
                self.form.hide()
                self.form.deleteLater()
            self.form = Form(self.model, now.system, lambda each: each.is_common, has_fallers=False)
            self._scene.addWidget(self.form)
        self.form.refresh(now)

    def _draw(self, system: System) -> None:
        """Redraws the chart if its inputs have changed.

        A new height only moves the marker, unless it is off the end.
        """
        axis, units = axis_of(system), self.situation.units
        height = float(axis.of(self._party[0][1]))
        self._marker = height * system.scale.shown(axis.unit, units)[1]
        asked = system, self._at_the_foot(system), self.result.key, units, reach(height, axis.end)
        if asked != self._drawn:
            self._drawn = asked
            draw = partial(prep.party_chart, system, self._party, self.result.key, units, self.play.plans)
            self.drawing.start(draw, self._show_the_chart)
        if self.chart.shown:
            self._show_the_chart(self.chart.shown)

    def _show_the_chart(self, figure: Chart) -> None:
        self.chart.show_chart(figure._replace(marker=self._marker))

    def _at_the_foot(self, system: System) -> list[tuple[str, AnyFall]]:
        return [(name, axis_of(system).at(inputs, 0)) for name, inputs in self._party]

    def _solve(self) -> None:
        if not self.isVisible() or not self._party:
            return
        system, chances = self._system, (self.at_most.chance, self.at_least.chance)
        asked = Asked(system, self._at_the_foot(system), self.result.key, *chances, self.situation.units)
        if asked != self._solved:
            self._solved = asked
            self.solving.start(partial(solved, asked, self.play.plans), self._show_the_answers)
        if self.solving.is_due:  # the heights on show answer an earlier question
            for question in (self.at_most, self.at_least):
                question.use.setEnabled(False)

    def _show_the_answers(self, found: Solved) -> None:
        self.at_most.answer(*found.at_most)
        self.at_least.answer(*found.at_least)
        self.table.show_rows(
            [TextRow(place, row.cells, row.order, tip=row.problem) for place, row in enumerate(found.rows)]
        )
        self.table.fit_rows(8)

    def _refuse(self, error: InputError) -> None:
        self._party, self._solved, self._drawn = [], None, None
        self.solving.drop()
        self.drawing.drop()
        self.table.show_rows([])
        self.table.hide()
        self.chart.hide()
        self.chart.shown = None
        self.at_most.answer(str(error))
        self.at_least.answer("")

    def _wait_for_answers(self, is_waiting: bool) -> None:
        self.table.setDisabled(is_waiting)
        if is_waiting:
            self.at_most.answer("The heights are not worked out yet.")
            self.at_least.answer("")

    def _drag(self, x: float) -> None:
        if self.chart.shown and self._party:
            height = dragged_to(self._system, self._party[0][1], self.chart.shown, x, self.situation.units)
            self.play.set_height(height or self.situation.height)
