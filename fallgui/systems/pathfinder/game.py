"""D&D 3.5 with Pathfinder 1e, and Pathfinder 2e."""

from fallgui.core.game import Game
from fallgui.core.units import GRID
from fallgui.systems import hit_points
from fallgui.systems.conditions import PRONE
from fallgui.systems.pathfinder import dnd35, pf2e

FAMILY = "D&D 3.5 and Pathfinder"

THIRD_EDITION = Game(
    "D&D 3.5 and Pathfinder 1e",
    family=FAMILY,
    systems=(dnd35.SYSTEM,),
    scale=GRID,
    figures=hit_points.D20_FIGURES,
    tracks=(hit_points.TRACK,),
    conditions=(PRONE,),
)

PATHFINDER_2E = Game(
    "Pathfinder 2e",
    family=FAMILY,
    systems=(pf2e.SYSTEM,),
    scale=GRID,
    figures=hit_points.D20_FIGURES,
    tracks=(hit_points.TRACK,),
    conditions=(PRONE,),
)
