"""A system's inputs as a form, generated from their declarations."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from fallgui.campaign.creature import Creature
from fallgui.core.errors import InputError
from fallgui.core.inputs import Choice, Input, Owner
from fallgui.core.system import System
from fallgui.play.outlook import MOST_COUNTED
from fallgui.play.situation import SOMEONE
from fallgui.play.what_if import WhatIf
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.forms.choice_picker import ChoicePicker
from fallgui.qt.forms.fields import ButtonsField, Field, NumberField, caption, field_for
from fallgui.qt.widgets.tab_order import order_tabs
from fallgui.report import words


class Section(QWidget):
    """The inputs of one owner under a heading, with its variants folded away."""

    def __init__(self, form: "Form", title: str, inputs: list[Input], *extra: QWidget) -> None:
        super().__init__()
        self._form, self._inputs = form, inputs
        self.heading = widgets.label(title, bold=True, wrap=True)
        self.top = widgets.row((self.heading, 1), spacing=4)
        self._plain, self._folded = widgets.column(spacing=4), widgets.column(spacing=4)
        self.fold = QToolButton(autoRaise=True)
        self.fold.setCheckable(True)
        self.fold.setProperty("fold", True)
        self.fold.setAccessibleName(f"More inputs: {title}")
        self.fold.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.fold.toggled.connect(form.refresh)
        self.setLayout(widgets.column(self.top, *extra, self._plain, self.fold, self._folded, spacing=4))
        self._shown: object = None

    def refresh(self, values: dict[str, Any], in_effect: Callable[[Input], bool]) -> None:
        active = [each for each in self._inputs if in_effect(each)]
        shown = [each for each in active if self.fold.isChecked() or not each.variant]
        changed = sum(each.variant and values[each.name] != each.default for each in active)
        if (active, shown, changed) != self._shown:
            self._shown = active, shown, changed
            self._arrange(shown)
            self.fold.setVisible(any(each.variant for each in active))
            self.fold.setText(
                ("▾ Fewer" if self.fold.isChecked() else "▸ More") + (f" ({changed} set)" if changed else "")
            )
            self.setHidden(not active)
        for each in shown:
            self._form.fields[each.name].show_value(values[each.name])

    def _arrange(self, shown: list[Input]) -> None:
        """A field is made when it is first needed."""
        fields, places = self._form.fields, {False: 0, True: 0}
        for each in self._inputs:
            if each in shown and each.name not in fields:
                (self._folded if each.variant else self._plain).insertWidget(
                    places[each.variant], self._form.make(each)
                )
            if each.name in fields:
                fields[each.name].setVisible(each in shown)
                places[each.variant] += 1


class CreatureSection(Section):
    """Its sliders explore a what-if copy of a listed creature, which it offers to keep."""

    def __init__(self, form: "Form", model: AppModel, title: str, inputs: list[Input], *extra: QWidget) -> None:
        super().__init__(form, title, inputs, *extra)
        self._id, editing = SOMEONE, model.play.editing
        tip = "Change the creature's sheet to these figures"
        self.keep = widgets.button("Keep", lambda: model.attempt(editing.keep_what_if, self._id), small=True, tip=tip)
        tip = "Back to the figures on its sheet"
        self.go_back = widgets.button("Go back", lambda: editing.drop_what_if(self._id), small=True, tip=tip)
        for button in (self.keep, self.go_back):
            button.hide()
            self.top.addWidget(button)
        # Or the buttons would move the slider that brings them out.
        self.heading.setWordWrap(False)
        self.heading.setFixedHeight(self.fontMetrics().height() + 9)

    def show_whose(self, title: str, creature: Creature | None, what_if: WhatIf) -> None:
        self._id = creature.id if creature else SOMEONE
        explored = creature is not None and what_if.copy_of(creature) is not creature
        self.heading.setText(f"What if: {title}" if explored else title)
        widgets.set_ink(self.heading, "what-if" if explored else "")
        self.keep.setVisible(explored)
        self.go_back.setVisible(explored)


class Form(QWidget):
    def __init__(
        self,
        model: AppModel,
        system: System[Any],
        wanted: Callable[[Input], bool] = lambda each: True,
        *,
        has_fallers: bool = True,
    ) -> None:
        """Without `has_fallers`, a choice is for anyone, and is not given to the ticked by name."""
        super().__init__()
        self._play, self._situation, self.system = model.play, model.play.situation, system
        self._units = self._situation.units
        self._blamed: Field | None = None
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
        self.sections = [
            Section(self, "The fall" if "height" in system.declared else "The hit", by_owner[Owner.SCENE]),
            Section(self, "This fall only", by_owner[Owner.CHOICE]),
            self.subject_section,
            self.target_section,
        ]
        self.setLayout(widgets.column(*self.sections, spacing=10))

    def make(self, declared: Input) -> Field:
        title = declared.label.removeprefix("Target's ") if declared.owner is Owner.TARGET else declared.label
        field: Field
        if declared.is_choice and self._has_fallers:
            field = ChoicePicker(self._play, self.system, declared)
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
            self.refresh()
            field.complain(str(error))

    def refresh(self) -> None:
        situation, system = self._situation, self.system
        values = situation.values(system)
        inputs, subject, target = system.convert(values), situation.subject(system), situation.target(system)

        def in_effect(declared: Input) -> bool:
            return declared.in_effect(inputs) or (declared.is_choice and self._open_to_a_faller(declared))

        made = len(self.fields)
        for section in self.sections:
            section.refresh(values, in_effect)
        if len(self.fields) != made:
            order_tabs(self.window())
        self.subject_section.show_whose(words.isolated(widgets.shortened(subject.name, 30)), subject, situation.what_if)
        if not self.target_section.isHidden() and not situation.dragging:
            others = {each.id: each.name for each in situation.living if each is not subject or system.falls}
            self.target.offer({SOMEONE: "Not in the party"} | others, target.id if target else SOMEONE)
            fallers = situation.fallers(system)
            self._lander.setHidden(not target or len(fallers) < 2)
            self.lander.offer({each.id: each.name for each in fallers}, fallers[0].id)
        self.target_section.show_whose("Target", target, situation.what_if)
        if situation.units is not self._units:
            self._units = situation.units
            for field in self.findChildren(NumberField):
                field.set_units(self._units)

    def _open_to_a_faller(self, declared: Input) -> bool:
        situation, system = self._situation, self.system
        parts = situation.participants(system, situation.fallers(system)[:MOST_COUNTED], explored=True)
        return any(declared.in_effect(system.convert(part.values)) for part in parts)

    def blame(self, error: InputError | None) -> bool:
        """Shows an error at the field that it names, in place of the last one. False if no such field shows."""
        field = self.fields.get(error.name) if error else None
        if self._blamed and self._blamed is not field:
            self._blamed.complain("")
        self._blamed = field if field and field.isVisibleTo(self) else None
        if self._blamed:
            self._blamed.complain(str(error))
        return self._blamed is not None
