"""Sums of amounts, and the ways of using one that would let a roll and the odds differ."""

import icepool
import pytest

from fallgui.core.creatures.harm import DEAD, Harm
from fallgui.core.dice.amount import NOTHING, Amount
from fallgui.core.dice.pools import d, points
from fallgui.core.dice.sources import Script
from fallgui.core.errors import InputError, RuleError
from fallgui.report.working import step_text
from tests.core.trials import odds_of_trial, refused_both_ways, trial
from tests.systems.agreement import check_rolls_against_odds


def harming(amount):
    return trial(lambda table: {"faller": Harm(amount(table))})


def fall_and_spikes(table):
    fall = table.roll("Fall", d(2)).share("Resistance", 1, 2)
    spikes = table.roll("Spikes", d(1, 8).plus(points(-3)))
    return fall.plus(spikes).plus(table.roll("Poison", points(2))).minus("Ward", 4)


def test_each_part_of_a_sum_is_reduced_by_itself_and_then_the_whole():
    die = ((2 @ icepool.d6) // 2 + (icepool.d8 - 3).clip(0) + 2 - 4).clip(0)
    system = harming(fall_and_spikes)
    found = odds_of_trial(system, hp=6)
    assert list(found.damage.chances) == pytest.approx([float(die.probability(n)) for n in range(10)], abs=1e-15)
    assert found.chances["down"] == pytest.approx(float(die.probability(">=", 6)))
    check_rolls_against_odds(system, system.given(hp=6), rolls=2000)


def test_the_working_shows_a_sum():
    system = harming(fall_and_spikes)
    roll = system.roll(system.given(), Script([9, 8]))
    assert list(map(step_text, roll.steps))[3:] == [
        "Resistance: 9 → 4",
        "Together: 4 + 5 = 9",
        "Together: 9 + 2 = 11",
        "Ward: 11 → 7",
    ]
    assert roll.injuries["faller"].damage == 7


def test_a_sum_keeps_to_the_limit_on_dice():
    system = harming(lambda table: table.roll("One", d(600)).plus(table.roll("Other", d(600))))
    with pytest.raises(InputError, match="1,200 dice"):
        system.odds(system.given())


def test_a_rule_gets_the_same_amount_for_a_roll_as_for_the_odds():
    seen = []
    system = harming(lambda table: seen.append(table.roll("Damage", d(3))) or NOTHING)
    system.odds(system.given())
    for total in (3, 18):
        system.roll(system.given(), Script([total]))
    assert seen == [seen[0]] * 3


@pytest.mark.parametrize("misuse", [bool, lambda a: a > 3, lambda a: a <= a, lambda a: a + a, lambda a: 2 * a])
def test_an_amount_has_no_total_to_branch_on(misuse):
    refused_both_ways(harming(lambda table: misuse(table.roll("Damage", d(3)))), "no total")


def test_two_shares_of_one_roll_are_not_taken_to_be_independent():
    def added(table):
        return (amount := table.roll("Damage", d(3))).plus(amount.share("Half", 1, 2))

    def half_nonlethal(table):
        half = table.roll("Damage", d(3)).share("Half", 1, 2)
        return {"faller": Harm(half, nonlethal=half)}

    refused_both_ways(harming(added), "same roll")
    refused_both_ways(trial(half_nonlethal), "same roll")


def test_an_amount_that_no_table_rolled_is_refused():
    refused_both_ways(harming(lambda table: Amount(d(3))), "never rolled")


@pytest.mark.parametrize("result", [lambda mine: Harm(mine.share("Double", 2, 1)), lambda mine: Harm(mine, DEAD)])
def test_comparing_two_rolls_may_not_decide_damage_or_death(result):
    def resolve(table):
        mine, theirs = table.roll("Mine", d(2)), table.roll("Theirs", d(2))
        return {"faller": result(mine) if table.marks_met(mine, theirs, lambda total: [total]) else Harm(mine)}

    with pytest.raises(RuleError, match="Comparing two rolls"):
        odds_of_trial(trial(resolve))
