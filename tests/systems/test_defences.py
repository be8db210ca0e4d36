"""Saves, damage types and defences: the odds against an oracle, and rolls, curves and the solver against the odds."""

import math
import random

import pytest

from fallgui.analysis.plan_cache import PlanCache
from fallgui.analysis.solver import highest_within, lowest_reaching
from tests.systems.agreement import check_odds_against, check_rolls_against_odds, check_the_curve_against_odds
from tests.systems.defence_oracles import COMPARED, GAMES, ends
from tests.systems.defence_oracles.samples import random_flags
from tests.systems.support import BY_ID, given, odds, replay

SEEDS = dict.fromkeys(GAMES, 25) | {"dnd5e": 150, "pf2e": 100, "dnd35": 60, "swade": 12}


def sample(name, seed):
    flags = random_flags(name, random.Random(seed))
    return flags, BY_ID[name].given(**flags)


@pytest.mark.parametrize(("name", "seed"), [(name, seed) for name, seeds in SEEDS.items() for seed in range(seeds)])
def test_the_odds_agree_with_the_oracle(name, seed):
    flags, inputs = sample(name, seed)
    check_odds_against(BY_ID[name].odds(inputs), ends(name, flags), COMPARED[name])


@pytest.mark.parametrize("name", GAMES)
def test_rolls_come_out_as_often_as_the_odds_say(name):
    for seed in range(SEEDS[name] // 6):
        check_rolls_against_odds(BY_ID[name], sample(name, seed)[1], rolls=200)


@pytest.mark.parametrize("name", GAMES)
def test_the_curve_is_the_odds_at_each_point(name):
    xs = (0, 150, 300) if name == "ramming" else (0, 7, 20, 45, 150)
    for seed in range(SEEDS[name] // 4):
        check_the_curve_against_odds(BY_ID[name], sample(name, seed)[1], xs)


@pytest.mark.parametrize("name", ["dnd5e", "pf2e", "dnd35"])
@pytest.mark.parametrize("seed", range(6))
def test_the_solver_finds_the_height_that_asking_at_each_one_does(name, seed):
    system, (flags, _) = BY_ID[name], sample(name, seed)
    hazard = {key: text for key, text in flags.items() if key.startswith(("extra", "avoid", "spikes"))}
    party = [system.given(**flags | {"hp": 40, "max_hp": 40}), system.given(**hazard, hp=55)]
    at = [[system.subjects_odds(each.in_scene(height=height)).chances for each in party] for height in range(111)]
    for result in at[0][0].keys() & at[0][1].keys():
        anyone = [1 - math.prod(1 - own[result] for own in chances) for chances in at]
        if (limit := (anyone[0] + anyone[-1]) / 2 + 1e-7) > anyone[0] + 1e-6:
            first = next(height for height, chance in enumerate(anyone) if chance > limit)
            assert lowest_reaching(system, party, result, limit, PlanCache()) == first, result
            assert highest_within(system, party, result, limit, PlanCache()) == first - 1, result


def figure(name, field):
    return BY_ID[name].sheet.fields_of(BY_ID[name].creature)[field].figure


BLOW = {"height": 0, "extra": 12, "hp": 5, "max_hp": 20}
MASSIVE = BLOW | {"extra": 25}
OUT = BLOW | {"hp": 0}


@pytest.mark.parametrize(
    ("name", "case", "rolls", "conditions", "written"),
    [
        ("dnd5e", MASSIVE | {"death_ward": True}, [], "", {"hp": 1, "death_ward": False}),
        ("dnd5e", BLOW | {"death_ward": True, "relentless": True}, [], "", {"hp": 1, "relentless_used": None}),
        ("dnd5e", BLOW | {"death_ward": True, "extra": 4}, [], "", {"hp": 1, "death_ward": None}),
        ("dnd5e", OUT | {"death_ward": True}, [], "down failed-save", {"hp": 0, "death_ward": None, "failed_saves": 1}),
        ("dnd5e", BLOW | {"relentless": True, "raging": True}, [], "", {"relentless_used": True, "raging": None}),
        ("dnd5e", BLOW | {"relentless": True}, [], "", {"hp": 1}),
        ("dnd5e", BLOW | {"relentless": True, "relentless_used": True}, [], "down", {"hp": 0}),
        ("dnd5e", MASSIVE | {"relentless": True}, [], "down dead", {"hp": 0, "relentless_used": None}),
        ("dnd5e", BLOW | {"undead_fortitude": True}, [17], "", {"hp": 1}),
        ("dnd5e", BLOW | {"undead_fortitude": True}, [16], "down", {"hp": 0}),
        ("dnd5e", MASSIVE | {"undead_fortitude": True, "con_save": 10}, [20], "", {"hp": 1}),
        ("dnd5e", BLOW | {"undead_fortitude": True, "extra_type": "radiant"}, [], "down", {"hp": 0}),
        ("dnd5e", BLOW | {"undead_fortitude": True, "extra_attack": 0}, [20], "down", {"hp": 0}),
        ("dnd5e", BLOW | {"raging": True}, [], "down", {"hp": 0, "raging": False}),
        ("dnd5e", BLOW | {"concentrating": True, "hp": 20}, [10], "", {"hp": 8, "concentrating": None}),
        ("dnd5e", BLOW | {"concentrating": True, "hp": 20}, [9], "loses-concentration", {"concentrating": False}),
        ("dnd5e", BLOW | {"concentrating": True}, [], "down loses-concentration", {"concentrating": False}),
        ("dnd5e", OUT | {"extra_attack": 0}, [3, 20], "down failed-save", {"failed_saves": 2}),
        ("dnd5e", {"height": 0, "extra_leaves": "Exhaustion", "exhaustion": 4}, [], "exhaustion", {"exhaustion": 5}),
        ("dnd5e", {"height": 0, "extra_leaves": "exhaustion", "exhaustion": 5}, [], "exhaustion down dead", {}),
        ("dnd5e", {"height": 0, "extra_leaves": "poisoned", "extra_dc": 9}, [8], "poisoned", {"poisoned": True}),
        ("dnd5e", {"height": 0, "extra_leaves": "poisoned", "immune_to": "poisoned"}, [], "", {"poisoned": None}),
        ("pf2e", BLOW | {"extra_dc": 15}, [6], "down dying", {"hp": 0, "dying": 1}),
        ("pf2e", BLOW | {"extra_dc": 15}, [5], "down dying", {"dying": 2}),
        ("pf2e", BLOW | {"extra_dc": 15, "improved_evasion": True}, [5], "down dying", {"dying": 1}),
        ("pf2e", BLOW | {"extra_attack": 6}, [19], "down dying", {"dying": 2}),
        ("pf2e", OUT | {"extra_attack": 0}, [19], "down dying", {"dying": 3}),
        ("pf2e", OUT | {"extra_attack": 0, "doomed": 1}, [19], "down dead", {}),
        ("swade", {"height": 0, "extra": 9, "soak": True, "shaken": True}, [4, 1], "", {"wounds": 0, "shaken": False}),
        ("swade", {"height": 0, "extra": 13, "soak": True}, [4, 1], "shaken wounded", {"wounds": 1, "shaken": True}),
        ("swade", {"height": 0, "extra": 9, "soak": True, "wounds": 1}, [4, 1], "shaken wounded", {"wounds": 2}),
        ("dragonbane", OUT | {"failed_saves": 1}, [], "down dying failed-save", {"failed_saves": 2}),
    ],
)  # fmt: skip
def test_what_applying_a_roll_writes(name, case, rolls, conditions, written):
    """None stands for a figure that is left as it was."""
    injury = replay(name, rolls, **case)["faller"]
    assert injury.conditions == set(conditions.split())
    assert {field: injury.after.get(figure(name, field)) for field in written} == written


def test_a_condition_that_the_game_has_no_figure_for_is_carried():
    injury = replay("dnd5e", [], height=0, extra_leaves="On Fire", extra2_leaves="restrained")["faller"]
    assert (injury.conditions, [gain.name for gain in injury.gains]) == ({"on-fire", "restrained"}, ["on fire"])


def test_advantage_against_a_type_counts_for_an_extra_with_no_dice():
    gas = {"height": 0, "extra_type": "poison", "extra_leaves": "paralyzed", "extra_dc": 11, "advantage": "poison"}
    assert odds("dnd5e", **gas).chances["paralyzed"] == 1 / 4


def test_the_gms_dice_go_in_the_order_of_the_rules():
    trap = {"height": 10, "surface": "water", "avoid": 15, "advantage": "dex", "added_to_saves": "1d4"}
    trap |= {"extra": "1d6", "extra_dc": 12, "extra_save": "Con", "extra_times": "1d3"}
    trap |= {"extra2": "1d8", "extra2_attack": 0, "extra2_times": 2}
    zombie = {"hp": 10, "max_hp": 40, "undead_fortitude": True, "concentrating": True}
    avoid, fall, first, second = [9, 11, 3], [6, 15], [11, 1, 2, 5, 3], [14, 15, 8]
    # 3 from the fall, 2 + 1 after the save, and 8 from the hit. Undead Fortitude needs 19, and concentration 10.
    injury = replay("dnd5e", [*avoid, *fall, *first, *second, 15, 4, 5, 4], **trap, **zombie)["faller"]
    assert (injury.damage, injury.after["hp"], injury.conditions) == (14, 1, {"prone", "loses-concentration"})


TIERS = (1, 5, 11, 17)


def saved_against(mean, dc, left):
    """The mean with no bonus, where a success leaves `left`."""
    return mean * (dc - 1) / 20 + left * (21 - dc) / 20


def for_half(d10s, dc):
    return saved_against(5.5 * d10s, dc, 5.5 * d10s / 2 - 1 / 4)  # half of the totals are odd


@pytest.mark.parametrize(
    ("id", "level", "save", "type", "mean", "left"),
    [
        *(("falling-net", level, "dex", "", 0, {"restrained": (dc - 1) / 20})
          for level, dc in zip(TIERS, (10, 12, 14, 16), strict=True)),
        *(("fire-statue", level, "dex", "fire", for_half(dice, 15), {})
          for level, dice in zip(TIERS, (2, 4, 10, 18), strict=True)),
        *(("poisoned-darts", level, "dex", "poison", saved_against(2 * 3.5 * dice, 13, 0), {})
          for level, dice in zip(TIERS, (1, 2, 4, 7), strict=True)),
        *(("poisoned-needle", level, "con", "poison", for_half(dice, dc), {"poisoned": (dc - 1) / 20})
          for level, dice, dc in zip(TIERS, (1, 2, 4, 10), (11, 13, 15, 17), strict=True)),
        ("collapsing-roof-2014", 9, "dex", "bludgeoning", for_half(4, 15), {}),
        ("fire-statue-2014", 9, "dex", "fire", for_half(4, 13), {}),
        ("poison-needle-2014", 9, "con", "piercing poison", 1 + 11, {"poisoned": 14 / 20}),
        ("poisoned-pit-2014", 9, "con", "bludgeoning piercing", 3.5 + 11 + for_half(4, 13), {}),
    ],
)  # fmt: skip
def test_a_published_trap(id, level, save, type, mean, left):
    (trap,) = (each.at_level(level) for each in BY_ID["dnd5e"].hazards.library if each.id == id)
    plain, nimble = odds("dnd5e", **trap), odds("dnd5e", **trap, **{f"{save}_save": 30})
    assert plain.damage.mean == pytest.approx(mean)
    assert {name: plain.chances[name] for name in ("poisoned", "restrained") if plain.chances[name]} == pytest.approx(
        left
    )
    assert [nimble.chances[name] for name in left] == [0] * len(left)
    assert left or nimble.damage.mean < mean
    assert odds("dnd5e", **trap, **{f"{each}_immune": True for each in type.split()}).damage.most == 0


@pytest.mark.parametrize("name", [name for name, system in BY_ID.items() if system.falls])
def test_reduce_takes_a_distance_off_in_every_falling_system(name):
    shortened, short = odds(name, height="60 ft", reduce="30 ft"), odds(name, height="30 ft")
    assert (shortened.damage.mean, shortened.chances) == (short.damage.mean, short.chances)
    assert odds(name, height="30 ft", reduce="90 ft").damage.most == 0


@pytest.mark.parametrize(
    ("length", "feet"),
    [("6 squares", 30), ("1 square", 5), ("very close", 10), ("Close", 30), ("far", 100), ("very far", 300)],
)
@pytest.mark.parametrize("name", ["dnd5e", "draw-steel", "daggerheart"])
def test_squares_and_ranges_are_lengths(name, length, feet):
    assert odds(name, height=length).damage.mean == odds(name, height=feet).damage.mean


@pytest.mark.parametrize(
    ("name", "flags", "whose", "fields"),
    [
        ("dnd5e", {"check": 3}, "faller", {"athletics": 3, "acrobatics": 3}),
        ("dnd5e", {"check": 3, "athletics": 1}, "faller", {"athletics": 1, "acrobatics": 3}),
        ("dnd5e", {"onto": "large", "target_save": 4}, "target", {"size": "large", "dex_save": 4}),
        ("dnd5e", {"onto": "large", "target_save": 4, "target_dex_save": 2}, "target", {"dex_save": 2}),
        ("dnd5e", {"onto": "large", "target_size": "small"}, "target", {"size": "small"}),
        ("ramming", {"target_escape": 5, "target_acrobatics": 1}, "target", {"athletics": 5, "acrobatics": 1}),
        ("pf2e", {"onto": True, "target_save": 4, "target_reflex": 2}, "target", {"reflex": 2}),
        ("pf2e", {"reflex": 7}, "faller", {"acrobatics": 7}),
        ("dnd35", {"check": 4, "jump_check": 6}, "faller", {"jump_check": 6}),
        ("gurps", {"dx_bonus": 2}, "faller", {"dx": 12}),
        ("gurps", {"dx_bonus": 2, "dex": 14}, "faller", {"dx": 14}),
    ],
)
def test_a_shorthand_sets_its_figures_and_one_given_by_its_own_name_wins(name, flags, whose, fields):
    for in_order in (flags, dict(reversed(flags.items()))):
        creature = getattr(given(name, **in_order), whose)
        assert {field: getattr(creature, field) for field in fields} == fields


@pytest.mark.parametrize("name", [name for name, system in BY_ID.items() if system.hits])
def test_every_figure_is_also_the_targets(name):
    system = BY_ID[name]
    figures = [field for field, each in system.creature.inputs.items() if each.is_on_sheet and field in system.flags]
    assert [field for field in (*figures, *system.creature.shorthands()) if f"target_{field}" not in system.flags] == []
