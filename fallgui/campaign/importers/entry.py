"""An imported creature, and the checks that its figures pass whatever file they came from."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum
from typing import Any, NamedTuple

from fallgui.campaign.creature import MOST_CREATURES, Creature, legible, read_name
from fallgui.core.errors import InputError, quoted
from fallgui.core.units import GRID
from fallgui.systems.shared import SHEET

_POINT_OR_THOUSANDS = re.compile(r"[-+−]?[0-9]{1,3}\.[0-9]{3}")


class Mark(Enum):
    """Why a figure needs a second look. Its reason starts with the word."""

    DERIVED = "Derived"
    MISSING = "Missing"

    @property
    def sign(self) -> str:
        return "*" if self is Mark.DERIVED else "?"

    def because(self, why: str) -> str:
        return f"{self.value}: {why}."


class Entry(NamedTuple):
    creature: Creature
    marks: Mapping[str, str]  # a reason by stat, for figures that the file did not state

    def mark(self, stat: str) -> Mark | None:
        return Mark(self.marks[stat].partition(":")[0]) if stat in self.marks else None


class Cell(NamedTuple):
    """A value as the file has it."""

    text: str
    place: str  # where to find it, for a message
    derived: str = ""  # how it was worked out, if it was


@contextmanager
def at(place: str) -> Iterator[None]:
    """Puts the place before any complaint."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def check_count(count: int) -> None:
    if count > MOST_CREATURES:
        raise InputError(f"A party takes at most {MOST_CREATURES:,} creatures, and this has more.")


def read_stat(stat: str, text: str) -> Any:
    declared = SHEET[stat]
    if _POINT_OR_THOUSANDS.fullmatch(text.strip()):
        raise InputError(f"{quoted(text)} could be decimals or thousands. {declared.label} takes {declared.accepts}.")
    return declared.read(legible(text), GRID)


def _checked(creature: Creature) -> Creature:
    if creature.hp > creature.max_hp:
        raise InputError(f"HP may not exceed Max HP: {creature.hp:,} is more than {creature.max_hp:,}.")
    return creature


def make_entry(name: Cell, cells: Mapping[str, Cell | None], hp_place: str) -> Entry:
    """From the figures that a file gives, by stat. Any may be absent but for one of HP and Max HP."""
    with at(name.place):
        called = read_name(name.text)
    given = {stat: cell for stat, cell in ({"name": name} | dict(cells)).items() if cell}
    marks = {stat: Mark.DERIVED.because(cell.derived) for stat, cell in given.items() if cell.derived}
    figures = {}
    for stat in SHEET:
        if stat in given:
            with at(given[stat].place):
                figures[stat] = read_stat(stat, given[stat].text)
        elif stat not in ("hp", "max_hp", "temp_hp"):  # having no temporary HP is not worth a mark
            marks[stat] = Mark.MISSING.because(f"none is given, so it starts as {SHEET[stat].default}")
    with at(hp_place):
        if "hp" not in figures and "max_hp" not in figures:
            raise InputError(f"{quoted(called)} has no hit points. HP takes {SHEET['hp'].accepts}.")
        if "hp" not in figures:
            figures["hp"], marks["hp"] = figures["max_hp"], Mark.DERIVED.because("taken to be unhurt")
        if "max_hp" not in figures:
            figures["max_hp"] = max(1, figures["hp"])
            marks["max_hp"] = Mark.DERIVED.because("no maximum is given, so it is taken from the current HP")
        return Entry(_checked(Creature(called, **figures)), marks)


def amended(entry: Entry, stat: str, text: str) -> Entry:
    """With the name or a figure as the GM typed it, which settles its mark."""
    changes: dict[str, Any] = {stat: read_name(text) if stat == "name" else read_stat(stat, text)}
    if stat == "max_hp" and "hp" in entry.marks:  # it was taken to be unhurt, and stays so
        changes["hp"] = changes[stat]
    marks = {marked: reason for marked, reason in entry.marks.items() if marked != stat}
    return Entry(_checked(replace(entry.creature, **changes)), marks)
