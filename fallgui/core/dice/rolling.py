"""The table that throws dice for a rule and writes down the working."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fallgui.core.dice.amount import Amount, Points, require_separate
from fallgui.core.dice.checks import Check, Contest
from fallgui.core.dice.pools import MOST_DICE, Dice, Pool
from fallgui.core.dice.sources import Ask, DiceSource, throw
from fallgui.core.dice.table import DiceTable, Result

TOGETHER = "Together"  # the label of a step that only adds others up


class Step(NamedTuple):
    """One line of working."""

    label: str
    dice: str = ""
    faces: tuple[tuple[int, ...], ...] = ()  # pool by pool
    total: int | None = None
    result: str = ""
    good: bool | None = None  # for a check, whether it went the creature's way
    verdict: str = ""  # for a check, the last word of its result
    is_a_sum: bool = False  # it only adds other steps up
    can_be_shared: bool = False  # it is damage that one roll for all throws once


def _needs(check: Check) -> str:
    return f"{'on' if check.hazard else 'needs'} {check.dc} or {'less' if check.under else 'more'}"


def _verdict(check: Check, passed: bool) -> tuple[str, bool]:
    if check.hazard:
        return ("yes" if passed else "no"), not passed
    return ("success" if passed else "failure"), passed


class Rolling(DiceTable):
    def __init__(self, source: DiceSource) -> None:
        self._source = source
        self._totals: list[int] = []  # of each amount that has been rolled
        self.steps: list[Step] = []
        self.whose = ""
        self.own_dice = False  # damage is being rolled that a group never shares

    def attempt(self, check: Check) -> bool:
        label = self.whose + check.label
        foregone = self._foregone(label, check)
        if foregone is not None:
            return foregone
        total, faces = self._throw_check(label, check)
        passed = check.met_by(total)
        verdict, good = _verdict(check, passed)
        dice = f"{check.dice}{check.bonus:+}" if check.bonus else str(check.dice)
        result = f"{_needs(check)}: {verdict}"
        self.steps.append(Step(label, dice, faces, total + (check.bonus or 0), result, good, verdict))
        return passed

    def successes(self, check: Check, tries: int, useful: int) -> int:
        foregone = self._foregone(check.label, check)
        if foregone is not None:
            return min(tries, useful) if foregone else 0
        totals = tuple(self._throw_check(check.label, check)[0] for _ in range(tries))
        made = sum(map(check.met_by, totals))
        faces = (totals,) if tries <= MOST_DICE else ()
        result = f"each {_needs(check)}: {made:,} of {tries:,} succeed"
        self.steps.append(Step(check.label, f"{tries:,} × {check.dice}", faces, result=result))
        return min(made, useful)

    def _foregone(self, label: str, check: Check) -> bool | None:
        """Notes and returns the result of a check that cannot succeed or cannot fail. Returns None if it needs dice."""
        if (chance := check.chance()) not in (0, 1):
            return None
        verdict, good = _verdict(check, bool(chance))
        self.steps.append(Step(label, result=f"{check.excuse}: {verdict}", good=good, verdict=verdict))
        return bool(chance)

    def _throw_check(self, label: str, check: Check) -> tuple[int, tuple[tuple[int, ...], ...]]:
        asks = [
            Ask(label, pool, bonus=check.bonus).numbered(place, len(check.pools))
            for place, pool in enumerate(check.pools)
        ]
        totals, faces = zip(*[throw(self._source, ask) for ask in asks], strict=True)
        return max(totals), faces

    def grade(self, label: str, by_face: tuple[Result, ...], bonus: int = 0) -> Result:
        if len(set(by_face)) == 1:
            self.steps.append(Step(label, result=f"no roll needed: {by_face[0]}"))
            return by_face[0]
        die = Pool(1, len(by_face))
        face, faces = self._source(Ask(label, die, bonus=bonus, needs_the_face=True))
        result = by_face[face - 1]
        total = face + bonus
        self.steps.append(
            Step(label, str(Dice((die,), bonus)), (faces,), total, "" if result == total else str(result))
        )
        return result

    def contest(self, contest: Contest) -> bool:
        wins, ways = contest.wins()
        if wins in (0, ways):
            verdict = "success" if wins else "failure"
            self.steps.append(
                Step(contest.label, result=f"no roll needed: {verdict}", good=bool(wins), verdict=verdict)
            )
            return bool(wins)
        die, label = Pool(1, contest.sides), self.whose + contest.label
        face, own = self._source(Ask(label, die, bonus=contest.bonus))
        defence = Ask(contest.defence, die, bonus=contest.against)
        thrown = [self._source(defence) for _ in range(2 if contest.edge else 1)]
        faces, shown = [each.total for each in thrown], tuple(face for each in thrown for face in each.faces)
        mine, theirs = face + contest.bonus, (max if contest.edge > 0 else min)(faces) + contest.against
        kept = "" if not contest.edge else "advantage" if contest.edge > 0 else "disadvantage"
        won = mine >= theirs if contest.wins_ties else mine > theirs
        verdict = "success" if won else "failure"
        self.steps += [
            Step(label, str(Dice((die,), contest.bonus)), (own,), mine),
            Step(contest.defence, str(Dice((die,), contest.against)), (shown,), theirs, kept),
            Step(label, result=f"{mine} against {theirs}: {verdict}", good=won, verdict=verdict),
        ]
        return won

    def roll(self, label: str, dice: Dice) -> Amount:
        total = self.total(label, dice)
        if not dice.pools:
            return Amount(dice)
        self._totals.append(total)
        return Amount(dice, len(self._totals))

    def total(self, label: str, dice: Dice) -> int:
        """Throws the dice and writes them down. Their total can be below 0."""
        throws = [throw(self._source, Ask(label, pool, dice, is_own=self.own_dice)) for pool in dice.checked().pools]
        total = dice.flat + sum(each.total for each in throws)
        if dice:
            written, faces = str(dice) if dice.pools else "", tuple(each.faces for each in throws)
            self.steps.append(Step(label, written, faces, total, can_be_shared=not self.own_dice))
        return total

    def marks_met(self, mine: Amount, theirs: Amount, marks: Callable[[Points], Sequence[Points]]) -> int:
        require_separate(mine, theirs)
        my_total, their_total = (self._value(each, []) for each in (mine, theirs))
        return sum(bool(my_total >= mark) for mark in marks(their_total))

    def holds(self, test: Points) -> bool:
        return bool(test)

    def note(self, text: str) -> None:
        self.steps.append(Step(self.whose + text))

    def work_out(self, amount: Amount) -> int:
        """Returns an amount's total, and adds a line of working for each thing that changes it."""
        return self._value(amount, self.steps)

    def together(self, parts: Sequence[int]) -> Step:
        return Step(self.whose + TOGETHER, result=f"{' + '.join(map(str, parts))} = {sum(parts)}", is_a_sum=True)

    def _value(self, amount: Amount, working: list[Step]) -> int:
        if amount.parts:
            parts = [self._value(part, working) for part in amount.parts]
            total = sum(parts)
            working.append(self.together(parts))
        else:
            total = max(self._totals[amount.roll - 1] if amount.rolls else amount.dice.flat, 0)
        for adjustment in amount.adjustments:
            before, total = total, int(adjustment.of(total))
            if total != before:
                working.append(Step(self.whose + adjustment.why, result=f"{before} → {total}"))
        return total
