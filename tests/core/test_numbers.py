from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fallgui.core.numbers import decimal, half_up, nearest, write_number, write_roughly
from tests.systems.strategies import seeded


def test_a_half_goes_up_and_never_to_even():
    assert [half_up(Fraction(halves, 2)) for halves in (1, 3, 5)] == [1, 2, 3]
    assert [half_up(total, over=100) for total in (249, 250)] == [2, 3]


def test_a_root_tells_a_tie_from_a_hair_below_it():
    assert nearest(decimal(Fraction(25, 4)).sqrt()) == 3
    assert nearest(decimal(Fraction(25, 4) - Fraction(1, 10**18)).sqrt()) == 2


def test_a_tie_that_is_made_of_thirds_still_goes_up():
    assert nearest(decimal(Fraction(1, 9)).sqrt() * 3 / 2) == 1


@seeded(100)
@given(st.integers(0, 10**6), st.integers(1, 99))
def test_a_root_rounds_as_whole_number_arithmetic_says(numerator, denominator):
    rounded = nearest(decimal(Fraction(numerator, denominator)).sqrt())
    assert max(2 * rounded - 1, 0) ** 2 * denominator <= 4 * numerator < (2 * rounded + 1) ** 2 * denominator


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [(100, 0, "100"), (1500, 2, "1,500"), (Fraction(1, 8), 2, "0.13"), (-2.5, 2, "-2.5"), (-0.001, 2, "0")],
)
def test_write_number(value, places, text):
    assert write_number(value, places) == text


def test_write_roughly():
    assert [write_roughly(value) for value in (0, 0.012345, 2.1049, 13_166.4)] == ["0", "0.0123", "2.1", "13,166"]
