"""A creature as its game knows it: its figures, its checks, its defences, and what a blow leaves of it."""

from collections.abc import Hashable, Mapping
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from fallgui.core.creatures.harm import NO_MARKS, UNHARMED, Blow, Conditions, Marks
from fallgui.core.creatures.track import Track
from fallgui.core.declared import Declared
from fallgui.core.dice import D20, MOST_TOTALS, NOTHING, Amount, Check, Defence, DiceTable, Points, make_check
from fallgui.core.errors import RuleError

BLUDGEONING, PIERCING = "bludgeoning", "piercing"


class Test(NamedTuple):
    """A save or a skill that a creature can be asked to roll."""

    name: str
    field: str = ""  # the creature's bonus, if it has one
    needs_to_move: bool = False  # so an unconscious creature fails
    is_save: bool = True
    given: int | None = None  # a bonus in place of the creature's own
    is_plain: bool = False  # a d20 and nothing more, whatever the game rolls, as a house rule has it


class Portion(NamedTuple):
    """The part of some damage that a save leaves."""

    why: str
    halves: int


class DamageSave(Hashable, Protocol):
    def roll(self, table: DiceTable) -> Portion | None:
        """Returns the part of the damage that the save leaves, or None if it leaves all of it."""


class SaveForHalf(NamedTuple):
    check: Check

    def roll(self, table: DiceTable) -> Portion | None:
        return Portion("Saved, for half", 1) if table.attempt(self.check) else None


class GameCreature(Declared):
    """Each game has a subclass, with a field for each figure, and overrides what its rules make different."""

    conscious: bool = True  # before the blow

    tracks: ClassVar[tuple[Track, ...]] = ()  # the first is the one that damage is said to go to
    naturals: ClassVar[bool] = False  # whether a 1 fails any save, and a 20 makes it
    heeds: ClassVar[Marks] = NO_MARKS  # the marks of a hazard's stages that `fate` reads
    # Where damage does not come off point for point: what a blow can do, from the mildest to the worst.
    levels: ClassVar[tuple[str, ...]] = ()
    levels_of: ClassVar[str] = ""  # what those count, such as wounds

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> Self:
        return cls(**fields, conscious=cls(**fields).is_conscious())

    def is_conscious(self) -> bool:
        return True

    def attempt(self, test: Test, dc: Points, label: str = "") -> Check:
        """Returns the creature's roll against a DC. Every save and check comes here."""
        label = label or test.name
        if self.must_fail(test):
            return Check(label, D20, D20.most + 1, under=False, excuse="unconscious")
        dice_check = GameCreature.dice_check if test.is_plain else type(self).dice_check
        return dice_check(self, test, dc, self.bonus(test), label)

    def must_fail(self, test: Test) -> bool:
        return test.needs_to_move and not self.conscious

    def bonus(self, test: Test) -> int:
        """Returns all that the creature adds to a roll."""
        if test.given is not None:
            return test.given
        return getattr(self, test.field) if test.field else 0

    def dice_check(self, test: Test, dc: Points, bonus: int, label: str) -> Check:
        """Returns the game's own dice for `attempt`."""
        has_a_bonus = bonus or test.field or test.given is not None
        naturals = self.naturals and test.is_save and not test.is_plain
        return make_check(label, D20, at_least=dc, bonus=bonus if has_a_bonus else None, naturals=naturals)

    def save_against_damage(self, test: Test, dc: int, label: str) -> DamageSave:
        return SaveForHalf(self.attempt(test, dc, label))

    def reduced(self, damage: Amount, kind: str) -> Amount:
        """Returns damage of that type as it is after the creature's defences."""
        return damage

    def defence(self, kind: str) -> Defence:
        """Returns what `reduced` does, as a value for a plan. Creatures with the same defences then share the plan."""
        return Defence(self.reduced(NOTHING, kind).adjustments)

    def struck(self, blow: Blow) -> Self:
        """Returns the creature with the blow on its tracks. For the odds, each track is an array like the damage."""
        return self

    def fate(self, left: Self, blow: Blow, table: DiceTable) -> Conditions:
        """Returns what becomes of the creature when a blow leaves it as `left`.

        A roll, the odds, plain damage and a track that the GM types all come here.
        """
        return UNHARMED

    def after(self, left: Self, blow: Blow) -> Self:
        """Returns `left` as it is stored after one rolled blow: its tracks within bounds, and any counts moved on."""
        return left

    def recovered(self, was: Self, healing: int) -> Self:
        """Returns the creature with its counts as they are after the GM has healed it or changed it from `was`."""
        return self

    def standing(self) -> str | None:
        """Returns a word for how the creature stands, or None if its game has none but Down."""
        return None

    def endures(self) -> tuple[int, str]:
        """Returns the least damage that puts the creature down, and the label for that line on a chart."""
        return 0, ""

    def level_of(self, blow: Blow) -> Points:
        """Returns the index in `levels` of what the blow does."""
        return 0

    def is_halved(self, left: Self) -> Points:
        """Returns whether half of the creature's hit points are gone, if it has any."""
        return False

    def most_nonlethal(self) -> int:
        """Returns the nonlethal damage beyond which any more has the same results."""
        return MOST_TOTALS

    def felled(self) -> tuple[Points, Self]:
        """Returns whether the creature has any hit points, and the creature with exactly 0."""
        raise RuleError("Only a creature with hit points can be dropped to 0.")
