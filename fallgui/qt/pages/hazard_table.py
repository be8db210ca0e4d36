"""The party's saved hazards, with the chance that anyone goes down or dies in each."""

from PySide6.QtCore import QTimer

from fallgui.campaign.records import Hazard
from fallgui.core.errors import InputError
from fallgui.play.outlook import prep_party
from fallgui.qt.app_model import AppModel
from fallgui.qt.widgets.text_table import TextRow, TextTable
from fallgui.report.hazard_odds import HAZARD_COLUMNS, HazardOdds, hazard_odds, hazard_row


class HazardTable(TextTable):
    """A click calls one up."""

    def __init__(self, model: AppModel) -> None:
        super().__init__("The party's hazards", HAZARD_COLUMNS, (3, 8, 0, 0))
        self._app, self._play = model, model.play
        self._shown: object = None
        self._waiting: list[Hazard] = []
        self._found: list[TextRow] = []
        self._unhurt = False
        # One hazard at a time, so that a long list does not hold the window.
        self._next = QTimer(self, singleShot=True, interval=0)
        self._next.timeout.connect(self._work_out_the_next)
        self.opened.connect(self._set_up)
        self.toggled.connect(self._set_up)

    def refresh(self, *, unhurt: bool) -> None:
        play, situation = self._play, self._play.situation
        party = situation.characters or [situation.someone]
        if (state := (play.hazards.saved, party, unhurt, situation.units, play.rules.systems)) != self._shown:
            self._shown, self._unhurt, self._waiting, self._found = state, unhurt, list(play.hazards.saved), []
            self.setVisible(bool(self._waiting))
            self._work_out_the_next()

    def _work_out_the_next(self) -> None:
        if not self._waiting:
            return
        hazard, situation = self._waiting.pop(0), self._play.situation
        system = self._play.rules.systems.get(hazard.setup.system)
        try:
            odds = hazard_odds(hazard, system, prep_party(situation, system, unhurt=self._unhurt) if system else ())
        except InputError as error:
            odds = HazardOdds(problems=(str(error),))
        cells = hazard_row(hazard, system, odds, situation.units)
        tip = "\n".join(filter(None, (*cells[:2], hazard.note, *odds.problems)))
        self._found.append(
            TextRow(hazard.id, cells, (hazard.name.casefold(), cells[1], *(odds.for_anyone or (0, 0))), tip=tip)
        )
        if self._waiting:
            self._next.start()
        else:
            self.show_rows(self._found)
            self.fit_rows(6)

    def _set_up(self, id: int) -> None:
        for hazard in self._play.hazards.saved:
            if hazard.id == id:
                self._app.attempt(self._play.hazards.call_up, hazard)
