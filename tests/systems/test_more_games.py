"""The smaller games: figures from their rules, their hazards, and their levels of harm."""

import random
from collections import Counter

import pytest

from fallgui.core.creatures.victim import Victim
from fallgui.core.errors import InputError
from fallgui.core.odds.results import level_chances
from tests.cli.shell import data, output, refusal
from tests.systems import more_oracles
from tests.systems.agreement import close
from tests.systems.support import dice, given, odds, replay


@pytest.mark.parametrize(
    ("name", "by_height"),
    [
        ("ose", {9: "0", 10: "1d6", 999: "99d6"}),
        ("bfrpg", {"4.9": "0", 5: "1d6", "14.9": "1d6", 15: "2d6", 195: "20d6", 900: "20d6"}),
        ("osric", {9: "0", 19: "1d6", 20: "3d6", 30: "6d6", 40: "10d6", 50: "15d6", "50.1": "20d6", 500: "20d6"}),
        ("dnd4e", {19: "1d10", 500: "50d10", 900: "50d10"}),
        ("dragonbane", {"1.99": "0", 2: "1d6", "10 ft": "1d6", "20 ft": "3d6", "20 yd": "9d6"}),
        ("draw-steel", {9: "0", 10: "4", "3 m": "4", 125: "50", 900: "50"}),
        ("daggerheart", {"4.9": "0", 5: "1d10+3", 10: "1d10+3", "10.1": "1d20+5", 30: "1d20+5", 31: "1d100+15"}),
    ],
)
def test_the_dice_at_the_edges_of_each_step(name, by_height):
    assert {height: dice(name, height=height) for height in by_height} == by_height


@pytest.mark.parametrize(
    ("name", "rolls", "given_", "after", "conditions"),
    [
        ("ose", [12], {"hp": 9}, {"hp": 0}, {"down", "dead"}),
        ("bfrpg", [12], {"hp": 9, "death": "minus-10"}, {"hp": -3}, {"down"}),
        ("shadowdark", [18], {"hp": 2}, {"hp": 0, "is_dying": True}, {"down", "dying"}),
        ("adnd2e", [50, 13], {"height": 100, "hp": 60}, {"hp": 10}, {"down", "dead"}),
        ("osric", [14, 21], {"hp": 11, "save": 14}, {"hp": 1}, set()),
        ("dnd4e", [13, 27], {"hp": 20, "acrobatics": 4}, {"hp": 1}, {"prone", "bloodied"}),
        ("dragonbane", [13, 11], {"height": 10, "acrobatics": 13}, {"hp": 1}, set()),
        ("draw-steel", [], {"hp": 10, "weakness": 3}, {"hp": -5}, {"down", "dead", "winded", "prone"}),
        ("starfinder", [15], {"hp": 20, "stamina": 8, "temp_hp": 2}, {"hp": 15, "stamina": 0, "temp_hp": 0}, {"prone"}),
        ("starfinder", [6], {"height": 10, "surface": "yielding", "hp": 2}, {"hp": 0}, {"prone", "down", "stable"}),
        ("coc7", [6, 51], {"height": 10}, {"knocked-out": True}, {"down", "knocked-out", "major-wound", "prone"}),
        ("daggerheart", [9], {"armor_slot": True}, {"hp": 4}, {"marks-2"}),
        ("daggerheart", [9, 5, 5], {"hp": 3, "death_move": "risk"}, {"hp": 0}, {"marks-3", "down"}),
        ("daggerheart", [9, 5, 6], {"hp": 3, "death_move": "risk"}, {"hp": 0}, {"marks-3", "down", "dead"}),
    ],
)  # fmt: skip
def test_a_roll_with_real_dice(name, rolls, given_, after, conditions):
    injury = replay(name, rolls, **given_)["faller"]
    assert (after.items() <= injury.after.items(), injury.conditions) == (True, conditions)


@pytest.mark.parametrize(
    ("name", "case", "avoided"),
    [
        ("ose", {"avoid": 14}, 7 / 20),
        ("ose", {"avoid": 14, "petrification_bonus": 2}, 9 / 20),
        ("shadowdark", {"avoid": 12, "dex_mod": 3}, 12 / 20),
        ("starfinder", {"avoid": 25, "reflex": 4}, 1 / 20),
        ("dragonbane", {"avoid": 12, "avoid_bonus": 1}, 13 / 20),
        ("coc7", {"avoid": 40, "avoid_bonus": 5}, 45 / 100),
        ("coc7", {"avoid": 40, "knocked_out": True}, 0),
    ],
)
def test_each_game_avoids_a_hazard_in_its_own_way(name, case, avoided):
    assert odds(name, height=0, extra="1d4", **case).damage.chances[0] == close(avoided)


@pytest.mark.parametrize("name", ["swade", "daggerheart", "draw-steel"])
def test_some_games_take_extras_and_no_saves(name):
    assert "does not take" in refusal(f"odds {name} --avoid 12")
    assert odds(name, height=0, extra="2d4").damage.mean == close(5)


def test_defences_touch_each_stage_unless_it_is_other_damage():
    assert odds("draw-steel", height=20, extra="3", weakness=5).damage.mean == 8 + 5 + 3 + 5
    assert odds("draw-steel", height=20, extra="3", extra_type="other", immunity=5).damage.mean == 8 - 5 + 3
    assert odds("daggerheart", height=0, extra="7", resistant=True).chances["marks-1"] == 1
    assert odds("daggerheart", height=0, extra="7", extra_type="other", resistant=True).chances["marks-2"] == 1
    assert odds("starfinder", height=0, extra="7", world="extreme").damage.mean == 7


def test_the_falling_block_is_avoided_on_14():
    faller = data("odds ose --hazard falling-block --hp 5")["victims"]["faller"]
    assert (faller["mean"], faller["chances"]["dead"]) == (close(13 / 20 * 5.5), close(13 / 20 * 6 / 10))


def test_the_death_timer_is_given_as_dice():
    assert data("odds shadowdark --con-mod 2")["facts"] == {"timer": "1d4+2"}
    assert "Death timer: 1d4 − 1 rounds" in output("odds shadowdark --con-mod -1")


def test_daggerhearts_thresholds_must_be_in_order():
    with pytest.raises(InputError, match="Major may not exceed Severe, which is 14"):
        given("daggerheart", major=15)


def test_the_levels_of_harm_are_the_marks():
    chance = random.Random(16)
    for _ in range(20):
        case = {
            "height": chance.choice([3, 9, 25, 50]),
            "major": chance.randint(1, 12),
            "severe": chance.randint(12, 40),
        }
        case |= {name: chance.random() < 0.5 for name in ("massive", "armor_slot", "resistant")}
        wanted = Counter()
        for end in more_oracles.daggerheart(**case):
            wanted[next((each[-1] for each in end.conditions if each.startswith("marks")), "None")] += end.chance
        body = Victim(given("daggerheart", **case).faller)
        found = level_chances(odds("daggerheart", **case).damage, body)
        assert found == {level: close(wanted[level]) for level in ("None", "1", "2", "3", "4")}


def test_the_levels_of_harm_in_savage_worlds():
    # On 1d6 + 1 against Toughness 5, a 4 or 5 shakes. After a 6, the next die's 1 shakes, and 2 to 5 wound once.
    levels = data("odds swade --height 4")["victims"]["faller"]["levels"]
    assert (levels["None"], levels["Shaken"], levels["1"]) == (close(3 / 6), close(2 / 6 + 1 / 36), close(4 / 36))


@pytest.mark.parametrize("name", ["ose", "shadowdark", "coc7", "dragonbane"])
def test_a_game_with_no_cap_stops_at_the_limit_for_dice(name):
    assert "--height" in (said := refusal(f"odds {name} --height 20000"))
    assert "the limit is 1,000 dice" in said
