"""GURPS, in which a creature's Dex and Con stand for DX and HT."""

from fallgui.core.game import Game
from fallgui.core.units import YARD_METRE
from fallgui.systems import hit_points
from fallgui.systems.conditions import PRONE
from fallgui.systems.gurps import collision, fall_time, falling

GURPS = Game(
    "GURPS",
    systems=(falling.SYSTEM, collision.SYSTEM, fall_time.SYSTEM),
    scale=YARD_METRE,
    figures=hit_points.D20_FIGURES,
    tracks=(hit_points.TRACK,),
    conditions=(PRONE,),
)
