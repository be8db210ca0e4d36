"""A roll's result as it is shown: the dice that everyone took, who goes down, and a line for each creature."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fallgui.core.creatures.harm import DEAD, DOWN
from fallgui.core.dice import Step
from fallgui.core.inputs import Input, Switch
from fallgui.play.rolls.group_roll import GroupRoll
from fallgui.report import words, working
from fallgui.report.group import who
from fallgui.report.tracks import TrackChange, track_changes

MOST_LINES = 24
ALWAYS_IN_SIGHT = 6  # lines. With more, those who go down come first.
MOST_SHARED = 6
MOST_NAMED = 12


class ResultLine(NamedTuple):
    part: int  # its place among those who rolled, or that of whoever landed on it
    role: str
    name: str
    damage: int
    nonlethal: int
    tracks: list[TrackChange]
    conditions: dict[str, str]  # the words for each, by its name
    checks: tuple[Step, ...]  # its own, which the GM can overrule
    steps: tuple[Step, ...]  # the whole working; a creature that is landed on shares the faller's
    reasons: str  # in brief, what else is particular to this creature
    offers: dict[Input, bool]  # the choices that are made after a roll, such as Soak, and whether it has made each

    @property
    def in_words(self) -> str:
        checks = (f"{step.title}: {step.verdict}" for step in self.checks)
        harm = working.damage_text(self.damage, self.nonlethal), *(each.text for each in self.tracks)
        return f"{self.name}: {', '.join((*checks, *harm, *self.conditions.values()))}"


class RollResult(NamedTuple):
    dice: list[Step]
    lines: list[ResultLine]
    fallen: dict[str, str]  # who goes down, and who dies
    facts: list[str]
    notes: list[str]


def order_of(roll: GroupRoll) -> list[int]:
    """Returns the participants to list. It is worked out once for a roll, so that no row moves under the pointer."""
    parts = range(len(roll.rolls))
    if len(parts) <= ALWAYS_IN_SIGHT:
        return list(parts)
    stays_up = [all(DOWN.name not in each.conditions for each in own.injuries.values()) for own in roll.rolls]
    return sorted(parts, key=stays_up.__getitem__)[:MOST_LINES]


def result_of(roll: GroupRoll, order: Sequence[int]) -> RollResult:
    dice = _common_dice(roll, order)
    lines = [line for index in order for line in _lines(roll, index, dice)]
    more = f"{len(roll.rolls) - len(order):,} more are in the log." if len(roll.rolls) > len(order) else ""
    facts = working.fact_lines(roll.rolls[0], roll.system.scale, roll.units)
    return RollResult(dice, lines, _fallen(roll), facts, [note for note in (more, roll.caveat) if note])


def _lines(roll: GroupRoll, index: int, dice: Sequence[Step]) -> Iterator[ResultLine]:
    sheet, own, values = roll.system.sheet, roll.rolls[index], roll.parts[index].values
    steps, offered = (
        (*_unexplained(roll, index), *own.steps),
        [each for each in roll.changeable(index) if each.after_the_roll],
    )
    particular = (step for step in steps if step not in dice and not (step.is_a_sum or step.key))
    reasons = " · ".join(map(working.step_in_brief, particular))
    for place, (role, (name, injury)) in enumerate(zip(own.injuries, roll.named_injuries(index), strict=True)):
        checks = roll.checks(index, role)
        offers = {each: values[each.name] for each in offered if injury.damage and not place}
        yield ResultLine(
            index, role, words.isolated(name), injury.damage, injury.nonlethal, track_changes(sheet, injury),
            working.conditions(sheet, injury), checks, () if place else steps, "" if place else reasons, offers,
        )  # fmt: skip


def _fallen(roll: GroupRoll) -> dict[str, str]:
    names: dict[str, list[str]] = {DEAD.name: [], DOWN.name: []}
    for name, injury in (each for index in range(len(roll.rolls)) for each in roll.named_injuries(index)):
        if DOWN.name in injury.conditions:
            names[DEAD.name if injury.conditions >= DEAD else DOWN.name].append(words.isolated(name))
    return {result: who(some, MOST_NAMED) for result, some in names.items() if some}


def _common_dice(roll: GroupRoll, order: Sequence[int]) -> list[Step]:
    """Returns the damage rolls that several creatures shared, or those of a creature that rolled alone."""
    steps = (step for index in order for step in roll.rolls[index].steps)
    rolled, is_alone = Counter(step for step in steps if step.dice and not step.result), len(roll.rolls) == 1
    common = (step for step in rolled if is_alone or (roll.tray.shared and step.can_be_shared and rolled[step] > 1))
    return [step for step in common if step.total is not None][:MOST_SHARED]


def _unexplained(roll: GroupRoll, index: int) -> list[Step]:
    """Returns extra steps that name the choices and defences that a creature's working does not explain.

    They are needed because something that shortens a fall, such as Feather Fall, leaves no step of its own.
    """
    has_reasons = any(step.result for step in roll.rolls[index].steps)

    def is_unsaid(declared: Input) -> bool:
        if has_reasons:
            return (
                declared.is_choice
                and declared.is_personal
                and isinstance(declared, Switch)
                and not declared.after_the_roll
            )
        return declared.is_choice or (
            declared.is_personal and (declared.for_the_fall or declared.is_own) and bool(declared.badge)
        )

    return list(map(Step, roll.settings(index, is_unsaid)))
