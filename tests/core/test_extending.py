"""A rule with another step from distance to dice keeps all the rest."""

import pytest
from hypothesis import given, reject

from fallgui.core.dice import d
from fallgui.core.errors import InputError, RuleError
from fallgui.core.extending import with_dice
from fallgui.core.hazard import HazardRules, with_hazards
from tests.systems.strategies import seeded, typed_inputs
from tests.systems.support import BY_ID

FIFTH = BY_ID["dnd5e"]
BASES = [system for system in BY_ID.values() if hasattr(system.inputs, "dice_for")]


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
def test_its_own_step_changes_nothing(base):
    system = with_dice(base, base.inputs.dice_for)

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


def test_other_dice_keep_a_hazards_stages():
    system = with_dice(FIFTH, lambda fall, feet: d(feet // 10, 10))
    assert system.odds(system.given(avoid=11, extra="2d8"))["faller"].damage.mean == pytest.approx((16.5 + 9) / 2)


def test_what_cannot_be_done_is_refused():
    with pytest.raises(RuleError, match="no one step"):
        with_dice(BY_ID["huish"], lambda fall, feet: d(1))
    with pytest.raises(RuleError, match="which a hazard needs"):
        with_hazards(FIFTH, HazardRules())
