"""The button that applies a logged roll: a fall to those who fell, or a roll of the dice box to whoever is ticked."""

from collections.abc import Callable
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
        self.setAccessibleName(name)
        self.setProperty("small", True)
        self.ways = QMenu(self)
        self.ways.aboutToShow.connect(self._fill)
        self.clicked.connect(self._apply)

    def offer(self, entry: LogEntry | None) -> None:
        self._entry = entry
        is_dice = entry is not None and dice_total(entry) is not None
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
        health, total = self._health, max((self._entry and dice_total(self._entry)) or 0, 0)
        ways: dict[str, Callable[[], None]] = {
            f"{total:,} damage to whoever is ticked": lambda: health.damage(health.victims(), total),
            f"Half: {total // 2:,} damage to whoever is ticked": lambda: health.damage(health.victims(), total // 2),
            f"Heal the ticked by {total:,}": lambda: health.heal(health.victims(), total),
        }
        self.ways.clear()
        for text, command in ways.items():
            self.ways.addAction(text, partial(self._model.attempt, command))
