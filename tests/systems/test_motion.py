"""The two systems that give time and speed, and ramming."""

import math
from fractions import Fraction

import pytest

from fallgui.core.errors import InputError
from fallgui.systems.gurps.size_table import nearest_step, value_at
from tests.systems import printed
from tests.systems.support import BY_ID, answer, caveat, dice, facts, given, replay

MOTION = ("distance", "time", "speed")


def steps(**values):
    return [facts("gurps-time", **values)[f"{name}_step"] for name in MOTION]


def motion(**values):
    return [facts("gurps-time", **values)[name] for name in MOTION]


def test_the_size_table():
    rows = ["0.5", "0.7", "1", "1.5", "2", "3", "5", "7", "10", "15", "20", "30", "50", "70", "100"]
    assert [value_at(step) for step in range(-4, 11)] == [Fraction(row) for row in rows]
    assert value_at(24) == 20_000
    assert [nearest_step(value_at(step)) for step in range(-60, 60)] == list(range(-60, 60))


@pytest.mark.parametrize(("value", "step"), [("45", 8), ("40", 8), ("39.9", 7), ("8.5", 4), ("8.4", 3), ("0.6", -3)])
def test_the_closer_row_is_by_plain_difference_and_a_tie_goes_up(value, step):
    assert nearest_step(Fraction(value)) == step


@pytest.mark.parametrize("yards", [50, 45, "50 m", "150 ft"])
def test_the_falling_pc(yards):
    assert (steps(height=yards), motion(height=yards)) == ([8, 1, 7], [50, 3, 30])


def test_the_freighter():
    assert steps(speed="40,000 mph", gravity=0.5) == [44, 20, 24]
    assert motion(speed="40,000 mph", gravity=0.5)[1:] == [5000, 20_000]


@pytest.mark.parametrize(("value", "step"), [(0.5, -4), (2, 0), (5, 2), (30, 7), (100, 10)])
def test_the_articles_formulas_for_1_g(value, step):
    assert steps(height=value) == [step, step / 2 - 3, step / 2 + 3]
    assert steps(time=value) == [step * 2 + 6, step, step + 6]
    assert steps(speed=value) == [step * 2 - 6, step - 6, step]


def test_a_half_step_lies_between_two_rows():
    speed = next(fact for fact in answer("gurps-time", height=30).facts if fact.key == "speed")
    assert speed.between == (20, 30)
    assert (speed.value, speed.exact) == pytest.approx((math.sqrt(20 * 30), math.sqrt(2 * 10 * 30)))


def test_the_rows_used_are_lit():
    (table,) = BY_ID["gurps-time"].lookups(given("gurps-time", height=50))
    assert {table.rows[row][1] for row in table.lit} == {"50", "3", "30", "10"}


@pytest.mark.parametrize("known", ["height", "time", "speed"])
def test_a_known_0_gives_0_and_no_steps(known):
    assert facts("gurps-time", **{known: 0}) == {"distance": 0, "time": 0, "speed": 0, "rescue": False}


def test_only_one_value_may_be_known():
    with pytest.raises(InputError, match="one of height, time and speed"):
        given("gurps-time", height=5, time=3)


def test_a_rescue_takes_a_second():
    assert [facts("gurps-time", height=yards)["rescue"] for yards in (3, 5)] == [False, True]


@pytest.mark.parametrize(
    ("values", "exact"),
    [
        ({"height": 45}, [45, 3, 30]), ({"height": 780}, [780, 16, 60]), ({"time": 16}, [780, 16, 60]),
        ({"speed": 60}, [180, 6, 60]), ({"speed": 61}, [None, None, 61]),
    ],
)  # fmt: skip
def test_terminal_velocity_uses_exact_values(values, exact):
    assert motion(terminal=60, **values) == pytest.approx(exact)


@pytest.mark.parametrize(("seconds", "speed", "feet"), printed.TABLE_I)
def test_parkers_table_i(seconds, speed, feet):
    found = facts("physics", height=feet, vacuum=True)
    assert (found["time"], found["speed"], found["energy"]) == pytest.approx((seconds, speed, 200 * feet))


@pytest.mark.parametrize(("feet", "seconds", "speed", "squared"), printed.WINTER)
def test_winters_table_cuts_off_its_last_digit(feet, seconds, speed, squared):
    found = facts("physics", height=feet, vacuum=True)
    assert 0 <= found["time"] - seconds < 0.01
    assert 0 <= found["speed"] - speed < 0.01
    assert found["speed"] ** 2 == pytest.approx(squared)


@pytest.mark.parametrize(("seconds", "_", "feet"), printed.TABLE_II)
def test_air_meets_the_skydivers_distances_within_4_percent(seconds, _, feet):
    assert facts("physics", height=0.96 * feet)["time"] < seconds < facts("physics", height=1.04 * feet)["time"]


def test_the_skydivers_are_plotted():
    figure = next(each for each in BY_ID["physics"].charts(given("physics")) if each.y_label == "Time")
    points = figure.series[-1]
    assert list(zip(points.y, points.x, strict=True)) == [(seconds, feet) for seconds, _, feet in printed.TABLE_II]


@pytest.mark.parametrize(("start", "gravity", "terminal"), [(0, 1, 174), (60, 0.16, 235), (400, 2.5, 160)])
def test_air_agrees_with_stepping_through_the_fall(start, gravity, terminal):
    feet, speed, tick = 0, start, 0.0002
    for _ in range(15_000):
        gain = 32 * (gravity - (speed / terminal) ** 2) * tick
        feet, speed = feet + (speed + gain / 2) * tick, speed + gain
    found = facts("physics", height=feet, speed=start, gravity=gravity, terminal=terminal)
    assert (found["time"], found["speed"]) == pytest.approx((3, speed), rel=1e-3)


@pytest.mark.parametrize(("altitude", "terminal"), [(1000, 160), (2200, 174), (30000, 235)])
def test_the_quoted_terminal_speeds(altitude, terminal):
    assert facts("physics", height=30_000, altitude=altitude)["speed"] == pytest.approx(terminal)


def test_physics_uses_the_real_metre_and_6_second_rounds():
    assert facts("physics", height="78.0288 m", vacuum=True)["time"] == 4
    assert [facts("physics", height=feet, vacuum=True)["rounds"] for feet in (0, 576, 577)] == [0, 1, 2]


@pytest.mark.parametrize(("number", "speed"), list(enumerate(printed.RAMMING_SPEEDS, start=1)))
def test_ramming_dice(number, speed):
    assert dice("ramming", speed=speed) == f"{number}d6"
    assert dice("ramming", speed=speed - 1) == (f"{number - 1}d6" if number > 1 else "0")


def test_a_tenth_of_38_is_3():
    injuries = replay("ramming", [38], speed=420, moved=180, target_size="large", grapple="won")
    assert (injuries["runner"].damage, injuries["target"].damage) == (35, 3)


@pytest.mark.parametrize(
    ("target", "push", "kept"),
    [("tiny", 240, 64 / 65), ("small", 240, 8 / 9), ("medium", 120, 1 / 2), ("large", 25, 1 / 9), ("huge", 0, 1 / 65),
     ("wall", 0, 0)],
)  # fmt: skip
def test_the_push_with_240_ft_remaining(target, push, kept):
    found = facts("ramming", speed=420, moved=180, target_size=target)
    assert (found["push"], found["speed_kept"]) == pytest.approx((push, kept))


def test_there_is_no_charge_under_150_ft_a_round():
    assert facts("ramming", speed=149)["push"] == replay("ramming", [], speed=149)["target"].damage == 0


def test_the_tabaxi_is_just_over_mach_1():
    found = facts("ramming", speed=6800)
    assert 1 < found["mach"] < 1.02
    assert found["mph"] == pytest.approx(6800 / 5280 * 600)
    assert facts("ramming", speed=480)["equivalent_fall"] == 100
    assert (dice("ramming", speed=6800), caveat("ramming", speed=6800).split(":")[0]) == ("20d6", "Rebuilt")


@pytest.mark.parametrize(
    ("target", "rolls", "damage"),
    [("medium", [10, 10], 0), ("medium", [11, 10, 20], 10), ("tiny", [11, 3, 11], 0), ("tiny", [11, 3, 10, 20], 20)],
)
def test_the_runner_rolls_first_and_a_tie_evades(target, rolls, damage):
    assert replay("ramming", rolls, target_size=target)["target"].damage == damage


def test_a_much_larger_target_keeps_its_worse_d20():
    assert replay("ramming", [11, 20, 10, 20], target_size="huge")["runner"].damage == 20


def test_the_run_up_may_not_pass_the_speed():
    with pytest.raises(InputError) as refusal:
        given("ramming", speed=200, moved=201)
    assert refusal.value.name == "moved"
