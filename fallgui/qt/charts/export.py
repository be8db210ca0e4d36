"""A chart drawn somewhere other than the screen."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from fallgui.core.chart import Chart
from fallgui.qt import widgets
from fallgui.qt.charts.plot import Plot
from fallgui.qt.widgets.theme import Theme
from fallgui.storage.files import replacing

SIZE = QSize(900, 500)


def paint_chart(painter: QPainter, area: QRectF, chart: Chart, theme: Theme, font: QFont) -> None:
    """Paints a chart as vectors and real text. The device should count 96 units to the inch, as a screen does."""
    with widgets.temporary(Plot(theme, font)) as plot:
        _paint(plot, painter, area, chart)


def _paint(plot: Plot, painter: QPainter, area: QRectF, chart: Chart) -> None:
    theme = plot.theme
    plot.dots = painter.device().devicePixelRatioF()
    plot.restyle(theme)
    plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    plot.resize(area.size().toSize())
    plot.show()
    plot.show_chart(chart)
    for item in plot.scene().items():
        if hasattr(item, "setExportMode"):
            item.setExportMode(True, {"antialias": True, "painter": painter})
    plot.scene().prepareForPaint()
    painter.save()
    painter.fillRect(area, theme.card)
    plot.scene().render(painter, area, QRectF(plot.rect()))
    painter.restore()
    plot.hide()


def as_image(chart: Chart, theme: Theme) -> QImage:
    image = QImage(SIZE * 2, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    with QPainter(image) as painter:
        paint_chart(painter, QRectF(0, 0, SIZE.width(), SIZE.height()), chart, theme, widgets.font())
    return image


def save_png(path: Path, chart: Chart, theme: Theme) -> None:
    with replacing(path) as draft:
        if not as_image(chart, theme).save(str(draft), "PNG"):  # type: ignore[call-overload]
            raise OSError(0, "The image could not be written")


def save_svg(path: Path, chart: Chart, theme: Theme) -> None:
    with replacing(path) as draft:
        draft.write_bytes(as_svg(chart, theme))


def as_svg(chart: Chart, theme: Theme) -> bytes:
    buffer = QBuffer()
    svg = QSvgGenerator()
    svg.setOutputDevice(buffer)
    svg.setResolution(96)
    svg.setSize(SIZE)
    svg.setViewBox(QRect(0, 0, SIZE.width(), SIZE.height()))
    svg.setTitle(chart.title)
    with QPainter(svg) as painter:
        paint_chart(painter, svg.viewBoxF(), chart, theme, widgets.font())
    return bytes(buffer.data().data())
