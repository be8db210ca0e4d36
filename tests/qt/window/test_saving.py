"""The window while the campaign cannot be written, and edits that are left half finished."""

from contextlib import ExitStack
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

from fallgui.campaign.campaign import Campaign
from fallgui.qt.widgets import dialogs
from fallgui.qt.window import backups
from fallgui.storage import campaign_file
from tests.campaign.scenes import FILE, FIXTURES, edit, locked, sql
from tests.qt.gm import LEFT, words_in


def fall(gm, damage):
    gm.press("Ctrl+E")
    gm.throw(damage)
    gm.press("Ctrl+Return")


def stored(path):
    """Zanna's HP, and how many rolls and typed changes the log has as applied."""
    hp, applied = "json_extract(figures, '$.hp')", "(SELECT count(*) FROM log WHERE applied)"
    return sql(path, f"SELECT {hp}, {applied} FROM creatures WHERE name = 'Zanna'")[0]


@pytest.fixture(params=["locked", "full"])
def trouble(request, gm, home):
    """Saving is off from the next write, until this is called."""
    gm.play.saving.save()
    with ExitStack() as stack:
        if request.param == "locked":
            stack.enter_context(locked(home))
        else:
            fill_the_disk(gm.play.campaign.database, stack.enter_context(pytest.MonkeyPatch.context()))
        yield stack.close


def fill_the_disk(database, patch):
    """SQLite's own limit on a file's pages gives the error that a full disk does."""

    def limited(connection):
        connection.execute("PRAGMA max_page_count = 1")
        connection.execute(
            "CREATE TEMP TRIGGER large AFTER INSERT ON log BEGIN "
            "UPDATE log SET note = hex(zeroblob(9000)) WHERE id = NEW.id; END"
        )
        return connection

    database.write(limited)
    open_file = campaign_file.open_file
    patch.setattr(campaign_file, "open_file", lambda *how: limited(open_file(*how)))


def test_both_windows_say_that_saving_is_off_until_it_resumes_by_itself(gm, home, trouble):
    fall(gm, 5)
    gm.press("Esc")
    assert "Saving is off" in words_in(gm.window.saving) and gm.window.saving.isVisible()
    assert [each.text() for each in gm.window.saving.findChildren(QPushButton)] == ["Back up…"]
    gm.press("Ctrl+G")
    screen = gm.window.gm_screen
    assert screen.saving.isVisible() and str(home / FILE) in words_in(screen.saving).replace("\u200b", "")
    assert stored(home / FILE) == (32, 0)
    trouble()
    gm.qtbot.waitUntil(screen.saving.isHidden)
    assert gm.window.saving.isHidden() and "Saving is on again" in words_in(screen.notices)
    assert stored(home / FILE) == (27, 1)


def test_a_roll_made_before_saving_resumes_can_be_applied_after(gm, home, trouble):
    gm.press("Ctrl+E")
    gm.throw(5)
    trouble()
    gm.play.saving.resume()
    gm.press("Ctrl+Return")
    assert stored(home / FILE) == (27, 1)


def test_quitting_while_saving_is_off_offers_a_backup(gm, tmp_path, monkeypatch, trouble):
    fall(gm, 5)
    (asked,) = gm.with_dialogs(gm.window.close, "Cancel")
    assert "not saved" in asked and gm.window.isVisible()
    chosen = iter([0, 1])  # the first time, no file is chosen
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: next(chosen))
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: [str(tmp_path / "kept.fallgui")])
    gm.with_dialogs(gm.window.close, "Back up and quit…", "Back up and quit…")
    assert (gm.window.isVisible(), stored(tmp_path / "kept.fallgui")) == (False, (27, 1))


def test_the_gm_can_quit_without_the_backup(gm, trouble):
    fall(gm, 5)
    (asked,) = gm.with_dialogs(gm.window.close, "Quit")
    assert "rescue copy" in asked and not gm.window.isVisible()


def test_quitting_says_when_there_is_no_rescue_copy_either(gm, trouble, monkeypatch):
    monkeypatch.setattr("fallgui.storage.rescue_copy.rescue_folders", lambda campaign: [])
    fall(gm, 5)
    (asked,) = gm.with_dialogs(gm.window.close, "Quit and lose the work")
    assert "rescue copy" not in asked + words_in(gm.window.saving)


def test_the_question_goes_away_if_saving_resumes(gm, home, trouble):
    fall(gm, 5)
    gm.press("Ctrl+G")
    QTimer.singleShot(0, trouble)
    fall_back = QTimer(singleShot=True, interval=5000, timeout=lambda: QApplication.activeModalWidget().reject())
    fall_back.start()
    gm.menu("Quit")
    fall_back.stop()
    assert (gm.window.isVisible(), gm.window.gm_screen.isVisible(), stored(home / FILE)) == (False, False, (27, 1))


def test_logging_out_while_saving_is_off_asks_too(gm, trouble):
    fall(gm, 5)
    session = Mock()
    gm.with_dialogs(lambda: backups.log_out(gm.window.model, gm.window, session), "Cancel")
    session.cancel.assert_called_once()


def test_the_newest_notice_is_always_shown(gm):
    for number in range(5):
        gm.window.model.noticed.emit(f"Notice {number}.")
    assert "Notice 4." in words_in(gm.window.notices)
    gm.window.notices.dismiss()
    assert words_in(gm.window.notices) == "Notice 0. Notice 1."


def test_quitting_just_after_the_trouble_ends_saves_and_asks_nothing(gm, home, trouble):
    fall(gm, 5)
    trouble()
    assert gm.window.close() and stored(home / FILE) == (27, 1)


def test_restore_does_not_claim_success_while_saving_is_off(gm, monkeypatch, trouble):
    fall(gm, 5)
    monkeypatch.setattr(dialogs, "choose_file", lambda *asked: FIXTURES / "backup-format-1.fallgui")
    _, told = gm.with_dialogs(lambda: gm.menu("Restore a backup"), "Restore", "OK")
    assert "has not been restored" in told and "restored" not in words_in(gm.window.notices)
    assert gm.hp[0] == 27


@pytest.mark.parametrize(("share", "wounds"), [(0.4, 2), (0.7, 3), (0.93, 4)])
def test_a_click_between_two_steps_of_a_slider_is_finished(gm, share, wounds):
    gm.tab("swade")
    gm.unfold()
    slider = gm.field("wounds").slider
    QTest.mouseClick(slider, LEFT, pos=QPoint(8 + round(share * (slider.width() - 16)), 10))
    assert (gm.field("wounds").value, gm.play.situation.dragging, slider.isSliderDown()) == (wounds, False, False)


def test_a_slider_that_is_still_held_hides_no_damage(gm, home):
    slider = gm.field("hp").slider
    QTest.mousePress(slider, LEFT, pos=QPoint(slider.width() // 2, 10))
    gm.window.play.roller.chance = lambda ask: ask.showing(5)
    for command in ("Roll", "Apply", "Apply"):
        gm.menu(command)
    QTest.mouseRelease(slider, LEFT, pos=QPoint(slider.width() // 2, 10))
    gm.window.close()
    assert stored(home / FILE) == (27, 1)


def test_a_slider_that_is_still_held_gives_way_to_another_window(gm, home):
    slider = gm.field("hp").slider
    QTest.mousePress(slider, LEFT, pos=QPoint(slider.width() // 2, 10))
    edit(other := Campaign(home), "Zanna", "hp", 1)
    other.close()
    QTest.mouseRelease(slider, LEFT, pos=QPoint(slider.width() // 2, 10))
    gm.window.close()
    assert stored(home / FILE) == (1, 1)


def open_hp_cell(gm):
    table = gm.window.party_table
    table.setFocus()
    table.setCurrentIndex(table.model().index(0, 1))
    gm.press("F2")
    return QApplication.focusWidget()


def test_an_open_cell_does_not_write_its_old_figure_over_damage(gm, home):
    gm.press("Ctrl+E")
    gm.throw(5)
    open_hp_cell(gm)
    gm.menu("Apply")
    gm.window.close()
    assert stored(home / FILE) == (27, 1)


def test_an_open_cell_does_not_hide_an_undo(gm, home):
    fall(gm, 5)
    editor = open_hp_cell(gm)
    gm.menu("Undo")
    assert not editor.isVisible()
    gm.window.close()
    assert stored(home / FILE) == (32, 0)


def test_a_roll_takes_the_hp_that_are_typed_in_a_cell(gm):
    gm.type_in(open_hp_cell(gm), "20", enter=False)
    gm.menu("Enter my dice")
    gm.throw(5)
    assert "20 → 15 HP" in gm.result


def test_a_double_click_on_apply_applies(gm):
    gm.press("Ctrl+E")
    gm.throw(5)
    window, apply = gm.window, gm.window.result.apply
    place = apply.mapTo(window, apply.rect().center())
    for _ in range(2):  # two slow clicks, with time to lay the panel out between them
        QTest.mouseClick(window.windowHandle(), LEFT, pos=place)
        QApplication.processEvents()
    assert gm.hp[0] == 27
    gm.click(window.result.undo)
    assert gm.hp[0] == 32


def test_a_double_click_on_roll_rolls_once(gm, home):
    roll = gm.page.buttons.roll
    QTest.mouseDClick(
        gm.window.windowHandle(), LEFT, Qt.KeyboardModifier.NoModifier, roll.mapTo(gm.window, QPoint(9, 9))
    )
    assert sql(home / FILE, "SELECT count(*) FROM log") == [(1,)]
