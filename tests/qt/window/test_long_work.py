"""Work that runs off the event loop: what the window does meanwhile, and what Cancel leaves."""

from threading import Event

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from fallgui.core.errors import InputError
from fallgui.core.progress import Cancelled, counted, stop_if_cancelled
from fallgui.play.state.tabs import COMPARE, PREP
from fallgui.qt.pages import prep_tab
from fallgui.qt.widgets.long_work import Background, WaitDialog, wait_for
from fallgui.qt.window import backups
from fallgui.storage import backup
from tests.campaign.scenes import FIXTURES


def until_cancelled(*_):
    while True:
        stop_if_cancelled()
        Event().wait(0.001)


def cancel_the_wait():
    def press():
        if isinstance(dialog := QApplication.activeModalWidget(), WaitDialog):
            dialog.cancel.click()
        else:
            QTimer.singleShot(1, press)

    press()


@pytest.fixture
def strip(qtbot, impatient):
    qtbot.addWidget(made := Background("Counting"))
    return made


def test_only_the_newest_work_is_shown(qtbot, strip):
    shown = []
    strip.start(until_cancelled, shown.append)
    strip.start(lambda: "second", shown.append)
    strip.start(lambda: "third", shown.append)
    qtbot.waitUntil(lambda: not strip.is_due)
    assert shown[-1] == "third" and None not in shown and strip.isHidden()


def test_slow_work_shows_its_progress_and_can_be_stopped_and_tried_again(qtbot, strip):
    may_end, shown = Event(), []

    def work():
        for step in counted(range(4)):
            while step == 3 and not may_end.wait(0.001):
                stop_if_cancelled()
        return "done"

    strip.start(work, shown.append)
    qtbot.waitUntil(lambda: strip.isVisible() and strip._bar.value() == 75)
    strip.cancel.click()
    assert (strip.cancel.text(), shown) == ("Try again", [])
    may_end.set()
    strip.cancel.click()
    qtbot.waitUntil(lambda: shown == ["done"])


def test_a_wait_gives_the_result_or_the_error(gm, impatient):
    def refuse():
        raise InputError("No.")

    assert wait_for(gm.window, "Adding", lambda: Event().wait(0.03) or 5) == 5
    with pytest.raises(InputError, match="No"):
        wait_for(gm.window, "Refusing", refuse)
    cancel_the_wait()
    with pytest.raises(Cancelled):
        wait_for(gm.window, "Waiting", until_cancelled)


def test_a_cancelled_export_leaves_the_old_file(gm, impatient, monkeypatch, tmp_path):
    gm.press("Ctrl+R")
    (folder := tmp_path / "out").mkdir()
    (path := folder / "log.md").write_text("old")
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: True)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: [str(path)])
    monkeypatch.setattr(gm.play.log, "oldest_first", lambda only: map(until_cancelled, "x"))
    cancel_the_wait()
    gm.window.log.export("md")
    assert [each.read_text() for each in folder.iterdir()] == ["old"]


def test_a_restore_that_is_cancelled_halfway_changes_nothing(gm, impatient, monkeypatch, open_window):
    gm.press("Ctrl+R")
    monkeypatch.setattr(backups.dialogs, "choose_file", lambda *_: FIXTURES / "backup-format-5.fallgui")
    monkeypatch.setattr(backups.dialogs, "confirm", lambda *_: True)
    reached = Event()  # the last step, when every table has been replaced
    monkeypatch.setattr(backup, "index_words", lambda connection: until_cancelled(reached.set()))

    def cancel_then():
        cancel_the_wait() if reached.is_set() else QTimer.singleShot(1, cancel_then)

    cancel_then()
    backups.restore(gm.window.model, gm.window)
    for each in (gm, open_window()):
        assert (each.hp, len(each.window.log.list.log.entries)) == ([32, 43, 41, 38], 1)


def test_prep_shows_no_old_answer_while_it_works(gm, qtbot, request, monkeypatch):
    gm.tab(PREP)
    before = gm.page.at_most.sentence.text()
    request.getfixturevalue("impatient")
    solved, may_end = prep_tab.solved, Event()
    monkeypatch.setattr(prep_tab, "solved", lambda *asked: may_end.wait(20) and solved(*asked))
    gm.pick(gm.page.result, "Anyone dies")
    qtbot.waitUntil(gm.page.solving.isVisible)
    assert gm.page.at_most.sentence.text() != before and not gm.page.at_most.use.isEnabled()
    may_end.set()
    qtbot.waitUntil(lambda: "anyone dies" in gm.page.at_most.sentence.text())
    assert gm.page.table.isEnabled() and gm.page.solving.isHidden()


def test_compare_and_a_search_end_on_the_last_thing_asked(gm, qtbot, impatient):
    gm.press("Ctrl+R")
    gm.tab(COMPARE)
    for height in ("900", "20", "70"):
        gm.type("height", height)
    for text in ("zanna", "nobody"):
        gm.window.log.search.setText(text)
        gm.window.log.refresh()
    qtbot.waitUntil(lambda: not gm.page.working.is_due and not gm.window.log.searching.is_due)
    assert (gm.page.table.rows[0].cells[1], gm.page.chart.shown.marker) == ("7d6", 70)
    assert gm.window.log.list.log.entries == []
