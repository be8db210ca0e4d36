"""Small systems for trying the engine."""

from dataclasses import replace

import pytest

from fallgui.core.dice.sources import by_chance
from fallgui.core.errors import RuleError
from fallgui.systems.adnd import phb
from fallgui.systems.shared.conditions import PRONE
from fallgui.systems.shared.hit_points import D20Creature
from tests.systems.support import in_a_game


def trial(resolve, fate=None, **more):
    """A rule with no plan, against hit points. `fate` is given the blow and the table."""

    class Trial(D20Creature):
        def fate(self, left, blow, table):
            return fate(blow, table) if fate else super().fate(left, blow, table)

    parts = {"plan": lambda fall: None, "resolve": lambda plan, table: resolve(table), "creature": Trial}
    return in_a_game(replace(phb.SYSTEM, **parts | more), conditions=(PRONE,))


def odds_of_trial(system, **given):
    return system.odds(system.given(**given))["faller"]


def refused_both_ways(system, words):
    for ask in (system.odds, lambda inputs: system.roll(inputs, by_chance(1))):
        with pytest.raises(RuleError, match=words):
            ask(system.given())
