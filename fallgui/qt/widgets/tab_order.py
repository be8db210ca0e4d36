"""Where the Tab key goes."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QLayout,
    QScrollArea,
    QWidget,
)


def order_tabs(window: QWidget) -> None:
    """Makes Tab follow the layouts. Qt goes by the order in which widgets were made, and ours are made on demand."""
    stops = list(_stops(window))
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    elif isinstance(widget, QScrollArea):
        yield from _stops(widget.widget() or widget.viewport())
    else:
        for child in _laid_out(widget.layout()) if widget.layout() else widget.findChildren(QAbstractButton):
            yield from _stops(child)


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    for place in range(layout.count() if layout else 0):
        if layout and (item := layout.itemAt(place)):
            yield from [widget] if (widget := item.widget()) else _laid_out(item.layout())
