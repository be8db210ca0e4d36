"""The rules that go with any game that has hit points."""

from fallgui.core.rules import Game
from fallgui.core.units import REAL
from fallgui.systems.any_game import firearms, physics
from fallgui.systems.shared.conditions import PRONE, STAGGERED
from fallgui.systems.shared.hit_points import D20Creature

GAME = Game(
    physics.SYSTEM,
    firearms.SYSTEM,
    id="any",
    title="Any game",
    scale=REAL,
    creature=D20Creature,
    conditions=(PRONE, STAGGERED),
)
