"""Every key of a rule, declared once. The file's reader and writer and the editor's fields come from these."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from fallgui.core.dice import MOST_DICE, NO_DICE, d
from fallgui.core.dice_text import NotDice, read_dice
from fallgui.core.errors import InputError, quoted
from fallgui.core.inputs import LONGEST, Choice, Input, Measure, Number
from fallgui.core.numbers import Exact, exact, read_number
from fallgui.core.units import Quantity, Scale
from fallgui.systems.hit_points import MOST_HP
from fallgui.systems.house.rule import (
    NO_DISTANCE,
    NORMAL_GROUND,
    TEN_FEET,
    DiceRow,
    HouseRule,
    Surface,
    feet,
    write_multiplier,
)
from fallgui.systems.shared import SIZES

FORMAT = 1
LARGEST_FILE = 64_000  # bytes
MOST_ROWS = 40
MOST_SURFACES = 20
LONGEST_NAME = 60
LONGEST_SOURCE = 300
SHORTEST_STEP = Fraction(1, 10)  # feet


class Name(Input):
    """One line of the GM's own words."""

    shortest, longest = 1, LONGEST_NAME

    @property
    def accepts(self) -> str:
        return f"text of {'1 to' if self.shortest else 'up to'} {self.longest} characters"

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        line = " ".join(text.split())
        unprintable = any(
            letter < " " or "\x7f" <= letter <= "\x9f" or "\ud800" <= letter <= "\udfff" for letter in line
        )
        return line if self.shortest <= len(line) <= self.longest and not unprintable else None


class Credit(Name):
    shortest, longest = 0, LONGEST_SOURCE


class DamageInput(Input):
    """Dice or flat points that can deal some damage."""

    least_top = 1

    @property
    def accepts(self) -> str:
        return "dice such as 1d6 or 2d4+1, or a whole number" + (" above 0" if self.least_top else "")

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        try:
            dice = read_dice(text)
        except NotDice:
            return None
        except InputError as error:
            raise type(error)(f"{self.label}: {error}", self.name) from error
        return dice if dice.top >= self.least_top else None


class RowDiceInput(DamageInput):
    """A table may say that a height deals nothing."""

    least_top = 0


class Multiplier(Number):
    @property
    def accepts(self) -> str:
        return f"a number from {self._range} with up to three decimals, such as 2, 0.5 or 1/3"

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        above, slash, below = text.strip().lower().lstrip("x×").partition("/")
        top, bottom = read_number(above), read_number(below) if slash else 1
        if top is None or not bottom:
            return None
        value = Fraction(top) / bottom
        # A small denominator keeps every product within numpy's integers.
        return exact(value) if self.low <= value <= self.high and value.denominator <= 1000 else None

    def write(self, value: Any) -> str:
        return write_multiplier(value)


def _length(label: str, default: Quantity, low: Exact, slider: int, **more: Any) -> Measure:
    return Measure(label, default, low, LONGEST, unit="ft", slider=(int(low > 0), slider), **more)


def _multiplier(label: str, name: str, help: str) -> Multiplier:
    return Multiplier(label, 1, 0, 100, whole=False, slider=(0, 4), step=Fraction(1, 4), name=name, help=help)


def _by_name(*declared: Input) -> dict[str, Input]:
    return {each.name: each for each in declared}


def _by_steps(rule: HouseRule) -> bool:
    return rule.growth != "table"


# A `when` is given the rule, or for a key of the save, the save.
RULE = _by_name(
    Name("Name", "", name="name", help="What the rule's tab is called."),
    Credit("Source", "", name="source", help="Who wrote the rule, or where it comes from."),
    Choice(
        "Growth",
        "linear",
        {
            "linear": "Linear: the same for each step",
            "cumulative": "Cumulative: 1, 3, 6, 10… times",
            "velocity": "Velocity: the square root",
            "table": "A table of heights and dice",
        },
        name="growth",
        help="How the dice grow with the height.",
    ),
    _length("Step", TEN_FEET, SHORTEST_STEP, 50, name="step", when=_by_steps, help="The distance that makes one step."),
    Choice(
        "Part of a step",
        "down",
        {"down": "Does not count", "nearest": "Counts from a half", "up": "Counts as a whole step"},
        name="rounding",
        when=_by_steps,
        help="How part of a step rounds.",
    ),
    DamageInput("Dice per step", d(1), name="dice", when=_by_steps, help="The dice, or flat points, for one step."),
    Number(
        "Cap",
        None,
        1,
        MOST_DICE,
        slider=(1, 50),
        unset="no cap",
        name="cap",
        when=_by_steps,
        help="The most times that the dice of a step are rolled.",
    ),
    _length("Free distance", NO_DISTANCE, 0, 100, name="free", help="Taken off every fall before it is counted."),
    Choice(
        "Damage is in",
        "points",
        {"points": "Points", "percent": "Percent of max HP"},
        name="damage",
        help="Whether the roll is damage itself, or a share of max HP.",
    ),
    Choice(
        "Dead",
        "hp",
        {
            "hp": "At a set HP or below",
            "con": "At minus its Con or below",
            "massive": "If damage past 0 HP reaches max HP",
            "never": "Never, only down",
        },
        name="death",
        help="When a creature is dead.",
    ),
    Number(
        "Dead at HP",
        -10,
        -MOST_HP,
        0,
        slider=(-30, 0),
        name="dead_at",
        when=lambda rule: rule.death == "hp",
        help="Dead at these hit points or below.",
    ),
)
ROW = _by_name(
    _length("Height", TEN_FEET, SHORTEST_STEP, 300, name="height", help="The least fall that uses this row."),
    RowDiceInput("Dice", NO_DICE, name="dice", help="The whole roll for such a fall."),
)
SIZE = _by_name(*(_multiplier(title, size, f"Multiplies a {title} faller's damage.") for size, title in SIZES.items()))
SURFACE = _by_name(
    Name("Surface", "", name="name", help="What is landed on."),
    _length("Takes off", NO_DISTANCE, 0, 100, name="takes_off", help="Taken off the distance fallen."),
    _multiplier("Multiplier", "multiplier", "Multiplies the damage."),
)
SAVE = _by_name(
    Name("Called", "Save", name="name", help="What the roll is called, such as Dex save."),
    Number("DC", 15, 1, 100, slider=(1, 30), name="dc", help="What d20 + the faller's bonus must reach."),
    Number("DC rises by", 0, 0, 20, slider=(0, 10), name="rise", help="How much the DC rises as the fall grows."),
    _length(
        "For each full",
        TEN_FEET,
        SHORTEST_STEP,
        100,
        name="every",
        when=lambda save: save.rise,
        help="The distance fallen for each rise of the DC.",
    ),
    Choice(
        "A success",
        "half",
        {"half": "Halves the damage", "negate": "Avoids all damage", "shorten": "Takes off distance"},
        name="effect",
        help="What a success does.",
    ),
    _length(
        "Takes off",
        TEN_FEET,
        SHORTEST_STEP,
        100,
        name="takes_off",
        when=lambda save: save.effect == "shorten",
        help="The distance that a success takes off.",
    ),
)


def check_cap(rule: HouseRule) -> None:
    try:
        rule.dice.repeated(rule.cap or 1).checked()
    except InputError as error:
        raise InputError(f"The cap is too high. {error}", "cap") from error


def check_row(row: DiceRow, earlier: Sequence[DiceRow]) -> None:
    if any(feet(row.height) == feet(other.height) for other in earlier):
        raise InputError(f"Another row is also for {row.height}. Each row takes a height of its own.", "height")


def check_surface(surface: Surface, earlier: Sequence[Surface]) -> None:
    if surface.word == NORMAL_GROUND.word:
        raise InputError(f"Every rule already has a {quoted(NORMAL_GROUND.name)} surface. Use another name.", "name")
    if any(surface.word == other.word for other in earlier):
        raise InputError(f"Another surface is also called {quoted(surface.name)}. Use another name.", "name")
