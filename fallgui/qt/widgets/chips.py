"""A word on a rounded patch, such as a condition. Down and dead also differ in their icon and their fill."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from fallgui.qt.widgets import icons, theme

TINT = 0.1


def chip_width(metrics: QFontMetricsF, text: str, kind: str) -> float:
    return metrics.horizontalAdvance(text) + metrics.height() * (1.55 if kind in icons.SIGNS else 0.6)


def paint_chip(painter: QPainter, area: QRectF, text: str, kind: str) -> None:
    """Paints a chip in the painter's font. `kind` is "down", "dead", "condition", "off" or another theme colour."""
    colours, metrics = theme.current(), QFontMetricsF(painter.font())
    colour = getattr(colours, {"condition": "text", "off": "muted"}.get(kind, kind))
    ink, pad = colours.on_accent if kind == "dead" else colour, 0.3 * metrics.height()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    outline = {"down": colour, "off": colours.line}.get(kind)
    painter.setPen(QPen(QColor(outline), 1) if outline else Qt.PenStyle.NoPen)
    painter.setBrush(theme.faint(colour, {"dead": 1, "off": 0}.get(kind, TINT)))
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), pad, pad)
    words = area.adjusted(pad, 0, 0, 0)
    if kind in icons.SIGNS:
        side = round(0.78 * metrics.height())
        icons.paint(painter, QRectF(words.left(), area.center().y() - side / 2, side, side), icons.SIGNS[kind], ink)
        words.setLeft(words.left() + 0.95 * metrics.height())
    painter.setPen(QColor(ink))
    painter.drawText(
        words, Qt.AlignmentFlag.AlignVCenter, metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, words.width())
    )
    painter.restore()


def health_colour(share_left: float) -> QColor:
    colours = theme.current()
    return QColor(colours.good if share_left > 0.5 else colours.down if share_left > 0.25 else colours.dead)
