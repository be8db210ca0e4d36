"""Picking up after a run that did not end well: where the GM was, and any work that could not be saved."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer

from fallgui.core.errors import InputError
from fallgui.core.numbers import plural
from fallgui.qt.widgets import dialogs
from fallgui.qt.window.main_window import ON_THE_GM_SCREEN, MainWindow

if TYPE_CHECKING:
    from fallgui.campaign.rescuing import Rescue

_WAITING_ROLL = "waiting-roll"
_PUT_BACK, _KEEP_APART = "Put it back", "Keep it as a backup"


class Recovery(QObject):
    def __init__(self, window: MainWindow, crash_log: Path | None) -> None:
        """`crash_log` has the traceback, if the last run crashed."""
        super().__init__(window)
        self._window, self._model, self._play = window, window.model, window.play
        settings = self._play.settings
        was_on_the_screen, roll = settings.get(ON_THE_GM_SCREEN, False), settings.get(_WAITING_ROLL, 0)
        self._model.roll_changed.connect(self._remember_the_roll)
        settings.set(ON_THE_GM_SCREEN, False)
        self._remember_the_roll()
        if crash_log:
            self._go_back(was_on_the_screen, roll)
            self._model.noticed.emit(
                "fallgui crashed last time, and has reopened where you were. "
                f"The details are in {crash_log}, to send with a bug report."
            )
        QTimer.singleShot(100, self, self.offer_rescues)  # once the window has been painted

    def _remember_the_roll(self) -> None:
        current = self._play.current
        self._play.saving.remember(_WAITING_ROLL, current.entry if current.can_apply else 0)

    def _go_back(self, to_the_screen: bool, roll: int) -> None:
        """The party, the tab and the scene come back at every start. This adds the GM screen and a waiting roll."""
        if to_the_screen:
            self._window.toggle_gm_screen()
        if (entry := self._play.log.entry(roll)) and entry.awaits_applying:
            with suppress(InputError):  # it is still in the log
                self._play.roller.carry_on_with(entry)

    def offer_rescues(self) -> None:
        if self._play.campaign.database.is_stand_in:
            self._model.saving_resumed.connect(self._offer_soon, Qt.ConnectionType.SingleShotConnection)
        for rescue in self._play.saving.rescues():
            self._model.attempt(self._offer, rescue)
        self._play.saving.pass_on_notices()

    def _offer_soon(self) -> None:
        QTimer.singleShot(0, self, self.offer_rescues)

    def _offer(self, rescue: "Rescue") -> None:
        work = f"{plural(rescue.rolls, 'roll')} and your other changes" if rescue.rolls else "your changes"
        text = (
            f"fallgui was stopped while saving was off. A rescue copy has {work} "
            f"from that time, up to {rescue.time:%H:%M on %Y-%m-%d}.\n\n"
        )
        if rescue.fits:
            text += "Putting it back adds that work to your campaign."
        else:
            text += (
                "It is not from the campaign that is open now. If that campaign's disk is away, cancel and quit, "
                "and start again when it is back."
            )
        verbs = (_PUT_BACK, _KEEP_APART) if rescue.fits else (_KEEP_APART,)
        text += " If you cancel, it is offered again at the next start."
        answer = dialogs.choose(
            self._window.in_use, "Unsaved work", text, *verbs, default=_PUT_BACK if rescue.fits else ""
        )
        if answer == _PUT_BACK:
            with self._play.saving.change():
                rescue.put_back()
            self._model.mentioned.emit("The work in the rescue copy is back in your campaign.")
        elif answer:
            self._model.noticed.emit(
                f"The rescue copy is kept as {rescue.keep_apart()}. It has your parties and hazards, and only the "
                "rolls that were not saved. File > Restore a backup opens it."
            )
