"""The exact odds of a fall with its stages.

No stage depends on how another goes. So each one's odds are worked out once, and serve a whole curve.
"""

from collections.abc import Sequence
from functools import lru_cache, partial, reduce

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fallgui.core.creatures.harm import UNHARMED
from fallgui.core.dice.amount import NOTHING, Amount, spread
from fallgui.core.dice.distribution import BAND, Chances, Distribution
from fallgui.core.hazards.stages import NO_STAGES, Stage, Stages
from fallgui.core.odds.damage import Damage, Kind
from fallgui.core.odds.enumerating import Question, branches


@lru_cache(maxsize=128)
def ways_of(stage: Stage) -> list[tuple[float, Amount]]:
    """Returns a pair of a chance and an amount for each amount that the stage can deal."""
    weights: dict[Amount, float] = {}
    for amount, table in branches(partial(stage.resolve, stage.plan)):
        weights[amount] = weights.get(amount, 0) + table.weight
    return [(weight, amount) for amount, weight in weights.items()]


@lru_cache(maxsize=128)
def questions_of(stage: Stage) -> list[Question]:
    asked: list[Question] = []
    list(branches(partial(stage.resolve, stage.plan), asked=asked))
    return list(dict.fromkeys(asked))


@lru_cache(maxsize=128)
def extra_chances(extras: tuple[Stage, ...]) -> Chances:
    """Returns the chance of each total of all the extras together, starting at 0."""
    if len(extras) > 1:
        return reduce(Distribution.plus, (Distribution(0, extra_chances((each,))) for each in extras)).chances
    spreads = [weight * spread(amount) for weight, amount in (ways_of(extras[0]) if extras else [(1.0, NOTHING)])]
    chances = np.zeros(max(map(len, spreads)))
    for each in spreads:
        chances[: len(each)] += each
    return chances


def after_stages(fall: Damage, stages: Stages) -> Damage:
    """Returns the damage of the whole hazard: the fall and its extras, with the chance of avoiding them."""
    if stages == NO_STAGES:
        return fall
    extra = Distribution(0, extra_chances(stages.extras))
    parts: dict[Kind, Chances] = {}
    for (conditions, nonlethal), part in zip(fall.kinds, fall.parts, strict=True):
        kind = conditions | stages.conditions, nonlethal
        parts[kind] = parts.get(kind, 0) + (1 - stages.avoided) * Distribution(0, part).plus(extra).chances
    if stages.avoided:
        size = len(fall.chances) + extra.high
        parts.setdefault((UNHARMED, NOTHING), np.zeros(size))[0] += stages.avoided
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
