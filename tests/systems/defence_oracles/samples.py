"""Seeded inputs for the oracle."""

import re

from tests.systems.defence_oracles.common import ABILITIES, EXTRAS, FIFTH, PHYSICAL, SECOND, SKILLS, THIRD
from tests.systems.oracles import SIZES

# How often each of some inputs is given, and the values that it is drawn from.
ON, BONUS, DC, POINTS = ["on"], range(-2, 10), range(8, 21), range(1, 7)
ENTRIES = [*ABILITIES[:3], *SKILLS, "dex,poison", "con,fire", "poisoned,wis", "piercing,restrained", "athletics,str"]
FIFTH_SHEET = [
    (0.6, "str_save dex_save con_save athletics acrobatics", BONUS), (0.3, "int_save wis_save cha_save", BONUS),
    (0.15, "check", BONUS), (0.4, "advantage disadvantage", ENTRIES), (0.3, "added_to_saves", ["1d4", "1d4+3", "2"]),
    (0.4, "exhaustion", [1, 2, 3, 4, 5, 5]), (0.35, "evasion concentrating undead_fortitude", ON),
    (0.2, "raging restrained poisoned relentless resistant", ON), (0.1, "death_ward vulnerable all_resistant", ON),
    (0.04, "immune", ON), (0.25, "immune_to", ["prone", "prone,on-fire", "poisoned", "exhaustion,restrained"]),
]  # fmt: skip
SECOND_SHEET = [
    (0.7, "reflex fort", BONUS), (0.4, "acrobatics", range(14)), (0.25, "evasion improved_evasion", ON),
    (0.2, "resistance weakness all_resistance", POINTS), (0.3, "wounded", [1, 2]), (0.3, "doomed", [1, 1, 2]),
]  # fmt: skip
STEEL_SHEET = [(0.5, "weakness immunity", POINTS)]
JUMPS = [(0.4, "surface", ["yielding", "water"]), (0.2, "depth", [5, 10, 20]), (0.3, "jump", ON), (0.6, "check", BONUS)]
SHEETS = {"dnd5e": FIFTH_SHEET, "dnd5e-object": FIFTH_SHEET, "ramming": FIFTH_SHEET, "pf2e": SECOND_SHEET}
SHEETS["draw-steel"] = STEEL_SHEET
SCENES = {
    "dnd5e": [
        (1, "height", [0, 0, 10, 20, 25, 30, 40]), (0.5, "edition", [2014, 2024]), (0.3, "surface", ["water"]),
        (0.25, "monk_level", [3, 4, 4]), (0.15, "reaction", ["none", "liquid"]), (0.3, "fliers", ["on", "off"]),
        (0.5, "onto", SIZES[:5]), (0.3, "size", SIZES[:4]), (0.04, "feather_fall", ON), (0.3, "target_save", BONUS),
    ],
    "dnd5e-object": [
        (1, "height", range(0, 70, 5)), (1, "weight", [8, 40, 120, 200, 200, 450, 700]), (0.6, "dc", DC),
        (0.5, "edition", [2014, 2024]),
    ],
    "ramming": [
        (1, "speed", range(140, 480, 10)), (0.7, "size", SIZES), (0.8, "target_size", [*SIZES, "wall"]),
        (0.1, "grapple", ["won"]), (0.3, "target_escape", BONUS), (0.5, "edition", [2014, 2024]),
    ],
    "pf2e": [
        (1, "height", [0, 0, 6, 10, 15, 25, 30, 45, 60]), (0.25, "surface", ["soft", "water"]), (0.4, "dive", ON),
        (0.5, "depth", [5, 25]), (0.1, "cat_fall", ["trained", "expert"]), (0.07, "edge", ["success", "critical"]),
        (0.35, "onto hands_full", ON), (0.06, "feather_fall", ON), (0.3, "target_save", BONUS),
    ],
    "dnd35": [
        (1, "height", [0, 10, 20, 30, 40, 50]), (0.3, "edition", ["pf1"]), *JUMPS, (0.4, "tumble", range(14)),
        (0.7, "reflex fort", BONUS), (0.25, "evasion improved_evasion spikes", ON), (0.4, "dr", POINTS),
        (0.12, "undead feather_fall", ON), (0.3, "massive", ["on", "on", "off"]), (0.3, "con", range(6, 17)),
    ],
    "gurps": [
        (1, "height", range(16)), (0.5, "catfall", ON), (0.2, "controlled dive", ON), (0.6, "dr", [1, 3, 6, 12, 20]),
        (0.4, "surface", ["soft", "water"]), (0.6, "dex ht swimming", range(8, 17)), (0.25, "elastic", POINTS),
    ],
    "swade": [
        (1, "height", range(11)), (0.8, "toughness", range(3, 9)), (0.5, "wounds", [1, 2, 3]), (0.6, "soak", ON),
        (0.3, "shaken wound_cap", ON), (0.7, "vigor", [4, 6, 8, 10, 12]), (0.15, "snow", POINTS),
        (0.15, "water", ["failure", "success", "raise"]),
    ],
    "coc7": [
        (1, "height", [0, 10, 20, 30]), (0.6, "surface", ["soft", "grass"]), (0.5, "jump con", range(20, 80)),
        (0.3, "wounded", ON),
    ],
    "bfrpg": [
        (1, "height", range(0, 40, 5)), (0.8, "dex", range(3, 20)), (0.7, "poison_bonus", BONUS),
        (0.5, "death", ["minus-10", "minus-con"]), (0.5, "con", range(6, 17)),
    ],
    "osric": [(1, "height", range(0, 40, 5)), (0.6, "save", [1, 2, 10, 14, 20])],
    "starfinder": [
        (1, "height", range(0, 50, 10)), *JUMPS, (0.4, "stamina", POINTS), (0.3, "world", ["low", "high", "extreme"]),
    ],
    "dragonbane": [(1, "height", range(9)), (0.5, "acrobatics", range(5, 17))],
    "phb": [(1, "height", range(0, 50, 5))],
    "draw-steel": [
        (1, "height", [0, 10, 25, 40, "3 squares", "6 squares"]), (0.4, "agility target_might", range(-1, 3)),
        (0.3, "onto slammed", ON), (0.1, "surface", ["water"]), (0.3, "size_number", [2, 3]),
    ],
    "daggerheart": [
        (1, "height", [0, 0, 10, 25, "very close", "close", "far", "very far"]), (0.6, "major", range(4, 10)),
        (0.6, "severe", range(10, 20)), (0.4, "armor_slot resistant massive", ON), (1, "hp", range(1, 5)),
        (0.5, "death_move", ["risk", "blaze"]),
    ],
}  # fmt: skip
TYPES = {"pf2e": SECOND, "dnd35": THIRD, "starfinder": ["bludgeoning", "piercing", "slashing", "fire", "cold"]}
SAVES = {"dnd5e": ["Dex", "Dex", "Con", *map(str.title, ABILITIES + SKILLS)], "dnd35": ["Reflex", "Fortitude"]}
SAVES |= {"pf2e": ["Reflex", "Reflex", "Fortitude", "Acrobatics"], "bfrpg": ["Poison"]}
# The low and high ends of these are where the naturals decide.
DCS = dict.fromkeys(["dnd5e", "pf2e", "dnd35", "bfrpg", "osric", "starfinder", "phb"], (2, 3, *DC, 25, 30))
ATTACKED = set(DCS)
DCS |= {"gurps": range(4, 18), "coc7": range(20, 80), "dragonbane": range(5, 17)}


def drawn(chance, table, prefix=""):
    rows = ((often, name, values) for often, names, values in table for name in names.split())
    return {prefix + name: str(chance.choice(values)) for often, name, values in rows if chance.random() < often}


def random_creature(game, chance, kinds, prefix=""):
    # A creature that is landed on takes only a share, so it needs fewer hit points to be in danger.
    most = chance.randint(3, 10) if prefix else chance.randint(6, 16 if game in ("gurps", "coc7") else 30)
    flags = drawn(chance, SHEETS.get(game, []))
    for kind in kinds:
        table = []
        if SHEETS.get(game) is FIFTH_SHEET:
            table = [(0.25, "resistant", ON), (0.15, "vulnerable", ON), (0.06, "immune", ON)]
        elif game == "pf2e" or (game == "dnd35" and kind not in PHYSICAL):
            table = [(0.35, "resistance weakness" if game == "pf2e" else "resistance", POINTS), (0.1, "immune", ON)]
        flags |= drawn(chance, table, f"{kind}_")
    if game not in ("swade", "daggerheart"):
        lowest = -4 if game in ("dnd35", "gurps", "osric", "phb", "draw-steel") else 0
        hp = chance.choice([0, lowest]) if chance.random() < 0.18 and game != "bfrpg" else chance.randint(1, most)
        flags |= {"hp": str(max(hp, 1 - most // 2)), "max_hp": str(most)}
        flags |= drawn(chance, [(0.25 * (game != "coc7"), "temp_hp", POINTS)])
    if flags.get("hp") == "0" and (game == "dragonbane" or SHEETS.get(game) is FIFTH_SHEET):
        flags["failed_saves"] = str(chance.randint(0, 2))
    elif flags.get("hp") == "0" and game == "pf2e":
        flags["dying"] = str(chance.randint(1, 3 - int(flags.get("doomed", 0))))
    elif (game in SHEETS or game in ("swade", "starfinder", "dragonbane")) and int(flags.get("hp", 1)) > 0:
        flags |= drawn(chance, [(0.2, "monster", ON)])
    # No creature has a condition that it is immune to.
    immune = flags.get("immune_to", "").split(",")
    return {prefix + name: value for name, value in flags.items() if name not in immune}


def random_extra(game, chance, name, kind, small):
    dice = chance.choice(["1d4", "1d3+1", "2", "1d2"] if small else ["1d6", "2d4", "1d8+2", "2d6-1"])
    if not small and game in ("dnd5e", "dnd35", "gurps") and chance.random() < 0.2:
        # Enough for massive damage, a high concentration DC, or blunt trauma.
        dice = chance.choice(["2d6+6", "1d8+12"] if game == "gurps" else ["1d6+22", "1d8+45", "1d6+60"])
    ways = [{name: f"{dice} {kind}"}, {name: dice, f"{name}_type": kind}, {name: dice, f"{name}_name": kind}]
    typing = ways[1] if kind == "other" else chance.choice([*ways, {name: dice}])
    leaves = ["poisoned", "restrained", "prone", "On Fire", *["exhaustion"] * 3 * (game == "dnd5e")]
    flags = drawn(chance, [(0.4, "leaves", leaves), (0.25, "times", [2, "1d2", "1d3"])], f"{name}_")
    flags |= {} if f"{name}_leaves" in flags and chance.random() < 0.25 else typing
    how = chance.random()
    if how < 0.5 and game in DCS:
        table = [(1, "dc", DCS[game]), (0.4, "saved", ["half", "none", "full"])]
        flags |= drawn(chance, [*table, (0.6 * (game in SAVES), "save", SAVES.get(game))], f"{name}_")
    elif how < 0.8 and game in ATTACKED:
        flags[f"{name}_attack"] = str(chance.choice(range(-2, 16)))
    return flags | drawn(chance, [(0.4 * (name != "extra"), f"{name}_follows", ON)])


def random_flags(system_id, chance):
    """Valid inputs, as typed, with small dice and few hit points."""
    game, flags = system_id, drawn(chance, SCENES[system_id])
    hazard = game not in ("dnd5e-object", "ramming")
    types = [*TYPES.get(game, FIFTH), *PHYSICAL, "fire", "other", *["poison", "radiant"] * 2 * (game == "dnd5e")]
    kinds = chance.choices(types, k=chance.choice([0, 1, 1, 1, 2, 2, 3])) if hazard else []
    guarded = [kind for kind in dict.fromkeys([*kinds, "bludgeoning"]) if kind != "other"]
    flags |= random_creature(game, chance, guarded)
    if game == "ramming" or "onto" in flags:
        flags |= random_creature(game, chance, ["bludgeoning"], "target_")
    if not hazard:
        return flags
    for name, kind in zip(EXTRAS, kinds, strict=False):
        flags |= random_extra(game, chance, name, kind, small=name != "extra" or len(kinds) == 3)
    flags |= drawn(chance, [(0.25, "reduce", [1, 2, 4] if game in ("gurps", "swade", "dragonbane") else [5, 10, 20])])
    flags |= drawn(chance, [(0.1 * (game in ("dnd5e", "pf2e", "dnd35")), "knocks_prone", ON)])
    if game in DCS:
        # Where the rules give a sheet's saves no names, the bonus comes from the hazard's own inputs.
        own = [(0.15 if game in SAVES else 1, "avoid_bonus extra_bonus", BONUS), (0.45, "avoid", DCS[game])]
        flags |= drawn(chance, [*own, (0.35 * (game in SAVES), "avoid_save", SAVES.get(game))])
        flags |= drawn(chance, [(0.7 * (game in ATTACKED), "ac", range(10, 23))])
    return settled(game, chance, flags)


def settled(game, chance, flags):
    """Bring rare rules within reach, and drop what cannot go together."""
    if game == "dnd35" and chance.random() < 0.1 and "extra2" not in flags:
        flags["height"] = str(chance.choice([130, 150]))
    if "feather_fall" in flags:
        level = chance.choice([1, 2])
        flags |= {"caster_level": str(level)} if game == "dnd35" else {}
        flags["height"] = str(int(flags["height"]) + (60 * level if game == "dnd35" else 600))
    great = re.search(r"\+\d\d", flags.get("extra", "")) or (game == "dnd35" and int(flags["height"]) >= 130)
    if great and game != "gurps" and int(flags["hp"]) > 0:
        flags |= {"hp": str(chance.randint(45, 90)), "max_hp": str(chance.choice([90, 104, 130]))}
        # Only a save this good can tell a DC of 30 from a higher one.
        flags |= drawn(chance, [(0.6 * (game == "dnd5e"), "con_save", range(12, 26))])
    if game == "bfrpg" and "death" in flags:
        flags |= drawn(chance, [(0.25, "hp", [0, -2])])
    if game == "dnd35" and "undead" not in flags:
        flags |= drawn(chance, [(0.2, "nonlethal", POINTS)])
    clashes = {
        "undead": int(flags.get("hp", 1)) <= 0,
        "spikes": flags["height"] == "0",
        "controlled": "dive" in flags,
        "snow": "water" in flags,
        "wounds": "monster" in flags,
    }
    return {name: value for name, value in flags.items() if not clashes.get(name)}
