"""What a house rule does to a faller."""

import time
from fractions import Fraction

import icepool
import numpy as np
import pytest

from fallgui.analysis.curve import curve_of, grid
from fallgui.analysis.plan_cache import PlanCache
from fallgui.campaign.rule_files.reading import parse
from fallgui.core.creatures.harm import DEAD, DOWN, UNHARMED
from fallgui.core.dice.sources import Script
from fallgui.core.errors import InputError
from fallgui.core.inputs import Owner
from fallgui.core.units import Units
from fallgui.report.answer import summarise
from fallgui.report.sheets.bands import usual_rows
from fallgui.systems.house.system import as_system
from tests.campaign.scenes import creature_of
from tests.systems.support import BY_ID

TABLE = '[table]\n"30 ft" = "4d6"\n"3 m" = "1d4"\n"45 ft" = "0"\n100 = "2d10+5"'
SURFACES = '[[surfaces]]\nname = "Deep water"\ntakes_off = 20\nmultiplier = "1/3"\n'


def house(sections="", **keys):
    steps = {} if "[table]" in sections else {"step": "10 ft", "dice": "1d6"}
    lines = [f'{key} = "{value}"' for key, value in {"format": 1, "name": "Test", **steps, **keys}.items()]
    return as_system(parse("\n".join([*lines, sections]), "test"), "house:test")


def dice(system, height, **given):
    return str(system.answer(system.given(height=height, **given)).dice)


def odds(system, **given):
    return system.odds(system.given(**given))["faller"]


def assert_damage(found, die):
    expected = np.zeros(die.max_outcome() + 1)
    for total, ways in die.items():
        expected[total] = ways / die.denominator()
    np.testing.assert_allclose(found.damage.chances, expected, atol=1e-14)


@pytest.mark.parametrize(("published", "growth"), [(BY_ID["phb"], "linear"), (BY_ID["gygax"], "cumulative")])
def test_a_restated_system_has_identical_odds(published, growth):
    mine = house(growth=growth, cap="20d6")
    for height in [*range(321), "9 m", "2.99 m", "19'11\"", 1_000_000]:
        for body in ({"hp": 30}, {"hp": 4, "max_hp": 50, "temp_hp": 7}, {"hp": -3}):
            found, expected = (odds(system, height=height, **body) for system in (mine, published))
            assert dict.fromkeys(expected.chances, 0) | found.chances == expected.chances
            assert np.array_equal(found.damage.chances, expected.damage.chances)
        assert dice(mine, height) == dice(published, height)
    assert mine.axis == published.axis


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"step": "2 m"}, {"1.99 m": "0", "2 m": "1d6", "6'8\"": "1d6", "6.66": "0", "6 m": "3d6", "20": "3d6"}),
        ({"step": "3 m", "rounding": "up"}, {"0": "0", "0.01 m": "1d6", "10": "1d6", "3.01 m": "2d6"}),
        ({"rounding": "nearest"}, {"4.99": "0", "5": "1d6", "14.99": "1d6", "25": "3d6"}),
        ({"step": "0.1 ft"}, {"0.3": "3d6", "0.7": "7d6"}),
        ({"free": "15 ft"}, {"5": "0", "24.9": "0", "25": "1d6", "45": "3d6"}),
        ({"free": "3 m", "rounding": "up"}, {"2": "0", "10": "0", "11": "1d6"}),
        ({"dice": "2d4+1", "cap": "6d4+3"}, {"20": "4d4+2", "30": "6d4+3", "900": "6d4+3"}),
        ({"growth": "cumulative"}, {"10": "1d6", "29": "3d6", "40": "10d6", "100": "55d6"}),
        ({"growth": "velocity"}, {"9": "0", "10": "1d6", "39": "1d6", "40": "2d6", "89": "2d6", "1000": "10d6"}),
        ({"growth": "velocity", "rounding": "up"}, {"0": "0", "1": "1d6", "11": "2d6", "40": "2d6", "41": "3d6"}),
        ({"growth": "velocity", "rounding": "nearest"}, {"20": "1d6", "30": "2d6", "60": "2d6", "70": "3d6"}),
        ({"sections": TABLE}, {"9.9": "0", "10": "1d4", "29": "1d4", "9 m": "4d6", "45": "0", "5000": "2d10+5"}),
        ({"sections": TABLE, "free": "5"}, {"14": "0", "15": "1d4", "35": "4d6"}),
    ],
)
def test_dice_by_height(keys, expected):
    system = house(**keys)
    assert {height: dice(system, height) for height in expected} == expected


@pytest.mark.parametrize(
    ("keys", "step", "cap"),
    [
        ({"step": "2 m"}, Fraction(20, 3), 260),
        ({"cap": "5d6", "free": "15"}, 10, 70),
        ({"cap": "5d6", "growth": "velocity"}, 10, 250),
        ({"cap": "5d6", "growth": "velocity", "rounding": "up"}, 10, 170),
        ({"sections": TABLE}, 5, 100),
    ],
)
def test_a_printed_table_has_the_rules_step_and_reaches_its_cap(keys, step, cap):
    system = house(**keys)
    assert (system.axis.step, usual_rows(system, system.given(), Units.FEET).end) == (step, cap)


def test_a_share_of_max_hp():
    system = house(dice="1d10", damage="percent")
    assert_damage(odds(system, height=40, hp=5, max_hp=37), (4 @ icepool.d10) * 37 // 100)
    assert summarise(system, system.read({"height": "40"})).headline == "4d10% of max HP"
    flat = house(dice="25", damage="percent")
    assert [odds(flat, height=height, hp=333).chances["down"] for height in (39, 40)] == [0, 1]


def test_size_and_surface_multiply_together_and_round_once():
    system = house("[sizes]\nlarge = 1.5\ntiny = 0\n" + SURFACES)
    assert_damage(odds(system, height=50), 5 @ icepool.d6)
    assert_damage(odds(system, height=50, size="large"), (5 @ icepool.d6) * 3 // 2)
    assert_damage(odds(system, height=50, size="large", surface="Deep-Water"), (3 @ icepool.d6) // 2)
    assert dice(system, 50, size="tiny") == "0"
    summary = summarise(system, system.read({"height": "50", "surface": "deep-water"}))
    assert (summary.headline, summary.facts) == ("3d6 × 1/3", (("Counts as", "30 ft", ""),))


@pytest.mark.parametrize(
    ("effect", "saved"),
    [('"half"', (4 @ icepool.d6) // 2), ('"negate"', 0), ('"shorten"\ntakes_off = 20', 2 @ icepool.d6)],
)
def test_a_save_whose_dc_rises_with_the_whole_fall(effect, saved):
    system = house(f"[save]\ndc = 10\nrise = 2\nevery = 15\neffect = {effect}", free="5")
    # 45 ft is three full 15 ft, so DC 16, and 40 ft of it count.
    assert_damage(odds(system, height=45, save=3), (icepool.d20 + 3 >= 16).if_else(saved, 4 @ icepool.d6))


def test_a_natural_20_does_not_save():
    assert_damage(odds(house("[save]\ndc = 25"), height=20, save=4), 2 @ icepool.d6)


def test_a_roll_takes_the_save_and_then_the_dice():
    system = house("[sizes]\nlarge = 1.5\n[save]\ndc = 12")
    fall = system.given(height=30, size="large", save=2)
    assert [system.roll(fall, Script([face, 11])).injuries["faller"].damage for face in (9, 10)] == [16, 8]
    assert system.roll(system.given(height=5), Script()).steps == ()


@pytest.mark.parametrize(
    ("keys", "last_alive"),
    [({}, 29), ({"dead_at": "0"}, 19), ({"dead_at": "-3"}, 22), ({"death": "con"}, 33), ({"death": "massive"}, 44)],
)
def test_death(keys, last_alive):
    system = house(step="1 ft", dice="1", **keys)
    con = {"con": 14} if "con" in system.declared else {}

    def fate(points):
        fall = system.given(height=points, hp=18, max_hp=25, temp_hp=2, **con)
        return system.roll(fall, Script()).injuries["faller"].conditions

    assert (fate(19), fate(last_alive + 1)) == (UNHARMED, DEAD)
    assert fate(last_alive) == (DOWN if last_alive >= 20 else UNHARMED)


def test_hp_stop_at_zero_only_with_massive_damage():
    after = {}
    for death in ("massive", "never"):
        system = house(dice="100", death=death)
        injury = system.roll(system.given(height=10), Script()).injuries["faller"]
        after[death] = (injury.after["hp"], injury.conditions)
    assert after == {"massive": (0, DEAD), "never": (-70, DOWN)}


def test_it_declares_only_the_inputs_that_it_uses():
    plain = house()
    in_effect = [name for name, each in plain.declared.items() if each.in_effect(plain.given()) and not each.is_stage]
    assert in_effect == ["height", "hp", "max_hp", "temp_hp", "reduce"]
    system = house(f"[sizes]\nhuge = 2\n[save]\ndc = 9\n{SURFACES}", death="con")
    owners = {name: each.owner for name, each in list(system.declared.items())[4:] if not each.of_hazard}
    assert owners == {"surface": Owner.SCENE} | dict.fromkeys(("size", "save", "con", "reduce"), Owner.SUBJECT)
    fall = creature_of("Ogre", size="huge", own={"house:test": {"save": "+4"}}).inputs(system, {})
    assert (fall.given["size"], fall.given["save"], system.falls, system.game) == ("huge", 4, True, "House rules")


@pytest.mark.parametrize(
    ("keys", "given", "limit"),
    [
        ({}, {"height": 10_010}, "1,000 dice"),
        ({"growth": "cumulative", "step": "0.1"}, {"height": 1_000_000}, "1,000 dice"),
        ({"sections": '[save]\ndc = 1\neffect = "negate"'}, {"height": 1_000_000}, "1,000 dice"),
        ({"dice": "1000"}, {"height": 1_000_000}, "100,000 points"),
        ({"dice": "1d100", "damage": "percent"}, {"height": 110, "hp": 10_000}, "100,000 points"),
        ({"sections": "[sizes]\nmedium = 100"}, {"height": 1670}, "100,000 points"),
    ],
)
def test_limits_are_refused_at_once(keys, given, limit):
    system, start = house(**keys), time.process_time()
    with pytest.raises(InputError, match=limit):
        odds(system, **given)
    with pytest.raises(InputError, match=limit):
        system.roll(system.given(**given), Script())
    assert time.process_time() - start < 0.5


def test_a_curve_stops_where_the_dice_pass_their_limit():
    system = house(growth="cumulative")
    curve = curve_of(system, system.given(), grid(500), PlanCache())
    assert curve.mean[curve.x == 448] == pytest.approx(990 * 3.5)
    assert np.isnan(curve.mean[curve.x >= 450]).all()


def test_the_words_are_enough_to_run_it():
    sections = f'[sizes]\nsmall = 0.5\n[save]\nname = "Dex save"\ndc = 10\nrise = 1\n{SURFACES}'
    system = house(sections, growth="cumulative", step="3 m", free="1.5 m", cap="20d6", damage="percent", death="con")
    assert system.notes.rule == (
        "Take 1.5 m off every fall. Take distance off for the surface: Deep water 20 ft.",
        "Dex save: roll d20 + bonus against DC 10, +1 for each full 10 ft of the whole fall. "
        "A success halves the final damage, rounded down.",
        "Count a step for each full 3 m. Roll 1d6 for the first step, 2d6 more for the second, 3d6 more for the "
        "third, and so on, up to 20d6 at 19.5 m.",
        "The damage is that percentage of max HP, rounded down.",
        "Multiply the damage by size (Small × 0.5) and by surface (Deep water × 1/3), then round down.",
        "At 0 HP the faller is down, and at minus its Con score dead.",
    )
    assert "3 m: 1d4; 30 ft: 4d6; 45 ft: 0; 100 ft: 2d10 + 5." in house(TABLE).notes.rule[0]


def test_lookups_light_the_rows_in_use():
    system = house(f"{TABLE}\n[sizes]\nhuge = 2\n{SURFACES}")
    found = system.lookups(system.given(height=55, surface="deep-water", size="huge"))
    lit = [lookup.rows[row][1] for lookup in found for row in lookup.lit]
    assert lit == ["4d6", "takes off 20 ft, × 1/3", "× 2"]
    system = house(growth="velocity", cap="3d6")
    (steps,) = system.lookups(system.given(height=80))
    assert (steps.rows, steps.lit) == ((("1–3", "1d6"), ("4–8", "2d6"), ("9 and up", "3d6")), {1})
