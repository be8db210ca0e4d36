"""Saving throws by category, each with a target for the d20."""

from fallgui.core.creatures.creature import Test
from fallgui.core.declared import figure, if_asked, own
from fallgui.core.hazards.rules import HazardRules
from fallgui.core.inputs import Number, SheetPart
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.hazard_saves import margin, modifier_words, number_to_roll
from fallgui.systems.shared.hit_points import D20Creature

USUAL = 14


def _target(against: str) -> Number:
    help = f"What the d20 must show to save against {against}."
    figure = f"{against}_save"
    return shared.on_sheet(f"Save vs. {against}", figure, USUAL, 1, 30, help, slider=(1, 20), part=SheetPart.BONUSES)


DEATH, PETRIFICATION = _target("death"), _target("petrification")


class WithSavingThrows(D20Creature):
    death_save: int = figure(DEATH, when=if_asked)
    petrification_save: int = figure(PETRIFICATION, when=if_asked)
    petrification_bonus: int = own(margin("Petrification", PETRIFICATION, USUAL, lower_is_better=True))
    poison_bonus: int = own(margin("Poison", DEATH, USUAL, lower_is_better=True))


class SavingThrowHazards(HazardRules):
    dodge, endure = Test("Petrification", "petrification_bonus", needs_to_move=True), Test("Poison", "poison_bonus")
    dc = number_to_roll((2, 20), "It is what the d20 must show, for a save of 14. So 16 is a save at −2.")
    rolling = (
        "A save is a d20 at or over the creature's own target, with the hazard's modifier. Dodging is a save against "
        "petrification, and poison is one against death."
    )

    def dc_words(self, dc: int) -> str:
        return modifier_words(USUAL - dc)
