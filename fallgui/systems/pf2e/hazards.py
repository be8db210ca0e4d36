"""Hazards in Pathfinder 2e: Grab an Edge at the rim, basic saves, and two pits."""

from dataclasses import dataclass
from typing import ClassVar

from fallgui.core.creatures.saves import Test
from fallgui.core.dice import AnyCheck
from fallgui.core.hazards.rules import HazardRules
from fallgui.core.hazards.stages import Published
from fallgui.core.hazards.usual_stages import Avoid
from fallgui.core.rules import AnyFall
from fallgui.systems.pf2e.creature import ACROBATICS, ATHLETICS, ITS_WORDS, OWN_TYPES, Creature
from fallgui.systems.shared.hazard_saves import FORTITUDE, REFLEX, WILL

LIBRARY = (
    Published("hidden-pit", "Hidden pit", {"height": "20 ft", "avoid": "15", "notice": "DC 18 Perception"}),
    Published("drowning-pit", "Drowning pit", {"height": "30 ft", "avoid": "15", "surface": "water", "depth": "5 ft"}),
)


@dataclass(frozen=True)
class GrabAnEdge(Avoid):
    def check(self, creature: Creature, label: str) -> AnyCheck:
        return creature.grab_an_edge(self.test, self.dc, label)

    @property
    def tests(self) -> tuple[Test, ...]:
        return self.test, ACROBATICS._replace(given=self.test.given)


def _rolls_reflex(fall: AnyFall) -> bool:
    return any(test.field == REFLEX.field for test in fall.tests)


class Pathfinder2eHazards(HazardRules):
    dodge, endure = REFLEX, FORTITUDE
    other_tests = (WILL, ACROBATICS, ATHLETICS)
    attacks = True
    own_types, own_words = OWN_TYPES, ITS_WORDS
    own_asks: ClassVar = {
        "evasion": _rolls_reflex,
        "improved_evasion": _rolls_reflex,
        "hands_full": lambda fall: any(isinstance(stage, GrabAnEdge) for stage in fall.hazard),
    }
    rolling = (
        "Avoiding a hazard is Grab an Edge at the rim, with Reflex or Acrobatics. With both hands full it takes a "
        "critical success. An extra's save is basic: a critical success (10 over) takes none, a success half, a "
        "failure all, and a critical failure (10 under) double. A critical hit also doubles. A natural 20 or 1 moves "
        "any result one degree."
    )
    rulings = (
        "The save comes first, then immunity, weakness and resistance. Halving rounds down, but leaves 1 as 1.",
        "Evasion makes a Reflex success critical. Improved Evasion also halves a failure, and does not double a "
        "critical one.",
    )
    library = LIBRARY
    library_source = "Paizo, Pathfinder GM Core. The DC to Grab an Edge is our ruling."

    def saved_words(self, saved: str) -> str:
        return "as a basic save" if saved == "half" else super().saved_words(saved)

    def avoiding(self, test: Test, dc: int) -> Avoid:
        return GrabAnEdge(self, test, dc, "Grab an Edge") if test.name == REFLEX.name else super().avoiding(test, dc)
