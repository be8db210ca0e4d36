"""A button for each saved hazard, and a menu that also has the published ones."""

from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from fallgui.campaign.records import Hazard
from fallgui.core.rules import System
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.forms.fields import commit_all
from fallgui.report import words
from fallgui.report.answer import scene_line

MOST_BUTTONS = 6


class HazardBar(QWidget):
    def __init__(self, model: AppModel) -> None:
        super().__init__()
        self._model, self._play, self._hazards = model, model.play, model.play.hazards
        self._shown: object = None
        self.buttons: list[QPushButton] = []
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self._row = widgets.row(widgets.STRETCH, widgets.button("Hazards ▾", self.menu))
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

    def call_up(self, hazard: Hazard) -> None:
        self._model.attempt(self._hazards.call_up, hazard)
        notice = hazard.setup.inputs.get("notice")
        said = " ".join(filter(None, (notice and f"{words.isolated(notice)} notices it.", words.isolated(hazard.note))))
        self._model.mentioned.emit(said and f"{words.isolated(hazard.name)}: {said}")

    def _refresh(self) -> None:
        if (state := (self._hazards.saved, self._play.rules.systems, self._play.situation.units)) == self._shown:
            return
        self._shown = state
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = []
        for place, hazard in enumerate(self._hazards.saved[-MOST_BUTTONS:], 1):
            name = widgets.shortened(hazard.name, 22)
            tip = f"{hazard.name}\n{self._hazards.describe(hazard.setup)}\n{hazard.note}".strip()
            self.buttons.append(widgets.button(name, partial(self.call_up, hazard), tip=tip))
            self._row.insertWidget(place, self.buttons[-1])
        self._fit()

    def _fit(self) -> None:
        """Shows the buttons of as many of the newest hazards as there is room for. The menu lists them all."""
        widgets.show_those_that_fit(reversed(self.buttons), self.width() - self._spare, self._row.spacing())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fill_menu(self) -> None:
        self.menu.clear()
        for submenu in self.menu.findChildren(QMenu):
            submenu.deleteLater()
        for hazard in self._hazards.saved:
            line = f"{words.isolated(widgets.shortened(hazard.name, 40))}: {self._hazards.describe(hazard.setup)}"
            self.menu.addAction(widgets.literal(line), partial(self.call_up, hazard))
        self._add_the_libraries()
        self.menu.addSeparator()
        self.menu.addAction("Save this set-up as a hazard…", self.save_new)
        if self._hazards.saved:
            edit, delete = self.menu.addMenu("Edit"), self.menu.addMenu("Delete")
            for hazard in self._hazards.saved:
                name = widgets.literal(widgets.shortened(hazard.name, 40))
                edit.addAction(name, partial(self._edit, hazard))
                delete.addAction(name, partial(self._model.attempt, self._hazards.delete, hazard))

    def _add_the_libraries(self) -> None:
        level, assumed = self._hazards.level, " (assumed)" if self._hazards.is_level_assumed else ""
        for place, system in enumerate(self._hazards.libraries()):
            tiers = sorted({lowest for each in system.hazards.library for lowest in each.by_level})
            title = widgets.literal(f"{system.game}, for level {level}{assumed}" if tiers else system.game)
            menu = self.menu.addMenu(title) if place else self.menu
            if not place:
                menu.addSeparator()
                menu.addAction(title).setEnabled(False)
            self._add_published(menu, system, level)
            others = menu.addMenu("For another level") if tiers else menu
            for lowest, above in zip_longest(tiers, tiers[1:]):
                tier = others.addMenu(f"Levels {lowest} to {above - 1}" if above else f"Level {lowest} and up")
                tier.aboutToShow.connect(
                    partial(self._add_published, tier, system, lowest), Qt.ConnectionType.SingleShotConnection
                )

    def _add_published(self, menu: QMenu, system: System, level: int) -> None:
        for published, hazard in zip(
            self._hazards.library(system), self._hazards.published(system, level), strict=True
        ):
            texts = {name: hazard.setup.inputs[name] for name in published.at_level(level)}
            scene = scene_line(system, system.read(texts), self._play.situation.units)
            menu.addAction(widgets.literal(f"{hazard.name}: {scene}"), partial(self.call_up, hazard))

    def _edit(self, hazard: Hazard) -> None:
        from fallgui.qt.hazards.dialog import HazardDialog

        with widgets.temporary(HazardDialog(self._hazards, hazard, self)) as dialog:
            dialog.exec()
