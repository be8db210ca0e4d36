"""The newest entry of the log, for the GM screen, which has no log."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy

from fallgui.campaign.log import LogFilter
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.rolling.apply_button import ApplyButton
from fallgui.report.log import heading, readable

MOST_LINES = 6


class LastRoll(QFrame):
    def __init__(self, model: AppModel) -> None:
        super().__init__()
        self._log = model.play.log
        self.setProperty("card", True)
        self.title, self.result = widgets.label(bold=True, wrap=True), widgets.label(wrap=True)
        self.result.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.result.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)  # the party comes first
        self.apply = ApplyButton(model, "Apply the last roll")
        self.setLayout(widgets.column(widgets.row((self.title, 1), self.apply), (self.result, 1), margin=8, spacing=2))
        model.stored.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        entry = next(iter(self._log.page(LogFilter(), 1)), None)
        self.apply.offer(entry)
        self.apply.setHidden(not self.apply.isEnabled())
        self.title.setText(f"Last roll: {widgets.shortened(heading(readable(entry)), 150)}" if entry else "No roll yet")
        lines = readable(entry).result.splitlines() if entry else []
        more = [f"and {len(lines) - MOST_LINES:,} more"] if len(lines) > MOST_LINES else []
        self.result.setText("\n".join([*lines[:MOST_LINES], *more]))
