"""Hazards in Pathfinder 2e: Grab an Edge at the rim, basic saves, and two pits."""

from typing import Any

from fallgui.core.dice.amount import Amount
from fallgui.core.dice.checks import Check
from fallgui.core.dice.pools import D20
from fallgui.core.dice.table import DiceTable
from fallgui.core.hazards.inputs import NamedSave
from fallgui.core.hazards.rules import HazardRules, HazardSave, Portion
from fallgui.core.hazards.stages import Published
from fallgui.systems.dnd35.falling import FORTITUDE, REFLEX
from fallgui.systems.pf2e.falling import degree, resisted
from fallgui.systems.shared.conditions import PRONE

# The halves of the damage that a basic save leaves.
HALVES = {"critical failure": 4, "failure": 2, "success": 1, "critical success": 0}
LIBRARY = (
    Published("hidden-pit", "Hidden pit", {"height": "20 ft", "avoid": "15", "notice": "DC 18 Perception"}),
    Published("drowning-pit", "Drowning pit", {"height": "30 ft", "avoid": "15", "surface": "water", "depth": "5 ft"}),
)


def _degrees(save: HazardSave) -> tuple[str, ...]:
    """Returns the save's degree of success for each face of the d20, or a single failure if it cannot be made."""
    if save.bonus is None:
        return ("failure",)
    return tuple(degree(face, save.bonus, save.dc) for face in range(1, 21))


class Pathfinder2eHazards(HazardRules):
    dodge, endure = NamedSave("Reflex", "reflex", REFLEX), NamedSave("Fortitude", "fort", FORTITUDE)
    prone = PRONE
    rolling = (
        "Avoiding a hazard is Grab an Edge at the rim, with Reflex. An extra's save is basic: a critical success (10 "
        "over) takes none, a success half, a failure all, and a critical failure (10 under) double. A natural 20 or 1 "
        "moves any result one degree."
    )
    on_a_save = "as a basic save"
    rulings = ("Resistance comes off each piercing or bludgeoning extra, after its save.",)
    library = LIBRARY
    library_source = "Paizo, Pathfinder GM Core. The DC to Grab an Edge is our ruling."
    avoiding = "Grab an Edge"

    def check(self, save: HazardSave) -> Check:
        needs = 1 + sum("failure" in each for each in _degrees(save))
        by_total = needs + (save.bonus or 0) == save.dc  # or else a natural decides it
        return Check(save.label, D20, needs, under=False, bonus=save.bonus if by_total else None)

    def portion(self, save: HazardSave, table: DiceTable) -> Portion:
        result = table.grade(f"{save.label}, DC {save.dc}", _degrees(save), save.bonus or 0)
        return Portion(result.capitalize(), HALVES[result])

    def reduced(self, damage: Amount, damage_type: str, fall: Any) -> Amount:
        return resisted(damage, fall.resistance)
