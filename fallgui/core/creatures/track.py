"""A figure that harm moves, such as hit points or wounds."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

Figures = Mapping[str, Any]  # by name


class Track(NamedTuple):
    name: str
    noun: str  # as it reads after a number
    # The figure that is its maximum, or for a track that fills, how much a creature with those figures can bear.
    most: str | Callable[[Figures], int]
    buffer: str = ""  # a figure that is lost first, as temporary HP are
    fills: bool = False  # harm adds to it, from 0
    is_marked: bool = False  # its figure is the boxes that are left, and the game counts those that harm has marked

    @property
    def label(self) -> str:
        return self.noun[0].upper() + self.noun[1:]

    @property
    def heading(self) -> str:
        """Returns the track's heading for a narrow column."""
        return "Marked" if self.is_marked else self.label

    @property
    def counts_up(self) -> bool:
        """Returns whether harm raises the number that the GM sees."""
        return self.fills or self.is_marked

    def shown(self, figures: Figures) -> int:
        now: int = figures[self.name]
        return self.maximum(figures) - max(now, 0) if self.is_marked else now

    @property
    def names(self) -> tuple[str, ...]:
        """Returns the names of the figures that make up the track."""
        return tuple(name for name in (self.name, self.most, self.buffer) if name and isinstance(name, str))

    def maximum(self, figures: Figures) -> int:
        return int(figures[self.most]) if isinstance(self.most, str) else self.most(figures)

    def unhurt(self, figures: Figures) -> int:
        return 0 if self.fills else self.maximum(figures)

    def healed(self, figures: Figures, points: int) -> int:
        now: int = figures[self.name]
        return max(now - points, 0) if self.fills else min(now + points, self.maximum(figures))

    def barely_up(self, figures: Figures) -> int:
        now: int = figures[self.name]
        return min(now, self.maximum(figures)) if self.fills else max(now, 1)

    def share_left(self, figures: Figures) -> float:
        """Returns how much of the track is left, from 1 for an unhurt creature to 0 for one that is down."""
        now: int = figures[self.name]
        most = self.maximum(figures)
        return max(1 - now / (most + 1) if self.fills else now / max(most, 1), 0)
