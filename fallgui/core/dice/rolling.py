"""The table that throws dice for a rule and writes down the working."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fallgui.core.dice.amount import Amount, Points, require_separate
from fallgui.core.dice.checks import FAIL, NO_ROLL, PASS, AnyCheck, Check, Contest, GradedCheck
from fallgui.core.dice.pools import D20, MOST_DICE, Dice, Pool
from fallgui.core.dice.sources import Ask, DiceSource, Verdicts, throw
from fallgui.core.dice.table import DiceTable, Result

TOGETHER = "Together"  # the label of a step that only adds others up
RULED = "as the GM says"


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
    dc_words: str = ""  # for a check whose rule names its DC


def _needs(check: Check) -> str:
    return f"{'on' if check.hazard else 'needs'} {check.dc} or {'less' if check.under else 'more'}"


def _verdict(check: Check, passed: bool) -> tuple[str, bool]:
    if check.hazard:
        return ("yes" if passed else "no"), not passed
    return ("success" if passed else "failure"), passed


class Rolling(DiceTable):
    def __init__(self, source: DiceSource, verdicts: Verdicts | None = None) -> None:
        self._source, self._verdicts = source, verdicts or (lambda label, possible: None)
        self._totals: list[int] = []  # of each amount that has been rolled
        self.steps: list[Step] = []
        self.whose = ""

    def attempt(self, check: Check) -> bool:
        label = self.whose + check.label
        foregone = self._foregone(label, check)
        if foregone is not None:
            return foregone
        if word := self._verdicts(label, (PASS, FAIL)):
            passed, step = word == PASS, Step(label, result=RULED)
        else:
            total, step = self._throw_check(label, check, check.added)
            passed, step = check.met_by(total), step._replace(result=_needs(check))
        self._conclude(step, *_verdict(check, passed), check.dc_words)
        return passed

    def degree(self, check: GradedCheck) -> int:
        label, words = self.whose + check.label, [each.verdict for each in check.degrees]
        if 1 in (chances := check.chances()):
            place, step = chances.index(1), Step(label, result=NO_ROLL)
        elif word := self._verdicts(label, list(dict.fromkeys(filter(None, words)))):
            place, step = words.index(word), Step(label, result=RULED)
        else:
            total, step = self._throw_check(label, check)
            place, step = check.place_of(total), step._replace(result=check.dc_words)
        self._conclude(step, check.degrees[place].name, check.degrees[place].good, check.dc_words)
        return place

    def _conclude(self, step: Step, verdict: str, good: bool, dc_words: str = "") -> None:
        result = f"{step.result}: {verdict}" if step.result else verdict
        self.steps.append(step._replace(result=result, good=good, verdict=verdict, dc_words=dc_words))

    def count(self, label: str, dice: Dice) -> int:
        return max(self.total(label, dice, own=True) if dice.pools else dice.flat, 0)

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
        self._conclude(Step(label, result=check.excuse), *_verdict(check, bool(chance)), check.dc_words)
        return bool(chance)

    def _throw_check(self, label: str, check: AnyCheck, added: tuple[Pool, ...] = ()) -> tuple[int, Step]:
        """Returns what the dice come to without the bonus, and the start of their line of working."""
        # A total that a player calls out would have the added dice in it already.
        ask = Ask(label, D20, bonus=None if added else check.bonus, needs_the_face=isinstance(check, GradedCheck))
        pools = enumerate(check.pools)
        own = [throw(self._source, ask._replace(pool=pool).numbered(n, len(check.pools))) for n, pool in pools]
        more = [throw(self._source, Ask(f"{label}, added dice", pool)) for pool in added]
        total, bonus = max(each.total for each in own) + sum(each.total for each in more), check.bonus or 0
        rest = str(Dice(added, bonus)) if added or bonus else ""
        dice = f"{check.dice}{'' if rest[:1] in '-' else '+'}{rest}"
        return total, Step(label, dice, tuple(each.faces for each in (*own, *more)), total + bonus)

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
            self._conclude(Step(contest.label, result=NO_ROLL), "success" if wins else "failure", bool(wins))
            return bool(wins)
        label = self.whose + contest.label
        if word := self._verdicts(label, (PASS, FAIL)):
            won, said = word == PASS, RULED
        else:
            mine = self._one_side(label, contest.sides, contest.bonus, contest.own_edge)
            theirs = self._one_side(contest.defence, contest.sides, contest.against, contest.edge)
            won, said = mine >= theirs if contest.wins_ties else mine > theirs, f"{mine} against {theirs}"
        self._conclude(Step(label, result=said), "success" if won else "failure", won)
        return won

    def _one_side(self, label: str, sides: int, bonus: int, edge: int) -> int:
        die = Pool(1, sides)
        thrown = [self._source(Ask(label, die, bonus=bonus)) for _ in range(2 if edge else 1)]
        total = (max if edge > 0 else min)(each.total for each in thrown) + bonus
        shown, kept = tuple(face for each in thrown for face in each.faces), "advantage" if edge > 0 else "disadvantage"
        self.steps.append(Step(label, str(Dice((die,), bonus)), (shown,), total, kept if edge else ""))
        return total

    def roll(self, label: str, dice: Dice, *, own: bool = False) -> Amount:
        total = self.total(label, dice, own=own)
        if not dice.pools:
            return Amount(dice)
        self._totals.append(total)
        return Amount(dice, len(self._totals))

    def total(self, label: str, dice: Dice, *, own: bool = False) -> int:
        """Throws the dice and writes them down. Their total can be below 0."""
        throws = [throw(self._source, Ask(label, pool, dice, is_own=own)) for pool in dice.checked().pools]
        total = dice.flat + sum(each.total for each in throws)
        if dice:
            written, faces = str(dice) if dice.pools else "", tuple(each.faces for each in throws)
            self.steps.append(Step(label, written, faces, total, can_be_shared=not own))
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
