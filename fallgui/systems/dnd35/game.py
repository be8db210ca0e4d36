"""D&D 3.5 with Pathfinder 1e."""

from fallgui.core.rules.game import Game
from fallgui.core.units import GRID
from fallgui.systems.dnd35 import creature as nonlethal
from fallgui.systems.dnd35 import falling as dnd35
from fallgui.systems.dnd35 import falling_object as dnd35_object
from fallgui.systems.dnd35 import hazards as dnd35_hazards
from fallgui.systems.dnd35 import landing
from fallgui.systems.shared import hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.conditions import PRONE

GAME = Game(
    "dnd35",
    "D&D 3.5 and Pathfinder 1e",
    family="D&D 3.5 and Pathfinder",
    other_names=("PF1", "Dungeons & Dragons, 3rd or third edition", "3e", "d20"),
    is_featured=True,
    systems=(dnd35.SYSTEM, dnd35_object.SYSTEM),
    scale=GRID,
    figures=(
        *(shared.STR, *hit_points.D20_FIGURES, dnd35_hazards.AC),
        *(dnd35.FORTITUDE, dnd35.REFLEX, landing.TUMBLE, landing.SWIM, nonlethal.NONLETHAL),
    ),
    tracks=(hit_points.TRACK,),
    conditions=(PRONE, nonlethal.STAGGERED, nonlethal.DISABLED),
    hazards=dnd35_hazards.ThirdEditionHazards(),
    headings={"Acrobatics": "tumble"},
    follow_up=nonlethal.follow_up,
    standing=nonlethal.standing,
)
