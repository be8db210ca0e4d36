"""A system's odds along its axis."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fallgui.analysis.plan_cache import PlanCache
from fallgui.core.chart import Line
from fallgui.core.creatures.harm import DEAD, DOWN
from fallgui.core.numbers import Exact
from fallgui.core.rules import AnyFall, System

MOST_POINTS = 320
FARTHEST = 10_000  # that any search for a height goes, in the system's own unit
TOLERANCE = 1e-12  # for the rounding in a chance


class Curve(NamedTuple):
    """One victim's odds at each x, in the axis's own unit. They are NaN where the dice are past their limit."""

    x: Line
    mean: Line
    low: Line  # the 5th percentile
    high: Line  # the 95th
    chances: dict[str, Line]
    faded: NDArray[np.bool_]  # where the result rests on a rebuilt or extended table


def grid(end: int, log_from: int = 0) -> Sequence[int]:
    """Returns whole-number points up to `end`. On a linear axis they are round, so that a rule's steps fall on them."""
    if log_from:
        return tuple(np.unique(np.geomspace(log_from, end, 160).round().astype(int)).tolist())
    step = next(n * 10**power for power in range(12) for n in (1, 2, 5) if end <= MOST_POINTS * n * 10**power)
    return range(0, end + step, step)


def curve_of(system: System, inputs: AnyFall, xs: Sequence[Exact], cache: PlanCache, role: str = "") -> Curve:
    """Returns the subject's curve, or that of another role if one is named. `xs` must be a range or a tuple."""
    table, which, faded = cache.along(system, inputs, xs, role or system.subject)
    mean, low, high, *chances = table[which].T
    by_result = dict(zip(system.results(inputs), chances, strict=True))
    return Curve(np.array(xs, dtype=float), mean, low, high, by_result, faded)


def curves(system: System, inputs: AnyFall, xs: Sequence[Exact], cache: PlanCache) -> dict[str, Curve]:
    """Returns each victim's curve, keyed by its role."""
    roles = system.victims_of(inputs) or system.roles  # with no victims, `curve_of` says that there is no damage
    return {role: curve_of(system, inputs, xs, cache, role) for role in roles}


def first_heights(system: System, inputs: AnyFall, end: int, cache: PlanCache) -> tuple[int | None, int | None]:
    """Returns the first heights at which the creature is likely to go down and at which it can die.

    Each is None if it is not reached by `end`. It scans the same points as a chart does.
    """
    heights = grid(min(end, FARTHEST))

    def first(result: str, above: float) -> int | None:
        passed = np.flatnonzero(curve_of(system, inputs, heights, cache).chances[result] > above)
        if not len(passed):
            return None
        between = range(heights[max(passed[0] - 1, 0)] + 1, heights[passed[0]])
        if between and len(sooner := np.flatnonzero(curve_of(system, inputs, between, cache).chances[result] > above)):
            return between[int(sooner[0])]
        return heights[int(passed[0])]

    return first(DOWN.name, 0.5 + TOLERANCE), first(DEAD.name, 0)
