"""Work on a crowd that has too many kinds of faller to fit in a frame."""

from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from fallgui.core.errors import InputError
from fallgui.play.state.snapshot import Crowd
from fallgui.qt.widgets.long_work import Background

Result = TypeVar("Result")

REST_MS = 120  # for which a drag must rest before work starts, since work would slow its next step
_TURN = Lock()


class CrowdWork(QWidget, Generic[Result]):
    """Works out one thing about the latest crowd on another thread, for as long as its parent is showing.

    It takes no room: a strip of progress that came and went with each change would move things under the pointer.
    """

    done = Signal()

    def __init__(self, parent: QWidget, work: Callable[[Crowd], Result]) -> None:
        super().__init__(parent)
        self.setFixedSize(0, 0)
        self.setEnabled(False)
        self._work = work
        self._crowd: Crowd | None = None
        self._result: Result | InputError | None = None
        self._background = Background("Working out the fall", _TURN)
        self._background.setParent(self)
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._start)

    def result_for(self, crowd: Crowd, *, dragging: bool) -> Result | None:
        """Returns the result, or raises the work's InputError. If it returns None, ask again after `done`."""
        if crowd != self._crowd:
            self.forget()
            self._crowd = crowd
            self._rest.start()
        if self._rest.isActive() and not dragging:
            self._start()
        if isinstance(self._result, InputError):
            raise self._result.with_traceback(None)
        return self._result

    def forget(self) -> None:
        self._crowd = self._result = None
        self._background.drop()

    def _start(self) -> None:
        self._rest.stop()
        if self._crowd and self._result is None and self.isVisible():
            self._background.start(partial(_or_refusal, self._work, self._crowd), self._keep)

    def _keep(self, result: Result | InputError) -> None:
        self._result = result
        QTimer.singleShot(0, self, self.done.emit)  # not at once, since whoever asked may be in mid-refresh

    def showEvent(self, event: QShowEvent) -> None:
        self._rest.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._background.drop()


def _or_refusal(work: Callable[[Crowd], Result], crowd: Crowd) -> Result | InputError:
    try:
        return work(crowd)
    except InputError as error:
        return error
