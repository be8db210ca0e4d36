"""The dice table that a rule asks for each check and roll.

A rule is written once against `DiceTable`. `Rolling` throws dice for it and `Enumerating` replays it
down every branch, so a roll and the odds cannot disagree.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from fallgui.core.dice import D20, THREE_D6, Dice, Pool
from fallgui.core.outcome import Amount, Body, Conditions, Hit, Points

Result = TypeVar("Result", bound=Hashable)

# The targets that leave room for the rolls which always fail and always succeed.
_NATURALS = {D20: (2, 20), THREE_D6: (4, 16)}


class Check(NamedTuple):
    """Dice that must show `target` or more, or with `under`, `target` or less. Any bonus is already counted."""

    label: str
    dice: Pool
    target: Points
    under: bool
    hazard: bool = False  # meeting the target is the bad result, as with a chance of broken bones


class Contest(NamedTuple):
    """d20 + `bonus` must beat d20 + `against`. The defender keeps the better of two d20 if `edge` is
    positive, and the worse if it is negative."""

    label: str
    bonus: int
    defence: str
    against: int
    edge: int

    def wins(self) -> tuple[int, int]:
        """How many of the ways that the dice can fall are wins, and how many ways there are."""
        beaten = [min(20, max(0, face + self.bonus - self.against - 1)) for face in range(1, 21)]
        if self.edge > 0:
            return sum(faces * faces for faces in beaten), 8000
        if self.edge < 0:
            return sum(400 - (20 - faces) ** 2 for faces in beaten), 8000
        return sum(beaten), 400


class DiceTable(ABC):
    __slots__ = ()

    def check(
        self,
        label: str,
        dice: Pool,
        *,
        at_least: Points = None,
        at_most: Points = None,
        bonus: int = 0,
        naturals: bool = False,
        hazard: bool = False,
    ) -> bool:
        """Whether dice + bonus meet the target. With `naturals`, a d20's 1 fails and its 20 succeeds,
        and on 3d6, 17 and 18 fail while 3 and 4 succeed."""
        under = at_least is None
        target = (at_most if under else at_least) - bonus
        if naturals:
            low, high = _NATURALS[dice]
            target = np.minimum(np.maximum(target, low), high)
        return self.attempt(Check(label, dice, target, under, hazard))

    @abstractmethod
    def attempt(self, check: Check) -> bool: ...

    @abstractmethod
    def successes(self, check: Check, tries: int, useful: int) -> int:
        """How many of that many like checks succeed, counting no more than `useful`."""

    @abstractmethod
    def grade(self, label: str, by_face: tuple[Result, ...]) -> Result:
        """The result that one die picks: the first for a 1, the second for a 2, and so on."""

    @abstractmethod
    def contest(self, contest: Contest) -> bool: ...

    @abstractmethod
    def roll(self, label: str, dice: Dice) -> Amount: ...

    @abstractmethod
    def marks_met(self, mine: Amount, theirs: Amount, marks: Callable[[Points], Sequence[Points]]) -> int:
        """How many of the rising `marks(their total)` my total reaches.

        The odds of each answer are exact, but are not tied to either total afterwards: use it to
        decide conditions, and never to change damage.
        """

    @abstractmethod
    def holds(self, test: Points) -> bool:
        """Whether a comparison on a damage total is true."""

    @abstractmethod
    def note(self, text: str) -> None:
        """A line for the roll's working."""


Fate = Callable[[Hit, DiceTable], Conditions]


class Victim(NamedTuple):
    """A body, and the game's rule for what a damage total does to it.

    The fate does not depend on height, so one pass over every total serves a whole curve. It is a
    cache key: a module-level function or a frozen dataclass.
    """

    body: Body
    fate: Fate
    stops_at_zero: bool = False

    def hit(self, damage: Points, nonlethal: int = 0) -> Hit:
        """Where HP stop at 0, a body that another game left below 0 counts as being at 0."""
        body = self.body._replace(hp=max(self.body.hp, 0)) if self.stops_at_zero else self.body
        return Hit(body, damage, nonlethal)

    def after(self, hit: Hit) -> Body:
        """Such a body stays where it was, since a blow never heals."""
        hp = max(int(hit.hp), 0) if self.stops_at_zero else int(hit.hp)
        return Body(min(hp, self.body.hp), self.body.max_hp, int(hit.temp_hp))
