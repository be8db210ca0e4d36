from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.qt.gm import LEFT, words_in

KEYS = ["name", "bar", "down", "hp", "max_hp", "temp_hp", "dex", "con", "level", "size"]


def column(gm, key):
    model = gm.window.party_model
    return [model.index(row, KEYS.index(key)).data() for row in range(model.rowCount())]


def test_each_row_shows_its_own_chance_in_the_current_tab(gm):
    gm.type("height", "70")
    assert column(gm, "down") == ["6.1%", "0%", "0%", "0%"]
    gm.tab("pf2e")
    assert column(gm, "down") == ["100%", "0%", "0%", "0%"]  # 35 points


def test_cells_are_edited_in_place_and_undone(gm):
    gm.edit_cell(1, KEYS.index("bar"), "27/45")
    assert column(gm, "bar")[1] == "27/45"
    gm.click(gm.window.party.stats)
    gm.edit_cell(1, KEYS.index("dex"), "19")
    gm.edit_cell(1, KEYS.index("hp"), "46")
    assert "may not exceed Max HP, which is 45" in words_in(gm.window.party)
    assert (column(gm, "dex")[1], gm.hp[1]) == ("19", 27)
    gm.press("Ctrl+Z")
    gm.press("Ctrl+Z")
    assert (column(gm, "dex")[1], column(gm, "bar")[1]) == ("17", "43/43")


def test_a_drag_on_a_creatures_slider_is_one_step_to_undo(gm):
    slider = gm.field("hp").slider
    QTest.mousePress(slider, LEFT, pos=slider.rect().center())
    for hp in (12, 11, 10):
        slider.setValue(hp)
    assert column(gm, "bar")[0] == "10/32"
    slider.setSliderDown(False)
    assert gm.play.campaign.creatures[1].all_figures["hp"] == 10
    gm.press("Ctrl+Z")
    assert gm.hp[0] == 32


def test_a_creature_keeps_its_own_inputs_apart_from_the_scenes(gm):
    gm.tab("mentzer")
    gm.type("save", "9")
    gm.pick("reading", "The later chart")
    gm.cell(gm.window.party.table, 1, 0)
    assert (gm.field("save").box.text(), gm.field("reading").value) == ("14", "table")
    gm.cell(gm.window.party.table, 0, 0)
    assert gm.field("save").box.text() == "9"


def test_ticks_and_deleting_work_from_the_keyboard(gm):
    gm.press("Ctrl+T")
    gm.press("Down")
    gm.press("Space")
    assert gm.page.buttons.roll.text() == "Roll for 3"
    gm.press("Del")
    assert column(gm, "name") == ["Zanna", "Merric", "Shava"]
    gm.press("Ctrl+Z")
    assert column(gm, "name") == ["Zanna", "Riswynn", "Merric", "Shava"]


def test_healing_and_rest(gm):
    gm.reply(gm.window.party.heal, "5")
    assert gm.hp == [32, 43, 46, 38]
    gm.menu("Full rest")
    assert gm.hp == [32, 43, 50, 38]


def test_the_sample_goes_in_one_click_and_stays_gone(open_window):
    gm = open_window()
    gm.click(gm.window.party.remove_sample)
    assert "Someone falls 30 ft" in gm.answer
    gm.window.close()
    assert open_window().hp == []


def test_the_sample_is_no_longer_one_click_from_gone_once_it_holds_the_gms_own(gm):
    gm.edit_cell(0, 0, "Bob")
    assert not gm.window.party.remove_sample.isVisible()
    gm.press("Ctrl+Z")
    assert gm.window.party.remove_sample.isVisible()
    gm.window.party.add()
    assert not gm.window.party.remove_sample.isVisible()


def test_the_caption_says_when_the_creature_shown_is_not_falling(gm):
    assert "Zanna falls 30 ft, with 3 more" in gm.answer
    gm.pick(gm.window.who.box, "Merric")
    gm.cell(gm.window.party.table, 1, 0)
    assert "If Riswynn fell 30 ft" in gm.answer and gm.page.buttons.roll.text() == "Roll for Merric"


def test_several_parties(gm):
    gm.reply(gm.window.party.new_party, "Ogres")
    gm.press("Ctrl+N")
    gm.type_in(QApplication.focusWidget(), "Grug")
    assert column(gm, "name") == ["Grug"]
    gm.pick(gm.window.party.parties, "Sample")
    assert len(gm.hp) == 4


def test_a_name_stays_text(gm):
    gm.edit_cell(0, 0, "<b>Bob</b> & co")
    gm.press("Ctrl+R")
    assert "<b>Bob</b> & co falls" in gm.answer
    assert "<b>Bob</b> & co" in gm.result and "<b>Bob</b> & co" in words_in(gm.page.form)
    assert "&lt;b&gt;Bob" in gm.window.party_model.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert gm.window.menus.actions["Undo"].text() == "&Undo: Edit Zanna"


def test_pasted_cells_are_imported_and_undone(gm):
    QApplication.clipboard().setText("Name\tHP\nGrug\t27/32\n")
    gm.window.party.table.setFocus()
    gm.with_dialog(lambda: gm.press("Ctrl+V"), lambda dialog: dialog.accept())
    assert column(gm, "bar") == ["27/32"]  # in a party of its own, and not among the sample
    gm.press("Ctrl+Z")
    assert len(gm.hp) == 4


def test_a_dropped_file_that_is_bad_changes_nothing(gm, tmp_path):
    (tmp_path / "party.csv").write_text("Name,HP\nGrug,lots\n")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "party.csv")])
    drop = QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    gm.window.dropEvent(drop)
    message = gm.with_dialog(QApplication.processEvents, lambda dialog: dialog.text())
    assert "party.csv" in message and "row 2" in message
    assert len(gm.hp) == 4


def test_a_game_with_wounds_goes_from_a_roll_to_the_stored_party(gm, open_window):
    def rows(gm):
        model = gm.window.party_model
        return [[model.index(row, place).data() for place in range(3)] for row in range(2)]

    gm.tab("swade")
    gm.type("height", "4 yd")
    gm.type("toughness", "7")
    assert gm.window.party_model.headerData(1, Qt.Orientation.Horizontal) == "Wounds"
    gm.press("Ctrl+E")
    gm.throw(6, 2)
    assert "9 damage 0 → 1 wound Shaken Wounded" in gm.result
    gm.press("Ctrl+Return")
    gm.edit_cell(1, 1, "4")
    gm.window.close()

    again = open_window()
    # Already Shaken, Zanna is down from 23 damage, which takes three sixes and then a 4 or more.
    assert rows(again) == [["Zanna", "0/3, shaken", "0.2%"], ["Riswynn", "4/3, shaken", "100%"]]
    again.tab("@prep")
    assert [row.cells[:3] for row in again.page.table.rows[:2]] == [
        ("Zanna", "0/3, shaken", "4 yd"),
        ("Riswynn", "4/3, shaken", "0 yd"),
    ]
    assert again.page.result.itemText(0) == "Anyone is Shaken"
    again.tab("dnd5e")
    assert [row[1] for row in rows(again)] == ["32/32", "43/43"]


def test_what_is_typed_in_a_cell_is_kept_when_another_games_tab_opens(gm):
    table = gm.window.party.table
    table.setCurrentIndex(table.model().index(0, KEYS.index("bar")))
    table.edit(table.currentIndex())
    gm.type_in(table.indexWidget(table.currentIndex()), "11", enter=False)
    gm.tab("swade")
    assert gm.hp[0] == 11
    gm.edit_cell(0, 1, "2/5")
    assert "sets the limit" in words_in(gm.window.party)
    gm.tab("dnd5e")
    assert "sets the limit" not in words_in(gm.window.party)
