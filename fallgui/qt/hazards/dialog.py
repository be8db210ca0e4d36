"""Naming a hazard, and its note."""

from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QWidget,
)

from fallgui.campaign.creature import LONGEST_NAME
from fallgui.campaign.records import Hazard
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel


class HazardDialog(QDialog):
    def __init__(self, hub: AppModel, hazard: Hazard, about: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._hub, self._hazard = hub, hazard
        self.setWindowTitle("Edit the hazard" if hazard.id else "Save as a hazard")
        self.setMinimumWidth(420)
        self.name = QLineEdit(hazard.name, placeholderText="Crypt pit", maxLength=LONGEST_NAME)
        self.note = QLineEdit(hazard.note, placeholderText="Shown when you call it up")
        self.problem = widgets.label(ink="error", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow(widgets.label(about, bold=True, wrap=True))
        for title, edit in (("Name", self.name), ("Note", self.note)):
            edit.setAccessibleName(title)
            form.addRow(title, edit)
        form.addRow(self.problem)
        form.addRow(buttons)

    def accept(self) -> None:
        hazard = self._hazard._replace(name=self.name.text(), note=self.note.text().strip())
        if self._hub.do(lambda: self._hub.campaign.save_hazard(hazard), self.problem.setText):
            super().accept()
