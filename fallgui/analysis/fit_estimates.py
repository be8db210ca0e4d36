"""Quick estimates of a goal's chance, for every number of times that some dice could be rolled."""

from functools import lru_cache

import numpy as np

from fallgui.core.dice import MOST_DICE, Chances, Dice, Totals, d, distribution

EXACT_UP_TO = 40  # dice. With more, a bell curve is within a fifth of a percentage point.


def estimates(dice: Dice, most: int, by_total: Chances) -> Chances:
    """Estimates a result's chance for the dice rolled 0 to `most` times. It is NaN where they are past their limit.

    `dice` are one plain pool and points, or points alone. `by_total` is the result's chance for each damage total.
    """
    times = np.arange(most + 1)
    rises = np.flatnonzero(np.diff(by_total)) + 1  # a result has a few thresholds, such as the HP
    found = by_total[0] + sum((by_total[at] - by_total[at - 1]) * _at_least(dice, times, at) for at in rises.tolist())
    return np.where(times * dice.number <= MOST_DICE, found, np.nan)


def _at_least(dice: Dice, times: Totals, total: int) -> Chances:
    needed = total - dice.flat * times  # from the dice themselves
    if not dice.pools:
        return (needed <= 0).astype(np.float64)
    sides, thrown = dice.pools[0].sides, times * dice.number
    z = (thrown * (sides + 1) / 2 - needed + 0.5) / np.sqrt(np.maximum(thrown, 1) * (sides**2 - 1) / 12)
    bell = (1 + np.tanh(0.7978845608 * (z + 0.044715 * z**3))) / 2  # numpy has no erf
    tails = _tails(sides)
    exactly = tails[np.minimum(thrown, EXACT_UP_TO), np.clip(needed, 0, tails.shape[1] - 1)]
    return np.where(thrown <= EXACT_UP_TO, exactly, bell)


@lru_cache
def _tails(sides: int) -> Chances:
    """Returns the chance of each total or more, with a row for each number of dice."""
    chances = np.zeros((EXACT_UP_TO + 1, EXACT_UP_TO * sides + 2))
    for number, row in enumerate(chances):
        totals = distribution(d(number, sides))
        row[totals.totals] = totals.chances
    return np.asarray(chances[:, ::-1].cumsum(axis=1)[:, ::-1])
