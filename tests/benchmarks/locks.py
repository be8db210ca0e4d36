"""How long storage holds the window when it meets a lock, while that lasts, and when it ends."""

import json
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from fallgui.campaign.campaign import Campaign
from tests.benchmarks.scenes import stocked
from tests.campaign.scenes import entry, locked


def timed(work):
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def one_lock(folder):
    with closing(Campaign(folder)) as campaign:
        roll, resume = partial(campaign.log.add, entry()), campaign.database.resume
        with locked(folder):
            meeting, lasting = timed(roll), max(timed(work) for work in (roll, resume) * 20)
        ending = timed(resume)
        assert campaign.database.saving
    return meeting, lasting, ending


def main():
    figures = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name, rolls in (("short", 1000), ("long", 100_000)):
            folder = stocked(Path(scratch, name), rolls)
            times = map(median, zip(*(one_lock(folder) for _ in range(5)), strict=True))
            figures |= {
                f"{name}_log_lock_{when}_ms": each for when, each in zip(("met", "held", "ended"), times, strict=True)
            }
    print(json.dumps({"lock_ms": max(figures.values())} | figures))


main()
