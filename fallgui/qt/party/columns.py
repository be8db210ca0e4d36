"""The party table's columns, which come from the creature sheet of the game in play."""

from enum import Enum, auto
from typing import NamedTuple

from fallgui.core.creatures.sheet import CreatureSheet
from fallgui.core.creatures.track import Track


class ColumnKind(Enum):
    NAME = auto()  # with its tick and its badges
    TRACK = auto()  # a bar, with its figures above it
    AVERAGE = auto()  # its average damage
    DOWN = auto()  # the chance of going down
    SHEET = auto()  # the button that opens it


class PartyColumn(NamedTuple):
    kind: ColumnKind
    heading: str
    digits: int = 0  # its least width
    track: Track | None = None


def columns_of(sheet: CreatureSheet) -> list[PartyColumn]:
    return [
        PartyColumn(ColumnKind.NAME, "Name"),
        *(PartyColumn(ColumnKind.TRACK, each.heading, 4 if each.counts_up else 6, each) for each in sheet.tracks),
        PartyColumn(ColumnKind.AVERAGE, "Avg", 4),
        PartyColumn(ColumnKind.DOWN, "Down", 6),
        PartyColumn(ColumnKind.SHEET, "", 2),
    ]
