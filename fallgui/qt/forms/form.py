"""A system's inputs as a form, generated from their declarations."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QApplication, QToolButton, QWidget

from fallgui.campaign.creature import Creature
from fallgui.core.errors import InputError
from fallgui.core.inputs import Choice, Input, Owner
from fallgui.core.system import System
from fallgui.play.situation import SOMEONE
from fallgui.play.what_if import WhatIf
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.forms.choice_picker import ChoicePicker
from fallgui.qt.forms.fields import ButtonsField, Field, NumberField, caption, field_for
from fallgui.qt.widgets.tab_order import order_tabs
from fallgui.report import words


def _fold_button(name: str, toggled: Callable[[], None]) -> QToolButton:
    fold = QToolButton(autoRaise=True)
    fold.setCheckable(True)
    fold.setProperty("fold", True)
    fold.setAccessibleName(name)
    fold.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    fold.toggled.connect(toggled)
    return fold


class Section(QWidget):
    """The inputs of one owner under a heading, with its variants folded away."""

    def __init__(self, form: "Form", title: str, inputs: list[Input], *extra: QWidget) -> None:
        super().__init__()
        self._form, self._inputs = form, inputs
        self.heading = widgets.label(title, bold=True, wrap=True)
        self.top = widgets.row((self.heading, 1), spacing=4)
        self._plain, self._folded = widgets.column(spacing=4), widgets.column(spacing=4)
        self.fold = _fold_button(f"More inputs: {title}", form.refresh)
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
            self.setHidden(not self._is_needed(active))
        for each in shown:
            self._form.fields[each.name].show_value(values[each.name])

    def _is_needed(self, active: list[Input]) -> bool:
        return bool(active)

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


class HazardSection(Section):
    """A hazard's stages. It is one line until the GM opens it, or calls up a hazard that has some."""

    def __init__(self, form: "Form", model: AppModel, inputs: list[Input]) -> None:
        super().__init__(form, "Hazard", inputs)
        self._situation = model.play.situation
        self._was_set = False
        self._invitation = f"▸ Add {'a save or ' if 'avoid' in form.system.declared else ''}extra damage"
        self.opener = _fold_button("The hazard's save and extra damage", form.refresh)
        self.clear = widgets.button("Clear", partial(model.play.hazards.clear_stages, form.system), small=True)
        self.clear.setAccessibleName("Clear the hazard's stages")
        self.heading.hide()
        self.top.addWidget(self.opener)
        self.top.addStretch()
        self.top.addWidget(self.clear)
        self.opener.setFixedHeight(self.fontMetrics().height() + 9)  # or Clear would move the sliders below it

    def refresh(self, values: dict[str, Any], in_effect: Callable[[Input], bool]) -> None:
        is_set = any(values[each.name] != each.default and in_effect(each) for each in self._inputs)
        if is_set != self._was_set and not self._situation.dragging:
            self._was_set = is_set
            focus = QApplication.focusWidget()
            is_in_use = focus is not None and focus is not self.clear and self.isAncestorOf(focus)
            with QSignalBlocker(self.opener):
                self.opener.setChecked(is_set or is_in_use)
        is_open = self.opener.isChecked()
        super().refresh(values, in_effect if is_open else lambda each: False)
        closed = "▸ Hazard (set)" if is_set else self._invitation
        self.opener.setText("▾ Hazard" if is_open else closed)
        self.clear.setVisible(is_set)

    def _is_needed(self, active: list[Input]) -> bool:
        return bool(self._inputs)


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
        self._open_choices: set[str] = set()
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
        self.sections = [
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

        if not situation.dragging:
            self._open_choices = self._open_to_a_faller()

        def in_effect(declared: Input) -> bool:
            return declared.name in self._open_choices or declared.in_effect(inputs)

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

    def _open_to_a_faller(self) -> set[str]:
        """The choices that any of them can make."""
        fallers = self._play.forecast.fallers(self.system)
        choices = (each for each in self.system.declared.values() if each.is_choice)
        return {each.name for each in choices if any(each.in_effect(inputs) for _, inputs in fallers)}

    def blame(self, error: InputError | None) -> bool:
        """Shows an error at the field that it names, in place of the last one. False if no such field shows."""
        field = self.fields.get(error.name) if error else None
        if self._blamed and self._blamed is not field:
            self._blamed.complain("")
        self._blamed = field if field and field.isVisibleTo(self) else None
        if self._blamed:
            self._blamed.complain(str(error))
        return self._blamed is not None
