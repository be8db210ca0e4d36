"""Saved hazards: a button each, to call one up in a click."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from fallgui.campaign.records import Hazard, Setup
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.forms.fields import commit_all
from fallgui.report import words
from fallgui.report.answer import scene_line

MOST_BUTTONS = 6


def describe(hub: AppModel, setup: Setup) -> str:
    if (system := hub.systems.get(setup.system)) is None:
        return "Its house rule is gone"
    scene = scene_line(system, system.recall(setup.inputs), hub.situation.units)
    return system.misfit(setup.inputs) or f"{words.isolated(system.tab)} · {scene}"


class HazardBar(QWidget):
    called = Signal(object)  # with the hazard

    def __init__(self, hub: AppModel) -> None:
        super().__init__()
        self._hub = hub
        self._hazards: list[Hazard] = []
        self._shown: object = None
        self.buttons: list[QPushButton] = []
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self._row = widgets.row(widgets.STRETCH, widgets.button("Hazards ▾", self.menu))
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumWidth(self._row.sizeHint().width())
        self._spare = self.minimumWidth()
        hub.stored.connect(self._refresh)
        hub.systems_changed.connect(self._refresh)
        self._refresh()

    def save_new(self) -> None:
        hub = self._hub
        if commit_all(self.window()):
            self._edit(Hazard("", hub.situation.setup(hub.system)))

    def _refresh(self) -> None:
        hub = self._hub
        if (state := (hub.campaign.hazards, hub.systems, hub.situation.units)) == self._shown:
            return
        self._shown, self._hazards = state, hub.campaign.hazards
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = []
        for place, hazard in enumerate(self._hazards[-MOST_BUTTONS:], 1):
            name = widgets.shortened(hazard.name, 22)
            tip = f"{hazard.name}\n{describe(self._hub, hazard.setup)}\n{hazard.note}".strip()
            self.buttons.append(widgets.button(name, partial(self.called.emit, hazard), tip=tip))
            self._row.insertWidget(place, self.buttons[-1])
        self._fit()

    def _fit(self) -> None:
        """The newest that there is room for. The menu has them all."""
        room = self.width() - self._spare
        for button in reversed(self.buttons):
            room -= button.sizeHint().width() + self._row.spacing()
            button.setVisible(room >= 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fill_menu(self) -> None:
        hub = self._hub
        self.menu.clear()
        for hazard in self._hazards:
            line = f"{words.isolated(widgets.shortened(hazard.name, 40))}: {describe(hub, hazard.setup)}"
            self.menu.addAction(widgets.literal(line), partial(self.called.emit, hazard))
        self.menu.addSeparator()
        self.menu.addAction("Save this set-up as a hazard…", self.save_new)
        if self._hazards:
            edit, delete = self.menu.addMenu("Edit"), self.menu.addMenu("Delete")
            for hazard in self._hazards:
                name = widgets.literal(widgets.shortened(hazard.name, 40))
                edit.addAction(name, partial(self._edit, hazard))
                delete.addAction(name, partial(self._delete, hazard))

    def _edit(self, hazard: Hazard) -> None:
        from fallgui.qt.hazards.dialog import HazardDialog

        HazardDialog(self._hub, hazard, describe(self._hub, hazard.setup), self).exec()

    def _delete(self, hazard: Hazard) -> None:
        self._hub.do(lambda: self._hub.campaign.delete_hazard(hazard))
