"""The drawing of the drop, joined to the state of play."""

from contextlib import suppress
from typing import Any

from fallgui.core.errors import InputError
from fallgui.core.system import System
from fallgui.core.units import Quantity
from fallgui.play.state import PlayState
from fallgui.qt.charts.drop_view import DropView
from fallgui.report.drop import Fallers, Threshold, drop_of, thresholds_of


class LiveDrop(DropView):
    def __init__(self, play: PlayState, system: System[Any]) -> None:
        super().__init__()
        self._play, self._system = play, system
        self._thresholds: tuple[Threshold, ...] = ()
        self.dragged.connect(self._set_the_height)
        self.released.connect(play.settle)
        self.hide()

    def refresh(self, fallers: Fallers, *, marks: bool) -> None:
        """Redraws the drop. Its thresholds need a curve for each faller, so they are updated only if `marks` is set."""
        if self.parentWidget() and self.isVisibleTo(self.window()):
            system, units = self._system, self._play.situation.units
            if marks:
                self._thresholds = thresholds_of(system, fallers, units, self._play.plans)
            self.show_drop(drop_of(system, fallers, units)._replace(thresholds=self._thresholds))

    def _set_the_height(self, height: Quantity) -> None:
        with suppress(InputError):  # it is past the limit
            self._play.set_height(self._system.declared["height"].read(str(height), self._system.scale))
