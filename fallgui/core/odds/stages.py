"""The exact odds of a fall with its stages.

No stage depends on how another goes. So each one's odds are worked out once, and serve a whole curve.
"""

from collections.abc import Sequence
from functools import lru_cache, partial, reduce
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fallgui.core.creatures.harm import NO_HARM, NO_MARKS, UNHARMED, Harm, Marks
from fallgui.core.dice import BAND, NOTHING, Chances, Distribution, spread
from fallgui.core.hazards.stages import NO_STAGES, ExtraRule, Stages
from fallgui.core.odds.damage import Damage, Kind
from fallgui.core.odds.enumerating import Question, branches


@lru_cache(maxsize=128)
def ways_of(extra: ExtraRule) -> list[tuple[float, Harm]]:
    """Returns a pair of a chance and a harm for each harm that the extra can deal."""
    weights: dict[Harm, float] = {}
    for harm, table in branches(partial(extra.resolve, extra.plan)):
        weights[harm] = weights.get(harm, 0) + table.weight
    return [(weight, harm) for harm, weight in weights.items()]


@lru_cache(maxsize=128)
def questions_of(extra: ExtraRule) -> list[Question]:
    asked: list[Question] = []
    list(branches(partial(extra.resolve, extra.plan), asked=asked))
    return list(dict.fromkeys(asked))


@lru_cache(maxsize=128)
def chances_by_marks(extras: tuple[ExtraRule, ...]) -> dict[Marks, Chances]:
    """Returns the chance of each total of all the extras together, from 0, split by the marks that they leave."""
    if len(extras) > 1:
        together: dict[Marks, Chances] = {}
        for (one, first), (other, last) in product(
            *(chances_by_marks(each).items() for each in (extras[:-1], extras[-1:]))
        ):
            together[one | other] = (
                together.get(one | other, 0) + Distribution(0, first).plus(Distribution(0, last)).chances
            )
        return together
    ways = [
        (harm.marks, weight * spread(harm.damage))
        for weight, harm in (ways_of(*extras) if extras else [(1.0, NO_HARM)])
    ]
    found = {marks: np.zeros(max(len(each) for _, each in ways)) for marks in (NO_MARKS, *dict(ways))}
    for marks, each in ways:
        found[NO_MARKS][0] += each[0]
        found[marks][1 : len(each)] += each[1:]
    return found


def extra_chances(extras: tuple[ExtraRule, ...]) -> Chances:
    return reduce(np.add, chances_by_marks(extras).values())


def after_stages(fall: Damage, stages: Stages) -> Damage:
    """Returns the damage of the whole hazard: the fall and its extras, with the chance of avoiding them."""
    if stages == NO_STAGES:
        return fall
    parts: dict[Kind, Chances] = {}
    for (conditions, nonlethal, marks), part in zip(fall.kinds, fall.parts, strict=True):
        for more, extra in chances_by_marks(stages.extras).items():
            kind, both = (
                (conditions | stages.conditions, nonlethal, marks | more),
                Distribution(0, part).plus(Distribution(0, extra)),
            )
            parts[kind] = parts.get(kind, 0) + (1 - stages.avoided) * both.chances
    if stages.avoided:
        size = len(fall.chances) + len(extra_chances(stages.extras)) - 1
        parts.setdefault((UNHARMED, NOTHING, NO_MARKS), np.zeros(size))[0] += stages.avoided
    whole = Distribution(0, np.sum(list(parts.values()), axis=0))
    return Damage(whole.chances, whole.mean, whole.band, tuple(parts), list(parts.values()))


def means_and_bands(falls: Sequence[Damage], stages: Stages) -> Chances:
    """Returns the mean and the band that `after_stages` would give each fall, without adding up each one's dice."""
    if stages == NO_STAGES:
        return np.array([(fall.mean, *fall.band) for fall in falls])
    extra, size = Distribution(0, extra_chances(stages.extras)), max(len(fall.chances) for fall in falls)
    backwards = np.zeros((len(falls), size))
    for row, fall in zip(backwards, falls, strict=True):
        row[size - len(fall.chances) :] = fall.chances[::-1]
    # Row t has the chance that the extras keep the sum to t or less, for each of the fall's totals, highest first.
    within = sliding_window_view(np.concatenate((np.zeros(size - 1), extra.chances.cumsum(), np.ones(size))), size)
    low = np.zeros((len(BAND), len(falls)), dtype=np.int64)
    high = low + size + extra.high
    while (low < high).any():  # a binary search for every percentile at once
        middle = (low + high) // 2
        at_most = stages.avoided + (1 - stages.avoided) * np.einsum("bft,ft->bf", within[middle], backwards)
        reached = at_most >= BAND[:, None]
        low, high = np.where(reached, low, middle + 1), np.where(reached, middle, high)
    means = (1 - stages.avoided) * (np.array([fall.mean for fall in falls]) + extra.mean)
    return np.column_stack((means, *low))
