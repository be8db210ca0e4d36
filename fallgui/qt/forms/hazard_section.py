"""The part of a form that holds a hazard's stages: a row for the save to avoid it, and a row for each extra."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QApplication, QWidget

from fallgui.core.errors import InputError
from fallgui.core.hazards.extras import ONCE
from fallgui.core.hazards.inputs import EXTRAS, PARTS, Extra, SaveName
from fallgui.core.hazards.rules import HazardRules
from fallgui.core.hazards.usual_stages import capital
from fallgui.core.inputs import Input
from fallgui.core.units import GRID
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.forms.fields import Field, NumberField, TextField
from fallgui.qt.forms.sections import FieldMaker, Section
from fallgui.qt.widgets.zoom import px
from fallgui.report import words

_SIGNS = {"half": "½", "none": "none", "full": ""}


class SaveField(Field):
    """A list of the game's saves and skills, in which any other name can be typed."""

    def __init__(self, declared: SaveName, title: str) -> None:
        super().__init__(declared, title)
        self.box = widgets.Combo(declared.label, declared.options)
        self.box.setEditable(True)
        self.box.setInsertPolicy(widgets.Combo.InsertPolicy.NoInsert)
        self.box.setLineEdit(typed := widgets.LineEdit(declared.label))
        typed.editingFinished.connect(self.commit)
        self.box.activated.connect(self.commit)
        self._line((self.box, 1))

    def show_value(self, value: Any) -> None:
        if value != self.value or not self.box.hasFocus():
            self.value = value
            self.box.setEditText(value)

    def commit(self) -> bool:
        try:
            value = self.declared.read(self.box.currentText(), GRID)
        except InputError as error:
            self.complain(str(error))
            return False
        if value != self.value:
            self._edit(value)
        return True


class ExtraField(TextField):
    """The dice and the type of one extra. The type is always written out, so that it is never a hidden default."""

    def __init__(self, declared: Input, use: Callable[[str], None], *beside: QWidget) -> None:
        super().__init__(declared, "", *beside)
        self._use = use
        self.box.setPlaceholderText("such as 2d6 fire")

    def commit(self) -> bool:
        if not self.box.isModified():
            return True
        try:
            self.box.setModified(False)
            self._use(self.box.text())
        except InputError as error:
            self.box.setModified(True)
            self.complain(str(error))
            return False
        self.complain("")
        self._show()
        return True

    def abandon(self) -> None:
        self.complain("")
        self._show()

    def _show(self) -> None:
        self.box.setText(self.value or "")
        self.box.setCursorPosition(0)


class ExtraRow(QWidget):
    """One extra on one line. Its button says what save or attack it has, and opens the rest of its inputs."""

    def __init__(self, form: FieldMaker, model: AppModel, extra: str, remove: Callable[[], None]) -> None:
        super().__init__()
        self._form, self._model, self._names = form, model, PARTS[extra]
        declared, label = form.system.declared, form.system.declared[extra].label
        self.details = widgets.button("", form.refresh_again, small=True, tip="Its save or attack, and what it leaves")
        self.details.setCheckable(True)
        self.details.setAccessibleName(f"{label}: more")
        self.remove = widgets.icon_button("x", f"Remove {label.lower()}", remove)
        use = partial(model.play.hazards.type_extra, form.system, extra)
        self.field = form.fields[extra] = ExtraField(declared[extra], use, self.details, self.remove)
        self.rest = widgets.label(ink="muted", wrap=True)
        inputs = [declared[name] for name in declared if name != extra and name in self._names.values()]
        self.section = Section(form, "", inputs)
        self.section.setContentsMargins(px(10), 0, 0, px(4))
        self.setLayout(widgets.column(self.field, self.rest, self.section, spacing=2))

    def refresh(self, extra: Extra | None, values: dict[str, Any], in_effect: Callable[[Input], bool]) -> None:
        rules, is_open = self._form.system.hazards, self.details.isChecked()
        self.field.show_value(f"{extra.dice} {extra.type}" if extra and extra.dice else None)
        self.details.setText(widgets.literal(f"{_check_words(rules, extra)} {'▴' if is_open else '▾'}"))
        widgets.show_text(self.rest, "" if is_open or not extra else _other_words(extra))
        shown = values | {self._names["type"]: extra.type} if extra else values
        self.section.refresh(shown, in_effect if is_open else lambda each: False)


def _check_words(rules: HazardRules, extra: Extra | None) -> str:
    if extra and extra.dc is not None:
        return f"{widgets.shortened(extra.save, 9)} {extra.dc} {_SIGNS[extra.saved] if extra.dice else ''}".strip()
    if extra and extra.attack is not None:
        return f"Attack {extra.attack:+}"
    return "No save" if rules.dc else "More"


def _other_words(extra: Extra) -> str:
    said = (
        words.isolated(extra.name) if extra.name.lower() != extra.type else "",
        f"{extra.times} times" if extra.times != ONCE else "",
        extra.leaves and f"leaves {words.isolated(extra.leaves)}",
        "only if the one before hurts" if extra.follows else "",
    )
    return capital(text) if (text := ", ".join(filter(None, said))) else ""


class HazardSection(QWidget):
    """Until a hazard has stages, this is only the buttons that add one. Each row is made when it is first needed."""

    def __init__(self, form: FieldMaker, model: AppModel, inputs: list[Input]) -> None:
        super().__init__()
        self._form, self._model, self._inputs = form, model, inputs
        self._hazards, system = model.play.hazards, form.system
        self._empty: set[str] = set()  # the extras whose rows have been added and not yet filled in
        self._shown: object = None
        self.rows: dict[str, ExtraRow] = {}
        self.add_damage = widgets.button("+ Damage", self._add_damage, small=True, tip="Such as spikes, fire or poison")
        self.add_save = widgets.button("+ Save", self._add_save, small=True, tip="A save that avoids the whole hazard")
        self.add_damage.setAccessibleName("Add extra damage")
        self.add_save.setAccessibleName("Add a save to avoid it")
        self.clear = widgets.button("Clear", self._clear, small=True)
        self.clear.setAccessibleName("Clear the hazard's stages")
        of_extras = {name for names in PARTS.values() for name in names.values()}
        self.avoiding = Section(form, "", [each for each in inputs if each.name in ("avoid", "avoid_save")])
        self.remove_save = widgets.icon_button("x", "Remove the save to avoid it", partial(self._set, avoid=None))
        others = [each for each in inputs if each.name not in (*of_extras, "avoid", "avoid_save")]
        self.others, self._rows = Section(form, "", others), widgets.column(spacing=4)
        self._avoiding = widgets.holder(widgets.row((self.avoiding, 1), self.remove_save, spacing=2))
        top = widgets.row(
            widgets.label("Hazard", bold=True), widgets.STRETCH, self.add_damage, self.add_save, self.clear, spacing=4
        )
        self.setLayout(widgets.column(top, self._avoiding, self._rows, self.others, spacing=4))
        if not inputs:  # to show it before it has a parent would open a window
            self.hide()
        self.add_save.setHidden("avoid" not in system.declared)

    def _set(self, **values: Any) -> None:
        self._hazards.set_stages(self._form.system, values)

    def _add_save(self) -> None:
        self._set(avoid=self._form.system.hazards.usual_dc)
        if isinstance(field := self._form.fields.get("avoid"), NumberField):
            field.box.setFocus()

    def _add_damage(self) -> None:
        if self._model.commit() and (free := [each for each in EXTRAS if not self._is_shown(each)]):
            self._empty.add(free[0])
            self._refresh_again()
            self.rows[free[0]].field.box.setFocus()

    def _is_shown(self, extra: str) -> bool:
        return extra in self.rows and not self.rows[extra].isHidden()

    def _remove(self, extra: str) -> None:
        self._forget()
        self._hazards.remove_extra(self._form.system, extra)

    def _clear(self) -> None:
        self._forget()
        self._model.play.scene.clear_stages(self._form.system)

    def _forget(self) -> None:
        """Drops the empty rows, and whatever is typed and not yet entered."""
        self._empty.clear()
        self._shown = None
        for row in self.rows.values():
            row.field.abandon()
            row.details.setChecked(False)

    def _refresh_again(self) -> None:
        self._shown = None
        self._form.refresh_again()

    def refresh(self, values: dict[str, Any], in_effect: Callable[[Input], bool]) -> None:
        state = [values[each.name] for each in self._inputs], [row.details.isChecked() for row in self.rows.values()]
        if not self._inputs or (state, self.others.fold.isChecked()) == self._shown:
            return
        self._shown = state, self.others.fold.isChecked()
        extras, has_a_save = self._form.system.hazards.extras(values), values.get("avoid") is not None
        self._empty -= extras.keys()
        for extra in EXTRAS:
            is_in_use = self._is_shown(extra) and self.rows[extra].isAncestorOf(QApplication.focusWidget() or self)
            is_needed = extra in extras or extra in self._empty or (is_in_use and self.rows[extra].details.isChecked())
            if is_needed and extra not in self.rows:
                self.rows[extra] = ExtraRow(self._form, self._model, extra, partial(self._remove, extra))
                self._rows.insertWidget(sorted(self.rows).index(extra), self.rows[extra])
            if row := self.rows.get(extra):
                row.setVisible(is_needed)
                row.refresh(extras.get(extra), values, in_effect)
        self.avoiding.refresh(values, lambda each: has_a_save)
        self._avoiding.setVisible(has_a_save)
        is_set = any(values[each.name] != each.default and in_effect(each) for each in self._inputs)
        self.others.refresh(values, lambda each: in_effect(each) and (is_set or not each.variant))
        self.add_save.setEnabled(not has_a_save)
        self.add_damage.setEnabled(not all(map(self._is_shown, EXTRAS)))
        self.clear.setEnabled(is_set or bool(self._empty))
