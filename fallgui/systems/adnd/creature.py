"""A creature in AD&D, which is dead at −10 HP, and the words for the rulings that its rules share."""

from fallgui.core.declared import figure, if_asked
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.attacks import Armoured

MINUS_TEN = "A creature is dead at −10 HP or below."
WHY_MINUS_TEN = "Death at −10 HP is our ruling, which fits both of Parker's examples."
DOWN_AND_DEAD = "At 0 HP the faller is down, and at −10 HP dead."


class Creature(Armoured):
    hazard_save: int = figure(
        shared.bonus("Hazard saves", "Its bonus on any save against a hazard.", figure="hazard_save", when=if_asked)
    )

    def dead_at(self) -> int:
        return -10
