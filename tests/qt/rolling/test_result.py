"""What takes the main space before and after a roll, and that it can be used without a mouse."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QApplication, QTabBar

from fallgui.campaign.records import Hazard, Setup
from fallgui.qt.rolling import result_panel
from tests.play.table import party_of
from tests.qt.gm import chips_in, is_in_sight, settle


def pit(gm):
    gm.type("height", "120")
    gm.press("Ctrl+E")
    gm.throw(70)


def test_a_result_takes_the_charts_place_until_it_is_closed(gm):
    chart = gm.page.charts.size()
    pit(gm)
    assert not gm.page.charts.isVisible() and gm.window.result.height() >= chart.height()
    # 70 leaves Zanna 38 past 0 HP, which is over her 32, and Riswynn 27 past, which is under her 43.
    assert "Zanna 70 damage 32 → 0 HP Dead" in gm.result and "Riswynn 70 damage 43 → 0 HP Down" in gm.result
    assert gm.result.count("12d6") == 1
    gm.press("Esc")
    assert gm.page.charts.isVisible() and not gm.window.result.isVisible()


def test_tab_reaches_a_creatures_working_and_space_opens_it(gm):
    pit(gm)
    opener, before = gm.window.result.rows[2].opener, gm.result
    for _ in range(80):
        if not opener.hasFocus():
            gm.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
    gm.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Space)
    assert opener.accessibleName() == "The working for Merric"
    assert (before.count("12d6"), gm.result.count("12d6")) == (1, 2)


def test_the_other_charts_are_a_key_away(gm):
    titles = []
    for _ in range(4):
        titles.append(gm.page.charts.chart.shown.title.partition(":")[0])
        gm.press("Ctrl+Shift+C")
    assert titles == ["Damage against height", "This fall", "Chances", "Damage against height"]


def test_every_part_has_an_accessible_name(gm):
    parts = gm.page.findChildren(QTabBar)
    pit(gm)
    parts += gm.window.result.findChildren(QAbstractButton)
    assert len(parts) > 12 and all(each.accessibleName() for each in parts)


@pytest.mark.parametrize(("tab", "height", "idle"), [("dnd5e", "10", "Falls for"), ("physics", "30", "Mach")])
def test_what_says_nothing_is_left_out(gm, tab, height, idle):
    gm.play.situation.choose([gm.play.situation.party[0].id])
    gm.tab(tab)
    gm.type("height", height)
    assert idle not in gm.answer


def test_a_long_fall_says_how_long_it_takes(gm):
    gm.play.situation.choose([gm.play.situation.party[0].id])
    gm.type("height", "1200")
    assert "3 rounds" in gm.answer


def test_an_empty_log_has_no_filters(gm):
    assert not gm.window.log.search.isVisible()
    gm.press("Ctrl+R")
    assert gm.window.log.search.isVisible()


def test_the_type_grows_with_the_window_and_shrinks_again(gm):
    usual = gm.page.form.fontMetrics().height()
    gm.window.resize(1920, 1050)
    gm.qtbot.waitUntil(lambda: gm.page.form.fontMetrics().height() > 1.2 * usual)
    gm.window.resize(1366, 740)
    gm.qtbot.waitUntil(lambda: gm.page.form.fontMetrics().height() == usual)


@pytest.fixture
def six(gm, five, anywhere):
    """The poisoned pit's 21 damage takes down only the last of them."""
    gm.play.roster.add_character("Thessaly the Bold", "20")
    gm.play.hazards.save(Hazard("Rope bridge", Setup("dnd5e", {})))
    anywhere()
    gm.find_hazard("poisoned spiked")


def test_six_results_fit_a_small_laptop_before_and_after_apply(gm, six):
    size = gm.window.in_use.size()
    for keys in ("Ctrl+R", "Ctrl+Return", "Ctrl+Z"):
        gm.press(keys)
        result = gm.front.result
        assert len(result.rows) == 6 and all(map(is_in_sight, (*result.rows, result.fallen, result.apply)))
        assert "Down" in gm.rows[5] and result.fallen.text() == "Down: Thessaly the Bold"
        assert gm.window.in_use.size() == size


def test_the_window_keeps_its_size_with_an_answer_and_a_result_together(gm, six):
    size = gm.window.in_use.size()
    for keys in ("Ctrl+E", "Return", "Ctrl+R", "Ctrl+Up", "Ctrl+R", "Ctrl+Return", "Ctrl+Shift+R", "Esc"):
        gm.press(keys)
        settle()
        assert gm.window.in_use.size() == size, keys


def test_in_a_crowd_those_who_go_down_come_first(gm, anywhere):
    party_of(gm.play, "dnd5e", **{f"Guard {number}": 30 for number in range(19)}, Page=8)
    gm.every_die_shows(3)
    anywhere()
    gm.press("Ctrl+R")
    result = gm.front.result
    assert gm.rows[0].startswith("Page 9 damage 8 → 0 HP Down")
    assert is_in_sight(result.rows[0]) and is_in_sight(result.fallen)


def test_tab_reaches_every_part_of_a_result_and_each_has_a_name(gm, six):
    gm.press("Ctrl+R")
    result, reached = gm.front.result, []
    gm.click(result.rows[0].opener)
    result.apply.setFocus()
    while (focus := QApplication.focusWidget()) not in reached:
        reached.append(focus)
        gm.qtbot.keyClick(focus, Qt.Key.Key_Tab)
    parts = [result.apply, result.dice]
    for row in result.rows:
        chips, buttons = [button for _, button in chips_in(row.chips)], [row.change, row.opener]
        after = [*buttons, *chips] if gm.window.in_use is not gm.window else [*chips, *buttons]
        parts += [row.name, row.damage, *after, *([row.working] if row.working.isVisible() else [])]
    assert [each for each in reached if each in parts] == parts
    names = {each: QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name) for each in reached}
    assert all(name and "<" not in name for each, name in names.items() if result.isAncestorOf(each))
    assert names[result.rows[2].name] == "Pip: Con DC 13: failure, 21 damage, 38 → 17 HP, Prone"


def test_a_roll_a_change_and_apply_are_announced(gm, six, monkeypatch):
    spoken = []
    screen_reader = SimpleNamespace(updateAccessibility=lambda event: spoken.append(event.message()))
    monkeypatch.setattr(result_panel, "QAccessible", screen_reader)
    for keys in ("Ctrl+R", "Ctrl+R", "Ctrl+6", "Ctrl+Return"):
        gm.press(keys)
    rolled, the_same_again, changed, applied = spoken
    assert rolled == the_same_again and rolled.startswith(
        "Down: Thessaly the Bold. Korg: Con DC 13: failure, 21 damage"
    )
    assert "Thessaly the Bold: Con DC 13: success, 15 damage, 20 → 5 HP" in changed and "Down" not in changed
    assert applied == "Applied"


def test_the_party_is_a_key_away_when_a_result_has_its_room(gm, six):
    for keys in ("Ctrl+R", "Ctrl+Return", "Ctrl+T"):
        gm.press(keys)
    assert gm.window.in_use.party_table.hasFocus() and is_in_sight(gm.window.in_use.party_table)
