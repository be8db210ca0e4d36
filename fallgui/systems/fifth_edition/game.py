"""D&D 5e."""

from fallgui.core.game import Game
from fallgui.core.units import GRID
from fallgui.systems import hit_points
from fallgui.systems.conditions import PRONE
from fallgui.systems.fifth_edition import dnd5e, ramming

FIFTH_EDITION = Game(
    "D&D 5e",
    systems=(dnd5e.SYSTEM, ramming.SYSTEM),
    scale=GRID,
    figures=hit_points.D20_FIGURES,
    tracks=(hit_points.TRACK,),
    conditions=(PRONE,),
)
