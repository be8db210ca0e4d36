"""A command refreshes the tab once, and works out each faller's inputs once for each use."""

from collections import Counter

import pytest
from PySide6.QtWidgets import QApplication

from fallgui.core.rules.system import System
from fallgui.core.units import Quantity
from fallgui.play.commands.party import WHOLE_PARTY
from fallgui.qt.pages.system_tab import SystemTab

FALLERS = 4


@pytest.fixture
def cost(gm, monkeypatch):
    """Runs a command with the whole party falling, and counts its announcements, refreshes and conversions."""
    calls = Counter()

    def count(owner, name):
        method = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments: calls.update([name]) or method(*arguments))

    def of(command, *arguments):
        gm.qtbot.wait(50)
        calls.clear()
        command(*arguments)
        QApplication.processEvents()
        return calls["changed"], calls["refresh"], calls["convert"]

    gm.tab("dnd5e")
    gm.play.party.choose(WHOLE_PARTY)
    assert len(gm.play.situation.ticked) == FALLERS
    count(System, "convert")
    count(SystemTab, "refresh")
    gm.window.model.changed.connect(lambda: calls.update(["changed"]))
    return of


def test_a_roll_and_its_apply(gm, cost):
    before = gm.hp
    assert cost(gm.window.model.roll) == (1, 1, 2 * FALLERS)  # for the roll, and for the answer above it
    assert cost(gm.window.model.apply) == (1, 1, FALLERS)
    assert gm.hp != before


def test_a_step_of_a_drag(gm, cost):
    assert cost(gm.play.set_height, Quantity(40, "ft")) == (1, 1, FALLERS)


def test_a_change_of_tab(gm, cost):
    gm.tab("phb")
    assert cost(gm.play.tabs.show, "dnd5e") == (1, 1, FALLERS)
