"""A damage roll in large type: what it is, each die's face, and the total."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from fallgui.core.dice import Step
from fallgui.qt import widgets
from fallgui.qt.widgets import theme
from fallgui.report import words
from fallgui.report.working import step_text

_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class DiceStrip(QWidget):
    def __init__(self, step: Step, size: float) -> None:
        super().__init__()
        self._step = step
        self._plain, self._large = widgets.font(min(size, 1.2)), widgets.font(1.5 * size, bold=True)
        self.setAccessibleName(step_text(step))
        self.setFixedHeight(round(QFontMetricsF(self._large).height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, step, area = theme.current(), self._step, QRectF(self.rect())
        plain, large = QFontMetricsF(self._plain), QFontMetricsF(self._large)
        total, gap = f"= {words.signed(step.total or 0)}", plain.height() / 2
        room = area.width() - large.horizontalAdvance(total) - 2 * gap
        title = plain.elidedText(f"{step.label}, {step.dice}", Qt.TextElideMode.ElideLeft, room)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._plain)
            painter.setPen(QColor(colours.muted))
            painter.drawText(area, _MIDDLE, title)
            left = plain.horizontalAdvance(title) + gap
            left += self._paint_faces(painter, left, room + gap - left)
            painter.setFont(self._large)
            painter.setPen(QColor(colours.text))
            painter.drawText(area.adjusted(left + gap / 2, 0, 0, 0), _MIDDLE, total)

    def _paint_faces(self, painter: QPainter, left: float, room: float) -> float:
        """Paints the dice's faces and returns the width that they take.

        If they are too many to read here it paints none, and they show only in the working.
        """
        colours, faces = theme.current(), [str(face) for pool in self._step.faces for face in pool]
        pitch = min(self.height(), room / max(len(faces), 1))
        font = widgets.font(bold=True)
        font.setPixelSize(max(round(pitch * (0.55 if max(map(len, faces), default=0) < 3 else 0.42)), 1))
        if font.pixelSize() < 10 or faces == [str(self._step.total)]:
            return 0
        painter.setFont(font)
        for place, face in enumerate(faces):
            die = QRectF(left + place * pitch, (self.height() - 0.88 * pitch) / 2, 0.88 * pitch, 0.88 * pitch)
            painter.setPen(QColor(colours.accent))
            painter.setBrush(QColor(colours.selected))
            painter.drawRoundedRect(die, pitch / 6, pitch / 6)
            painter.setPen(QColor(colours.text))
            painter.drawText(die, Qt.AlignmentFlag.AlignCenter, face)
        return pitch * len(faces)
