"""What a rule hands back: an amount of damage and conditions for each victim."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from fallgui.core.dice import NO_DICE, Dice

# An int when dice are rolled, and an array of every possible total when odds are worked out.
# The same arithmetic serves both, which no static type can say.
Points = Any


class Condition(StrEnum):
    DOWN = "down"
    DEAD = "dead"
    PRONE = "prone"
    STUNNED = "stunned"
    BROKEN_BONES = "broken-bones"
    STAGGERED = "staggered"
    INACTIVE = "inactive"


Conditions = frozenset[Condition]
UNHARMED: Conditions = frozenset()
DOWN = frozenset({Condition.DOWN})
DEAD = frozenset({Condition.DOWN, Condition.DEAD})
PRONE = frozenset({Condition.PRONE})
STUNNED = frozenset({Condition.STUNNED})
BROKEN_BONES = frozenset({Condition.BROKEN_BONES})
STAGGERED = frozenset({Condition.STAGGERED})
INACTIVE = frozenset({Condition.INACTIVE})


class Adjustment(NamedTuple):
    why: str
    work: Callable[..., Points]
    terms: tuple[int, ...]

    def of(self, total: Points) -> Points:
        return np.maximum(self.work(total, *self.terms), 0)


class Amount(NamedTuple):
    """A roll, never below 0, and what is then done to its total."""

    dice: Dice = NO_DICE
    rolled: int | None = None  # None where the total is left open, to stand for all of them
    changes: tuple[Adjustment, ...] = ()

    def then(self, why: str, work: Callable[..., Points], *terms: int) -> "Amount":
        """`work(total, *terms)` must be a module-level function, since amounts are cache keys."""
        return Amount(self.dice, self.rolled, (*self.changes, Adjustment(why, work, terms)))

    def share(self, why: str, numerator: int, denominator: int) -> "Amount":
        """Rounded down."""
        return self.then(why, _share, numerator, denominator)

    def divided_up(self, why: str, divisor: int) -> "Amount":
        return self.then(why, _divided_up, divisor)

    def minus(self, why: str, points: int) -> "Amount":
        return self.then(why, np.subtract, points)

    def at_least(self, why: str, points: int) -> "Amount":
        return self.then(why, np.maximum, points)

    def of(self, roll: Points) -> Points:
        """What a roll, or each of an array of rolls, comes to."""
        total = np.maximum(roll, 0)
        for change in self.changes:
            total = change.of(total)
        return total


def _share(total: Points, numerator: int, denominator: int) -> Points:
    return total * numerator // denominator


def _divided_up(total: Points, divisor: int) -> Points:
    return -(-total // divisor)


NOTHING = Amount()


class Harm(NamedTuple):
    """What reaches one victim. `conditions` are those that do not depend on the damage's total."""

    damage: Amount = NOTHING
    conditions: Conditions = UNHARMED
    nonlethal: Amount = NOTHING


Outcome = dict[str, Harm]


class Body(NamedTuple):
    hp: int
    max_hp: int
    temp_hp: int = 0


class Hit(NamedTuple):
    """Damage as it meets a body."""

    body: Body
    damage: Points
    nonlethal: int = 0

    @property
    def hp(self) -> Points:
        """HP afterwards, below 0 if it comes to that. Temporary HP are lost first."""
        return self.body.hp - np.maximum(self.damage - self.body.temp_hp, 0)

    @property
    def temp_hp(self) -> Points:
        return np.maximum(self.body.temp_hp - self.damage, 0)
