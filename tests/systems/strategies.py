"""Hypothesis strategies that come from the input declarations."""

import math
from fractions import Fraction
from functools import partial

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from fallgui.core.hazards.inputs import Times
from fallgui.core.inputs import Choice, DiceFigure, DiceInput, ListInput, Measure, Switch, Words
from fallgui.core.units import is_speed
from fallgui.systems.savage_worlds.creature import TraitDie
from tests.systems.support import entries_of, listed

LENGTHS = ("ft", "yd", "m", "km", "mi", "in", "cm")
SPEEDS = ("ft/s", "m/s", "yd/s", "mph", "km/h", "ft/round")


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )


def _between(low, high, places):
    ends = math.ceil(low * 10**places), math.floor(high * 10**places)
    return (st.integers(*ends) | st.sampled_from(ends)).map(lambda count: f"{count / 10**places:.{places}f}")


def _in_unit(declared, unit="", size=1):
    """Anywhere in the range, and as often within the slider's everyday part of it."""
    places = 0 if declared.whole and not unit else 6
    ranges = (declared.slider or (declared.low, declared.high), (declared.low, declared.high))
    numbers = st.one_of(_between(Fraction(low) / size, Fraction(high) / size, places) for low, high in ranges)
    return numbers.map(lambda number: f"{number} {unit}".strip())


def texts(declared, scale):
    """Text that the input must accept."""
    if isinstance(declared, Switch):
        return st.sampled_from(["off", "on"])
    if isinstance(declared, Choice):
        return st.sampled_from(list(declared.options))
    if isinstance(declared, Times):
        return st.sampled_from(["1", "2", "1d3", "1d4-2"])
    if isinstance(declared, ListInput):
        return st.lists(st.sampled_from(entries_of(declared)), max_size=4).map(partial(listed, declared))
    if isinstance(declared, DiceInput | DiceFigure):
        return st.sampled_from(["none", "0", "3", "1d4-2", "2d8", "3d6 + 1-5", "1d6!", "8d6/2", "2d20kh1", "1d4*3"])
    if isinstance(declared, TraitDie):
        return st.sampled_from(["4", "d8", "12"])
    if isinstance(declared, Words):
        return st.sampled_from(["", "poison", "<b>Zoë</b>"])
    if isinstance(declared, Measure):
        units = SPEEDS if is_speed(declared.unit) else LENGTHS
        sizes = {unit: Fraction(scale.size(unit)) / scale.size(declared.unit) for unit in units}
        everyday = st.integers(*map(int, declared.slider)).map(str)
        typed = everyday | st.one_of(_in_unit(declared, unit, size) for unit, size in sizes.items())
    else:
        typed = _in_unit(declared)
    return typed | st.just(declared.unset) if declared.unset else typed


def typed_inputs(system):
    return st.fixed_dictionaries(
        {}, optional={name: texts(each, system.scale) for name, each in system.declared.items()}
    )
