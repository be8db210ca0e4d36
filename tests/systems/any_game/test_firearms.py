"""The firearms article's two tables, and its mistakes."""

import pytest

from fallgui.core.dice.pools import d
from fallgui.systems.any_game.firearms import dice_for
from tests.systems import oracles, printed
from tests.systems.support import BY_ID, caveat, dice, facts, odds, replay

TOO_HIGH_FROM = 2167


def at(energy):
    """A bullet with that energy: 45.024 grains at 100 ft/s make 1 ft-lb."""
    return {"grains": f"{energy * 45.024 or 1:.3f}", "velocity": 100}


def figures(energy):
    damage = odds("firearms", "target", **at(energy)).damage
    return damage.least, round(damage.mean, 9), damage.most


@pytest.mark.parametrize("weapon", [weapon for weapon in printed.WEAPONS if weapon != "handgonne-long"])
def test_weapons(weapon):
    grains, velocity, energy, kind = printed.WEAPONS[weapon]
    assert facts("firearms", weapon=weapon) == facts("firearms", grains=grains, velocity=velocity) == {"energy": energy}
    normal, critical = (odds("firearms", "target", weapon=weapon, hit=hit).damage for hit in ("normal", "critical"))
    assert critical.most == normal.most * (4 if kind == "long-gun" else 3)


def test_erratum_the_long_handgonne_is_596_not_630():
    assert facts("firearms", weapon="handgonne-long")["energy"] == 596 != printed.WEAPONS["handgonne-long"][2]
    assert dice("firearms", weapon="handgonne-long") == dice("firearms", **at(630)) == "3d6+1d8"
    assert dice("firearms", weapon="handgonne-long", hit="critical") == "9d6+3d8"


@pytest.mark.parametrize("band", printed.ENERGY_BANDS[:6] + printed.ENERGY_BANDS[8:], ids=str)
def test_energy_bands(band):
    low, high, roll, least, average, most = band
    assert dice("firearms", **at(low)) == dice("firearms", **at(high)) == roll.replace("dd", "d")
    assert figures(low)[::2] == (least, most)
    assert (figures(low)[1] == average) == (low < TOO_HIGH_FROM)


@pytest.mark.parametrize(("row", "low", "high"), [(6, 140, 182), (7, 183, 224)])
def test_erratum_the_two_dice_band_repeats_earlier_figures(row, low, high):
    *energies, roll, least, average, most = printed.ENERGY_BANDS[row]
    assert (*energies, least) == (*printed.ENERGY_BANDS[row - 3][:2], 1)
    assert dice("firearms", **at(low)) == dice("firearms", **at(high)) == roll
    assert figures(low) == (2, average, most)


def test_erratum_two_rows_have_a_doubled_d():
    slips = {roll: dice("firearms", **at(low)) for low, _, roll, *_ in printed.ENERGY_BANDS if "dd" in roll}
    assert slips == {"4d6+1dd8": "4d6+1d8", "8dd6+1d8": "8d6+1d8"}


def test_erratum_the_last_seven_averages_are_1_too_high():
    errors = [average - figures(low)[1] for low, _, _, _, average, _ in printed.ENERGY_BANDS if low >= TOO_HIGH_FROM]
    assert errors == [1] * 7
    assert "seven averages from 7d6 + 1d8" in " ".join(BY_ID["firearms"].notes.errata)


def test_erratum_the_garands_critical_averages_126_not_130():
    assert odds("firearms", "target", weapon="garand", hit="critical").damage.mean == pytest.approx(126)


def test_the_bands_continue_past_the_table():
    for energy in range(97, 15_000):
        main, last = oracles.energy_dice(energy)
        assert dice_for(energy) == d(*main).plus(d(*last))
    assert dice("firearms", weapon="m2") == "19d6+1d8"
    assert [bool(caveat("firearms", **at(energy))) for energy in (3552, 3553)] == [False, True]
    assert caveat("firearms", weapon="m2", energy_cap=3552) == ""


def test_massive_damage_is_rolled_before_knockdown():
    values = {"weapon": "garand", "hp": 100, "edition": "1e"}
    assert replay("firearms", [50, 13], **values)["target"].conditions == {"prone"}
    assert replay("firearms", [51, 20, 14], **values)["target"].conditions == set()
    assert replay("firearms", [51, 19], **values)["target"].conditions == {"down", "dead"}


def test_the_open_die_takes_each_throw_up_to_its_limit():
    assert replay("firearms", [6, 2], open_die=6)["target"].damage == 8
    assert replay("firearms", [6, 6, 6], open_die=6, open_limit=2)["target"].damage == 18
