"""Checks with dice that explode, keep their highest, or do not start at 1."""

import icepool
import pytest

from fallgui.core.creatures.harm import Harm
from fallgui.core.dice.checks import Check, Highest, make_check
from fallgui.core.dice.notation import read_dice
from fallgui.core.dice.pools import Pool
from fallgui.core.dice.sources import Script
from fallgui.report.working import step_text
from fallgui.systems.shared.conditions import PRONE
from tests.core.trials import odds_of_trial, refused_both_ways, trial
from tests.systems.agreement import check_rolls_against_odds


def pool(text):
    return read_dice(text).pools[0]


def acing(sides):
    return icepool.d(sides).explode(depth=10)


def prone_if(dice, **how):
    return trial(
        lambda table: {"faller": Harm(conditions=PRONE)} if table.attempt(make_check("Check", dice, **how)) else {}
    )


def test_an_exploding_d6_makes_8_five_times_in_36():
    system = prone_if(pool("1d6!"), at_least=8)
    assert odds_of_trial(system).chances["prone"] == pytest.approx(5 / 36, abs=1e-15)
    check_rolls_against_odds(system, system.given(), rolls=5000)
    (step,) = system.roll(system.given(), Script([6, 2])).steps
    assert step_text(step) == "Check: 1d6! [6 2] = 8, needs 8 or more: success"


@pytest.mark.parametrize(
    ("dice", "die"),
    [
        (pool("1d4!"), acing(4)),
        (pool("2d20kh1"), icepool.d20.highest(2)),
        (pool("2d20kl1"), icepool.d20.lowest(2)),
        (pool("4d6kh3"), icepool.d6.highest(4, 3)),
        (pool("2d6!kh1"), acing(6).highest(2)),
        (pool("1d6*3"), icepool.d6 * 3),
        (pool("3d6/2"), (3 @ icepool.d6) // 2),
        (Pool(1, 10, lowest=0), icepool.d10 - 1),
        (Highest((pool("1d8!"), pool("1d6!"))), icepool.highest(acing(8), acing(6))),
    ],
    ids=lambda value: "" if isinstance(value, icepool.Die) else str(value),
)
def test_any_dice_can_make_a_check(dice, die):
    for target in range(-1, 22):
        for under, sign in ((True, "<="), (False, ">=")):
            chance, wanted = Check("", dice, target, under).chance(), die.probability(sign, target)
            assert chance == pytest.approx(float(wanted), abs=1e-14)
            assert (chance == 0, chance == 1) == (wanted == 0, wanted == 1)
    system = prone_if(dice, at_least=int(die.median_high()) + 1)
    check_rolls_against_odds(system, system.given(), rolls=1000)


def test_advantage_keeps_its_naturals_and_other_dice_have_none():
    hopeless = prone_if(pool("2d20kh1"), at_least=40, naturals=True)
    assert odds_of_trial(hopeless).chances["prone"] == pytest.approx(39 / 400)
    refused_both_ways(prone_if(pool("1d6!"), at_least=4, naturals=True), "naturals")


def test_a_check_that_is_all_but_impossible_is_still_rolled():
    assert 0 < Check("", pool("3d6!"), 198, under=False).chance() < 1e-15
