"""Savage Worlds Adventure Edition."""

from fallgui.core.game import Game
from fallgui.core.hazard import HazardRules
from fallgui.core.units import YARD_METRE
from fallgui.systems.savage_worlds import swade, wounds


class SavageHazards(HazardRules):
    dc = None
    rolling = "The players make their own rolls against a hazard. Untick whoever gets clear."


SAVAGE_WORLDS = Game(
    "swade",
    "Savage Worlds",
    systems=(swade.SYSTEM,),
    scale=YARD_METRE,
    figures=wounds.SHEET,
    tracks=(wounds.TRACK,),
    conditions=(wounds.SHAKEN, wounds.WOUNDED),
    hazards=SavageHazards(),
    follow_up=wounds.follow_up,
)
