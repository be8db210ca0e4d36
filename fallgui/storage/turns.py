"""A lock that long work on another thread cannot keep from the window."""

import threading
import time


class Turns:
    """A re-entrant lock. Python's own goes straight back to a thread that takes it again and again."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._window_waits = False

    def __enter__(self) -> None:
        if threading.current_thread() is threading.main_thread():
            self._window_waits = True
            self._lock.acquire()
            self._window_waits = False
        else:
            self._lock.acquire()

    def __exit__(self, *error: object) -> None:
        self._lock.release()
        if self._window_waits:
            time.sleep(0.001)
