from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fallgui.core.units import GRID, REAL, YARD_METRE, read_quantity
from tests.systems.strategies import seeded
from tests.systems.support import BY_ID


@pytest.mark.parametrize(
    ("text", "feet"),
    [
        ("30", 30), ("30ft", 30), ("30 FT", 30), ("30 feet", 30), ("30'", 30), ("30’", 30), (" 30 ft. ", 30),
        ("5'6\"", "5.5"), ("5'6", "5.5"), ("5’ 4”", "16/3"), ("10 yd", 30), ("10 yards", 30), ("9 m", 30),
        ("9 metres", 30), ("1.5 m", 5), ("3.5 m", "35/3"), ("3,5 m", "35/3"), ("1,500 ft", 1500), ("1,50 ft", "1.5"),
        ("1,5000", "1.5"), ("0,500 ft", "0.5"), ("1.500", "1.5"), ("1,000,000", 10**6), ("1,500.5", "1500.5"),
        ("2 km", "20000/3"), ("1 mile", 5280),
    ],
)  # fmt: skip
def test_lengths(text, feet):
    assert GRID.convert(read_quantity(text, "ft"), "ft") == Fraction(feet)


@pytest.mark.parametrize(
    ("text", "feet_a_second"),
    [("12", 12), ("12 ft/s", 12), ("3 m/s", 10), ("4yd/s", 12), ("15 MPH", 22), ("10.8 km/h", 10), ("60 ft/round", 10)],
)
def test_speeds(text, feet_a_second):
    assert GRID.convert(read_quantity(text, "ft/s"), "ft/s") == feet_a_second


@pytest.mark.parametrize(
    ("text", "bare"),
    [
        *((text, "ft") for text in ("", "tall", "ft", "nan", "inf", "1e3", "3.5.1", "1,2,3", "5'12", "3 kg", "3 mph")),
        *((text, "ft/s") for text in ("30 ft", "5'6", "3 ft/s/s", "3 s/ft")),
    ],
)
def test_unreadable(text, bare):
    assert read_quantity(text, bare) is None


def test_each_scales_metre():
    metre = read_quantity("1 m", "ft")
    assert [scale.convert(metre, "ft") for scale in (GRID, YARD_METRE, REAL)] == [
        Fraction(10, 3),
        3,
        Fraction(1250, 381),
    ]


@pytest.mark.parametrize("name", BY_ID)
def test_each_system_uses_its_games_metre(name):
    feet = (
        3
        if name.startswith(("gurps", "swade"))
        else Fraction(1250, 381)
        if name in ("physics", "firearms")
        else Fraction(10, 3)
    )
    assert BY_ID[name].scale.size("m") == BY_ID[name].scale.size("m/s") == feet


PIECES = [*"0159.,'\"-/ ", "ft", "m", "km", "in", "s", "h", "mph", "round"]


@seeded(400)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=6).map("".join), st.sampled_from(["ft", "yd", "ft/s"]))
@example("5'4", "ft")
@example("5'0.1", "ft")
@example("1" * 31, "ft")
@example("." + "1" * 30, "ft")
@example("1.0000000000001'0.0000000000003", "ft")
def test_any_text_is_refused_or_reads_back_the_same(text, bare):
    quantity = read_quantity(text, bare)
    assert quantity is None or read_quantity(str(quantity), bare) == quantity
