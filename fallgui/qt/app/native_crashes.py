"""A crash below Python ends the program at once. It leaves its traceback in a file, where the next start finds it."""

import faulthandler
import re
import time
from contextlib import suppress
from pathlib import Path

from fallgui import __version__

_TOLD = "The crash above was reported"
# On Windows, faulthandler also writes out the harmless errors of the system's own dialogs.
_CRASH = re.compile(r"Fatal Python error|Windows fatal exception: (?!code 0x8001)")


def record_native_crashes(log: Path) -> bool:
    """Sends any crash's traceback to the log from now on. Returns whether the last run left one there."""
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        file = log.open("a", encoding="utf-8")
        faulthandler.enable(file)  # which keeps it open
        if _CRASH.search(log.read_text(encoding="utf-8", errors="replace").rpartition(_TOLD)[2]):
            written = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(log.stat().st_mtime))
            print(f"\n{_TOLD} by fallgui {__version__}. It happened at {written}.\n", file=file, flush=True)
            return True
    return False
