"""One roll for all, against real rolls from a Tray: every throw of the shared dice, and then of each creature's own."""

import math
from collections import Counter
from contextlib import suppress

import numpy as np
import pytest

from fallgui.analysis import group_odds
from fallgui.core.dice.sources import Script, ThrowNeeded, Tray
from tests.analysis.test_group_odds import chance
from tests.systems import oracles
from tests.systems.support import BY_ID, given

RESULTS = ("down", "dead")


class NotOnTheTray(Exception):
    """One of the shared dice has not been thrown yet."""


def own_chances(system, inputs, place, shared, script=()):
    """One creature's chance of each condition, given the shared throws on the tray."""
    tray = Tray(Script(script), shared=True)
    tray.thrown = dict(shared)
    try:
        return Counter(system.roll(inputs, tray.dice_of(place)).injuries["faller"].conditions)
    except ThrowNeeded as needed:
        ask = needed.ask
    faces = oracles.totals((ask.pool.number, ask.pool.sides))
    if ask.can_be_shared:
        raise NotOnTheTray([(thrown(system, inputs, place, shared, (*script, total)), p) for total, p in faces])
    found = Counter()
    for total, p in faces:
        for name, q in own_chances(system, inputs, place, shared, (*script, total)).items():
            found[name] += float(p) * q
    return found


def thrown(system, inputs, place, shared, script):
    """The shared throws that the tray keeps once the script has run out."""
    tray = Tray(Script(script), shared=True)
    tray.thrown = dict(shared)
    with suppress(ThrowNeeded):
        system.roll(inputs, tray.dice_of(place))
    return {key: throw for key, throw in tray.thrown.items() if key.startswith("all, ")}


def anyone(system, fallers, shared):
    try:
        each = [own_chances(system, inputs, place, shared) for place, inputs in enumerate(fallers)]
    except NotOnTheTray as missing:
        return sum(float(p) * anyone(system, fallers, more) for more, p in missing.args[0])
    return np.array([1 - math.prod(1 - own[result] for own in each) for result in RESULTS])


@pytest.mark.parametrize(
    ("name", "hazard", "sheets"),
    [
        (
            "dnd5e",
            {"extra": "1d3-1", "extra2": "1d3 poison", "extra2_follows": True, "extra2_dc": 11},
            [{"hp": 2}, {"hp": 1, "piercing_resistant": True, "evasion": True}],
        ),
        ("dnd5e", {"extra": "1d2", "extra_times": "1d3", "extra_dc": 12}, [{"hp": 2}, {"hp": 4, "relentless": True}]),
        ("dnd5e", {"extra": "1d3-2", "extra_attack": 3}, [{"hp": 1}, {"hp": 1, "piercing_vulnerable": True, "ac": 5}]),
        ("dnd5e", {"extra": "1d2", "extra_attack": 3}, [{"hp": 2}, {"hp": 2, "undead_fortitude": True}]),
        ("dnd5e", {"extra": "1d3-1", "extra_leaves": "dead"}, [{"hp": 9}, {"hp": 9, "piercing_resistant": True}]),
        (
            "dnd5e",
            {"extra": "1d2-1", "extra2_leaves": "dead", "extra2_dc": 9, "extra2_follows": True, "extra3": "1d2"},
            [{"hp": 3}, {"hp": 9, "dex_save": 4}],
        ),
        ("dnd5e", {"extra": "1d3-1", "extra_leaves": "exhaustion", "avoid": 5}, [{"exhaustion": 5}, {"hp": 2}]),
        ("pf2e", {"extra": "1d3", "extra_attack": 9}, [{"hp": 2, "max_hp": 9, "wounded": 2}, {"hp": 3, "weakness": 1}]),
        ("pf2e", {"height": 6, "extra": "1d2", "extra_dc": 16, "extra_times": 2}, [{"hp": 6, "wounded": 2}, {"hp": 5}]),
        (
            "dnd35",
            {"height": 10, "extra": "1d3+48 fire"},
            [{"hp": 99}, {"hp": 99, "fire_resistance": 1, "fort": 5}, {"hp": 54, "undead": True}],
        ),
        ("dnd35", {"extra": "1d2+48", "extra_times": 2}, [{"hp": 200}, {"hp": 99, "fort": 9}]),
        ("dnd35", {"height": 100, "extra": "20"}, [{"hp": 200}, {"hp": 75, "fort": 9}]),
    ],
)  # fmt: skip
def test_one_roll_for_all_agrees_with_throwing_every_die(name, hazard, sheets, monkeypatch):
    fallers = [{"height": 0} | hazard | sheet for sheet in sheets]
    wanted = anyone(BY_ID[name], [given(name, **each) for each in fallers], {})
    assert 0 < wanted[1] < 1
    for in_a_slice in (1, 2, group_odds.IN_A_SLICE):
        monkeypatch.setattr(group_odds, "IN_A_SLICE", in_a_slice)
        found = [chance(name, fallers, result, shared=True) for result in RESULTS]
        assert found == [(pytest.approx(each, abs=1e-12), True) for each in wanted]
