"""One creature's way through a hazard's extras, for each way that the dice which a group shares can fall.

It works backwards. A table says how the creature fares from some point on. It is indexed by the nonlethal damage,
by the damage so far, and by the totals of the shared rolls that are still to come.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from fallgui.core.creatures.harm import Marks
from fallgui.core.dice import MOST_TOTALS, Chances, Dice, Points, distribution, spread
from fallgui.core.hazards.extras import ExtraPlan, SoFar, after_hit, rolled_dice
from fallgui.core.odds.extras import beginnings, hits, one_hit

Tables = Mapping[SoFar, Chances]


def _shared_dice(extra: ExtraPlan) -> Dice | None:
    return rolled_dice(extra) if extra.dice.pools and not extra.own_dice else None


def shared_rolls(extras: Sequence[ExtraPlan]) -> list[Dice]:
    return [dice for extra in extras if (dice := _shared_dice(extra)) for _ in range(extra.times.top)]


def _unshared_last(extras: Sequence[ExtraPlan]) -> list[ExtraPlan]:
    """Moves to the end each extra that shares no dice and whose place does not matter. There it is worked only once."""
    follows = [*(each.follows for each in extras), False]
    can_wait = [not (_shared_dice(each) or follows[n] or follows[n + 1]) for n, each in enumerate(extras)]
    return [extras[n] for n in sorted(range(len(extras)), key=can_wait.__getitem__)]


def mixed(each: Sequence[tuple[float, Chances]]) -> Chances:
    return reduce(np.add, (chances if weight == 1 else weight * chances for weight, chances in each))


class _Step(NamedTuple):
    """The start of an extra, or one of its hits."""

    extra: ExtraPlan
    is_a_hit: bool
    reached: Collection[SoFar]  # each way that things can stand before it
    most: int = 0  # damage that it can deal

    @property
    def shares(self) -> Dice | None:
        return _shared_dice(self.extra) if self.is_a_hit else None

    def before(self, tables: Tables) -> Tables:
        """Returns the tables from before a step that shares no dice, given those from after it."""
        size = self._size(tables)
        return {
            now: mixed([(chance, tables[after][:, n : n + size]) for chance, n, after in self._ways(now)])
            for now in self.reached
        }

    def _size(self, tables: Tables) -> int:
        return int(next(iter(tables.values())).shape[1]) - self.most

    def _ways(self, now: SoFar) -> list[tuple[float, int, SoFar]]:
        """Returns each chance, with the damage and how it leaves things."""
        if not self.is_a_hit:
            return [(chance, 0, after) for after, chance in beginnings(self.extra, now).items()]
        if not now.hits_left:
            return [(1, 0, now)]
        every = one_hit(self.extra, now).items()
        return [(chance, n, after) for after, chances in every for n, chance in enumerate(chances) if chance]

    def in_slices(self, tables: Tables, stride: int, at_a_time: int = MOST_TOTALS) -> Iterator[Tables]:
        """Yields the tables from before any step, for that many totals of its shared dice at a time."""
        if not self.shares:
            yield self.before(tables)
            return
        totals = distribution(self.shares)
        # A total that the dice cannot show has no chance, so any other can stand in for it.
        possible = np.maximum.accumulate(np.where(totals.chances > 0, totals.totals, totals.low))
        rolled = np.maximum(possible[::stride], 0)
        for first in range(0, len(rolled), at_a_time):
            yield {now: self._with_totals(tables, now, rolled[first : first + at_a_time]) for now in self.reached}

    def _with_totals(self, tables: Tables, now: SoFar, rolled: Points) -> Chances:
        size, (nonlethals, _, later) = self._size(tables), next(iter(tables.values())).shape
        if not now.hits_left:
            return np.tile(tables[now][:, :size], len(rolled))
        found, so_far = np.zeros((nonlethals, size, len(rolled), later)), np.arange(size)[:, None]
        for hit, weight in hits(self.extra, now.portion).items():
            # A critical hit's added dice are the creature's own.
            added = spread(hit.damage.parts[1]) if hit.damage.parts else np.ones(1)
            for more in np.flatnonzero(added):
                dealt = hit.damage.adjusted(rolled + more) if hit.damage.dice else 0 * rolled
                for least, end in self.extra.stretches(int(dealt.max()) + 1):
                    if len(some := np.flatnonzero((dealt >= least) & (dealt < end))):
                        after = tables[after_hit(self.extra, now, hit, least)]
                        places = some if len(some) < len(rolled) else slice(None)  # which is far quicker
                        found[:, :, places] += weight * added[more] * after.take(so_far + dealt[some], axis=1)
        return found.reshape(nonlethals, size, -1)


class SharedExtras:
    def __init__(self, extras: Sequence[ExtraPlan], marks: Collection[Marks]) -> None:
        """`marks` are those that the fall may have put on the blow."""
        self._steps: list[_Step] = []
        reached = {SoFar(marks=each) for each in marks}
        for extra in _unshared_last(extras):
            self._steps.append(_Step(extra, False, reached))
            reached = {after for now in reached for after in beginnings(extra, now)}
            for _ in range(extra.times.top):
                ways = [each for now in reached if now.hits_left for each in one_hit(extra, now).items()]
                self._steps.append(
                    _Step(extra, True, reached, max((len(chances) - 1 for _, chances in ways), default=0))
                )
                reached = {after for after, _ in ways} | {now for now in reached if not now.hits_left}
        self._ends = reached
        self.most = sum(step.most for step in self._steps)

    def before(
        self, at_the_end: Callable[[SoFar], Chances], stride: int, at_a_time: int
    ) -> Iterator[Mapping[Marks, Chances]]:
        """Yields the tables from before the extras, by the fall's marks, for some totals of the first shared roll."""
        first = next((place for place, step in enumerate(self._steps) if step.shares), 0)
        tables: Tables = {end: at_the_end(end) for end in self._ends}
        for step in self._steps[:first:-1]:
            (tables,) = step.in_slices(tables, stride)
        for one in self._steps[first].in_slices(tables, stride, at_a_time) if self._steps else [tables]:
            earliest = reduce(lambda later, step: step.before(later), reversed(self._steps[:first]), one)
            yield {now.marks: table for now, table in earliest.items()}
