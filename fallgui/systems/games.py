"""The built-in games, in the order of their tabs."""

from itertools import chain

from fallgui.systems import (
    adnd2e,
    bfrpg,
    coc7,
    daggerheart,
    dnd4e,
    dragonbane,
    draw_steel,
    ose,
    osric,
    shadowdark,
    starfinder,
)
from fallgui.systems.adnd import gygax, parker, phb
from fallgui.systems.adnd.game import OLD_SCHOOL
from fallgui.systems.any_game import physics
from fallgui.systems.any_game.game import ANY_GAME
from fallgui.systems.dnd5e.game import FIFTH_EDITION
from fallgui.systems.dnd35.game import PATHFINDER_2E, THIRD_EDITION
from fallgui.systems.gurps.game import GURPS
from fallgui.systems.savage_worlds.game import SAVAGE_WORLDS

GAMES = (
    *(FIFTH_EDITION, OLD_SCHOOL, THIRD_EDITION, PATHFINDER_2E, GURPS, SAVAGE_WORLDS, ANY_GAME),
    *(ose.GAME, bfrpg.GAME, shadowdark.GAME, adnd2e.GAME, osric.GAME, dnd4e.GAME, dragonbane.GAME),
    *(draw_steel.GAME, starfinder.GAME, coc7.GAME, daggerheart.GAME),
)

# Those that a party can play, by id.
PLAYABLE = {game.id: game for game in GAMES if game is not ANY_GAME}
SYSTEMS = tuple(system for game in GAMES for system in game.systems)
# Every figure that a creature can have, the commonest first. Where games share a name, the first stands.
FIGURES = {
    name: next(game.sheet.figures[name] for game in GAMES if name in game.sheet.figures)
    for name in chain(ANY_GAME.sheet.figures, *(game.sheet.figures for game in GAMES))
}
TRACKS = tuple({track.name: track for game in reversed(GAMES) for track in game.sheet.tracks}.values())
# The rules from Dragon magazine that any game with hit points is compared with.
MAGAZINE_RULES = (phb.SYSTEM.id, gygax.SYSTEM.id, parker.SYSTEM.id)
# In feet by the second, for a rule that does not say how fast a fall is.
REAL_FALL = physics.descent(physics.SYSTEM.convert({}))
