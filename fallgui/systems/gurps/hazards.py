"""Hazards in GURPS: 3d6 at or under a number, and armour against each extra."""

from typing import Any

from fallgui.core.dice.amount import Amount
from fallgui.core.dice.pools import THREE_D6, Dice
from fallgui.systems.gurps import falling
from fallgui.systems.shared.conditions import PRONE
from fallgui.systems.shared.hazard_saves import RollUnderHazards, number_to_roll, save_against
from fallgui.systems.shared.inputs import score

DX = score("DX", "dex", "Dexterity, for the roll to stay up in a slam, or to avoid a hazard.")


class GurpsHazards(RollUnderHazards):
    dice, usual, naturals = THREE_D6, 10, True
    dodge, endure = save_against("DX", DX, usual), save_against("HT", falling.HT, usual)
    dc = number_to_roll((3, 18), "It is what 3d must show at most, for a score of 10. So 8 is a roll at −2.")
    prone = PRONE
    rolling = f"A save is 3d at or under DX or HT, with the hazard's modifier. {falling.NATURALS}"
    rulings = ("Armour works against each piercing or bludgeoning extra as it does against the fall.",)

    def reduced(self, damage: Amount, damage_type: str, fall: Any) -> Amount:
        return falling.armoured(damage, fall.dr)

    def dice_words(self, dice: Dice) -> str:
        return falling.written(dice)
