"""Figures from the published games' own rules."""

import math

import pytest

from fallgui.core.dice.sources import by_chance
from fallgui.core.errors import InputError
from tests.systems import printed
from tests.systems.support import BY_ID, answer, dice, facts, given, odds, replay


@pytest.mark.parametrize(
    ("values", "roll"),
    [
        ({"height": 9.99}, "0"), ({"height": 19}, "1d6"), ({"height": "3 m"}, "1d6"), ({"height": "9 m"}, "3d6"),
        ({"height": 1500}, "20d6"), ({"height": 100, "reduce": 60}, "4d6"), ({"height": 10, "reduce": 60}, "0"),
        ({"height": 609, "feather_fall": True}, "0"), ({"height": 630, "feather_fall": True}, "3d6"),
    ],
)  # fmt: skip
def test_5e_dice(values, roll):
    assert dice("dnd5e", **values) == roll


def test_5e_resistance_comes_before_vulnerability():
    assert replay("dnd5e", [25], height=60, resistant=True, vulnerable=True)["faller"].damage == 24


def test_5e_slow_fall_to_0_leaves_the_monk_standing():
    monk = replay("dnd5e", [21], height=60, reaction="slow-fall", level=5)["faller"]
    assert (monk.damage, monk.conditions) == (0, set())


def test_5e_rolls_damage_then_the_targets_save_then_the_check():
    injuries = replay("dnd5e", [35, 14, 15], height=60, onto="medium", reaction="liquid")
    assert (injuries["faller"].damage, injuries["target"].damage) == (8, 17)


@pytest.mark.parametrize(("roll", "dead"), [(21, False), (22, True)])
def test_5e_death_counts_what_is_left_after_temporary_and_current_hp(roll, dead):
    injury = replay("dnd5e", [roll], height=60, hp=6, max_hp=12, temp_hp=4)["faller"]
    assert (injury.after["hp"], injury.after["temp_hp"], "dead" in injury.conditions) == (0, 0, dead)


@pytest.mark.parametrize(
    ("name", "rounds"),
    [("dnd5e", {0: 0, 1: 1, 500: 1, 501: 2, 2001: 5}), ("pf2e", {0: 0, 1: 1, 500: 1, 501: 2, 2000: 2, 2001: 3})],
)
def test_rounds_of_falling(name, rounds):
    assert {feet: facts(name, height=feet)["rounds"] for feet in rounds} == rounds


def test_35_water():
    damage = odds("dnd35", height=100, surface="water").damage
    assert (damage.mean, damage.nonlethal) == pytest.approx((21, 4))
    assert dice("dnd35", height=220, surface="water") == "18d6"


def test_35_rolls_the_check_then_lethal_then_nonlethal():
    injury = replay("dnd35", [15, 18, 2], height=50, jump=True, hp=19)["faller"]
    assert (injury.damage, injury.nonlethal, injury.after["hp"], injury.conditions) == (18, 2, 1, {"down"})


@pytest.mark.parametrize(
    ("values", "damage"),
    [
        ({"height": 5}, 0), ({"height": 6}, 3), ({"height": 2000}, 750),
        ({"height": 60, "surface": "water", "dive": True}, 15), ({"height": 60, "surface": "soft", "depth": 10}, 25),
        ({"height": 100, "surface": "water", "cat_fall": "expert", "edge": "critical"}, 22),
    ],
)  # fmt: skip
def test_pf2e_damage_needs_no_dice(values, damage):
    assert replay("pf2e", [], **values)["faller"].damage == damage


def test_gurps_velocity_table():
    shorter = 0
    for longest, speed in printed.GURPS_VELOCITY:
        assert {facts("gurps", height=yards)["speed"] for yards in (shorter + 0.1, longest)} == {speed}
        shorter = longest


def test_the_gurps_table_is_1_above_its_formula_at_29_distances():
    gaps = [facts("gurps", height=yards)["speed"] - round(math.sqrt(21.4 * yards)) for yards in range(1, 113)]
    assert (gaps.count(1), gaps.count(0)) == (29, 112 - 29)


@pytest.mark.parametrize(
    ("values", "written"),
    [
        ({"height": 17, "hp": 10}, "4d"), ({"height": "17 m", "hp": 12}, "5d"), ({"height": "51 ft"}, "4d"),
        *(
            ({"height": 5, "surface": "soft", "hp": hp}, written)
            for hp, written in [(2, "1d−3"), (3, "1d−2"), (5, "1d−2"), (6, "1d−1"), (10, "1d"), (24, "2d"), (25, "3d")]
        ),
        ({"height": 1, "surface": "soft", "hp": 5}, "1d−3"),
    ],
)  # fmt: skip
def test_gurps_dice(values, written):
    assert answer("gurps", **values).headline == written


def test_gurps_rolls_against_death_only_for_thresholds_that_this_fall_crosses():
    values = {"height": 17, "hp": -10, "max_hp": 10}
    assert replay("gurps", [20, 10, 10], **values)["faller"].conditions == {"down", "major-wound"}
    assert replay("gurps", [20, 11], **values)["faller"].conditions == {"down", "dead", "major-wound"}


def test_a_car_hits_a_runner_from_behind():
    values = {"hp": 60, "speed": 25, "target_hp": 10, "target_speed": 5, "angle": "rear-end"}
    means = [odds("gurps-collision", role, **values).damage.mean for role in ("target", "runner")]
    assert means == pytest.approx([42, 7])


@pytest.mark.parametrize(
    ("name", "values", "blamed"),
    [
        ("dnd5e", {"reaction": "slow-fall", "level": 3}, "monk_level"),
        ("gurps", {"surface": "water", "dive": True, "controlled": True}, "dive"),
        ("dnd5e", {"hp": 11, "max_hp": 10}, "hp"),
        ("gurps-collision", {"target_hp": 11, "target_max_hp": 10}, "target_hp"),
    ],
)
def test_inputs_that_do_not_go_together(name, values, blamed):
    with pytest.raises(InputError) as refusal:
        given(name, **values)
    assert refusal.value.name == blamed


@pytest.mark.parametrize(
    ("values", "dead"),
    [({}, 0.697704), ({"massive": False}, 0), ({"edition": "pf1"}, 0), ({"edition": "pf1", "massive": True}, 0.697704)],
)
def test_massive_damage_is_on_in_35_and_off_in_pathfinder(values, dead):
    """20d6 reach 50 in 99.67% of rolls, and a save at +0 fails 14 times in 20."""
    assert odds("dnd35", height=200, hp=100, **values).chances["dead"] == pytest.approx(dead, abs=1e-5)


@pytest.mark.parametrize(("values", "damage"), [({"monk_level": 4}, 16), ({}, 0), ({"hp": 0, "max_hp": 60}, 36)])
def test_slow_fall_goes_by_the_monk_level_and_needs_a_conscious_monk(values, damage):
    assert replay("dnd5e", [36], height=60, reaction="slow-fall", level=10, **values)["faller"].damage == damage


def test_feather_fall_covers_60_ft_a_round():
    rounds = {0: 0, 60: 1, 61: 2, 600: 10, 601: 11, 700: 11, 1101: 12}
    assert {feet: facts("dnd5e", height=feet, feather_fall=True)["rounds"] for feet in rounds} == rounds


@pytest.mark.parametrize(
    ("name", "values", "conscious_at", "mean"),
    [
        ("dnd5e", {"reaction": "liquid", "check": 20}, 1, 21),
        ("dnd35", {"jump": True, "check": 20}, 0, 21),
        ("dnd35", {"jump": True, "check": 20, "surface": "water"}, 0, 7),
        ("pf2e", {"edge": "success"}, 1, 30),
        ("pf2e", {"surface": "water", "dive": True}, 1, 20),
        ("parker", {"dex": 18}, 1, 34),
        ("authentic", {"jump": True, "dex": 18}, 1, 73.5),
    ],
)
def test_the_unconscious_cannot_soften_a_fall_of_60_ft(name, values, conscious_at, mean):
    awake, out = (odds(name, height=60, hp=hp, max_hp=40, **values) for hp in (conscious_at, conscious_at - 1))
    assert awake.damage.mean < out.damage.mean == pytest.approx(mean)


@pytest.mark.parametrize(
    ("name", "rolls", "values", "damage"),
    [
        ("dnd5e", [11], {"onto": "medium", "target_save": 30}, 5),
        ("ramming", [11], {"target_escape": 30}, 5),
    ],
)
def test_an_unconscious_target_cannot_get_out_of_the_way(name, rolls, values, damage):
    assert replay(name, rolls, target_hp=0, target_max_hp=40, **values)["target"].damage == damage


@pytest.mark.parametrize(("face", "damage"), [(13, 7), (14, 3)])
def test_an_unconscious_target_in_pathfinder_2e_rolls_reflex_at_minus_4(face, damage):
    assert replay("pf2e", [face], onto=True, target_save=5, target_hp=0, target_max_hp=40)["target"].damage == damage


@pytest.mark.parametrize(("temp_hp", "conditions"), [(11, {"prone"}), (10, {"prone", "down", "dead"})])
def test_a_pf2e_blow_of_twice_max_hp_kills_only_at_0_hp(temp_hp, conditions):
    assert replay("pf2e", [], height=40, hp=10, temp_hp=temp_hp)["faller"].conditions == conditions


def test_a_pf2e_faller_who_catches_an_edge_reaches_neither_water_nor_creature():
    injuries = replay("pf2e", [], height=100, edge="success", surface="water", onto=True)
    assert (injuries["faller"].damage, injuries["target"].damage) == (40, 0)


@pytest.mark.parametrize(("slam", "mean"), [(True, 7), (False, 10 / 6)])
def test_a_larger_foe_deals_its_own_dice_in_a_slam(slam, mean):
    assert odds("gurps-collision", "runner", hp=10, speed=5, target_hp=40, slam=slam).damage.mean == pytest.approx(mean)


@pytest.mark.parametrize(("name", "rolls"), [("dnd5e", [11]), ("pf2e", [])])
def test_a_creature_below_0_hp_stays_there_where_hp_stop_at_0(name, rolls):
    injury = replay(name, rolls, hp=-8, max_hp=18)["faller"]
    assert (injury.before["hp"], injury.after["hp"], "dead" in injury.conditions) == (-8, -8, False)


@pytest.mark.parametrize(
    ("height", "check", "takes"),
    [(60, 14, "Slow Fall"), (200, 14, "Braced"), (200, 0, "Slow Fall"), (30, 14, "Slow Fall")],
)
def test_the_best_reaction_leaves_the_lower_average(height, check, takes):
    """Slow Fall takes off 20. A sure check halves 21 or 70, and one at +0 takes 15% off."""
    inputs = given("dnd5e", height=height, surface="water", monk_level=4, check=check)
    steps = " ".join(step.label for step in BY_ID["dnd5e"].roll(inputs, by_chance(1)).steps)
    assert ("Slow Fall" in steps, "Athletics" in steps) == (takes == "Slow Fall", takes == "Braced")
