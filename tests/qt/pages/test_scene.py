"""Whatever changes an answer stands beside it, and ends when a roll is applied."""

import pytest
from PySide6.QtWidgets import QWidget

from fallgui.campaign.records import Hazard, Setup
from fallgui.play.state.tabs import COMPARE
from tests.play.table import put
from tests.qt.gm import is_in_sight, settle, words_in

PIT, PIT_DICE = "Poisoned spiked pit (2014)", "1d6 + 2d10 + 4d10"


@pytest.fixture
def scene(gm, five, anywhere):
    put(gm.play, surface="water", extra="2d8", extra_type="piercing")
    gm.choose("feather_fall", "Pip")
    anywhere()


@pytest.fixture
def applied(gm, five, anywhere):
    anywhere()
    gm.find_hazard("poisoned spiked")
    gm.press("Ctrl+R")
    gm.press("Ctrl+Return")


def test_a_click_on_a_chip_takes_away_only_that(gm, scene):
    assert gm.chips == ["2d8 piercing ×", "Surface: Water ×", "Pip: Feather Fall ×"] and "3d6 + 2d8" in gm.answer
    gm.click_chip("Surface: Water ×")
    assert gm.chips == ["2d8 piercing ×", "Pip: Feather Fall ×"] and "DC 15" not in gm.answer
    gm.click_chip("2d8 piercing ×")
    assert gm.chips == ["Pip: Feather Fall ×"] and "2d8" not in gm.answer
    gm.click_chip("Pip: Feather Fall ×")
    assert gm.chips == []


def test_one_key_makes_it_a_plain_fall(gm, scene):
    gm.press("Ctrl+Shift+P")
    assert gm.chips == [] and "fall 30 ft 3d6 Anyone" in gm.answer
    gm.press("Ctrl+R")
    gm.press("Ctrl+Return")
    assert gm.hp == [75 - 9, 52, 38 - 9, 44 - 9, 31 - 9]


def test_that_key_also_ends_a_what_if_and_a_target(gm, five):
    gm.cell(gm.window.party_table, gm.row_of("Wren"), 0, x=10)
    gm.click(gm.page.form.target_opener)
    gm.pick(gm.page.form.target, "Wren")
    gm.type("hp", "3")
    assert gm.chips == ["Lands on Wren ×", "What if: Korg ×"]
    gm.press("Ctrl+Shift+P")
    assert gm.chips == [] and gm.field("hp").value == 75


def test_closing_a_roll_ends_nothing(gm, scene):
    before = gm.chips, gm.answer
    gm.press("Ctrl+R")
    gm.press("Esc")
    assert (gm.chips, gm.answer) == before


def test_applying_ends_the_scene_and_leaves_the_height(gm, applied):
    assert gm.chips == [f"{PIT} again"]
    gm.press("Esc")
    assert "fall 10 ft 1d6 Anyone" in gm.answer


@pytest.mark.parametrize(
    "again", [lambda gm: gm.click_chip(f"{PIT} again"), lambda gm: gm.press("Ctrl+Shift+R")], ids=["click", "key"]
)
def test_the_last_scene_comes_back_with_its_answer(gm, applied, again):
    again(gm)
    assert gm.chips[0] == f"{PIT} ×" and PIT_DICE in gm.answer
    gm.press("Ctrl+R")
    gm.press("Ctrl+Return")
    assert gm.hp[:2] == [75 - 2 * 21, 52 - 2 * 18]


def test_undo_brings_the_scene_back_and_redo_ends_it(gm, applied):
    gm.press("Ctrl+Z")
    assert gm.chips[0] == f"{PIT} ×" and gm.hp[0] == 75 and not gm.front.card.isVisible()
    gm.press("Ctrl+Shift+Z")
    assert gm.chips == [f"{PIT} again"] and gm.hp[0] == 54 and not gm.front.card.isVisible()


def test_with_no_last_scene_the_key_says_so(gm, anywhere):
    anywhere()
    gm.press("Ctrl+Shift+R")
    assert "No scene has ended yet" in words_in(gm.window.in_use.notices)


def test_another_hazard_of_the_same_height_shows_its_own_answer(gm, applied):
    gm.find_hazard("spiked pit (2014)")
    assert "1d6 + 2d10 Anyone" in gm.answer


def test_a_hazards_note_stands_by_the_answer_and_then_by_the_result(gm, five, anywhere):
    gm.play.hazards.save(Hazard("Crypt pit", Setup("dnd5e", {"height": "20 ft", "extra": "1d8"}), "The lid shuts."))
    anywhere()
    gm.click(gm.window.in_use.hazards.buttons[0])
    assert "The lid shuts." in gm.answer
    for keys in ("Ctrl+R", "Ctrl+Return"):
        gm.press(keys)
        assert "The lid shuts." in gm.result and is_in_sight(gm.front.result.notes)
    gm.press("Ctrl+R")
    assert "The lid shuts." not in gm.result


def test_a_very_long_note_does_not_stretch_the_window(gm, five, anywhere):
    gm.play.hazards.save(Hazard("Pit", Setup("dnd5e", {}), "The lid shuts. " * 300))
    anywhere()
    size = gm.window.in_use.size()
    gm.click(gm.window.in_use.hazards.buttons[0])
    assert is_in_sight(gm.front.card) and gm.window.in_use.size() == size


def test_the_answer_has_the_save_and_how_the_hazard_is_noticed(gm, five, anywhere):
    anywhere()
    gm.find_hazard("poisoned spiked")
    assert "Con save against poison DC 13" in gm.answer and "DC 15 Investigation notices it" in gm.answer


def test_a_house_rule_runs_the_hazards_only_once_it_is_played_by(gm, five):
    def raise_the_cap(editor):
        editor.form.main.fields["cap"].slider.setValue(30)
        editor.accept()

    gm.type("height", "250")
    gm.reply(lambda: gm.press("Ctrl+S"), "Tower")
    assert not gm.page.in_play.isVisible()
    gm.with_dialog(lambda: gm.menu("New house rule"), raise_the_cap)
    rule = gm.play.tabs.current
    gm.click(gm.window.hazards.buttons[0])
    assert gm.play.tabs.current == "dnd5e" and "20d6" in gm.answer
    gm.tab(rule)
    gm.click(gm.page.in_play)
    assert not gm.page.in_play.isVisible() and "Party · plays by" in words_in(gm.window)
    gm.tab("dnd5e")
    gm.click(gm.window.hazards.buttons[0])
    assert gm.play.tabs.current == rule and "25d6" in gm.answer
    gm.tab("dnd5e")
    gm.click(gm.page.in_play)
    gm.click(gm.window.hazards.buttons[0])
    assert "20d6" in gm.answer and "plays by" not in words_in(gm.window)


def test_a_pit_that_is_left_on_a_tab_stays_out_of_compare(gm, five):
    gm.find_hazard("poisoned spiked")
    gm.tab(COMPARE)
    assert [row.cells[1] for row in gm.page.table.rows if row.key == "dnd5e"] == ["1d6"]


def test_a_bad_height_moves_nothing(gm, anywhere):
    anywhere()
    settle()
    window = gm.window.in_use
    parts = [window, *(each for each in window.findChildren(QWidget) if each.isVisible())]
    before = [each.geometry() for each in parts]
    gm.type("height", "tall")
    assert is_in_sight(gm.field("height").message) and "Height takes a length" in words_in(window)
    assert [each.geometry() for each in parts] == before
    gm.press("Esc")
    assert "Height takes a length" not in words_in(window)
