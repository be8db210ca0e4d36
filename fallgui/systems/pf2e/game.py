"""Pathfinder 2e."""

from fallgui.core.rules.game import Game
from fallgui.core.units import GRID
from fallgui.systems.pf2e import falling
from fallgui.systems.pf2e.creature import RECOVERY_CHECKS, Creature
from fallgui.systems.pf2e.hazards import Pathfinder2eHazards
from fallgui.systems.shared import hit_points
from fallgui.systems.shared.conditions import DYING, PRONE

GAME = Game(
    "pf2e",
    "Pathfinder 2e",
    family="D&D 3.5 and Pathfinder",
    other_names=("PF2e", "Pathfinder Remaster", "second edition"),
    systems=(falling.SYSTEM,),
    scale=GRID,
    creature=Creature,
    tracks=(hit_points.TRACK,),
    conditions=(PRONE, DYING),
    hazards=Pathfinder2eHazards(),
    rolls_to_live=RECOVERY_CHECKS,
)
