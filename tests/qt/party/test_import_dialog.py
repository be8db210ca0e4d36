import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from fallgui.campaign.importers.reading import read_pasted
from fallgui.qt.party.import_dialog import ImportDialog
from tests.campaign.scenes import creature_of

NAME, HP, MAX_HP, TEMP_HP, DEX = range(5)
CELLS = "Name\tHP\tDex\n<b>Bob</b>\t20\t\nAsh\t27/32\t14"


@pytest.fixture
def show(qtbot):
    def show(cells=CELLS, source="party.csv", party_name="Heroes"):
        dialog = ImportDialog(read_pasted(cells), source, party_name, None)
        qtbot.addWidget(dialog)
        with qtbot.waitActive(dialog):
            dialog.show()
        return dialog

    return show


@pytest.fixture
def type_in(qtbot):
    def type_in(dialog, row, column, text):
        dialog.table.setCurrentIndex(dialog.preview.index(row, column))
        qtbot.keyClick(dialog.table, Qt.Key.Key_F2)
        qtbot.keyClicks(QApplication.focusWidget(), text)
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        qtbot.waitUntil(dialog.table.hasFocus)

    return type_in


def cell(dialog, row, column, role=Qt.ItemDataRole.DisplayRole):
    return dialog.preview.index(row, column).data(role)


def tooltip(dialog, row, column):
    document = QTextDocument()
    document.setHtml(cell(dialog, row, column, Qt.ItemDataRole.ToolTipRole))
    return document.toPlainText()


def test_enter_imports_everyone_into_the_current_party(show, qtbot):
    dialog = show()
    qtbot.keyClick(dialog.table, Qt.Key.Key_Return)
    assert dialog.result() == QDialog.DialogCode.Accepted
    assert dialog.creatures() == [creature_of("<b>Bob</b>", 20, 20), creature_of("Ash", 27, 32, dex=14)]
    assert dialog.new_party() is None


def test_marks_have_a_sign_and_a_reason(show):
    dialog = show()
    assert [cell(dialog, 0, column) for column in (HP, MAX_HP, DEX)] == ["20", "20 *", "10 ?"]
    assert tooltip(dialog, 0, MAX_HP).startswith("Derived: no maximum")
    dialog.table.setCurrentIndex(dialog.preview.index(0, DEX))
    assert dialog.message.text().startswith("Missing:")


def test_an_edit_clears_the_mark_and_leaves_the_dialog_open(show, type_in):
    dialog = show()
    type_in(dialog, 0, DEX, "17")
    assert dialog.isVisible()
    assert (cell(dialog, 0, DEX), dialog.creatures()[0].all_figures["dex"]) == ("17", 17)


def test_a_refused_edit_holds_the_import_until_corrected(show, type_in):
    dialog = show()
    type_in(dialog, 1, DEX, "99")
    assert dialog.message.text() == 'Row 2: Dex takes a whole number from 1 to 30, not "99".'
    assert (cell(dialog, 1, DEX), dialog.confirm.isEnabled()) == ("99 !", False)
    type_in(dialog, 1, DEX, "9")
    assert (dialog.creatures()[1].all_figures["dex"], dialog.confirm.isEnabled()) == (9, True)


def test_hp_can_be_raised_before_its_maximum(show, type_in):
    dialog = show()
    type_in(dialog, 1, HP, "40")
    assert "may not exceed" in dialog.message.text()
    type_in(dialog, 1, MAX_HP, "45")
    assert dialog.creatures()[1] == creature_of("Ash", 40, 45, dex=14)
    assert dialog.confirm.isEnabled()


def test_unticked_rows_are_left_out_with_their_problems(show, type_in, qtbot):
    dialog = show()
    type_in(dialog, 0, DEX, "x")
    dialog.table.setCurrentIndex(dialog.preview.index(0, NAME))
    qtbot.keyClick(dialog.table, Qt.Key.Key_Space)
    assert [each.name for each in dialog.creatures()] == ["Ash"]
    assert (dialog.confirm.text(), dialog.confirm.isEnabled()) == ("Import 1 creature", True)
    dialog.all.click()
    assert len(dialog.creatures()) == 2
    dialog.all.click()
    assert (dialog.creatures(), dialog.confirm.isEnabled()) == ([], False)


def test_a_new_party_needs_a_name(show, qtbot):
    dialog = show()
    dialog.new.click()
    assert not dialog.confirm.isEnabled()
    qtbot.keyClicks(QApplication.focusWidget(), " Rivals ")
    assert (dialog.new_party(), dialog.confirm.isEnabled()) == ("Rivals", True)


def test_the_gms_text_stays_text(show):
    dialog = show(source="<i>a</i>.csv", party_name="R&D")
    assert tooltip(dialog, 0, NAME) == "<b>Bob</b>"
    assert dialog.add.text() == "&Add to R&&D"
    assert {label.textFormat() for label in dialog.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


def test_tab_reaches_every_control_and_each_has_a_name(show, qtbot):
    show()
    names = set()
    for _ in range(8):
        names.add(QApplication.focusWidget().accessibleName())
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
    assert names - {"As a new party"} == {  # arrow keys move between radio buttons
        "Creatures to import",
        "Import all rows",
        "Add to Heroes",
        "Name of the new party",
        "Import 2 creatures",
        "Cancel",
    }


def test_a_thousand_rows_are_quick(show, type_in):
    start = time.process_time()
    dialog = show("Name,HP\n" + "Rat,1\n" * 1000)
    type_in(dialog, 999, DEX, "12")
    dialog.all.click()
    dialog.all.click()
    assert dialog.creatures()[999].all_figures["dex"] == 12
    assert time.process_time() - start < 2
