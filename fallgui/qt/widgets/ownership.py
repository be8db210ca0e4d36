"""Safe ways round the calls in which PySide gives a Qt object the wrong owner."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import shiboken6
from PySide6.QtCore import QRect
from PySide6.QtWidgets import QApplication, QWidget

Widget = TypeVar("Widget", bound=QWidget)


@contextmanager
def temporary(widget: Widget) -> Iterator[Widget]:
    """Deletes a dialog or a menu when the block ends.

    `exec` hands it to Python, whose collector would delete it at any moment, even in the middle of a paint.
    """
    try:
        yield widget
    finally:
        shiboken6.delete(widget)


def screen_area(widget: QWidget) -> QRect:
    """Returns the free area of the screen that a window, or else its parent, is on.

    `QWidget.screen` makes the screen a child of the widget, so that deleting the widget spoils it for everyone.
    """
    middle = (widget.parentWidget() or widget).window().geometry().center()
    return (QApplication.screenAt(middle) or QApplication.primaryScreen()).availableGeometry()
