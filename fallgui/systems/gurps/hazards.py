"""Hazards in GURPS: 3d6 at or under a number, and armour against each extra."""

from typing import Any

from fallgui.core.amount import Amount
from fallgui.core.checks import Check, make_check
from fallgui.core.dice import THREE_D6, Dice
from fallgui.core.hazard import HazardRules, HazardSave
from fallgui.core.hazard_inputs import NamedSave
from fallgui.core.inputs import Number, Owner, SheetLink, SheetPart
from fallgui.systems.conditions import PRONE
from fallgui.systems.gurps import falling

AVERAGE = 10  # a hazard's number is for a creature with this score


def _roll_against(name: str, figure: str) -> NamedSave:
    link = SheetLink(lambda figures: figures[figure] - AVERAGE, lambda figures, bonus: {figure: AVERAGE + bonus})
    bonus = Number(
        f"{name} over 10", 0, -9, 20, slider=(-5, 10), signed=True, owner=Owner.SUBJECT, link=link,
        part=SheetPart.BONUSES, help=f"It adds to a hazard's number, so that 10 is a plain roll against {name}.",
    )  # fmt: skip
    return NamedSave(name, f"{name.lower()}_bonus", bonus)


class GurpsHazards(HazardRules):
    dodge, endure = _roll_against("DX", "dex"), _roll_against("HT", "con")
    dc = Number(
        "on", None, 1, 100, slider=(3, 18), unset="none",
        help="It is what 3d must show at most, for a score of 10. So 8 is a roll at −2.",
    )  # fmt: skip
    prone = PRONE
    rolling = f"A save is 3d at or under DX or HT, with the hazard's modifier. {falling.NATURALS}"
    rulings = ("Armour works against each piercing or bludgeoning extra as it does against the fall.",)

    def check(self, save: HazardSave) -> Check:
        return make_check(save.label, THREE_D6, at_most=save.dc + (save.bonus or 0), naturals=True)

    def reduced(self, damage: Amount, damage_type: str, fall: Any) -> Amount:
        return falling.armoured(damage, fall.dr)

    def save_words(self, name: str) -> str:
        return f"{name} roll"

    def dc_words(self, dc: int) -> str:
        return f"{dc - AVERAGE:+}".replace("-", "−")

    def dice_words(self, dice: Dice) -> str:
        return falling.written(dice)
