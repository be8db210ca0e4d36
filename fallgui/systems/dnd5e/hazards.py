"""Hazards in D&D 5e: the traps of the two SRDs."""

from typing import ClassVar

from fallgui.core.hazards.rules import HazardRules
from fallgui.core.hazards.stages import Published
from fallgui.systems.dnd5e.figures import ACROBATICS, ATHLETICS, CON_SAVE, DEX_SAVE, MENTAL_SAVES, STR_SAVE

TIERS = (1, 5, 11, 17)  # the lowest level of each column
PIT_DEPTHS = ("10 ft", "30 ft", "60 ft", "120 ft")
HIDDEN = {"notice": "DC 15 Investigation"}
NO_FALL = {"height": "0 ft"}
FROM_ABOVE = NO_FALL | {"extra_type": "bludgeoning"}
SPIKED = HIDDEN | {"extra_type": "piercing"}
FIRE = NO_FALL | {"extra_type": "fire", "notice": "DC 15 Perception"}
POISON = NO_FALL | {"extra_type": "poison", "notice": "DC 15 Perception"}


def _by_tier(**columns: tuple[str, ...]) -> dict[int, dict[str, str]]:
    return {level: {name: row[place] for name, row in columns.items()} for place, level in enumerate(TIERS)}


def _dropped(danger: str, lowest_dc: int, highest_dc: int, *dice: str) -> Published:
    note = f"A starting point from the scale for traps in SRD 5.1, which allows DC {lowest_dc} to {highest_dc}."
    given = FROM_ABOVE | {"extra_dc": str(lowest_dc)}
    return Published(f"dropped-{danger}", f"Something dropped ({danger})", given, note, _by_tier(extra=dice))


OF_2024 = (
    Published("hidden-pit", "Hidden pit", HIDDEN, by_level=_by_tier(height=PIT_DEPTHS)),
    Published(
        "spiked-pit", "Spiked pit", SPIKED, by_level=_by_tier(height=PIT_DEPTHS, extra=("2d8", "3d8", "8d8", "13d8"))
    ),
    Published(
        "collapsing-roof",
        "Collapsing roof",
        FROM_ABOVE | {"notice": "DC 11 Perception"},
        by_level=_by_tier(extra=("2d10", "4d10", "10d10", "18d10"), extra_dc=("13", "15", "17", "19")),
    ),
    Published("rolling-stone", "Rolling stone", FROM_ABOVE | {"avoid": "15", "extra": "10d10", "knocks_prone": "on"}),
    Published(
        "falling-net",
        "Falling net",
        NO_FALL | {"extra_name": "net", "extra_leaves": "restrained", "notice": "DC 11 Perception"},
        "A Huge or larger creature always succeeds.",
        _by_tier(extra_dc=("10", "12", "14", "16")),
    ),
    Published(
        "fire-statue",
        "Fire-casting statue",
        FIRE | {"extra_dc": "15"},
        by_level=_by_tier(extra=("2d10", "4d10", "10d10", "18d10")),
    ),
    Published(
        "poisoned-darts",
        "Poisoned darts",
        POISON | {"extra_dc": "13", "extra_saved": "none", "extra_times": "1d3"},
        by_level=_by_tier(extra=("1d6", "2d6", "4d6", "7d6")),
    ),
    Published(
        "poisoned-needle",
        "Poisoned needle",
        POISON | {"extra_save": "Con", "extra_leaves": "poisoned"},
        by_level=_by_tier(extra=("1d10", "2d10", "4d10", "10d10"), extra_dc=("11", "13", "15", "17")),
    ),
)
_SPIKES = SPIKED | {"height": "10 ft", "extra": "2d10"}
_VENOM = {"extra2_type": "poison", "extra2_save": "Con"}
OF_2014 = (
    Published("spiked-pit-2014", "Spiked pit (2014)", _SPIKES),
    Published(
        "poisoned-pit-2014",
        "Poisoned spiked pit (2014)",
        _SPIKES | _VENOM | {"extra2": "4d10", "extra2_dc": "13", "extra2_follows": "on"},
    ),
    Published(
        "collapsing-roof-2014",
        "Collapsing roof (2014)",
        FROM_ABOVE | {"extra": "4d10", "extra_dc": "15", "notice": "DC 10 Perception"},
    ),
    Published("fire-statue-2014", "Fire-breathing statue (2014)", FIRE | {"extra": "4d10", "extra_dc": "13"}),
    Published(
        "poison-needle-2014",
        "Poison needle (2014)",
        NO_FALL
        | {"extra": "1", "extra_type": "piercing", "notice": "DC 20 Investigation"}
        | _VENOM
        | {"extra2": "2d10", "extra2_dc": "15", "extra2_saved": "full", "extra2_leaves": "poisoned"},
    ),
)
LIBRARY = (
    *(each._replace(edition="2024") for each in OF_2024),
    *(each._replace(edition="2014") for each in OF_2014),
    _dropped("setback", 10, 11, "1d10", "2d10", "4d10", "10d10"),
    _dropped("dangerous", 12, 15, "2d10", "4d10", "10d10", "18d10"),
    _dropped("deadly", 16, 20, "4d10", "10d10", "18d10", "24d10"),
)


class FifthEditionHazards(HazardRules):
    dodge, endure = DEX_SAVE, CON_SAVE
    other_tests = (STR_SAVE, *MENTAL_SAVES, ATHLETICS, ACROBATICS)
    attacks = True
    own_asks: ClassVar = {"evasion": lambda fall: fall.has_save_for_half(DEX_SAVE)}
    rulings = (
        "A save comes first, then resistance, and then vulnerability. Each halving rounds down.",
        "With Evasion, a Dex save for half leaves nothing on a success and half on a failure.",
        "An attack misses on a natural 1. A natural 20 hits, and rolls the dice twice.",
        "Reactions and Feather Fall touch only the fall, and only the fall's damage leaves the faller prone.",
        "A condition takes hold after the whole hazard, and its extras leave at most one level of Exhaustion.",
        "The whole hazard costs one concentration save, and at 0 HP one failed death save, or two with a critical hit.",
    )
    library = LIBRARY
    library_source = "Wizards of the Coast, SRD 5.2.1 and SRD 5.1."
