from dataclasses import dataclass, replace

import pytest

from fallgui.analysis.curve import curve_of
from fallgui.analysis.plan_cache import PlanCache
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.pools import d
from fallgui.core.dice.sources import by_chance
from fallgui.systems.adnd import phb
from fallgui.systems.shared import hit_points
from fallgui.systems.shared.hit_points import FallInputs
from tests.systems.support import BY_ID, in_a_game

PHB, HEIGHTS = BY_ID["phb"], (10, 20, 50)


def counting(system):
    calls = []
    return replace(system, plan=lambda fall: calls.append(fall.height) or system.plan(fall)), calls


def test_a_property_of_the_inputs_follows_the_height():
    @dataclass(frozen=True)
    class Inputs(FallInputs):
        @property
        def tens(self):
            return self.height // 10

    system = in_a_game(replace(phb.SYSTEM, inputs=Inputs, plan=lambda fall: d(fall.tens)))
    assert curve_of(system, system.given(), HEIGHTS, PlanCache()).mean == pytest.approx([3.5, 7, 17.5])


def test_plans_serve_every_height_and_creature_that_the_rule_cannot_tell_apart():
    (system, calls), cache = counting(BY_ID["dnd5e"]), PlanCache()
    for given in ({}, {"height": 70}, {"hp": 5, "temp_hp": 2}, {"level": 9, "size": "huge"}):
        curve_of(system, system.given(**given), HEIGHTS, cache)
    assert len(calls) == len(HEIGHTS)
    assert curve_of(system, system.given(hp=6), HEIGHTS, cache).chances["down"][0] == pytest.approx(1 / 6)


def test_a_creature_that_is_unconscious_does_not_get_anothers_plans():
    system, cache = BY_ID["dnd5e"], PlanCache()
    monks = [system.given(hp=hp, max_hp=9, reaction="slow-fall", monk_level=20) for hp in (9, 0)]
    assert [curve_of(system, monk, HEIGHTS, cache).mean[0] for monk in monks] == pytest.approx([0, 3.5])


def test_a_cache_that_is_cleared_works_the_plans_out_again():
    (system, calls), cache = counting(PHB), PlanCache()
    for _ in range(2):
        curve_of(system, system.given(), HEIGHTS, cache)
        cache.clear()
    assert len(calls) == 2 * len(HEIGHTS)


def by_height_and_hp(fall):
    return {"faller": Victim(hit_points.body(fall), hit_points.DeadAt(-fall.height))}


@pytest.mark.parametrize("part", [{"plan": lambda fall: d(fall.hp)}, {"victims": by_height_and_hp}])
def test_reading_what_the_cache_leaves_out_fails_for_a_roll_the_odds_and_a_curve(part):
    system = replace(PHB, **part)
    asks = (
        system.odds,
        lambda inputs: system.roll(inputs, by_chance(1)),
        lambda inputs: curve_of(system, inputs, HEIGHTS, PlanCache()),
    )
    for ask in asks:
        with pytest.raises(AttributeError, match=r"not given the input (hp|height)"):
            ask(system.given())


def test_a_system_can_say_that_it_reads_them():
    system = replace(
        PHB, plan=lambda fall: d(fall.hp), plan_reads_tracks=True, victims=by_height_and_hp, victims_read_axis=bool
    )
    cache = PlanCache()
    assert curve_of(system, system.given(hp=1), (4, 5, 6), cache).chances["dead"] == pytest.approx([2 / 6, 1 / 6, 0])
    assert curve_of(system, system.given(hp=2), (4, 5, 6), cache).mean == pytest.approx([7, 7, 7])
