"""A house rule as data. Lengths keep the unit that they were typed in."""

import re
from typing import NamedTuple

from fallgui.core.dice import Dice, d
from fallgui.core.numbers import Exact, write_number
from fallgui.core.units import GRID, Quantity

NO_DISTANCE = Quantity(0, "ft")
TEN_FEET = Quantity(10, "ft")


class DiceRow(NamedTuple):
    """The dice for a fall of this height or more."""

    height: Quantity
    dice: Dice


class Surface(NamedTuple):
    name: str
    takes_off: Quantity = NO_DISTANCE
    multiplier: Exact = 1

    @property
    def word(self) -> str:
        """What --surface calls it."""
        return slug(self.name) or self.name.lower()


# Every rule with surfaces has this one too, and starts on it.
NORMAL_GROUND = Surface("Normal")


class Save(NamedTuple):
    name: str = "Save"
    dc: int = 15
    rise: int = 0  # added to the DC for each full `every` fallen
    every: Quantity = TEN_FEET
    effect: str = "half"
    takes_off: Quantity = TEN_FEET  # where the effect is "shorten"


class HouseRule(NamedTuple):
    name: str
    source: str = ""
    growth: str = "linear"
    step: Quantity = TEN_FEET
    rounding: str = "down"
    dice: Dice = d(1)
    cap: int | None = None  # the most times that `dice` are rolled
    table: tuple[DiceRow, ...] = ()  # lowest first
    free: Quantity = NO_DISTANCE
    damage: str = "points"
    sizes: tuple[tuple[str, Exact], ...] = ()  # the multipliers that are not 1, smallest size first
    surfaces: tuple[Surface, ...] = ()
    save: Save | None = None
    death: str = "hp"
    dead_at: int = -10

    @property
    def landings(self) -> tuple[Surface, ...]:
        return (NORMAL_GROUND, *self.surfaces)


def feet(length: Quantity) -> Exact:
    return GRID.convert(length, "ft")


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")


def write_multiplier(value: Exact) -> str:
    return str(value) if 1000 % value.denominator else write_number(value, 3)
