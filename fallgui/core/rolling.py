"""The table that throws dice for a rule and writes down the working."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from fallgui.core.dice import D20, MOST_DICE, Dice, Pool
from fallgui.core.dice_sources import Ask, DiceSource
from fallgui.core.dice_table import Check, Contest, DiceTable, Result, Victim
from fallgui.core.notes import Fact
from fallgui.core.outcome import Amount, Body, Conditions, Harm, Outcome, Points


class Step(NamedTuple):
    """One line of working."""

    label: str
    dice: str = ""
    faces: tuple[tuple[int, ...], ...] = ()  # pool by pool
    total: int | None = None
    result: str = ""
    good: bool | None = None  # for a check, whether it went the creature's way


class Injury(NamedTuple):
    """What one roll did to one victim."""

    damage: int
    nonlethal: int
    before: Body
    after: Body
    conditions: Conditions


class Roll(NamedTuple):
    steps: tuple[Step, ...]
    injuries: dict[str, Injury]
    facts: tuple[Fact, ...] = ()  # what else came of it, such as a push


def roll(
    rule: Callable[[DiceTable], Outcome],
    victims: Mapping[str, Victim],
    source: DiceSource,
    on_a_hit: tuple[Fact, ...] = (),
) -> Roll:
    """A rule that harms nobody has missed, and then each fact of `on_a_hit` is 0."""
    table = Rolling(source)
    outcome = rule(table)
    injuries = {}
    for role, victim in victims.items():
        table.whose = f"{role.capitalize()}: " if len(victims) > 1 else ""
        injuries[role] = table.land(outcome.get(role, Harm()), victim)
    facts = on_a_hit if outcome else tuple(fact._replace(value=0) for fact in on_a_hit)
    return Roll(tuple(table.steps), injuries, facts)


def _needs(check: Check) -> str:
    return f"{'on' if check.hazard else 'needs'} {check.target} or {'less' if check.under else 'more'}"


def _verdict(check: Check, passed: bool) -> tuple[str, bool]:
    if check.hazard:
        return ("yes" if passed else "no"), not passed
    return ("success" if passed else "failure"), passed


class Rolling(DiceTable):
    def __init__(self, source: DiceSource) -> None:
        self._hand = source
        self.steps: list[Step] = []
        self.whose = ""

    def attempt(self, check: Check) -> bool:
        label = self.whose + check.label
        foregone = self._foregone(label, check)
        if foregone is not None:
            return foregone
        total, faces = self._hand(Ask(label, check.dice))
        passed = _meets(check, total)
        verdict, good = _verdict(check, passed)
        self.steps.append(Step(label, str(check.dice), (faces,), total, f"{_needs(check)}: {verdict}", good))
        return passed

    def successes(self, check: Check, tries: int, useful: int) -> int:
        foregone = self._foregone(check.label, check)
        if foregone is not None:
            return min(tries, useful) if foregone else 0
        ask = Ask(check.label, check.dice)
        totals = tuple(self._hand(ask).total for _ in range(tries))
        made = sum(_meets(check, total) for total in totals)
        faces = (totals,) if tries <= MOST_DICE else ()
        result = f"each {_needs(check)}: {made:,} of {tries:,} succeed"
        self.steps.append(Step(check.label, f"{tries:,} × {check.dice}", faces, result=result))
        return min(made, useful)

    def _foregone(self, label: str, check: Check) -> bool | None:
        """The result of a check that needs no dice, because it cannot succeed or cannot fail."""
        passed = _meets(check, check.dice.least)
        if passed != _meets(check, check.dice.most):
            return None
        verdict, good = _verdict(check, passed)
        self.steps.append(Step(label, result=f"no roll needed: {verdict}", good=good))
        return passed

    def grade(self, label: str, by_face: tuple[Result, ...]) -> Result:
        if len(set(by_face)) == 1:
            self.steps.append(Step(label, result=f"no roll needed: {by_face[0]}"))
            return by_face[0]
        die = Pool(1, len(by_face))
        face, faces = self._hand(Ask(label, die))
        self.steps.append(Step(label, str(die), (faces,), face, str(by_face[face - 1])))
        return by_face[face - 1]

    def contest(self, contest: Contest) -> bool:
        wins, ways = contest.wins()
        if wins in (0, ways):
            verdict = "success" if wins else "failure"
            self.steps.append(Step(contest.label, result=f"no roll needed: {verdict}", good=bool(wins)))
            return bool(wins)
        face = self._hand(Ask(contest.label, D20)).total
        faces = tuple(self._hand(Ask(contest.defence, D20)).total for _ in range(2 if contest.edge else 1))
        mine, theirs = face + contest.bonus, (max if contest.edge > 0 else min)(faces) + contest.against
        kept = "" if not contest.edge else "advantage" if contest.edge > 0 else "disadvantage"
        verdict = "success" if mine > theirs else "failure"
        self.steps += [
            Step(contest.label, str(Dice((D20,), contest.bonus)), ((face,),), mine),
            Step(contest.defence, str(Dice((D20,), contest.against)), (faces,), theirs, kept),
            Step(contest.label, result=f"{mine} against {theirs}: {verdict}", good=mine > theirs),
        ]
        return mine > theirs

    def roll(self, label: str, dice: Dice) -> Amount:
        total, shown = dice.checked().flat, []
        for pool in dice.pools:
            if pool.extra:
                faces = self._explode(Ask(label, Pool(1, pool.sides), dice), pool)
                subtotal = sum(faces)
            else:
                subtotal, faces = self._hand(Ask(label, pool._replace(times=1), dice))
            total += subtotal * pool.times
            shown.append(faces or (subtotal,))
        if dice:
            self.steps.append(Step(label, str(dice) if dice.pools else "", tuple(shown), total))
        return Amount(dice, total)

    def _explode(self, ask: Ask, pool: Pool) -> tuple[int, ...]:
        faces = []
        for _ in range(pool.number):
            for _ in range(pool.extra + 1):
                faces.append(self._hand(ask).total)
                if faces[-1] < pool.sides:
                    break
        return tuple(faces)

    def marks_met(self, mine: Amount, theirs: Amount, marks: Callable[[Points], Sequence[Points]]) -> int:
        return sum(bool(mine.of(mine.rolled or 0) >= mark) for mark in marks(theirs.of(theirs.rolled or 0)))

    def holds(self, test: Points) -> bool:
        return bool(test)

    def note(self, text: str) -> None:
        self.steps.append(Step(self.whose + text))

    def land(self, harm: Harm, victim: Victim) -> Injury:
        hit = victim.hit(self._work_out(harm.damage), self._work_out(harm.nonlethal))
        conditions = harm.conditions | victim.fate(hit, self)
        return Injury(hit.damage, hit.nonlethal, victim.body, victim.after(hit), conditions)

    def _work_out(self, amount: Amount) -> int:
        total = max(amount.rolled or 0, 0)
        for change in amount.changes:
            before, total = total, int(change.of(total))
            if total != before:
                self.steps.append(Step(self.whose + change.why, result=f"{before} → {total}"))
        return total


def _meets(check: Check, total: int) -> bool:
    return bool(total <= check.target if check.under else total >= check.target)
