"""D&D 3.5 with Pathfinder 1e, and Pathfinder 2e."""

from fallgui.core.rules.game import Game
from fallgui.core.units import GRID
from fallgui.systems.dnd35 import creature as nonlethal
from fallgui.systems.dnd35 import falling as dnd35
from fallgui.systems.dnd35 import falling_object as dnd35_object
from fallgui.systems.dnd35 import hazards as dnd35_hazards
from fallgui.systems.dnd35 import landing
from fallgui.systems.pf2e import creature as dying
from fallgui.systems.pf2e import falling as pf2e
from fallgui.systems.pf2e import hazards as pf2e_hazards
from fallgui.systems.shared import hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.conditions import DYING, PRONE

FAMILY = "D&D 3.5 and Pathfinder"

THIRD_EDITION = Game(
    "dnd35",
    "D&D 3.5 and Pathfinder 1e",
    family=FAMILY,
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
PATHFINDER_2E = Game(
    "pf2e",
    "Pathfinder 2e",
    family=FAMILY,
    other_names=("PF2e", "Pathfinder Remaster", "second edition"),
    is_featured=True,
    systems=(pf2e.SYSTEM,),
    scale=GRID,
    figures=(
        *(*hit_points.D20_FIGURES, hit_points.MONSTER),
        *(pf2e.CAT_FALL_RANK, pf2e.RESISTANCE, dnd35.REFLEX, dnd35.FORTITUDE, dying.dying_input(), dying.WOUNDED),
    ),
    tracks=(hit_points.TRACK,),
    conditions=(PRONE, DYING),
    hazards=pf2e_hazards.Pathfinder2eHazards(),
    rolls_to_live=dying.RECOVERY_CHECKS,
    follow_up=dying.follow_up,
)
