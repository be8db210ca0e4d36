"""Hazards in GURPS: 3d6 at or under a number, and armour against each extra."""

from fallgui.core.creatures.creature import Test
from fallgui.core.dice import Dice
from fallgui.systems.gurps import falling
from fallgui.systems.shared.hazard_saves import RollUnderHazards, number_to_roll


class GurpsHazards(RollUnderHazards):
    usual = 10
    dodge, endure = Test("DX", "dx_bonus", needs_to_move=True), Test("HT", "ht_bonus")
    dc = number_to_roll((3, 18), "It is what 3d must show at most, for a score of 10. So 8 is a roll at −2.")
    rolling = f"A save is 3d at or under DX or HT, with the hazard's modifier. {falling.NATURALS}"
    rulings = ("Armour works against each piercing or bludgeoning extra as it does against the fall.",)

    def dice_words(self, dice: Dice) -> str:
        return falling.written(dice)
