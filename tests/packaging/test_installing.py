import os
import re
import subprocess
import sys

import pytest

from fallgui.qt.app.libraries import ALWAYS, FOR_X11
from fallgui.storage.home import resource


def test_the_manual_lists_the_packages_that_start_up_looks_for():
    page = resource("manual/installing.md").read_text("utf-8")
    [listed] = re.findall(r"sudo apt install (.*?)```", page, re.DOTALL)
    fonts = ["fonts-dejavu-core", "fonts-liberation"]
    assert listed.replace("\\", "").split() == [*ALWAYS.values(), *FOR_X11.values(), *fonts]


@pytest.mark.skipif(sys.platform != "linux", reason="Linux only")
def test_without_fonts_start_up_names_the_package(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    environment = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    command = [sys.executable, "-m", "fallgui"]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=30, check=False)
    assert ran.returncode == 2
    assert "apt install fonts-dejavu-core" in ran.stderr
