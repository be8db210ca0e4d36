"""The AD&D Players Handbook: 1d6 for every 10 ft."""

from fallgui.core.axis import by_height
from fallgui.core.dice import Dice, d
from fallgui.core.dice_table import DiceTable
from fallgui.core.harm import FALLER, Harm, Outcome
from fallgui.core.notes import Answer, Example, Notes
from fallgui.core.numbers import Exact
from fallgui.core.steps import Steps
from fallgui.core.system import System
from fallgui.systems.hit_points import FallInputs
from fallgui.systems.old_school import common

STEPS = Steps(d(1, 6), step=10, cap=20)


class Inputs(FallInputs):
    def dice_for(self, feet: Exact) -> Dice:
        return STEPS.dice_for(feet)


def plan(fall: Inputs) -> Dice:
    return fall.dice_for(fall.height)


def resolve(dice: Dice, table: DiceTable) -> Outcome:
    return {FALLER: Harm(table.roll("Damage", dice))}


NOTES = Notes(
    source="E. Gary Gygax, AD&D Players Handbook. Steven Winter shows that it is the kinetic-energy rule in "
    "Dragon #88, and Scott D. Hoffrage defends it in Dragon #72.",
    rule=(
        "Roll 1d6 for each full 10 ft fallen, up to 20d6 at 200 ft. There is no save.",
        common.DOWN_AND_DEAD,
    ),
    rulings=(common.WHOLE_TENS,),
    examples=(Example("The 200 ft maximum", {"height": "200"}),),
    basis=(common.WHY_MINUS_TEN,),
)
SYSTEM = System(
    id="phb",
    title="AD&D Players Handbook",
    tab="AD&D",
    inputs=Inputs,
    plan=plan,
    steps=STEPS,
    only_grows=True,
    resolve=resolve,
    victims=common.faller,
    answer=lambda fall: Answer(plan(fall)),
    axis=by_height(),
    notes=NOTES,
)
