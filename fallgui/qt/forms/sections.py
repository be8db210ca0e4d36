"""The parts of a form, each with the inputs of one owner under a heading."""

from collections.abc import Callable
from typing import Any, Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from fallgui.campaign.creature import Creature
from fallgui.core.inputs import Input, Owner
from fallgui.core.rules import System
from fallgui.play.rolls.participant import SOMEONE
from fallgui.play.state.snapshot import Snapshot
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.forms.fields import Field


class FieldMaker(Protocol):
    """What a section needs of its form."""

    system: System
    fields: dict[str, Field]

    def make(self, declared: Input) -> Field: ...

    def refresh_again(self) -> None: ...


def _fold_button(name: str, toggled: Callable[[], None]) -> QToolButton:
    fold = QToolButton(autoRaise=True)
    fold.setCheckable(True)
    fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    fold.setProperty("fold", True)
    fold.setAccessibleName(name)
    fold.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    fold.toggled.connect(toggled)
    return fold


def _word(fold: QToolButton, text: str) -> None:
    if text != fold.text():
        fold.setText(text)
        widgets.set_icon(fold, "chevron-down" if fold.isChecked() else "chevron-right")


class Section(QWidget):
    """The inputs of one owner under a heading, with the less usual ones folded away."""

    def __init__(self, form: FieldMaker, title: str, inputs: list[Input]) -> None:
        super().__init__()
        self._form, self._inputs = form, inputs
        self._is_folded = {each: self.folds(each) for each in inputs}
        self.heading = widgets.label(title, bold=True, wrap=True)
        self.top = widgets.row((self.heading, 1), spacing=4)
        self._plain, self._folded = widgets.column(spacing=4), widgets.column(spacing=4)
        self.fold = _fold_button(f"More inputs: {title or 'Hazard'}", form.refresh_again)
        self.setLayout(widgets.column(self.top, self._plain, self.fold, self._folded, spacing=4))
        if not title:
            self.heading.hide()
        self._shown: object = None

    def folds(self, declared: Input) -> bool:
        return declared.variant

    def refresh(self, values: dict[str, Any], in_effect: Callable[[Input], bool]) -> None:
        active = [each for each in self._inputs if in_effect(each)]
        shown = [each for each in active if self.fold.isChecked() or not self._is_folded[each]]
        if (active, shown) != self._shown:
            self._shown = active, shown
            self._arrange(shown)
            self.fold.setVisible(any(self._is_folded[each] for each in active))
            _word(self.fold, "Less" if self.fold.isChecked() else "More")
            self.setHidden(not active)
        for each in shown:
            self._form.fields[each.name].show_value(values[each.name])

    def _arrange(self, shown: list[Input]) -> None:
        """Shows the fields for these inputs and hides the rest. Each field is made when it is first needed."""
        fields, places = self._form.fields, {False: 0, True: 0}
        for each, is_folded in self._is_folded.items():
            if each in shown and each.name not in fields:
                (self._folded if is_folded else self._plain).insertWidget(places[is_folded], self._form.make(each))
            if each.name in fields:
                fields[each.name].setVisible(each in shown)
                places[is_folded] += 1


class CreatureSection(Section):
    """The section for a creature's inputs. Its sliders change a what-if copy, which the section offers to keep."""

    def __init__(self, form: FieldMaker, model: AppModel, title: str, inputs: list[Input]) -> None:
        super().__init__(form, title, inputs)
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

    def folds(self, declared: Input) -> bool:
        """Keeps in view the creature's main figure, and what only this rule asks of it."""
        system = self._form.system
        sheet, track = system.sheet, system.sheet.hit_points
        main = {track.name if track else sheet.main_figure.name}
        main |= {sheet.main_figure.name} if system.plan_reads_tracks else set()
        is_its_own = declared.is_own and not declared.variant
        return not (is_its_own or (declared.figure in main and not (system.falls and declared.owner is Owner.TARGET)))

    def show_whose(self, title: str, creature: Creature | None, now: Snapshot) -> None:
        self._id = creature.id if creature else SOMEONE
        explored = creature is not None and creature.id in now.what_ifs
        self.heading.setText(f"What if: {title}" if explored else title)
        widgets.set_ink(self.heading, "what-if" if explored else "")
        self.keep.setVisible(explored)
        self.go_back.setVisible(explored)
