"""The height and the faller, which every tab shares."""

from bisect import bisect_left
from functools import partial

from PySide6.QtWidgets import QWidget

from fallgui.core.creatures.harm import FALLER, RUNNER, TARGET
from fallgui.core.units import GRID, RANGES, SQUARES, Quantity, range_of
from fallgui.play.rolls.participant import SOMEONE
from fallgui.play.state.snapshot import Snapshot
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.forms.fields import NumberField
from fallgui.qt.widgets.zoom import px
from fallgui.systems.shared.inputs import HEIGHT

_CAPTIONS = {FALLER: "Who falls", RUNNER: "Who runs", TARGET: "Who is hit"}  # by the subject's role


class HeightField(NumberField):
    def __init__(self, model: AppModel, size: float = 1.25) -> None:
        super().__init__(HEIGHT, "Height", GRID, model.play.situation.units, as_typed=True)
        self._play = model.play
        widgets.set_font(self.caption, bold=True)
        self.caption.setFixedWidth(self.caption.fontMetrics().horizontalAdvance("Height") + 4)
        widgets.set_font(self.box, size, bold=True)
        self.box.chars = 8
        self.setToolTip(
            widgets.tooltip("Type any length, such as 70, 5'6\" or 9 m (Ctrl+L). Ctrl+Up and Ctrl+Down step it.")
        )
        self.ranges = {
            name: widgets.button(name.title(), partial(self._edit, Quantity(feet, "ft")))
            for name, feet in RANGES.items()
        }
        for place, button in enumerate(self.ranges.values(), 1):
            button.setCheckable(True)
            button.setProperty("segment", True)
            self.line.insertWidget(place, button, 1)
        self.edited.connect(model.play.set_height)
        self.settled.connect(model.play.settle)
        model.changed.connect(self.refresh)
        self.refresh(model.play.events.snapshot)

    def refresh(self, now: Snapshot) -> None:
        situation, system = self._play.situation, now.system
        declared, scale = situation.height_input
        scale = scale._replace(has_ranges=False)  # the buttons name the range
        if situation.units is not self._units or (declared.unit, scale) != (self.declared.unit, self._scale):
            self.declared, self._scale = declared, scale
            self.set_units(situation.units)
        self.show_value(now.height)
        by_range, feet = system.scale.has_ranges, system.scale.convert(now.height, "ft")
        self.slider.setHidden(by_range)
        for name, button in self.ranges.items():
            button.setHidden(not by_range)
            button.setChecked(by_range and feet >= 5 and range_of(feet) == name)
        heights = [each for each in system.declared.values() if each.is_height]
        self.setEnabled(any(not each.when or each.when(now.inputs) for each in heights))

    def complain(self, text: str) -> None:
        """Shows the message over the window, since a line under the field would push everything down."""
        if text and self.message is None:
            self.message = widgets.label(ink="error", wrap=True)
            self.message.setParent(self.window())
            self.message.setProperty("alarm", True)
            self.message.setMargin(px(6))
        if self.message is not None:
            widgets.show_text(self.message, text)
            width = min(max(self.width(), widgets.chars(60)), self.window().width() - px(16))
            corner = self.mapTo(self.window(), self.rect().bottomLeft())
            self.message.setGeometry(corner.x(), corner.y() + 2, width, self.message.heightForWidth(width))
            self.message.raise_()

    def stride(self, strides: int) -> None:
        """Moves the height by that many strides, each of 10 ft or of the 3 m or 3 yd that count as about that.

        In a game that goes by squares or by ranges, a stride is one of those.
        """
        if self.slider.isHidden():
            heights, feet = (0, *RANGES.values()), self._scale.convert(self.value, "ft")
            self._edit(Quantity(heights[min(max(bisect_left(heights, feet) + strides, 0), len(RANGES))], "ft"))
        elif self.isEnabled():
            self.step(strides * {"ft": 10, SQUARES: 1}.get(self._unit, 3 // self._step))


class WhoFalls(QWidget):
    def __init__(self, model: AppModel) -> None:
        super().__init__()
        self._play, self._situation = model.play, model.play.situation
        self.caption = widgets.label("Who falls", bold=True)
        self.box = widgets.Combo("Who falls")
        self.box.setMinimumContentsLength(16)
        self.box.on_pick(partial(model.attempt, model.play.party.choose))
        self.setLayout(widgets.row(self.caption, self.box))
        model.changed.connect(self._refresh)
        self._refresh(model.play.events.snapshot)

    def _refresh(self, now: Snapshot) -> None:
        if self._situation.dragging and self.box.key != SOMEONE:
            return  # no figure that it shows has changed
        self.box.offer(*self._play.party.who_falls(now))
        self.caption.setText(_CAPTIONS.get(now.system.subject, "Who"))
