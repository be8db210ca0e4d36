"""The party table's columns, which come from the creature sheet of the game in play."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from fallgui.core.creature_sheet import CreatureSheet, Track
from fallgui.core.inputs import Choice, Input, Switch


class ColumnKind(Enum):
    NAME = auto()
    TRACK = auto()  # a bar, with its figures above it
    DOWN = auto()  # the chance of going down
    FIGURE = auto()  # these show in place of the tracks and the chance while Stats is on


class PartyColumn(NamedTuple):
    kind: ColumnKind
    heading: str
    digits: int = 3  # its width
    track: Track | None = None
    figure: Input | None = None


def columns_of(sheet: CreatureSheet) -> list[PartyColumn]:
    last = sheet.tracks[-1]
    return [
        PartyColumn(ColumnKind.NAME, "Name"),
        # The last has room for temporary HP or a condition. With every one that wide, the names would have none.
        *(PartyColumn(ColumnKind.TRACK, each.label, 13 if each == last else 5, each) for each in sheet.tracks),
        PartyColumn(ColumnKind.DOWN, "Down", 9),
        *(PartyColumn(ColumnKind.FIGURE, each.short or each.label, figure=each) for each in sheet.figures.values()),
    ]


def options_of(column: PartyColumn) -> Mapping[str, str]:
    """What its cells can be set to, if they are picked and not typed."""
    if isinstance(column.figure, Switch):
        return {"off": "No", "on": "Yes"}
    return column.figure.options if isinstance(column.figure, Choice) else {}


def figure_text(figure: Input, value: Any) -> str:
    """Short enough for a narrow column."""
    if isinstance(figure, Switch):
        return "Yes" if value else "No"
    return figure.show(value)[0] if isinstance(figure, Choice) else str(value)
