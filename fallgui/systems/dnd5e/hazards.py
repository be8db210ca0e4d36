"""Hazards in D&D 5e: a creature's defences against extra damage, and the traps of the two SRDs."""

from typing import Any, ClassVar

from fallgui.core.dice.amount import Amount
from fallgui.core.hazards.inputs import NamedSave, extras_of
from fallgui.core.hazards.rules import HazardRules
from fallgui.core.hazards.stages import Published
from fallgui.systems.dnd5e import creature
from fallgui.systems.dnd5e.creature import Defences
from fallgui.systems.shared.conditions import PRONE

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


def _pierces(fall: Any) -> bool:
    return any(extra.type == "piercing" for extra in extras_of(fall))


class FifthEditionHazards(HazardRules):
    dodge, endure = NamedSave("Dex", "dex_save", creature.DEX_SAVE), NamedSave("Con", "con_save", creature.CON_SAVE)
    prone = PRONE
    own_inputs: ClassVar = {
        "piercing_resistant": creature.piercing_input("resistant", "Halves a piercing extra, as rage does.", _pierces),
        "piercing_vulnerable": creature.piercing_input("vulnerable", "Doubles a piercing extra.", _pierces),
        "piercing_immune": creature.piercing_input("immune", "Takes nothing from a piercing extra.", _pierces),
    }
    rulings = (
        "An extra's save comes before resistance. Rage resists piercing and bludgeoning extras.",
        "Reactions and Feather Fall touch only the fall, and only the fall's damage leaves the faller prone.",
    )
    library = LIBRARY
    library_source = "Wizards of the Coast, SRD 5.2.1 and SRD 5.1."

    def reduced(self, damage: Amount, damage_type: str, fall: Any) -> Amount:
        if damage_type == "piercing":
            return Defences(fall.piercing_resistant, fall.piercing_vulnerable, fall.piercing_immune).against(damage)
        return Defences(fall.resistant, fall.vulnerable, fall.immune).against(damage)
