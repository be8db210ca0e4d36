"""The stages round a fall: a check that avoids it, and extra damage after it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from fallgui.core.creatures.harm import UNHARMED, Conditions
from fallgui.core.dice.amount import Amount
from fallgui.core.dice.checks import Check
from fallgui.core.dice.table import DiceTable
from fallgui.core.numbers import Exact


class Stage(NamedTuple):
    """Extra damage, as a small rule of its own."""

    resolve: Callable[[Any, DiceTable], Amount]
    plan: Hashable
    own_dice: bool = False  # a group never shares its rolls. Any other stage makes at most one.


class Stages(NamedTuple):
    avoid: Check | None = None  # if it is made, nothing at all happens
    extras: tuple[Stage, ...] = ()
    conditions: Conditions = UNHARMED  # for whoever does not avoid it

    @property
    def avoided(self) -> float:
        return float(self.avoid.chance()) if self.avoid else 0.0

    @property
    def for_a_target(self) -> "Stages":
        """Returns the stages for a creature below, which takes no extras and is spared if the fall is avoided."""
        return Stages(self.avoid)


NO_STAGES = Stages()


class StageLine(NamedTuple):
    """One stage in words."""

    title: str
    brief: str  # such as "2d8 piercing", for a caption or the log
    dice: str = ""
    dc: str = ""
    text: str = ""  # what a stat block says beside those two

    @property
    def sentence(self) -> str:
        return " ".join(filter(None, (self.dice and f"{self.dice}.", self.dc, self.text)))


class Published(NamedTuple):
    """A hazard of a game's library."""

    id: str
    name: str
    given: Mapping[str, str]  # inputs, as text
    note: str = ""
    by_level: Mapping[int, Mapping[str, str]] = {}  # more inputs, by the lowest level that they are for

    def at_level(self, level: int) -> dict[str, str]:
        scaled = [texts for lowest, texts in self.by_level.items() if lowest <= max(level, 1)]
        return {**self.given, **(scaled[-1] if scaled else {})}


class StageRules:
    """Where a system gets its stages. This one has none, and `HazardRules` has those of a falling system."""

    library: tuple[Published, ...] = ()
    library_source = ""

    def stages(self, inputs: Any) -> Stages:
        return NO_STAGES

    def change_at(self, inputs: Any) -> Sequence[Exact]:
        """Returns the points along the axis at which the stages change. They stay the same from each to the next."""
        return (0,)

    def lines(self, inputs: Any) -> list[StageLine]:
        return []

    def has_spikes(self, inputs: Any) -> bool:
        return False

    def falls_from_above(self, inputs: Any) -> bool:
        """Returns whether the hazard is something that drops on a creature, with no fall."""
        return False

    @property
    def notes(self) -> tuple[str, ...]:
        """Returns the notes on how to run the stages with real dice."""
        return ()
