"""The dice table that a rule asks for each check and roll.

A rule is written once against `DiceTable`. `Rolling` throws dice for it and `Enumerating` replays it
down every branch, so a roll and the odds cannot disagree.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

import numpy as np

from fallgui.core.amount import Amount, Points
from fallgui.core.checks import Check, Contest, Highest
from fallgui.core.dice import D20, THREE_D6, Dice, Pool
from fallgui.core.errors import RuleError

Result = TypeVar("Result", bound=Hashable)

# The targets that leave room for the rolls which always fail and always succeed.
_NATURALS = {D20: (2, 20), THREE_D6: (4, 16)}


class DiceTable(ABC):
    __slots__ = ()

    def check(
        self,
        label: str,
        dice: Pool | Highest,
        *,
        at_least: Points = None,
        at_most: Points = None,
        bonus: int | None = None,
        naturals: bool = False,
        hazard: bool = False,
    ) -> bool:
        """Whether dice + bonus meet the target. The dice may explode, or keep their highest.

        With `naturals`, a d20's 1 fails and its 20 succeeds,
        and on 3d6, 17 and 18 fail while 3 and 4 succeed.
        """
        under = at_least is None
        target = (at_most if under else at_least) - (bonus or 0)
        if naturals:
            low, high = _naturals(dice)
            if isinstance(target, np.ndarray):
                target = np.clip(target, low, high)
            elif not low <= target <= high:  # only a natural decides it, so the bonus does not come into it
                target, bonus = min(max(target, low), high), None
        return self.attempt(Check(label, dice, target, under, hazard, bonus))

    @abstractmethod
    def attempt(self, check: Check) -> bool: ...

    @abstractmethod
    def successes(self, check: Check, tries: int, useful: int) -> int:
        """How many of that many like checks succeed, counting no more than `useful`."""

    @abstractmethod
    def grade(self, label: str, by_face: tuple[Result, ...], bonus: int = 0) -> Result:
        """The result that one die picks: the first for a 1, the second for a 2, and so on. They count the bonus."""

    @abstractmethod
    def contest(self, contest: Contest) -> bool: ...

    @abstractmethod
    def roll(self, label: str, dice: Dice) -> Amount:
        """An amount to adjust and to hand back as harm. To act on its total, test the hit in a fate."""

    @abstractmethod
    def marks_met(self, mine: Amount, theirs: Amount, marks: Callable[[Points], Sequence[Points]]) -> int:
        """How many of the rising `marks(their total)` my total reaches.

        The odds of each answer are exact, but are not tied to either total afterwards. So the answer may decide
        conditions such as prone, and a rule that lets it decide damage or going down is refused.
        """

    @abstractmethod
    def holds(self, test: Points) -> bool:
        """In a fate, whether a comparison on the damage is true."""

    @abstractmethod
    def note(self, text: str) -> None:
        """A line for the roll's working."""


def _naturals(dice: Pool | Highest) -> tuple[int, int]:
    counted = dice._replace(number=dice.counted, keep=0) if isinstance(dice, Pool) else None
    if counted not in _NATURALS:
        raise RuleError(f"Only a d20 and 3d6 have naturals, and {dice} has none.")
    return _NATURALS[counted]
