"""The built-in rule systems, one to a module, in the order of their tabs."""

from typing import Any

from fallgui.core.system import System
from fallgui.systems.any_game import firearms, physics
from fallgui.systems.fifth_edition import dnd5e, ramming
from fallgui.systems.gurps import collision
from fallgui.systems.gurps import fall_time as gurps_time
from fallgui.systems.gurps import falling as gurps
from fallgui.systems.old_school import authentic, gygax, huish, mentzer, parker, phb
from fallgui.systems.pathfinder import dnd35, pf2e

SYSTEMS: tuple[System[Any], ...] = (
    dnd5e.SYSTEM,
    ramming.SYSTEM,
    phb.SYSTEM,
    gygax.SYSTEM,
    mentzer.SYSTEM,
    parker.SYSTEM,
    huish.SYSTEM,
    authentic.SYSTEM,
    dnd35.SYSTEM,
    pf2e.SYSTEM,
    gurps.SYSTEM,
    collision.SYSTEM,
    gurps_time.SYSTEM,
    physics.SYSTEM,
    firearms.SYSTEM,
)
