"""Saving throws by category, each with a target for the d20."""

from fallgui.core.hazards.rules import HazardRules
from fallgui.core.inputs import Number, SheetPart
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.hazard_saves import modifier_words, number_to_roll, save_against

USUAL = 14


def _target(against: str) -> Number:
    help = f"What the d20 must show to save against {against}."
    figure = f"{against}_save"
    return shared.on_sheet(f"Save vs. {against}", figure, USUAL, 1, 30, help, slider=(1, 20), part=SheetPart.BONUSES)


DEATH, PETRIFICATION = _target("death"), _target("petrification")


class SavingThrowHazards(HazardRules):
    dodge = save_against("Petrification", PETRIFICATION, USUAL, lower_is_better=True)
    endure = save_against("Poison", DEATH, USUAL, lower_is_better=True)
    dc = number_to_roll((2, 20), "It is what the d20 must show, for a save of 14. So 16 is a save at −2.")
    rolling = (
        "A save is a d20 at or over the creature's own target, with the hazard's modifier. Dodging is a save against "
        "petrification, and poison is one against death."
    )

    def dc_words(self, dc: int) -> str:
        return modifier_words(USUAL - dc)
