"""Joins the state of play to Qt: its events become signals, and timers do its saving."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from fallgui.core.errors import InputError
from fallgui.play.play import Play
from fallgui.play.state.snapshot import Snapshot


class AppModel(QObject):
    """Passes the state's events on as Qt signals, which unlike those events let go of a widget that is deleted."""

    changed = Signal(Snapshot)
    followed = Signal(Snapshot)  # after `changed`, for what is slow; a drag gets it only every so often
    stored = Signal()
    party_changed = Signal()
    tabs_changed = Signal()
    roll_changed = Signal()
    noticed = Signal(str)  # stays until it is dismissed
    mentioned = Signal(str)  # a passing line, which the next one replaces
    saving_changed = Signal()
    saving_resumed = Signal()

    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play
        self.commit: Callable[[], bool] = lambda: True  # reads what is typed and not yet entered; False if refused
        self.finish_typing: Callable[[], None] = lambda: None  # the same, but leaves the focus where it is
        self._saver = QTimer(self, singleShot=True, interval=250)
        self._saver.timeout.connect(play.saving.save)
        self.follower = QTimer(self, singleShot=True, interval=30)
        self.follower.timeout.connect(lambda: self.followed.emit(play.events.snapshot))

        events = play.events
        events.changed.connect(self._changed)
        events.stored.connect(self.stored.emit)
        events.party_changed.connect(self.party_changed.emit)
        events.tabs_changed.connect(self.tabs_changed.emit)
        events.roll_changed.connect(self.roll_changed.emit)
        events.noticed.connect(self.noticed.emit)
        events.save_due.connect(self._save_soon)
        events.saving_changed.connect(self._saving_changed)

    def _changed(self, now: Snapshot) -> None:
        self.changed.emit(now)
        if not self.play.situation.dragging:
            self.follower.stop()
            self.followed.emit(now)
        elif not self.follower.isActive():
            self.follower.start()

    def _save_soon(self) -> None:
        if not self._saver.isActive():  # or brisk play would put it off for ever
            self._saver.start()

    def _saving_changed(self) -> None:
        self.saving_changed.emit()
        if not self.play.saving.trouble:
            self.saving_resumed.emit()

    def attempt(self, command: Callable[..., object], *arguments: object) -> bool:
        """Runs a command and returns True. If the command is refused, it gives the GM a notice and returns False."""
        try:
            command(*arguments)
        except InputError as error:
            self.noticed.emit(str(error))
            return False
        return True

    def roll(self) -> None:
        if self.commit():
            self.play.roller.roll()

    def ask_for_dice(self) -> None:
        if self.commit():
            self.play.roller.ask_for_dice()

    def apply(self) -> None:
        # HP that are typed and not yet entered come before the damage, not on top of it.
        if self.play.current.can_apply and self.commit():
            self.play.roller.apply()

    def close(self) -> None:
        self.play.close()
        self._saver.stop()
