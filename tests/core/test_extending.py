"""A rule with another step from distance to dice, or with stages round it, keeps all the rest."""

import icepool
import pytest
from hypothesis import given, reject

from fallgui.analysis.curve import curve_of
from fallgui.analysis.plan_cache import PlanCache
from fallgui.core.dice import D20, d
from fallgui.core.dice_sources import Script
from fallgui.core.errors import InputError, RuleError
from fallgui.core.extending import Stage, with_dice, with_stage
from fallgui.core.harm import NO_HARM
from fallgui.core.inputs import Number
from tests.systems.agreement import check_rolls_against_odds
from tests.systems.strategies import seeded, typed_inputs
from tests.systems.support import BY_ID

FIFTH = BY_ID["dnd5e"]
BASES = [system for system in BY_ID.values() if hasattr(system.inputs, "dice_for")]


def avoid(dc, table, within):
    return {} if table.check("Avoid", D20, at_least=dc) else within()


def spikes(dice, table, within):
    outcome = within()
    fall = outcome.get("faller", NO_HARM)
    return outcome | {"faller": fall._replace(damage=fall.damage.plus(table.roll("Spikes", dice)))}


AVOID = Stage({"avoid": Number("Avoid", 15, 1, 30, help="The DC.")}, lambda fall: fall.avoid, avoid)
SPIKES = Stage(
    {"spikes": Number("Spikes", 2, 0, 9, help="In d8.")},
    lambda fall: d(fall.spikes, 8),
    spikes,
    lambda fall, within: within._replace(dice=within.dice.plus(d(fall.spikes, 8))),
)


def test_a_higher_cap_keeps_rage_slow_fall_feather_fall_and_prone():
    system = with_dice(FIFTH, lambda fall, feet: d(min(feet // 10, 50)))

    def faller(**own):
        return system.odds(system.given(height=700, hp=1000, **own))["faller"]

    assert str(system.answer(system.given(height=700)).dice) == "50d6"
    assert faller().chances["prone"] == 1
    defences = ({}, {"resistant": "on"}, {"reaction": "slow-fall", "monk_level": 10}, {"feather_fall": "on"})
    assert [faller(**own).damage.mean for own in defences] == pytest.approx([175, 87.25, 125, 35])
    assert FIFTH.odds(FIFTH.given(height=700))["faller"].damage.most == 120


@pytest.mark.parametrize(
    ("id", "given", "lethal", "nonlethal"),
    [
        ("phb", {}, "5d10", 0),
        ("dnd35", {"surface": "yielding"}, "4d10", 5.5),
        ("dnd35", {"surface": "water"}, "1d10", 4),
        ("pf2e", {"cat_fall": "trained"}, "4d10", 0),
    ],
)
def test_the_new_dice_meet_the_games_own_reductions(id, given, lethal, nonlethal):
    system = with_dice(BY_ID[id], lambda fall, feet: d(feet // 10, 10))
    inputs = system.given(height=50, **given)
    assert str(system.answer(inputs).dice) == lethal
    assert system.odds(inputs)["faller"].damage.nonlethal == pytest.approx(nonlethal)


@pytest.mark.parametrize("base", BASES, ids=lambda system: system.id)
def test_its_own_step_and_an_idle_stage_change_nothing(base):
    idle = Stage({}, lambda fall: None, lambda plan, table, within: within())
    system = with_stage(with_dice(base, base.inputs.dice_for), idle)

    @seeded(15)
    @given(typed_inputs(base))
    def check(texts):
        try:
            wanted = base.odds(base.given(**texts))
        except InputError:
            reject()
        for role, found in system.odds(system.given(**texts)).items():
            assert (found.chances, found.damage.mean) == (wanted[role].chances, wanted[role].damage.mean)

    check()


def test_a_spiked_pit_with_a_save():
    system = with_stage(with_stage(FIFTH, SPIKES), AVOID)
    inputs = system.given(height=30, hp=12, resistant="on", avoid=11)
    blow = (3 @ icepool.d6) // 2 + 2 @ icepool.d8
    found = system.odds(inputs)["faller"]
    assert str(system.answer(inputs).dice) == "3d6+2d8"
    assert found.damage.mean == pytest.approx(float(blow.mean()) / 2, abs=1e-12)
    assert [found.chances[name] for name in ("down", "dead")] == pytest.approx(
        [float(blow.probability(">=", points)) / 2 for points in (12, 24)], abs=1e-12
    )
    assert curve_of(system, inputs, (0, 30), PlanCache()).mean == pytest.approx([4.5, found.damage.mean])
    assert system.roll(inputs, Script([10, 11, 9])).injuries["faller"].damage == 14
    check_rolls_against_odds(system, inputs, rolls=1000)


@pytest.mark.parametrize("system", [each for each in BY_ID.values() if each.falls], ids=lambda system: system.id)
def test_stages_go_round_any_falling_rule(system):
    staged = with_stage(with_stage(system, SPIKES), AVOID)
    fall = system.odds(system.given())["faller"].damage.mean
    assert staged.odds(staged.given(avoid=6))["faller"].damage.mean == pytest.approx((fall + 9) / 4)


def test_what_cannot_be_done_is_refused():
    with pytest.raises(RuleError, match="no one step"):
        with_dice(BY_ID["huish"], lambda fall, feet: d(1))
    with pytest.raises(RuleError, match="avoid"):
        with_stage(with_stage(FIFTH, AVOID), AVOID)
