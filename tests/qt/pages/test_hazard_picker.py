"""The list of hazards: its search, its details, and the order and dungeons of the saved ones."""

from itertools import takewhile

import pytest
from PySide6.QtTest import QTest

from fallgui.campaign.records import Hazard, Setup
from tests.qt.gm import LEFT

IN_ORDER = ["Crypt", "  Shaft", "  Ossuary", "Tower", "  Stairs"]


@pytest.fixture
def saved(gm, five):
    for name, dungeon, height in (("Shaft", "Crypt", 40), ("Stairs", "Tower", 20), ("Ossuary", "Crypt", 60)):
        gm.play.hazards.save(Hazard(name, Setup("dnd5e", {"height": f"{height} ft"}), dungeon=dungeon))


def listed(picker):
    return [picker.list.item(row).text() for row in range(picker.list.count())]


def own(picker):
    return list(takewhile(lambda text: not text.startswith("Published"), listed(picker)))


def found(gm, typed):
    return gm.in_the_picker(lambda picker: (gm.type_in(picker.edit, typed, enter=False), listed(picker))[1])


def test_saved_hazards_come_first_under_their_dungeons(gm, saved):
    everything = gm.in_the_picker(listed)
    assert everything[:5] == IN_ORDER and everything[5].startswith("Published") and "  Spiked pit" in everything


def test_a_search_goes_by_name_dungeon_or_type_of_damage(gm, saved):
    assert found(gm, "OSSU") == ["Crypt", "  Ossuary"]
    assert found(gm, "crypt") == IN_ORDER[:3]
    assert "  Spiked pit" in found(gm, "piercing") and "  Shaft" not in found(gm, "piercing")


def test_enter_calls_up_nothing_when_nothing_matches(gm, saved):
    def use(picker):
        gm.enter("zzz")
        return picker.isVisible(), listed(picker), picker.details.toPlainText(), picker.use.isEnabled()

    assert gm.in_the_picker(use) == (True, [], "No hazard matches.", False)
    assert "fall 30 ft" in gm.answer


def test_the_arrows_step_over_the_headings(gm, saved, anywhere):
    anywhere()
    gm.in_the_picker(lambda picker: [gm.press(keys) for keys in ("Down", "Down", "Return")])
    assert "Stairs" in gm.answer and "fall 20 ft 2d6" in gm.answer


def test_a_click_shows_the_details_and_a_double_click_calls_it_up(gm, five):
    def use(picker):
        gm.click_item(picker.list, "Poisoned spiked pit (2014)")
        details = picker.isVisible() and picker.details.toPlainText()
        QTest.mouseDClick(
            picker.list.viewport(), LEFT, pos=picker.list.visualItemRect(picker.list.currentItem()).center()
        )
        return details

    details = gm.in_the_picker(use)
    wanted = "10 ft", "2d10", "piercing", "4d10", "DC 13", "DC 15 Investigation"
    assert [text for text in wanted if text not in details.replace("Piercing", "piercing")] == [], details
    assert "1d6 + 2d10 + 4d10" in gm.answer


def test_hazards_and_dungeons_are_put_in_order_which_lasts(gm, saved, open_window):
    def use(picker):
        gm.press("Alt+Down")
        within = own(picker)
        gm.click_item(picker.list, "Stairs")
        gm.click(picker.changes[0])
        return within

    assert gm.in_the_picker(use) == ["Crypt", "  Ossuary", "  Shaft", "Tower", "  Stairs"]
    assert [button.text() for button in gm.window.hazards.buttons] == ["Ossuary", "Shaft"]
    gm.window.close()
    assert open_window().in_the_picker(own) == ["Tower", "  Stairs", "Crypt", "  Ossuary", "  Shaft"]


def test_the_buttons_are_those_of_the_dungeon_in_play(gm, saved):
    assert [button.text() for button in gm.window.hazards.buttons] == ["Shaft", "Ossuary"]
    gm.find_hazard("stairs")
    assert [button.text() for button in gm.window.hazards.buttons] == ["Stairs"]


def test_a_hazard_is_moved_to_another_dungeon_or_deleted_and_undo_brings_it_back(gm, saved):
    def use(picker):
        *_, edit, delete = picker.changes
        gm.click_item(picker.list, "Stairs")
        gm.with_dialog(lambda: gm.click(edit), lambda dialog: gm.type_in(dialog.dungeon, "Crypt"))
        gm.click_item(picker.list, "Shaft")
        gm.click(delete)
        return own(picker)

    assert sorted(gm.in_the_picker(use)) == ["  Ossuary", "  Stairs", "Crypt"]
    gm.press("Ctrl+Z")
    gm.press("Ctrl+Z")
    assert gm.in_the_picker(own) == IN_ORDER
