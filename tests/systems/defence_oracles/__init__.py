"""Saves, damage types and defences worked out again by brute force, in exact fractions. Nothing here uses fallgui.

`ends` takes inputs as typed, and `samples.random_flags` makes some up. A switch is "on" or "off". Nothing is refused.
"""

from tests.systems.defence_oracles.common import Creature, merged
from tests.systems.defence_oracles.dnd5e import Fifth, FifthObject, Ramming
from tests.systems.defence_oracles.other_games import Basic, Cthulhu, Dagger, Dragonbane, Gurps, Osric, Savage, Steel
from tests.systems.defence_oracles.pathfinder import Second, Starfinder, Third
from tests.systems.oracles import End

GAMES = {
    "dnd5e": Fifth, "dnd5e-object": FifthObject, "ramming": Ramming, "pf2e": Second, "dnd35": Third, "gurps": Gurps,
    "swade": Savage, "coc7": Cthulhu, "bfrpg": Basic, "osric": Osric, "starfinder": Starfinder,
    "dragonbane": Dragonbane, "phb": Creature, "draw-steel": Steel, "daggerheart": Dagger,
}  # fmt: skip
LEFT = {"prone", "poisoned", "restrained", "on-fire"}
COMPARED = {name: frozenset({"down", "dead", *LEFT, *game.conditions.split()}) for name, game in GAMES.items()}


def ends(system_id, flags):
    """For each role, every way that things can end. Only the conditions in `COMPARED` appear."""
    found = {}
    for role, creature, blows in GAMES[system_id](flags).victims():
        kept = COMPARED[system_id] - creature.listed("immune_to")
        fates = ((blow, state, p * q) for blow, p in blows for state, q in creature.fate(blow))
        ways = merged(((blow.damage, (state | blow.marks) & kept, blow.nonlethal), p) for blow, state, p in fates)
        found[role] = [End(role, p, *way) for way, p in ways]
    return found
