"""The table that replays a rule down every branch, for exact odds."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from fallgui.core.dice import Dice, Pool
from fallgui.core.dice_table import Check, Contest, DiceTable, Result
from fallgui.core.distribution import TRACE, Chances, distribution
from fallgui.core.outcome import Amount, Points

Value = TypeVar("Value")
# A float, or in a victim's fate an array with one chance for each damage total.
Weight = Any
_Route = tuple[tuple[Any, ...], Weight]


class Grades(NamedTuple):
    label: str
    by_face: Sequence[Any]


class Tries(NamedTuple):
    check: Check
    tries: int


Question = Check | Contest | Grades | Tries


def branches(
    rule: Callable[[DiceTable], Value], weight: Weight = 1.0, asked: list[Question] | None = None
) -> Iterator[tuple[Weight, Value]]:
    """Every way the rule can go, with its chance. The checks met on the way are added to `asked`."""
    pending: list[_Route] = [((), weight)]
    while pending:
        table = Enumerating(pending, asked)
        value = rule(table)
        yield table.weight, value


class Enumerating(DiceTable):
    """Follows the last pending route, then takes the first way at each new fork and queues the others."""

    __slots__ = ("_asked", "_pending", "_replay", "_route", "weight")

    def __init__(self, pending: list[_Route], asked: list[Question] | None) -> None:
        self._route, self.weight = pending.pop()
        self._replay = list(self._route[::-1])
        self._pending = pending
        self._asked = asked

    def _fork(self, ways: Sequence[tuple[Value, Weight]], question: Question | None = None) -> Value:
        if self._asked is not None and question:
            self._asked.append(question)
        route, weight = self._route, self.weight
        if isinstance(weight, float):
            live = [((*route, way), weight * chance) for way, chance in ways if chance]
        else:
            live = [((*route, way), each) for way, chance in ways if np.count_nonzero(each := weight * chance)]
        self._pending.extend(live[:0:-1])
        self._route, self.weight = live[0]
        taken: Value = self._route[-1]
        return taken

    def attempt(self, check: Check) -> bool:
        if self._replay:
            return bool(self._replay.pop())
        chance = chance_of(check)
        if self._asked is not None and np.ndim(check.target):
            check = check._replace(target=check.target[self.weight > 0])
        return self._fork(((True, chance), (False, 1 - chance)), check)

    def successes(self, check: Check, tries: int, useful: int) -> int:
        if self._replay:
            return int(self._replay.pop())
        return self._fork(_binomial(chance_of(check), tries, min(tries, useful)), Tries(check, tries))

    def grade(self, label: str, by_face: tuple[Result, ...]) -> Result:
        taken: Result = self._replay.pop() if self._replay else self._fork(_shares(by_face), Grades(label, by_face))
        return taken

    def contest(self, contest: Contest) -> bool:
        if self._replay:
            return bool(self._replay.pop())
        wins, ways = contest.wins()
        return self._fork(((True, wins / ways), (False, 1 - wins / ways)), contest)

    def roll(self, label: str, dice: Dice) -> Amount:
        return Amount(dice)

    def marks_met(self, mine: Amount, theirs: Amount, marks: Callable[[Points], Sequence[Points]]) -> int:
        if self._replay:
            return int(self._replay.pop())
        edges, their = _marks_by_total(theirs, marks)
        below = np.take(_below(mine), edges, axis=1, mode="clip")
        chances, possible = ((below[:, 1:] - below[:, :-1]) @ their).tolist()
        return self._fork([(met, max(chances[met], TRACE)) for met, ways in enumerate(possible) if ways])

    def holds(self, test: Points) -> bool:
        if self._replay:
            return bool(self._replay.pop())
        return self._fork(((True, test), (False, np.logical_not(test))))

    def note(self, text: str) -> None:
        pass


@lru_cache(maxsize=1024)
def spread(amount: Amount) -> Chances:
    """The chance of each total of an amount, from 0 up to its greatest."""
    if not amount.dice.pools:
        return np.bincount((amount.of(amount.dice.flat),), (1.0,)).astype(np.float64, copy=False)
    rolls = distribution(amount.dice)
    if rolls.low >= 0 and not amount.changes:
        return np.concatenate((np.zeros(rolls.low), rolls.chances))
    return np.asarray(np.bincount(amount.of(rolls.totals), rolls.chances), dtype=np.float64)


@lru_cache(maxsize=128)
def _marks_by_total(amount: Amount, marks: Callable[[Points], Sequence[Points]]) -> tuple[NDArray[np.int_], Chances]:
    """A column for each possible total: 0, its marks, and one that nothing reaches. Then each total's chance."""
    chances = spread(amount)
    totals = np.flatnonzero(chances)
    return np.array([0 * totals, *marks(totals), np.full_like(totals, 2**30)]), chances[totals]


@lru_cache(maxsize=128)
def _below(amount: Amount) -> Chances:
    """For each number, the chance of a lower total, and how many such totals are possible.

    The count keeps a chance that a subtraction would round away.
    """
    chances = spread(amount)
    below = np.zeros((2, len(chances) + 1))
    np.cumsum((chances, chances > 0), axis=1, out=below[:, 1:])
    return below


def chance_of(check: Check) -> Weight:
    at_most = _at_most(check.dice)
    top = check.target if check.under else check.target - 1
    chance: Weight
    if isinstance(top, np.ndarray):
        chance = np.take(at_most, top, mode="clip")
    else:
        chance = at_most[min(max(top, 0), len(at_most) - 1)]
    return chance if check.under else 1 - chance


@lru_cache
def _shares(by_face: tuple[Any, ...]) -> list[tuple[Any, float]]:
    return [(result, by_face.count(result) / len(by_face)) for result in dict.fromkeys(by_face)]


@lru_cache
def _at_most(dice: Pool) -> list[float]:
    ways = dice.sides**dice.number
    return [round(chance * ways) / ways for chance in spread(Amount(Dice((dice,)))).cumsum().tolist()]


@lru_cache(maxsize=256)
def _binomial(chance: float, tries: int, most: int) -> list[tuple[int, float]]:
    """The chance of each number of successes, with `most` standing for that many or more."""
    if chance in (0, 1):
        return [(most if chance else 0, 1.0)]
    # Where `most` or more is the likely case, the rest of a very long run need not be counted.
    likely = tries * chance > most
    wins = np.arange(most if likely else tries)
    steps = np.log((tries - wins) / (wins + 1) * (chance / (1 - chance)))
    each = np.maximum(np.exp(np.cumsum(np.append(tries * np.log1p(-chance), steps))), TRACE)
    return list(enumerate([*each[:most].tolist(), float(1 - each[:most].sum() if likely else each[most:].sum())]))
