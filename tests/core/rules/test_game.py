"""A rule may give only what its game declares, and equal-looking parts of two rules share no odds."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import pytest

from fallgui.analysis.curve import curve_of
from fallgui.analysis.plan_cache import PlanCache
from fallgui.core.creatures.creature import GameCreature
from fallgui.core.creatures.harm import DOWN, UNHARMED, Harm
from fallgui.core.dice.pools import d
from fallgui.core.errors import RuleError
from fallgui.core.rules.game import Game
from fallgui.systems.adnd import phb
from fallgui.systems.shared import hit_points
from fallgui.systems.shared.by_the_step import FallScene
from fallgui.systems.shared.conditions import STUNNED
from tests.core.trials import odds_of_trial, refused_both_ways, trial
from tests.systems.support import BY_ID


def one_d6(table):
    return {"faller": Harm(table.roll("Damage", d(1)))}


def test_creatures_of_different_games_with_equal_figures_have_their_own_odds():
    def above(blow, table):
        return DOWN if table.holds(blow.damage > 2) else UNHARMED

    def below(blow, table):
        return DOWN if table.holds(blow.damage < 2) else UNHARMED

    found = [odds_of_trial(trial(one_d6, fate)).chances["down"] for fate in (above, below)]
    assert found == pytest.approx([4 / 6, 1 / 6])


def test_plans_of_different_types_with_equal_fields_have_their_own_odds():
    class Plain(NamedTuple):
        dice: int

    class Doubled(NamedTuple):
        dice: int

    system = replace(
        BY_ID["phb"],
        plan=lambda fall: Plain(1) if fall.scene.height < 20 else Doubled(1),
        resolve=lambda plan, table: {"faller": Harm(table.roll("Damage", d(2 if type(plan) is Doubled else 1)))},
    )
    assert [odds_of_trial(system, height=height).damage.mean for height in (10, 20)] == pytest.approx([3.5, 7])
    assert curve_of(system, system.given(), (10, 20), PlanCache()).mean == pytest.approx([3.5, 7])


def test_a_condition_that_the_game_does_not_declare_is_refused():
    refused_both_ways(trial(lambda table: {"faller": Harm(conditions=STUNNED)}), "stunned")
    refused_both_ways(trial(one_d6, lambda hit, table: STUNNED), "stunned")


def test_a_role_that_the_system_does_not_have_is_refused():
    refused_both_ways(trial(lambda table: {"fallre": Harm()}), "fallre")


def test_a_game_must_declare_the_figures_of_its_tracks():
    class Bare(GameCreature):
        tracks = (hit_points.TRACK,)

    with pytest.raises(RuleError, match="hp, max_hp, temp_hp"):
        Game(id="tough", title="Tough", creature=Bare)


def test_a_game_refuses_a_system_for_another_creature():
    with pytest.raises(RuleError, match="phb is not written for"):
        Game(phb.SYSTEM, creature=BY_ID["swade"].creature)


def test_a_scene_that_would_keep_a_stale_value_is_refused():
    with pytest.raises(RuleError, match="Use a property"):

        class Stale(FallScene):
            @cached_property
            def tens(self):
                return self.height // 10
