"""A creature's sheet: the figures that its game uses. Each change is stored as it is made."""

from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QWidget

from fallgui.campaign.carried import CARRIES, carried, carried_input
from fallgui.campaign.creature import Creature, plain_name
from fallgui.core.errors import InputError
from fallgui.core.inputs import Input, SheetPart
from fallgui.core.rules import System
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.forms.fields import Field, NumberField, commit_all, field_for
from fallgui.qt.widgets.tab_order import order_tabs
from fallgui.qt.widgets.zoom import px


def _key(system: System, declared: Input) -> str:
    return f"{system.keeper_of(declared.name)}.{declared.name}"


class CreatureDialog(QDialog):
    def __init__(self, model: AppModel, id: int, parent: QWidget) -> None:
        super().__init__(parent)
        self._model, self._play, self._id = model, model.play, id
        home, shown = self._play.tabs.health_system, self._play.tabs.row_system
        self.setWindowTitle("Creature sheet")
        self.name = widgets.LineEdit("Name")
        widgets.set_font(self.name, 1.25, bold=True)
        self.name.editingFinished.connect(self._rename)
        self.problem = widgets.label(ink="error", wrap=True)
        self.problem.hide()
        self.fields: dict[str, Field] = {}  # by the figure's name, or by `system.input`
        self._readers: dict[Field, Callable[[Creature], Any]] = {}
        self.follows: dict[str, widgets.Button] = {}
        self._links = home.sheet.shortcuts
        self.shortcuts = {label: widgets.button(label, partial(self._use, label)) for label in self._links}
        for button in self.shortcuts.values():
            button.setCheckable(True)

        groups: dict[str, list[Field]] = {part.value: [] for part in SheetPart}
        self._figures = {**home.sheet.figures, **shown.sheet.figures} | dict(home.sheet.figures)
        for declared in self._figures.values():
            groups[declared.part.value].append(self._figure_field(declared))
        counted = {CARRIES + each.label: each.amount is not None for each in shown.sheet.carried}
        had = {name: value is not True for name, value in carried(self._creature.figures).items()}
        groups[SheetPart.CONDITIONS.value] += [self._carried_field(*each) for each in (counted | had).items()]
        for system in self._play.tabs.played.values():
            if system.sheet is home.sheet or system is shown:
                mine = (each for each in system.declared.values() if each.is_own)
                # A house rule shares those that it has from its base.
                own = [self._own_field(system, each) for each in mine if _key(system, each) not in self.fields]
                groups.setdefault(
                    SheetPart.DEFENCES.value if system is home and self._is_alone(home) else system.tab, []
                ).extend(own)
        self._lay_out({title: fields for title, fields in groups.items() if fields})
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(partial(self._attempt, self._play.undo))
        model.stored.connect(self._refresh)
        model.party_changed.connect(self.reject)
        self._refresh()

    def _is_alone(self, system: System) -> bool:
        """Returns whether no other system of the game has own inputs, from which this one's must be told apart."""
        others = (each for each in self._play.tabs.played.values() if each.sheet is system.sheet and each is not system)
        return not any(declared.is_own for each in others for declared in each.declared.values())

    def _lay_out(self, groups: dict[str, list[Field]]) -> None:
        """Lays out the dialog, with the groups of fields in two columns of about the same length."""
        columns = widgets.column(spacing=4), widgets.column(spacing=4)
        total, placed = sum(len(fields) + 1 for fields in groups.values()), 0
        for title, fields in groups.items():
            column = columns[placed + (len(fields) + 1) / 2 > total / 2]
            column.addSpacing(8)
            for part in (widgets.label(title, bold=True), *fields):
                column.addWidget(part)
            placed += len(fields) + 1
        for column in columns:
            column.addStretch()
        body = widgets.holder(widgets.row((columns[0], 1), (columns[1], 1), spacing=24))
        self.done_button = widgets.button("Done", self.accept, primary=True, tip="Esc")
        note = widgets.label("Changes are saved as you make them, and Ctrl+Z undoes them.", ink="muted", wrap=True)
        top = widgets.row((self.name, 1), *self.shortcuts.values())
        foot = widgets.row((note, 1), self.done_button)
        self.setLayout(widgets.column(top, self.problem, (widgets.scrolling(body), 1), foot, margin=14))
        room = widgets.screen_area(self).size()
        self.resize(
            min(widgets.chars(104), room.width() - 20), min(body.sizeHint().height() + px(130), room.height() - 40)
        )
        order_tabs(self)
        self.done_button.setFocus()

    def _figure_field(self, declared: Input) -> Field:
        name = declared.name
        store = partial(self._play.editing.set_figure, self._id, name)
        field = self._field(name, field_for(declared), store, lambda creature: creature.all_figures[name])
        if declared.until_set and isinstance(field, NumberField):
            tip = "Use the modifier of its ability score"
            follows = self.follows[name] = widgets.button(
                "Auto", partial(self._toggle_following, name), small=True, tip=tip
            )
            follows.setAccessibleName(f"{declared.label} follows the score")
            follows.setCheckable(True)
            field.line.addWidget(follows)
        return field

    def _carried_field(self, name: str, counted: bool) -> Field:
        declared = carried_input(name, counted=counted)

        def store(value: int) -> None:
            self._play.editing.set_figure(self._id, name, value or None)

        return self._field(
            name, field_for(declared), store, lambda each: type(declared.default)(each.figures.get(name, 0))
        )

    def _own_field(self, system: System, declared: Input) -> Field:
        field = field_for(declared, scale=system.scale, units=self._play.situation.units)
        store = partial(self._play.editing.set_own, self._id, system, declared)
        return self._field(_key(system, declared), field, store, lambda each: each.values(system)[declared.name])

    def _field(self, key: str, field: Field, store: Callable[[Any], None], read: Callable[[Creature], Any]) -> Field:
        def settled() -> None:
            try:
                store(field.value)
            except InputError as error:
                field.show_value(read(self._creature))
                field.complain(str(error))

        field.settled.connect(settled)
        self.fields[key], self._readers[field] = field, read
        return field

    @property
    def _creature(self) -> Creature:
        return self._play.situation.creature(self._id)

    def _attempt(self, command: Callable[..., object], *arguments: object) -> bool:
        try:
            command(*arguments)
        except InputError as error:
            widgets.show_text(self.problem, str(error))
            return False
        self.problem.hide()
        return True

    def _rename(self) -> bool:
        return not self.name.isModified() or self._attempt(self._set_name)

    def _set_name(self) -> None:
        self._play.editing.set_name(self._id, self.name.text())
        self.name.setText(self._creature.name)

    def _use(self, label: str) -> None:
        before, on = self._creature.all_figures, self.shortcuts[label].isChecked()
        self._attempt(self._play.editing.use_shortcut, self._id, self._links[label], on)
        # The GM may well want to correct the number that it has set, such as a monk's level.
        changed = [self.fields[name] for name in self._figures if self._creature.all_figures[name] != before[name]]
        if numbers := [field for field in changed if isinstance(field, NumberField) and on]:
            numbers[-1].box.setFocus()
            numbers[-1].box.selectAll()

    def _toggle_following(self, name: str) -> None:
        value = None if self.follows[name].isChecked() else self._creature.all_figures[name]
        self._attempt(self._play.editing.set_figure, self._id, name, value)

    def _refresh(self) -> None:
        creature = self._creature
        if creature.id != self._id:  # it has been deleted, or its adding undone
            super().reject()
            return
        if not self.name.isModified():
            self.name.setText(creature.name)
        figures = SimpleNamespace(**{plain_name(name): creature.all_figures[name] for name in self._figures})
        for field, read in self._readers.items():
            field.show_value(read(creature))
            if field.declared.figure:
                field.setHidden(not field.declared.in_effect(figures))
        for name, button in self.follows.items():
            button.setChecked(name not in creature.figures)
        for label, button in self.shortcuts.items():
            button.setChecked(self._links[label].read(creature.all_figures))

    def accept(self) -> None:
        if commit_all(self) and self._rename():
            super().accept()
