"""D&D 3.5 and Pathfinder 1e."""

from fallgui.core.rules.game import Game
from fallgui.core.units import GRID
from fallgui.systems.dnd35 import falling, falling_object
from fallgui.systems.dnd35.creature import DISABLED, STAGGERED, Creature, standing
from fallgui.systems.dnd35.hazards import ThirdEditionHazards
from fallgui.systems.shared import hit_points
from fallgui.systems.shared.conditions import PRONE

GAME = Game(
    "dnd35",
    "D&D 3.5 and Pathfinder 1e",
    family="D&D 3.5 and Pathfinder",
    other_names=("PF1", "Dungeons & Dragons, 3rd or third edition", "3e", "d20"),
    systems=(falling.SYSTEM, falling_object.SYSTEM),
    scale=GRID,
    creature=Creature,
    tracks=(hit_points.TRACK,),
    conditions=(PRONE, STAGGERED, DISABLED),
    hazards=ThirdEditionHazards(),
    headings={"Acrobatics": "tumble"},
    standing=standing,
)
