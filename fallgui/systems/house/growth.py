"""How a rule turns a distance into dice: by steps, or by its table."""

import math
from bisect import bisect_right
from fractions import Fraction

from fallgui.core.dice import NO_DICE, Dice, Steps
from fallgui.core.numbers import Exact, exact
from fallgui.systems.house.bases import BASES, changed_steps
from fallgui.systems.house.rule import HouseRule, feet


class Growth:
    """A rule's dice for each distance, which is in feet with the free distance already taken off.

    If `dice` are given, they are one size's dice and stand in for the rule's.
    """

    def __init__(self, rule: HouseRule, dice: Dice | None = None) -> None:
        base = BASES[rule.base].steps if rule.base else None
        harmless = base.harmless if base else 0
        capped_past = base.capped_past if base and {*changed_steps(rule)} <= {"dice"} else None
        own = dice or rule.dice, feet(rule.step), rule.cap, rule.growth, rule.rounding
        self.steps = Steps(*own, harmless, capped_past)
        self._table = rule.table
        self._heights = [feet(row.height) for row in rule.table]

    def dice(self, distance: Exact) -> Dice:
        if not self._table:
            return self.steps.dice_for(distance)
        row = self.row(distance)
        return self._table[row].dice if row >= 0 else NO_DICE

    def row(self, distance: Exact) -> int:
        """Returns the index of the table's row for a distance, or -1 for a fall that does not reach one."""
        return bisect_right(self._heights, distance) - 1 if distance > self.steps.harmless else -1

    @property
    def cap(self) -> Exact | None:
        """Returns the distance from which the dice grow no more: a whole number of steps, or the last row's height."""
        if self._table:
            return self._heights[-1]
        return exact(self.steps.steps_for(self.steps.cap) * self.steps.step) if self.steps.cap else None

    @property
    def step(self) -> Exact:
        """Returns the rule's step in feet. For a table, it is the longest step that lands on every row."""
        if not self._table:
            return self.steps.step
        over = math.lcm(*(height.denominator for height in self._heights))
        return max(exact(Fraction(math.gcd(*(int(height * over) for height in self._heights)), over)), 1)
