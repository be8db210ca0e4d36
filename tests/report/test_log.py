import csv
import io

import pytest
from PySide6.QtGui import QTextDocument

from fallgui.core.dice.pools import d, points
from fallgui.core.dice.sources import Script
from fallgui.report.group import who
from fallgui.report.log import as_csv, as_markdown, as_text, dice_entry, dice_odds
from tests.campaign.scenes import AWKWARD, entry

MARKUP = ["*a* _b_ `c`", "[a](b)", "# a #", "- a", "+ a", "1. a", "100) a", "> a", "&amp;", "a\\", "~~a~~", "---"]


def test_text_for_a_chat():
    roll = entry("Zanna · 30 ft", result="Zanna: 11 damage", working="3d6 = 11", note="Pushed", applied=True)
    assert as_text(roll) == "Zanna · 30 ft · D&D 5e · applied\n3d6 = 11\nZanna: 11 damage\nNote: Pushed"


@pytest.mark.parametrize("name", AWKWARD + MARKUP)
def test_a_markdown_reader_shows_a_name_as_typed(qapp, name):
    document = QTextDocument()
    document.setMarkdown("".join(as_markdown([entry(name, working=f"{name}\n  {name}", result=name, note=name)])))
    assert document.toPlainText().splitlines() == ["Roll log", f"2026-03-14 20:15 · {name} · D&D 5e", *[name] * 4]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, name) for name in ("<b>Bob</b>", "O'Brien", "100%_x", 'a, "b"\nc')),
        *((name, f"'{name}") for name in ("=1+1", "+1", "-1", "@SUM(A1)")),
    ],
)
def test_a_csv_cell_is_text_and_never_a_formula(name, cell):
    text = "".join(as_csv([entry(name, system=name, result=name, working=name, note=name, applied=True)]))
    assert list(csv.reader(io.StringIO(text, newline=""))) == [
        ["Time", "System", "Roll", "Result", "Working", "Applied", "Note"],
        ["2026-03-14 20:15:00", cell, cell, cell, cell, "yes", cell],
    ]


def test_a_crowd_is_counted():
    assert (who(list("ABCD")), who(list("ABCDE"))) == ("A, B, C, D", "A, B, C and 2 more")


def test_free_dice_show_their_odds():
    # 3d6 is 5 or less 4.6% of the time, and 6 or less 9.3%.
    assert dice_odds(d(3).plus(points(2))).endswith("avg 12.5 · 5 to 20 · 90% from 8 to 17")


@pytest.mark.parametrize(
    ("bonus", "shown", "result"),
    [(2, 3, "5 (this or more: 100%)"), (2, 10, "12 (this or more: 62.5%)"), (-20, 18, "−2 (this or more: 0.5%)")],
)
def test_a_free_roll_says_how_lucky_it_was(bonus, shown, result):
    assert dice_entry(d(3).plus(points(bonus)), Script([shown])).result == result


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_of_the_csv_is_a_formula_whatever_it_is_split_at(separator):
    text = "".join(as_csv([entry("Bob;=1+1;", result="Al\n=2+2\t@x", note='a;"=3')]))
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert "Bob" in text and not [cell for cell in cells if cell.startswith(("=", "@"))]
