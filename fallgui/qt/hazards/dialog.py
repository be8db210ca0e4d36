"""Naming a hazard, with its dungeon and its note."""

from PySide6.QtWidgets import (
    QCompleter,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QWidget,
)

from fallgui.campaign.creature import LONGEST_NAME
from fallgui.campaign.records import Hazard
from fallgui.core.errors import InputError
from fallgui.play.commands.hazards import Hazards
from fallgui.qt import widgets
from fallgui.qt.widgets.zoom import px


class HazardDialog(QDialog):
    def __init__(self, hazards: Hazards, hazard: Hazard, parent: QWidget) -> None:
        super().__init__(parent)
        self._hazards, self._hazard = hazards, hazard
        self.setWindowTitle("Edit the hazard" if hazard.id else "Save as a hazard")
        self.setMinimumWidth(px(420))
        self.name = QLineEdit(hazard.name, placeholderText="Crypt pit", maxLength=LONGEST_NAME)
        self.name.selectAll()
        self.note = QLineEdit(hazard.note, placeholderText="Shown beside the answer")
        self.dungeon = QLineEdit(hazard.dungeon, placeholderText="To group it with others", maxLength=LONGEST_NAME)
        known = QCompleter(sorted({each.dungeon for each in hazards.saved} - {""}), self)
        known.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)  # a list would take the Enter that saves
        self.dungeon.setCompleter(known)
        self.problem = widgets.label(ink="error", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow(widgets.label(hazards.describe(hazard.setup), bold=True, wrap=True))
        for title, edit in (("Name", self.name), ("Dungeon", self.dungeon), ("Note", self.note)):
            edit.setAccessibleName(title)
            form.addRow(title, edit)
        form.addRow(self.problem)
        form.addRow(buttons)

    def accept(self) -> None:
        hazard = self._hazard._replace(
            name=self.name.text(), note=self.note.text().strip(), dungeon=self.dungeon.text()
        )
        try:
            self._hazards.save(hazard)
        except InputError as error:
            self.problem.setText(str(error))
        else:
            super().accept()
