"""One roll of a rule, and what it does to each victim."""

from typing import NamedTuple

from fallgui.core.creatures.effects import Effect, Fate, Gain
from fallgui.core.creatures.harm import DEAD, DOWN, NO_MARKS, Blow, Conditions, Harm, condition_name
from fallgui.core.creatures.sheet import CreatureSheet, check_declared
from fallgui.core.creatures.track import Figures
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice import Rolling, Step
from fallgui.core.hazards.stages import Stages
from fallgui.core.rules.notes import Fact


class Injury(NamedTuple):
    """What one roll did to one victim."""

    damage: int
    nonlethal: int
    before: Figures  # the figures that it rests on
    after: Figures  # the figures that applying the roll writes: its tracks, and any conditions that last
    conditions: Conditions
    gains: tuple[Gain, ...] = ()  # from its effects, which applying the roll adds to what the creature carries


class Roll(NamedTuple):
    steps: tuple[Step, ...]
    injuries: dict[str, Injury]  # by role
    facts: tuple[Fact, ...] = ()  # what else came of it, such as a push


def injure(victim: Victim, harm: Harm, stages: Stages, table: Rolling, sheet: CreatureSheet) -> Injury:
    """Works out what one roll does to a victim: its damage, its fate and its effects.

    The extra damage is rolled here, so that the working has each stage's total before the next begins.
    """
    parts, nonlethal, marks = [table.work_out(harm.damage)], table.work_out(harm.nonlethal), harm.marks
    for rule in stages.extras:
        table.own_dice = rule.own_dice
        extra = rule.resolve(rule.plan, table)
        parts.append(table.work_out(extra.damage))
        marks |= extra.marks if parts[-1] else NO_MARKS
    if len(dealt := [part for part in parts if part]) > 1:
        table.steps.append(table.together(dealt))
    creature, damage = victim.creature, sum(parts)
    left = creature.struck(blow := Blow(damage, nonlethal, marks))
    fate, gains = Fate(victim.fate(left, blow, table)), []
    for effect in victim.effects if damage else ():
        check = effect.check(damage)
        if DEAD.name in fate.of_the_blow or (check and table.attempt(check)):
            continue
        if effect.result == DOWN and left.felled()[0]:
            table.note(f"{effect.name}: HP drop to 0")
            fate = fate._replace(if_felled=victim.fate_if_felled(left, blow, table))
            left, blow = left.felled()[1], blow.as_the_last
        elif effect.result == DEAD:
            table.note(f"{effect.name}: it dies")
        elif effect.result != DOWN:
            gains.append(_gain(effect, table))
        fate = fate.after(effect)
    conditions = harm.conditions_at(parts[0]) | stages.conditions | fate.of_the_blow | fate.gained
    check_declared(conditions, sheet.results)
    after = sheet.left_on(conditions) | sheet.written_by(creature.after(left, blow))
    # One that the game itself keeps, such as prone, is not carried twice.
    gains = [
        each for each in gains if each != Gain(each.name) or not sheet.left_on(frozenset({condition_name(each.name)}))
    ]
    return Injury(damage, nonlethal, sheet.health_of(creature), after, conditions, tuple(gains))


def _gain(effect: Effect, table: Rolling) -> Gain:
    table.own_dice = True
    amount = max(table.total(effect.name, effect.amount), 0) if effect.amount else None
    return Gain(effect.name, amount, table.grade(effect.name, effect.table) if effect.table else "")
