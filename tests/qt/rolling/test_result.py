"""What takes the main space before and after a roll, and that it can be used without a mouse."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QTabBar

from fallgui.qt.rolling.result_row import ResultCells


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
    parts += [*gm.window.result.findChildren(QAbstractButton), *gm.window.result.findChildren(ResultCells)[1:]]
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
