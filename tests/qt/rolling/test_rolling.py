import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument, QTextLayout
from PySide6.QtWidgets import QApplication, QLabel

from fallgui.campaign.campaign import Campaign
from fallgui.campaign.log import LogFilter
from fallgui.campaign.records import Hazard, Setup
from fallgui.qt.widgets import dialogs
from tests.qt.gm import words_in

FULL = [32, 43, 41, 38]


@pytest.fixture
def threes(gm):
    gm.every_die_shows(3)


def change(gm, row, *texts):
    gm.choose(gm.window.result.rows[row].menu, *texts)


def test_the_pit_takes_three_actions(gm, threes):
    gm.type("height", "40")
    gm.click(gm.page.buttons.roll)
    assert "Merric 6 damage 41 → 35 HP Prone Resistance: 12 → 6" in gm.result
    assert gm.result.count("4d6 3 3 3 3 = 12") == 1
    assert not gm.page.charts.isVisible()
    assert gm.hp == FULL
    gm.click(gm.window.result.apply)
    assert gm.hp == [20, 31, 35, 38]
    assert not gm.window.result.apply.isEnabled() and gm.window.result.apply.text() == "Applied"


def test_the_pit_by_keyboard_alone(gm, threes):
    gm.press("Ctrl+L")
    gm.type("height", "40", enter=False)
    gm.press("Ctrl+R")
    gm.press("Ctrl+Return")
    gm.press("Ctrl+Return")
    assert gm.hp == [20, 31, 35, 38]
    gm.press("Ctrl+Z")
    assert gm.hp == FULL
    assert gm.window.result.apply.isVisible()
    gm.press("Ctrl+Shift+Z")
    assert gm.hp == [20, 31, 35, 38]


def test_keys_step_the_height_and_the_tabs(gm):
    gm.press("Ctrl+Up")
    gm.press("Ctrl+Up")
    gm.press("Ctrl+Down")
    gm.press("Ctrl+PgDown")
    assert (gm.field("height").box.text(), gm.window.play.tabs.current) == ("40 ft", "dnd5e-object")


def test_slow_fall_after_the_roll_keeps_the_dice(gm):
    gm.choose("reaction", "Shava", "None")
    gm.press("Ctrl+E")
    assert "Everyone · Damage: roll 3d6" in gm.result
    gm.throw(11)
    assert "Shava 11 damage 38 → 27 HP Prone" in gm.result
    change(gm, 3, "Reaction: Slow Fall")
    assert "Shava 0 damage 38 → 38 HP Slow Fall takes off 25: 11 → 0" in gm.result
    gm.press("Ctrl+Return")
    assert gm.hp == [21, 32, 36, 38]
    (entry,) = gm.play.campaign.log.page(LogFilter())
    assert "Shava: 0 damage" in entry.result and "It was 11 damage" in entry.working


def test_a_change_that_the_rule_forbids_is_refused(gm, threes):
    gm.pick(gm.window.who.box, "Someone")
    gm.pick("surface", "Water")
    gm.press("Ctrl+R")
    change(gm, 0, "Reaction: Slow Fall")
    assert "Slow Fall takes a monk level from 4" in gm.result and "9 damage" in gm.result


def test_a_change_asks_only_for_the_new_die(gm):
    gm.pick(gm.window.who.box, "Zanna")
    gm.pick("surface", "Water")
    gm.choose("reaction", "None")
    gm.press("Ctrl+E")
    gm.throw(11)
    change(gm, 0, "Reaction: Brace for liquid")
    assert "roll 1d20" in gm.result
    gm.throw(15)
    assert "Zanna 5 damage" in gm.result


def test_a_roll_each(gm):
    gm.click(gm.page.buttons.shared)
    gm.cell(gm.window.party.table, 3, 0, x=10)
    gm.press("Ctrl+E")
    gm.throw(3, 10, 18)
    gm.press("Ctrl+Return")
    assert gm.hp == [29, 33, 32, 38]


@pytest.mark.parametrize("total", ["19", "2", "lots", "4.5"])
def test_an_impossible_total_is_refused(gm, total):
    gm.press("Ctrl+E")
    gm.throw(total)
    assert "takes a whole number from 3 to 18" in gm.result
    gm.throw(18)
    assert "Zanna 18 damage" in gm.result


def test_a_worked_example_replays_in_one_click_and_leaves_the_party_alone(gm):
    gm.tab("parker")
    (link,) = [each for each in gm.page.findChildren(QLabel) if "The thief falls 170 ft" in each.text()]
    gm.click(link)
    assert gm.rows == ["Someone 34 damage 33 → −1 HP Save for half: Saved Save for a quarter: Failed Down"]
    assert "16d6+1d2" in gm.result
    assert gm.hp == FULL
    assert gm.window.log.list.chosen.note == "Worked example: The thief falls 170 ft"


def test_reset_clears_what_an_example_left(gm):
    gm.tab("parker")
    gm.page.replay(gm.page.system.notes.examples[2])
    gm.click(gm.page.reset)
    assert gm.field("speed").box.text() == "0 ft/s"
    assert "12d6 + 1d4" in gm.answer  # 12.62 dice at 102 ft


def test_the_keyboard_reaches_a_change_and_stays_there(gm, threes):
    gm.press("Ctrl+R")
    gm.press("Ctrl+J")
    gm.press("Ctrl+J")
    change(gm, 1, "Half damage")
    assert "Riswynn 4 damage" in gm.result
    assert QApplication.focusWidget().accessibleName() == "Change the roll for Riswynn"


def test_a_search_does_not_cut_an_export_of_the_whole_log(gm, threes, tmp_path, monkeypatch):
    monkeypatch.setattr(dialogs, "save_as", lambda parent, title, name, kind, write: write(tmp_path / name))
    for height in ("10", "20"):
        gm.type("height", height)
        gm.press("Ctrl+R")
    gm.window.log.search.setText("2d6")
    gm.window.log.refresh()
    gm.window.log.exports.aboutToShow.emit()
    for action in gm.window.log.exports.actions():
        action.trigger()
    assert [(tmp_path / name).read_text("utf-8").count("## ") for name in ("Roll log.md", "Some rolls.md")] == [2, 1]


def test_ramming_hurts_two_of_the_party(gm):
    gm.tab("ramming")
    gm.pick(gm.window.who.box, "Shava")
    gm.pick(gm.page.form.target, "Riswynn")
    gm.press("Ctrl+E")
    gm.throw(12, 12, 21)  # 12 + 4 beats 12 + 3
    gm.press("Ctrl+Return")
    assert gm.hp == [32, 33, 41, 28]


def test_a_roll_is_stored_before_it_is_applied(gm, threes, home):
    gm.press("Ctrl+R")
    other = Campaign(home)
    (entry,) = other.log.page(LogFilter())
    other.close()
    assert "Zanna: 9 damage, 32 → 23 HP, prone" in entry.result and not entry.applied


def test_hp_changed_in_another_window_are_not_overwritten(open_window):
    gm, other = open_window(), open_window()
    gm.reactivate()
    gm.press("Ctrl+E")
    gm.throw(10)
    other.reactivate()
    other.edit_cell(0, 1, "20")
    gm.reactivate()
    gm.press("Ctrl+Return")
    assert "Zanna has changed since the roll" in gm.result and "20 → 10 HP" in gm.result
    gm.press("Ctrl+Return")
    assert gm.hp == [10, 33, 36, 38]


def test_the_log_filters_notes_copies_and_sets_up_again(gm, threes):
    log = gm.window.log
    gm.type("height", "50")
    gm.tab("gygax")
    gm.pick(gm.window.who.box, "Merric")
    gm.press("Ctrl+R")
    gm.reply(lambda: gm.click(log.note), "The well")
    gm.tab("phb")
    gm.pick(gm.window.who.box, "Zanna")
    gm.type("height", "10")
    gm.press("Ctrl+R")
    for box, text, undo in ((log.creature, "Merric", "Everyone"), (log.system, "Gygax", "All rules")):
        gm.pick(box, text)
        assert [entry.title for entry in log.list.log.entries] == ["Merric · 50 ft"]
        gm.pick(box, undo)
    gm.type_in(log.search, "WELL")
    gm.qtbot.waitUntil(lambda: len(log.list.log.entries) == 1)
    gm.click(log.copy)
    assert "Merric: 45 damage, 41 → −4 HP, down\nNote: The well" in QApplication.clipboard().text()
    gm.click(log.again)
    assert "Merric falls 50 ft 15d6" in gm.answer and gm.play.tabs.current == "gygax"


def test_the_log_fetches_older_pages(gm, threes):
    for _ in range(30):
        gm.window.play.roller.roll()
    view = gm.window.log.list
    assert len(view.log.entries) < 30
    for _ in range(4):
        view.scrollToBottom()
        QApplication.processEvents()
    assert [entry.id for entry in view.log.entries] == list(range(30, 0, -1))


def test_the_dice_box_gives_odds_and_rolls(gm, threes):
    box = gm.window.log.dice
    gm.type_in(box.edit, "3D6 + 2", enter=False)
    assert "3d6 + 2: avg 12.5 · 5 to 20" in words_in(box)
    gm.press("Return")
    assert "Rolled 11 (this or more: 74.1%)" in words_in(box)  # 160 of 216
    gm.type_in(box.edit, "1001d6")
    assert "limit is 1,000 dice" in words_in(box)
    assert len(gm.window.log.list.log.entries) == 1


def test_the_gm_screen_plays_the_pit_in_a_third_of_the_display(gm, threes):
    gm.press("Ctrl+G")
    screen = gm.window.gm_screen
    screen.activateWindow()
    gm.qtbot.waitUntil(screen.isActiveWindow)
    assert gm.window.isHidden() and screen.minimumSizeHint().width() <= 1366 // 3
    gm.press("Ctrl+L")
    gm.type_in(screen.height_field.box, "40")
    assert "4d6" in screen.card.text()
    gm.press("Ctrl+R")
    assert "Zanna 12 damage" in words_in(screen.result)
    gm.press("Ctrl+Return")
    assert gm.hp == [20, 31, 35, 38]
    gm.press("Ctrl+G")
    assert gm.window.isVisible()


def test_a_rams_push_is_in_the_result_and_the_log_in_the_gms_units(gm):
    gm.press("Ctrl+Shift+M")
    gm.tab("ramming")
    gm.press("Ctrl+E")
    gm.throw(20, 1, 14)
    # Zanna is one size smaller, so it is a tenth of 300 ft, at 3 m for 10 ft.
    assert "Push: 9 m" in gm.result and gm.window.log.list.chosen.result.endswith("Push: 9 m")


def test_in_metres_a_collision_has_no_yards(gm):
    gm.press("Ctrl+Shift+M")
    gm.tab("gurps-collision")
    gm.type("target_speed", "3")
    assert "8 m/s" in gm.answer and "yd" not in gm.answer
    gm.press("Ctrl+R")
    assert "5 m/s, Target's speed: 3 m/s · Collision" in gm.result
    assert "yd" not in gm.result + gm.window.log.list.chosen.title


def test_the_edition_decides_whether_massive_damage_is_on(gm):
    gm.tab("dnd35")
    assert gm.field("massive").box.isChecked()
    gm.pick("edition", "Pathfinder")
    assert not gm.field("massive").box.isChecked()


def test_a_creature_below_0_hp_is_logged_as_it_is_stored(gm):
    gm.edit_cell(0, 1, "=-8")
    gm.press("Ctrl+E")
    gm.throw(5)
    gm.press("Ctrl+Return")
    assert gm.hp[0] == -8 and "Zanna: 5 damage, −8 → −8 HP" in gm.window.log.list.chosen.result


def test_a_name_that_reads_right_to_left_leaves_the_figure_after_it(gm):
    gm.edit_cell(0, 0, "דוד")
    gm.pick(gm.window.who.box, "\u200e\u2068דוד")
    gm.press("Ctrl+E")
    gm.throw(11)
    gm.window.hazards.call_up(Hazard("דוד", Setup("dnd5e", {}), "20 spikes"))
    for label in gm.window.result.findChildren(QLabel):
        document = QTextDocument()
        document.setHtml(label.text())
        assert document.firstBlock().textDirection() == Qt.LayoutDirection.LeftToRight
    copied = gm.window.log.list.log.index(0).data().splitlines()
    for line, figure in ((gm.window.who.box.currentText(), "32/"), (copied[0], "30 ft"), (copied[-1], "11")):
        layout = QTextLayout(line)
        layout.beginLayout()
        laid = layout.createLine()
        layout.endLayout()
        assert laid.cursorToX(line.index("ו"))[0] < laid.cursorToX(line.index(figure) + 1)[0]


@pytest.mark.parametrize(("box", "damage"), [("bare", 6), ("called", 12)])
def test_a_later_check_is_taken_as_the_player_calls_it_or_as_the_bare_die(gm, box, damage):
    gm.pick(gm.window.who.box, "Zanna")
    gm.pick("surface", "Water")
    gm.choose("reaction", "None")
    gm.press("Ctrl+E")
    prompt = gm.window.result.prompt
    assert not prompt.called.isVisible()
    gm.enter("12")
    change(gm, 0, "Reaction: Brace for liquid")
    assert "Zanna · Athletics or Acrobatics" in gm.result and prompt.called.placeholderText() == "with +2"
    gm.type_in(prompt.called, "99")
    assert "99 is impossible" in gm.result and prompt.called.hasFocus()
    gm.type_in(getattr(prompt, box), "13")  # as the die, it makes the DC of 15 with her +2
    gm.press("Ctrl+Return")
    assert gm.hp[0] == 32 - damage


def test_esc_leaves_a_roll_in_the_log_to_be_applied_after_a_restart(open_window):
    gm = open_window()
    gm.press("Ctrl+E")
    gm.throw(11)
    gm.press("Esc")
    gm.window.close()
    gm = open_window()
    log = gm.window.log
    assert "not applied" in log.list.log.index(0).data() and gm.hp == FULL
    gm.click(log.apply)
    assert gm.hp == [21, 32, 36, 38] and "not applied" not in log.list.log.index(0).data()
    assert not log.apply.isEnabled()
    gm.press("Ctrl+Z")
    assert gm.hp == FULL and log.apply.isEnabled()


def test_a_roll_of_the_dice_box_hurts_or_heals_whoever_is_ticked(gm, threes):
    gm.cell(gm.window.party.table, 3, 0, x=10)
    gm.press("Ctrl+D")
    gm.enter("3d6+2")
    ways = gm.window.log.dice.apply.ways
    gm.choose(ways, "11 damage to whoever is ticked")
    gm.choose(ways, "Half: 5 damage to whoever is ticked")
    assert gm.hp == [16, 27, 25, 38]
    gm.choose(ways, "Heal the ticked by 11")
    assert gm.hp == [27, 38, 36, 38]
