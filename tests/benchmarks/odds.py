"""The model alone, with every cache empty: curves, the largest inputs, and Parker's curve beside icepool."""

import gc
import json
import time
from contextlib import suppress
from statistics import median

import icepool

from fallgui.analysis.curve import curves
from fallgui.analysis.plan_cache import PlanCache
from fallgui.core.errors import InputError
from fallgui.systems.adnd import parker
from fallgui.systems.games import SYSTEMS
from tests.benchmarks.driving import forget
from tests.benchmarks.scenes import HARDEST

HEIGHTS = range(1, 201)
LARGEST = [
    *(
        (system.id, {"height": "1,000,000 ft"} | HARDEST.get(system.id, {}))
        for system in SYSTEMS.values()
        if system.falls
    ),
    ("authentic", {"height": "1,000,000 ft", "jump": "on"}),
    ("firearms", {"weapon": "m2", "hit": "critical"}),
    ("gurps", {"hp": "10000", "height": "1"}),
    ("gurps", {"hp": "10000", "height": "100"}),
    ("gurps-collision", {"hp": "10000", "target_hp": "10000", "speed": "10", "slam": "on"}),
]


def cold(work, runs=7):
    """The median time in seconds, with the caches emptied before each run."""
    times = []
    for _ in range(runs):
        forget()
        gc.collect()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def parker_by_icepool(inputs):
    """The same figures at each height. Each distinct pool is worked out once."""
    d6, found, rows = icepool.Die(range(1, 7)), {}, []
    for point in (SYSTEMS["parker"].axis.at(inputs, height) for height in HEIGHTS):
        dice, target, *_ = plan = parker.plan(point)
        if plan not in found:
            roll = icepool.Die([dice.flat])
            for pool in dice.pools:
                roll += pool.number @ (d6 if pool.sides == 6 else icepool.d(pool.sides))
            half, quarter, eighth = (min(max((target or 0) // share, 0), 20) for share in (1, 2, 4))
            weights = [
                (20 - half) * 400,
                half * (20 - quarter) * 20,
                half * quarter * (20 - eighth),
                half * quarter * eighth,
            ]
            damage = icepool.Die([(roll + divisor - 1) // divisor for divisor in (1, 2, 4, 8)], times=weights)
            down, dead = (damage.probability(">=", inputs.faller.hp + more) for more in (0, 10))
            found[plan] = (
                float(damage.mean()),
                damage.quantile_low(5),
                damage.quantile_low(95),
                float(down),
                float(dead),
            )
        rows.append(found[plan])
    return rows


def curve_time(system, texts):
    inputs, axis = system.given(**texts), system.axis
    xs = HEIGHTS if system.falls else tuple(axis.end * n // 200 + 1 for n in range(200))
    return cold(lambda: curves(system, inputs, xs, PlanCache()))


def largest_time(id, texts):
    def answer():
        with suppress(InputError):
            SYSTEMS[id].odds(SYSTEMS[id].given(**texts))

    return cold(answer, runs=1)


def main():
    thief = SYSTEMS["parker"].given(dex=19, hp=33)
    curve = curves(SYSTEMS["parker"], thief, HEIGHTS, PlanCache())["faller"]
    assert max(abs(row[0] - mean) for row, mean in zip(parker_by_icepool(thief), curve.mean, strict=True)) < 1e-9
    ours, theirs = (
        cold(lambda: curves(SYSTEMS["parker"], thief, HEIGHTS, PlanCache()), 15),
        cold(lambda: parker_by_icepool(thief)),
    )
    each = {system.id: curve_time(system, HARDEST.get(system.id, {})) for system in SYSTEMS.values() if system.axis}
    figures = {
        "icepool_speedup": theirs / ours,
        "curve_ms": 1000 * max(each.values()),
        "largest_ms": 1000 * max(largest_time(*case) for case in LARGEST),
        "parker_curve_ms": 1000 * ours,
        "icepool_curve_ms": 1000 * theirs,
        "slowest_curve": max(each, key=each.get),
    }
    print(json.dumps(figures))


main()
