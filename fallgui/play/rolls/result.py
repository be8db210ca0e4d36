"""A roll's result as it is shown: the dice that everyone took, and a line for each creature."""

from collections import Counter
from typing import NamedTuple

from fallgui.core.dice import Step
from fallgui.core.inputs import Input, Switch
from fallgui.play.rolls.group_roll import GroupRoll
from fallgui.report import words, working
from fallgui.report.tracks import TrackChange, track_changes

MOST_LINES = 24
MOST_SHARED = 4


class ResultLine(NamedTuple):
    name: str
    damage: int
    nonlethal: int
    tracks: list[TrackChange]
    conditions: dict[str, str]  # the words for each, by its name
    steps: tuple[Step, ...]  # the whole working; a creature that is landed on shares the faller's
    reasons: str  # in brief, what is particular to this creature
    part: int | None  # its place among those who rolled, unless it was landed on


class RollResult(NamedTuple):
    dice: list[Step]
    lines: list[ResultLine]
    facts: list[str]
    notes: list[str]


def result_of(roll: GroupRoll) -> RollResult:
    sheet, dice, lines = roll.system.sheet, _common_dice(roll), []
    for index, own in enumerate(roll.rolls[:MOST_LINES]):
        steps = (*_unexplained(roll, index), *own.steps)
        particular = (step for step in steps if step not in dice and not step.is_a_sum)
        reasons = " · ".join(map(working.step_in_brief, particular))
        for place, (name, injury) in enumerate(roll.named_injuries(index)):
            harm = injury.damage, injury.nonlethal, track_changes(sheet, injury), working.conditions(sheet, injury)
            rest = ((), "", None) if place else (steps, reasons, index)
            lines.append(ResultLine(words.isolated(name), *harm, *rest))
    more = f"{len(roll.rolls) - MOST_LINES:,} more are in the log." if len(roll.rolls) > MOST_LINES else ""
    facts = working.fact_lines(roll.rolls[0], roll.system.scale, roll.units)
    return RollResult(dice, lines, facts, [note for note in (more, roll.caveat) if note])


def _common_dice(roll: GroupRoll) -> list[Step]:
    """Returns the damage rolls that several creatures shared, or those of a creature that rolled alone."""
    rolled = Counter(step for each in roll.rolls[:MOST_LINES] for step in each.steps if step.dice and not step.result)
    is_alone = len(roll.rolls) == 1
    common = (
        step for step, times in rolled.items() if is_alone or (times > 1 and roll.tray.shared and step.can_be_shared)
    )
    return [step for step in common if step.total is not None][:MOST_SHARED]


def _unexplained(roll: GroupRoll, index: int) -> list[Step]:
    """Returns extra steps that name the choices and defences that a creature's working does not explain.

    They are needed because something that shortens a fall, such as Feather Fall, leaves no step of its own.
    """
    has_reasons = any(step.result for step in roll.rolls[index].steps)

    def is_unsaid(declared: Input) -> bool:
        if has_reasons:
            return declared.is_choice and declared.is_personal and isinstance(declared, Switch)
        return declared.is_choice or (declared.is_personal and declared.is_setting and declared.badge is not None)

    return list(map(Step, roll.settings(index, is_unsaid)))
