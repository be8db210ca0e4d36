"""Savage Worlds Adventure Edition."""

from fallgui.core.rules.game import Game
from fallgui.core.units import YARD_METRE
from fallgui.systems.savage_worlds import creature as wounds
from fallgui.systems.savage_worlds import falling as swade
from fallgui.systems.shared.hazard_saves import PlayersRollHazards

GAME = Game(
    "swade",
    "Savage Worlds",
    other_names=("SWADE", "Savage Worlds Adventure Edition"),
    is_featured=True,
    systems=(swade.SYSTEM,),
    scale=YARD_METRE,
    figures=wounds.SHEET,
    tracks=(wounds.TRACK,),
    conditions=(wounds.SHAKEN, wounds.WOUNDED),
    hazards=PlayersRollHazards(),
    follow_up=wounds.follow_up,
    standing=wounds.standing,
)
