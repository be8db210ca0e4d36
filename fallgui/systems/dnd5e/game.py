"""D&D 5e."""

from fallgui.core.rules.game import Game
from fallgui.core.units import GRID
from fallgui.systems.dnd5e import creature, death, ramming
from fallgui.systems.dnd5e import falling as dnd5e
from fallgui.systems.dnd5e.hazards import FifthEditionHazards
from fallgui.systems.shared import hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.conditions import PRONE

GAME = Game(
    "dnd5e",
    "D&D 5e",
    other_names=("Tales of the Valiant", "Black Flag", "Dungeons & Dragons, 5th or fifth edition", "5.5e"),
    is_featured=True,
    systems=(dnd5e.SYSTEM, ramming.SYSTEM),
    scale=GRID,
    figures=(shared.STR, *hit_points.D20_FIGURES, hit_points.MONSTER, *creature.FIGURES, death.FAILED_SAVES),
    tracks=(hit_points.TRACK,),
    conditions=(PRONE, death.FAILED_SAVE),
    hazards=FifthEditionHazards(),
    shortcuts=creature.SHORTCUTS,
    rolls_to_live=death.DEATH_SAVES,
    follow_up=death.follow_up,
    monsters="srd-monsters.csv",
)
