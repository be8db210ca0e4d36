"""The exact odds of a victim's effects. They are taken in turn, since ten saves could go a thousand ways."""

from collections import defaultdict
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from fallgui.core.distribution import Chances
from fallgui.core.effects import Effect, Plight
from fallgui.core.enumerating import branches
from fallgui.core.harm import DEAD
from fallgui.core.victim import Victim


class Plights(NamedTuple):
    """Each chance is an array, by the damage total."""

    ways: dict[Plight, Chances]
    alone: dict[str, tuple[Chances, Chances]]  # for a condition that stands alone: with it, and without it


def after_effects(victim: Victim, hit: Any, ways: dict[Plight, Chances], size: int) -> Plights:
    """`ways` are those of its fate."""
    alone = {}
    for effect in victim.effects:
        lands, spared = _landing(effect, size)
        living = {plight: weight for plight, weight in ways.items() if DEAD.name not in plight.fate}
        dead = {plight: weight for plight, weight in ways.items() if plight not in living}
        if effect.stands_alone:
            (name,), alive = effect.result, sum(living.values())
            alone[name] = alive * lands, alive * spared + sum(dead.values())
            continue
        after: dict[Plight, Any] = defaultdict(float, dead)
        for plight, weight in living.items():
            after[plight] = after[plight] + weight * spared
            if np.count_nonzero(struck := weight * lands):
                for worse, table in branches(partial(victim.suffer, effect, plight, hit), struck):
                    after[worse] = after[worse] + table.weight
        ways = after
    return Plights(ways, alone)


@lru_cache(maxsize=256)
def _landing(effect: Effect, size: int) -> tuple[Chances, Chances]:
    """The chance that it lands on a living creature, and that it does not."""
    totals = np.arange(size)
    check = effect.check(totals)
    spared = np.where(totals > 0, check.chance() if check else 0.0, 1.0)
    return 1 - spared, spared
