"""packaging/run, in a copy of the clone, with stand-ins for the programs that would install things."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")

UV = f"""
case "$*" in
    "python find"*) echo '{sys.executable}' ;;
    sync*--check*) [ -d .venv ] ;;
    sync*) mkdir .venv ;;
    run*) shift 5; exec "$@" ;;
esac"""


class Machine:
    def __init__(self, folder):
        self.folder = folder.resolve()
        self.clone = self.folder / "a clone"
        self.programs = self.folder / "bin"
        self.programs.mkdir()
        for name in ("packaging", "fallgui/qt/app"):
            (self.clone / name).mkdir(parents=True)
        shutil.copy(ROOT / "packaging/run", self.clone / "packaging")
        (self.clone / "fallgui/__init__.py").touch()
        (self.clone / "fallgui/qt/app/libraries.py").write_text(
            "ALWAYS, FOR_X11, missing_libraries = {'a.so': 'liba'}, {'b.so': 'libb'}, dict"
        )
        for name in ("dirname", "env", "mkdir", "readlink", "sed", "tail", "uname"):
            (self.programs / name).symlink_to(shutil.which(name))
        self.add("id", "echo 1000")
        self.add("fallgui", 'pwd; for each; do echo "$each"; done; exit 3')

    def add(self, name, script):
        (self.programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.programs / name).chmod(0o755)

    def run(self, *arguments):
        command = [self.clone / "packaging/run", *arguments]
        environment = {"PATH": str(self.programs)}
        return subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, timeout=30)


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_it_is_executable_and_asks_for_the_projects_python():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert os.access(ROOT / "packaging/run", os.X_OK)
    assert f"\nPYTHON={project['requires-python'].removeprefix('>=')}\n" in (ROOT / "packaging/run").read_text("utf-8")


def test_it_says_what_it_installs_and_is_then_silent(machine):
    machine.add("uv", UV)
    first, second = machine.run(), machine.run()
    assert f"into {machine.clone}/.venv." in first.stderr
    assert (first.returncode, first.stdout) == (0, "")
    assert (second.returncode, second.stdout, second.stderr) == (0, "", "")


def test_fallgui_keeps_its_folder_arguments_and_exit_code(machine):
    machine.add("uv", UV)
    ran = machine.run("fallgui", "two words", "", "*")
    assert (ran.returncode, ran.stdout.splitlines()) == (3, [str(machine.folder), "two words", "", "*"])


def test_the_tests_run_at_the_top_of_the_clone(machine):
    machine.add("uv", UV)
    machine.add("pytest", "pwd")
    assert machine.run("pytest").stdout == f"{machine.clone}\n"


def test_missing_libraries_are_installed_through_sudo(machine):
    machine.add("uv", UV)
    machine.add("sudo", '[ "$1" = true ] || AS=root "$@"')
    machine.add("apt-get", 'echo "$AS $*" > apt.log')
    assert "may ask for your password: liba libb" in machine.run().stderr
    asked = (machine.clone / "apt.log").read_text()
    assert asked.startswith("root ")
    assert "install --yes --no-install-recommends liba libb" in asked


def test_without_sudo_it_names_the_libraries_and_still_runs_the_command(machine):
    machine.add("uv", UV)
    machine.add("apt-get", "exit 100")
    ran = machine.run("fallgui")
    assert "Have an administrator run: apt update && apt install liba libb" in ran.stderr
    assert ran.returncode == 3


@pytest.mark.parametrize(
    ("programs", "message"),
    [
        ({}, "This system has no apt"),
        ({"apt-get": ""}, "you are not root and cannot use sudo"),
        ({"apt-get": "", "sudo": "exit 1"}, "you are not root and cannot use sudo"),
        ({"apt-get": "exit 100", "id": "echo 0"}, "apt could not install Python"),
        ({"uv": '[ "$1" = --version ]'}, "or later, and uv could not download it"),
        ({"uv": UV.replace("mkdir .venv", "exit 2")}, "uv could not install the Python libraries"),
    ],
    ids=["no apt", "no sudo", "sudo refuses", "apt fails", "old Python", "uv fails"],
)
def test_when_it_cannot_install_it_says_why_and_stops(machine, programs, message):
    for name, script in programs.items():
        machine.add(name, script)
    ran = machine.run("fallgui")
    assert message in ran.stderr
    assert (ran.returncode, ran.stdout) == (1, "")
