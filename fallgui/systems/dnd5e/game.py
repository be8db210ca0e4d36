"""D&D 5e."""

from fallgui.core.rules.game import Game
from fallgui.core.units import GRID
from fallgui.systems.dnd5e import falling, ramming
from fallgui.systems.dnd5e.creature import DEATH_SAVES, FAILED_SAVE, SHORTCUTS, Creature
from fallgui.systems.dnd5e.hazards import FifthEditionHazards
from fallgui.systems.shared import hit_points
from fallgui.systems.shared.conditions import PRONE

GAME = Game(
    "dnd5e",
    "D&D 5e",
    other_names=("Tales of the Valiant", "Black Flag", "Dungeons & Dragons, 5th or fifth edition", "5.5e"),
    systems=(falling.SYSTEM, ramming.SYSTEM),
    scale=GRID,
    creature=Creature,
    tracks=(hit_points.TRACK,),
    conditions=(PRONE, FAILED_SAVE),
    hazards=FifthEditionHazards(),
    shortcuts=SHORTCUTS,
    rolls_to_live=DEATH_SAVES,
    monsters="srd-monsters.csv",
)
