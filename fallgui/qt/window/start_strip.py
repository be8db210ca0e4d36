"""The strip that offers a GM on the sample party one click to start a party of their own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from fallgui.play.commands.party import FEATURED_GAMES, GAME_TITLES
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel

_DISMISSED = "start-strip-dismissed"


class StartStrip(QFrame):
    def __init__(self, model: AppModel, started: Callable[[], None]) -> None:
        super().__init__()
        self._model, self._play, self._started = model, model.play, started
        self.setProperty("strip", True)
        self.games = {
            id: widgets.button(GAME_TITLES[id], partial(self._start, id), small=True) for id in FEATURED_GAMES
        }
        more = len(GAME_TITLES) - len(FEATURED_GAMES) - 1
        self.other = widgets.button("Another game…", self._find, small=True, tip=f"There are {more} more")
        self.not_now = widgets.button(
            "Not now", self._dismiss, small=True, tip="You can start one later from the party's menu"
        )
        words = widgets.label("Start your own party:", bold=True)
        self._row = widgets.row(words, self.other, widgets.STRETCH, self.not_now, margin=5)
        self._row.setContentsMargins(10, 4, 5, 4)
        self._always = words, self.other, self.not_now
        for place, button in enumerate(self.games.values(), 1):
            self._row.insertWidget(place, button)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        model.stored.connect(self._refresh)
        if not self._is_wanted:
            self.hide()

    @property
    def _is_wanted(self) -> bool:
        return self._play.campaign.party.sample and not self._play.settings.get(_DISMISSED, False)

    def _refresh(self) -> None:
        self.setVisible(self._is_wanted)

    def _start(self, game: str) -> None:
        if self._model.attempt(self._play.party.start_in, game):
            self._started()

    def _find(self) -> None:
        from fallgui.qt.party.game_picker import ask_for_a_game

        if (game := ask_for_a_game(self, "Start a party")) is not None:
            self._start(game)

    def _dismiss(self) -> None:
        self._play.saving.remember(_DISMISSED, True)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Shows as many of the games' buttons as fit. The rest can be found through "Another game…"."""
        gap = self._row.spacing()
        taken = sum(each.sizeHint().width() + gap for each in self._always) + 24
        widgets.show_those_that_fit(self.games.values(), self.width() - taken, gap)
