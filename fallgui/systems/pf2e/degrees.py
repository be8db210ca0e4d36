"""Pathfinder 2e's four degrees of success, and what each leaves of some damage."""

from functools import lru_cache

import numpy as np

from fallgui.core.creatures.harm import NO_MARKS, Marks
from fallgui.core.creatures.saves import Portion, portion
from fallgui.core.dice import (
    CRITICAL_FAIL,
    CRITICAL_PASS,
    FAIL,
    NOTHING,
    PASS,
    Defence,
    Degree,
    GradedCheck,
    Points,
    graded_d20,
)

CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS = DEGREES = (
    Degree("critical failure", CRITICAL_FAIL, good=False),
    Degree("failure", FAIL, good=False),
    Degree("success", PASS, good=True),
    Degree("critical success", CRITICAL_PASS, good=True),
)
OF_AN_ATTACK = (
    Degree("critical miss", CRITICAL_FAIL, good=True),
    Degree("miss", FAIL, good=True),
    Degree("hit", PASS, good=False),
    Degree("critical hit", CRITICAL_PASS, good=False),
)


def place_of(face: int, bonus: int, dc: int) -> int:
    """Returns the degree that a face of the d20 gives, from 0 for a critical failure to 3."""
    total = face + bonus
    place = 3 if total >= dc + 10 else 2 if total >= dc else 1 if total > dc - 10 else 0
    return min(max(place + (face == 20) - (face == 1), 0), 3)


@lru_cache(maxsize=256)
def against(dc: int, bonus: int, label: str, degrees: tuple[Degree, ...] = DEGREES) -> GradedCheck:
    return graded_d20(label, degrees, [degrees[place_of(face, bonus, dc)] for face in range(1, 21)], bonus)


def _halved(total: Points, times: int) -> Points:
    return np.maximum(total // 2**times, np.minimum(total, 1))  # halving leaves 1 as 1


def scaled(why: str, doublings: int | None, *, lands: bool, marks: Marks = NO_MARKS) -> Portion:
    """Returns a portion that doubles the damage that many times, or halves it if that is negative. None leaves none."""
    if doublings is not None and doublings < 0:
        return Portion(lands, Defence(NOTHING.then(why, _halved, -doublings).adjustments), marks)
    return portion(why, 0 if doublings is None else 2 << doublings, lands=lands)._replace(marks=marks)
