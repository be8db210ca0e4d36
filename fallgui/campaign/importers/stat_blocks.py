"""What the words of a 5e stat block or a class line mean for a creature's sheet."""

import re
from collections.abc import Mapping

from fallgui.campaign.creature import legible
from fallgui.campaign.importers.entry import FileCell, Mark
from fallgui.campaign.importers.stats import CLASS_FIGURE, SPECIES_FIGURE
from fallgui.core.creatures.damage_types import PHYSICAL
from fallgui.core.inputs import LONGEST_WORDS
from fallgui.systems.dnd5e import figures
from fallgui.systems.dnd5e.classes import CLASSES, Classes, class_text

_FIGURE_OF = {kinds[0][0]: figure for figure, kinds in figures.DEFENCES.kinds.items()}  # by type of damage
_IMMUNE_TO = "dnd5e:immune_to"
_CONDITIONS = [name for names in figures.IMMUNE_TO.usual.values() for name in names]
# The figures that a creature may or may not have.
FEATURES = (
    *("monk_level", "raging", CLASS_FIGURE, SPECIES_FIGURE, _IMMUNE_TO, *_FIGURE_OF.values()),
    *(f"dnd5e:{name}" for name in ("evasion", "advantage", "relentless", "aura")),
)
DEFENCES = ("resistant", "vulnerable", "immune")
_ONLY_ATTACKS = re.compile(r"non-? ?magic|attack|weapon")
_A_SPECIES = re.compile(
    r"\b(?:half[- ])?(?:aasimar|dragonborn|duergar|dwarf|dwarven|elf|gnome|goliath|halfling|human|orc|tiefling)\b"
)


def defence_cells(lists: Mapping[str, str], place: str) -> dict[str, FileCell]:
    """Returns a cell for each damage type that a stat block's defences name, and one for any conditions.

    `lists` has the text for each of DEFENCES, such as "fire; bludgeoning and piercing from nonmagical attacks".
    """
    cells = {}
    parts = [(how, part) for how, text in lists.items() for part in text.lower().split(";") if part]
    for damage, figure in _FIGURE_OF.items():
        named = [(how, part) for how, part in parts if _names(part, damage)]
        if ways := {how for how, part in named if damage not in PHYSICAL or not _ONLY_ATTACKS.search(part)}:
            cells[figure] = FileCell("immune" if "immune" in ways else "-and-".join(sorted(ways)), place)
        elif named:
            why = f"it is {named[0][0]} only against attacks that are not magical, and a fall is no attack"
            cells[figure] = FileCell("normal", place, Mark.DERIVED.because(why))
    conditions = [name for name in _CONDITIONS if any(_names(part, name) for how, part in parts if how == "immune")]
    return cells | ({_IMMUNE_TO: FileCell(",".join(conditions), place)} if conditions else {})


def _names(text: str, word: str) -> bool:
    return word in text and bool(re.search(rf"(?<![a-z]){word}(?![a-z])", text))


def background_cells(classes: Classes, level: int | None, species: str, place: str) -> dict[str, FileCell]:
    """Returns the cells that say what a character is. `classes` has its first class first, and may have any name."""
    levels: dict[str, int] = {}
    for name, its_level in classes:
        if name.lower() in CLASSES:
            levels.setdefault(name.lower(), its_level)
    cells = {}
    if known := list(levels.items()):
        (name, its_level), *others = known
        # A lone class follows the character's level, unless the rest of that is in a class that is not on the list.
        is_a_part = not others and its_level and level and its_level != level
        doubt = Mark.DOUBTFUL.because("a class with no level of its own is taken to have the character's")
        is_unclear = others and not all(levels.values())
        text = f"{name} {its_level}" if is_a_part else class_text(known)
        cells[CLASS_FIGURE] = FileCell(text, place, doubt if is_unclear else None)
    if words := " ".join(legible(species).lower().split())[:LONGEST_WORDS]:
        cells[SPECIES_FIGURE] = FileCell(words, place)
    return cells


def species_in(text: str) -> str:
    """Returns the species in text such as "Hill Dwarf Rogue (Thief) 7", whose other words could be anything."""
    return found[0] if (found := _A_SPECIES.search(text.lower())) else ""


def levels_in(text: str) -> int | None:
    """Returns the sum of the levels in text such as "Rogue 3, Monk 4", or None if it has no numbers."""
    return sum(map(int, numbers)) if (numbers := re.findall(r"\b[0-9]{1,2}\b", text)) else None
