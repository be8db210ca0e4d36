"""The button that applies a logged roll: a fall to those who fell, or a roll of the dice box to whoever is ticked."""

from functools import partial

from PySide6.QtWidgets import QMenu

from fallgui.campaign.records import LogEntry
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.report.log import dice_total


class ApplyButton(widgets.Button):
    def __init__(self, model: AppModel, name: str) -> None:
        super().__init__("Apply", autoDefault=False)
        self._model, self._health = model, model.play.health
        self._entry: LogEntry | None = None
        self._total: int | None = None  # of a roll of the dice box
        self.setAccessibleName(name)
        self.setProperty("small", True)
        self.ways = QMenu(self)
        self.ways.aboutToShow.connect(self._fill)
        self.clicked.connect(self._apply)

    def offer(self, entry: LogEntry | None) -> None:
        self._entry, self._total = entry, dice_total(entry) if entry else None
        is_dice = self._total is not None
        self.setMenu(self.ways if is_dice else None)  # type: ignore[arg-type]
        self.setText("Apply ▾" if is_dice else "Apply")
        self.setToolTip(
            widgets.tooltip(
                "Hurt or heal whoever is ticked" if is_dice else "Apply the damage and conditions of this roll"
            )
        )
        self.setEnabled(is_dice or bool(entry and entry.awaits_applying))

    def _apply(self) -> None:
        if (entry := self._entry) and self._model.commit():
            self._model.attempt(self._model.play.roller.apply_logged, entry)

    def _fill(self) -> None:
        self.ways.clear()
        for text, command in self._health.ways_to_apply(self._total or 0).items():
            self.ways.addAction(text, partial(self._model.attempt, command))
