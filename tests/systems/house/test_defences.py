"""A house rule on 5e goes through the creature's own saves, and its Exhaustion is the game's."""

import pytest

from tests.systems.agreement import check_rolls_against_odds, check_the_curve_against_odds
from tests.systems.house.test_bases import effects, odds, rolled, rule_on

TIRED = {"name": "Exhaustion"}
FLAT = TIRED | {"every": 1000}  # so its count does not grow with the height


@pytest.mark.parametrize(
    ("sheet", "fails"),
    [
        ({}, 1 / 2),
        ({"advantage": "dex"}, 1 / 4),
        ({"restrained": "on"}, 3 / 4),
        ({"restrained": "on", "advantage": "dex"}, 1 / 2),
        ({"added_to_saves": "1d4+1"}, 6.5 / 20),
        ({"exhaustion": 2}, 14 / 20),
        ({"exhaustion": 2, "edition": 2014}, 1 / 2),
        ({"exhaustion": 3, "edition": 2014}, 3 / 4),
        ({"poisoned": "on"}, 1 / 2),
    ],
)
def test_the_rules_save_and_an_effects_are_the_creatures_own(sheet, fails):
    own = rule_on("dnd5e", '[save]\nname = "Dex save"\ndc = 11\neffect = "negate"')
    effect = rule_on("dnd5e", effects({"name": "Lame", "save": "Dex", "dc": 11}))
    assert odds(own, height=10, **sheet).damage.mean == pytest.approx(3.5 * fails)
    assert odds(effect, height=10, **sheet).chances["lame"] == pytest.approx(fails)


@pytest.mark.parametrize(
    ("save", "sheet", "chance"),
    [
        ("Con", {"advantage": "poisoned"}, 1 / 4),
        ("Con", {"immune_to": "poisoned"}, 0),
        ("Con", {"effect_save": 2, "added_to_saves": 3}, 5 / 20),
        ("Athletics", {"added_to_saves": 3, "advantage": "poisoned"}, 1 / 2),
        ("Athletics", {"raging": "on", "vulnerable": "on"}, 1 / 4),
        ("Wis", {"wis_save": 4}, 6 / 20),
        ("Wis", {"wis_save": 4, "bonus_wis": 2, "exhaustion": 1}, 1 / 2),
    ],
)
def test_an_effect_that_leaves_a_condition(save, sheet, chance):
    system = rule_on("dnd5e", effects({"name": "Poisoned", "save": save, "dc": 11}))
    assert odds(system, **sheet).chances["poisoned"] == pytest.approx(chance)


@pytest.mark.parametrize(
    ("each", "flags", "dead"),
    [
        ([TIRED], {"exhaustion": 4}, 0),
        ([TIRED], {"exhaustion": 5}, 1),
        ([TIRED], {"exhaustion": 5, "immune_to": "exhaustion"}, 0),
        ([TIRED], {"exhaustion": 5, "immune": "on"}, 0),
        ([TIRED], {"exhaustion": 5, "death_ward": "on"}, 1),
        ([TIRED], {"exhaustion": 4, "extra_leaves": "exhaustion", "extra_dc": 3}, 1 / 2),
        ([FLAT | {"count": 6}], {}, 1),
        ([FLAT | {"count": "1d4"}], {"exhaustion": 3}, 2 / 4),
        ([FLAT | {"count": "1d4", "from": 20, "every": 10}], {}, 6 / 16),
        ([FLAT | {"count": 2}, FLAT | {"count": "1d4"}], {}, 1 / 4),
        ([FLAT | {"count": 3, "dc": 11}] * 2, {}, 1 / 4),
        ([FLAT | {"count": "1d6", "dc": 11}], {"exhaustion": 1}, 12 / 20 * 2 / 6),
        ([TIRED | {"dc": 11}], {"exhaustion": 5, "edition": 2014}, 3 / 4),
    ],
)
def test_a_sixth_level_of_exhaustion_kills(each, flags, dead):
    system = rule_on("dnd5e", effects(*each))
    inputs = system.given(height=30, hp=99, concentrating="on", **flags)
    found = system.subjects_odds(inputs).chances
    assert (found["dead"], found["down"]) == pytest.approx((dead, dead))
    check_rolls_against_odds(system, inputs, rolls=200)
    check_the_curve_against_odds(system, inputs, (0, 10, 30, 70))


def test_applying_a_roll_counts_the_levels_on_the_creatures_sheet():
    injury = rolled(rule_on("dnd5e", effects(FLAT | {"count": "1d4"}, TIRED)), [9, 2], exhaustion=1)
    assert (injury.after["dnd5e:exhaustion"], [gain.is_carried for gain in injury.gains]) == (4, [False, False])


@pytest.mark.parametrize("hp", [2, 50])
@pytest.mark.parametrize("stand", ["death_ward", "relentless", "undead_fortitude"])
def test_no_last_stand_stops_an_effect(stand, hp):
    system = rule_on("dnd5e", effects({"name": "Out", "result": "down"}))
    sheet = {stand: "on", "hp": hp, "max_hp": 50, "con_save": 40}
    assert (odds(system, **sheet).chances["down"], odds(system, **sheet).chances["dead"]) == (1, 0)
    injury = rolled(system, [9], **sheet)
    assert (injury.after["hp"], injury.conditions) == (0, {"down", "prone"})


def test_effects_are_rolled_after_undead_fortitude_and_before_concentration():
    system = rule_on("dnd5e", effects({"name": "Lame", "dc": 11}))
    injury = rolled(system, [9, 14, 10, 11], hp=2, max_hp=50, undead_fortitude="on", concentrating="on")
    assert (injury.after["hp"], injury.conditions) == (1, {"prone", "lame"})
