"""What the words of a 5e stat block or a class line mean for a creature's sheet."""

import re
from collections.abc import Iterable, Mapping

from fallgui.campaign.importers.entry import FileCell, Mark

DAMAGE_TYPES = ("bludgeoning", "piercing")
FEATURES = ("monk_level", "raging", *DAMAGE_TYPES)  # the figures that a creature may or may not have
DEFENCES = ("resistant", "vulnerable", "immune")
_ONLY_ATTACKS = re.compile(r"non-? ?magic|attack|weapon")
_CLASS = r"\b{}\b(?:\s*\(?(?:(?:level|lvl|lv)\.?\s*)?([0-9]{{1,2}})\b)?"


def modifier(score: int) -> int:
    return (score - 10) // 2


def proficiency(level: int) -> int:
    """Returns the proficiency bonus for a level or a challenge rating."""
    return 2 + (max(level, 1) - 1) // 4


def defence_cells(lists: Mapping[str, str], place: str) -> dict[str, FileCell]:
    """Returns a cell for each damage type that a stat block's defences name.

    `lists` has the text for each of DEFENCES, such as "fire; bludgeoning and piercing from nonmagical attacks".
    """
    cells = {}
    for damage in DAMAGE_TYPES:
        named = [(how, part) for how, text in lists.items() for part in text.lower().split(";") if damage in part]
        if ways := {how for how, part in named if not _ONLY_ATTACKS.search(part)}:
            both = "resistant-and-vulnerable" if damage == "bludgeoning" else "normal"
            cells[damage] = FileCell("immune" if "immune" in ways else both if len(ways) > 1 else ways.pop(), place)
        elif named:
            why = f"it is {named[0][0]} only against attacks that are not magical, and a fall is no attack"
            cells[damage] = FileCell("normal", place, Mark.DERIVED.because(why))
    return cells


def class_cells(classes: Iterable[tuple[str, int]], place: str) -> dict[str, FileCell]:
    """Returns the cells that follow from a character's classes: a monk's level, and a barbarian's rage to turn on."""
    levels = {name.lower(): level for name, level in classes}
    cells = {"monk_level": FileCell(str(levels["monk"]), place)} if "monk" in levels else {}
    return cells | ({"raging": FileCell("off", place)} if "barbarian" in levels else {})


def classes_in(text: str, level: int) -> list[tuple[str, int]]:
    """Returns the classes that matter to a fall, with their levels, from text such as "Rogue 3, Monk 4".

    A class with no number has the character's whole level.
    """
    found = ((name, re.search(_CLASS.format(name), text, re.IGNORECASE)) for name in ("monk", "barbarian"))
    return [(name, int(match[1] or min(max(level, 0), 30))) for name, match in found if match]


def levels_in(text: str) -> int | None:
    """Returns the sum of the levels in text such as "Rogue 3, Monk 4", or None if it has no numbers."""
    return sum(map(int, numbers)) if (numbers := re.findall(r"\b[0-9]{1,2}\b", text)) else None
