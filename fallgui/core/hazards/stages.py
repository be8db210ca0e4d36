"""A hazard is a sequence of stages round a fall. Each says what it is, and adds its part to one creature's plan."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from fallgui.core.creatures.creature import GameCreature
from fallgui.core.creatures.harm import UNHARMED, Conditions, Harm
from fallgui.core.dice import NO_DICE, Check, Dice, DiceTable
from fallgui.core.numbers import Exact


class ExtraRule(NamedTuple):
    """A stage's damage, as a small rule of its own. Its harm's marks go on the blow if it deals any damage."""

    resolve: Callable[[Any, DiceTable], Harm]
    plan: Hashable
    own_dice: bool = False  # a group never shares its rolls. Any other makes at most one.


class Stages(NamedTuple):
    """A hazard's stages as they are for one creature at one height."""

    avoid: Check | None = None  # if it is made, nothing at all happens
    extras: tuple[ExtraRule, ...] = ()
    conditions: Conditions = UNHARMED  # for whoever does not avoid it

    @property
    def avoided(self) -> float:
        return float(self.avoid.chance()) if self.avoid else 0.0

    def with_extra(self, extra: ExtraRule) -> "Stages":
        return self._replace(extras=(*self.extras, extra))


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


class Stage:
    """One stage of a hazard. Each kind is a frozen dataclass."""

    changes_at: ClassVar[Sequence[int]] = ()  # the heights from which it is other than it was below

    def line(self, height: Exact) -> StageLine:
        raise NotImplementedError

    def added_to(self, stages: Stages, creature: Any, height: Exact) -> Stages:
        raise NotImplementedError

    def deals(self) -> tuple[str, Dice, str]:
        """Returns the type of its damage, any dice that it always rolls, and the words for them in a headline."""
        return "", NO_DICE, ""


def stages_for(hazard: Sequence[Stage], creature: GameCreature, height: Exact) -> Stages:
    stages = NO_STAGES
    for stage in hazard:
        stages = stage.added_to(stages, creature, height)
    return stages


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
