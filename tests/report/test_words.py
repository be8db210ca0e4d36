import pytest

from fallgui.core.rules.notes import Fact, Span
from fallgui.core.units import GRID, REAL, YARD_METRE, Units
from fallgui.report import words


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"), (5e-324, "<0.1%"), (0.00099, "<0.1%"), (0.001, "0.1%"), (0.061221, "6.1%"), (0.0625, "6.3%"),
        (0.5, "50%"), (0.999, "99.9%"), (0.9991, ">99.9%"), (1 - 2**-53, ">99.9%"), (1, "100%"),
    ],
)  # fmt: skip
def test_only_the_impossible_and_the_certain_are_0_and_100(chance, text):
    assert words.chance(chance) == text


def test_whole_percentages():
    assert [words.chance(chance, 0) for chance in (0, 0.004, 0.061, 0.996)] == ["0%", "<1%", "6%", ">99%"]


def test_an_average_is_not_tipped_by_floating_point():
    assert [words.average(mean) for mean in (24.5, 70, 15.749999999999998)] == ["24.5", "70", "15.8"]


@pytest.mark.parametrize(
    ("value", "unit", "scale", "feet", "metres"),
    [
        (30, "ft", GRID, "30 ft", "9 m"),
        (100, "ft", REAL, "100 ft", "30.5 m"),
        (19, "yd/s", YARD_METRE, "19 yd/s", "19 m/s"),
        (1000, "ft-lb", REAL, "1,000 ft-lb", "1,356 J"),
        (100, "mph", GRID, "100 mph", "161 km/h"),
        (2.104, "s", REAL, "2.1 s", "2.1 s"),
        (1, "rounds", GRID, "1 round", "1 round"),
        (2, "rounds", GRID, "2 rounds", "2 rounds"),
        (1 / 9, "%", GRID, "11.1%", "11.1%"),
    ],
)
def test_measures_are_shown_in_the_gms_units(value, unit, scale, feet, metres):
    assert [words.measure(value, unit, scale, units) for units in (Units.FEET, Units.METRES)] == [feet, metres]


def test_an_estimate_shows_its_rows_and_its_error():
    fact = Fact("speed", "Speed", 24, "yd/s", between=(20, 30), exact=32)
    assert words.fact_value(fact, YARD_METRE, Units.FEET) == "between 20 and 30 yd/s"
    assert words.fact_note(fact, YARD_METRE, Units.FEET) == "exact 32 yd/s, error −25%"


def test_table_cells():
    cells = ("nil", Span(10, 10, "ft"), Span(10, 20, "ft"), Span(20, None, "ft"))
    assert [words.cell(each, GRID, Units.METRES) for each in cells] == ["nil", "3 m", "3–6 m", "6 m and up"]
