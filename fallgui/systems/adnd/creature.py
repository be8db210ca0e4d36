"""What the old-school rules share: death at −10 HP, and the words for their common rulings."""

from fallgui.core.creatures.harm import FALLER
from fallgui.core.creatures.victim import Victim
from fallgui.systems.shared import hit_points
from fallgui.systems.shared.hit_points import FallInputs

MINUS_TEN = "A creature is dead at −10 HP or below."
WHY_MINUS_TEN = "Death at −10 HP is our ruling, which fits both of Parker's examples."
DOWN_AND_DEAD = "At 0 HP the faller is down, and at −10 HP dead."


def faller(fall: FallInputs) -> dict[str, Victim]:
    return {FALLER: Victim(hit_points.body(fall), hit_points.dead_at_minus_ten)}
