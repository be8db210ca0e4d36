"""A rule's plans along its axis, and the odds that come of them, kept so that a slider need not work them out again.

Whoever draws curves owns a cache. The window has one for as long as it is open, and a command makes its own.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from fallgui.core.axis import Axis
from fallgui.core.damage import damages_of
from fallgui.core.distribution import Chances
from fallgui.core.errors import InputError
from fallgui.core.figure import Figure
from fallgui.core.numbers import Exact
from fallgui.core.odds import chances_of
from fallgui.core.stage_odds import means_and_bands
from fallgui.core.stages import Stages
from fallgui.core.system import System
from fallgui.core.victim import Victim

Kept = TypeVar("Kept")

MOST_PLANS = 256  # sets of them, each for a whole axis
MOST_TABLES = 128
DAMAGE_COLUMNS = 3  # of a table: the mean, and the two ends of the band


def axis_of(system: System[Any]) -> Axis:
    if system.axis is None:
        raise InputError(f"{system.title} deals no damage.", "system")
    return system.axis


class Plans:
    """The distinct plans along an axis. Most rules have far fewer than there are points."""

    def __init__(self, system: System[Any], planned: Any, xs: Sequence[Exact]) -> None:
        axis = axis_of(system)
        points = [axis.at(planned, x) for x in xs]
        places: dict[tuple[type, Hashable], int] = {}
        which = [places.setdefault((type(plan), plan), len(places)) for plan in map(system.plan, points)]
        self.distinct = [plan for _, plan in places]
        self.which = np.array(which, dtype=np.int32)  # the plan at each point
        self.faded = np.array([bool(system.caveat(point)) for point in points], dtype=np.bool_)


class Along(NamedTuple):
    """One victim's odds along an axis. `table[which]` has a row for each point."""

    table: Chances  # DAMAGE_COLUMNS, and then each of the game's results; NaN where the dice are past their limit
    which: NDArray[np.int32]
    faded: NDArray[np.bool_]


class PlanCache:
    def __init__(self) -> None:
        self._plans: dict[Hashable, Plans] = {}
        self._tables: dict[Hashable, Chances] = {}
        self._fixed_charts: dict[System[Any], tuple[Figure, ...]] = {}

    def clear(self) -> None:
        for kept in (self._plans, self._tables, self._fixed_charts):
            kept.clear()

    def along(self, system: System[Any], inputs: Any, xs: Sequence[Exact], role: str) -> Along:
        """`xs` is a range or a tuple."""
        axis, planned = axis_of(system), system.for_plan(inputs)
        # Plans serve all inputs that agree on what `plan` is given, wherever they lie on the axis.
        key = system, xs, *(value for name, value in vars(planned).items() if name != axis.name)
        plans = recall_or_make(self._plans, key, MOST_PLANS, lambda: Plans(system, planned, xs))
        if system.victims_read_axis(inputs):
            victims: dict[Victim, int] = {}
            piece: Any = [victims.setdefault(system.victims(axis.at(inputs, x))[role], len(victims)) for x in xs]
            pieces = [(victim, system.stages(inputs, role)) for victim in victims]
        else:
            victim, starts = system.victims_of(inputs)[role], system.hazards.change_at(inputs)
            if len(starts) == 1:
                table = self._table(system, plans, role, victim, system.stages(inputs, role))
                return Along(table, plans.which, plans.faded)
            piece = np.searchsorted(np.array(starts, dtype=float), np.array(xs, dtype=float), side="right") - 1
            pieces = [(victim, system.stages(axis.at(inputs, x), role)) for x in starts]
        table = np.concatenate([self._table(system, plans, role, *each) for each in pieces])
        return Along(table, plans.which + len(plans.distinct) * np.array(piece, dtype=np.int32), plans.faded)

    def fixed_charts(self, system: System[Any]) -> tuple[Figure, ...]:
        if system not in self._fixed_charts:
            self._fixed_charts[system] = system.fixed_charts()
        return self._fixed_charts[system]

    def _table(self, system: System[Any], plans: Plans, role: str, victim: Victim, stages: Stages) -> Chances:
        key = plans, role, victim, stages
        return recall_or_make(self._tables, key, MOST_TABLES, lambda: _table(system, *key))


def recall_or_make(store: dict[Hashable, Kept], key: Hashable, most: int, make: Callable[[], Kept]) -> Kept:
    """What was used longest ago makes room."""
    found = store.pop(key, None)
    store[key] = found = make() if found is None else found
    if len(store) > most:
        del store[next(iter(store))]
    return found


def _table(system: System[Any], plans: Plans, role: str, victim: Victim, stages: Stages) -> Chances:
    damages, resolve, roles = {}, system.resolve, system.roles
    for place, plan in enumerate(plans.distinct):
        try:
            damages[place] = damages_of(resolve, plan, roles)[role]
        except InputError:
            continue
    table = np.full((len(plans.distinct), DAMAGE_COLUMNS + len(system.sheet.results)), np.nan)
    if damages:
        table[list(damages), :DAMAGE_COLUMNS] = means_and_bands(list(damages.values()), stages)
        table[list(damages), DAMAGE_COLUMNS:] = chances_of(damages.values(), victim, system.sheet.results, stages)
    return table
