"""Each game's window, in that game's own terms."""

import re

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QMenu, QTableView, QWidget

from fallgui.play.state.tabs import COMPARE, PREP
from fallgui.qt.charts.chart_view import ChartView
from tests.qt.gm import everything_on, words_in


def start(gm, game, *figures):
    gm.play.party.start_in(game)
    gm.play.roster.add_character("Ada", *figures)
    QApplication.processEvents()


def all_said(widget):
    """The labels, and also the buttons, hints, tips, tables and charts."""
    said = [words_in(widget)]
    for part in (each for each in widget.findChildren(QWidget) if each.isVisible()):
        said += [part.toolTip(), part.accessibleName(), part.accessibleDescription()]
        if isinstance(part, QAbstractButton):
            said.append(part.text())
        elif isinstance(part, QComboBox):
            said += map(part.itemText, range(part.count()))
        elif isinstance(part, QLineEdit):
            said += [part.text(), part.placeholderText()]
        elif isinstance(part, ChartView) and part.shown:
            said += [part.shown.title, *(label for label, _ in part.shown.levels)]
        elif isinstance(part, QTableView):
            model = part.model()
            for column in range(model.columnCount()):
                said.append(model.headerData(column, part.horizontalHeader().orientation()))
                said += [model.index(row, column).data() for row in range(model.rowCount())]
    return "\n".join(map(str, said))


def printed(dialog):
    dialog.refresh()
    assert dialog.preview.document, dialog.message.text()
    return "\n".join(getattr(mark, "text", "") for page in dialog.preview.document.pages for mark in page)


@pytest.mark.parametrize(("game", "figure"), [("swade", "6"), ("draw-steel", "21")])
def test_nothing_says_hp_in_a_game_that_has_none(gm, game, figure):
    start(gm, game, figure)
    gm.play.hazards.save(gm.play.hazards.unsaved()._replace(name="Pit"))
    others = [id for id in gm.play.compared.usual if id != game]  # which do have HP
    gm.play.campaign.party_settings.set("compare-hidden", others)
    gm.window.add_characters()
    said = {"entry": all_said(gm.window)}
    gm.press("Esc")
    gm.menu("Roll")
    said["result"] = all_said(gm.window)
    said["menus"] = "\n".join(each.text() for menu in gm.window.findChildren(QMenu) for each in menu.actions())
    for tab in (game, PREP, COMPARE):
        gm.tab(tab)
        said[tab] = all_said(gm.window)
        said[f"sheet of {tab}"] = gm.with_dialog(lambda: gm.press("Ctrl+P"), printed)
    said["creature"] = gm.on_the_sheet("Ada", lambda sheet: (everything_on(sheet), all_said(sheet))[1])
    said[COMPARE] = said[COMPARE].replace("Stamina stand in for HP", "")  # beside another game's curve
    assert [(where, line) for where, text in said.items() for line in re.findall(r".{,50}\bHP\b.{,30}", text)] == []


def test_exploding_dice_have_no_maximum(gm):
    start(gm, "swade", "6")
    gm.type("height", "8 yd")
    assert "4 or more" in gm.answer and not re.search(r"\b4 to \d", gm.answer)
    assert "4+" in gm.with_dialog(lambda: gm.press("Ctrl+P"), printed).split()
    gm.tab(COMPARE)
    (row,) = [each for each in gm.page.table.rows if each.key == "swade"]
    assert not re.search(r"\b4( to |–)\d", " ".join(row.cells))


def test_draw_steel_counts_in_squares(gm):
    start(gm, "draw-steel", "21")
    assert gm.field("height").box.text() == "6 squares"
    gm.type("height", "4")
    assert "Ada falls 4 squares" in gm.answer and "8 damage" in gm.answer
    gm.press("Ctrl+Up")
    assert gm.field("height").box.text() == "5 squares" and "10 damage" in gm.answer
    assert gm.page.charts.chart.shown.x_unit == "squares"
    assert "squares" in gm.with_dialog(lambda: gm.press("Ctrl+P"), printed)
    gm.tab(PREP)
    assert "At 11 squares, the chance that anyone goes down" in gm.page.at_least.sentence.text()


def test_daggerheart_has_its_ranges_as_buttons_and_its_thresholds_on_the_chart(gm):
    ranges = gm.field("height").ranges
    assert not any(each.isVisible() for each in ranges.values())
    start(gm, "daggerheart", "6", "8", "16")
    for name, feet in {"very close": 10, "close": 30, "far": 100, "very far": 300}.items():
        gm.click(ranges[name])
        assert gm.play.situation.height == (feet, "ft")
        assert [key for key, each in ranges.items() if each.isChecked()] == [name]
    gm.press("Ctrl+Down")
    assert ranges["far"].isChecked()
    lines = {height: label for label, height in gm.page.charts.chart.shown.levels}
    assert "Major" in lines[8] and "Severe" in lines[16]
