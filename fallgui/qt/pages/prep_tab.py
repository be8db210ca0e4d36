"""How deep should the pit be? The party's chances against height, and the heights that answer a question."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from fallgui.analysis.plan_cache import axis_of
from fallgui.analysis.solver import danger, highest_within, lowest_reaching, mappable
from fallgui.core.errors import InputError
from fallgui.core.harm import DOWN
from fallgui.core.inputs import Number
from fallgui.core.system import System
from fallgui.core.units import GRID, Quantity, Units, seen_unit
from fallgui.play.outlook import prepared
from fallgui.play.state import PlayState
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.charts.chart import Chart
from fallgui.qt.forms.fields import NumberField
from fallgui.qt.forms.form import Form
from fallgui.qt.pages.hazard_table import HazardTable
from fallgui.qt.pages.page import FormPage
from fallgui.qt.widgets.text_table import TextRow, TextTable
from fallgui.report import prep
from fallgui.report.charts import dragged_to
from fallgui.report.tracks import tracks_heading, tracks_text


class PrepQuestion(QWidget):
    """A chance to set, the solver's sentence, and a button that takes a height near it that suits a map."""

    def __init__(self, play: PlayState, title: str, default: int, changed: Callable[[], None]) -> None:
        super().__init__()
        declared = Number(title, default, 0, 100, unit="%", whole=False, help="The chance that anyone suffers it.")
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
        self._party: list[tuple[str, Any]] = []
        self._solved: object = None
        self.system = widgets.Combo("System")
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
        self.chart = Chart()
        self.chart.dragged.connect(self._drag)
        self.chart.released.connect(self.play.settle)
        self.table = TextTable("Danger heights", ("Creature", "", *prep.DANGER_COLUMNS), (2, 3, 1, 1, 1))
        self.hazards = HazardTable(model)
        # Scanning to 10,000 ft waits for a pause in a drag.
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self._solve)
        question = widgets.column(
            widgets.label("The question", bold=True),
            *(self.system, self.result, self.health, self.at_most.field, self.at_least.field),
            widgets.label("Every living character falls, each on a roll of their own.", ink="muted", wrap=True),
            spacing=4,
        )
        side = widgets.column(question, self._scene, widgets.STRETCH, spacing=12)
        save = widgets.button("Save as a hazard…", save_hazard, tip="Keep this system, height and scene (Ctrl+S)")
        answers = widgets.holder(widgets.column(self.at_most, self.at_least, margin=12), card=True)
        self.arrange(
            side, widgets.row(save), widgets.column(answers, (self.chart, 3), (self.table, 2), (self.hazards, 2))
        )

    def _remember(self, key: str, value: str) -> None:
        self.play.saving.remember(key, value)
        self.refresh()

    def refresh(self) -> None:
        situation, system = self.situation, self.play.system
        self._offer_choices(system)
        self._show_form(system)
        self.hazards.refresh(unhurt=self.health.key == "full")
        try:
            self._party = prepared(situation, system, unhurt=self.health.key == "full")
        except InputError as error:
            self._party, self._solved = [], None
            self._refuse(error)
            return
        self.chart.show_figure(
            prep.party_figure(system, self._party, self.result.key, situation.units, self.play.plans)
        )
        if situation.dragging:
            self._pause.start()
        else:
            self._solve()

    def _offer_choices(self, system: System[Any]) -> None:
        """What can be asked depends on the game's conditions and tracks."""
        self.system.offer({id: each.title for id, each in self.play.tabs.falling.items()}, system.id)
        results = {name: f"Anyone {prep.suffers(system, name)}" for name in prep.prep_results(system)}
        asked = self.play.settings.get("prep/result", "")
        self.result.offer(results, asked if asked in results else DOWN.name)
        track = system.sheet.tracks[0]
        unhurt = f"With no {track.noun}" if track.counts_up else f"At full {track.noun}"
        healths = {"current": f"At their current {track.noun}", "full": unhurt}
        self.health.offer(healths, self.play.settings.get("prep/health", "current"))
        self.table.set_heading(1, tracks_heading(system.sheet))

    def _show_form(self, system: System[Any]) -> None:
        if self.form is None or system is not self.form.system:
            if self.form:
                self.form.hide()
                self.form.deleteLater()
            self.form = Form(self.model, system, lambda each: each.is_common, has_fallers=False)
            self._scene.addWidget(self.form)
        self.form.refresh()

    def _solve(self) -> None:
        system, units, result = self.play.system, self.situation.units, self.result.key
        if not self.isVisible() or not self._party:
            return
        party = [axis_of(system).at(inputs, 0) for _, inputs in self._party]
        asked = (
            system,
            party,
            [name for name, _ in self._party],
            result,
            units,
            self.at_most.chance,
            self.at_least.chance,
        )
        if asked == self._solved:
            return
        self._solved = asked
        for question, solve, sentence in (
            (self.at_most, highest_within, prep.within_sentence),
            (self.at_least, lowest_reaching, prep.reaching_sentence),
        ):
            try:
                height = solve(system, party, result, question.chance, self.play.plans)
                to_use = None
                if height is not None and height >= 0:
                    least = question.chance if question is self.at_least else None
                    to_use = self._length(system, mappable(system, party, result, height, least, self.play.plans))
                question.answer(sentence(system, result, question.chance, height, units), to_use)
            except InputError as error:
                question.answer(str(error))
        self.table.show_rows([self._row(system, place, *each) for place, each in enumerate(self._party)])
        self.table.fit_rows(8)

    def _refuse(self, error: InputError) -> None:
        self.at_most.answer(str(error))
        self.at_least.answer("")

    def _length(self, system: System[Any], height: int) -> Quantity:
        unit = axis_of(system).unit
        seen = seen_unit(unit, self.situation.units)
        return Quantity(system.scale.convert(Quantity(height, unit), seen), seen)

    def _row(self, system: System[Any], place: int, name: str, inputs: Any) -> TextRow:
        figures = system.victims_of(inputs)[system.subject].body.figures()
        cells = name, tracks_text(system.sheet, figures)
        order = name.casefold(), figures[system.sheet.tracks[0].name]
        try:
            heights = danger(system, inputs, self.play.plans)
        except InputError as error:
            return TextRow(place, (*cells, *["?"] * 3), (*order, 0, 0, 0), tip=str(error))
        texts = (prep.height_text(system, height, self.situation.units) for height in heights)
        sorted_by = (float("inf") if height is None else height for height in heights)
        return TextRow(place, (*cells, *texts), (*order, *sorted_by))

    def _drag(self, x: float) -> None:
        if self.chart.figure and self._party:
            height = dragged_to(self.play.system, self._party[0][1], self.chart.figure, x, self.situation.units)
            self.play.set_height(height or self.situation.height)
