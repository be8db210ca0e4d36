"""Checks and contests, and the chance that each is made."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from fallgui.core.dice.amount import Points
from fallgui.core.dice.distribution import NEARLY_CERTAIN, distribution
from fallgui.core.dice.pools import D20, THREE_D6, Dice, Pool
from fallgui.core.errors import RuleError

NO_ROLL = "no roll needed"
# The targets that leave room for the rolls which always fail and always succeed.
_NATURALS = {D20: (2, 20), THREE_D6: (4, 16)}


class Highest(NamedTuple):
    """Different kinds of dice of which only the highest counts, such as a trait die and a wild die."""

    pools: tuple[Pool, ...]

    def __str__(self) -> str:
        return " or ".join(map(str, self.pools))


class Check(NamedTuple):
    """Dice that must show `target` or more, or with `under`, `target` or less. Any bonus is already counted."""

    label: str
    dice: Pool | Highest
    target: Points
    under: bool
    hazard: bool = False  # meeting the target is the bad result, as with a chance of broken bones
    bonus: int | None = None  # the one that `target` counts, so that a total can be given and shown with it
    excuse: str = NO_ROLL  # why it is not rolled, if it cannot succeed or cannot fail

    @property
    def pools(self) -> tuple[Pool, ...]:
        return self.dice.pools if isinstance(self.dice, Highest) else (self.dice,)

    @property
    def dc(self) -> Points:
        """Returns the number that the dice and the bonus together must meet."""
        return self.target + (self.bonus or 0)

    def met_by(self, total: int) -> bool:
        return bool(total <= self.target if self.under else total >= self.target)

    def chance(self) -> Any:
        """Returns the chance of meeting the target, or an array of chances for an array of targets.

        A chance is 0 or 1 only where no roll is needed.
        """
        first, at_most = _at_most(self.pools)
        place = (self.target if self.under else self.target - 1) - first
        chance: Any
        if isinstance(place, np.ndarray):
            chance = np.take(at_most, place, mode="clip")
        else:
            chance = at_most[min(max(place, 0), len(at_most) - 1)]
        return chance if self.under else 1 - chance


def make_check(
    label: str,
    dice: Pool | Highest,
    *,
    at_least: Points = None,
    at_most: Points = None,
    bonus: int | None = None,
    naturals: bool = False,
    hazard: bool = False,
) -> Check:
    """Builds a check of dice + bonus against `at_least` or `at_most`. The dice may explode, or keep their highest.

    With `naturals`, a d20's 1 fails and its 20 succeeds, and on 3d6, 17 and 18 fail while 3 and 4 succeed.
    """
    under = at_least is None
    target = (at_most if under else at_least) - (bonus or 0)
    if naturals:
        low, high = _naturals(dice)
        if isinstance(target, np.ndarray):
            target = np.clip(target, low, high)
        elif not low <= target <= high:  # only a natural decides it, so the bonus does not come into it
            target, bonus = min(max(target, low), high), None
    return Check(label, dice, target, under, hazard, bonus)


def _naturals(dice: Pool | Highest) -> tuple[int, int]:
    counted = dice._replace(number=dice.counted, keep=0) if isinstance(dice, Pool) else None
    if counted not in _NATURALS:
        raise RuleError(f"Only a d20 and 3d6 have naturals, and {dice} has none.")
    return _NATURALS[counted]


class Contest(NamedTuple):
    """An opposed roll, in which a die + `bonus` must beat the defender's die + `against`.

    The defender keeps the better of two dice if `edge` is positive, and the worse if it is negative.
    """

    label: str
    bonus: int
    defence: str
    against: int
    edge: int = 0
    sides: int = 20
    wins_ties: bool = False

    def wins(self) -> tuple[int, int]:
        """Returns how many of the ways that the dice can fall are wins, and how many ways there are in all."""
        sides, margin = self.sides, self.bonus - self.against - (0 if self.wins_ties else 1)
        beaten = [min(sides, max(0, face + margin)) for face in range(1, sides + 1)]
        if self.edge > 0:
            return sum(faces * faces for faces in beaten), sides**3
        if self.edge < 0:
            return sum(sides**2 - (sides - faces) ** 2 for faces in beaten), sides**3
        return sum(beaten), sides**2


@lru_cache
def _at_most(pools: tuple[Pool, ...]) -> tuple[int, list[float]]:
    """Returns the greatest total that is too low to be rolled, and a list of chances that starts at that total.

    Each is the chance that the highest of the pools shows that total or less.
    """
    each = [distribution(Dice((pool,))) for pool in pools]
    first, last = max(one.low for one in each) - 1, max(one.high for one in each)
    between = np.arange(first + 1, last)
    chances = np.prod([np.take(one.chances.cumsum(), between - one.low, mode="clip") for one in each], axis=0)
    # Counting the ways that the dice can fall takes out the rounding, so that 10 faces in 20 are exactly a half.
    ways = math.prod(pool.sides ** (pool.number * pool.repeats * (pool.extra + 1)) for pool in pools)
    if ways < 10**12:
        chances = np.round(chances * ways) / ways
    return first, [0.0, *np.clip(chances, 1 - NEARLY_CERTAIN, NEARLY_CERTAIN).tolist(), 1.0]
