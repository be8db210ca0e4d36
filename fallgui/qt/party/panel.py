"""The party dock: which party is open, its table, and what can be done to it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QMenu, QWidget

from fallgui.core.errors import InputError
from fallgui.qt import widgets
from fallgui.qt.party.model import PartyModel
from fallgui.qt.party.table import PartyTable
from fallgui.qt.widgets import dialogs

if TYPE_CHECKING:
    from fallgui.campaign.importers.entry import Entry


class PartyPanel(QWidget):
    def __init__(self, model: PartyModel) -> None:
        super().__init__()
        self._party, self._situation, self._attempt = model.party, model.situation, model.app.attempt
        self.parties = widgets.Combo("Party")
        self.parties.on_pick(partial(self._attempt, self._party.open))
        self.table = PartyTable(model)
        self.stats = widgets.button(
            "Stats", lambda: self.table.show_stats(self.stats.isChecked()), tip="Edit every figure"
        )
        self.stats.setCheckable(True)
        self.problem = widgets.label(ink="error", wrap=True)
        self.problem.hide()
        model.refused.connect(self._complain)
        self.empty = widgets.label(
            "Add a creature, paste cells from a spreadsheet, or drop a file here.", ink="muted", wrap=True
        )
        self.remove_sample = widgets.button("Remove sample", self.delete_party, tip="Delete the sample party")
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        more = widgets.button("▾", self.menu, tip="Parties, import and export")
        more.setAccessibleName("Party menu")
        add, heal = (
            widgets.button("Add", self.add, tip="Add a creature"),
            widgets.button("Heal…", self.heal, tip="Heal the ticked"),
        )
        rest = widgets.button("Rest", self.rest, tip="A full rest: everyone is unhurt again")
        for button in (add, heal, rest, self.remove_sample, self.stats, more):
            button.setProperty("small", True)
        foot = widgets.row(add, heal, rest, widgets.STRETCH, self.remove_sample, spacing=4)
        head = widgets.row((self.parties, 1), self.stats, more, spacing=4)
        self.setLayout(widgets.column(head, (self.table, 1), self.empty, self.problem, foot, spacing=4))
        model.app.stored.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.parties.offer(self._party.names, self._party.current.id)
        self.remove_sample.setHidden(not self._party.current.sample)
        self.empty.setHidden(bool(self._party.ids))

    def _complain(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def _fill_menu(self) -> None:
        focus, menu = self._situation.focus, self.menu
        menu.clear()
        menu.addAction("New party…", self.new_party)
        menu.addAction("Rename this party…", self.rename_party)
        menu.addAction("Delete this party", self.delete_party)
        if focus.id:
            menu.addAction(
                widgets.literal(f"Delete {focus.name[:40]}"), partial(self._attempt, self._party.remove, focus.id)
            )
        menu.addSeparator()
        menu.addAction("Import…", self.import_file)
        menu.addAction("Paste from a spreadsheet", self.paste)
        menu.addAction("Export as CSV…", self.export)

    def new_party(self) -> None:
        dialogs.ask(self, "New party", "Its name", "", self._party.new)

    def rename_party(self) -> None:
        dialogs.ask(self, "Rename the party", "Its name", self._party.current.name, self._party.rename)

    def delete_party(self) -> None:
        party = self._party.current
        question = f"Delete {party.name} and its creatures? Undo can bring it back until you close the window."
        if party.sample or dialogs.confirm(self, "Delete the party", question, "Delete"):
            self._attempt(self._party.delete)

    def add(self) -> None:
        if self._attempt(self._party.add_blank):
            self.stats.setChecked(True)
            self.table.show_stats(True)
            name = self.table.model().index(len(self._party.ids) - 1, 0)
            self.table.setFocus()
            self.table.setCurrentIndex(name)
            self.table.edit(name)

    def heal(self) -> None:
        patients, track = self._party.patients, self._party.sheet.tracks[0]
        whom = patients[0].name if len(patients) == 1 else f"each of the {len(patients)}"
        question = f"{track.label} to take off {whom}" if track.fills else f"{track.label} for {whom}"
        dialogs.ask(self, "Heal", question, "", self._party.heal)

    def rest(self) -> None:
        self._attempt(self._party.rest)

    def import_file(self, path: Path | None = None) -> None:
        from fallgui.campaign.importers.reading import read_party

        if path := path or dialogs.choose_file(self, "Import a party", "Party files (*.csv *.tsv *.txt *.json *.gcs)"):
            self._preview(partial(read_party, path), path.name)

    def paste(self, text: str = "") -> None:
        from fallgui.campaign.importers.reading import read_pasted

        self._preview(partial(read_pasted, text or QApplication.clipboard().text()), "pasted cells")

    def _preview(self, read: Callable[[], list["Entry"]], source: str) -> None:
        from fallgui.qt.party.import_dialog import ImportDialog

        try:
            dialog = ImportDialog(read(), source, self._party.current.name, self)
        except InputError as error:
            dialogs.tell(self, "Nothing was imported", str(error))
            return
        if self._party.current.sample:
            dialog.prefer_new("My party")
        if dialog.exec():
            name, creatures = dialog.new_party(), dialog.creatures()
            self._attempt(partial(self._party.new, name) if name else self._party.add, creatures)

    def export(self) -> None:
        from fallgui.campaign.party_export import write_party

        party = self._situation.party
        dialogs.save_as(
            self, "Export the party", f"{self._party.current.name}.csv", "CSV", lambda path: write_party(path, party)
        )
