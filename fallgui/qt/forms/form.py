"""A system's inputs as a form, generated from their declarations."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from fallgui.core.errors import InputError
from fallgui.core.inputs import Input, Owner
from fallgui.core.system import System
from fallgui.play.situation import SOMEONE
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.forms.fields import Field, NumberField, caption, field_for
from fallgui.qt.widgets.tab_order import order_tabs
from fallgui.report import words


class Section(QWidget):
    """The inputs of one owner under a heading, with its variants folded away."""

    def __init__(self, form: "Form", title: str, inputs: list[Input], *extra: QWidget) -> None:
        super().__init__()
        self._form, self._inputs = form, inputs
        self.heading = widgets.label(title, bold=True, wrap=True)
        self._plain, self._folded = widgets.column(spacing=4), widgets.column(spacing=4)
        self.fold = QToolButton(autoRaise=True)
        self.fold.setCheckable(True)
        self.fold.setProperty("fold", True)
        self.fold.setAccessibleName(f"More inputs: {title}")
        self.fold.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.fold.toggled.connect(form.refresh)
        self.setLayout(widgets.column(self.heading, *extra, self._plain, self.fold, self._folded, spacing=4))
        self._shown: object = None

    def refresh(self, values: dict[str, Any], inputs: Any) -> None:
        active = [each for each in self._inputs if each.in_effect(inputs)]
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


class Form(QWidget):
    def __init__(self, model: AppModel, system: System[Any], *, scene_only: bool = False) -> None:
        super().__init__()
        self._play, self._situation, self.system = model.play, model.play.situation, system
        self._units = self._situation.units
        self._blamed: Field | None = None
        self.fields: dict[str, Field] = {}
        declared = system.declared.values()
        scene = [each for each in declared if each.is_common and not each.is_height]
        creatures = [] if scene_only else declared

        self.target = widgets.Combo("Which of the party is the target")
        who = widgets.holder(widgets.row(caption("Who"), (self.target, 1)))
        self.target.on_pick(lambda id: model.attempt(model.play.aim_at, system, id))
        self._subject = Section(self, "Faller", [each for each in creatures if each.is_personal])
        self._target = Section(self, "Target", [each for each in creatures if each.owner is Owner.TARGET], who)
        title = "The fall" if any(each.is_height for each in declared) else "The hit"
        self.sections = [Section(self, title, scene), self._subject, self._target]
        self.setLayout(widgets.column(*self.sections, spacing=12))

    def make(self, declared: Input) -> Field:
        title = declared.label.removeprefix("Target's ") if declared.owner is Owner.TARGET else declared.label
        field = self.fields[declared.name] = field_for(declared, title, self.system.scale, self._units)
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
        values = system.complete(situation.values(system))
        self.show_values(values, system.convert(values))

    def show_values(self, values: dict[str, Any], inputs: Any) -> None:
        situation = self._situation
        focus, target = situation.focus, situation.target(self.system)
        made = len(self.fields)
        for section in self.sections:
            section.refresh(values, inputs)
        if len(self.fields) != made:
            order_tabs(self.window())
        self._subject.heading.setText(words.isolated(focus.name))
        if not self._target.isHidden():
            others = {each.id: each.name for each in situation.party if each.id != focus.id}
            self.target.offer({SOMEONE: "Not in the party"} | others, target.id if target else SOMEONE)
        tracks = {track.name: track for track in self.system.sheet.tracks if not track.fills}
        for field in self.fields.values():
            if isinstance(field, NumberField):
                if situation.units is not self._units:
                    field.set_units(situation.units)
                if track := tracks.get(field.declared.figure):
                    whose = focus if field.declared.owner is Owner.SUBJECT else target
                    field.limit_slider(track.maximum(whose.all_figures) if whose and whose.id != SOMEONE else None)
        self._units = situation.units

    def blame(self, error: InputError | None) -> bool:
        """Shows an error at the field that it names, in place of the last one. False if no such field shows."""
        field = self.fields.get(error.name) if error else None
        if self._blamed and self._blamed is not field:
            self._blamed.complain("")
        self._blamed = field if field and field.isVisibleTo(self) else None
        if self._blamed:
            self._blamed.complain(str(error))
        return self._blamed is not None
