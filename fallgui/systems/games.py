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
from fallgui.systems.adnd import game as adnd
from fallgui.systems.adnd import gygax, parker, phb
from fallgui.systems.any_game import game as any_game
from fallgui.systems.any_game import physics
from fallgui.systems.dnd5e import game as dnd5e
from fallgui.systems.dnd35 import game as dnd35
from fallgui.systems.gurps import game as gurps
from fallgui.systems.pf2e import game as pf2e
from fallgui.systems.savage_worlds import game as savage_worlds

ANY_GAME = any_game.GAME
GAMES = (
    *(dnd5e.GAME, adnd.GAME, dnd35.GAME, pf2e.GAME, gurps.GAME, savage_worlds.GAME, ANY_GAME),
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
