"""The chance that anyone in a group suffers a result, where those with the same dice may share one roll of them."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial, reduce
from typing import Any, NamedTuple

import numpy as np

from fallgui.analysis.party_scan import anyone
from fallgui.core.creatures.harm import NO_HARM, NO_MARKS, Harm, Marks
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice import NEARLY_CERTAIN, Amount, Chances, Dice, Points, distribution, spread
from fallgui.core.hazards.stages import NO_STAGES, ExtraRule, Stages
from fallgui.core.numbers import ceiling
from fallgui.core.odds.damage import Resolve
from fallgui.core.odds.enumerating import branches
from fallgui.core.odds.results import chances_by_damage
from fallgui.core.odds.stages import chances_by_marks, extra_chances, ways_of
from fallgui.core.progress import counted
from fallgui.core.rules import System

# Of the totals of rolls that are tied together, counted once for each risk. A plain fall's must fit in a frame.
MOST_OF_THE_FALL, MOST_COMBINATIONS = 400_000, 5_000_000
MOST_CHARGED = 24  # risks that count against those limits; more take longer, but are no less exact
MOST_SLICES = 300  # totals of the first extra, which are taken one at a time

SharedRoll = tuple[str, Dice, int]  # its label, its dice, and how many like it come before it in the rule


class Risk(NamedTuple):
    """One faller's plan, victim and stages, with its own chance of suffering the result."""

    plan: Hashable
    victim: Victim
    chance: float
    stages: Stages = NO_STAGES
    copies: int = 1  # how many fallers it stands for


class GroupChance(NamedTuple):
    chance: float
    is_exact: bool = True  # or else the true chance is at least this


class Way(NamedTuple):
    """One way that a faller's checks can go."""

    weight: float
    harm: Harm
    rolls: dict[int, SharedRoll]  # those that the harm rests on, by their number in its amounts


def anyone_suffers(system: System, risks: Sequence[Risk], result: str, *, shared: bool) -> GroupChance:
    chances = [each.chance for each in risks]
    at_risk = [each for each in risks if each.chance]
    if 1 in chances or sum(each.copies for each in at_risk) < 2:
        return GroupChance(max(chances))
    if not shared:
        apart = anyone(np.array(chances)[:, None], [each.copies for each in risks])
        return GroupChance(max(float(apart[0]), *chances))
    # Everyone meets the same extras. Once those are rolled, groups that share no other roll are independent.
    extras = [distribution(dice).chances for stage in at_risk[0].stages.extras if (dice := _shared_dice(stage))]
    alone, worst, workable, sizes = [], [], [], []
    for group in _tied_together(system, at_risk):
        if len(group) == group[0].copies == 1 and not extras:
            alone.append(group[0].chance)
        elif (size := _combinations(system, group)) <= MOST_OF_THE_FALL:
            workable.append(group)
            sizes.append(size)
        else:
            worst.append(max(each.chance for each in group))
    stride = _stride(extras, sum(sorted(sizes)[-MOST_CHARGED:]), min(len(at_risk), MOST_CHARGED))
    if worst and extras:
        return GroupChance(max(chances), is_exact=False)
    spared: Any = math.prod(1 - chance for chance in (*alone, *worst))
    for group in workable:
        spared = spared * _all_spared(system, group, result, stride)
    weights = _chances_together(np.add.reduceat(each, range(0, len(each), stride)) for each in extras)
    chance = min(max(1 - float(np.sum(spared * weights)), *chances), NEARLY_CERTAIN)
    return GroupChance(chance, is_exact=stride == 1 and not worst)


def _stride(extras: Sequence[Chances], falls: int, fallers: int) -> int:
    """Returns how many neighbouring totals of an extra are counted as the lowest of them, to limit the work.

    A stride of more than 1 gives a close lower bound in place of the exact chance.
    """
    stride, span = 1, sum(map(len, extras))
    while stride < max(map(len, extras), default=0):
        first, *rest = (ceiling(len(each), stride) for each in extras)
        if first <= MOST_SLICES and max(falls * first, fallers * span) * math.prod(rest) <= MOST_COMBINATIONS:
            break
        stride += 1 + stride // 4
    return stride


def _combinations(system: System, risks: Sequence[Risk]) -> int:
    rolls = {roll for risk in counted(risks) for roll in _rolls_of(system, risk)}
    return min(len(risks), MOST_CHARGED) * math.prod(len(distribution(dice).chances) for _, dice, _ in rolls)


def _shared_dice(stage: ExtraRule) -> Dice | None:
    dice = ways_of(stage)[0][1].damage.dice
    return dice if dice.pools and not stage.own_dice else None


@lru_cache(maxsize=64, typed=True)
def _ways(resolve: Resolve, plan: Hashable, role: str) -> list[Way]:
    ways = []
    for outcome, table in branches(partial(resolve, plan)):
        harm = outcome.get(role, NO_HARM)
        rolls = {n: (*roll, table.rolls[: n - 1].count(roll)) for n, roll in enumerate(table.rolls, 1)}
        ways.append(Way(table.weight, harm, {n: rolls[n] for n in harm.damage.rolls | harm.nonlethal.rolls}))
    return ways


def _rolls_of(system: System, risk: Risk) -> set[SharedRoll]:
    return {roll for way in _ways(system.resolve, risk.plan, system.subject) for roll in way.rolls.values()}


def _tied_together(system: System, risks: Sequence[Risk]) -> list[list[Risk]]:
    """Sorts the fallers into groups, none of which shares a roll with another."""
    groups: list[tuple[set[SharedRoll], list[Risk]]] = []
    for risk in counted(risks):
        rolls = _rolls_of(system, risk)
        tied = [group for group in groups if group[0] & rolls]
        groups = [group for group in groups if not group[0] & rolls]
        groups.append(
            (rolls.union(*(theirs for theirs, _ in tied)), [risk, *(each for _, some in tied for each in some)])
        )
    return [members for _, members in groups]


def _all_spared(system: System, risks: Sequence[Risk], result: str, stride: int) -> Chances:
    """Returns the chance that none of the fallers suffers the result, for each way that the shared extras can roll.

    Once the shared rolls are known, the fallers are independent. So each roll is an axis of one large array.
    """
    rolls = {roll: distribution(roll[1]) for risk in counted(risks) for roll in _rolls_of(system, risk)}
    totals = dict(zip(rolls, np.ix_(*(each.totals for each in rolls.values())), strict=True))
    shape, weights = (
        [len(one.chances) for one in rolls.values()],
        _chances_together(one.chances for one in rolls.values()),
    )
    everyone: list[Chances] = []  # by slice; one risk is taken at a time, so that a crowd needs no more memory
    for risk in counted(risks):
        for place, mine in enumerate(_spared(system, risk, result, totals, stride)):
            if place == len(everyone):
                everyone.append(np.ones((*shape, mine.shape[-1])))
            everyone[place] *= mine if risk.copies == 1 else mine**risk.copies
    return np.concatenate([weights @ each.reshape(len(weights), -1) for each in everyone])


def _chances_together(each: Iterable[Chances]) -> Chances:
    return reduce(np.multiply.outer, each, np.ones(1)).ravel()


def _spared(
    system: System, risk: Risk, result: str, totals: Mapping[SharedRoll, Points], stride: int
) -> Iterator[Chances]:
    """Yields one faller's chance of being spared, indexed by the fall's rolls and then by the extras' rolls.

    It comes a slice at a time, for each total of the first shared extra, since small arrays are far quicker.
    """
    plan, victim, _, stages, _ = risk
    ways = _ways(system.resolve, plan, system.subject)
    nonlethals = max(len(spread(way.harm.nonlethal)) for way in ways)
    size = max(len(spread(way.harm.damage)) for way in ways)
    widest = size + len(extra_chances(stages.extras)) - 1
    least = min(int(np.flatnonzero(spread(way.harm.damage))[0]) for way in ways)
    every = {NO_MARKS, *(way.harm.marks for way in ways)}
    for stage in stages.extras:
        every |= {marks | more for marks in every for more in chances_by_marks((stage,))}
    tables = {
        marks: 1 - chances_by_damage(victim, system.sheet.results, result, nonlethals, widest, marks)[:, :, None]
        for marks in every
    }
    avoids = stages.avoided * tables[NO_MARKS][0, 0, 0]
    tables = {marks: avoids + (1 - stages.avoided) * table[:, least:] for marks, table in tables.items()}
    shared = [stage for stage in stages.extras if _shared_dice(stage)]
    for stage in (*(stage for stage in stages.extras if stage not in shared), *shared[:0:-1]):
        tables = {marks: np.concatenate(list(_before(stage, tables, marks, stride)), axis=2) for marks in every}
    places, doomed = [], 0.0
    for weight, harm, named in ways:
        rolled = {number: totals[roll] for number, roll in named.items()}
        # A total that the dice cannot show has no chance, and may lie past the table.
        nonlethal = np.minimum(_worked_out(harm.nonlethal, rolled), nonlethals - 1)
        damage = np.clip(_worked_out(harm.damage, rolled), least, size - 1) - least
        if result in harm.conditions:
            doomed += weight
        else:
            places.append((weight, harm.marks, nonlethal, damage))
    slices = [_before(shared[0], tables, marks, stride) if shared else [tables[marks]] for marks in every]
    for by_fall in (dict(zip(every, each, strict=True)) for each in zip(*slices, strict=True)):
        chances = [(weight, by_fall[marks][nonlethal, damage]) for weight, marks, nonlethal, damage in places]
        mine = _mixed(chances or [(0, by_fall[NO_MARKS][0, 0])])
        yield mine + doomed * avoids if doomed else mine


def _before(stage: ExtraRule, tables: Mapping[Marks, Chances], marks: Marks, stride: int) -> Iterator[Chances]:
    """Turns tables indexed by the damage after the stage into tables indexed by the damage before it.

    `tables` has one for each set of marks, and `marks` are those that the blow has before the stage. It yields a table
    for each total of the stage's shared roll, or just one if the stage shares no roll.
    """
    most, dice = len(extra_chances((stage,))) - 1, _shared_dice(stage)
    size = tables[marks].shape[1] - most
    if dice is None:
        every = ((more, *each) for more, chances in chances_by_marks((stage,)).items() for each in enumerate(chances))
        yield _mixed([(chance, tables[marks | more][:, n : n + size]) for more, n, chance in every if chance])
        return
    rolled = distribution(dice).totals[::stride]
    ways = []
    for weight, harm in ways_of(stage):
        weighted = {each: weight * tables[each] for each in {marks, marks | harm.marks}}
        dealt = np.minimum(harm.damage.adjusted(rolled), most).tolist()
        ways.append([weighted[marks | harm.marks if n else marks][:, n : n + size] for n in dealt])
    for each in zip(*ways, strict=True):
        yield reduce(np.add, each)


def _mixed(each: Sequence[tuple[float, Chances]]) -> Chances:
    return reduce(np.add, (chances if weight == 1 else weight * chances for weight, chances in each))


def _worked_out(amount: Amount, rolled: Mapping[int, Points]) -> Points:
    if amount.parts:
        return amount.adjusted(sum(_worked_out(part, rolled) for part in amount.parts))
    return amount.adjusted(rolled[amount.roll] if amount.roll else amount.dice.flat)
