"""One roll of a rule, and what it does to each victim."""

from typing import NamedTuple

from fallgui.core.creatures.effects import Effect, Gain, Plight
from fallgui.core.creatures.harm import DEAD, DOWN, Conditions, Harm, condition_name
from fallgui.core.creatures.sheet import CreatureSheet, Figures
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.rolling import Rolling, Step
from fallgui.core.errors import RuleError
from fallgui.core.hazards.stages import Stages
from fallgui.core.inputs import Switch
from fallgui.core.rules.notes import Fact


class Injury(NamedTuple):
    """What one roll did to one victim."""

    damage: int
    nonlethal: int
    before: Figures  # its body's figures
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
    parts, nonlethal = [table.work_out(harm.damage)], table.work_out(harm.nonlethal)
    for stage in stages.extras:
        table.own_dice = stage.own_dice
        parts.append(table.work_out(stage.resolve(stage.plan, table)))
    if len(dealt := [part for part in parts if part]) > 1:
        table.steps.append(table.together(dealt))
    damage = sum(parts)
    hit = victim.body.hit(damage, nonlethal)
    plight, gains = Plight(victim.fate(hit, table)), []
    for effect in victim.effects if damage else ():
        check = effect.check(damage)
        if DEAD.name in plight.fate or (check and table.attempt(check)):
            continue
        if effect.result == DOWN and victim.body.felled(hit)[0]:
            table.note(f"{effect.name}: HP drop to 0")
            plight = plight._replace(if_felled=victim.fate_if_felled(hit, table))
            _, hit = victim.body.felled(hit)
        elif effect.result == DEAD:
            table.note(f"{effect.name}: it dies")
        elif effect.result != DOWN:
            gains.append(_gain(effect, table))
        plight = plight.after(effect)
    conditions = harm.conditions_at(parts[0]) | stages.conditions | plight.fate | plight.gained
    # A condition that is a count, such as dying 2, is the body's to write.
    lasting = {
        each.name: each.figure for each in sheet.conditions if isinstance(sheet.figures.get(each.figure), Switch)
    }
    after = {lasting[name]: True for name in sheet.in_order(conditions) if name in lasting} | victim.body.after(hit)
    if undeclared := after.keys() - sheet.written:
        raise RuleError(f"The rule changes {', '.join(sorted(undeclared))}, which its Game does not declare as tracks.")
    # One that the game itself keeps, such as prone, is not carried twice.
    gains = [each for each in gains if each != Gain(each.name) or condition_name(each.name) not in lasting]
    return Injury(damage, nonlethal, victim.body.figures(), after, conditions, tuple(gains))


def _gain(effect: Effect, table: Rolling) -> Gain:
    table.own_dice = True
    amount = max(table.total(effect.name, effect.amount), 0) if effect.amount else None
    return Gain(effect.name, amount, table.grade(effect.name, effect.table) if effect.table else "")
