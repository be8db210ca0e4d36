import json

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from fallgui.play.state.tabs import COMPARE
from fallgui.qt.party.row_actions import row_menu
from tests.campaign.test_character_files import beyond
from tests.play.table import typed_in
from tests.qt.gm import LEFT, words_in

KEYS = ["name", "bar", "avg", "down"]


def column(gm, key):
    model = gm.window.party_model
    return [model.index(row, KEYS.index(key)).data() for row in range(model.rowCount())]


def test_each_row_shows_its_own_chance_in_the_current_tab(gm):
    gm.type("height", "70")
    assert column(gm, "down") == ["6.1%", "0%", "0%", "0%"]
    # Rage halves Merric's 7d6, rounding down half of the time, and Slow Fall takes 25 off Shava's.
    assert column(gm, "avg") == ["24.5", "24.5", "12", "1.6"]
    gm.tab("pf2e")
    assert column(gm, "down") == ["100%", "0%", "0%", "0%"]  # 35 points


def test_cells_are_edited_in_place_and_undone(gm):
    for text, shown in (("27/45", "27/45"), ("-6", "21/45"), ("+6", "27/45"), ("=-6", "−6/45"), ("9", "9/45")):
        gm.edit_cell(1, KEYS.index("bar"), text)
        assert column(gm, "bar")[1] == shown
    for _ in range(5):
        gm.press("Ctrl+Z")
    assert column(gm, "bar")[1] == "43/43"


def test_a_refused_cell_keeps_its_message_until_it_is_mended(gm):
    message = "may not exceed Max HP, which is 43"
    gm.edit_cell(1, KEYS.index("bar"), "46")
    gm.qtbot.waitUntil(lambda: gm.window.party_table.indexWidget(gm.window.party_model.index(1, 1)) is not None)
    gm.edit_cell(2, KEYS.index("bar"), "40")
    gm.press("Ctrl+R")
    assert message in words_in(gm.window.party) and gm.hp == [32, 43, 40, 38] and not gm.play.current.roll
    gm.enter("42")
    assert message not in words_in(gm.window.party) and gm.hp == [32, 42, 40, 38]
    gm.edit_cell(0, KEYS.index("bar"), "lots")
    gm.press("Esc")
    assert "lots" not in words_in(gm.window.party) and column(gm, "bar")[0] == "32/32"


def test_a_slider_explores_a_copy_until_the_gm_keeps_it(gm):
    section, slider = gm.page.form.subject_section, gm.field("hp").slider
    place = slider.mapTo(gm.window, slider.rect().center())
    gm.type("hp", "3")
    assert (
        gm.chips == ["What if: Zanna ×"] and "Anyone down 100%" in gm.answer and "What if: Zanna" in words_in(section)
    )
    assert (gm.hp[0], column(gm, "down")[0], slider.mapTo(gm.window, slider.rect().center())) == (32, "0%", place)
    gm.click(section.go_back)
    assert gm.field("hp").value == 32 and not gm.chips and not gm.play.history.done
    gm.type("hp", "10")
    gm.unfold()
    gm.choose("defences", "Resists", "Bludgeoning")
    gm.click(section.keep)
    assert (gm.hp[0], gm.badges("Zanna"), section.keep.isVisible()) == (10, ["Resists bludgeoning"], False)
    gm.press("Ctrl+Z")
    assert (gm.hp[0], gm.badges("Zanna"), gm.field("hp").value) == (32, [], 32)


def test_a_creature_keeps_its_own_inputs_apart_from_the_scenes(gm):
    gm.tab("mentzer")
    gm.type("save", "9")
    gm.click(gm.page.form.subject_section.keep)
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
    gm.reply(gm.window.health.heal, "5")
    assert gm.hp == [32, 43, 46, 38]
    gm.reply(lambda: gm.press("Ctrl+Shift+D"), "7")
    assert gm.hp == [25, 36, 39, 31]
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
    gm.window.add_characters()
    gm.add("Grug", "12")
    assert not gm.window.party.remove_sample.isVisible()


def test_the_headline_is_for_everyone_ticked_whoever_is_highlighted(gm):
    gm.choose("feather_fall", "Zanna")
    answer = gm.answer
    assert "3d6" in answer and "Zanna No damage" in answer and gm.badges("Zanna") == ["Feather Fall"]
    gm.cell(gm.window.party.table, 1, 0)
    assert gm.answer == answer
    gm.pick(gm.window.who.box, "Merric")
    gm.cell(gm.window.party.table, 1, 0)
    assert "Merric falls 30 ft" in gm.answer and gm.page.buttons.roll.text() == "Roll for Merric"
    assert gm.page.charts.chart.shown.title.endswith("Riswynn")


def test_badges_show_what_happened_and_clear_with_a_click(gm):
    gm.edit_cell(0, 1, "1/6")
    gm.press("Ctrl+E")
    gm.throw(11)
    gm.press("Ctrl+Return")
    assert [gm.badges(name) for name in ("Zanna", "Merric", "Shava")] == [["Dead"], ["Prone", "Rage"], ["Slow Fall"]]
    assert gm.page.buttons.roll.text() == "Roll for 3" and column(gm, "down")[0] == ""
    gm.click_badge("Merric", "Prone")
    gm.click_badge("Merric", "Rage")
    assert gm.badges("Merric") == ["Rage"] and not gm.play.situation.creature(3).all_figures["raging"]
    gm.click_badge("Zanna", "Dead")
    assert (gm.hp[0], gm.badges("Zanna"), gm.page.buttons.roll.text()) == (1, [], "Roll for 4")
    gm.press("Ctrl+Z")
    assert gm.badges("Zanna") == ["Dead"]


def test_a_rows_menu_counts_death_saves_and_clears_a_condition_for_everyone(gm):
    def pick(text):
        model = gm.window.party_model
        gm.choose(row_menu(model, model.creature(0), gm.window), text)

    gm.edit_cell(0, 1, "5")
    gm.press("Ctrl+E")
    gm.throw(11)
    gm.press("Ctrl+Return")
    pick("Clear Prone for everyone")
    pick("Fails a death save")
    pick("Fails a death save")
    assert (gm.badges("Zanna"), gm.badges("Riswynn")) == (["Down", "2 failed saves"], [])
    pick("Fails a death save")
    assert gm.badges("Zanna") == ["Dead"]


def test_several_parties(gm):
    gm.reply(gm.window.party.new_party, "Ogres")
    gm.press("Ctrl+N")
    gm.add("Grug", "12")
    assert column(gm, "name") == ["Grug"]
    gm.pick(gm.window.party.parties, "Sample")
    assert len(gm.hp) == 4


def test_a_name_stays_text(gm):
    gm.edit_cell(0, 0, "<b>Bob</b> & co")
    assert "<b>Bob</b> & co, Riswynn" in gm.answer
    gm.press("Ctrl+R")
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
    (tmp_path / "party.csv").write_text('Name,HP\n"Grug,12\n')
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "party.csv")])
    drop = QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    gm.window.dropEvent(drop)
    message = gm.with_dialog(QApplication.processEvents, lambda dialog: dialog.text())
    assert "party.csv" in message and "row 2" in message
    assert len(gm.hp) == 4


def test_files_dropped_together_make_one_preview_and_a_monk_has_slow_fall_at_once(gm, tmp_path):
    (tmp_path / "mei.json").write_text(json.dumps(beyond()))
    (tmp_path / "party.csv").write_bytes("Name;HP\nÉowyn;12\nGrug;lots\n".encode("cp1252"))
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / name) for name in ("mei.json", "party.csv")])
    drop = QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    gm.window.dropEvent(drop)
    gm.with_dialog(QApplication.processEvents, lambda dialog: dialog.confirm.click())
    assert (gm.window.play.campaign.party.game, gm.badges("Mei")) == ("dnd5e", ["Rage", "Slow Fall"])
    assert "Mei, Éowyn fall 30 ft 3d6" in gm.answer and column(gm, "avg") == ["0", "10.5"]


def test_a_game_with_wounds_goes_from_a_roll_to_the_stored_party(gm, open_window):
    def rows(gm):
        model = gm.window.party_model
        return [[model.index(row, place).data() for place in (0, 1, 3)] for row in range(2)]

    gm.tab("swade")
    gm.type("height", "4 yd")
    gm.type("toughness", "7")
    gm.click(gm.page.form.subject_section.keep)
    assert gm.window.party_model.headerData(1, Qt.Orientation.Horizontal) == "Wounds"
    gm.press("Ctrl+E")
    gm.throw(6, 2)
    assert "Shava 9 damage 0 → 1 wound Soak Shaken Wounded" in gm.rows
    gm.press("Ctrl+Return")
    gm.edit_cell(1, 1, "4")
    gm.window.close()

    again = open_window()
    # Already Shaken, Zanna is down from 23 damage, which takes three sixes and then a 4 or more.
    assert rows(again) == [["Zanna", "0/3", "0.2%"], ["Riswynn", "4/3", "100%"]]
    assert again.badges("Zanna") == ["Shaken", "Assumes Vigor die 6"]
    assert again.badges("Riswynn") == ["Incapacitated", "Shaken", "Assumes Toughness 5, Vigor die 6"]
    again.click(again.page.in_play)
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
    assert "sets the maximum" in words_in(gm.window.party)
    gm.tab("dnd5e")
    assert "sets the maximum" not in words_in(gm.window.party)


def test_a_row_is_as_tall_as_its_badges_need_from_the_start(open_window):
    gm = open_window()
    gm.edit_cell(2, 0, "Merric the Mountainous and Loud")
    gm.window.close()
    table = open_window().window.party_table
    gm.qtbot.wait(20)
    assert [table.rowHeight(row) > table.cells.line_height for row in range(4)] == [False, False, True, False]


def test_bless_is_one_key_and_an_aura_one_click(gm):
    typed_in(gm.play, "Ser, 50, paladin 6 cha 16, 10, 14", "Pip, 30, bard 6, 14, 12")
    gm.press("Ctrl+Shift+B")
    gm.click_badge("Ser", "Aura +3")
    assert gm.badges("Pip") == ["Saves +1d4+3"]
    gm.press("Ctrl+Z")
    assert gm.badges("Pip") == ["Saves +1d4"]
    gm.click_badge("Pip", "Saves +1d4")
    assert gm.badges("Pip") == []


def test_on_compare_no_row_has_the_odds_of_a_scene_that_is_out_of_sight(gm):
    gm.tab(COMPARE)
    assert column(gm, "down") == ["0%"] * 4
    gm.play.set_input(gm.play.tabs.rule, "surface", "water")
    gm.play.settle()
    assert column(gm, "down") == [""] * 4
