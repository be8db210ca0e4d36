"""The whole `fallgui sheet` command, from process start: the slowest single sheet, and all of them in one file."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from fallgui.systems.games import SYSTEMS


def command_time(*ids):
    with tempfile.TemporaryDirectory() as scratch:
        start = time.perf_counter()
        command = [sys.executable, "-m", "fallgui", "sheet", *ids, "--output", str(Path(scratch, "sheet.pdf"))]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return 1000 * (time.perf_counter() - start)


ids = list(SYSTEMS)
everything = command_time(*ids)
each = {id: median(command_time(id) for _ in range(3)) for id in ids}
print(
    json.dumps({"sheet_ms": max(each.values()), "all_sheets_ms": everything, "slowest_sheet": max(each, key=each.get)})
)
