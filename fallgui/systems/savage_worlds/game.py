"""Savage Worlds Adventure Edition."""

from fallgui.core.rules.game import Game
from fallgui.core.units import YARD_METRE
from fallgui.systems.savage_worlds import falling
from fallgui.systems.savage_worlds.creature import SHAKEN, TRACK, WOUNDED, Creature, standing
from fallgui.systems.shared.hazard_saves import PlayersRollHazards

GAME = Game(
    "swade",
    "Savage Worlds",
    other_names=("SWADE", "Savage Worlds Adventure Edition"),
    systems=(falling.SYSTEM,),
    scale=YARD_METRE,
    creature=Creature,
    tracks=(TRACK,),
    conditions=(SHAKEN, WOUNDED),
    hazards=PlayersRollHazards(),
    standing=standing,
)
