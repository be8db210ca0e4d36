"""The line across the damage chart that marks the faller's HP."""

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage

from tests.play.crowds import bring, monsters


def rows_in(chart, colour):
    """Returns the rows of pixels in which much of the plotting area is nearer that colour than the card's."""
    image = chart.viewport().grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
    lines = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)
    pixels = lines[:, : 3 * image.width()].reshape(image.height(), -1, 3).astype(int)
    pixels = pixels[:, int(chart.frame.left()) : int(chart.frame.right())]
    card, wanted = (np.array(QColor(each).getRgb()[:3]) for each in (chart.theme.card, colour))
    # A line that straddles two rows is blended with the card, so look for the colour at any strength above a third.
    towards = wanted - card
    strength = (pixels - card) @ towards / (towards @ towards)
    off = np.abs(pixels - card - strength[..., None] * towards).max(axis=2)
    return np.flatnonzero(((strength > 1 / 3) & (strength < 1.1) & (off < 15)).mean(axis=1) > 0.25)


@pytest.mark.parametrize("hp", [30, 55])
def test_the_line_is_at_the_fallers_hp(gm, hp):
    bring(gm.play, monsters("Orc", [hp]))
    gm.type("height", "100")
    chart = gm.page.charts.chart
    assert chart.shown.levels == ((f"Orc 1: {hp} HP", hp),)

    # Where the axis itself puts its labels, from its own range and height.
    axis = chart.axes["left"]
    (low, high), box = axis.range, axis.geometry()
    wanted = box.bottom() - (hp - low) / (high - low) * box.height()
    rows = rows_in(chart, chart.theme.down)
    assert len(rows)
    assert rows == pytest.approx(wanted, abs=2)
