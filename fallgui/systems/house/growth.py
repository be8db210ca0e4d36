"""How a rule turns a distance into dice. All of it is exact: 1.99 m is not a full 2 m."""

import math
from bisect import bisect_left, bisect_right
from fractions import Fraction

from fallgui.core.dice import NO_DICE, Dice
from fallgui.core.numbers import Exact, decimal, exact, nearest
from fallgui.systems.house.rule import HouseRule, feet


class Growth:
    """Distances are in feet, with the free distance already taken off."""

    def __init__(self, rule: HouseRule) -> None:
        self._rule = rule
        self._step = feet(rule.step)
        self._heights = [feet(row.height) for row in rule.table]

    def dice(self, distance: Exact) -> Dice:
        if self._rule.growth == "table":
            row = self.row(distance)
            return self._rule.table[row].dice if row >= 0 else NO_DICE
        return self._rule.dice.repeated(self.times(self.steps(distance)))

    def row(self, distance: Exact) -> int:
        """The table's row, or -1 for a fall short of the first."""
        return bisect_right(self._heights, distance) - 1

    def steps(self, distance: Exact) -> int:
        # Whole numbers throughout, which are many times faster than Fraction along a curve.
        over = distance.denominator * self._step.numerator
        whole, part = divmod(max(distance.numerator, 0) * self._step.denominator, over)
        return whole + {"down": False, "nearest": 2 * part >= over, "up": part > 0}[self._rule.rounding]

    def times(self, steps: int) -> int:
        """How many times the dice are rolled."""
        rule, times = self._rule, steps
        if rule.growth == "cumulative":
            times = steps * (steps + 1) // 2
        elif rule.growth == "velocity":
            times = nearest(decimal(steps).sqrt()) if rule.rounding == "nearest" else math.isqrt(steps)
            times += rule.rounding == "up" and times * times < steps
        return min(times, rule.cap or times)

    def steps_for(self, times: int) -> int:
        """The fewest steps at which the dice are rolled that often."""
        return bisect_left(range(times * times + 1), times, key=self.times)

    @property
    def cap(self) -> Exact | None:
        """A distance from which the dice grow no more: a whole number of steps, or the last row."""
        if self._rule.growth == "table":
            return self._heights[-1]
        return exact(self.steps_for(self._rule.cap) * self._step) if self._rule.cap else None

    @property
    def step(self) -> Exact:
        """For a table, the longest step that lands on every row."""
        if self._rule.growth != "table":
            return self._step
        over = math.lcm(*(height.denominator for height in self._heights))
        return max(exact(Fraction(math.gcd(*(int(height * over) for height in self._heights)), over)), 1)
