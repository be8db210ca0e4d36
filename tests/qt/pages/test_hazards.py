"""Hazards in the real window: the library, the form, the drawing, Prep and the printer."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from fallgui.play.state.tabs import PREP
from fallgui.qt.charts.scales import spaced
from fallgui.qt.sheets.ink import Text
from tests.play.table import put, typed_in
from tests.qt.gm import LEFT, words_in


def test_a_library_pit_goes_from_the_menu_to_applied_damage_in_four_actions(gm):
    before = gm.hp
    gm.find_hazard("spiked pit")
    assert "3d6 + 3d8" in gm.answer and "DC 15 Investigation" in gm.answer
    gm.click(gm.page.buttons.roll)
    gm.click(gm.window.result.apply)
    assert all(now < was for now, was in zip(gm.hp, before, strict=True))


def test_the_stages_are_folded_until_they_are_wanted(gm):
    section = gm.page.form.hazard_section
    assert "extra" not in gm.page.form.fields
    gm.click(section.add_damage)
    gm.type("extra", "2d8")
    gm.click(section.rows["extra"].details)
    gm.type("extra_dc", "14")
    gm.pick("extra_save", "Con")
    assert "3d6 + 2d8" in gm.answer and "Con save against piercing DC 14" in gm.answer
    assert section.add_damage.isEnabled() and "extra2" not in gm.page.form.fields
    gm.click(section.clear)
    assert "2d8" not in gm.answer and not gm.field("extra").isVisible()


def test_dice_that_are_typed_and_not_entered_count_and_bad_ones_stop_the_roll(gm):
    gm.click(gm.page.form.hazard_section.add_damage)
    gm.type("extra", "sharp", enter=False)
    gm.press("Ctrl+R")
    assert gm.play.current.roll is None and "is not a roll" in words_in(gm.field("extra"))
    gm.type("extra", "2d8", enter=False)
    gm.press("Ctrl+R")
    assert "2d8" in gm.result


def test_dragging_the_ledge_sets_the_height(gm):
    view = gm.page.drop
    gm.qtbot.waitUntil(lambda: bool(view.drop and view.drop.thresholds))
    drawn = view.painter_for(view.drop)
    QTest.mousePress(view, LEFT, pos=QPoint(20, round(drawn.y_of(30))))
    QTest.mouseMove(view, QPoint(20, round(drawn.y_of(10))))
    QTest.mouseRelease(view, LEFT)
    assert gm.field("height").box.text() == "10 ft" and "1d6" in gm.answer
    assert "Zanna is likely to go down from 100 ft, and can die from 110 ft." in view.accessibleDescription()


def test_the_drawing_gives_way_on_a_narrow_window_and_where_there_is_no_height(gm):
    gm.qtbot.waitUntil(gm.page.drop.isVisible)
    gm.window.resize(1000, 700)
    gm.qtbot.waitUntil(gm.page.drop.isHidden)
    gm.window.resize(1366, 768)
    gm.qtbot.waitUntil(gm.page.drop.isVisible)
    gm.tab("ramming")
    assert gm.page.drop.isHidden()


def test_labels_keep_apart_and_within_their_bounds():
    assert spaced([100, 99, 12, 11], 10, low=10, high=95) == [95, 85, 20, 10]


def test_during_a_drag_the_dice_come_at_once_and_the_odds_follow(gm):
    gm.find_hazard("spiked pit")
    slider = gm.field("height").slider
    slider.setSliderDown(True)
    slider.setValue(200)
    assert "20d6 + 3d8" in gm.answer
    # That averages 83.5, and Zanna has 32 HP.
    gm.qtbot.waitUntil(lambda: "Anyone down >99.9%" in gm.answer)
    slider.setSliderDown(False)


def test_prep_lists_the_partys_hazards_and_prints_those_that_are_picked(gm):
    gm.type("height", "70")
    gm.reply(lambda: gm.press("Ctrl+S"), "Tower")
    gm.tab(PREP)
    assert [row.cells for row in gm.page.hazards.rows] == [("Tower", "D&D 5e · 70 ft", "6.1%", "0%")]

    def pick(dialog):
        dialog.choices.hazards.item(0).setCheckState(Qt.CheckState.Unchecked)
        dialog.choices.hazards.item(2).setCheckState(Qt.CheckState.Checked)
        dialog.refresh()
        return [mark.text for mark in dialog.preview.document.pages[0] if isinstance(mark, Text)]

    printed = gm.with_dialog(lambda: gm.menu("Print hazards"), pick)
    assert "Spiked pit" in printed and "Tower" not in printed


def test_each_extra_is_a_row_that_shows_its_type_and_the_rest_move_up_when_one_goes(gm):
    def rows():
        return [(row.field.box.text(), row.details.text()) for row in section.rows.values() if row.isVisible()]

    section = gm.page.form.hazard_section
    for text in ("2d8", "4d10 poison Con 13", "1d6 fire"):
        gm.click(section.add_damage)
        gm.enter(text)
    poison, fire = ("4d10 poison", "Con 13 ½ ▾"), ("1d6 fire", "No save ▾")
    assert rows() == [("2d8 piercing", "No save ▾"), poison, fire] and not section.add_damage.isEnabled()
    gm.click(section.rows["extra"].remove)
    assert rows() == [poison, fire] and section.add_damage.isEnabled()
    gm.type("extra", "4d10 custard")
    assert "custard" in words_in(gm.field("extra")) and "4d10" in gm.answer


def test_the_edition_survives_reset(gm):
    put(gm.play, edition="2014", surface="water", extra="2d8")
    gm.click(gm.page.reset)
    scene = gm.play.situation.scene(gm.play.tabs.system)
    assert (scene["edition"], scene["surface"], scene["extra"]) == ("2014", "hard", None)


def test_the_badges_follow_the_scene(gm):
    typed_in(gm.play, "Vex, 45, dwarf rogue 7, 16, 12")
    assert gm.badges("Vex") == []
    gm.click(gm.page.form.hazard_section.add_damage)
    gm.enter("4d10 poison Dex 13")
    gm.qtbot.waitUntil(lambda: gm.badges("Vex") == ["Resists poison", "Evasion"])
    gm.tab("ramming")
    assert "Resists poison" not in gm.badges("Vex")
    gm.tab("dnd5e")
    assert gm.badges("Vex") == ["Resists poison", "Evasion"]
