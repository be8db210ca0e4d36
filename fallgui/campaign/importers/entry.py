"""An imported creature, and the checks that its figures pass whatever file they came from."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum
from types import MappingProxyType
from typing import Any, NamedTuple

from fallgui.campaign.creature import MOST_CREATURES, Creature, Texts, figures_of, legible, read_name
from fallgui.campaign.importers.columns import USUAL_FIGURES, WITHOUT_HP
from fallgui.core.errors import InputError, quoted
from fallgui.core.units import GRID
from fallgui.systems import hit_points
from fallgui.systems.games import FIGURES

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
    columns: Texts = MappingProxyType({})  # the systems' inputs as the file gave them, which the creature has taken in

    def text(self, stat: str) -> str:
        """The name or a figure, as it would be typed."""
        return self.creature.name if stat == "name" else str(cell_value(self.creature, stat))

    def mark(self, stat: str) -> Mark | None:
        return Mark(self.marks[stat].partition(":")[0]) if stat in self.marks else None


class FileCell(NamedTuple):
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


def cell_value(creature: Creature, stat: str) -> int | str:
    value: int | str = creature.all_figures[stat]
    return FIGURES[stat].write(value) if isinstance(value, bool) else value


def labels_of(entries: Sequence[Entry]) -> dict[str, str]:
    """The headings of a table of them, by stat."""
    figures = figures_of(entry.creature for entry in entries)
    if all(entry.mark("max_hp") is Mark.MISSING for entry in entries):  # they are from a game without HP
        figures = {stat: each for stat, each in figures.items() if stat not in USUAL_FIGURES}
    return {"name": "Name"} | {stat: each.label for stat, each in figures.items()}


def check_count(count: int) -> None:
    if count > MOST_CREATURES:
        raise InputError(f"A party takes at most {MOST_CREATURES:,} creatures, and this has more.")


def read_stat(stat: str, text: str) -> Any:
    declared = FIGURES[stat]
    if _POINT_OR_THOUSANDS.fullmatch(text.strip()):
        raise InputError(f"{quoted(text)} could be decimals or thousands. {declared.label} takes {declared.accepts}.")
    return declared.read(legible(text), GRID)


def _checked(creature: Creature) -> Creature:
    hp, max_hp = creature.all_figures["hp"], creature.all_figures["max_hp"]
    if hp > max_hp:
        raise InputError(f"HP may not exceed Max HP: {hp:,} is more than {max_hp:,}.")
    return creature


def make_entry(name: FileCell, cells: Mapping[str, FileCell | None], hp_place: str) -> Entry:
    """From the figures that a file gives, by stat. It must give HP, Max HP or a figure of a game without them."""
    with at(name.place):
        called = read_name(name.text)
    given = {stat: cell for stat, cell in ({"name": name} | dict(cells)).items() if cell}
    marks = {stat: Mark.DERIVED.because(cell.derived) for stat, cell in given.items() if cell.derived}
    figures = {}
    for stat, declared in FIGURES.items():
        if stat in given:
            with at(given[stat].place):
                figures[stat] = read_stat(stat, given[stat].text)
        elif stat in USUAL_FIGURES and stat not in hit_points.TRACK.names:
            marks[stat] = Mark.MISSING.because(f"none is given, so it starts as {declared.default}")
    with at(hp_place):
        if "hp" not in figures and "max_hp" not in figures:
            if WITHOUT_HP.isdisjoint(figures):
                raise InputError(f"{quoted(called)} has no hit points. HP takes {hit_points.HP.accepts}.")
            figures["max_hp"] = hit_points.MAX_HP.default  # it is from a game that has none
            marks["max_hp"] = Mark.MISSING.because(f"none is given, so it starts as {figures['max_hp']}")
        if "hp" not in figures:
            figures["hp"], marks["hp"] = figures["max_hp"], Mark.DERIVED.because("taken to be unhurt")
        if "max_hp" not in figures:
            figures["max_hp"] = max(1, figures["hp"])
            marks["max_hp"] = Mark.DERIVED.because("no maximum is given, so it is taken from the current HP")
        defaults = {stat: each.default for stat, each in USUAL_FIGURES.items()}
        return Entry(_checked(Creature(called, defaults | figures)), marks)


def amended(entry: Entry, stat: str, text: str) -> Entry:
    """With the name or a figure as the GM typed it, which settles its mark."""
    marks = {marked: reason for marked, reason in entry.marks.items() if marked != stat}
    if stat == "name":
        return entry._replace(creature=replace(entry.creature, name=read_name(text)), marks=marks)
    changes = {stat: read_stat(stat, text)}
    if stat == "max_hp" and "hp" in entry.marks:  # it was taken to be unhurt, and stays so
        changes["hp"] = changes[stat]
    return entry._replace(creature=_checked(entry.creature.with_figures(changes)), marks=marks)
