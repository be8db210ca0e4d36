"""The exact chance of each damage total, from every branch of a rule."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from operator import mul
from typing import Any, TypeVar

import numpy as np

from fallgui.core.creatures.harm import DEAD, NO_HARM, Conditions, Harm, Marks, Outcome, check_outcome
from fallgui.core.dice import TRACE, Amount, Chances, DiceTable, Distribution, spread
from fallgui.core.errors import InputError, RuleError
from fallgui.core.odds.enumerating import branches

Plan = TypeVar("Plan", bound=Hashable)
Resolve = Callable[[Any, DiceTable], Outcome]
Kind = tuple[Conditions, Amount, Marks]  # what comes with some damage: conditions, nonlethal damage and marks


@dataclass(eq=False, repr=False, slots=True)
class Damage:
    """One victim's damage, whatever its creature. `chances[n]` is the chance of n points."""

    chances: Chances
    mean: float
    band: tuple[int, int]  # the 5th and 95th percentiles
    # The same chances, split by kind.
    kinds: tuple[Kind, ...]
    parts: Sequence[Chances]
    explodes: bool = False  # so `most` is only as far as the odds are worked out

    @property
    def least(self) -> int:
        return int(np.flatnonzero(self.chances)[0])

    @property
    def most(self) -> int:
        return int(np.flatnonzero(self.chances)[-1])

    @property
    def nonlethal(self) -> float:
        each = zip(self.kinds, self.parts, strict=True)
        return sum(
            float(part.sum()) * Distribution(0, spread(amount)).mean for (_, amount, _), part in each if amount.dice
        )


@lru_cache(maxsize=768, typed=True)  # two kinds of plan may have equal fields
def damages_of(resolve: Resolve, plan: Hashable, roles: tuple[str, ...]) -> dict[str, Damage]:
    outcomes, weights = [], []
    compared: dict[Hashable, Outcome] = {}
    for outcome, table in branches(partial(resolve, plan)):
        outcomes.append(check_outcome(outcome, roles))
        weights.append(table.weight)
        if table.before_comparing is not None:
            _require_same_damage(compared.setdefault(table.before_comparing, outcome), outcome)
    damages = {}
    for role in roles:
        harms = tuple([outcome.get(role, NO_HARM) for outcome in outcomes])
        if harms.count(harms[0]) == len(harms):
            damages[role] = _certain(harms[0])
        else:
            damages[role] = _flat(harms, weights) or _mixed(harms, weights)
    return damages


def least_harmful(resolve: Resolve, plans: Sequence[Plan], roles: tuple[str, ...]) -> Plan:
    """Returns the plan with the lowest average damage to the first role. In a tie, the earliest plan wins."""
    if len(plans) == 1:
        return plans[0]
    try:
        return min(plans, key=lambda plan: round(damages_of(resolve, plan, roles)[roles[0]].mean, 9))
    except InputError:  # the dice are past their limit, which their odds or a roll will say
        return plans[0]


def _require_same_damage(one: Outcome, other: Outcome) -> None:
    for role in one.keys() | other.keys():
        mine, theirs = one.get(role, NO_HARM), other.get(role, NO_HARM)
        differs = mine.damage != theirs.damage or mine.nonlethal != theirs.nonlethal
        if differs or (mine.conditions ^ theirs.conditions) & DEAD:
            raise RuleError("Comparing two rolls may not decide damage, or who is down or dead.")


@lru_cache(maxsize=1024)
def _certain(harm: Harm) -> Damage:
    return _flat((harm,), (1.0,)) or _mixed((harm,), (1.0,))


def _flat(harms: tuple[Harm, ...], weights: Sequence[float]) -> Damage | None:
    """Returns the damage of harms that have no dice and are all of one kind, or None for any others.

    It is quicker than `_mixed`, and a curve can have hundreds of such harms.
    """
    if any(harm.damage.dice.pools or harm.damage.parts for harm in harms):
        return None
    totals = [harm.damage.adjusted(harm.damage.dice.flat) for harm in harms]
    kind, *others = {_kind(harm, total) for harm, total in zip(harms, totals, strict=True)}
    if others:
        return None
    chances = np.asarray(np.bincount(totals, weights), dtype=np.float64)
    return Damage(chances, float(sum(map(mul, weights, totals))), Distribution(0, chances).band, (kind,), (chances,))


def _mixed(harms: tuple[Harm, ...], chances_of_harms: Sequence[float]) -> Damage:
    kinds, places, members, spreads, means = _stacked(harms)
    weights = [max(chances_of_harms[place], TRACE) for place in places]
    explodes = any(harm.damage.dice.explodes for harm in harms)
    if members is None:
        chances = np.array(weights).dot(spreads)
        parts: Sequence[Chances] = (chances,)
    else:
        split = (members * weights).dot(spreads)
        chances, parts = split.sum(axis=0), list(split)
    return Damage(chances, sum(map(mul, weights, means)), Distribution(0, chances).band, kinds, parts, explodes)


@lru_cache(maxsize=320)
def _stacked(harms: tuple[Harm, ...]) -> tuple[tuple[Kind, ...], tuple[int, ...], Chances | None, Chances, list[float]]:
    """Splits the harms into pieces that are each of one kind.

    It returns the kinds, the index of each piece's harm, which pieces are of each kind (None if there is only one
    kind), each piece's chances, and each piece's mean.

    A save's target changes only the weights, so this much is kept while a slider moves it.
    """
    pieces = [(place, *piece) for place, harm in enumerate(harms) for piece in _by_kind(harm)]
    places, of_each, each = zip(*pieces, strict=True)
    spreads = np.zeros((len(each), max(map(len, each))))
    for row, chances in enumerate(each):
        spreads[row, : len(chances)] = chances
    kinds, members = tuple(dict.fromkeys(of_each)), None
    if len(kinds) > 1:
        members = np.array([[kind == other for other in of_each] for kind in kinds], dtype=np.float64)
    return kinds, places, members, spreads, spreads.dot(np.arange(spreads.shape[1], dtype=np.float64)).tolist()


def _kind(harm: Harm, total: int) -> Kind:
    return harm.conditions_at(total), harm.nonlethal, harm.marks


@lru_cache(maxsize=512)  # most of a curve's harms are the same after a step of a bonus
def _by_kind(harm: Harm) -> list[tuple[Kind, Chances]]:
    chances, hurt = spread(harm.damage), _kind(harm, 1)
    if not (harm.if_hurt and chances[0]):
        return [(hurt, chances)]
    unhurt = _kind(harm, 0), chances[:1]
    return [unhurt, (hurt, np.append(0, chances[1:]))] if chances[1:].any() else [unhurt]
