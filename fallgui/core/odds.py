"""Exact odds: every branch of a rule, met with each victim's fate."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from operator import mul
from typing import Any, NamedTuple

import numpy as np

from fallgui.core.dice_table import DiceTable, Victim
from fallgui.core.distribution import TRACE, Chances
from fallgui.core.enumerating import Question, branches, spread
from fallgui.core.outcome import NOTHING, UNHARMED, Amount, Condition, Conditions, Harm, Outcome

Resolve = Callable[[Any, DiceTable], Outcome]

Kind = tuple[Conditions, Amount]  # what comes with some damage: conditions, and nonlethal damage

HALF_HP = "half-hp"  # loses half its HP or more, or goes down
RESULTS: tuple[str, ...] = (*(condition.value for condition in Condition), HALF_HP)
_PLACE = {result: place for place, result in enumerate(RESULTS)}
_BAND = np.array([0.05 - 1e-12, 0.95 - 1e-12])
NEARLY_CERTAIN = float(np.nextafter(1.0, 0.0))
_NO_HARM = Harm()


@dataclass(eq=False, repr=False, slots=True)
class Damage:
    """One victim's damage, whatever its body. `chances[n]` is the chance of n points."""

    chances: Chances
    mean: float
    band: tuple[int, int]  # the 5th and 95th percentiles
    # The same chances, split by kind.
    kinds: tuple[Kind, ...]
    parts: Sequence[Chances]

    @property
    def least(self) -> int:
        return int(np.flatnonzero(self.chances)[0])

    @property
    def most(self) -> int:
        return int(np.flatnonzero(self.chances)[-1])

    @property
    def nonlethal(self) -> float:
        each = zip(self.kinds, self.parts, strict=True)
        return sum(float(part.sum()) * _mean(spread(amount)) for (_, amount), part in each if amount.dice)


class Odds(NamedTuple):
    """`chances` are 0 or 1 only where a result is impossible or certain."""

    damage: Damage
    chances: dict[str, float]
    down_by_total: Chances  # the chance of each total together with going down


def odds(resolve: Resolve, plan: Hashable, victims: Mapping[str, Victim]) -> dict[str, Odds]:
    found = {}
    for role, victim in victims.items():
        damage = damage_of(resolve, plan, role)
        down = np.zeros(len(damage.chances))
        for kind, part in zip(damage.kinds, damage.parts, strict=True):
            down += part * _fates(victim, *kind, _room(len(part)))[: len(part), _PLACE[Condition.DOWN]]
        found[role] = Odds(damage, dict(zip(RESULTS, chances_of([damage], victim)[0].tolist(), strict=True)), down)
    return found


@lru_cache(maxsize=512)
def _outcomes(resolve: Resolve, plan: Hashable) -> tuple[tuple[float, ...], tuple[Outcome, ...]]:
    weights, outcomes = zip(*branches(partial(resolve, plan)), strict=True)
    return weights, outcomes


@lru_cache(maxsize=1024)
def damage_of(resolve: Resolve, plan: Hashable, role: str) -> Damage:
    weights, outcomes = _outcomes(resolve, plan)
    harms = tuple([outcome.get(role, _NO_HARM) for outcome in outcomes])
    if harms.count(harms[0]) == len(harms):
        return _certain(harms[0])
    return _mixed(harms, weights)


@lru_cache(maxsize=1024)
def _certain(harm: Harm) -> Damage:
    return _mixed((harm,), (1.0,))


def _mixed(harms: tuple[Harm, ...], weights: tuple[float, ...]) -> Damage:
    kinds, members, spreads, means = _stacked(harms)
    if min(weights) < TRACE:
        weights = tuple(max(weight, TRACE) for weight in weights)
    if members is None:
        chances = np.array(weights).dot(spreads)
        parts: Sequence[Chances] = (chances,)
    else:
        split = (members * weights).dot(spreads)
        chances, parts = split.sum(axis=0), list(split)
    low, high = np.add.accumulate(chances).searchsorted(_BAND).tolist()
    return Damage(chances, sum(map(mul, weights, means)), (low, high), kinds, parts)


@lru_cache(maxsize=320)
def _stacked(harms: tuple[Harm, ...]) -> tuple[tuple[Kind, ...], Chances | None, Chances, list[float]]:
    """The kinds among the harms, which harms are of each if there are several, and each harm's chances and mean.

    A save's target changes only the weights, so this much is kept while a slider moves it.
    """
    each = [spread(harm.damage) for harm in harms]
    spreads = np.zeros((len(each), max(map(len, each))))
    for row, chances in enumerate(each):
        spreads[row, : len(chances)] = chances
    of_each = [harm[1:] for harm in harms]
    kinds, members = tuple(dict.fromkeys(of_each)), None
    if len(kinds) > 1:
        members = np.array([[kind == other for other in of_each] for kind in kinds], dtype=np.float64)
    return kinds, members, spreads, spreads.dot(np.arange(spreads.shape[1], dtype=np.float64)).tolist()


def chances_of(damages: Collection[Damage], victim: Victim) -> Chances:
    """A row for each damage, with a column for each of RESULTS."""
    size = _room(max((len(damage.chances) for damage in damages), default=0))
    fates: dict[Kind, Chances] = {}
    both = np.zeros((len(damages), 2 * len(RESULTS)))
    for row, damage in zip(both, damages, strict=True):
        for kind, part in zip(damage.kinds, damage.parts, strict=True):
            if kind not in fates:
                fates[kind] = _fates(victim, *kind, size)
            row += part.dot(fates[kind][: len(part)])
    happens, does_not = both[:, : len(RESULTS)], both[:, len(RESULTS) :]
    return np.where(does_not > 0, np.minimum(happens, NEARLY_CERTAIN), 1.0)


def questions(resolve: Resolve, plan: Hashable, victims: Mapping[str, Victim]) -> list[tuple[str, Question]]:
    """Every check that can come up, each with the victim who makes it after damage, or else with ""."""
    asked: list[Question] = []
    list(branches(partial(resolve, plan), asked=asked))
    found = [("", question) for question in asked]
    for role, victim in victims.items():
        chances = damage_of(resolve, plan, role).chances
        asked = []
        list(branches(partial(victim.fate, victim.hit(np.arange(len(chances)))), chances, asked))
        found += [(role, question) for question in asked]
    return found


def _room(totals: int) -> int:
    """A size that holds that many totals, coarse enough that one table of fates serves a whole curve."""
    return max(256, 1 << totals.bit_length())


@lru_cache(maxsize=48)
def _fates(victim: Victim, conditions: Conditions, nonlethal: Amount, size: int) -> Chances:
    """A row for each damage total: the chance of each result, and after those the chance of its absence.

    Keeping both tells a certainty from a chance that only rounds to 1.
    """
    if conditions:
        fates = _fates(victim, UNHARMED, nonlethal, size).copy()
        for place in _places(conditions):
            fates[:, place], fates[:, len(RESULTS) + place] = 1, 0
        return fates
    if nonlethal == NOTHING:
        return _fates_with(victim, 0, size)
    each = [chance * _fates_with(victim, n, size) for n, chance in enumerate(spread(nonlethal)) if chance]
    return np.asarray(np.sum(each, axis=0))


@lru_cache(maxsize=32)
def _fates_with(victim: Victim, nonlethal: int, size: int) -> Chances:
    hit = victim.hit(np.arange(size), nonlethal)
    weights, rows = [], []
    for weight, conditions in branches(partial(victim.fate, hit), np.ones(size)):
        weights.append(weight)
        rows.append(_row(conditions))
    fates = np.transpose(weights) @ np.array(rows)
    halved = 2 * hit.hp <= hit.body.hp
    fates[halved, _PLACE[HALF_HP]], fates[halved, len(RESULTS) + _PLACE[HALF_HP]] = 1, 0
    return np.asarray(fates)


def _places(conditions: Conditions) -> list[int]:
    return [_PLACE[condition] for condition in conditions] + ([_PLACE[HALF_HP]] if Condition.DOWN in conditions else [])


@lru_cache
def _row(conditions: Conditions) -> Chances:
    present = np.zeros(len(RESULTS))
    present[_places(conditions)] = 1
    return np.concatenate((present, 1 - present))


def _mean(chances: Chances) -> float:
    return float(chances @ np.arange(len(chances), dtype=np.float64))
