"""The height and the faller, which every tab shares."""

from PySide6.QtWidgets import QWidget

from fallgui.core.inputs import Owner
from fallgui.core.units import GRID, Units
from fallgui.play.situation import SOMEONE
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.forms.fields import NumberField
from fallgui.report import words
from fallgui.systems.shared import HEIGHT

WHOLE_PARTY, SOME = -1, -2


class HeightField(NumberField):
    def __init__(self, hub: AppModel, size: float = 1.25) -> None:
        super().__init__(HEIGHT, "Height", GRID, hub.situation.units, as_typed=True)
        self._hub = hub
        self.caption.setFont(widgets.font(bold=True))
        self.caption.setFixedWidth(self.caption.fontMetrics().horizontalAdvance("Height") + 4)
        self.box.setFont(widgets.font(size, bold=True))
        self.box.chars = 8
        self.setToolTip(
            widgets.tooltip("Type any length, such as 70, 5'6\" or 9 m (Ctrl+L). Ctrl+Up and Ctrl+Down step it.")
        )
        self.edited.connect(hub.set_height)
        self.settled.connect(hub.settle)
        hub.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        situation, system = self._hub.situation, self._hub.system
        if situation.units is not self._units:
            self.set_units(situation.units)
        self.show_value(situation.height)
        heights = [each for each in system.declared.values() if each.owner is Owner.HEIGHT]
        self.setEnabled(any(not each.when or each.when(system.convert(situation.values(system))) for each in heights))

    def stride(self, strides: int) -> None:
        """By 10 ft, or the 3 m that count as that."""
        if self.isEnabled():
            self.step(strides * (10 if self._units is Units.FEET else 6))


class WhoFalls(QWidget):
    def __init__(self, hub: AppModel) -> None:
        super().__init__()
        self._hub = hub
        self.caption = widgets.label("Who falls", bold=True)
        self.box = widgets.Combo("Who falls")
        self.box.setMinimumContentsLength(16)
        self.box.on_pick(self._pick)
        self.setLayout(widgets.row(self.caption, self.box))
        self._focus = hub.situation.focus
        hub.changed.connect(self._refresh)
        self._refresh()

    def _pick(self, key: int) -> None:
        if key != SOME:
            ids = list(self._hub.campaign.creatures) if key == WHOLE_PARTY else [key]
            self._hub.do(lambda: self._hub.situation.choose(ids))

    def _refresh(self) -> None:
        situation, system = self._hub.situation, self._hub.system
        if self._hub.dragging and (self.box.key < 0 or situation.focus == self._focus):
            return  # no HP that it shows have changed
        self._focus = situation.focus
        party, fallers = situation.party, situation.fallers(system)
        options = {
            each.id: f"{words.isolated(each.name)}  {each.hp}/{each.max_hp}" for each in (situation.someone, *party)
        }
        chosen = fallers[0].id if len(fallers) == 1 else WHOLE_PARTY if len(fallers) == len(party) else SOME
        if len(party) > 1 and system.falls:
            some = {SOME: f"{len(fallers)} of the party"} if chosen == SOME else {}
            options = {SOMEONE: options[SOMEONE], WHOLE_PARTY: "The whole party", **some} | options
        self.box.offer(options, chosen)
        role = next(iter(system.victims(system.convert({}))), "faller")
        self.caption.setText({"runner": "Who runs", "target": "Who is hit"}.get(role, "Who falls"))
