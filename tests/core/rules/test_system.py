"""Inputs, as a system reads and completes them."""

from fractions import Fraction

import pytest

from fallgui.core.errors import InputError
from tests.systems.support import BY_ID, given


@pytest.mark.parametrize(
    ("values", "hp", "max_hp"),
    [({}, 30, 30), ({"hp": 12}, 12, 12), ({"max_hp": 50}, 50, 50), ({"hp": -3}, -3, 1), ({"hp": 4, "max_hp": 9}, 4, 9)],
)
def test_hp_and_max_hp_default_to_each_other(values, hp, max_hp):
    both = given("ramming", **values, **{f"target_{name}": value for name, value in values.items()})
    assert (both.faller.hp, both.faller.max_hp) == (both.target.hp, both.target.max_hp) == (hp, max_hp)


@pytest.mark.parametrize(
    ("system", "name", "low", "high"),
    [
        ("parker", "dex", 0, 60), ("mentzer", "con", 0, 60), ("mentzer", "level", -5, 60), ("phb", "max_hp", 1, 10_000),
        ("dnd5e", "check", -10, 60), ("gurps", "gravity", Fraction(1, 100), 100), ("phb", "height", 0, 1_000_000),
    ],
)  # fmt: skip
def test_ranges_include_their_ends_and_no_more(system, name, low, high):
    sets = "athletics" if name == "check" else name
    assert [given(system, **{name: end}).given[sets] for end in (low, high)] == [low, high]
    for outside in (low - 1, high + 1):
        with pytest.raises(InputError, match=f"to {high:,}") as refusal:
            given(system, **{name: outside})
        assert refusal.value.name == name


def test_a_whole_number_takes_no_fraction():
    with pytest.raises(InputError, match="a whole number from 0 to 60"):
        given("parker", dex=10.5)


def test_a_bare_height_is_in_the_systems_own_unit():
    assert (given("phb", height="10 yd").scene.height, given("gurps", height="30 ft").scene.height) == (30, 10)
    assert given("phb", height=10).scene.height == given("gurps", height=10).scene.height == 10


def test_a_typed_value_overrides_a_preset():
    shot = given("firearms", weapon="arrow", velocity=300).scene
    assert (shot.grains, shot.velocity, shot.kind) == (656, 300, "arrow")


def test_stored_inputs_that_no_longer_apply_are_left_out():
    assert BY_ID["parker"].recall({"dex": "14", "bound": "wings", "colour": "red"}) == {"dex": 14}
