"""The GURPS Size and Speed/Range Table: 1, 1.5, 2, 3, 5, 7, and tens of those without end. 2 is step 0."""

import math
from fractions import Fraction

from fallgui.core.numbers import Exact, exact

_CYCLE = (1, Fraction(3, 2), 2, 3, 5, 7)


def value_at(step: int) -> Exact:
    power, place = divmod(step + 2, 6)
    return exact(_CYCLE[place] * 10**power if power >= 0 else Fraction(_CYCLE[place], 10**-power))


def step_up(value: Exact) -> int:
    """Returns the step of the first row that is not below the value."""
    step = math.floor(6 * math.log10(value)) - 3
    while value_at(step) < value:
        step += 1
    return step


def nearest_step(value: Exact) -> int:
    """Returns the step of the row that is nearest to the value by plain difference. A tie goes up."""
    above = step_up(value)
    return above if value_at(above) - value <= value - value_at(above - 1) else above - 1
