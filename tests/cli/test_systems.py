import os
import subprocess
import sys

from tests.cli.shell import data, output, refusal

IDS = {
    "phb", "gygax", "mentzer", "parker", "huish", "authentic", "gurps-time", "physics", "ramming", "firearms",
    "dnd5e", "dnd35", "pf2e", "gurps", "gurps-collision", "swade", "dnd35-object", "gurps-object",
    "ose", "bfrpg", "shadowdark", "adnd2e", "osric", "dnd4e", "dragonbane", "draw-steel", "starfinder", "coc7",
    "daggerheart", "dnd5e-object",
}  # fmt: skip


def test_the_systems_are_listed():
    listed = data("systems")
    assert sorted(each["id"] for each in listed) == sorted(IDS)
    lines = [tuple(line.split(maxsplit=1)) for line in output("systems").splitlines()]
    assert lines == [(each["id"], each["title"]) for each in listed]


def test_stray_arguments_and_unknown_commands_are_refused():
    assert '"--height"' in refusal("systems --height 30")
    assert "systems, odds, roll" in refusal("fall")


def test_the_commands_load_no_qt_and_store_nothing(tmp_path):
    script = """
import sys
from fallgui.cli import main
for command in (["systems"], ["odds", "physics"], ["odds", "parker", "--json"], ["roll", "dnd5e"]):
    assert main(command) == 0
assert not {"PySide6", "pyqtgraph"} & set(sys.modules)
"""
    # ASCII output, as in a bare terminal, must not trip over the typographic signs.
    environment = os.environ | {"FALLGUI_HOME": str(tmp_path), "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert list(tmp_path.iterdir()) == []
