"""A stage marks the blow, and the creature reads the mark. The figures come from counting every throw."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from fallgui.analysis.curve import curve_of
from fallgui.analysis.group_odds import Risk, anyone_suffers
from fallgui.analysis.plan_cache import PlanCache
from fallgui.core.creatures.harm import DEAD
from fallgui.core.dice.sources import Script
from fallgui.systems.adnd import phb
from fallgui.systems.shared.hit_points import HitPoints
from tests.systems.support import in_a_game


class Vampire(HitPoints):
    """It dies at 0 HP only if it has been pierced."""

    def heeds(self):
        return frozenset({"piercing"})

    def fate(self, left, blow, table):
        down = super().fate(left, blow, table)
        return DEAD if down and "piercing" in blow.marks else down


SYSTEM = in_a_game(replace(phb.SYSTEM, creature=Vampire))
# The stake can deal 0, the more so after a save, and then it leaves no mark.
STAKE, STONE = ("1d4-1", "piercing", 11), ("1d3", "bludgeoning", "none")


def fall_of(hp, first, second):
    texts = zip(("extra", "extra_type", "extra_dc", "extra2", "extra2_type", "extra2_dc"), first + second, strict=True)
    return SYSTEM.given(height=10, hp=hp, **dict(texts))


def anyone_dies(*hps):
    """Everyone shares the damage dice, and saves on their own half the time."""
    throws = list(product(range(1, 7), range(4), range(1, 4), *[(1, 2)] * len(hps)))
    deadly = sum(
        any(stake // save and fall + stake // save + stone >= hp for hp, save in zip(hps, saves, strict=True))
        for fall, stake, stone, *saves in throws
    )
    return pytest.approx(float(Fraction(deadly, len(throws))))


@pytest.mark.parametrize("extras", [(STAKE, STONE), (STONE, STAKE)])
def test_the_odds_a_curve_and_a_group_count_the_mark(extras):
    falls = [fall_of(hp, *extras) for hp in (6, 8)]
    chances = [SYSTEM.subjects_odds(fall).chances["dead"] for fall in falls]
    assert chances == [anyone_dies(6), anyone_dies(8)]
    assert curve_of(SYSTEM, falls[0], (10,), PlanCache()).chances["dead"][0] == anyone_dies(6)
    risks = [
        Risk(SYSTEM.plan(fall), SYSTEM.victims_of(fall)["faller"], chance, SYSTEM.stages(fall))
        for fall, chance in zip(falls, chances, strict=True)
    ]
    assert anyone_suffers(SYSTEM, risks, "dead", shared=True) == (anyone_dies(6, 8), True)


@pytest.mark.parametrize(("save", "conditions"), [(1, {"down", "dead"}), (20, {"down"})])
def test_a_roll_has_the_mark_only_if_the_stage_dealt_damage(save, conditions):
    roll = SYSTEM.roll(fall_of(6, STAKE, STONE), Script([6, save, 2, 3]))
    assert roll.injuries["faller"].conditions == conditions
