"""A hazard is a sequence of stages round a fall. Each says what it is, and adds its part to one creature's plan."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from fallgui.core.creatures.creature import GameCreature
from fallgui.core.creatures.harm import IN_STAGES, MASSIVE_STAGE, NO_MARKS, UNHARMED, Conditions, Marks
from fallgui.core.creatures.saves import Test
from fallgui.core.dice import NO_DICE, AnyCheck, Dice
from fallgui.core.hazards.extras import ExtraPlan
from fallgui.core.numbers import Exact


class Stages(NamedTuple):
    """A hazard's stages as they are for one creature at one height."""

    avoid: AnyCheck | None = None  # if it is made, nothing at all happens
    extras: tuple[ExtraPlan, ...] = ()
    conditions: Conditions = UNHARMED  # for whoever does not avoid it

    @property
    def avoided(self) -> float:
        return float(self.avoid.chance()) if self.avoid else 0.0

    def with_extra(self, extra: ExtraPlan, creature: GameCreature) -> "Stages":
        leaves = extra.leaves - creature.immunities()
        extra = extra._replace(leaves=leaves, heeded=creature.heeds(), massive_from=creature.massive_from())
        return self._replace(extras=(*self.extras, extra))

    def marks_of_the_fall(self) -> list[tuple[slice, Marks]]:
        """Returns each stretch of the fall's own totals, with the marks that those put on the blow."""
        if least := self.extras and self.extras[0].massive_from:
            return [(slice(0, least), IN_STAGES), (slice(least, None), IN_STAGES | MASSIVE_STAGE)]
        return [(slice(0, None), NO_MARKS)]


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

    @property
    def tests(self) -> tuple[Test, ...]:
        """Returns the saves and skills that a creature may roll in it."""
        return ()

    @property
    def attacks(self) -> bool:
        return False

    @property
    def leaves(self) -> str:
        """Returns the name of a condition that it can leave, in the GM's words."""
        return ""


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
    edition: str = ""  # where its game has several, the one that it is from

    def at_level(self, level: int) -> dict[str, str]:
        scaled = [texts for lowest, texts in self.by_level.items() if lowest <= max(level, 1)]
        return {**self.given, **(scaled[-1] if scaled else {})}
