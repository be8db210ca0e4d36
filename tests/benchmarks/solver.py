"""The solver for 1,000 different creatures, asked for a result that never comes, under every falling system."""

import json
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

from fallgui.analysis.plan_cache import PlanCache
from fallgui.analysis.solver import lowest_reaching
from fallgui.cli.party import read_party_for
from fallgui.core.errors import InputError
from fallgui.systems.games import SYSTEMS
from tests.benchmarks.driving import forget
from tests.benchmarks.scenes import write_crowd


def solving_time(system, creatures):
    """The question is when someone is sure to die. Under a rule with no cap, that comes only thousands of feet up."""
    party = [each.inputs(system, {}) for each in creatures]
    forget()
    start = time.perf_counter()
    with suppress(InputError):  # the dice may pass their limit first
        lowest_reaching(system, party, "dead", 1, PlanCache())
    return 1000 * (time.perf_counter() - start)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        path = write_crowd(Path(scratch, "crowd.csv"))
        times = {
            system.id: solving_time(system, [each.creature for each in read_party_for(path, [system])])
            for system in SYSTEMS.values()
            if system.falls
        }
    if "-v" in sys.argv:
        print({id: round(each) for id, each in times.items()})
    figures = {
        "solve_ms": max(times.values()),
        "solve_median_ms": median(times.values()),
        "slow_to_solve": ", ".join(f"{id} {each:.0f}" for id, each in times.items() if each > 1000),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
