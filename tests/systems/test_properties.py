"""What holds for every system, over the whole range of its inputs."""

import math
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fallgui.core.dice.sources import Script, by_chance
from fallgui.core.errors import InputError
from fallgui.core.inputs import Choice, Switch
from fallgui.core.units import Units
from fallgui.report.answer import as_text, settings, summarise
from tests.systems.strategies import seeded, typed_inputs
from tests.systems.support import BY_ID

every_system = pytest.mark.parametrize("system", BY_ID.values(), ids=list(BY_ID))
FALLS = [name for name, system in BY_ID.items() if "height" in system.declared]


def check_odds_and_a_roll(system, inputs, seed=1):
    odds, injuries = system.odds(inputs), system.roll(inputs, by_chance(seed)).injuries
    assert odds.keys() == injuries.keys()
    for role, (damage, chances, _) in odds.items():
        assert damage.chances.sum() == pytest.approx(1, abs=1e-12)
        assert damage.chances.min() >= 0
        assert damage.least <= damage.band[0] <= damage.band[1] <= damage.most
        assert damage.least - 1e-6 <= damage.mean <= damage.most + 1e-6
        assert all(0 <= chance <= 1 for chance in chances.values())
        assert chances["dead"] <= chances["down"] + 1e-12
        injury = injuries[role]
        assert damage.chances[injury.damage] > 0
        assert all(chances[condition] > 0 for condition in injury.conditions)
        assert {result for result, chance in chances.items() if chance == 1} - {"half-hp"} <= injury.conditions
        assert "dead" not in injury.conditions or "down" in injury.conditions


def check_what_is_shown(system, values, inputs, units=Units.FEET):
    text = "\n".join([as_text(system, summarise(system, values, units)), *settings(system, values)])
    assert not re.search(r"\b(nan|inf|Fraction|np\.)", text)
    assert all(fact.value is None or 0 <= fact.value < math.inf for fact in system.answer(inputs).facts if fact.label)
    for figure in system.charts(inputs):
        assert all(len(each.x) == len(each.y) and np.isfinite(each.y).all() for each in figure.series)
    for lookup in system.lookups(inputs):
        assert {len(row) for row in lookup.rows} == {len(lookup.header)}
        assert lookup.lit <= set(range(len(lookup.rows)))


@every_system
def test_any_inputs_are_answered_or_refused_by_name(system):
    @seeded(50)
    @given(typed_inputs(system), st.integers(0, 1000), st.sampled_from(Units))
    def check(texts, seed, units):
        values = system.read(texts)
        assert system.read(system.write(values)) == values
        try:
            inputs = system.prepare(values)
            system.odds(inputs)
        except InputError as refusal:
            assert refusal.name in system.declared
        else:
            check_odds_and_a_roll(system, inputs, seed)
            check_what_is_shown(system, values, inputs, units)

    check()


@every_system
def test_it_runs_with_no_input_and_its_defaults_read_back(system):
    defaults = system.complete({})
    assert system.read(system.write(defaults)) == defaults
    check_odds_and_a_roll(system, system.given())
    check_what_is_shown(system, {}, system.given())


def variants(system):
    """No change, then each switch and each option alone."""
    yield {}
    for name, declared in system.declared.items():
        options = ["on"] if isinstance(declared, Switch) else declared.options if isinstance(declared, Choice) else []
        for option in options:
            if option != declared.default and name != "known":
                yield {name: option} | ({"level": "4"} if option == "slow-fall" else {})


@pytest.mark.parametrize("name", [name for name in FALLS if name not in ("ose", "shadowdark", "dragonbane", "coc7")])
def test_a_million_feet_in_every_variant(name):
    system = BY_ID[name]
    for variant in variants(system):
        values = system.read({"height": "1,000,000 ft"} | variant)
        check_odds_and_a_roll(system, system.prepare(values))
        check_what_is_shown(system, values, system.prepare(values))
    with pytest.raises(InputError, match="1,000,000 ft"):
        system.given(height="1,000,001 ft")


@pytest.mark.parametrize("name", [name for name in FALLS if BY_ID[name].axis])
def test_a_height_of_0_does_nothing_and_takes_no_dice(name):
    system = BY_ID[name]
    for variant in variants(system):
        if variant.keys() & {"spikes", "knocks_prone", "knocked_out"}:  # these need no fall
            continue
        inputs = system.given(height=0, **variant)
        assert all(odds.damage.most == 0 and not any(odds.chances.values()) for odds in system.odds(inputs).values())
        assert all(
            hurt.after.items() <= hurt.before.items() for hurt in system.roll(inputs, Script()).injuries.values()
        )


@pytest.mark.parametrize(
    ("name", "texts", "role", "most"),
    [
        ("firearms", {"weapon": "m2", "hit": "critical", "hp": 10_000}, "target", 4 * (19 * 6 + 8)),
        ("firearms", {"open_die": 1000, "open_limit": 10, "hit": "critical", "hp": 10_000}, "target", 44_000),
        ("gurps", {"hp": 10_000, "height": 1}, "faller", 6000),
        ("gurps-collision", {"hp": 10_000, "target_hp": 10_000, "speed": 10, "slam": "on"}, "target", 6000),
        ("ramming", {"speed": 1_000_000, "target_size": "wall"}, "runner", 120),
    ],
)
def test_the_largest_rolls_are_answered(name, texts, role, most):
    system = BY_ID[name]
    assert system.odds(system.given(**texts))[role].damage.most == most
    check_odds_and_a_roll(system, system.given(**texts))


@pytest.mark.parametrize(
    ("name", "texts", "blamed"),
    [
        ("gurps", {"hp": 10_000}, "height"),
        ("gurps-collision", {"hp": 10_000, "speed": 1_000_000}, "speed"),
        ("firearms", {"grains": 1_000_000, "velocity": 1_000_000}, "velocity"),
    ],
)
def test_too_many_dice_are_refused_with_the_limit_and_an_input(name, texts, blamed):
    system = BY_ID[name]
    for ask in (system.odds, lambda inputs: system.roll(inputs, by_chance(1))):
        with pytest.raises(InputError, match="limit is 1,000 dice") as refusal:
            ask(system.given(**texts))
        assert refusal.value.name == blamed
