"""0 and 1 mean impossible and certain, even where floating point cannot tell."""

from fractions import Fraction

import pytest

from fallgui.report import words
from tests.systems.support import odds

# 10,000 HP falling a yard onto stone roll 1,000d6, for 1,000 to 6,000 damage.
THOUSAND_DICE = {"height": 1, "max_hp": 10_000}


@pytest.mark.parametrize(("hp", "shown"), [(1000, "100%"), (1001, ">99.9%"), (6000, "<0.1%"), (6001, "0%")])
def test_going_down_under_1000_dice(hp, shown):
    found = odds("gurps", hp=hp, **THOUSAND_DICE)
    assert (found.damage.least, found.damage.most) == (1000, 6000)
    assert words.chance(found.chances["down"]) == shown


def test_a_slam_between_1000_dice_can_still_floor_the_runner():
    runner = odds("gurps-collision", "runner", hp=10_000, target_hp=10_000, speed=10, slam=True)
    assert 0 < runner.chances["prone"] < 1e-12


def test_a_jump_can_fail_all_its_100000_checks():
    damage = odds("authentic", height=1_000_000, jump=True, dex=19).damage
    assert (damage.least, damage.most, damage.band) == (0, 210 * 6, (0, 0))


def test_a_percentile_that_falls_exactly_on_a_total():
    assert odds("firearms", "target", open_die=20, open_limit=0).damage.band == (1, 19)


def test_losing_half_of_ones_hp():
    assert odds("phb", height=10, hp=8).chances["half-hp"] == pytest.approx(Fraction(3, 6))
    assert odds("phb", height=10, hp=8, temp_hp=2).chances["half-hp"] == pytest.approx(Fraction(1, 6))
