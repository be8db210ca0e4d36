"""The parts of a sheet."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fallgui.core.chart import Chart
from fallgui.core.hazards.stages import StageLine
from fallgui.report.drop import Drop

NOTHING = "—"
WITH_CHECKS = "Averages and ranges allow for the chance of each check."
LETHAL_ONLY = "Averages and ranges leave out nonlethal damage."
_MEASURE = re.compile(r"([0-9][0-9.,–]*) ([A-Za-z/-]+)( and up)?")


class Passage(NamedTuple):
    title: str
    lines: tuple[str, ...]
    numbered: bool = False
    strong: frozenset[str] = frozenset()  # those of the lines that are set in bold


class Heading(NamedTuple):
    """The top of a column. Neighbours with the same `group` share one heading above their own."""

    label: str
    unit: str = ""
    group: str = ""
    strong: bool = False  # the column that the GM is looking for
    prose: bool = False  # sentences or names, which may be wrapped
    spare: bool = False  # a card may do without it


class Grid(NamedTuple):
    """A table. Its first column says which row is which."""

    title: str
    header: tuple[Heading, ...]
    rows: tuple[tuple[str, ...], ...]
    notes: tuple[str, ...] = ()
    lead: str = ""  # a line between the title and the table
    on_card: bool = True
    card_notes: tuple[str, ...] = ()  # what a card needs from the procedure, which it leaves out

    def only(self, places: Sequence[int]) -> "Grid":
        """Returns the table with only the columns at those places."""
        rows = tuple(tuple(row[place] for place in places) for row in self.rows)
        return self._replace(header=tuple(self.header[place] for place in places), rows=rows)

    def lean(self) -> "Grid":
        """Returns the table without its spare columns or the notes about them."""
        kept = self.only([place for place, heading in enumerate(self.header) if not heading.spare])
        return kept._replace(notes=tuple(note for note in self.notes if note not in (WITH_CHECKS, LETHAL_ONLY)))


class StatBlock(NamedTuple):
    """A hazard, ready to run."""

    title: str
    lead: str
    lines: tuple[StageLine, ...] = ()
    drop: Drop | None = None
    note: str = ""
    odds: Grid | None = None


class Sheet(NamedTuple):
    title: str
    kicker: str  # a few words above the title
    passages: tuple[Passage, ...] = ()
    grids: tuple[Grid, ...] = ()
    charts: tuple[Chart, ...] = ()  # any after the first are printed if there is room
    settings: str = ""
    small_print: tuple[tuple[str, str], ...] = ()  # a label and its text
    subtitle: str = ""
    blocks: tuple[StatBlock, ...] = ()  # these come first

    def card(self, *, lean: bool = False) -> "Sheet":
        """Returns the sheet as a card: its tables alone, with the settings that their numbers rest on.

        A lean card has no spare columns.
        """
        grids = [grid._replace(notes=(*grid.card_notes, *grid.notes)) for grid in self.grids if grid.on_card]
        if len(grids) == 1 and self.passages:
            grids = [grids[0]._replace(title="")]  # the sheet's own title says it
        if lean:
            grids = [grid.lean() for grid in grids]
        passages = () if grids or self.blocks else self.passages
        return self._replace(kicker="", passages=passages, grids=tuple(grids), charts=(), small_print=())


class Marks:
    """Gives each of a table's caveats a footnote sign."""

    def __init__(self) -> None:
        self._signs: dict[str, str] = {}

    def sign(self, caveat: str) -> str:
        if not caveat:
            return ""
        times, which = divmod(len(self._signs), 3)
        return self._signs.setdefault(caveat, "†‡§"[which] * (times + 1))

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(f"{sign} {caveat}" for caveat, sign in self._signs.items())


Column = tuple[Heading, Sequence[str]]


def grid_of(title: str, columns: Sequence[Column], notes: Sequence[str] = ()) -> Grid:
    header, cells = zip(*map(_unit_on_top, columns), strict=True)
    return Grid(title, header, tuple(zip(*cells, strict=True)), tuple(notes))


def _unit_on_top(column: Column) -> Column:
    """Moves a unit to the column's heading if every cell ends in it."""
    heading, cells = column
    found = [match for match in map(_MEASURE.fullmatch, cells) if match]
    if heading.prose or len(found) < len(cells) or len({match[2] for match in found}) != 1:
        return column
    return heading._replace(unit=found[0][2]), [match[1] + ("+" if match[3] else "") for match in found]


def tenths(averages: Sequence[str]) -> list[str]:
    """Gives every average or chance in a column a decimal if any has one, except 0% and 100%, which are exact."""
    if not any("." in each for each in averages):
        return list(averages)
    return [each if each in ("0%", "100%") else re.sub(r"^([0-9,]+)(%?)$", r"\1.0\2", each) for each in averages]
