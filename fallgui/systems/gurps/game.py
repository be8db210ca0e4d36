"""GURPS, in which a creature's Dex and Con stand for DX and HT."""

from fallgui.core.inputs import Number, Owner, SheetPart
from fallgui.core.rules.game import Game
from fallgui.core.units import YARD_METRE
from fallgui.systems.gurps import collision, fall_time, falling, falling_object
from fallgui.systems.gurps.hazards import DX, GurpsHazards
from fallgui.systems.shared import hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.conditions import PRONE

ACROBATICS = Number(
    "Acrobatics", 0, 0, shared.MOST_SCORE, slider=(0, 20), owner=Owner.SUBJECT, figure="acrobatics_skill",
    part=SheetPart.BONUSES, badge=lambda skill: f"Acrobatics {skill}",
    help="The skill level to roll against for a controlled fall, or 0 if it has none.",
)  # fmt: skip

GAME = Game(
    "gurps",
    "GURPS",
    is_featured=True,
    systems=(falling.SYSTEM, falling_object.SYSTEM, collision.SYSTEM, fall_time.SYSTEM),
    scale=YARD_METRE,
    figures=(falling.HP, falling.MAX_HP, falling.TEMP_HP, DX, falling.HT, falling.DR, ACROBATICS),
    tracks=(hit_points.TRACK,),
    conditions=(PRONE, falling.MAJOR_WOUND),
    hazards=GurpsHazards(),
    telltales=({"DX", "HT"},),
)
