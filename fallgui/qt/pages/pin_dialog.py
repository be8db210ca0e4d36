"""Asks for the name of a curve to pin to Compare."""

from functools import partial

from PySide6.QtWidgets import QWidget

from fallgui.core.rules import System
from fallgui.play.commands.pins import Pins
from fallgui.qt.widgets import dialogs

TITLE = "Pin to Compare"


def ask_to_pin(pins: Pins, system: System, parent: QWidget) -> bool:
    if not system.falls:
        dialogs.tell(parent, TITLE, f"{system.title} has no damage by height, so it cannot be compared.")
        return False
    return dialogs.ask(parent, TITLE, "The curve's name", pins.suggested_name(system), partial(pins.pin, system))
