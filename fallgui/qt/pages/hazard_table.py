"""The party's saved hazards, with the chance that anyone goes down or dies in each."""

from collections.abc import Mapping, Sequence
from functools import partial

from fallgui.campaign.creature import Creature
from fallgui.campaign.records import Hazard
from fallgui.core.errors import InputError
from fallgui.core.progress import counted
from fallgui.core.rules import System
from fallgui.core.units import Units
from fallgui.play.prep import prep_party
from fallgui.qt.app_model import AppModel
from fallgui.qt.widgets.long_work import Background
from fallgui.qt.widgets.text_table import TextRow, TextTable
from fallgui.report.hazard_odds import HAZARD_COLUMNS, HazardOdds, hazard_odds, hazard_row


class HazardTable(TextTable):
    """A table of the saved hazards. A click on a row calls that hazard up."""

    def __init__(self, model: AppModel, working: Background) -> None:
        super().__init__("The party's hazards", HAZARD_COLUMNS, (3, 8, 0, 0))
        self._app, self._play = model, model.play
        self._shown: object = None
        self.working = working
        self.working.waiting.connect(self.setDisabled)
        self.opened.connect(self._set_up)
        self.toggled.connect(self._set_up)

    def refresh(self, *, unhurt: bool) -> None:
        play, situation = self._play, self._play.situation
        party = situation.characters or [situation.someone]
        if (state := (play.hazards.saved, party, unhurt, situation.units, play.rules.systems)) != self._shown:
            self._shown = state
            self.setVisible(bool(play.hazards.saved))
            work = partial(_rows, list(play.hazards.saved), play.rules.systems, party, unhurt, situation.units)
            self.working.start(work, self._show)

    def _show(self, rows: list[TextRow]) -> None:
        self.show_rows(rows)
        self.fit_rows(6)

    def _set_up(self, id: int) -> None:
        for hazard in self._play.hazards.saved:
            if hazard.id == id:
                self._app.attempt(self._play.hazards.call_up, hazard)


def _rows(
    hazards: Sequence[Hazard], systems: Mapping[str, System], party: Sequence[Creature], unhurt: bool, units: Units
) -> list[TextRow]:
    rows = []
    for hazard in counted(hazards):
        system = systems.get(hazard.setup.system)
        try:
            odds = hazard_odds(hazard, system, prep_party(party, system, unhurt=unhurt) if system else ())
        except InputError as error:
            odds = HazardOdds(problems=(str(error),))
        cells = hazard_row(hazard, system, odds, units)
        tip = "\n".join(filter(None, (*cells[:2], hazard.note, *odds.problems)))
        rows.append(
            TextRow(hazard.id, cells, (hazard.name.casefold(), cells[1], *(odds.for_anyone or (0, 0))), tip=tip)
        )
    return rows
