"""Dice by the step, as most games count a fall. All of it is exact: 1.99 m is not a full 2 m."""

import math
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from fallgui.core.dice.pools import Dice
from fallgui.core.numbers import Exact, decimal, nearest

_repeated = lru_cache(maxsize=1024)(Dice.repeated)  # a curve asks at every foot


def cumulative(steps: int) -> int:
    """Returns the sum of the numbers from 1 to `steps`, which goes 1, 3, 6, 10…"""
    return steps * (steps + 1) // 2


class Steps(NamedTuple):
    dice: Dice  # or flat points
    step: Exact = 10  # in feet
    cap: int | None = None  # the most times that the dice are rolled
    growth: str = "linear"  # or cumulative, or velocity, which is the square root
    rounding: str = "down"  # or nearest, or up
    harmless: Exact = 0  # a fall of no more than this does nothing
    capped_past: Exact | None = None  # a fall of more than this takes the cap at once

    def dice_for(self, feet: Exact) -> Dice:
        return _repeated(self.dice, self.times_for(feet))

    def times_for(self, feet: Exact) -> int:
        """Returns how many times the dice are rolled for a fall of that many feet."""
        if self.cap and self.capped_past and feet > self.capped_past:
            return self.cap
        return self.times(self.steps_in(feet)) if feet > self.harmless else 0

    def steps_in(self, feet: Exact) -> int:
        # Whole numbers throughout, which are many times faster than Fraction along a curve.
        over = feet.denominator * self.step.numerator
        whole, part = divmod(max(feet.numerator, 0) * self.step.denominator, over)
        if self.rounding == "down":
            return whole
        return whole + (part > 0 if self.rounding == "up" else 2 * part >= over)

    def times(self, steps: int) -> int:
        times = steps
        if self.growth == "cumulative":
            times = cumulative(steps)
        elif self.growth == "velocity":
            times = nearest(decimal(steps).sqrt()) if self.rounding == "nearest" else math.isqrt(steps)
            times += self.rounding == "up" and times * times < steps
        return min(times, self.cap or times)

    def steps_for(self, times: int) -> int:
        """Returns the fewest steps at which the dice are rolled at least that many times."""
        return bisect_left(range(times * times + 1), times, key=self.times)
