"""Holds seeded rolls to the exact odds."""

import math

import numpy as np

from fallgui.core.dice_sources import by_chance


def check_rolls_against_odds(system, inputs, rolls):
    source = by_chance(1)
    rolled = [system.roll(inputs, source).injuries for _ in range(rolls)]
    for role, (damage, chances, _) in system.odds(inputs).items():
        injuries = [each[role] for each in rolled]
        totals = np.array([injury.damage for injury in injuries])
        assert damage.chances[totals].all(), inputs
        # The Dvoretzky–Kiefer–Wolfowitz bound, which fair dice pass all but once in a million times.
        seen = np.bincount(totals, minlength=len(damage.chances)).cumsum() / rolls
        assert np.abs(seen - damage.chances.cumsum()).max() <= math.sqrt(math.log(2e6) / (2 * rolls)), inputs
        for condition in system.sheet.conditions:
            count = sum(condition.name in injury.conditions for injury in injuries)
            assert _is_plausible(count, rolls, chances[condition.name]), (condition.name, count, inputs)
        assert any(injury.nonlethal for injury in injuries) <= bool(damage.nonlethal), inputs


def _is_plausible(count, rolls, chance):
    if chance in (0, 1):
        return count == chance * rolls
    return abs(count - chance * rolls) <= 5 * math.sqrt(rolls * chance * (1 - chance)) + 2
