"""The cheat sheet dialog: the GM's choices beside a live preview, with Save PDF and Print."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from fallgui.analysis.comparison import Contender
from fallgui.campaign.creature import Creature
from fallgui.campaign.records import Hazard, LogEntry
from fallgui.core.errors import InputError
from fallgui.core.inputs import Values
from fallgui.core.numbers import plural
from fallgui.core.system import System
from fallgui.core.units import Units, seen_unit
from fallgui.qt import widgets
from fallgui.qt.sheets.choices import Choices
from fallgui.qt.sheets.output import print_document, printer_for, save_pdf
from fallgui.qt.sheets.preview import SheetPreview
from fallgui.qt.sheets.typeset import Document, typeset
from fallgui.qt.widgets import dialogs
from fallgui.report.sheets.bands import Rows, ruler_of, usual_rows
from fallgui.report.sheets.blocks import Sheet
from fallgui.report.sheets.comparison import comparison_sheet, usual_heights
from fallgui.report.sheets.hazards import hazard_sheet
from fallgui.report.sheets.log import log_sheet
from fallgui.report.sheets.party import party_sheet
from fallgui.report.sheets.system import system_sheet


class SheetSource(NamedTuple):
    """What the window has to print."""

    kind: str  # what to open on: "system", "comparison", "hazards" or "party"
    system: System[Any]  # the current tab's
    systems: Sequence[System[Any]]  # those that the party plays
    installed: Sequence[System[Any]]  # a hazard's may be any of these
    values: Callable[[System[Any], Creature], Values]  # a tab's inputs, for that faller
    scene: Callable[[System[Any]], Values]  # its height and scene inputs alone
    compared: Callable[[Creature | None], Sequence[Contender]]
    fallers: Sequence[Creature]  # those that a sheet can be for
    party_name: str
    party: Sequence[Creature]
    hazards: Sequence[Hazard]
    log: Callable[[date, date], Sequence[LogEntry]]  # oldest first, both days included
    units: Units
    published: Sequence[Hazard] = ()  # the library's, for the party's level


class SheetDialog(QDialog):
    def __init__(self, source: SheetSource, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Cheat sheet")
        self._source = source
        self._log = lru_cache(maxsize=32)(source.log)
        self._party_sheet = lru_cache(maxsize=8)(self._solve_party)  # a change of paper need not solve it again
        self._systems = {system.id: system for system in (*source.systems, source.system)}
        # A party's danger heights take a falling system, which the current tab's may not be.
        opens_on = source.system
        if source.kind == "party" and not opens_on.falls:
            opens_on = next((system for system in source.systems if system.falls), opens_on)
        titles = {key: system.title for key, system in self._systems.items()}
        self._fallers = {str(creature.id): creature for creature in source.fallers}
        names = {key: creature.name for key, creature in self._fallers.items()}
        self._hazards = [*source.hazards, *source.published]
        hazards = [(each.name if each.id else f"{each.name} (published)", bool(each.id)) for each in self._hazards]
        self.choices = Choices(source.kind, titles, opens_on.id, names, source.units, hazards)
        self.choices.setFixedWidth(widgets.chars(44))
        self.message = widgets.label(ink="error", wrap=True)
        self.preview = SheetPreview()
        self.zoom = QCheckBox("Zoom to the page's width")
        self.zoom.setAccessibleName(self.zoom.text())
        self.zoom.toggled.connect(self.preview.zoom)
        self.status = widgets.label(ink="muted")
        self.save_button = widgets.button("Save PDF…", self.save, primary=True, tip="Ctrl+S")
        self.save_button.setShortcut(QKeySequence.StandardKey.Save)
        self.print_button = widgets.button("Print…", self.print, tip="Ctrl+P")
        self.print_button.setShortcut(QKeySequence("Ctrl+P"))
        buttons = widgets.row(
            self.save_button, self.print_button, widgets.STRETCH, widgets.button("Close", self.reject)
        )
        side = widgets.column((self.choices, 1), self.message, self.zoom, self.status, buttons, spacing=8)
        self.setLayout(widgets.row(side, (self.preview, 1), margin=12, spacing=12))
        # While a slider is dragged, the sheet is set once for each pause and not for each pixel.
        self._soon = QTimer(self, singleShot=True, interval=30)
        self._soon.timeout.connect(self.refresh)
        self.choices.changed.connect(self._soon.start)
        self.resize(QSize(1040, 900).boundedTo(self.screen().availableSize() - QSize(40, 70)))
        self.refresh()

    def refresh(self) -> None:
        self._soon.stop()
        document, problem = None, ""
        try:
            self.choices.offer(*self._usual_rows())
        except InputError:  # the sheet raises it again
            self.choices.offer(None, "")
        try:
            document = typeset([self._sheet()], self.choices.paper)
        except InputError as error:
            problem = str(error)
        self.preview.show_document(document)
        self.message.setText(problem)
        self.message.setVisible(bool(problem))
        count = len(document.pages) if document else 0
        self.status.setText(plural(count, "page") if count else "Nothing to print")
        for button in (self.save_button, self.print_button):
            button.setEnabled(document is not None)

    def _usual_rows(self) -> tuple[Rows | None, str]:
        kind, system, units = self._chosen()
        if kind == "comparison" and (compared := self._source.compared(self._faller)):
            return usual_heights(compared, units), seen_unit("ft", units)
        if kind == "system" and system.axis:
            return usual_rows(system, system.prepare(self._values(system)), units), ruler_of(system, units).unit
        return None, ""

    def _chosen(self) -> tuple[str, System[Any], Units]:
        return self.choices.kind.value, self._systems[self.choices.system.value], Units(self.choices.units.value)

    @property
    def _faller(self) -> Creature | None:
        """None for the plain rule."""
        return self._fallers.get(self.choices.faller.value)

    def _values(self, system: System[Any]) -> Values:
        return self._source.values(system, self._faller) if self._faller else self._source.scene(system)

    def _sheet(self) -> Sheet:
        source, (kind, system, units) = self._source, self._chosen()
        if kind == "log":
            return log_sheet(self._log, *self.choices.days, working=self.choices.working.isChecked())
        if kind == "hazards":
            ticked = [self._hazards[row] for row in self.choices.ticked_hazards]
            return hazard_sheet(ticked, source.installed, source.party, source.party_name, units)
        if kind == "party":
            return self._party_sheet(system, units)
        whose = self._faller.name if self._faller else ""
        if kind == "comparison":
            return comparison_sheet(source.compared(self._faller), units, self.choices.rows, whose)
        return system_sheet(system, self._values(system), units, self.choices.rows, whose)

    def _solve_party(self, system: System[Any], units: Units) -> Sheet:
        source, scenes = self._source, [(system, self._source.scene(system))]
        return party_sheet(source.party_name, source.party, scenes, source.hazards, source.installed, units)

    def _ready(self) -> Document | None:
        """The document, with anything typed or changed a moment ago."""
        if not self.choices.commit():
            return None
        if self._soon.isActive():
            self.refresh()
        return self.preview.document

    def save(self) -> None:
        if document := self._ready():
            name = f"{document.title[:80].replace(':', '')}.pdf"
            if path := dialogs.save_as(self, "Save PDF", name, "PDF", lambda path: save_pdf(path, document)):
                self.status.setText(
                    self.fontMetrics().elidedText(
                        f"Saved {path.name}", Qt.TextElideMode.ElideMiddle, self.choices.width()
                    )
                )

    def print(self) -> None:
        if document := self._ready():
            printer = printer_for(document)
            asking = QPrintDialog(printer, self)
            asking.setMinMax(1, len(document.pages))
            if asking.exec():
                try:
                    print_document(printer, document)
                except InputError as error:
                    dialogs.tell(self, "Print", str(error))
