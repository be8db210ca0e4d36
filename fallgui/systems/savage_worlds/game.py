"""Savage Worlds Adventure Edition."""

from fallgui.core.rules import Game
from fallgui.core.units import YARD_METRE
from fallgui.systems.savage_worlds import falling
from fallgui.systems.savage_worlds.creature import BLEEDING_OUT, SHAKEN, WOUNDED
from fallgui.systems.shared.hazard_saves import PlayersRollHazards

GAME = Game(
    falling.SYSTEM,
    title="Savage Worlds",
    other_names=("SWADE", "Savage Worlds Adventure Edition"),
    scale=YARD_METRE,
    conditions=(SHAKEN, WOUNDED, BLEEDING_OUT),
    essentials=("vigor",),
    hazards=PlayersRollHazards(),
)
