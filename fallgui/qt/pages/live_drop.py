"""The drawing of the drop, joined to the state of play."""

from contextlib import suppress

from fallgui.analysis.plan_cache import PlanCache
from fallgui.core.errors import InputError
from fallgui.core.rules import System
from fallgui.core.units import Quantity
from fallgui.play.play import Play
from fallgui.play.state.snapshot import Crowd
from fallgui.qt.charts.drop_view import DropView
from fallgui.qt.pages.crowd_work import CrowdWork
from fallgui.report.drop import Drop, Threshold, drop_of, thresholds_of

MOST_FOR_MARKS, MOST_FOR_LANES = 8, 24  # kinds of faller that are worked out on the window's own thread


class LiveDrop(DropView):
    def __init__(self, play: Play, system: System) -> None:
        super().__init__()
        self._play, self._system = play, system
        self._thresholds: tuple[Threshold, ...] = ()
        self._marked: Crowd | None = None  # whose thresholds those are
        self.work = CrowdWork(self, _whole_drop)
        self.dragged.connect(self._set_the_height)
        self.released.connect(play.settle)
        self.hide()

    def refresh(self, crowd: Crowd, *, marks: bool) -> None:
        """Redraws the drop. Call it again on `work.done`.

        Its thresholds need a curve for each kind of faller, so a few kinds' are updated only if `marks` is set.
        """
        if not (self.parentWidget() and self.isVisibleTo(self.window())):
            return
        if len(crowd.kinds) > MOST_FOR_MARKS:
            self.show_drop(self._for_many(crowd))
            return
        self.work.forget()
        fallers = crowd.fallers()
        if marks:
            self._thresholds, self._marked = thresholds_of(self._system, fallers, crowd.units, self._play.plans), crowd
        self.show_drop(drop_of(self._system, fallers, crowd.units)._replace(thresholds=self._thresholds))

    def _for_many(self, crowd: Crowd) -> Drop:
        """Returns the whole drop if that is ready, and otherwise as much of it as is known to hold for everyone."""
        with suppress(InputError):  # the answer shows it
            if drop := self.work.result_for(crowd, dragging=self._play.situation.dragging):
                self._thresholds, self._marked = drop.thresholds, crowd
                return drop
        if len(crowd.kinds) <= MOST_FOR_LANES:
            drop = drop_of(self._system, crowd.fallers(), crowd.units)
        else:
            drop = drop_of(self._system, [("", crowd.kinds[0].inputs)], crowd.units)._replace(lanes=(), pace="")
        still_hold = self._marked and self._marked.at_any_height() == crowd.at_any_height()
        return drop._replace(thresholds=self._thresholds) if still_hold else drop

    def _set_the_height(self, height: Quantity) -> None:
        with suppress(InputError):  # it is past the limit
            self._play.set_height(self._system.declared["height"].read(str(height), self._system.scale))


def _whole_drop(crowd: Crowd) -> Drop:
    system, fallers = crowd.system, crowd.fallers()
    cache = PlanCache()  # its own, or a crowd's curves would push the chart's out of the window's
    return drop_of(system, fallers, crowd.units)._replace(thresholds=thresholds_of(system, fallers, crowd.units, cache))
