"""Tests with the oldest libraries that pyproject.toml allows: packaging/run packaging/check_lowest.py

Any arguments go to pytest in place of the usual few tests, so `tests` runs them all.
"""

import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from check_wheel import check_files
from contents import ROOT

# Between them, they use every library.
TESTS = (
    "tests/campaign/test_spreadsheets.py",  # chardet and python-calamine
    "tests/campaign/test_importers.py",
    "tests/core",  # numpy
    "tests/cli/test_odds.py",
    "tests/qt/window/test_first_evening.py",  # PySide6 and pyqtgraph
    "tests/qt/sheets/test_pdf.py",
)
# The tests have a data folder of their own, so they never ask platformdirs for the usual one.
USUAL_HOME = """
import os
from fallgui.storage.home import home
os.environ.pop("FALLGUI_HOME", None)
assert home().name == "fallgui"
"""


def main() -> None:
    builders = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["build-system"]["requires"]
    with TemporaryDirectory() as name:
        folder = Path(name)
        python = folder / "venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
        _run("uv", "--quiet", "venv", "--python", sys.executable, folder / "venv")
        install = ("uv", "--quiet", "pip", "install", "--python", python, "--no-compile-bytecode")
        # A newer Python has no wheels of the very oldest releases, and building them would take too long.
        lowest = ("--resolution", "lowest-direct", "--only-binary", ":all:")
        _run(*install, *lowest, "--requirements", "pyproject.toml", "--group", "dev", *builders)
        # An isolated build would fetch the newest setuptools.
        _run("uv", "--quiet", "build", "--python", python, "--no-build-isolation", "--out-dir", folder)
        [wheel] = folder.glob("*.whl")
        check_files(wheel)
        _run(*install, "--no-build-isolation", "--no-deps", "--editable", ".")
        _run(python, "-c", USUAL_HOME)
        _run(python, "-m", "pytest", "--quiet", "-p", "no:cacheprovider", *(sys.argv[1:] or TESTS))


def _run(*command: str | Path) -> None:
    if subprocess.run(command, cwd=ROOT, check=False).returncode:
        raise SystemExit(f"With the oldest libraries allowed, this failed: {' '.join(map(str, command))}")


if __name__ == "__main__":
    main()
