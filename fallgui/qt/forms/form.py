"""A system's inputs as a form, generated from their declarations."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from fallgui.core.errors import InputError
from fallgui.core.hazards.inputs import SaveName
from fallgui.core.inputs import Choice, Input, ListInput, Owner
from fallgui.core.rules import System
from fallgui.play.rolls.participant import SOMEONE
from fallgui.play.state.snapshot import Crowd, Snapshot
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.forms.choice_picker import ChoicePicker
from fallgui.qt.forms.entries_field import EntriesField
from fallgui.qt.forms.fields import ButtonsField, Field, NumberField, caption, field_for
from fallgui.qt.forms.hazard_section import HazardSection, SaveField
from fallgui.qt.forms.sections import CreatureSection, Section
from fallgui.qt.widgets.tab_order import order_tabs
from fallgui.report import words


class Form(QWidget):
    def __init__(
        self,
        model: AppModel,
        system: System,
        wanted: Callable[[Input], bool] = lambda each: True,
        *,
        has_fallers: bool = True,
    ) -> None:
        """Builds the form. If `has_fallers` is False, a choice applies to anyone, not to ticked creatures by name."""
        super().__init__()
        self._play, self._situation, self.system = model.play, model.play.situation, system
        self._units = self._situation.units
        self._blamed: Field | None = None
        self._open_choices: set[str] = set()
        self._open_to: Crowd | None = None
        self._shown = model.play.events.snapshot
        self.fields: dict[str, Field] = {}
        by_owner = {
            owner: [
                each for each in system.declared.values() if each.owner is owner and wanted(each) and not each.is_height
            ]
            for owner in Owner
        }
        self._has_fallers = has_fallers
        self.lander = widgets.Combo("Which faller lands on it")
        self.lander.on_pick(lambda id: model.attempt(model.play.party.let_land, id))
        self._lander = widgets.holder(widgets.row(caption("Hit by"), (self.lander, 1)))
        self.target = widgets.Combo("Which creature is the target")
        who = widgets.holder(widgets.row(caption("Who"), (self.target, 1)))
        self.target.on_pick(lambda id: model.attempt(model.play.aim_at, system, id))
        self.subject_section = CreatureSection(self, model, "Faller", by_owner[Owner.SUBJECT])
        self.target_section = CreatureSection(self, model, "Target", by_owner[Owner.TARGET], who, self._lander)
        scene = by_owner[Owner.SCENE]
        self.hazard_section = HazardSection(self, model, [each for each in scene if each.is_stage])
        self.sections: list[Section | HazardSection] = [
            Section(
                self,
                "The fall" if "height" in system.declared else "The hit",
                [each for each in scene if not each.is_stage],
            ),
            self.hazard_section,
            Section(self, "This fall only", by_owner[Owner.CHOICE]),
            self.subject_section,
            self.target_section,
        ]
        self.setLayout(widgets.column(*self.sections, spacing=10))

    def make(self, declared: Input) -> Field:
        title = declared.label.removeprefix("Target's ") if declared.owner is Owner.TARGET else declared.label
        field: Field
        if declared.is_choice and self._has_fallers:
            field = ChoicePicker(self._play, self.system, declared, lambda: self._shown.fallers)
        elif isinstance(declared, ListInput):
            field = EntriesField(declared, title)
        elif isinstance(declared, SaveName):
            field = SaveField(declared, title)
        elif isinstance(declared, Choice) and ButtonsField.suits(declared):
            field = ButtonsField(declared, title)
        else:
            field = field_for(declared, title, self.system.scale, self._units)
        self.fields[declared.name] = field
        field.edited.connect(partial(self._edit, field))
        field.settled.connect(self._play.settle)
        return field

    def _edit(self, field: Field, value: Any) -> None:
        try:
            self._play.set_input(self.system, field.declared.name, value)
        except InputError as error:
            self.refresh_again()
            field.complain(str(error))

    def refresh_again(self) -> None:
        self.refresh(self._shown)

    def refresh(self, now: Snapshot) -> None:
        situation, system, self._shown = self._situation, self.system, now
        values, inputs, subject, target, fallers = now.values, now.inputs, now.subject, now.target, now.fallers
        if not situation.dragging and now.crowd != self._open_to:
            self._open_choices, self._open_to = _open_to_a_faller(now.crowd), now.crowd

        def in_effect(declared: Input) -> bool:
            return declared.name in self._open_choices or declared.in_effect(inputs)

        made = len(self.fields)
        for section in self.sections:
            section.refresh(values, in_effect)
        if len(self.fields) != made:
            order_tabs(self.window())
        self.subject_section.show_whose(words.isolated(widgets.shortened(subject.name, 30)), subject, now)
        if not self.target_section.isHidden() and not situation.dragging:
            others = {each.id: each.name for each in situation.living if each is not subject or system.falls}
            self.target.offer({SOMEONE: "Not in the party"} | others, target.id if target else SOMEONE)
            self._lander.setHidden(not target or len(fallers) < 2)
            self.lander.offer({each.id: each.name for each in fallers}, fallers[0].id)
        self.target_section.show_whose("Target", target, now)
        if situation.units is not self._units:
            self._units = situation.units
            for field in self.findChildren(NumberField):
                field.set_units(self._units)

    def blame(self, error: InputError | None) -> bool:
        """Shows an error at the field that it names, in place of the last one. Returns False if no such field shows."""
        field = self.fields.get(error.name) if error else None
        if self._blamed and self._blamed is not field:
            self._blamed.complain("")
        self._blamed = field if field and field.isVisibleTo(self) else None
        if self._blamed:
            self._blamed.complain(str(error))
        return self._blamed is not None


def _open_to_a_faller(crowd: Crowd) -> set[str]:
    """Returns the names of the choices that at least one faller can make."""
    closed = choices = {name: each for name, each in crowd.system.declared.items() if each.is_choice}
    for kind in crowd.kinds:
        if not closed:
            break
        inputs = kind.inputs
        closed = {name: each for name, each in closed.items() if not each.in_effect(inputs)}
    return choices.keys() - closed.keys()
