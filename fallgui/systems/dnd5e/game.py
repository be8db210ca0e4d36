"""D&D 5e."""

from fallgui.core.rules import Game
from fallgui.systems.dnd5e import classes, falling, falling_object, ramming
from fallgui.systems.dnd5e.creature import Creature
from fallgui.systems.dnd5e.figures import EXHAUSTION, LOSES_CONCENTRATION, POISONED, RESTRAINED
from fallgui.systems.dnd5e.hazards import FifthEditionHazards
from fallgui.systems.shared import death_saves
from fallgui.systems.shared.conditions import PRONE

GAME = Game(
    falling.SYSTEM,
    falling_object.SYSTEM,
    ramming.SYSTEM,
    title="D&D 5e",
    other_names=("Tales of the Valiant", "Black Flag", "Dungeons & Dragons, 5th or fifth edition", "5.5e"),
    creature=Creature,
    conditions=(PRONE, death_saves.FAILED_SAVE, POISONED, RESTRAINED, EXHAUSTION, LOSES_CONCENTRATION),
    hazards=FifthEditionHazards(PRONE),
    background=classes.BACKGROUND,
    essentials=("dex", "con"),
    boost=classes.BLESS,
    boost_from=classes.aura_of,
    rolls_to_live=death_saves.rolls_to_live("death save"),
    monsters="srd-monsters.csv",
)
