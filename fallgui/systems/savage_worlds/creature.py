"""A creature in Savage Worlds: damage is measured against Toughness, and leaves it Shaken or wounded."""

from typing import Any, Self

import numpy as np

from fallgui.core.creatures.creature import GameCreature
from fallgui.core.creatures.harm import DEAD, DOWN, UNHARMED, Blow, Condition, Conditions
from fallgui.core.creatures.sheet import figure_for
from fallgui.core.creatures.track import Track
from fallgui.core.declared import figure
from fallgui.core.dice import MOST_EXTRA_ROLLS, DiceTable, Highest, Points, Pool, make_check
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
        when=lambda creature: not creature.monster,
    )
    shaken: bool = figure(figure_for(SHAKEN), help="It is already Shaken, so being Shaken again wounds it.")
    monster: bool = figure(
        Switch("Extra", False, figure="monster", help="It is an Extra, which is out at its first wound."),
        part=SheetPart.HEALTH,
        badge=lambda on: "Extra",
    )

    tracks = (Track("wounds", "wounds", most=lambda figures: bearable(figures["monster"]), fills=True),)
    levels = ("None", "Shaken", "1", "2", "3", "4+")
    levels_of = "wounds"

    def is_conscious(self) -> bool:
        return self.wounds <= bearable(self.monster)

    def wounds_from(self, blow: Blow) -> Points:
        raises = (blow.damage - self.toughness) // RAISE
        least = 1 if self.shaken else 0  # Shaken again is a wound
        return np.where(blow.damage >= self.toughness, np.maximum(raises, least), 0)

    def level_of(self, blow: Blow) -> Points:
        return (blow.damage >= self.toughness) + np.minimum(self.wounds_from(blow), MOST_WOUNDS + 1)

    def struck(self, blow: Blow) -> Self:
        return self.but(wounds=self.wounds + self.wounds_from(blow))

    def fate(self, left: Self, blow: Blow, table: DiceTable) -> Conditions:
        conditions = UNHARMED
        if table.holds(blow.damage >= self.toughness):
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
        dice = Highest(tuple(Pool(1, sides, extra=MOST_EXTRA_ROLLS) for sides in (self.vigor, 6)))
        if not table.attempt(make_check("Vigor, to live", dice, at_least=2)):
            return conditions | DEAD
        table.note("Look up its injury by that Vigor roll, after its modifiers")
        return conditions | DOWN

    def endures(self) -> tuple[int, str]:
        needed = bearable(self.monster) + 1 - self.wounds
        if needed <= 0:
            return 0, ""
        damage = self.toughness if self.shaken and needed == 1 else self.toughness + RAISE * needed
        return damage, f"down at {damage}"

    def standing(self) -> str:
        return "" if self.is_conscious() else "Incapacitated"
