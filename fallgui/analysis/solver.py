"""From a chance back to a height. Curves can fall as height rises, so everything here scans."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from fallgui.analysis.plan_cache import Course, axis_of, course_of, table_along
from fallgui.core.dice_table import Victim
from fallgui.core.errors import InputError
from fallgui.core.figure import Line
from fallgui.core.odds import NEARLY_CERTAIN, RESULTS
from fallgui.core.system import System

FARTHEST = 10_000  # in the system's own unit
# Most answers lie low, and the scan stops with the stretch that holds one.
_STRETCHES = [range(*ends) for ends in pairwise((0, 41, 101, 301, 1001, 3001, FARTHEST + 1))]
_TOLERANCE = 1e-12


class Danger(NamedTuple):
    """The heights at which one creature's luck turns. None is never."""

    can_go_down: int | None
    likely_down: int | None
    can_die: int | None


def anyone(chances: Sequence[Line]) -> Line:
    """The chance that at least one of them suffers it, on separate rolls."""
    each = np.array(chances)
    with np.errstate(divide="ignore"):
        some = np.abs(np.expm1(np.log1p(-each).sum(axis=0)))
    return np.where((each == 1).any(axis=0), 1.0, np.minimum(some, NEARLY_CERTAIN))


def highest_within(system: System[Any], party: Sequence[Any], result: str, limit: float) -> int | None:
    """The greatest height up to which anyone's chance never passes the limit.

    None if it is not passed by FARTHEST, and -1 if it is passed at 0.
    """
    first = _first(system, party, result, min(limit * (1 + _TOLERANCE), NEARLY_CERTAIN) if limit < 1 else 1)
    return None if first is None else first - 1


def lowest_reaching(system: System[Any], party: Sequence[Any], result: str, least: float) -> int | None:
    """The first height at which anyone's chance is at least this, or None if there is none."""
    return _first(system, party, result, NEARLY_CERTAIN if least == 1 else least * (1 - _TOLERANCE) if least else -1)


def danger(system: System[Any], inputs: Any) -> Danger:
    return Danger(
        _first(system, [inputs], "down", 0),
        _first(system, [inputs], "down", 0.5 + _TOLERANCE),
        _first(system, [inputs], "dead", 0),
    )


def _first(system: System[Any], party: Sequence[Any], result: str, above: float) -> int | None:
    if not system.falls:
        raise InputError(f"{system.title} has no damage by height. Choose a falling system.", "system")
    if not party:
        raise InputError("The party is empty. It takes at least one creature.", "party")
    if above >= 1:
        return None
    for heights, chances in _scan(system, party, result):
        passed = np.flatnonzero(~(chances <= above))
        if len(passed):
            if np.isnan(chances[passed[0]]):
                # A curve leaves a gap where the dice are past their limit; asking again names the limit.
                for inputs in party:
                    system.odds(axis_of(system).at(inputs, heights[passed[0]]))
            return heights[int(passed[0])]
    return None


def _scan(system: System[Any], party: Sequence[Any], result: str) -> Iterator[tuple[range, Line]]:
    column = RESULTS.index(result)
    role = next(iter(system.victims(party[0])))
    fallers = [(inputs, system.victims(inputs)[role]) for inputs in party]
    for heights in _STRETCHES:
        alike: dict[Course, list[Victim]] = {}
        for inputs, victim in fallers:
            alike.setdefault(course_of(system, inputs, heights), []).append(victim)
        groups = [
            anyone([table_along(course, role, victim)[:, 3 + column] for victim in victims])[course.which]
            for course, victims in alike.items()
        ]
        yield heights, anyone(groups)
