"""Hazards in GURPS: 3d6 at or under a number, and armour against each extra."""

from fallgui.core.creatures.saves import skill
from fallgui.core.dice import Dice
from fallgui.systems.gurps import falling
from fallgui.systems.gurps.creature import DX_SAVE, HT_SAVE
from fallgui.systems.shared.hazard_saves import RollUnderHazards, number_to_roll


class GurpsHazards(RollUnderHazards):
    usual_dc = 10
    dodge, endure = DX_SAVE, HT_SAVE
    other_tests = (skill("Acrobatics")._replace(usual=10),)
    dc = number_to_roll((3, 18), "It is what 3d must show at most, for a score of 10. So 8 is a roll at −2.")
    rolling = f"A save is 3d at or under DX or HT, with the hazard's modifier. {falling.NATURALS}"
    rulings = (
        "Armour works against each physical extra. For piercing or slashing, blunt trauma is 1 for each full 10.",
        "Armour also stops acid, cold, fire and lightning, with no blunt trauma.",
    )

    def dice_words(self, dice: Dice) -> str:
        return falling.written(dice)
