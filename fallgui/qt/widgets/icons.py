"""The icons, which are Lucide's, in any colour and size."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from fallgui.storage.home import resource

SIGNS = {"down": "arrow-down-to-line", "dead": "skull"}


@lru_cache
def _drawing(name: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(
        QByteArray(resource(f"icons/{name}.svg").read_bytes().replace(b"currentColor", colour.encode()))
    )


def paint(painter: QPainter, area: QRectF, name: str, colour: str) -> None:
    _drawing(name, colour).render(painter, area)


@lru_cache
def pixmap(name: str, colour: str, side: int, dots: float, gap: int = 0) -> QPixmap:
    """Returns an icon as a pixmap, with `gap` as empty room on its right.

    `dots` is the number of screen pixels to one logical pixel.
    """
    made = QPixmap(round((side + gap) * dots), round(side * dots))
    made.fill(Qt.GlobalColor.transparent)
    with QPainter(made) as painter:
        paint(painter, QRectF(0, 0, made.height(), made.height()), name, colour)
    made.setDevicePixelRatio(dots)
    return made
