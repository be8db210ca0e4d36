"""The exact odds of a hazard's extras. They are the same at every height, so they serve a whole curve."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, partial, reduce
from typing import TypeVar

import numpy as np

from fallgui.core.creatures.harm import Conditions, Marks
from fallgui.core.creatures.saves import Portion
from fallgui.core.dice import Chances, DiceTable, Distribution, spread
from fallgui.core.hazards.extras import ExtraPlan, Hit, SoFar, after_hit, begin, strike
from fallgui.core.odds.enumerating import Question, branches

Key = TypeVar("Key", bound=Hashable)


def _ways(rule: Callable[[DiceTable], Key]) -> dict[Key, float]:
    weights: dict[Key, float] = {}
    for result, table in branches(rule):
        weights[result] = weights.get(result, 0) + table.weight
    return weights


@lru_cache(maxsize=256)
def beginnings(extra: ExtraPlan, before: SoFar) -> dict[SoFar, float]:
    return _ways(partial(begin, extra, before))


@lru_cache(maxsize=256)
def hits(extra: ExtraPlan, portion: Portion) -> dict[Hit, float]:
    return _ways(partial(strike, extra, portion))


def questions_of(extra: ExtraPlan) -> list[Question]:
    return [each.check for each in (extra.save, extra.attack) if each]


def _add_to(found: dict[Key, Chances], key: Key, chances: Chances) -> None:
    """Adds the chances of some totals to those under the key, whichever has more totals."""
    if (had := found.get(key)) is None:
        found[key] = chances
    else:
        shorter, longer = sorted((had, chances), key=len)
        found[key] = longer.copy()
        found[key][: len(shorter)] += shorter


def _after_one_hit(extra: ExtraPlan, now: SoFar, hit: Hit, chances: Chances) -> Iterator[tuple[SoFar, Chances]]:
    """Splits the chances of a hit's totals by how each leaves things."""
    for start, end in extra.stretches(len(chances)):
        if chances[start:end].any():
            yield after_hit(extra, now, hit, start), np.concatenate((np.zeros(start), chances[start:end]))


@lru_cache(maxsize=256)
def one_hit(extra: ExtraPlan, now: SoFar) -> dict[SoFar, Chances]:
    """Returns the chance of each total of the next hit, by how it leaves things."""
    found: dict[SoFar, Chances] = {}
    for hit, weight in hits(extra, now.portion).items():
        for after, chances in _after_one_hit(extra, now, hit, spread(hit.damage)):
            _add_to(found, after, weight * chances)
    return found


@lru_cache(maxsize=128)
def _so_far(extras: tuple[ExtraPlan, ...]) -> dict[SoFar, Chances]:
    if not extras:
        return {SoFar(): np.ones(1)}
    extra, found = extras[-1], dict[SoFar, Chances]()
    for before, chances in _so_far(extras[:-1]).items():
        for now, weight in beginnings(extra, before).items():
            _add_to(found, now, weight * chances)
    # Those with the most hits to come go first, so that each joins the ways that had fewer from the start.
    while (now := max(found, key=lambda each: each.hits_left)).hits_left:
        so_far = Distribution(0, found.pop(now))
        for after, chances in one_hit(extra, now).items():
            _add_to(found, after, so_far.plus(Distribution(0, chances)).chances)
    return found


@lru_cache(maxsize=128)
def chances_by_kind(extras: tuple[ExtraPlan, ...]) -> dict[tuple[Conditions, Marks], Chances]:
    """Returns the chance of each total of all the extras together, from 0, split by what else they leave."""
    size, found = max(map(len, _so_far(extras).values())), dict[tuple[Conditions, Marks], Chances]()
    for end, chances in _so_far(extras).items():
        _add_to(found, (end.conditions, end.marks), np.concatenate((chances, np.zeros(size - len(chances)))))
    return found


def extra_chances(extras: tuple[ExtraPlan, ...]) -> Chances:
    return reduce(np.add, chances_by_kind(extras).values())
