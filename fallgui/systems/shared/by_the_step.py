"""What the games share that roll dice for each step of a fall, against hit points."""

from collections.abc import Callable
from typing import Any, ClassVar

from fallgui.core.creatures.harm import FALLER, Harm, Outcome
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.pools import Dice
from fallgui.core.dice.steps import Steps
from fallgui.core.dice.table import DiceTable
from fallgui.core.numbers import Exact
from fallgui.core.rules.axis import by_height
from fallgui.core.rules.notes import Answer
from fallgui.core.rules.system import System
from fallgui.systems.shared.hit_points import FallInputs

WHOLE_TENS = "A part of 10 ft does not count."


class Inputs(FallInputs):
    """The inputs of a fall with dice for each step. Each system has a subclass that sets `steps`."""

    steps: ClassVar[Steps]

    def dice_for(self, feet: Exact) -> Dice:
        """Returns the dice for a fall of that many feet. A house rule overrides this method."""
        return self.steps.dice_for(feet)


def dice(fall: Inputs) -> Dice:
    return fall.dice_for(fall.fallen)


def just_roll(dice: Dice, table: DiceTable) -> Outcome:
    return {FALLER: Harm(table.roll("Damage", dice))}


def system(*, inputs: type[Inputs], faller: Callable[[Any], Victim] | None = None, **more: Any) -> System:
    """Builds a system that rolls the dice and deals that much damage to the faller, unless `more` says otherwise."""
    usual: dict[str, Any] = {
        "plan": dice,
        "resolve": just_roll,
        "answer": lambda fall: Answer(dice(fall)),
        "axis": by_height(),
        "only_grows": True,
    }
    if faller:
        usual["victims"] = lambda fall: {FALLER: faller(fall)}
    return System(inputs=inputs, steps=inputs.steps, **(usual | more))
