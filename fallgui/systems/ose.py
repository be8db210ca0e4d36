"""Old-School Essentials: 1d6 for every 10 ft, with no cap."""

from fallgui.core.dice import Steps, d
from fallgui.core.hazards.stages import Published
from fallgui.core.rules import Game, Notes
from fallgui.systems.shared import by_the_step
from fallgui.systems.shared.by_the_step import ByTheStep
from fallgui.systems.shared.saving_throws import DEATH, PETRIFICATION, SavingThrowHazards, WithSavingThrows

FALLING_BLOCK = {"height": "0 ft", "avoid": "14", "extra": "1d10", "extra_type": "bludgeoning"}


class Creature(WithSavingThrows):
    stops_at_zero = True

    def dead_at(self) -> int:
        return 0


class OseHazards(SavingThrowHazards):
    library = (Published("falling-block", "Falling block", FALLING_BLOCK),)
    library_source = "Necrotic Gnome, the Old-School Essentials System Reference Document."


NOTES = Notes(
    source="Necrotic Gnome, the Old-School Essentials System Reference Document.",
    basis=(
        "Not checked against the book. It was checked against a Portuguese translation of the SRD, pedroleone's "
        "ose-srd, which prints 3 m for 10 ft.",
    ),
    rule=("Roll 1d6 for each full 10 ft fallen. There is no cap.", "At 0 HP the faller is dead."),
    rulings=(by_the_step.WHOLE_TENS, "The rule speaks of a hard surface, and gives no figure for any other."),
)
SYSTEM = ByTheStep(
    id="ose",
    title="Old-School Essentials",
    tab="OSE",
    creature=Creature,
    steps=Steps(d(1, 6), step=10),
    notes=NOTES,
)
GAME = Game(
    SYSTEM,
    other_names=("B/X", "OSE", "Basic and Expert D&D", "Moldvay"),
    hazards=OseHazards(),
    essentials=(DEATH.figure, PETRIFICATION.figure),
    usual={"hp": 14, "max_hp": 14},
)
