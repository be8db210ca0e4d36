"""The height and the faller, which every tab shares."""

from functools import partial

from PySide6.QtWidgets import QWidget

from fallgui.core.creatures.harm import FALLER, RUNNER, TARGET
from fallgui.core.units import GRID
from fallgui.play.rolls.participant import SOMEONE
from fallgui.play.state.snapshot import Snapshot
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.forms.fields import NumberField
from fallgui.systems.shared.inputs import HEIGHT

_CAPTIONS = {FALLER: "Who falls", RUNNER: "Who runs", TARGET: "Who is hit"}  # by the subject's role


class HeightField(NumberField):
    def __init__(self, model: AppModel, size: float = 1.25) -> None:
        super().__init__(HEIGHT, "Height", GRID, model.play.situation.units, as_typed=True)
        self._play = model.play
        widgets.set_font(self.caption, bold=True)
        self.caption.setFixedWidth(self.caption.fontMetrics().horizontalAdvance("Height") + 4)
        widgets.set_font(self.box, size, bold=True)
        self.box.chars = 8
        self.setToolTip(
            widgets.tooltip("Type any length, such as 70, 5'6\" or 9 m (Ctrl+L). Ctrl+Up and Ctrl+Down step it.")
        )
        self.edited.connect(model.play.set_height)
        self.settled.connect(model.play.settle)
        model.changed.connect(self.refresh)
        self.refresh(model.play.events.snapshot)

    def refresh(self, now: Snapshot) -> None:
        situation, system = self._play.situation, now.system
        declared, self._scale = situation.height_input
        if situation.units is not self._units or declared.unit != self.declared.unit:
            self.declared = declared
            self.set_units(situation.units)
        self.show_value(now.height)
        heights = [each for each in system.declared.values() if each.is_height]
        self.setEnabled(any(not each.when or each.when(now.inputs) for each in heights))

    def stride(self, strides: int) -> None:
        """Moves the height by that many strides, each of 10 ft or of the 3 m or 3 yd that count as about that."""
        if self.isEnabled():
            self.step(strides * (10 if self._unit == "ft" else int(3 / self._step)))


class WhoFalls(QWidget):
    def __init__(self, model: AppModel) -> None:
        super().__init__()
        self._play, self._situation = model.play, model.play.situation
        self.caption = widgets.label("Who falls", bold=True)
        self.box = widgets.Combo("Who falls")
        self.box.setMinimumContentsLength(16)
        self.box.on_pick(partial(model.attempt, model.play.party.choose))
        self.setLayout(widgets.row(self.caption, self.box))
        model.changed.connect(self._refresh)
        self._refresh(model.play.events.snapshot)

    def _refresh(self, now: Snapshot) -> None:
        if self._situation.dragging and self.box.key != SOMEONE:
            return  # no figure that it shows has changed
        self.box.offer(*self._play.party.who_falls(now))
        self.caption.setText(_CAPTIONS.get(now.system.subject, "Who"))
