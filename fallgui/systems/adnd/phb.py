"""The AD&D Players Handbook: 1d6 for every 10 ft."""

from fallgui.core.dice import Steps, d
from fallgui.core.rules import Example, Notes
from fallgui.systems.adnd.creature import DOWN_AND_DEAD, WHY_MINUS_TEN, Creature
from fallgui.systems.shared import by_the_step
from fallgui.systems.shared.by_the_step import ByTheStep

NOTES = Notes(
    source="E. Gary Gygax, AD&D Players Handbook. Steven Winter shows that it is the kinetic-energy rule in "
    "Dragon #88, and Scott D. Hoffrage defends it in Dragon #72.",
    rule=(
        "Roll 1d6 for each full 10 ft fallen, up to 20d6 at 200 ft. There is no save.",
        DOWN_AND_DEAD,
    ),
    rulings=(by_the_step.WHOLE_TENS,),
    examples=(Example("The 200 ft maximum", {"height": "200"}),),
    basis=(WHY_MINUS_TEN,),
)
SYSTEM = ByTheStep(
    id="phb",
    title="AD&D Players Handbook",
    tab="AD&D",
    creature=Creature,
    steps=Steps(d(1, 6), step=10, cap=20),
    notes=NOTES,
)
