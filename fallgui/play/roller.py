"""A roll from start to finish: throwing or asking for the dice, logging it, changing it, applying it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QWidget

from fallgui.campaign.campaign import HpChanged
from fallgui.core.dice_sources import Ask, DiceSource, Script, ThrowNeeded, by_chance
from fallgui.core.errors import InputError, quoted
from fallgui.core.notes import Example
from fallgui.core.numbers import read_number
from fallgui.core.system import System
from fallgui.play.group_roll import GroupRoll
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.report.log import fall_entry
from fallgui.report.working import damage_text


class Roller(QObject):
    changed = Signal()
    starting = Signal()  # a result is about to need showing

    def __init__(self, hub: AppModel) -> None:
        super().__init__(hub)
        self.hub = hub
        self.chance = by_chance()
        self.commit: Callable[[], bool] = lambda: True  # reads typed values; False if one is refused
        self.fall: GroupRoll | None = None
        self.asking: Ask | None = None
        self.problem = ""
        self.applied = False
        self._entry = 0
        self._note = ""
        self._rolled_for: object = None
        self._afterthoughts: list[str] = []
        hub.stored.connect(self._follow_undo)

    @property
    def shared(self) -> bool:
        return bool(self.hub.settings.get("shared", True))

    @property
    def can_apply(self) -> bool:
        return bool(self.fall and not self.asking and not self.applied and self.fall.wounds())

    @property
    def is_current(self) -> bool:
        """Whether the result is for the system and height that are now set."""
        return self._rolled_for == (self.hub.system, self.hub.situation.height)

    def roll(self) -> None:
        self._start(self.chance)

    def ask_for_dice(self) -> None:
        self._start(Script())

    def replay(self, example: Example) -> None:
        self._start(Script(example.rolls), f"Worked example: {example.title}")

    def _start(self, source: DiceSource, note: str = "") -> None:
        if not self.commit():
            return
        system, situation = self.hub.system, self.hub.situation
        if not system.victims(system.convert({})):
            return
        self.hub.catch_up()
        self.starting.emit()
        self._note = note
        self._rolled_for = system, situation.height
        self.fall, self.asking, self.applied, self._entry, self._afterthoughts = None, None, False, 0, []
        try:
            self.fall = GroupRoll(situation, system, source, shared=self.shared)
        except InputError as error:
            self._report(str(error))
        else:
            self._go_on()

    def give(self, text: str) -> None:
        """The GM's own total for the dice that were asked for."""
        if self.fall and self.asking:
            total = read_number(text)
            if not isinstance(total, int):
                self._report(f"{self.asking.accepts}, not {quoted(text)}.")
                return
            self.fall.tray.source = Script([total])
            self._go_on()

    def roll_the_rest(self) -> None:
        if self.fall:
            self.fall.tray.source = self.chance
            self._go_on()

    def amend(self, index: int, name: str, value: Any) -> None:
        if not self.fall or self.applied:
            return
        declared, was = self.fall.system.declared[name], self.fall.casualties(index)[0]
        try:
            self.fall.amend(index, name, value)
        except InputError as error:
            self._report(str(error))
            return
        change = f"{declared.label}: {declared.show(value)}"
        self._afterthoughts.append(f"After the roll, {was.name} changed to {change}. It was {damage_text(was.injury)}.")
        self._go_on()

    def apply(self) -> None:
        if self.fall and self.can_apply:
            self.commit()  # HP that are typed and not yet entered come before the damage, not on top of it
            self.starting.emit()
            self.hub.do(self._apply, self._report)

    def _apply(self) -> None:
        assert self.fall
        try:
            self.hub.campaign.apply(self._entry, self.fall.wounds())
            self.problem = ""
        except HpChanged as error:
            self.fall.take_hp_from(self.hub.situation)
            self._go_on()
            raise InputError(f"{error} This is the same roll for the HP as they are now. Apply it again.") from error

    def dismiss(self) -> None:
        self.fall = self.asking = None
        self._report("")

    def _go_on(self) -> None:
        assert self.fall
        try:
            self.fall.run()
        except ThrowNeeded as needed:
            self.asking = needed.ask
        except InputError as error:
            if not self.asking:
                self.fall = None
            self._report(str(error))
            return
        else:
            self.asking = None
            self.hub.do(self._log)
        self._report("")

    def _log(self) -> None:
        """Before the roll is shown."""
        assert self.fall
        log, entry = self.hub.campaign.log, fall_entry(self.fall, self._afterthoughts)
        if self._entry:
            log.rework(self._entry, entry)
        else:
            self._entry = log.add(entry._replace(note=self._note))

    def _follow_undo(self) -> None:
        if not self.fall or not self._entry:
            return
        entry = self.hub.campaign.log.entry(self._entry)
        if entry is None:  # a backup has been restored
            self.dismiss()
        elif entry.applied != self.applied:
            self.applied = entry.applied
            self.changed.emit()

    def _report(self, problem: str) -> None:
        self.problem = problem
        self.changed.emit()


class RollButtons(QWidget):
    """`system` is None where the buttons serve whichever one is in play."""

    def __init__(self, roller: Roller, system: System[Any] | None = None) -> None:
        super().__init__()
        self._hub, self._roller, self._system = roller.hub, roller, system
        self.roll = widgets.button("Roll", roller.roll, primary=True, tip="Ctrl+R")
        self.roll.setFont(widgets.font(1.25, bold=True))
        self.own = widgets.button("Enter my dice", roller.ask_for_dice, tip="Throw real dice and type them in (Ctrl+E)")
        self.shared = QCheckBox("One roll for all")
        self.shared.setAccessibleName("One roll for all")
        self.shared.setToolTip(widgets.tooltip("Those with the same dice share the damage roll. Saves are their own."))
        self.shared.clicked.connect(lambda on: self._hub.do(lambda: self._hub.remember("shared", on)))
        self._line = widgets.row((self.roll, 1), self.own, self.shared, spacing=5)
        self.setLayout(self._line)
        self._hub.stored.connect(self._refresh)
        if not system:
            self._hub.changed.connect(self._refresh)
        self._refresh()

    def line_up(self, *, across: bool) -> None:
        self.shared.setText("One roll" if across else "One roll for all")
        self._line.setDirection(QBoxLayout.Direction.LeftToRight if across else QBoxLayout.Direction.TopToBottom)

    def _refresh(self) -> None:
        situation = self._hub.situation
        fallers = situation.fallers(self._system or self._hub.system)
        whom = (
            str(len(fallers))
            if len(fallers) > 1
            else ""
            if fallers[0] == situation.focus
            else widgets.shortened(fallers[0].name, 10)
        )
        self.roll.setText(widgets.literal(f"Roll for {whom}" if whom else "Roll"))
        self.shared.setHidden(len(fallers) < 2)
        self.shared.setChecked(self._roller.shared)
