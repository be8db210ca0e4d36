"""D&D 5e."""

from fallgui.core.rules import Game
from fallgui.systems.dnd5e import falling, ramming
from fallgui.systems.dnd5e.creature import DEATH_SAVES, FAILED_SAVE, SHORTCUTS, Creature
from fallgui.systems.dnd5e.hazards import FifthEditionHazards
from fallgui.systems.shared.conditions import PRONE

GAME = Game(
    falling.SYSTEM,
    ramming.SYSTEM,
    title="D&D 5e",
    other_names=("Tales of the Valiant", "Black Flag", "Dungeons & Dragons, 5th or fifth edition", "5.5e"),
    creature=Creature,
    conditions=(PRONE, FAILED_SAVE),
    hazards=FifthEditionHazards(PRONE),
    shortcuts=SHORTCUTS,
    rolls_to_live=DEATH_SAVES,
    monsters="srd-monsters.csv",
)
