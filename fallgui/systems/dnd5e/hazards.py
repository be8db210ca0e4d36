"""Hazards in D&D 5e: the traps of the two SRDs."""

from typing import ClassVar

from fallgui.core.creatures.creature import PIERCING
from fallgui.core.hazards.rules import HazardRules
from fallgui.core.hazards.stages import Published
from fallgui.systems.dnd5e.creature import CON_SAVE, DEX_SAVE

TIERS = (1, 5, 11, 17)  # the lowest level of each column
PIT_DEPTHS = ("10 ft", "30 ft", "60 ft", "120 ft")
HIDDEN = {"notice": "DC 15 Investigation"}
FROM_ABOVE = {"height": "0 ft", "extra_type": "bludgeoning"}
SPIKED_2014 = HIDDEN | {"height": "10 ft", "extra": "2d10"}


def _by_tier(**columns: tuple[str, ...]) -> dict[int, dict[str, str]]:
    return {level: {name: row[place] for name, row in columns.items()} for place, level in enumerate(TIERS)}


def _dropped(danger: str, lowest_dc: int, highest_dc: int, *dice: str) -> Published:
    note = f"A starting point from the scale for traps in SRD 5.1, which allows DC {lowest_dc} to {highest_dc}."
    given = FROM_ABOVE | {"extra_dc": str(lowest_dc)}
    return Published(f"dropped-{danger}", f"Something dropped ({danger})", given, note, _by_tier(extra=dice))


LIBRARY = (
    Published("hidden-pit", "Hidden pit", HIDDEN, by_level=_by_tier(height=PIT_DEPTHS)),
    Published(
        "spiked-pit", "Spiked pit", HIDDEN, by_level=_by_tier(height=PIT_DEPTHS, extra=("2d8", "3d8", "8d8", "13d8"))
    ),
    Published(
        "collapsing-roof",
        "Collapsing roof",
        FROM_ABOVE | {"notice": "DC 11 Perception"},
        by_level=_by_tier(extra=("2d10", "4d10", "10d10", "18d10"), extra_dc=("13", "15", "17", "19")),
    ),
    Published("rolling-stone", "Rolling stone", FROM_ABOVE | {"avoid": "15", "extra": "10d10", "knocks_prone": "on"}),
    Published("spiked-pit-2014", "Spiked pit (2014)", SPIKED_2014),
    Published(
        "poisoned-pit-2014",
        "Poisoned spiked pit (2014)",
        SPIKED_2014
        | {"extra2": "4d10", "extra2_type": "other", "extra2_name": "poison", "extra2_dc": "13", "extra2_save": "Con"},
    ),
    _dropped("setback", 10, 11, "1d10", "2d10", "4d10", "10d10"),
    _dropped("dangerous", 12, 15, "2d10", "4d10", "10d10", "18d10"),
    _dropped("deadly", 16, 20, "4d10", "10d10", "18d10", "24d10"),
)


class FifthEditionHazards(HazardRules):
    dodge, endure = DEX_SAVE, CON_SAVE
    own_asks: ClassVar = dict.fromkeys(
        ("piercing_resistant", "piercing_vulnerable", "piercing_immune"), lambda fall: fall.has_extra(PIERCING)
    )
    rulings = (
        "An extra's save comes before resistance. Rage resists piercing and bludgeoning extras.",
        "Reactions and Feather Fall touch only the fall, and only the fall's damage leaves the faller prone.",
    )
    library = LIBRARY
    library_source = "Wizards of the Coast, SRD 5.2.1 and SRD 5.1."
