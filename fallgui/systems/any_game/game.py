"""The rules that go with any game that has hit points."""

from fallgui.core.rules.game import Game
from fallgui.core.units import REAL
from fallgui.systems.any_game import firearms, physics
from fallgui.systems.shared import hit_points
from fallgui.systems.shared.conditions import PRONE, STAGGERED

GAME = Game(
    "any",
    "Any game",
    is_featured=True,
    systems=(physics.SYSTEM, firearms.SYSTEM),
    scale=REAL,
    figures=hit_points.D20_FIGURES,
    tracks=(hit_points.TRACK,),
    conditions=(PRONE, STAGGERED),
)
