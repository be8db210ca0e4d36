"""Savage Worlds, against an oracle that is written from the rule with icepool."""

import random
from fractions import Fraction

import icepool
import pytest

from fallgui.core.errors import InputError
from tests.systems.support import given, odds, replay

ACING_D6 = icepool.d6.explode(depth=10)


def oracle(height, toughness, wounds, shaken, monster, vigor, snow=0, water="none"):
    steps = min(height // 4, 10)
    damage = steps @ ACING_D6 + steps
    if water == "none":
        damage = damage.map(lambda total: max(total - snow, 0))
    elif water != "failure" and height <= 20:
        damage = damage.map(lambda total: 0 if water == "raise" else (total + 1) // 2)
    chances = dict.fromkeys(("shaken", "wounded", "down", "dead"), Fraction(0))
    for total, ways in damage.items():
        if total < toughness:
            continue
        chance, new = Fraction(ways, damage.denominator()), (total - toughness) // 4 or int(shaken)
        chances["shaken"] += chance
        chances["wounded"] += chance if new else 0
        if (monster and new) or wounds + new > 3:
            chances["down"] += chance
            chances["dead"] += chance if monster else chance / (6 * vigor)
    return damage, chances


@pytest.mark.parametrize("seed", range(30))
def test_the_odds_agree_with_the_oracle(seed):
    chance = random.Random(seed)
    monster = chance.random() < 0.3
    case = {
        "height": chance.choice([3, 4, 7, 8, 13, 20, 21, 27, 45]),
        "toughness": chance.randint(2, 16),
        "wounds": 0 if monster else chance.randint(0, 3),
        "shaken": chance.random() < 0.4,
        "monster": monster,
        "vigor": chance.choice([4, 6, 8, 10, 12]),
    } | chance.choice([{}, {"snow": chance.randint(1, 9)}, {"water": chance.choice(["failure", "success", "raise"])}])
    damage, chances = oracle(**case)
    found = odds("swade", **case)
    assert (found.damage.least, found.damage.most) == (damage.min_outcome(), damage.max_outcome())
    assert found.damage.mean == pytest.approx(float(damage.mean()), abs=1e-10)
    assert {name: found.chances[name] for name in chances} == pytest.approx(chances, abs=1e-12)


@pytest.mark.parametrize(
    ("rolls", "creature", "after", "conditions"),
    [
        ([3], {}, {"wounds": 0}, set()),
        ([4], {}, {"wounds": 0, "shaken": True}, {"shaken"}),
        ([4], {"shaken": True}, {"wounds": 1, "shaken": True}, {"shaken", "wounded"}),
        ([6, 6, 1], {"wounds": 1}, {"wounds": 3, "shaken": True}, {"shaken", "wounded"}),
        ([6, 2, 1, 6, 3], {"wounds": 3}, {"wounds": 4, "shaken": True}, {"shaken", "wounded", "down"}),
        (
            [6, 2, 1, 1],
            {"wounds": 3},
            {"wounds": 4, "shaken": True, "dead": True},
            {"shaken", "wounded", "down", "dead"},
        ),
        ([6, 2], {"monster": True}, {"wounds": 1, "shaken": True, "dead": True}, {"shaken", "wounded", "down", "dead"}),
        ([1], {"wounds": 4}, {"wounds": 4}, {"down"}),
    ],
)
def test_a_4_yard_fall_against_toughness_5(rolls, creature, after, conditions):
    injury = replay("swade", rolls, height=4, **creature)["faller"]
    assert (injury.after, injury.conditions) == (after, conditions)


def test_one_who_is_already_down_makes_no_athletics_roll():
    assert [odds("swade", height=4, water="raise", wounds=wounds).damage.least for wounds in (3, 4)] == [0, 2]


def test_a_metre_is_a_yard_and_snow_is_in_feet():
    assert odds("swade", height="8 m", snow="1 m").damage.least == 4 - 3


def test_a_vigor_die_is_one_of_the_games_dice():
    assert [given("swade", vigor=text).faller.vigor for text in ("8", "d12", "D4")] == [8, 12, 4]
    with pytest.raises(InputError, match="4, 6, 8, 10 or 12"):
        given("swade", vigor=7)
