"""Python loads this as the monkey's `fallgui` starts. It adds the probe once the window is open."""

import os

from fallgui.qt.app import launch

open_window = launch.open_window


def open_and_watch():
    application, window = open_window()
    from monkey_probe import Probe

    Probe(application, window, int(os.environ["FALLGUI_PROBE"]))
    return application, window


launch.open_window = open_and_watch
