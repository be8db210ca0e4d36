"""A hazard's stages, the library and falling objects."""

import random
from collections import defaultdict

import pytest

from fallgui.core.errors import InputError
from fallgui.systems.games import GAMES
from fallgui.systems.house.rule import HouseRule
from fallgui.systems.house.system import as_system
from tests.systems import hazard_oracles
from tests.systems.agreement import check_odds_against, check_the_curve_against_odds
from tests.systems.support import BY_ID, answer, dice, given, odds, replay

HEALTH = {"hp": [-2, 0, 1, 8, 20, 45], "max_hp": [45, 60], "temp_hp": [0, 5]}
STAGES = {"avoid": [2, 11, 16, 30], "avoid_bonus": [-3, 4, 19], "extra_bonus": [-9, 0, 6, 18]}
for extra in ("extra", "extra2", "extra3"):
    STAGES[extra] = ["1d4", "2d8", "3d10"]
    STAGES[f"{extra}_type"] = ["piercing", "bludgeoning", "other"]
    STAGES[f"{extra}_dc"] = [5, 13, 21]
    STAGES[f"{extra}_save"] = ["Dex", "Con", "Reflex", "Wis"]
ON = [True]
OWN = {"phb": {}, "parker": {"dex": [18]}, "authentic": {"jump": ON, "surface": ["soft"]}}
OBJECTS = {
    "dnd35-object": {
        "height": [0, 9, 10, 29, 30, 69, 70, 150, 151, 400],
        "weight": [0, 1, 5, 6, 30, 31, 100, 101, 199, 200, 399, 400, 9000],
        "edition": ["3.5", "pf1", "pf1"],
        "object_size": ["tiny", "huge", "colossal"],
        "light": ON,
        "reflex": [-9, 3, 25],
        "fort": [5],
    },
    "gurps-object": {
        "height": [0, 1, 6, 17, 112, 300],
        "object_hp": [1, 5, 27],
        "sharp": ON,
        "terminal": [20],
        "dr": [4],
    },
}


def cases(name, choices, count):
    chance = random.Random(name)
    for _ in range(count):
        case = {key: chance.choice(values) for key, values in choices.items() if chance.random() < 0.6}
        yield name, {"height": chance.choice([0, 6, 20, 35, 60])} | case


def by_role(ends):
    found = defaultdict(list)
    for end in ends:
        if end.chance:
            found[end.role].append(end)
    return found


@pytest.mark.parametrize(
    ("name", "case"), [each for name in OWN for each in cases(name, HEALTH | STAGES | OWN[name], 25)]
)
def test_staged_odds_agree_with_the_oracle_and_so_does_the_curve(name, case):
    system, inputs = BY_ID[name], given(name, **case)
    found = system.odds(inputs)
    check_odds_against(found, by_role(hazard_oracles.hazard(name, **case)))
    check_the_curve_against_odds(system, inputs, (0, case["height"], 200))


@pytest.mark.parametrize(
    ("name", "case"), [each for name in OBJECTS for each in cases(name, HEALTH | OBJECTS[name], 50)]
)
def test_falling_objects_agree_with_the_oracle(name, case):
    oracle = getattr(hazard_oracles, name.replace("-", "_"))
    check_odds_against(BY_ID[name].odds(given(name, **case)), by_role(oracle(**case)))


@pytest.mark.parametrize(
    "system",
    [*(each for each in BY_ID.values() if each.falls), as_system(HouseRule("Ours"), "ours")],
    ids=lambda each: each.id,
)
def test_stages_go_round_any_falling_rule(system):
    fall = system.odds(system.given())["faller"].damage.mean
    assert system.odds(system.given(extra="2d8"))["faller"].damage.mean == pytest.approx(fall + 9)
    assert system.odds(system.given(height=0, extra="2d8"))["faller"].damage.mean == pytest.approx(9)
    assert ("avoid" in system.declared) == (system.id not in ("swade", "draw-steel", "daggerheart"))


def test_the_gms_dice_go_in_the_order_of_the_stages():
    pit = {"height": 20, "avoid": 20, "spikes": True, "extra": "2d6", "extra_dc": 15, "extra2": "1d4", "hp": 60}
    # No save; 7 from the fall; three spikes, of which the second misses; a save and 9; then 3.
    assert replay("dnd35", [19, 7, 3, 5, 4, 4, 20, 1, 15, 9, 3], **pit)["faller"].damage == 7 + 6 + 3 + 4 + 3
    assert replay("dnd35", [20], **pit)["faller"].damage == 0


@pytest.mark.parametrize(
    ("rolls", "dead"), [([49, 49], False), ([50, 5, 14], True), ([10, 50, 14], True), ([50, 50, 15], False)]
)
def test_massive_damage_never_adds_the_stages_together_and_costs_one_save(rolls, dead):
    injury = replay("dnd35", rolls, height=100, extra="5d10", hp=190)["faller"]
    assert (injury.damage, "dead" in injury.conditions) == (sum(rolls[:2]), dead)


def test_only_the_fall_leaves_a_faller_prone():
    monk = {"height": 30, "monk_level": 4, "extra": "2d8"}
    assert replay("dnd5e", [18, 9], **monk)["faller"].conditions == set()
    assert odds("dnd5e", **monk).chances["prone"] == 0


def test_the_dice_join_the_falls_and_leave_out_the_spikes():
    assert dice("dnd5e", height=20, extra="2d10") == "2d6+2d10"
    assert dice("dnd35", height=20, spikes=True) == "2d6"
    assert answer("gurps", height=17, extra="1d6+1").headline == "4d + 1d+1"


def test_extras_that_are_too_many_together_are_refused_by_name():
    with pytest.raises(InputError, match="limit is 1,000 dice") as refusal:
        given("phb", extra="600d6", extra3="600d4")
    assert refusal.value.name == "extra3"


@pytest.mark.parametrize(
    ("id", "level", "wanted"),
    [
        ("hidden-pit", 4, "1d6"),
        ("hidden-pit", 5, "3d6"),
        ("spiked-pit", 16, "6d6+8d8"),
        ("spiked-pit", 30, "12d6+13d8"),
        ("collapsing-roof", 11, "10d10"),
        ("rolling-stone", 1, "10d10"),
        ("poisoned-pit-2014", 20, "1d6+6d10"),
        ("dropped-deadly", 17, "24d10"),
    ],
)
def test_the_5e_library_scales_by_level(id, level, wanted):
    (hazard,) = [each for each in BY_ID["dnd5e"].hazards.library if each.id == id]
    assert dice("dnd5e", **hazard.at_level(level)) == wanted


def test_every_published_hazard_runs_in_every_falling_system_of_its_game():
    for system in (each for game in GAMES.values() for each in game.systems if each.falls):
        for hazard in system.hazards.library:
            found = system.subjects_odds(system.given(**hazard.at_level(10)))
            assert found.chances["restrained"] if hazard.id == "falling-net" else found.damage.mean > 0, hazard.id
