"""Saving throws by category, each with a target for the d20."""

from dataclasses import replace

from fallgui.core.creatures.creature import Shorthand
from fallgui.core.creatures.saves import Test
from fallgui.core.declared import figure, if_asked
from fallgui.core.inputs import Number, SheetPart
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.attacks import Armoured
from fallgui.systems.shared.hazard_saves import NeedsHazards, margin

USUAL = 14


def _target(against: str) -> Number:
    help = f"What the d20 must show to save against {against}."
    figure = f"{against}_save"
    return shared.on_sheet(f"Save vs. {against}", figure, USUAL, 1, 30, help, slider=(1, 20), part=SheetPart.BONUSES)


DEATH, PETRIFICATION = _target("death"), _target("petrification")
AGAINST_POISON = Test("Poison", "death_save", usual=USUAL, sign=-1)
AGAINST_PETRIFICATION = Test("Petrification", "petrification_save", needs_to_move=True, usual=USUAL, sign=-1)


class WithSavingThrows(Armoured):
    death_save: int = figure(DEATH, when=if_asked)
    petrification_save: int = figure(PETRIFICATION, when=if_asked)

    @classmethod
    def shorthands(cls) -> dict[str, Shorthand]:
        return {
            "petrification_bonus": margin(AGAINST_PETRIFICATION, PETRIFICATION),
            "poison_bonus": margin(AGAINST_POISON, DEATH),
        }


class SavingThrowHazards(NeedsHazards):
    dodge, endure = AGAINST_PETRIFICATION, AGAINST_POISON
    dc = replace(NeedsHazards.dc, help="It is what the d20 must show, for a save of 14. So 16 is a save at −2.")
    rolling = (
        "A save is a d20 at or over the creature's own target. What a hazard needs is for a target of 14, so one that "
        "needs 16 is a save at −2. Dodging is a save against petrification, and poison is one against death."
    )
