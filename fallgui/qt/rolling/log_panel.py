"""The log dock: a free dice box, search and filters, and what can be done with an entry."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from fallgui.campaign.log import LogFilter
from fallgui.core.dice import Dice, read_dice
from fallgui.core.errors import InputError
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.rolling.apply_button import ApplyButton
from fallgui.qt.rolling.log_list import LogList, LogModel
from fallgui.qt.widgets import dialogs
from fallgui.qt.widgets.long_work import Background, wait_for
from fallgui.report import log as report
from fallgui.storage.files import write_pieces

EVERYTHING = LogFilter()
FORMATS = {"md": ("Markdown", report.as_markdown, "utf-8"), "csv": ("CSV", report.as_csv, "utf-8-sig")}


class Filter(widgets.Combo):
    """A drop-down filter that looks up its options only when it is used, so a long log does not slow the start."""

    def __init__(self, everything: str, options: Callable[[], list[str]]) -> None:
        super().__init__(f"Filter: {everything.lower()}", {"": everything})
        self._everything, self._look_up = everything, options

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._fill()
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self._fill()
        super().showPopup()

    def _fill(self) -> None:
        self.offer({"": self._everything} | {name: name for name in self._look_up()})


class DiceBox(QWidget):
    def __init__(self, model: AppModel) -> None:
        super().__init__()
        self._roller = model.play.roller
        self.apply = ApplyButton(model, "Apply these dice")
        self.apply.hide()
        self.edit = widgets.LineEdit("Dice to roll", "Roll any dice: 3d6+2")
        self.edit.setToolTip("Enter rolls them (Ctrl+D)")
        self.odds, self.problem = widgets.label(ink="muted", wrap=True), widgets.label(ink="error", wrap=True)
        self.setLayout(
            widgets.column(widgets.row((self.edit, 1), self.apply, spacing=4), self.odds, self.problem, spacing=2)
        )
        self._tell("", "")
        self.edit.textChanged.connect(lambda: self._read(complain=False))
        self.edit.returnPressed.connect(self._roll)

    def _tell(self, odds: str, problem: str) -> None:
        for label, text in ((self.odds, odds), (self.problem, problem)):
            widgets.show_text(label, text)
        self.apply.hide()

    def _read(self, *, complain: bool) -> Dice | None:
        """Reads the typed dice and shows their odds, or returns None if they cannot be read.

        The error is shown only if `complain` is set, which it is not while the GM is still typing.
        """
        try:
            dice = read_dice(self.edit.text())
        except InputError as error:
            self._tell(self.odds.text() if self.edit.text() else "", str(error) if complain else "")
            return None
        self._tell(report.dice_odds(dice), "")
        return dice

    def _roll(self) -> None:
        if (dice := self._read(complain=True)) is not None:
            entry = self._roller.roll_dice(dice)
            self.edit.setModified(False)
            self._tell(f"Rolled {entry.result}. {report.dice_odds(dice)}", "")
            self.apply.offer(entry)
            self.apply.show()


class LogPanel(QWidget):
    def __init__(self, model: AppModel) -> None:
        super().__init__()
        self._model, self._play, self._log = model, model.play, model.play.log
        self.dice = DiceBox(model)
        self.search = widgets.LineEdit("Search the log", "Search")
        self.creature, self.system = Filter("Everyone", self._log.creatures), Filter("All rules", self._log.systems)
        self.searching = Background("Searching")
        self.list = LogList(LogModel(self._log, self.searching))
        self._typing = QTimer(self, singleShot=True, interval=150)
        self._typing.timeout.connect(self.refresh)
        self.search.textChanged.connect(lambda: self._typing.start())
        for each in (self.creature, self.system):
            each.on_pick(lambda key: self.refresh())
        self.exports = QMenu(self)
        self.exports.aboutToShow.connect(self._offer_exports)
        self.again = widgets.button("Set up again", self._again, tip="Load this roll's system, scene and fallers")
        self.note = widgets.button("Note…", self._note, tip="Write a note on this roll")
        self.copy = widgets.button("Copy", self._copy, tip="Copy this roll as text, for a chat")
        self.apply = ApplyButton(model, "Apply this roll")
        self.buttons = (
            self.again,
            self.note,
            self.copy,
            widgets.button("Export ▾", self.exports),
        )
        for button in self.buttons:
            button.setProperty("small", True)
        self._filters = widgets.holder(widgets.row((self.search, 1), (self.creature, 1), (self.system, 1), spacing=4))
        self._actions = widgets.holder(widgets.row(self.apply, *self.buttons, spacing=4))
        self.setLayout(
            widgets.column(self.dice, self._filters, self.searching, (self.list, 1), self._actions, spacing=4)
        )
        self.list.activated.connect(self._again)
        self.list.selectionModel().currentChanged.connect(lambda: self.apply.offer(self.list.chosen))
        self.list.log.loaded.connect(self._follow_the_list)
        self.searching.waiting.connect(self.list.setDisabled)
        self.searching.waiting.connect(self._actions.setDisabled)
        model.stored.connect(self.refresh)
        model.party_changed.connect(self._drop_the_filters)
        self.refresh()

    def _drop_the_filters(self) -> None:
        """Clears the filters, the search and the dice box, since another party has other creatures and rules."""
        for each in (self.creature, self.system):
            each.choose("")
        self.search.clear()
        self.dice.edit.clear()
        self.refresh()

    def refresh(self) -> None:
        self.list.log.reload(LogFilter(self.search.text().strip(), self.creature.key, self.system.key))

    def _follow_the_list(self) -> None:
        self._filters.setHidden(not (self.list.log.entries or any(self.list.log.only)))
        self._actions.setHidden(not self.list.log.entries)
        self.apply.offer(self.list.chosen)

    def _again(self) -> None:
        if entry := self.list.chosen:
            if entry.setup:
                self._model.attempt(partial(self._play.hazards.set_up, entry.setup, with_faller=True))
            elif report.dice_total(entry) is not None:
                self.dice.edit.setText(entry.title)
                self.dice.edit.setFocus()

    def _note(self) -> None:
        if entry := self.list.chosen:
            dialogs.ask(self, "Note", report.readable(entry).title, entry.note, partial(self._play.set_note, entry))

    def _copy(self) -> None:
        if entry := self.list.chosen:
            QApplication.clipboard().setText(report.as_text(entry))

    def _offer_exports(self) -> None:
        self.exports.clear()
        only = self.list.log.only
        offered = {"The whole log": EVERYTHING}
        if any(only):
            offered["The rolls that match"] = only
        for what, chosen in offered.items():
            for suffix, (kind, *_) in FORMATS.items():
                self.exports.addAction(f"{what} as {kind}…", partial(self.export, suffix, chosen))

    def export(self, suffix: str, only: LogFilter = EVERYTHING) -> None:
        kind, render, encoding = FORMATS[suffix]

        def write(path: Path) -> None:
            wait_for(
                self, "Exporting the log", lambda: write_pieces(path, render(self._log.oldest_first(only)), encoding)
            )

        dialogs.save_as(
            self, "Export the roll log", f"{'Some rolls' if any(only) else 'Roll log'}.{suffix}", kind, write
        )
