"""From process start to the first painted answer and curve, and what a long log adds to that and to a roll."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.children import ROOT
from tests.benchmarks.scenes import stocked

RUNS = 11


def start(kind, home):
    """Seconds to the first paint, and whatever else the child timed."""
    command = [sys.executable, "-m", "tests.benchmarks.children", kind]
    began = time.perf_counter()
    with subprocess.Popen(
        command, cwd=ROOT, env=os.environ | {"FALLGUI_HOME": str(home)}, stdout=subprocess.PIPE
    ) as child:
        assert child.stdout.readline().strip() == b"painted"
        return time.perf_counter() - began, float(child.stdout.read() or 0)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        short, long = Path(scratch, "short"), stocked(Path(scratch, "long"), 100_000)
        runs = []
        # Taken in turn, so that a busy moment falls on all three alike. The first round only warms the disk cache.
        for _ in range(RUNS + 1):
            shutil.rmtree(short, ignore_errors=True)
            stocked(short, 0)
            runs.append((start("bare", short)[0], *start("roll", short), *start("roll", long)))
    bare, opened, rolled, opened_long, rolled_long = (median(times) for times in zip(*runs[1:], strict=True))
    figures = {
        "startup_ratio": opened / bare,
        "log_ratio": max(opened_long / opened, rolled_long / rolled),
        "startup_ms": 1000 * opened,
        "bare_startup_ms": 1000 * bare,
        "long_log_startup_ms": 1000 * opened_long,
        "roll_ms": 1000 * rolled,
        "long_log_roll_ms": 1000 * rolled_long,
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
