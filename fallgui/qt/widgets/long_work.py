"""Work that may take long. It runs on another thread, and shows its progress and a Cancel button if it does."""

import gc
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from threading import Thread
from typing import Any, Generic, TypeVar

from PySide6 import QtWidgets
from PySide6.QtCore import QEventLoop, QTimer, Signal
from PySide6.QtWidgets import QWidget

from fallgui.core.progress import Progress
from fallgui.qt.widgets.controls import button
from fallgui.qt.widgets.layouts import column, row
from fallgui.qt.widgets.ownership import temporary
from fallgui.qt.widgets.text import label
from fallgui.qt.widgets.zoom import px

Result = TypeVar("Result")

PATIENCE = 0.012  # seconds for which the window waits, so that quick work shows in the same frame
QUIET_MS = 200  # before any progress shows
_BEAT_MS, _HELD_BEATS = 10, 3


class Job(Generic[Result]):
    def __init__(self, work: Callable[[], Result], turn: AbstractContextManager[object] | None = None) -> None:
        self.progress, self._turn = Progress(), turn or nullcontext()
        self._error: Exception | None = None
        self._thread = Thread(target=self._run, args=(work,), daemon=True)
        _running.add(self)
        _hold_the_collector()
        self._thread.start()

    def _run(self, work: Callable[[], Result]) -> None:
        try:
            with self._turn:
                self._result = self.progress.follow(work)
        except Exception as error:
            self._error = error
        finally:
            _running.discard(self)

    def is_done(self, within: float | None = 0) -> bool:
        self._thread.join(within)
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self.progress.is_cancelled = True
        self.progress.may_run.set()

    def result(self) -> Result:
        if self._error:
            raise self._error
        return self._result


_running: set[Job[Any]] = set()
_awaited: set[Job[Any]] = set()


def _hold_the_collector() -> None:
    """Turns off Python's garbage collector until no job is running.

    The collector can run on any thread, and must not delete a Qt object on the wrong one.
    """
    if gc.isenabled():
        gc.disable()
        _free_the_collector()


def _free_the_collector() -> None:
    if _running:
        QTimer.singleShot(100, _free_the_collector)
    else:
        gc.enable()


def stop_all() -> None:
    """Cancels every job and waits for it. Call this before closing the campaign, which some jobs read."""
    jobs = list(_running)
    for job in jobs:
        job.cancel()
    for job in jobs:
        job.is_done(within=10)


def _progress_bar(name: str) -> "QtWidgets.QProgressBar":
    bar = QtWidgets.QProgressBar(textVisible=False)
    bar.setAccessibleName(name)
    return bar


def _show_progress(bar: "QtWidgets.QProgressBar", progress: Progress) -> None:
    """Shows the work's progress on the bar, or only that something is going on if the share done is unknown."""
    share = progress.share
    bar.setMaximum(0 if share is None else 100)
    bar.setValue(round(100 * (share or 0)))


def wait_for(parent: QWidget, doing: str, work: Callable[[], Result]) -> Result:
    """Runs work that the GM must wait for on another thread, and returns its result.

    It raises whatever the work raises, which is Cancelled if the GM stops it.
    """
    job = Job(work)
    if not job.is_done(PATIENCE):
        _awaited.add(job)
        try:
            with temporary(WaitDialog(parent, doing, job)) as dialog:
                dialog.wait()
        finally:
            _awaited.discard(job)
    return job.result()


def is_waiting() -> bool:
    """Returns whether work that the GM must wait for is running, which may be changing the campaign."""
    return bool(_awaited)


class WaitDialog(QtWidgets.QDialog):
    def __init__(self, parent: QWidget, doing: str, job: Job[Any]) -> None:
        super().__init__(parent, modal=True)
        self.setWindowTitle("fallgui")
        self.setMinimumWidth(px(360))
        self._job, self._loop = job, QEventLoop(self)
        self.bar, self.cancel = _progress_bar(doing), button("Cancel", self.reject)
        self.setLayout(column(label(f"{doing}…"), self.bar, row((QWidget(), 1), self.cancel), margin=14, spacing=10))
        self._beat = QTimer(self, interval=_BEAT_MS)
        self._beat.timeout.connect(self._look)

    def wait(self) -> None:
        """Waits for the job, and shows the dialog if the job is slow. Until it shows, clicks and keys are held back."""
        self._beat.start()
        QTimer.singleShot(QUIET_MS, self, self._loop.quit)
        self._loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        if not self._job.is_done():
            self.show()
            self._loop.exec()
        if not self._job.is_done():  # the loop also ends when the application quits
            self._job.cancel()
            self._job.is_done(within=None)
        self._beat.stop()
        self.hide()

    def _look(self) -> None:
        _show_progress(self.bar, self._job.progress)
        if self._job.is_done():
            self._loop.quit()

    def reject(self) -> None:
        """Cancels the job. The dialog stays open until the work has stopped and has put things back."""
        self._job.cancel()
        self.cancel.setEnabled(False)


class Background(QWidget):
    """Runs work on another thread and shows its result when it comes. Newer work takes the place of older.

    The widget is a strip with the progress and Cancel, which is hidden unless the work is slow.
    """

    waiting = Signal(bool)  # whether what is on show is out of date

    def __init__(self, doing: str, turn: AbstractContextManager[object] | None = None) -> None:
        """Sets up the strip, which describes the work with `doing`.

        Strips that share a lock as their `turn` run one job at a time, since two at once would crowd out the window.
        """
        super().__init__()
        self._doing, self._turn = doing, turn
        self._job: Job[Any] | None = None
        self._wanted: tuple[Callable[[], Any], Callable[[Any], object]] | None = None
        self._is_stopped, self._held_for = False, 0
        self._bar: QtWidgets.QProgressBar | None = None
        self._beat, self._quiet = QTimer(self, interval=_BEAT_MS), QTimer(self, singleShot=True, interval=QUIET_MS)
        self._beat.timeout.connect(self._look)
        self._quiet.timeout.connect(self._show_the_strip)
        self.hide()

    @property
    def is_due(self) -> bool:
        """Returns whether a result has yet to be shown."""
        return self._wanted is not None

    def start(self, work: Callable[[], Result], use: Callable[[Result], object]) -> None:
        """Runs `work` in place of any earlier work, and passes its result to `use` on the window's thread.

        `work` must not touch a widget, or anything that the window may change meanwhile.
        """
        self._wanted, self._is_stopped = (work, use), False
        if self._job:
            self._job.cancel()
        if self._job is None or self._job.is_done(PATIENCE / 4):
            is_alone, self._job = not _running, Job(work, self._turn)
            self._job.is_done(PATIENCE if is_alone else 0)
        self._look()
        if self._job and not self._job.progress.is_cancelled:
            self._job.progress.may_run.clear()  # so that the window finishes its frame first
            self._held_for = _HELD_BEATS
        if self.is_due:
            self._beat.start()
            if not self._quiet.isActive():
                self._quiet.start(0 if self.isVisible() else QUIET_MS)

    def drop(self) -> None:
        """Cancels the work and hides the strip, since the result is no longer wanted."""
        self._wanted = None
        if self._job:
            self._job.cancel()
        self._rest()

    def _look(self) -> None:
        if self._job and not self._job.is_done():
            self._held_for -= 1
            if self._held_for <= 0:
                self._job.progress.may_run.set()
            if self._bar:
                _show_progress(self._bar, self._job.progress)
            return
        job, self._job = self._job, None
        if job is None or self._wanted is None or self._is_stopped:
            self._beat.stop()
        elif job.progress.is_cancelled:
            self._job = Job(self._wanted[0], self._turn)
        else:
            (_, use), self._wanted = self._wanted, None
            self._beat.stop()
            self._rest()
            use(job.result())

    def _rest(self) -> None:
        self._quiet.stop()
        if not self.isHidden():
            self.hide()
            self.waiting.emit(False)

    def _show_the_strip(self) -> None:
        if self._bar is None:  # most are never shown, so they are not built at the start
            self._words, self._bar = label(ink="muted"), _progress_bar(self._doing)
            self.cancel = button("Cancel", self._stop_or_go_on, small=True)
            self.setLayout(row(self._words, (self._bar, 1), self.cancel))
        self._words.setText("This was stopped before it was done." if self._is_stopped else f"{self._doing}…")
        self._bar.setHidden(self._is_stopped)
        self.cancel.setText("Try again" if self._is_stopped else "Cancel")
        self.cancel.setAccessibleName(f"{self.cancel.text()}: {self._doing.lower()}")
        self.show()
        self.waiting.emit(True)

    def _stop_or_go_on(self) -> None:
        if self._is_stopped and self._wanted:
            self.start(*self._wanted)
        elif self._job:
            self._is_stopped = True
            self._job.cancel()
            self._show_the_strip()
