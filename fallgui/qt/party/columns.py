"""The party table's columns, which come from the creature sheet of the game in play."""

from enum import Enum, auto
from typing import NamedTuple

from fallgui.core.creatures.sheet import CreatureSheet
from fallgui.core.creatures.track import Track


class ColumnKind(Enum):
    NAME = auto()  # with its tick and its badges
    TRACK = auto()  # a bar, with its figures above it
    DOWN = auto()  # the chance of going down
    SHEET = auto()  # the button that opens it


class PartyColumn(NamedTuple):
    kind: ColumnKind
    heading: str
    digits: int = 0  # its width
    track: Track | None = None


def columns_of(sheet: CreatureSheet) -> list[PartyColumn]:
    return [
        PartyColumn(ColumnKind.NAME, "Name"),
        *(
            PartyColumn(ColumnKind.TRACK, each.heading, 9 if each.buffer else 5 if each.counts_up else 7, each)
            for each in sheet.tracks
        ),
        PartyColumn(ColumnKind.DOWN, "Down", 6),
        PartyColumn(ColumnKind.SHEET, "", 2),
    ]
