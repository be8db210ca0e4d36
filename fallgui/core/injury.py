"""One roll of a rule, and what it does to each victim."""

from typing import NamedTuple

from fallgui.core.creature_sheet import CreatureSheet, Figures
from fallgui.core.errors import RuleError
from fallgui.core.harm import Conditions, Harm
from fallgui.core.notes import Fact
from fallgui.core.rolling import Rolling, Step
from fallgui.core.stages import Stages
from fallgui.core.victim import Victim


class Injury(NamedTuple):
    """What one roll did to one victim."""

    damage: int
    nonlethal: int
    before: Figures  # its body's figures
    after: Figures  # the figures that applying the roll writes: its tracks, and any conditions that last
    conditions: Conditions


class Roll(NamedTuple):
    steps: tuple[Step, ...]
    injuries: dict[str, Injury]  # by role
    facts: tuple[Fact, ...] = ()  # what else came of it, such as a push


def injure(victim: Victim, harm: Harm, stages: Stages, table: Rolling, sheet: CreatureSheet) -> Injury:
    """The extra damage is rolled here, so that the working has each stage's total before the next begins."""
    parts, nonlethal = [table.work_out(harm.damage)], table.work_out(harm.nonlethal)
    for stage in stages.extras:
        table.own_dice = stage.own_dice
        parts.append(table.work_out(stage.resolve(stage.plan, table)))
    if len(dealt := [part for part in parts if part]) > 1:
        table.steps.append(table.together(dealt))
    damage = sum(parts)
    hit = victim.body.hit(damage, nonlethal)
    conditions = harm.conditions_at(parts[0]) | stages.conditions | victim.fate(hit, table)
    # A condition that is a count, such as dying 2, is the body's to write.
    after = {name: True for name in sheet.in_order(conditions) if name in sheet.lasting} | victim.body.after(hit)
    if undeclared := after.keys() - sheet.written:
        raise RuleError(f"The rule changes {', '.join(sorted(undeclared))}, which its Game does not declare as tracks.")
    return Injury(damage, nonlethal, victim.body.figures(), after, conditions)
