"""On Linux, Qt aborts without its system libraries and blames the wrong one. This looks first."""

import ctypes
import os
import sys

from fallgui.core.errors import InputError

# Each library, and its package on Debian and Ubuntu.
ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def check_libraries(display: bool = True) -> None:
    """Raises InputError, naming the packages to install, if Qt's system libraries are missing.

    `display` says whether a window is to be shown, in which case X11 also needs its own libraries and a display.
    """
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    x11 = display and platform == "xcb"
    missing = missing_libraries(ALWAYS | FOR_X11 if x11 else ALWAYS)
    if missing:
        raise InputError(
            f"Qt needs system libraries that are not installed: {', '.join(missing)}. "
            f"On Debian or Ubuntu, run: sudo apt install {' '.join(missing.values())}"
        )
    if x11 and not os.environ.get("DISPLAY"):
        raise InputError("There is no display for the window. For the commands that need none, see fallgui --help.")


def missing_libraries(wanted: dict[str, str]) -> dict[str, str]:
    return {name: package for name, package in wanted.items() if not _loads(name)}


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True
