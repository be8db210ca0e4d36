"""What the games share that roll dice for each step of a fall, against hit points."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fallgui.core.creatures.harm import FALLER, Harm, Outcome
from fallgui.core.declared import Declared, declare
from fallgui.core.dice import Check, Dice, DiceTable
from fallgui.core.numbers import Exact
from fallgui.core.rules import Answer, AnyFall, Axis, C, Ch, Fall, S, System, by_height
from fallgui.systems.shared import inputs as shared

WHOLE_TENS = "A part of 10 ft does not count."


class FallScene(Declared):
    height: Exact = declare(shared.HEIGHT)


def dice(fall: AnyFall) -> Dice:
    return fall.steps.dice_for(fall.scene.height)


def just_roll(dice: Dice, table: DiceTable) -> Outcome:
    return {FALLER: Harm(table.roll("Damage", dice))}


class CheckForHalf(NamedTuple):
    dice: Dice
    check: Check | None
    made: str  # the word for a success, in the working


def roll_for_half(plan: CheckForHalf, table: DiceTable) -> Outcome:
    is_made = plan.check and table.attempt(plan.check)
    damage = table.roll("Damage", plan.dice.checked())
    return {FALLER: Harm(damage.share(f"{plan.made}, for half", 1, 2) if is_made else damage)}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ByTheStep(System[S, C, Ch]):
    """A system that rolls the dice of its `steps` and deals that much damage, unless it says otherwise."""

    scene: type[S] = FallScene  # type: ignore[assignment]
    plan: Callable[[Fall[S, C, Ch]], Hashable] = dice
    resolve: Callable[[Any, DiceTable], Outcome] = just_roll
    answer: Callable[[Fall[S, C, Ch]], Answer] = lambda fall: Answer(dice(fall))
    axis: Axis = field(default_factory=by_height)
    only_grows: bool = True
