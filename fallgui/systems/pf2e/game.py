"""Pathfinder 2e."""

from fallgui.core.rules.game import Game
from fallgui.core.units import GRID
from fallgui.systems.dnd35 import falling as dnd35
from fallgui.systems.pf2e import creature as dying
from fallgui.systems.pf2e import falling as pf2e
from fallgui.systems.pf2e import hazards as pf2e_hazards
from fallgui.systems.shared import hit_points
from fallgui.systems.shared.conditions import DYING, PRONE

GAME = Game(
    "pf2e",
    "Pathfinder 2e",
    family="D&D 3.5 and Pathfinder",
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
