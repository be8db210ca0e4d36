"""Odds and rolls against an independent working of each rule."""

import random
from collections import Counter, defaultdict
from fractions import Fraction

import pytest

from fallgui.core.dice.sources import Script, ThrowNeeded
from tests.systems import more_oracles, oracles, printed
from tests.systems.agreement import check_odds_against
from tests.systems.oracles import SIZES
from tests.systems.support import BY_ID, given, typed

ON = [True]
SELDOM = [True, False, False]
FEET = [0, 5, Fraction("9.5"), 10, 19, 20, 30, 40, 59, 60, 70, 80, 90, 100, 110, 150, 200, 210, 230, 700]
BONUS = [-10, -2, 3, 8, 14, 30]
SCORE = [1, 3, 7, 14, 18, 21, 30]
BODIES = [
    {"hp": 1}, {"hp": 8}, {"hp": 21, "temp_hp": 6}, {"hp": 12, "max_hp": 45}, {"max_hp": 64}, {"hp": 133},
    {"hp": 0, "max_hp": 14}, {"hp": -4, "max_hp": 9, "temp_hp": 3}, {"hp": -12, "max_hp": 11}, {"hp": 3, "temp_hp": 20},
]  # fmt: skip
FEW_HP = [{"hp": hp, "max_hp": 6} for hp in range(7)]
SMALL_BODIES = [body for body in BODIES if max(body.values()) < 50]

# What each input may be besides its default. The first of each system is always given.
CHOICES = {
    "phb": {"height": FEET},
    "gygax": {"height": FEET, "low_gravity": ON},
    "mentzer": {"height": FEET, "save": SCORE, "con": SCORE, "level": SCORE, "reading": ["table"]},
    "parker": {
        "height": [0, 1, 2, Fraction("2.5"), 5, 6, 10, 16, 30, 64, 80, 102, 170, 255, 256, 400],
        "dex": SCORE, "armor": [-2, 1, 5, 30], "bound": ["none", "arms", "legs", "both"],
        "speed": [0, Fraction("0.5"), 8, Fraction("29.3"), 200], "speeds": ["energy"], "max_dice": [1, 7, 10, 20],
        "no_saves": [True, False], "short_falls": ["van-horn"],
    },
    "huish": {
        "height": FEET, "save": SCORE, "dex": SCORE, "basis": ["total"], "bones": ["controlled", "uncontrolled"],
        "training": ["monk", "thief"], "level": SCORE, "encumbered": ON,
    },
    "authentic": {
        "height": [0, Fraction("3.9"), 4, 7, 10, Fraction("12.5"), 13, 20, 25, 40, 50, Fraction("50.5"), 51, 70],
        "surface": [*printed.AUTHENTIC, "water", "water"], "depth": [0, 2, 4, 5, 10], "ground": ["rocks", "boulders"],
        "branches": ON, "jump": ON, "dex": SCORE,
    },
    "dnd5e": {
        "height": FEET, "reduce": [5, 30], "reaction": ["slow-fall", "liquid", "none", "best"],
        "check": BONUS, "resistant": ON,
        "vulnerable": ON, "immune": [True, *[False] * 5], "feather_fall": [True, *[False] * 4], "onto": SIZES,
        "size": SIZES, "target_save": BONUS, "monk_level": [4, 5, 17],
        "surface": ["hard", "water", "water"],
        "monster": SELDOM, "failed_saves": [1, 2], "target_resistant": ON, "target_vulnerable": ON,
        "target_immune": SELDOM, "target_monster": SELDOM, "target_failed_saves": [1, 2],
    },
    "dnd35": {
        "height": FEET, "edition": ["pf1"], "reduce": [0, 20], "surface": ["yielding", "water", "water"],
        "depth": [9, 10, 20, 30], "jump": ON, "check": BONUS, "massive": [True, False], "fort": BONUS, "con": SCORE,
        "nonlethal": [1, 5, 8, 30],
    },
    "pf2e": {
        "height": [*FEET, 6, 26, 55, 1501, 4000], "surface": ["soft", "water"], "depth": [0, 5, 25, 40], "dive": ON,
        "cat_fall": ["trained", "expert", "master", "legendary"], "edge": ["success", "critical"], "onto": ON,
        "reduce": [7, 30],
        "target_save": BONUS, "resistance": [3, 20], "wounded": [1, 2, 3], "monster": SELDOM, "target_resistance": [2],
        "target_wounded": [1, 2, 3], "target_monster": SELDOM,
    },
    "gurps": {
        "height": [0, Fraction("0.1"), 1, 3, 5, Fraction("9.5"), 17, 28, 60, 112, 113, 300],
        "ht": SCORE, "surface": ["soft", "water", "water"], "gravity": [Fraction("0.16"), 1, 2],
        "pressure": [0, Fraction("0.5"), 9], "terminal": [15, 100], "controlled": ON, "dive": ON, "swimming": SCORE,
        "dr": [2, 12, 40], "elastic": [1, 5],
    },
    "gurps-collision": {
        "speed": [0, 1, Fraction("2.5"), 3, 5, 5, 8, 12], "target_speed": [1, 5, 5, 9], "ht": SCORE, "target_ht": SCORE,
        "angle": ["rear-end", "side-on"], "slam": ON, "target_dx": SCORE, "dr": [1, 6], "target_dr": [2, 9],
    },
    "ramming": {
        "speed": [0, 149, 150, 209, 300, 420, 679, 680, 6800], "size": SIZES, "target_size": [*SIZES, "wall"],
        "grapple": ["won", "roll"], "athletics": BONUS, "target_escape": BONUS, "monster": SELDOM,
        "failed_saves": [2], "target_monster": SELDOM, "target_failed_saves": [2],
    },
    "firearms": {
        "weapon": list(printed.WEAPONS), "hit": ["critical", "graze", "attack", "attack"], "attack_bonus": BONUS,
        "ac": [2, 15, 35], "grazes": ["near", "all"], "open_die": [None, None, 2, 12], "open_limit": [0, 2, 10],
        "edition": ["3.5", "1e"], "cmd": [0, 6, 25], "fort": BONUS, "save": SCORE,
        "knockdown": ["off", "stagger", "heavy"], "energy_cap": [10, 500, 5000],
    },
    "ose": {"height": FEET},
    "bfrpg": {"height": [*FEET, 4, 14, 15, 194, 195], "death": ["minus-10", "minus-con"], "con": SCORE},
    "shadowdark": {"height": FEET, "con_mod": BONUS},
    "adnd2e": {"height": FEET, "save": SCORE},
    "osric": {"height": [*FEET, 49, 50, Fraction("50.5")], "save": SCORE},
    "dnd4e": {"height": FEET, "acrobatics": BONUS, "monster": SELDOM},
    "dragonbane": {"height": [0, Fraction("1.9"), 2, 4, 5, 6, 10, 15, 44], "acrobatics": [1, 9, 18], "monster": SELDOM},
    "draw-steel": {
        "height": [*FEET, 14, 15, 25, 35], "agility": [-2, 1, 5], "surface": ["water"], "depth": [4, 5],
        "slammed": SELDOM, "weakness": [3], "immunity": [2, 30], "monster": SELDOM, "onto": ON, "size_number": [2, 3],
        "target_might": [-1, 2], "target_immunity": [5], "target_weakness": [1], "target_monster": SELDOM,
    },
    "starfinder": {
        "height": FEET, "surface": ["yielding", "water", "water"], "depth": [9, 10, 20, 30], "jump": ON, "check": BONUS,
        "stamina": [3, 25], "world": ["low", "high", "extreme"], "monster": SELDOM,
    },
    "coc7": {
        "height": FEET[:9], "surface": ["soft", "grass"], "jump": [1, 40, 99], "con": [1, 65, 99], "wounded": ON,
        "knocked_out": SELDOM,
    },
    "daggerheart": {
        "height": [0, 4, 5, 10, 11, 30, 31, 500], "major": [1, 5, 12], "severe": [12, 20, 50], "armor_slot": ON,
        "resistant": ON, "massive": ON, "death_move": ["risk", "blaze"],
    },
}  # fmt: skip

# Corners that a sample could miss.
CORNERS = [
    ("parker", {"height": 2, "short_falls": "van-horn"}),
    ("parker", {"height": 4, "short_falls": "van-horn", "dex": 9}),
    ("parker", {"height": 0, "speed": 40, "dex": 18}),
    ("huish", {"height": 200, "hp": 10_000, "bones": "uncontrolled"}),
    ("authentic", {"height": 250, "surface": "water", "jump": True, "branches": True}),
    ("authentic", {"height": 1000, "hp": 700}),
    ("dnd5e", {"height": 650, "feather_fall": True, "resistant": True, "vulnerable": True}),
    ("dnd35", {"height": 200, "hp": 133, "massive": True, "edition": "pf1"}),
    ("dnd35", {"height": 150, "hp": 60, "massive": True, "fort": 30}),
    ("dnd35", {"height": 61, "surface": "water", "depth": 20, "jump": True}),
    ("dnd35", {"height": 60, "surface": "water", "depth": 20, "jump": True}),
    ("dnd35", {"height": 20, "surface": "yielding", "jump": True, "hp": 3, "temp_hp": 2}),
    ("gurps", {"height": 112, "hp": -15, "max_hp": 12, "ht": 12}),
    ("gurps", {"height": 1, "hp": 5, "surface": "soft"}),
    ("gurps", {"height": 12, "surface": "water", "dive": True, "swimming": 16}),
    ("gurps-collision", {"speed": 2, "slam": True}),
    ("gurps-collision", {"speed": 5, "target_speed": 5, "hp": 8, "target_hp": 40, "slam": True}),
    ("ramming", {"speed": 500, "size": "huge", "target_size": "medium", "athletics": 5}),
    ("ramming", {"speed": 500, "size": "small", "target_size": "large", "target_escape": 5}),
    ("firearms", {"weapon": "m2", "hit": "critical", "hp": 300, "fort": 25, "edition": "3.5"}),
    ("firearms", {"grains": 400, "velocity": 1124, "kind": "pistol", "knockdown": "heavy", "hit": "critical"}),
    ("firearms", {"weapon": "m2", "hit": "attack"}),
    ("firearms", {"grains": 400, "velocity": 1125, "knockdown": "heavy"}),
    ("firearms", {"grains": 399, "velocity": 1124, "knockdown": "heavy"}),
]


def sample(name):
    chance, choices = random.Random(name), CHOICES[name]
    bodies = SMALL_BODIES if name.startswith("gurps") else FEW_HP if name == "daggerheart" else BODIES
    for _ in range(max(min(50, 8 * len(choices)), 6 * len(choices), 24)):
        keys = [key for place, key in enumerate(choices) if place == 0 or chance.random() < 0.55]
        case = {key: value for key in keys if (value := chance.choice(choices[key])) is not None}
        case |= chance.choice(bodies)
        if "target_hp" in BY_ID[name].declared:
            case |= {f"target_{key}": value for key, value in chance.choice(bodies).items()}
        if case.get("reaction") == "slow-fall":
            case["level"] = chance.choice([4, 9])
        if case.get("dive"):
            case.pop("controlled", None)
        yield name, case


def case_id(value):
    return value if isinstance(value, str) else ",".join(f"{key}={typed(each)}" for key, each in value.items())


def ends_by_role(name, case):
    ends = defaultdict(list)
    for end in (vars(oracles) | vars(more_oracles))[name.replace("-", "_")](**case):
        if end.chance:
            ends[end.role].append(end)
    return ends


def test_every_system_that_deals_damage_has_an_oracle():
    elsewhere = {
        "swade",
        "dnd35-object",
        "gurps-object",
        "dnd5e-object",
    }  # in savage_worlds, test_hazards.py and test_defences.py
    assert set(CHOICES) | elsewhere == {name for name, system in BY_ID.items() if system.axis}


@pytest.mark.parametrize(
    ("name", "case"), [*(each for name in CHOICES for each in sample(name)), *CORNERS], ids=case_id
)
def test_odds_agree(name, case):
    check_odds_against(BY_ID[name].odds(given(name, **case)), ends_by_role(name, case))


def every_roll(system, inputs, script=(), weight=Fraction(1)):
    """The injuries from every list of totals that a GM could enter, each with its chance."""
    try:
        yield weight, system.roll(inputs, Script(script)).injuries
    except ThrowNeeded as needed:
        pool = needed.ask.pool
        for total, chance in oracles.totals((pool.number, pool.sides)):
            shown = total + pool.number * (pool.lowest - 1)
            yield from every_roll(system, inputs, (*script, shown), weight * chance)


@pytest.mark.parametrize(
    ("name", "case"),
    [
        ("gygax", {"height": 30, "hp": 9, "temp_hp": 4}),
        ("mentzer", {"height": 20, "hp": 5}),
        ("parker", {"height": 4, "dex": 5, "hp": 2}),
        ("huish", {"height": 80, "hp": 17, "save": 30, "temp_hp": 1, "bones": "controlled", "training": "monk",
                   "level": 30}),
        ("authentic", {"height": 19, "jump": True, "branches": True, "surface": "scree", "hp": 6}),
        ("dnd5e", {"height": 10, "onto": "large", "reaction": "liquid", "hp": 1, "target_hp": 2}),
        ("dnd35", {"height": 30, "jump": True, "hp": 9, "edition": "pf1", "con": 2}),
        ("pf2e", {"height": 47, "onto": True, "target_save": 5, "target_hp": 11}),
        ("gurps", {"height": 9, "hp": 4, "dr": 1}),
        ("gurps", {"height": 9, "hp": 4, "surface": "water", "dive": True, "swimming": 14}),
        ("gurps-collision", {"speed": 4, "slam": True, "target_dx": 12}),
        ("ramming", {"speed": 150, "athletics": 3, "hp": 1}),
        ("adnd2e", {"height": 100, "hp": 55}),
        ("osric", {"height": 20, "hp": 4, "save": 9}),
        ("dnd4e", {"height": 20, "hp": 9, "acrobatics": -3}),
        ("dragonbane", {"height": 6, "hp": 5, "acrobatics": 9}),
        ("starfinder", {"height": 30, "jump": True, "hp": 3, "stamina": 2, "world": "low"}),
        ("coc7", {"height": 10, "hp": 8, "con": 40}),
        ("daggerheart", {"height": 10, "hp": 2, "death_move": "risk"}),
        ("firearms", {"weapon": "arrow", "hit": "attack", "grazes": "near", "edition": "3.5", "hp": 4}),
        ("firearms", {"open_die": 20, "open_limit": 2, "hp": 45, "fort": 8}),
    ],
    ids=case_id,
)  # fmt: skip
def test_rolling_every_possible_throw_gives_the_same_ends(name, case):
    rolled, expected = Counter(), Counter()
    for chance, injuries in every_roll(BY_ID[name], given(name, **case)):
        for role, injury in injuries.items():
            rolled[role, injury.damage, injury.nonlethal, injury.conditions] += chance
    for role, ends in ends_by_role(name, case).items():
        for end in ends:
            expected[role, end.damage, end.nonlethal, end.conditions] += end.chance
    assert rolled == expected
