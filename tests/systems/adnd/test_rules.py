"""The Dragon articles and the Authentic D&D Wiki, row by row."""

import pytest

from fallgui.core.dice.notation import read_dice
from fallgui.core.errors import InputError
from tests.systems import printed
from tests.systems.support import answer, caveat, dice, facts, odds, replay


def fall(name, rolls, **values):
    injury = replay(name, rolls, **values)["faller"]
    return injury.damage, injury.after["hp"], injury.conditions


@pytest.mark.parametrize(("feet", "parker", "handbook"), printed.PARKER_CHART)
def test_parkers_chart(feet, parker, handbook):
    assert dice("phb", height=feet) == handbook
    assert (answer("parker", height=feet).dice == read_dice(parker)) == (feet != 80)


def test_erratum_parkers_chart_adds_a_point_at_80_ft_where_his_rule_adds_1d2():
    assert printed.PARKER_CHART[7][:2] == (80, "11d6 + 1")
    assert (facts("parker", height=80)["raw_dice"], dice("parker", height=80)) == (11.18, "11d6+1d2")


@pytest.mark.parametrize(
    ("feet", "cut_off", "rounded", "roll"), [(10, 3.94, 3.95, "3d6+1d5"), (170, 16.29, 16.3, "16d6+1d2")]
)
def test_erratum_parkers_text_cuts_off_what_his_rule_rounds(feet, cut_off, rounded, roll):
    assert facts("parker", height=feet)["raw_dice"] == rounded != cut_off
    assert dice("parker", height=feet) == roll


@pytest.mark.parametrize(
    ("values", "rolls", "result"),
    [
        ({"height": 170}, [3, 2, 66, 1], (34, -1, {"down"})),
        ({"height": 170, "armor": 1}, [3, 2, 5, 66, 1], (17, 16, set())),
        ({"height": 102, "speed": "20 mph"}, [3, 68, 1], (69, -36, {"down", "dead"})),
        ({"height": 102, "speed": "20 mph", "armor": 1}, [3, 2, 68, 1], (35, -2, {"down"})),
    ],
)
def test_parkers_thief(values, rolls, result):
    assert fall("parker", rolls, hp=33, dex=19, **values) == result


@pytest.mark.parametrize(("speeds", "roll"), [("add", "17d6+1d2"), ("energy", "13d6+1d3")])
def test_the_giants_throw_shows_both_ways_of_combining_speeds(speeds, roll):
    found = answer("parker", height=102, speed="20 mph", speeds=speeds)
    assert str(found.dice) == roll
    assert "17.21" in found.remarks[0]
    assert "13.43" in found.remarks[0]


@pytest.mark.parametrize(
    ("raw", "extra"),
    [
        (2, ""), (2.004, ""), (2.005, "+1"), (2.16, "+1"), (2.165, "+1d2"), (2.33, "+1d2"), (2.34, "+1d3"),
        (2.5, "+1d3"), (2.51, "+1d4"), (2.75, "+1d4"), (2.76, "+1d5"), (2.99, "+1d5"), (1.995, ""),
    ],
)  # fmt: skip
def test_parkers_remainders_round_half_up(raw, extra):
    assert dice("parker", height=0, speed=f"{raw * 6.4:.4f}") == f"2d6{extra}"


@pytest.mark.parametrize(
    ("feet", "parker", "van_horn"),
    [(0, "0", "0"), (2, "1", "0"), (2.1, "1d6", "1d3"), (5, "1d6", "1d3"), (5.76, "3d6", "3d6"), (256, "20d6", "20d6")],
)
def test_parkers_short_falls_and_limit(feet, parker, van_horn):
    assert (dice("parker", height=feet), dice("parker", height=feet, short_falls="van-horn")) == (parker, van_horn)


def test_parker_rolls_no_saves_against_one_point():
    assert fall("parker", [], height=2) == (1, 29, set())


def test_parkers_eighth_rounds_up_and_is_the_last_save():
    assert fall("parker", [1, 1, 1, 1], height=3) == (1, 29, set())


@pytest.mark.parametrize(("feet", "roll"), printed.CUMULATIVE)
def test_cumulative_dice(feet, roll):
    assert dice("gygax", height=feet) == dice("gygax", height=feet + 9) == roll
    assert dice("mentzer", height=feet) == dice("mentzer", height=feet, reading="table") == roll
    assert dice("gygax", height=feet, low_gravity=True) == roll.replace("d6", "d4")


@pytest.mark.parametrize(("feet", "saved"), [(60, 10 * 3.5 + 2), (70, 14 * 3.5), (80, 18 * 3.5), (90, 20 * 3.5)])
def test_mentzer_halves_before_the_cap(feet, saved):
    assert odds("mentzer", height=feet, save=1).damage.mean == pytest.approx(saved)
    assert odds("mentzer", height=feet, save=21).damage.mean == pytest.approx(70)


@pytest.mark.parametrize(("feet", "penalty"), [(60, 6), (70, 7), (80, 8), (90, 9), (100, 10)])
def test_the_appended_charts_save(feet, penalty):
    values = {"height": feet, "reading": "table", "save": 10, "level": 3, "hp": 200}
    assert fall("mentzer", [1, 7 + penalty, 10], **values)[0] == 10
    with pytest.raises(InputError, match="20d6"):
        fall("mentzer", [1, 6 + penalty, 10], **values)


@pytest.mark.parametrize(("con", "figure"), [(1, 35), *printed.SYSTEM_SHOCK.items(), (30, 99)])
def test_system_shock(con, figure):
    assert odds("mentzer", height=60, con=con, level=30, hp=200).chances["dead"] == pytest.approx(1 - figure / 100)


def test_mentzer_skips_the_neck_after_a_fatal_shock_and_still_rolls_damage():
    assert fall("mentzer", [70, 19, 13, 60], height=60, hp=200) == (60, 140, set())
    assert fall("mentzer", [70, 18, 13, 60], height=60, hp=200) == (60, 140, {"down", "dead"})
    assert fall("mentzer", [71, 14, 30, 2], height=60, hp=200) == (32, 168, {"down", "dead"})


@pytest.mark.parametrize("tens", range(1, 11))
@pytest.mark.parametrize(("save", "table"), [(1, printed.HUISH_SAVED), (30, printed.HUISH_FAILED)])
def test_huishs_tables(tens, save, table):
    low, high, knockout, kill = table[tens - 1]
    found = odds("huish", height=10 * tens, hp=100, save=save)
    assert found.damage.chances.nonzero()[0].tolist() == [*range(max(low, 1), high + 1), 100]
    assert found.chances["down"] == pytest.approx(knockout / 100)
    assert found.chances["dead"] == pytest.approx(knockout * kill / 10_000)


@pytest.mark.parametrize(("tens", "figures"), list(enumerate(printed.BONES, start=1)))
def test_jestices_table(tens, figures):
    for bones, figure in zip(("controlled", "uncontrolled"), figures, strict=True):
        chances = odds("huish", height=10 * tens, bones=bones).chances
        assert chances["broken-bones"] == pytest.approx((1 - chances["dead"]) * figure / 100)


def test_huish_rolls_save_knockout_percentage_then_bones():
    values = {"height": 50, "hp": 40, "temp_hp": 5, "dex": 14, "bones": "uncontrolled"}
    assert fall("huish", [10, 46, 59, 70], **values) == (23, 22, {"stunned", "broken-bones"})
    assert fall("huish", [10, 45, 16, 71], **values) == (45, 0, {"down"})
    assert fall("huish", [9, 65, 25], **values) == (45, 0, {"down", "dead"})


def test_huishs_0_percent_is_1_hit_point():
    assert fall("huish", [20, 100, 0], height=10) == (1, 29, set())


def test_a_concussion_is_mentioned_over_20_ft():
    mentioned = ["concussion" in str(answer("huish", height=feet, bones="controlled").remarks) for feet in (20, 21)]
    assert mentioned == [False, True]


@pytest.mark.parametrize(("surface", "row"), printed.AUTHENTIC.items())
def test_the_wikis_table(surface, row):
    assert dice("authentic", height=3.9, surface=surface) == "0"
    for (low, high), cell in zip(printed.AUTHENTIC_BANDS, row.replace("nil", "0").split(), strict=True):
        assert {dice("authentic", height=feet, surface=surface) for feet in (low, high, high + 0.9)} == {cell}


@pytest.mark.parametrize(("depth", "roll"), [(10, "5d6"), (9.9, "6d6"), (5, "6d6"), (4.9, "8d6")])
def test_shallow_water_is_soft_and_then_scree(depth, roll):
    assert dice("authentic", height=50, surface="water", depth=depth) == roll


def test_the_hard_row_continues_its_own_series():
    assert [dice("authentic", height=feet) for feet in (51, 60, 200, 900)] == ["21d6", "21d6", "210d6", "210d6"]
    assert dice("authentic", height=60, surface="water") == "7d6"


def test_a_50_ft_jump_makes_five_checks():
    assert fall("authentic", [10, 11, 1, 20, 5, 12], height=50, jump=True)[0] == 12


@pytest.mark.parametrize(
    ("name", "values", "last", "past"),
    [("huish", {}, 100, 110), ("authentic", {}, 50, 51), ("mentzer", {"reading": "table"}, 109, 110)],
)
def test_a_result_past_a_tables_end_says_so(name, values, last, past):
    assert caveat(name, height=last, **values) == ""
    assert caveat(name, height=past, **values).startswith("Past the")
