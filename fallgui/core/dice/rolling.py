"""The table that throws dice for a rule and writes down the working."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from fallgui.core.dice.amount import Amount, Points, require_separate
from fallgui.core.dice.checks import FAILED_OR_MADE, NO_ROLL, AnyCheck, Check, Contest, Degree, GradedCheck
from fallgui.core.dice.pools import D20, MOST_DICE, Dice, Pool
from fallgui.core.dice.said import Said
from fallgui.core.dice.sources import Ask, DiceSource, Verdicts, throw
from fallgui.core.dice.table import DiceTable, Result

TOGETHER = "Together"  # the label of a step that only adds others up
RULED = "as the GM says"

Faces = tuple[tuple[int, ...], ...]  # pool by pool


class Step(NamedTuple):
    """One line of working."""

    label: str
    dice: str = ""
    faces: Faces = ()
    total: int | None = None
    result: str = ""
    good: bool | None = None  # for a check, whether it went the creature's way
    verdict: str = ""  # for a check, the last word of its result
    is_a_sum: bool = False  # it only adds other steps up
    can_be_shared: bool = False  # it is damage that one roll for all throws once
    # For a check that the GM can overrule:
    key: str = ""  # which it is among its creature's
    title: str = ""  # its label in brief, with any DC
    degrees: tuple[Degree, ...] = ()
    is_ruled: bool = False

    @property
    def place(self) -> int:
        return [each.name for each in self.degrees].index(self.verdict)


def _needs(check: Check) -> str:
    return f"{'on' if check.hazard else 'needs'} {check.dc} or {'less' if check.under else 'more'}"


def title_of(check: AnyCheck) -> str:
    return f"{check.brief or check.label} {check.dc_words}".strip()


def place_of_total(check: AnyCheck, total: int) -> int:
    """Returns the place of the result that a total gives, which has the bonus and any added dice in it."""
    shown = total - (check.bonus or 0)
    if isinstance(check, Check):
        return int(check.met_by(shown))
    # A player's bonus may differ from the sheet's, and a total beyond the die counts as its nearest face.
    return check.place_of(min(max(shown, check.pools[0].least), max(pool.most for pool in check.pools)))


class Rolling(DiceTable):
    def __init__(
        self, source: DiceSource, verdicts: Verdicts | None = None, said: Mapping[str, Said] | None = None
    ) -> None:
        self._source, self._verdicts, self._said = source, verdicts or (lambda label, possible: None), said or {}
        self._totals: list[int] = []  # of each amount that has been rolled
        self._checks: Counter[str] = Counter()
        self.steps: list[Step] = []
        self.whose = ""

    def attempt(self, check: Check) -> bool:
        foregone = int(chance) if (chance := check.chance()) in (0, 1) else None
        return bool(self._check(check, foregone, check.excuse, _needs(check), check.added))

    def degree(self, check: GradedCheck) -> int:
        return self._check(
            check, chances.index(1) if 1 in (chances := check.chances()) else None, NO_ROLL, check.dc_words
        )

    def _check(
        self, check: AnyCheck, foregone: int | None, excuse: str, needs: str, added: tuple[Pool, ...] = ()
    ) -> int:
        """Settles a check by the GM's word, or because it can go only one way, or else by its dice."""
        step = self._begin(check.label, self.whose + title_of(check), check.degrees)
        if (said := self._said.get(step.key)) and said.place is None:
            return self._conclude(step._replace(total=said.total), needs, place_of_total(check, said.total))
        if (place := self._ruled(step, may_be_scripted=foregone is None)) is not None:
            return self._conclude(step._replace(is_ruled=True), RULED, place)
        if foregone is not None:
            return self._conclude(step, excuse, foregone)
        total, dice, faces = self._throw_check(step.label, check, added)
        return self._conclude(step._replace(dice=dice, faces=faces, total=total), needs, place_of_total(check, total))

    def _begin(self, label: str, title: str, degrees: tuple[Degree, ...]) -> Step:
        label = self.whose + label
        self._checks[label] += 1
        key = label if self._checks[label] == 1 else f"{label} {self._checks[label]}"
        return Step(label, key=key, title=title, degrees=degrees)

    def _ruled(self, step: Step, *, may_be_scripted: bool) -> int | None:
        if (said := self._said.get(step.key)) and said.place is not None:
            return min(said.place, len(step.degrees) - 1)
        words = [each.verdict for each in step.degrees]
        word = self._verdicts(step.label, list(dict.fromkeys(filter(None, words)))) if may_be_scripted else None
        return words.index(word) if word else None

    def _conclude(self, step: Step, why: str, place: int) -> int:
        name, _, good = step.degrees[place]
        self.steps.append(step._replace(result=f"{why}: {name}" if why else name, good=good, verdict=name))
        return place

    def count(self, label: str, dice: Dice) -> int:
        return max(self.total(label, dice, own=True) if dice.pools else dice.flat, 0)

    def successes(self, check: Check, tries: int, useful: int) -> int:
        if (chance := check.chance()) in (0, 1):
            name, _, good = check.degrees[int(chance)]
            self.steps.append(Step(check.label, result=f"{check.excuse}: {name}", good=good, verdict=name))
            return min(tries, useful) if chance else 0
        totals = tuple(self._throw_check(check.label, check)[0] - (check.bonus or 0) for _ in range(tries))
        made = sum(map(check.met_by, totals))
        faces = (totals,) if tries <= MOST_DICE else ()
        result = f"each {_needs(check)}: {made:,} of {tries:,} succeed"
        self.steps.append(Step(check.label, f"{tries:,} × {check.dice}", faces, result=result))
        return min(made, useful)

    def _throw_check(self, label: str, check: AnyCheck, added: tuple[Pool, ...] = ()) -> tuple[int, str, Faces]:
        """Returns the total with the bonus, the dice in writing, and their faces."""
        # A total that a player calls out would have the added dice in it already.
        ask = Ask(label, D20, bonus=None if added else check.bonus, needs_the_face=isinstance(check, GradedCheck))
        pools = enumerate(check.pools)
        own = [throw(self._source, ask._replace(pool=pool).numbered(n, len(check.pools))) for n, pool in pools]
        more = [throw(self._source, Ask(f"{label}, added dice", pool)) for pool in added]
        total, bonus = max(each.total for each in own) + sum(each.total for each in more), check.bonus or 0
        rest = str(Dice(added, bonus)) if added or bonus else ""
        dice = f"{check.dice}{'' if rest[:1] in '-' else '+'}{rest}"
        return total + bonus, dice, tuple(each.faces for each in (*own, *more))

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
        (wins, ways), step = contest.wins(), self._begin(contest.label, self.whose + contest.label, FAILED_OR_MADE)
        if (place := self._ruled(step, may_be_scripted=0 < wins < ways)) is not None:
            return bool(self._conclude(step._replace(is_ruled=True), RULED, place))
        if wins in (0, ways):
            return bool(self._conclude(step, NO_ROLL, wins == ways))
        mine = self._one_side(step.label, contest.sides, contest.bonus, contest.own_edge)
        theirs = self._one_side(contest.defence, contest.sides, contest.against, contest.edge)
        return bool(
            self._conclude(step, f"{mine} against {theirs}", mine >= theirs if contest.wins_ties else mine > theirs)
        )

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
