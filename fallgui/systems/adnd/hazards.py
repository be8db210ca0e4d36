"""Hazards in the old-school games, whose sheet has one bonus for every save against them."""

from fallgui.core.creatures.saves import Test
from fallgui.core.hazards.stages import Published
from fallgui.systems.shared.hazard_saves import NeedsHazards


class OldSchoolHazards(NeedsHazards):
    dodge, endure = Test("Dex", "hazard_save", needs_to_move=True), Test("Poison", "hazard_save")
    library = (
        Published(
            "dropped-object",
            "Something dropped",
            {"height": "0 ft", "extra": "1d6", "extra_type": "bludgeoning"},
            "These rules have no falling objects. Set the dice to suit its weight.",
        ),
    )
    library_source = "A starting point of our own."

    def unknown_test(self, name: str) -> Test:
        return self.endure._replace(name=name)
