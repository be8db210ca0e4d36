"""A creature in Savage Worlds: damage is measured against Toughness, and leaves it Shaken or wounded."""

from typing import Any, Self

import numpy as np

from fallgui.core.creatures.creature import GameCreature
from fallgui.core.creatures.harm import DEAD, DOWN, UNHARMED, Blow, Condition, Conditions
from fallgui.core.creatures.sheet import figure_for
from fallgui.core.creatures.track import Track
from fallgui.core.declared import choice, declare, figure
from fallgui.core.dice import (
    FAIL,
    MOST_EXTRA_ROLLS,
    PASS,
    Degree,
    DiceTable,
    GradedCheck,
    Highest,
    Points,
    Pool,
)
from fallgui.core.inputs import Number, SheetPart, Switch
from fallgui.core.units import Scale
from fallgui.systems.shared import inputs as shared

MOST_WOUNDS = 3  # that a Wild Card can bear
RAISE = 4  # each that much over Toughness is a wound


def bearable(extra: bool) -> int:
    """Returns the most wounds with which a creature is still up."""
    return 0 if extra else MOST_WOUNDS


class TraitDie(Number):
    """A trait's die as its number of sides, typed as 8 or d8."""

    @property
    def accepts(self) -> str:
        return "4, 6, 8, 10 or 12"

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        sides = super()._read(text.strip().lower().removeprefix("d"), scale, bare)
        return sides if sides and sides % 2 == 0 else None


SHAKEN = Condition("shaken", "is Shaken", charted=True)
WOUNDED = Condition("wounded", "is wounded", charted=True)
BLEEDING_OUT = Condition("bleeding-out", "is bleeding out", lasts=True, of_the_living=True)
CRITICAL_FAILURE, FAILURE = Degree("critical failure", "", good=False), Degree("failure", FAIL, good=False)
SUCCESS = Degree("success", PASS, good=True)


class Creature(GameCreature):
    toughness: int = figure(
        shared.on_sheet("Toughness", "toughness", 5, 1, 100, "Toughness, with any armour counted.", slider=(2, 20))
    )
    wounds: int = figure(
        shared.on_sheet(
            "Wounds", "wounds", 0, 0, 10_000, "The wounds that it already has.", slider=(0, MOST_WOUNDS + 1)
        ),
        part=SheetPart.HEALTH,
    )
    vigor: int = figure(
        TraitDie("Vigor die", 6, 4, 12, step=2, figure="vigor", help="The number of sides of its Vigor die."),
        part=SheetPart.SCORES,
    )
    shaken: bool = figure(figure_for(SHAKEN), help="It is already Shaken, so being Shaken again wounds it.")
    monster: bool = figure(
        Switch("Extra", False, figure="monster", help="It is an Extra, which is out at its first wound."),
        part=SheetPart.HEALTH,
        badge=lambda on: "Extra",
    )

    soak: bool = choice(
        Switch("Soak", False, help="It spends a Benny, and rolls Vigor to cancel wounds."), after_the_roll=True
    )
    wound_cap: bool = declare(
        Switch("Wound cap", False, variant=True, help="The setting rule: at most 4 wounds from one hit, before Soak.")
    )

    tracks = (Track("wounds", "wounds", most=lambda figures: bearable(figures["monster"]), fills=True),)
    levels = ("None", "Shaken", "1", "2", "3", "4+")
    levels_of = "wounds"

    def is_conscious(self) -> bool:
        return self.wounds <= bearable(self.monster)

    def wounds_from(self, blow: Blow) -> Points:
        raises = (blow.damage - self.toughness) // RAISE
        least = 1 if self.shaken else 0  # Shaken again is a wound
        return np.where(blow.damage >= self.toughness, np.clip(raises, least, 4 if self.wound_cap else None), 0)

    def soaked_them_all(self, left: Self, blow: Blow) -> Points:
        return (self.wounds_from(blow) > 0) & (left.wounds == self.wounds)

    def is_shaken_by(self, left: Self, blow: Blow) -> Points:
        return (blow.damage >= self.toughness) & ~self.soaked_them_all(left, blow)

    def level_of(self, left: Self, blow: Blow) -> Points:
        return self.is_shaken_by(left, blow) + np.minimum(left.wounds - self.wounds, MOST_WOUNDS + 1)

    @property
    def vigor_dice(self) -> Highest:
        sides = (self.vigor,) if self.monster else (self.vigor, 6)
        return Highest(tuple(Pool(1, each, extra=MOST_EXTRA_ROLLS) for each in sides))

    def struck(self, blow: Blow) -> Self:
        return self.but(wounds=self.wounds + self.wounds_from(blow))

    def rallied(self, left: Self, blow: Blow, table: DiceTable) -> Self:
        if not (self.soak and table.holds(left.wounds > self.wounds)):
            return left
        dice, penalty = self.vigor_dice, min(self.wounds, MOST_WOUNDS)
        least = tuple(range(RAISE + penalty, max(pool.most for pool in dice.pools) + 1, RAISE))
        soaks = (Degree(f"soaks {number}", PASS if number == 1 else "", True) for number in range(1, len(least) + 1))
        check = GradedCheck("Vigor, to Soak", dice, (FAILURE, *soaks), least, -penalty or None, enough=1, brief="Vigor")
        soaked = table.degree(check)
        return left.but(wounds=np.maximum(left.wounds - soaked, self.wounds))

    def fate(self, left: Self, blow: Blow, table: DiceTable) -> Conditions:
        conditions = UNHARMED
        if table.holds(self.is_shaken_by(left, blow)):
            table.note(f"Toughness {self.toughness} is reached{', and it was already Shaken' if self.shaken else ''}")
            conditions = SHAKEN
        if wounded := table.holds(left.wounds > self.wounds):
            conditions |= WOUNDED
        if not table.holds(left.wounds > bearable(self.monster)):
            return conditions
        if self.monster:
            return conditions | DEAD
        if not wounded:  # it was down before the fall
            return conditions | DOWN
        # The higher of the two dice is a 1 only on a critical failure.
        degrees, least = (CRITICAL_FAILURE, FAILURE, SUCCESS), (2, RAISE + MOST_WOUNDS)
        result = degrees[table.degree(GradedCheck("Vigor, to live", self.vigor_dice, degrees, least, -MOST_WOUNDS))]
        if result == CRITICAL_FAILURE:
            return conditions | DEAD
        table.note("Roll on the Injury Table")
        return conditions | DOWN | (BLEEDING_OUT if result == FAILURE else UNHARMED)

    def after(self, left: Self, blow: Blow) -> Self:
        return left.but(shaken=False) if self.soaked_them_all(left, blow) else left

    def thresholds(self) -> dict[str, int]:
        return {f"Toughness {self.toughness}": self.toughness}

    def endures(self) -> tuple[int, str]:
        needed = bearable(self.monster) + 1 - self.wounds
        if needed <= 0:
            return 0, ""
        damage = self.toughness if self.shaken and needed == 1 else self.toughness + RAISE * needed
        return damage, f"down at {damage}"

    def standing(self) -> str:
        return "" if self.is_conscious() else "Incapacitated"
