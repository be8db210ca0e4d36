"""A system's odds along its axis."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fallgui.analysis.plan_cache import Watched, axis_of, course_of, table_along
from fallgui.core.figure import Line
from fallgui.core.numbers import Exact
from fallgui.core.odds import RESULTS
from fallgui.core.system import System

MOST_POINTS = 320


class Curve(NamedTuple):
    """One victim's odds at each x, in the axis's own unit. NaN where the dice are past their limit."""

    x: Line
    mean: Line
    low: Line  # the 5th percentile
    high: Line  # the 95th
    chances: dict[str, Line]
    faded: NDArray[np.bool_]  # where the result rests on a rebuilt or extended table


@lru_cache(maxsize=32)
def grid(end: int, log_from: int = 0) -> Sequence[int]:
    """Whole points up to `end`. Linear ones are round, so that a rule's steps fall on them."""
    if log_from:
        return tuple(np.unique(np.geomspace(log_from, end, 160).round().astype(int)).tolist())
    step = next(n * 10**power for power in range(12) for n in (1, 2, 5) if end <= MOST_POINTS * n * 10**power)
    return range(0, end + step, step)


def curves(system: System[Any], inputs: Any, xs: Sequence[Exact]) -> dict[str, Curve]:
    """A curve for each victim. `xs` is a range or a tuple."""
    axis, course, watched = axis_of(system), course_of(system, inputs, xs), Watched(inputs)
    found = {}
    for role, victim in system.victims(watched).items():
        rows = table_along(course, role, victim)[course.which]
        if axis.name in vars(watched):  # the victim's fate itself changes along the axis
            for place, x in enumerate(xs):
                there = system.victims(axis.at(inputs, x))[role]
                rows[place] = table_along(course, role, there)[course.which[place]]
        mean, low, high, *chances = rows.T
        found[role] = Curve(_line(xs), mean, low, high, dict(zip(RESULTS, chances, strict=True)), course.faded)
    return found


@lru_cache(maxsize=32)
def _line(xs: Sequence[Exact]) -> Line:
    return np.array(xs, dtype=float)


def first_curve(system: System[Any], inputs: Any, xs: Sequence[Exact]) -> Curve:
    """The curve of the one who falls or runs."""
    return next(iter(curves(system, inputs, xs).values()))
