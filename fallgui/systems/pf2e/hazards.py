"""Hazards in Pathfinder 2e: Grab an Edge at the rim, basic saves, and two pits."""

from fallgui.core.hazards.rules import HazardRules
from fallgui.core.hazards.stages import Published
from fallgui.systems.shared.hazard_saves import FORTITUDE, REFLEX

LIBRARY = (
    Published("hidden-pit", "Hidden pit", {"height": "20 ft", "avoid": "15", "notice": "DC 18 Perception"}),
    Published("drowning-pit", "Drowning pit", {"height": "30 ft", "avoid": "15", "surface": "water", "depth": "5 ft"}),
)


class Pathfinder2eHazards(HazardRules):
    dodge, endure = REFLEX, FORTITUDE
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
