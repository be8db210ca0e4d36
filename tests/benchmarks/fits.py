"""A fit of four goals, with every cache empty."""

import json
import random
import time

from fallgui.analysis.fit import fit
from fallgui.analysis.goals import Goal
from fallgui.core.units import Quantity
from fallgui.systems.house.bases import BASES
from tests.benchmarks.driving import forget

FITS = 20


def some_goals(chance, results=("down", "down", "dead", "dead")):
    """Most such goals cannot all be met, which makes for the longest search."""
    highest = chance.choice([100, 300, 3000])
    return [
        Goal(Quantity(chance.randint(10, highest), "ft"), chance.randint(5, 200), result, chance.randint(5, 95) / 100)
        for result in results
    ]


def main():
    chance, times = random.Random(1), []
    for _ in range(FITS):
        forget()
        start = time.perf_counter()
        fit(chance.choice(list(BASES)), some_goals(chance), {})
        times.append(time.perf_counter() - start)
    print(json.dumps({"fit_ms": 1000 * max(times)}))


if __name__ == "__main__":
    main()
