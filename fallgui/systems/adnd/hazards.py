"""Hazards in the old-school games, whose sheet has one bonus for every save against them."""

from fallgui.core.hazards.inputs import NamedSave
from fallgui.core.hazards.rules import HazardRules
from fallgui.core.hazards.stages import Published
from fallgui.systems.shared import inputs as shared

SAVE_BONUS = shared.bonus("Hazard saves", "Its bonus on any save against a hazard.", figure="hazard_save")


class OldSchoolHazards(HazardRules):
    dodge, endure = NamedSave("Dex", "hazard_save", SAVE_BONUS), NamedSave("Poison", "hazard_save", SAVE_BONUS)
    library = (
        Published(
            "dropped-object",
            "Something dropped",
            {"height": "0 ft", "extra": "1d6", "extra_type": "bludgeoning"},
            "These rules have no falling objects. Set the dice to suit its weight.",
        ),
    )
    library_source = "A starting point of our own."
