"""A button for each saved hazard, and one for the list that also has the published ones."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QPushButton,
    QSizePolicy,
    QWidget,
)

from fallgui.campaign.records import Hazard
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.forms.fields import commit_all

MOST_BUTTONS = 6


class HazardBar(QWidget):
    def __init__(self, model: AppModel) -> None:
        super().__init__()
        self._model, self._play, self._hazards = model, model.play, model.play.hazards
        self._shown: object = None
        self.buttons: list[QPushButton] = []
        self.opener = widgets.button("Hazards…", self.pick, tip="The saved and the published hazards (Ctrl+F)")
        self._row = widgets.row(widgets.STRETCH, self.opener)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumWidth(self._row.sizeHint().width())
        self._spare = self.minimumWidth()
        model.stored.connect(self._refresh)
        model.tabs_changed.connect(self._refresh)
        self._refresh()

    def save_new(self) -> None:
        if commit_all(self.window()):
            self._edit(self._hazards.unsaved())

    def pick(self) -> None:
        from fallgui.qt.hazards.picker import HazardPicker  # only now, to keep the start quick

        self._model.finish_typing()
        with widgets.temporary(HazardPicker(self._model, self)) as picker:
            hazard = picker.chosen if picker.exec() else None
        if hazard:
            self.call_up(hazard)

    def call_up(self, hazard: Hazard) -> None:
        self._model.attempt(self._hazards.call_up, hazard)

    def _refresh(self) -> None:
        if (state := (self._hazards.at_hand(), self._play.rules.systems, self._play.situation.units)) == self._shown:
            return
        self._shown = state
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = []
        for place, hazard in enumerate(self._hazards.at_hand()[:MOST_BUTTONS], 1):
            name = widgets.shortened(hazard.name, 22)
            tip = f"{hazard.name}\n{self._hazards.describe(hazard.setup)}\n{hazard.note}".strip()
            self.buttons.append(widgets.button(name, partial(self.call_up, hazard), tip=tip))
            self._row.insertWidget(place, self.buttons[-1])
        self._fit()

    def _fit(self) -> None:
        """Shows the buttons of as many hazards as there is room for. The list has them all."""
        widgets.show_those_that_fit(self.buttons, self.width() - self._spare, self._row.spacing())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _edit(self, hazard: Hazard) -> None:
        from fallgui.qt.hazards.dialog import HazardDialog

        with widgets.temporary(HazardDialog(self._hazards, hazard, self)) as dialog:
            dialog.exec()
