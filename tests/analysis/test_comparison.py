import numpy as np
import pytest

from fallgui.analysis.comparison import Contender, Measured, compared
from fallgui.analysis.plan_cache import PlanCache
from fallgui.core.units import Quantity
from fallgui.report.comparison import comparison_chart, standing
from tests.systems.support import BY_ID


def contender(id, **texts):
    return Contender(id, BY_ID[id], BY_ID[id].read({name: str(text) for name, text in texts.items()}))


def at(series, x, line=None):
    """Each value holds until the next x."""
    return (series.y if line is None else line)[np.searchsorted(series.x, x + 1e-9) - 1]


@pytest.mark.parametrize(
    ("measured", "expected"),
    [("damage", 10.5), ("share", 100 * 10.5 / 20), ("down", 100 * 196 / 216), ("dead", 100 * 4 / 216)],
)
def test_each_measure_of_3d6_on_7_of_20_hp(measured, expected):
    both = compared(
        [contender(id, hp=7, max_hp=20) for id in ("phb", "gygax")],
        Measured(measured),
        Quantity(300, "ft"),
        PlanCache(),
    )
    assert (at(both[0], 30), at(both[1], 20)) == pytest.approx((expected, expected))


def test_the_band_is_in_the_curves_own_unit():
    (series,) = compared([contender("phb", hp=50)], Measured.SHARE, Quantity(300, "ft"), PlanCache())
    assert [at(series, 20, line) for line in series.band] == [6, 22]  # 2d6 is 3 to 11 nine times in ten


@pytest.mark.parametrize(("unit", "ten_feet", "seventeen_yards"), [("m", 3, 17), ("ft", 10, 51)])
def test_each_game_converts_its_own_way(unit, ten_feet, seventeen_yards):
    contenders = [contender("dnd5e"), contender("gurps", hp=10)]
    fifth, gurps = compared(contenders, Measured.DAMAGE, Quantity(90, unit), PlanCache())
    assert fifth.x[np.flatnonzero(fifth.y)[0]] == pytest.approx(ten_feet)
    # 10 HP roll 4d from 15 yd, where they first reach 18 yd/s.
    assert gurps.x[np.flatnonzero(gurps.y > 13)[0]] == pytest.approx(seventeen_yards * 15 / 17)
    assert standing(contenders[1], Quantity(seventeen_yards, unit)).cells[:3] == ("4d", "14", "4 to 24")
    assert standing(contenders[0], Quantity(ten_feet, unit)).cells[0] == "1d6"


@pytest.mark.parametrize("log", [False, True])
def test_every_curve_spans_the_chart(log):
    everyone = [contender(id) for id, system in BY_ID.items() if system.falls]
    chart = comparison_chart(everyone, Measured.DOWN, Quantity(100, "m"), PlanCache(), log)
    assert (chart.x_range, chart.y_range, len(chart.series)) == ((int(log), 100), (0, 100), len(everyone))
    for series in chart.series:
        assert (0 < series.x[0] <= 1 if log else series.x[0] == 0) and series.x[-1] >= 100
        assert ((series.y >= 0) & (series.y <= 100)).all()


def test_the_table_sorts_by_numbers():
    row = standing(contender("phb", hp=7, max_hp=20), Quantity(30, "ft"))
    assert row.cells == ("3d6", "10.5", "3 to 18", "90.7%", "1.9%")
    assert row.order == pytest.approx((3, 10.5, 18, 196 / 216, 4 / 216))


def test_a_game_without_hit_points_has_no_share_of_them():
    contenders = [Contender(id, BY_ID[id], {}) for id in ("swade", "phb")]
    for measured, names in ((Measured.SHARE, ["phb"]), (Measured.DOWN, ["swade", "phb"])):
        assert [each.name for each in compared(contenders, measured, Quantity(50, "ft"), PlanCache())] == names
