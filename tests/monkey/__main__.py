"""`python -m tests.monkey --seed 7 --actions 50000`"""

import argparse
import shutil
import sys
import tempfile
import time
from pathlib import Path

from tests.monkey.desktop import Failure
from tests.monkey.playing import play

parser = argparse.ArgumentParser(prog="python -m tests.monkey")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--actions", type=int, default=10_000)
options = parser.parse_args()

folder, began = Path(tempfile.mkdtemp(prefix="fallgui-monkey-")), time.monotonic()
try:
    played = play(folder, options.seed, options.actions)
except Failure as failure:
    sys.exit(str(failure))
shutil.rmtree(folder)
print(f"Seed {options.seed}: {played:,} actions in {time.monotonic() - began:,.0f} s, with no failure.")
