"""The dice table that a rule asks for each check and roll.

A rule is written once against `DiceTable`. `Rolling` throws dice for it and `Enumerating` replays it
down every branch, so a roll and the odds cannot disagree.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from fallgui.core.dice.amount import Amount, Points
from fallgui.core.dice.checks import AnyCheck, Check, Contest, GradedCheck
from fallgui.core.dice.pools import Dice

Result = TypeVar("Result", bound=Hashable)


class DiceTable(ABC):
    __slots__ = ()

    @abstractmethod
    def attempt(self, check: Check) -> bool: ...

    @abstractmethod
    def degree(self, check: GradedCheck) -> int:
        """Makes the roll, and returns the place of its result among the check's degrees."""

    def makes(self, check: AnyCheck) -> bool:
        return self.attempt(check) if isinstance(check, Check) else self.degree(check) >= check.enough

    @abstractmethod
    def count(self, label: str, dice: Dice) -> int:
        """Rolls how many times something happens, which is never below 0."""

    @abstractmethod
    def successes(self, check: Check, tries: int, useful: int) -> int:
        """Makes the check `tries` times and returns how many succeed, counting no more than `useful`."""

    @abstractmethod
    def grade(self, label: str, by_face: tuple[Result, ...], bonus: int = 0) -> Result:
        """Rolls one die and returns the result that it picks: the first for a 1, the second for a 2, and so on.

        The results in `by_face` already count the bonus.
        """

    @abstractmethod
    def contest(self, contest: Contest) -> bool: ...

    @abstractmethod
    def roll(self, label: str, dice: Dice, *, own: bool = False) -> Amount:
        """Rolls the dice as an amount to adjust and return as harm. To act on its total, test the blow in a fate.

        With `own`, which is for a hazard's stages, a group never shares the roll.
        """

    def roll_kind(self, kind: str, dice: Dice) -> Amount:
        """Rolls one of several kinds of damage that a rule tells apart, such as "Nonlethal"."""
        return self.roll(f"{kind} damage", dice)

    @abstractmethod
    def marks_met(self, mine: Amount, theirs: Amount, marks: Callable[[Points], Sequence[Points]]) -> int:
        """Returns how many marks the total of `mine` reaches. `marks` gives them, rising, from the total of `theirs`.

        The odds of each answer are exact, but are not tied to either total afterwards. So the answer may decide
        conditions such as prone, and a rule that lets it decide damage or going down is refused.
        """

    @abstractmethod
    def holds(self, test: Points) -> bool:
        """Returns whether a comparison on the damage is true. It is for use in a fate."""

    @abstractmethod
    def note(self, text: str) -> None:
        """Adds a line to the roll's working."""
