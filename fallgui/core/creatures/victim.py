"""Whoever takes the damage: a body, which a blow changes, and a fate, which says what becomes of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar

from fallgui.core.creatures.effects import Effect
from fallgui.core.creatures.harm import Conditions
from fallgui.core.dice.amount import Points
from fallgui.core.dice.pools import MOST_TOTALS
from fallgui.core.dice.table import DiceTable
from fallgui.core.errors import RuleError


class Body(ABC):
    """A creature's tracks, as one game counts them. Each kind is a frozen dataclass."""

    # Where damage does not come off point for point: what a blow can do, from the mildest to the worst.
    levels: ClassVar[tuple[str, ...]] = ()
    levels_of: ClassVar[str] = ""  # what those count, such as wounds

    @abstractmethod
    def hit(self, damage: Points, nonlethal: Points = 0) -> Any:
        """Returns the blow as it meets this body, which is what a fate is given."""

    @abstractmethod
    def figures(self) -> dict[str, int]:
        """Returns the body's tracks and its other figures from a creature's sheet.

        A roll is applied only if the creature still has these values.
        """

    @abstractmethod
    def after(self, hit: Any) -> dict[str, int]:
        """Returns the new values of the tracks and counts that one rolled blow changes."""

    @abstractmethod
    def endures(self) -> tuple[int, str]:
        """Returns the least damage that puts the creature down, and the label for that line on a chart."""

    def level(self, hit: Any) -> Points:
        """Returns the index in `levels` of what the blow does."""
        return 0

    def halved(self, hit: Any) -> Points:
        """Returns whether the blow takes half of the body's hit points, if it has any."""
        return False

    def most_nonlethal(self) -> int:
        """Returns the nonlethal damage beyond which any more has the same results."""
        return MOST_TOTALS

    def felled(self, hit: Any) -> tuple[Points, Any]:
        """Returns whether the blow leaves any hit points, and the blow as it would be if it left exactly 0."""
        raise RuleError("Only a body with hit points can be dropped to 0.")


# Given a body's hit, it returns the conditions that follow. It does not depend on the height, so one pass over
# every total serves a whole curve. Make it a module-level function or a frozen dataclass, so that its odds are kept.
Fate = Callable[[Any, DiceTable], Conditions]


@dataclass(frozen=True)
class Victim:
    """A body and its fate. Victims that are equal share their cached odds."""

    body: Body
    fate: Fate
    effects: tuple[Effect, ...] = ()  # tried in turn after its fate, while it is hurt and alive
    _kind_of_fate: type = field(init=False)  # two named tuples are equal if their fields are, whatever their types

    def __post_init__(self) -> None:
        object.__setattr__(self, "_kind_of_fate", type(self.fate))

    def with_effects(self, effects: tuple[Effect, ...]) -> "Victim":
        return self if effects == self.effects else Victim(self.body, self.fate, effects)

    def fate_if_felled(self, hit: Any, table: DiceTable) -> Conditions | None:
        """Returns the victim's fate if an effect took the HP that the blow leaves, or None if it leaves none."""
        has_hp_left, last_blow = self.body.felled(hit)
        return self.fate(last_blow, table) if table.holds(has_hp_left) else None
