"""Every key of a rule, declared once. The file's reader and writer and the editor's fields come from these."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from fallgui.core.creatures.harm import DEAD, DOWN, HALF_HP, condition_name
from fallgui.core.dice import MOST_TOTALS, NO_DICE, Dice, NotDice, d, read_dice
from fallgui.core.errors import InputError, quoted
from fallgui.core.inputs import LONGEST, Choice, Input, Measure, Number, SheetPart, read_words
from fallgui.core.numbers import Exact, exact, read_number
from fallgui.core.units import Quantity, Scale
from fallgui.systems.house.bases import BASES, base_surfaces, changed_steps
from fallgui.systems.house.rule import (
    NO_DISTANCE,
    NORMAL_GROUND,
    TEN_FEET,
    DiceRow,
    HouseRule,
    RuleEffect,
    Surface,
    feet,
    write_multiplier,
)
from fallgui.systems.shared.hit_points import MOST_HP
from fallgui.systems.shared.inputs import SIZES

FORMAT = 2
LARGEST_FILE = 64_000  # bytes
MOST_ROWS = 40
MOST_SURFACES = 20
MOST_EFFECTS = 10
MOST_PICKS = 20  # in an effect's table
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
    """The dice in a row of a rule's table, which may deal nothing."""

    least_top = 0


class NameList(Input):
    """A list of names, typed one on each line."""

    @property
    def accepts(self) -> str:
        return f"a list of up to {MOST_PICKS} names, each of 1 to {LONGEST_NAME} characters"

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        names = tuple(read_words(line) for line in text.split("\n") if line.strip())
        return names if len(names) <= MOST_PICKS and all(names) else None

    def write(self, value: Any) -> str:
        return "\n".join(value)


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


class SizeInput(Input):
    """What a size changes: either other dice for a step, or a multiplier for the damage."""

    @property
    def accepts(self) -> str:
        return f"{_multiplier('', '', '').accepts}, or dice such as 1d8"

    def _read(self, text: str, scale: Scale, bare: str) -> Any:
        kind = (
            DamageInput(self.label, None, name=self.name, help="") if "d" in text.lower() else _multiplier("", "", "")
        )
        return kind._read(text, scale, bare)

    def write(self, value: Any) -> str:
        return str(value) if isinstance(value, Dice) else write_multiplier(value)


def _length(label: str, default: Quantity | None, low: Exact, slider: int, **more: Any) -> Measure:
    return Measure(label, default, low, LONGEST, unit="ft", slider=(int(low > 0), slider), **more)


def _multiplier(label: str, name: str, help: str) -> Multiplier:
    return Multiplier(label, 1, 0, 100, whole=False, slider=(0, 4), step=Fraction(1, 4), name=name, help=help)


def _by_name(*declared: Input) -> dict[str, Input]:
    return {each.name: each for each in declared}


def _by_steps(rule: HouseRule) -> bool:
    return rule.growth != "table"


def _is_a_condition(effect: RuleEffect) -> bool:
    return effect.result == "condition"


def _has_a_save(effect: RuleEffect) -> bool:
    return effect.dc_by != "none"


# A `when` is given the rule, or the part of it that has the key.
RULE = _by_name(
    Name("Name", "", name="name", help="What the rule's tab is called."),
    Credit("Source", "", name="source", help="Who wrote the rule, or where it comes from."),
    Choice(
        "Base game",
        "",
        {id: base.title for id, base in BASES.items()} | {"": "None: hit points and nothing else"},
        name="base",
        help="The game that it changes, which keeps its reactions, defences and death.",
    ),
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
        MOST_TOTALS,
        slider=(1, 100),
        unset="no cap",
        name="cap",
        when=_by_steps,
        help="The most times that the dice of a step are rolled.",
    ),
    _length("Free distance", NO_DISTANCE, 0, 100, name="free", help="Taken off every fall before it is counted."),
    _length(
        "Maximum from",
        None,
        SHORTEST_STEP,
        500,
        unset="never",
        name="maximum_from",
        help="From this height the dice are not rolled, and count as their top faces.",
    ),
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
        when=lambda rule: not rule.base,
        help="When a creature is dead.",
    ),
    Number(
        "Dead at HP",
        -10,
        -MOST_HP,
        0,
        slider=(-30, 0),
        name="dead_at",
        when=lambda rule: not rule.base and rule.death == "hp",
        help="Dead at these hit points or below.",
    ),
)
ROW = _by_name(
    _length("Height", TEN_FEET, SHORTEST_STEP, 300, name="height", help="The least fall that uses this row."),
    RowDiceInput("Dice", NO_DICE, name="dice", help="The whole roll for such a fall."),
)
SIZE = _by_name(
    *(
        SizeInput(
            title,
            None,
            unset="no change",
            name=size,
            help=f"A {title} faller's dice for a step, or a multiplier for its damage.",
        )
        for size, title in SIZES.items()
    )
)
SURFACE = _by_name(
    Name("Surface", "", name="name", help="What is landed on."),
    _length("Takes off", NO_DISTANCE, 0, 100, name="takes_off", help="Taken off the distance fallen."),
    _multiplier("Multiplier", "multiplier", "Multiplies the damage."),
    DamageInput("Adds", None, unset="none", name="adds", help="Extra piercing damage, as from spikes."),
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


EFFECT = _by_name(
    Name("Effect", "", name="name", help="What it is called, such as Exhaustion."),
    Choice(
        "The faller",
        "condition",
        {"condition": "Gains it as a condition", "down": "Drops to 0 HP", "dead": "Dies"},
        name="result",
        help="What it does.",
    ),
    _length("From", NO_DISTANCE, 0, 300, name="from_", help="The least fall at which it is tried."),
    Choice(
        "Avoided by",
        "none",
        {
            "none": "Nothing",
            "number": "A save against a set DC",
            "damage": "A save against the damage",
            "half damage": "A save against half the damage",
        },
        name="dc_by",
        help="Whether a save avoids it, and where its DC comes from.",
    ),
    Name(
        "Which save", "Save", name="save", when=_has_a_save, help="Its name, such as Con, picks the creature's bonus."
    ),
    replace(SAVE["dc"], when=lambda effect: effect.dc_by == "number"),
    replace(SAVE["rise"], when=_has_a_save),
    DamageInput(
        "Count", None, unset="none", name="count_", when=_is_a_condition, help="Dice or points of it, such as 1 level."
    ),
    replace(
        SAVE["every"],
        when=lambda effect: (_has_a_save(effect) and effect.rise) or (_is_a_condition(effect) and effect.count_),
        help="With each such length of fall, the DC rises and the count is added again.",
    ),
    NameList("Random table", (), name="table", when=_is_a_condition, help="One of these is picked at random."),
)


def file_key(key: str) -> str:
    return key.removesuffix("_")


def later_keys(rule: HouseRule) -> list[str]:
    """Returns the keys that the rule uses and that format 1 does not have."""
    has = {
        "base": rule.base,
        "maximum_from": rule.maximum_from,
        "Dice in [sizes]": rule.size_dice,
        "adds": any(each.adds for each in rule.surfaces),
        "[[effects]]": rule.effects,
    }
    return [key for key, value in has.items() if value]


def check_cap(rule: HouseRule) -> None:
    """Refuses a cap that takes the dice past their limit. The base's own cap is allowed, just as no cap is."""
    if rule.base and "cap" not in changed_steps(rule):
        return
    try:
        rule.dice.repeated(rule.cap or 1).checked()
    except InputError as error:
        raise InputError(f"The cap is too high. {error}", "cap") from error


def check_row(row: DiceRow, earlier: Sequence[DiceRow]) -> None:
    if any(feet(row.height) == feet(other.height) for other in earlier):
        raise InputError(f"Another row is also for {row.height}. Each row takes a height of its own.", "height")


def check_sizes(rule: HouseRule) -> None:
    if rule.growth == "table" and (size := next(iter(rule.size_dice), "")):
        raise InputError(f"With a table there are no dice to replace, so {size} takes a multiplier.", size)


def check_effect(base: str, effect: RuleEffect) -> None:
    # The counts that damage moves have bare keys. A rule may give any other, such as Exhaustion.
    figures = [each for key, each in BASES[base].sheet.figures.items() if ":" not in key] if base else ()
    counted = (each.label for each in figures if each.part is SheetPart.CONDITIONS and isinstance(each, Number))
    # Dragonbane's count is newer than the rules that may give one, and their files must still load.
    if _is_a_condition(effect) and effect.name.capitalize() in counted and base != "dragonbane":
        raise InputError(f"{BASES[base].tab} counts {quoted(effect.name)} by its own rules. Use another name.", "name")
    if _is_a_condition(effect) and condition_name(effect.name) in (DOWN.name, DEAD.name, HALF_HP.name):
        raise InputError(
            f"A condition cannot be called {quoted(effect.name)}. Use another name, or the result down or dead.", "name"
        )


def check_surface(base: str, surface: Surface, earlier: Sequence[Surface]) -> None:
    if surface.word == NORMAL_GROUND.word and surface.word in base_surfaces(base):
        raise InputError(f"This rule already has a {quoted(NORMAL_GROUND.name)} surface. Use another name.", "name")
    if any(surface.word == other.word for other in earlier):
        raise InputError(f"Another surface is also called {quoted(surface.name)}. Use another name.", "name")
