"""Holds the exact odds to an oracle's, and seeded rolls to the exact odds."""

import math
from collections import Counter
from itertools import accumulate

import numpy as np
import pytest

from fallgui.analysis.curve import curves
from fallgui.analysis.plan_cache import PlanCache
from fallgui.core.dice.sources import by_chance

CONDITIONS = (
    "down",
    "dead",
    "prone",
    "stunned",
    "broken-bones",
    "staggered",
    "inactive",
    "failed-save",
    "disabled",
    "dying",
    "major-wound",
    *("bloodied", "winded", "stable", "knocked-out", "marks-1", "marks-2", "marks-3", "marks-4"),
)


def close(expected):
    return pytest.approx(float(expected), rel=1e-12, abs=1e-12)


def check_odds_against(found, expected, conditions=CONDITIONS):
    """`expected` is an oracle's ends, by role."""
    assert found.keys() == expected.keys()
    for role, ends in expected.items():
        by_total, by_condition = Counter(), Counter()
        for end in ends:
            by_total[end.damage] += end.chance
            for condition in end.conditions:
                by_condition[condition] += end.chance
        exact = [by_total[total] for total in range(max(by_total) + 1)]
        running = list(accumulate(exact))
        assert running[-1] == 1

        damage = found[role].damage
        assert (damage.least, damage.most) == (min(by_total), max(by_total))
        assert [total for total, chance in enumerate(damage.chances) if chance] == sorted(by_total)
        assert max(abs(damage.chances[total] - float(chance)) for total, chance in by_total.items()) < 1e-12
        assert damage.mean == close(sum(total * chance for total, chance in by_total.items()))
        assert damage.nonlethal == close(sum(end.nonlethal * end.chance for end in ends if end.nonlethal))
        # A percentile is the first total whose running chance comes within 1e-12 of it.
        assert damage.band == tuple(sum(below < share - 1e-12 for below in running) for share in (0.05, 0.95))
        assert found[role].down_by_total.sum() == close(by_condition["down"])
        for condition in conditions:
            chance, wanted = found[role].chances.get(condition, 0), by_condition[condition]
            assert chance == close(wanted), condition
            assert (chance == 0, chance == 1) == (wanted == 0, wanted == 1), condition


def check_the_curve_against_odds(system, inputs, xs):
    for role, curve in curves(system, inputs, xs, PlanCache()).items():
        for place, x in enumerate(xs):
            damage, chances, _ = system.odds(system.axis.at(inputs, x))[role]
            assert (curve.mean[place], (curve.low[place], curve.high[place])) == (close(damage.mean), damage.band)
            along = {result: line[place] for result, line in curve.chances.items()}
            assert along == pytest.approx(chances, abs=1e-12)
            assert [each for each in along.values() if each in (0, 1)] == [
                each for each in chances.values() if each in (0, 1)
            ]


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
        for condition in chances.keys() - {"half-hp"}:
            count = sum(condition in injury.conditions for injury in injuries)
            assert _is_plausible(count, rolls, chances[condition]), (condition, count, inputs)
        assert any(injury.nonlethal for injury in injuries) <= bool(damage.nonlethal), inputs


def _is_plausible(count, rolls, chance):
    if chance in (0, 1):
        return count == chance * rolls
    return abs(count - chance * rolls) <= 5 * math.sqrt(rolls * chance * (1 - chance)) + 2
