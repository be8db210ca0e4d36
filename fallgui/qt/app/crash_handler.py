"""An unexpected exception is written to a file and shown to the GM. The window stays open."""

import sys
import time
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QThread, QTimer

from fallgui import __version__
from fallgui.qt.widgets import dialogs


def catch_crashes(log: Path) -> None:
    showing: list[str] = []

    def show(text: str, details: str) -> None:
        dialogs.tell(None, "Something went wrong", text, details=details)
        showing.clear()

    def caught(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        if details in showing:  # a fault in painting comes again with every repaint
            return
        try:
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8") as file:
                file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} fallgui {__version__}\n{details}\n")
            where = f"The details are in {log}."
        except OSError:
            where = "The details could not be written to a file."
        showing.append(details)
        if len(showing) == 1:
            text = f"fallgui met an error that it did not expect: {error}\n\n{where}"
            if QThread.currentThread().loopLevel():
                # Not from here, which may be the middle of a paint.
                QTimer.singleShot(0, lambda: show(text, details))
            else:
                show(text, details)

    sys.excepthook = caught
