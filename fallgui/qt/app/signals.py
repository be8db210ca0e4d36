"""Quitting cleanly when the system or the terminal asks."""

import os
import signal
import sys
from collections.abc import Callable

from PySide6.QtCore import QObject, QSocketNotifier, QTimer


def on_stop_signal(parent: QObject, stop: Callable[[], None]) -> None:
    """Calls `stop` from the event loop, since Python may run a signal's handler in the middle of anything."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: QTimer.singleShot(0, parent, stop))
    if sys.platform != "win32":  # an idle window runs no Python, so the signal must wake it
        woken, wake = os.pipe()
        os.set_blocking(wake, False)
        signal.set_wakeup_fd(wake)
        QSocketNotifier(woken, QSocketNotifier.Type.Read, parent).activated.connect(lambda: os.read(woken, 64))
