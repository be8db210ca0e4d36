"""A rule may give only what its game declares, and equal-looking parts of two rules share no odds."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import pytest

from fallgui.analysis.curve import curve_of
from fallgui.analysis.plan_cache import PlanCache
from fallgui.core.creatures.harm import DOWN, UNHARMED, Harm
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.pools import d
from fallgui.core.dice.sources import by_chance
from fallgui.core.errors import RuleError
from fallgui.core.rules.game import Game
from fallgui.core.units import GRID
from fallgui.systems.adnd import phb
from fallgui.systems.shared import hit_points
from fallgui.systems.shared.conditions import STUNNED
from fallgui.systems.shared.hit_points import FallInputs
from tests.core.trials import odds_of_trial, refused_both_ways, trial
from tests.systems.support import BY_ID


def one_d6(table):
    return {"faller": Harm(table.roll("Damage", d(1)))}


def test_fates_of_different_types_with_equal_fields_have_their_own_odds():
    class Above(NamedTuple):
        mark: int

        def __call__(self, hit, table):
            return DOWN if table.holds(hit.damage > self.mark) else UNHARMED

    class Below(NamedTuple):
        mark: int

        def __call__(self, hit, table):
            return DOWN if table.holds(hit.damage < self.mark) else UNHARMED

    found = [odds_of_trial(trial(one_d6, fate)).chances["down"] for fate in (Above(2), Below(2))]
    assert found == pytest.approx([4 / 6, 1 / 6])


def test_plans_of_different_types_with_equal_fields_have_their_own_odds():
    class Plain(NamedTuple):
        dice: int

    class Doubled(NamedTuple):
        dice: int

    system = replace(
        BY_ID["phb"],
        plan=lambda fall: Plain(1) if fall.height < 20 else Doubled(1),
        resolve=lambda plan, table: {"faller": Harm(table.roll("Damage", d(2 if type(plan) is Doubled else 1)))},
    )
    assert [odds_of_trial(system, height=height).damage.mean for height in (10, 20)] == pytest.approx([3.5, 7])
    assert curve_of(system, system.given(), (10, 20), PlanCache()).mean == pytest.approx([3.5, 7])


def test_a_condition_that_the_game_does_not_declare_is_refused():
    refused_both_ways(trial(lambda table: {"faller": Harm(conditions=STUNNED)}), "stunned")
    refused_both_ways(trial(one_d6, lambda hit, table: STUNNED), "stunned")


def test_a_role_that_the_system_does_not_have_is_refused():
    refused_both_ways(trial(lambda table: {"fallre": Harm()}), "fallre")


def test_a_game_must_declare_the_figures_that_its_systems_use():
    with pytest.raises(RuleError, match="hp, max_hp, temp_hp"):
        Game("tough", "Tough", systems=(phb.SYSTEM,), scale=GRID, figures=(), tracks=())


def test_a_body_cannot_write_a_track_that_its_game_lacks():
    dummy = Victim(hit_points.HitPoints(1, 1), hit_points.down_at_zero)
    system = replace(BY_ID["swade"], victims=lambda fall: {"faller": dummy})
    with pytest.raises(RuleError, match="hp, temp_hp"):
        system.roll(system.given(), by_chance(1))


def test_the_subject_is_known_by_its_role_and_not_by_its_place():
    ramming = BY_ID["ramming"]
    turned = replace(ramming, victims=lambda charge: dict(reversed(ramming.victims(charge).items())))
    inputs = turned.given(target_size="wall")
    assert list(turned.odds(inputs)) == ["runner", "target"]
    assert curve_of(turned, inputs, (150,), PlanCache()).mean == pytest.approx([3.5])


def test_inputs_that_would_keep_a_stale_value_are_refused():
    class Stale(FallInputs):
        @cached_property
        def tens(self):
            return self.height // 10

    with pytest.raises(RuleError, match="Use a property"):
        replace(BY_ID["phb"], inputs=Stale)
