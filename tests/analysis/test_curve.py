import numpy as np
import pytest
from hypothesis import given, reject

from fallgui.analysis.curve import MOST_POINTS, curve_of, curves, grid
from fallgui.analysis.plan_cache import PlanCache
from fallgui.core.errors import InputError
from tests.systems.strategies import seeded, typed_inputs
from tests.systems.support import BY_ID


def check_against_point_odds(system, inputs, xs):
    found = curves(system, inputs, xs, PlanCache())
    assert found.keys() == system.victims_of(inputs).keys()
    for place, x in enumerate(xs):
        point = system.axis.at(inputs, x)
        try:
            odds = system.odds(point)
        except InputError:
            assert any(np.isnan(curve.mean[place]) for curve in found.values())
            continue
        for role, curve in found.items():
            damage, chances, _ = odds[role]
            assert (curve.x[place], curve.low[place], curve.high[place]) == (x, *damage.band)
            assert curve.mean[place] == pytest.approx(damage.mean, rel=1e-12)
            assert {name: line[place] for name, line in curve.chances.items()} == pytest.approx(chances, abs=1e-12)
            assert curve.faded[place] == bool(system.caveat(point))


@pytest.mark.parametrize("name", [name for name, system in BY_ID.items() if system.axis])
def test_a_curve_equals_the_odds_at_each_point(name):
    system = BY_ID[name]
    xs = grid(system.axis.end, system.axis.log_from)

    @seeded(12)
    @given(typed_inputs(system))
    def check(texts):
        try:
            inputs = system.given(**texts)
        except InputError:
            reject()
        check_against_point_odds(system, inputs, xs[:: len(xs) // 7])

    check()


def test_a_heavy_bullet_stops_knocking_down_once_it_is_fast():
    system = BY_ID["firearms"]
    check_against_point_odds(system, system.given(knockdown="heavy"), (980, 3000))


def test_the_handbooks_curve():
    system = BY_ID["phb"]
    curve = curve_of(system, system.given(hp=6), (0, 9, 10, 200, 300), PlanCache())
    assert curve.mean == pytest.approx([0, 0, 3.5, 70, 70])
    assert curve.chances["down"] == pytest.approx([0, 0, 1 / 6, 1, 1])


def test_a_curve_fades_past_the_tables_end():
    system = BY_ID["authentic"]
    assert curve_of(system, system.given(), (50, 51), PlanCache()).faded.tolist() == [False, True]


def test_a_curve_has_a_gap_where_the_dice_pass_their_limit():
    system = BY_ID["gurps"]
    assert curve_of(system, system.given(hp=10_000), (1, 2), PlanCache()).mean == pytest.approx(
        [3500, np.nan], nan_ok=True
    )


def test_a_system_without_damage_has_no_curve():
    with pytest.raises(InputError, match="deals no damage"):
        curves(BY_ID["physics"], BY_ID["physics"].given(), range(10), PlanCache())


@pytest.mark.parametrize("end", [60, 300, 321, 800, 1500, 1_000_000])
def test_a_grid_reaches_its_end_in_round_steps(end):
    xs = grid(end)
    assert (xs[0], xs[-2] < end <= xs[-1]) == (0, True)
    assert len(xs) <= MOST_POINTS + 1
    assert str(xs[1]).rstrip("0") in ("1", "2", "5")
