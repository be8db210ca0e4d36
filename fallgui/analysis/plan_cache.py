"""A rule's plan at every point of its axis, worked out once for all the inputs that it cannot tell apart."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from fallgui.core.dice_table import Victim
from fallgui.core.distribution import Chances
from fallgui.core.errors import InputError
from fallgui.core.numbers import Exact
from fallgui.core.odds import RESULTS, Damage, chances_of, damage_of
from fallgui.core.system import Axis, System

_MOST_KEPT = 64  # courses of one system


class Watched:
    """Stands in for some inputs. It holds only those that have been asked for.

    A property of the inputs is worked out once for the whole curve, so it must not depend on the axis.
    """

    __slots__ = ("__dict__", "_inputs")
    __hash__ = None  # type: ignore[assignment]  # its height changes, so it must never be a cache key

    def __init__(self, inputs: Any) -> None:
        self._inputs = inputs

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(self._inputs, name))


def axis_of(system: System[Any]) -> Axis:
    if system.axis is None:
        raise InputError(f"{system.title} deals no damage.", "system")
    return system.axis


class Course:
    def __init__(self, system: System[Any], inputs: Any, xs: Sequence[Exact]) -> None:
        self._resolve, axis, watched = system.resolve, axis_of(system), Watched(inputs)
        self.read = read = vars(watched)  # whoever agrees on these inputs has the same course
        plans: dict[Hashable, int] = {}
        which, faded = [], []
        for x in [axis.setting(watched, x) for x in xs] if axis.setting else xs:
            read[axis.name] = x
            which.append(plans.setdefault(system.plan(watched), len(plans)))
            faded.append(bool(system.caveat(watched)))
        read.pop(axis.name, None)
        self._plans = list(plans)
        self.which = np.array(which, dtype=np.int32)  # the plan at each point
        self.faded = np.array(faded, dtype=np.bool_)

    def table(self, role: str, victim: Victim) -> Chances:
        """A row for each plan: the mean, the band's two ends, and then each of RESULTS.

        NaN where the dice are past their limit.
        """
        damages: list[Damage | None] = []
        for plan in self._plans:
            try:
                damages.append(damage_of(self._resolve, plan, role))
            except InputError:
                damages.append(None)
        return _table(tuple(damages), victim)


table_along = lru_cache(maxsize=128)(Course.table)


@lru_cache(maxsize=8)
def _table(damages: tuple[Damage | None, ...], victim: Victim) -> Chances:
    """Kept because a slider of one victim's leaves the other's damage as it was."""
    table = np.full((len(damages), 3 + len(RESULTS)), np.nan)
    if known := {place: damage for place, damage in enumerate(damages) if damage}:
        table[list(known), :3] = [(damage.mean, *damage.band) for damage in known.values()]
        table[list(known), 3:] = chances_of(known.values(), victim)
    return table


def course_of(system: System[Any], inputs: Any, xs: Sequence[Exact]) -> Course:
    """`xs` is a range or a tuple."""
    known = _known(system, xs)
    for names, courses in known.items():
        if course := courses.get(tuple(getattr(inputs, name) for name in names)):
            return course
    course = Course(system, inputs, xs)
    courses = known.setdefault(tuple(course.read), {})
    if len(courses) >= _MOST_KEPT:
        del courses[next(iter(courses))]
    courses[tuple(course.read.values())] = course
    return course


@lru_cache(maxsize=32)
def _known(system: System[Any], xs: Sequence[Exact]) -> dict[tuple[str, ...], dict[tuple[Any, ...], Course]]:
    """By the names of the inputs that the rule read, and then by their values."""
    return {}
