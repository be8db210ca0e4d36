"""What a user types stays text wherever it is shown, even if it looks like markup or a shortcut."""

import pytest
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QAbstractButton

from fallgui.campaign.records import Hazard, Setup
from tests.qt.gm import chips_in

ODD = "<b>x</b> & y"


def tip_of(part):
    return QTextDocumentFragment.fromHtml(part.toolTip()).toPlainText()


def has_no_shortcut(part):
    return all(button.shortcut().isEmpty() for button in part.findChildren(QAbstractButton))


@pytest.fixture
def hazard(gm, five):
    gm.play.hazards.save(Hazard(ODD, Setup("dnd5e", {"extra": "2d8"}), f"Note {ODD}", dungeon=f"In {ODD}"))


def test_a_creatures_name(gm, five, anywhere):
    gm.edit_cell(4, 0, ODD)
    gm.choose("feather_fall", ODD.replace("&", "&&"))
    anywhere()
    gm.click_chip(f"{ODD}: Feather Fall ×")
    gm.find_hazard("poisoned spiked")
    gm.press("Ctrl+E")
    assert ODD in gm.result
    gm.press("Ctrl+R")
    gm.type_in(gm.result_row(ODD).damage, "31")
    assert gm.rows[4].startswith(f"{ODD} 31 damage") and f"Down: {ODD}" in gm.result


def test_a_hazards_name_and_note(gm, hazard, anywhere):
    anywhere()
    (button,) = gm.window.in_use.hazards.buttons
    assert button.text() == ODD.replace("&", "&&") and tip_of(button).count(ODD) == 2
    gm.click(button)
    assert gm.chips[0] == f"{ODD} ×" and f"Note {ODD}" in gm.answer and has_no_shortcut(gm.front.chips)
    gm.press("Ctrl+R")
    assert f"{ODD} · D&D 5e" in gm.result and f"Note {ODD}" in gm.result
    gm.press("Ctrl+Return")
    assert gm.chips == [f"{ODD} again"]


def test_a_hazard_and_its_dungeon_in_the_picker(gm, hazard):
    def use(picker):
        gm.type_in(picker.edit, "<b>x", enter=False)
        return [picker.list.item(row).text().strip() for row in range(2)], picker.details.toPlainText()

    listed, details = gm.in_the_picker(use)
    assert listed == [f"In {ODD}", ODD] and details.startswith(ODD) and f"Note {ODD}" in details


def test_a_condition_that_the_gm_adds(gm, five, anywhere):
    anywhere()
    gm.press("Ctrl+R")
    row = gm.result_row("Pip")
    gm.reply(lambda: gm.choose(row.menu, "Add a condition", "Another…"), ODD)
    assert f"{ODD} ×" in dict(chips_in(row.chips)) and has_no_shortcut(row)
    gm.press("Ctrl+Return")
    assert ODD in gm.badges("Pip") and ODD in gm.window.log.list.log.index(0).data()


def test_a_condition_that_a_hazard_leaves(gm, five, anywhere):
    gm.play.hazards.set_up(Setup("dnd5e", {"extra_dc": "13", "extra_leaves": ODD}))
    anywhere()
    assert gm.chips == [f"{ODD} ×"]
    gm.press("Ctrl+R")
    assert gm.rows[0].count(ODD) == 1
    gm.press("Ctrl+Return")
    assert ODD in tip_of(gm.front.chips.buttons[0])
