"""Harm in Savage Worlds: damage is measured against Toughness, and leaves a creature Shaken or wounded."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from fallgui.core.creatures.harm import DEAD, DOWN, UNHARMED, Condition, Conditions
from fallgui.core.creatures.sheet import Figures, Track
from fallgui.core.creatures.victim import Body
from fallgui.core.dice.amount import Points
from fallgui.core.dice.checks import Highest
from fallgui.core.dice.pools import MOST_EXTRA_ROLLS, Pool
from fallgui.core.dice.table import DiceTable
from fallgui.core.inputs import Number, Owner, SheetPart, Switch
from fallgui.core.units import Scale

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


TRACK = Track("wounds", "wounds", most=lambda figures: bearable(figures["monster"]), fills=True)
SHAKEN = Condition("shaken", "is Shaken", charted=True)
WOUNDED = Condition("wounded", "is wounded", charted=True)

TOUGHNESS = Number(
    "Toughness",
    5,
    1,
    100,
    slider=(2, 20),
    owner=Owner.SUBJECT,
    figure="toughness",
    part=SheetPart.SCORES,
    help="Toughness, with any armour counted.",
)
WOUNDS = Number(
    "Wounds",
    0,
    0,
    10_000,
    slider=(0, MOST_WOUNDS + 1),
    owner=Owner.SUBJECT,
    figure="wounds",
    part=SheetPart.HEALTH,
    help="The wounds that it already has.",
)
VIGOR = TraitDie(
    "Vigor die",
    6,
    4,
    12,
    step=2,
    owner=Owner.SUBJECT,
    figure="vigor",
    part=SheetPart.SCORES,
    when=lambda creature: not creature.monster,
    help="The number of sides of its Vigor die.",
)
IS_SHAKEN = Switch(
    "Shaken",
    False,
    owner=Owner.SUBJECT,
    figure="shaken",
    part=SheetPart.CONDITIONS,
    help="It is already Shaken, so being Shaken again wounds it.",
)
IS_EXTRA = Switch(
    "Extra",
    False,
    owner=Owner.SUBJECT,
    figure="monster",
    part=SheetPart.HEALTH,
    badge=lambda on: "Extra",
    help="It is an Extra, which is out at its first wound.",
)
SHEET = (TOUGHNESS, WOUNDS, VIGOR, IS_SHAKEN, IS_EXTRA)


class Blow(NamedTuple):
    body: "Wounds"
    shakes: Points
    new_wounds: Points

    @property
    def wounds(self) -> Points:
        return self.body.wounds + self.new_wounds


@dataclass(frozen=True)
class Wounds(Body):
    levels = ("None", "Shaken", "1", "2", "3", "4+")
    levels_of = "wounds"

    toughness: int
    wounds: int
    shaken: bool
    extra: bool
    vigor: int

    def hit(self, damage: Points, nonlethal: int = 0) -> Blow:
        shakes = damage >= self.toughness
        raises = (damage - self.toughness) // RAISE
        least = 1 if self.shaken else 0  # Shaken again is a wound
        return Blow(self, shakes, np.where(shakes, np.maximum(raises, least), 0))

    def level(self, hit: Blow) -> Points:
        return hit.shakes + np.minimum(hit.new_wounds, MOST_WOUNDS + 1)

    def figures(self) -> dict[str, int]:
        sheet = {"toughness": self.toughness, "vigor": self.vigor, "monster": self.extra}
        return sheet | {"wounds": self.wounds, "shaken": self.shaken}

    def after(self, hit: Blow) -> dict[str, int]:
        return {"wounds": int(hit.wounds)}

    def endures(self) -> tuple[int, str]:
        needed = bearable(self.extra) + 1 - self.wounds
        if needed <= 0:
            return 0, ""
        damage = self.toughness if self.shaken and needed == 1 else self.toughness + RAISE * needed
        return damage, f"down at {damage}"


def incapacitation(hit: Blow, table: DiceTable) -> Conditions:
    body, conditions = hit.body, UNHARMED
    if table.holds(hit.shakes):
        table.note(f"Toughness {body.toughness} is reached{', and it was already Shaken' if body.shaken else ''}")
        conditions = SHAKEN
    if wounded := table.holds(hit.new_wounds > 0):
        conditions |= WOUNDED
    if not table.holds(hit.wounds > bearable(body.extra)):
        return conditions
    if body.extra:
        return conditions | DEAD
    if not wounded:  # it was down before the fall
        return conditions | DOWN
    # The higher of the two dice is a 1 only on a critical failure.
    dice = Highest(tuple(Pool(1, sides, extra=MOST_EXTRA_ROLLS) for sides in (body.vigor, 6)))
    if not table.check("Vigor, to live", dice, at_least=2):
        return conditions | DEAD
    table.note("Look up its injury by that Vigor roll, after its modifiers")
    return conditions | DOWN


def standing(figures: Figures) -> str:
    return "Incapacitated" if figures["wounds"] > bearable(figures["monster"]) else ""


def follow_up(before: Figures, after: Figures, healing: int) -> Figures:
    """Marks an Extra as dead when the GM gives it a wound."""
    return {DEAD.name: True} if after["monster"] and after["wounds"] else {}
