"""The chance for anyone, against a count of every way that the dice can fall for the whole group."""

from collections import Counter
from fractions import Fraction

import pytest

from fallgui.analysis import group_odds
from fallgui.analysis.group_odds import Risk, anyone_suffers
from fallgui.core.dice.sources import Script, ThrowNeeded, Tray
from tests.systems import oracles
from tests.systems.support import BY_ID, given

SPIKED = {"height": 10, "avoid": 19, "extra": "1d2"}
POISONED = {"height": 0, "extra": "1d3", "extra2": "1d2", "extra2_type": "other", "extra2_dc": 11, "extra3": "1"}


def chance(name, fallers, result, *, shared):
    system, risks = BY_ID[name], []
    for inputs in (given(name, **each) for each in fallers):
        own = system.subjects_odds(inputs).chances[result]
        risks.append(Risk(system.plan(inputs), system.victims_of(inputs)["faller"], own, system.stages(inputs)))
    return anyone_suffers(system, risks, result, shared=shared)


def counted(name, fallers, shared, script=(), weight=Fraction(1)):
    """By throwing every list of totals, as a group roll would ask for them."""
    tray = Tray(Script(script), shared=shared)
    try:
        rolls = [BY_ID[name].roll(inputs, tray.dice_of(place)) for place, inputs in enumerate(fallers)]
    except ThrowNeeded as needed:
        found, pool = Counter(), needed.ask.pool
        for total, ways in oracles.totals((pool.number, pool.sides)):
            found += counted(name, fallers, shared, (*script, total), weight * ways)
        return found
    return Counter(dict.fromkeys({each for roll in rolls for each in roll.injuries["faller"].conditions}, weight))


def test_on_one_roll_the_frailest_decides_and_on_their_own_rolls_they_add_up():
    fallers = [{"height": 10, "hp": 4}, {"height": 10, "hp": 5}]
    assert chance("dnd5e", fallers, "down", shared=True) == (pytest.approx(3 / 6), True)
    assert chance("dnd5e", fallers, "down", shared=False) == (pytest.approx(1 - 3 / 6 * 4 / 6), True)


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize(
    ("name", "fallers"),
    [
        ("dnd5e", [{"height": 10, "surface": "water", "hp": 2}, {"height": 10, "hp": 3, "vulnerable": True}]),
        ("dnd5e", [{"height": 20, "hp": 5}, {"height": 20, "hp": 3, "resistant": True}, {"height": 10, "hp": 2}]),
        (
            "dnd35",
            [
                {"height": 20, "surface": "yielding", "hp": 8},
                {"height": 20, "surface": "yielding", "hp": 5, "temp_hp": 2},
            ],
        ),
        (
            "dnd35",
            [{"height": 20, "jump": True, "hp": 6}, {"height": 20, "surface": "yielding", "hp": 9, "nonlethal": 2}],
        ),
        ("mentzer", [{"height": 10, "hp": 3}, {"height": 10, "hp": 2, "save": 21}]),
        ("gurps", [{"height": 5, "hp": 1, "max_hp": 4}, {"height": 5, "hp": 4, "max_hp": 4}]),
        ("phb", [SPIKED | {"hp": 5}, SPIKED | {"hp": 1, "height": 0}]),
        ("dnd5e", [POISONED | {"hp": 3, "piercing_resistant": True}, POISONED | {"hp": 2, "extra_bonus": 5}]),
        ("pf2e", [{"height": 6, "extra": "1d2", "extra_dc": 14, "hp": hp} for hp in (3, 5)]),
        ("gurps", [{"height": 1, "extra": "1d2", "hp": 2, "max_hp": most} for most in (2, 9)]),
    ],
)
def test_it_agrees_with_throwing_every_roll(name, fallers, shared):
    expected = counted(name, [given(name, **each) for each in fallers], shared)
    for result in ("down", "dead"):
        assert chance(name, fallers, result, shared=shared) == (pytest.approx(float(expected[result]), abs=1e-12), True)


def test_with_too_many_rolls_tied_together_it_says_that_it_is_a_bound():
    fallers = [{"height": 50, "jump": True, "hp": hp} for hp in (40, 45)]
    worst = BY_ID["authentic"].subjects_odds(given("authentic", **fallers[0])).chances["down"]
    assert chance("authentic", fallers, "down", shared=True) == (worst, False)


def test_spikes_attack_each_creature_by_itself_even_on_one_roll():
    fallers = [{"height": 0, "spikes": True, "hp": hp} for hp in (3, 6)]
    first, second = (1 - BY_ID["dnd35"].subjects_odds(given("dnd35", **each)).chances["down"] for each in fallers)
    assert chance("dnd35", fallers, "down", shared=True) == (pytest.approx(1 - first * second), True)
    tray, inputs = Tray(Script([1, 19, 2, 1, 19, 4]), shared=True), given("dnd35", **fallers[0])
    assert [BY_ID["dnd35"].roll(inputs, tray.dice_of(id)).injuries["faller"].damage for id in (1, 2)] == [2, 4]
    assert not any(step.can_be_shared for step in BY_ID["dnd35"].roll(inputs, tray.dice_of(1)).steps if step.dice)


def test_with_too_many_extras_the_bound_is_close(monkeypatch):
    pit = {"height": 200, "avoid": 12, "extra": "2d10", "extra2": "4d10", "extra2_dc": 13, "extra3": "2d6+1"}
    fallers = [pit | {"hp": hp} for hp in (90, 100, 105, 110)]
    true, is_exact = chance("dnd5e", fallers, "down", shared=True)
    monkeypatch.setattr(group_odds, "MOST_COMBINATIONS", 1_000_000)
    bound, is_still_exact = chance("dnd5e", fallers, "down", shared=True)
    assert (is_exact, is_still_exact) == (True, False) and true - 0.05 < bound < true


def test_the_largest_extras_get_a_bound_and_do_not_fill_the_memory():
    fallers = [dict.fromkeys(("extra", "extra2", "extra3"), "60d100") | {"hp": hp} for hp in (9000, 9200)]
    worst = BY_ID["phb"].subjects_odds(given("phb", **fallers[0])).chances["down"]
    assert chance("phb", fallers, "down", shared=True) == (pytest.approx(worst), False)


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize("scene", [{"height": 10, "surface": "water"}, SPIKED, {**POISONED, "extra3": "0"}])
def test_one_risk_can_stand_for_several_fallers(scene, shared):
    system, inputs = BY_ID["dnd5e"], given("dnd5e", **scene, hp=3)
    own = system.subjects_odds(inputs).chances["down"]
    risk = Risk(system.plan(inputs), system.victims_of(inputs)["faller"], own, system.stages(inputs), copies=2)
    wanted = counted("dnd5e", [inputs] * 2, shared)["down"]
    assert anyone_suffers(system, [risk], "down", shared=shared) == (pytest.approx(float(wanted)), True)


def test_a_crowd_is_as_exact_as_a_small_group(monkeypatch):
    monkeypatch.setattr(group_odds, "MOST_OF_THE_FALL", 7 * group_odds.MOST_CHARGED)
    fallers = [{"height": 10, "avoid": 3, "hp": 2 + n % 5} for n in range(40)]
    # Each avoids the pit on 3 or more of a d20, and all who fall take the same d6.
    spared = sum(Fraction(9, 10) ** sum(each["hp"] <= roll for each in fallers) for roll in range(1, 7)) / 6
    assert chance("dnd5e", fallers, "down", shared=True) == (pytest.approx(float(1 - spared)), True)
