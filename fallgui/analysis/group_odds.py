"""The chance that anyone in a group suffers a result, where those with the same dice may share one roll of them."""

import math
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from fallgui.analysis.solver import anyone
from fallgui.core.amount import Amount, Points
from fallgui.core.damage import Resolve
from fallgui.core.dice import Dice
from fallgui.core.distribution import NEARLY_CERTAIN, distribution
from fallgui.core.enumerating import branches
from fallgui.core.harm import NO_HARM, Harm
from fallgui.core.odds import chances_by_damage
from fallgui.core.system import System
from fallgui.core.victim import Victim

MOST_COMBINATIONS = 100_000  # of the totals of rolls that are tied together

SharedRoll = tuple[str, Dice, int]  # its label, its dice, and how many like it come before it in the rule


class Risk(NamedTuple):
    """One faller."""

    plan: Hashable
    victim: Victim
    chance: float


class GroupChance(NamedTuple):
    chance: float
    is_exact: bool = True  # or else the true chance is at least this


class Way(NamedTuple):
    """One way that a faller's checks can go."""

    weight: float
    harm: Harm
    rolls: dict[int, SharedRoll]  # those that the harm rests on, by their number in its amounts


def anyone_suffers(system: System[Any], risks: Sequence[Risk], result: str, *, shared: bool) -> GroupChance:
    chances = [each.chance for each in risks]
    at_risk = [each for each in risks if each.chance]
    if 1 in chances or len(at_risk) < 2:
        return GroupChance(max(chances))
    groups = _tied_together(system, at_risk) if shared else [[each] for each in at_risk]
    found = [_jointly(system, tuple(group), result) for group in groups]
    chance = anyone([np.array([each.chance]) for each in found])[0]
    return GroupChance(float(chance), all(each.is_exact for each in found))


@lru_cache(maxsize=64, typed=True)
def _ways(resolve: Resolve, plan: Hashable, role: str) -> list[Way]:
    ways = []
    for outcome, table in branches(partial(resolve, plan)):
        harm = outcome.get(role, NO_HARM)
        rolls = {n: (*roll, table.rolls[: n - 1].count(roll)) for n, roll in enumerate(table.rolls, 1)}
        ways.append(Way(table.weight, harm, {n: rolls[n] for n in harm.damage.rolls | harm.nonlethal.rolls}))
    return ways


def _rolls_of(system: System[Any], risk: Risk) -> set[SharedRoll]:
    return {roll for way in _ways(system.resolve, risk.plan, system.subject) for roll in way.rolls.values()}


def _tied_together(system: System[Any], risks: Sequence[Risk]) -> list[list[Risk]]:
    """In groups, none of which shares a roll with another."""
    groups: list[tuple[set[SharedRoll], list[Risk]]] = []
    for risk in risks:
        rolls = _rolls_of(system, risk)
        tied = [group for group in groups if group[0] & rolls]
        groups = [group for group in groups if not group[0] & rolls]
        groups.append(
            (rolls.union(*(theirs for theirs, _ in tied)), [risk, *(each for _, some in tied for each in some)])
        )
    return [members for _, members in groups]


def _jointly(system: System[Any], risks: Sequence[Risk], result: str) -> GroupChance:
    """Once the shared rolls are known, the fallers are independent. So each roll is an axis of one large array."""
    worst = max(each.chance for each in risks)
    if len(risks) == 1:
        return GroupChance(worst)
    rolls = {roll: distribution(roll[1]) for risk in risks for roll in _rolls_of(system, risk)}
    if math.prod(len(each.chances) for each in rolls.values()) > MOST_COMBINATIONS:
        return GroupChance(worst, is_exact=False)
    totals = dict(zip(rolls, np.ix_(*(each.totals for each in rolls.values())), strict=True))
    some: Any = 0.0
    for plan, victim, _ in risks:
        suffers: Any = 0.0
        for weight, harm, named in _ways(system.resolve, plan, system.subject):
            rolled = {number: totals[roll] for number, roll in named.items()}
            table = chances_by_damage(victim, system.sheet.results, result, harm)
            # A total that the dice cannot show has no chance, and may lie past the table.
            nonlethal, damage = (
                np.minimum(_worked_out(amount, rolled), size - 1)
                for amount, size in zip((harm.nonlethal, harm.damage), table.shape, strict=True)
            )
            suffers = suffers + weight * table[nonlethal, damage]
        some = some + (1 - some) * suffers
    for each in reversed(rolls.values()):
        some = some @ each.chances
    return GroupChance(min(max(float(some), worst), NEARLY_CERTAIN))


def _worked_out(amount: Amount, rolled: Mapping[int, Points]) -> Points:
    if amount.parts:
        return amount.adjusted(sum(_worked_out(part, rolled) for part in amount.parts))
    return amount.adjusted(rolled[amount.roll] if amount.roll else amount.dice.flat)
