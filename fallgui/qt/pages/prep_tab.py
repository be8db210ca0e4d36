"""How deep should the pit be? The party's chances against height, and the heights that answer a question."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from fallgui.analysis.plan_cache import axis_of
from fallgui.analysis.solver import danger, highest_within, lowest_reaching
from fallgui.core.errors import InputError
from fallgui.core.inputs import Number, Owner
from fallgui.core.odds import HALF_HP
from fallgui.core.system import System
from fallgui.core.units import GRID, Quantity, Units, seen_unit
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.charts.chart import Chart
from fallgui.qt.forms.fields import NumberField
from fallgui.qt.forms.form import Form
from fallgui.qt.pages.page import FormPage
from fallgui.qt.widgets.text_table import TextRow, TextTable
from fallgui.report import prep, words
from fallgui.report.charts import dragged_to

MOST_PREPARED = 100  # creatures; each one is scanned to 10,000 ft


class Question(QWidget):
    """A chance to set, the solver's sentence, and a button that takes the height."""

    def __init__(self, hub: AppModel, title: str, default: int, changed: Callable[[], None]) -> None:
        super().__init__()
        declared = Number(title, default, 0, 100, unit="%", whole=False, help="The chance that anyone suffers it.")
        self.field = NumberField(declared, title, GRID, Units.FEET)
        with suppress(InputError):
            self.field.show_value(declared.read(hub.settings.get(f"prep/{title}", ""), GRID))
        self.field.edited.connect(lambda value: hub.remember(f"prep/{title}", declared.write(value)))
        self.field.edited.connect(lambda value: changed())
        self._hub = hub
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
            self._hub.set_height(self.found)
            self._hub.settle()

    def answer(self, sentence: str, height: Quantity | None = None) -> None:
        self.found = height
        self.sentence.setText(sentence)
        self.use.setEnabled(height is not None)


class PrepTab(FormPage):
    def __init__(self, hub: AppModel, save_hazard: Callable[[], None]) -> None:
        super().__init__(hub)
        self._party: list[tuple[str, Any]] = []
        self._solved: object = None
        self.system = widgets.Combo("System")
        self.system.on_pick(lambda id: hub.play(hub.systems[id]))
        self.result = widgets.Combo(
            "What happens", {key: f"Anyone {prep.SUFFERS[key]}" for key in (HALF_HP, "down", "dead")}
        )
        self.health = widgets.Combo("Hit points", {"current": "At their current HP", "full": "At full HP"})
        for key, box, default in (("prep/result", self.result, "down"), ("prep/health", self.health, "current")):
            box.choose(hub.settings.get(key, default))
            box.on_pick(partial(self._remember, key))
        self.at_most, self.at_least = (
            Question(hub, "At most", 10, self._solve),
            Question(hub, "At least", 50, self._solve),
        )
        self.form: Form | None = None
        self._form_of: System[Any] | None = None
        self._scene = widgets.column()
        self.chart = Chart()
        self.chart.dragged.connect(self._drag)
        self.chart.released.connect(hub.settle)
        self.table = TextTable("Danger heights", ("Creature", "HP", *prep.DANGER_COLUMNS), (2, 3, 1, 1, 1))
        # Scanning to 10,000 ft waits for a pause in a drag.
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self._solve)
        question = widgets.column(
            widgets.label("The question", bold=True),
            *(self.system, self.result, self.health, self.at_most.field, self.at_least.field),
            widgets.label("The whole party falls, each on a roll of their own.", ink="muted", wrap=True),
            spacing=4,
        )
        side = widgets.column(question, self._scene, widgets.STRETCH, spacing=12)
        save = widgets.button("Save as a hazard…", save_hazard, tip="Keep this system, height and scene (Ctrl+S)")
        answers = widgets.holder(widgets.column(self.at_most, self.at_least, margin=12), card=True)
        self.arrange(side, widgets.row(save), widgets.column(answers, (self.chart, 3), (self.table, 2)))

    def _remember(self, key: str, value: str) -> None:
        self.hub.remember(key, value)
        self.refresh()

    def refresh(self) -> None:
        hub, situation = self.hub, self.hub.situation
        falling = {id: system for id, system in hub.systems.items() if system.falls}
        system = hub.last_fall
        self.system.offer({id: each.title for id, each in falling.items()}, system.id)
        self._show_form(system)
        party = situation.party or [situation.someone]
        if self.health.key == "full":
            party = [replace(each, hp=each.max_hp) for each in party]
        try:
            if len(party) > MOST_PREPARED:
                raise InputError(f"Prep takes a party of up to {MOST_PREPARED} creatures.")
            scene = situation.scene(system)
            self._party = [(each.name, each.inputs(system, scene)) for each in party]
        except InputError as error:
            self._party, self._solved = [], None
            self._refuse(error)
            return
        self.chart.show_figure(prep.party_figure(system, self._party, self.result.key, situation.units))
        if hub.dragging:
            self._pause.start()
        else:
            self._solve()

    def _show_form(self, system: System[Any]) -> None:
        if self.form is None or system is not self._form_of:
            if self.form:
                self.form.hide()
                self.form.deleteLater()
            self.form, self._form_of = Form(self.hub, system, (Owner.SCENE,)), system
            self._scene.addWidget(self.form)
        self.form.refresh()

    def _solve(self) -> None:
        system, units, result = self._form_of, self.hub.situation.units, self.result.key
        if not system or not self._party:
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
                height = solve(system, party, result, question.chance)
                question.answer(sentence(system, result, question.chance, height, units), self._length(system, height))
            except InputError as error:
                question.answer(str(error))
        self.table.show_rows([self._row(system, place, *each) for place, each in enumerate(self._party)])
        self.table.fit_rows(8)

    def _refuse(self, error: InputError) -> None:
        self.at_most.answer(str(error))
        self.at_least.answer("")

    def _length(self, system: System[Any], height: int | None) -> Quantity | None:
        if height is None or height < 0:
            return None
        unit = axis_of(system).unit
        seen = seen_unit(unit, self.hub.situation.units)
        return Quantity(system.scale.convert(Quantity(height, unit), seen), seen)

    def _row(self, system: System[Any], place: int, name: str, inputs: Any) -> TextRow:
        body = next(iter(system.victims(inputs).values())).body
        hp = f"{words.signed(body.hp)}/{body.max_hp}"
        try:
            heights = danger(system, inputs)
        except InputError as error:
            return TextRow(place, (name, hp, *["?"] * 3), (name.casefold(), body.hp, 0, 0, 0), tip=str(error))
        cells = (prep.height_text(system, height, self.hub.situation.units) for height in heights)
        order = (float("inf") if height is None else height for height in heights)
        return TextRow(place, (name, hp, *cells), (name.casefold(), body.hp, *order))

    def _drag(self, x: float) -> None:
        if self.chart.figure and self._party:
            hub = self.hub
            hub.set_height(
                dragged_to(hub.system, self._party[0][1], self.chart.figure, x, hub.situation.units)
                or hub.situation.height
            )
