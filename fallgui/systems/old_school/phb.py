"""The AD&D Players Handbook: 1d6 for every 10 ft."""

from fallgui.core.dice import Dice, d
from fallgui.core.dice_table import DiceTable
from fallgui.core.notes import Answer, Example, Notes
from fallgui.core.outcome import Harm, Outcome
from fallgui.core.system import System, by_height
from fallgui.systems import shared


def plan(fall: shared.FallInputs) -> Dice:
    return d(min(fall.height // 10, 20))


def resolve(dice: Dice, table: DiceTable) -> Outcome:
    return {"faller": Harm(table.roll("Damage", dice))}


NOTES = Notes(
    source="E. Gary Gygax, AD&D Players Handbook. Steven Winter shows that it is the kinetic-energy rule in "
    "Dragon #88, and Scott D. Hoffrage defends it in Dragon #72.",
    rule=(
        "Roll 1d6 for each full 10 ft fallen, up to 20d6 at 200 ft. There is no save.",
        shared.DOWN_AND_DEAD,
    ),
    rulings=(shared.WHOLE_TENS, shared.MINUS_TEN),
    examples=(Example("The 200 ft maximum", {"height": "200"}),),
)

SYSTEM = System(
    id="phb",
    title="AD&D Players Handbook",
    tab="AD&D",
    game="AD&D and old-school",
    inputs=shared.FallInputs,
    plan=plan,
    resolve=resolve,
    victims=shared.old_school_faller,
    answer=lambda fall: Answer(plan(fall)),
    axis=by_height(cap=200),
    notes=NOTES,
)
