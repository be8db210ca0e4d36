"""Inputs that many systems have in common."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from fallgui.core.declared import if_asked
from fallgui.core.dice import BONUSES
from fallgui.core.inputs import LONGEST, Choice, Input, Measure, Number, Owner, SheetLink, SheetPart, Switch, When
from fallgui.core.numbers import Exact
from fallgui.core.rules import Asks, Target
from fallgui.core.units import GRID, Quantity

MOST_SCORE = MOST_BONUS = 60  # as the greatest monsters of D&D 3.5 and Pathfinder need
FASTEST = 1_000_000
SIZES = {size: size.capitalize() for size in ("tiny", "small", "medium", "large", "huge", "gargantuan")}


def size_gap(size: str, than: str) -> int:
    """Returns how many sizes larger the first size is than the second."""
    return list(SIZES).index(size) - list(SIZES).index(than)


def height(unit: str = "ft", when: When = None) -> Measure:
    longest = GRID.convert(Quantity(LONGEST, "ft"), unit)
    slider = (0, 300 if unit == "ft" else 100)
    default = Quantity(30, unit)
    return Measure(
        "Height",
        default,
        0,
        longest,
        unit=unit,
        slider=slider,
        name="height",
        of_the_place=True,
        when=when,
        help="How far it falls.",
    )


def length(label: str, help: str, *, slider: int = 100, **more: Any) -> Measure:
    """Returns an input for a distance in feet, whose default is 0, or None if `unset` is given."""
    default = None if more.get("unset") else Quantity(0, "ft")
    return Measure(label, default, 0, LONGEST, unit="ft", slider=(0, slider), help=help, **more)


def surface(options: dict[str, str], help: str = "What the faller lands on.", **more: Any) -> Choice:
    return Choice("Surface", "hard", options, of_the_place=True, help=help, **more)


def depth(when: When) -> Measure:
    return length("Depth", "How deep the landing is.", slider=60, unset="deep enough", of_the_place=True, when=when)


def speed(label: str, default: int | None, unit: str, slider: int, help: str, low: Exact = 0, **more: Any) -> Measure:
    value = None if default is None else Quantity(default, unit)
    return Measure(label, value, low, FASTEST, unit=unit, slider=(low, slider), help=help, **more)


def gravity(help: str, variant: bool = False) -> Number:
    tenth = Fraction(1, 10)
    return Number(
        "Gravity",
        1,
        Fraction(1, 100),
        100,
        unit="g",
        whole=False,
        slider=(tenth, 3),
        step=tenth,
        variant=variant,
        help=help,
    )


def bonus(label: str, help: str, *, owner: Owner = Owner.SUBJECT, most: int = MOST_BONUS, **more: Any) -> Number:
    return Number(
        label, 0, BONUSES[0], most, slider=(-5, 15), signed=True, owner=owner, part=SheetPart.BONUSES, help=help, **more
    )


def bonus_from(score: Input, label: str, figure: str, help: str, **more: Any) -> Number:
    """Returns an input for a save or a skill on the sheet, which is the score's modifier until the GM sets it."""
    help = f"{help} On a creature's sheet it follows {score.label} until it is set."
    return bonus(
        label,
        help,
        figure=figure,
        until_set=lambda figures: modifier(figures[score.figure]),
        rests_on=score.figure,
        when=if_asked,
        **more,
    )


def modifier(score: int) -> int:
    return (score - 10) // 2


def trait(label: str, help: str, **more: Any) -> Switch:
    """Returns an input for something that a creature has or lacks, which a form folds away and its row shows."""
    return Switch(label, False, variant=True, badge=lambda on: label, help=help, **more)


def on_sheet(label: str, figure: str, default: int | None, low: int, high: int, help: str, **more: Any) -> Number:
    """Returns an input for a figure that only a game or two have. It is one of the scores unless `part` is given."""
    more.setdefault("part", SheetPart.SCORES)
    return Number(label, default, low, high, owner=Owner.SUBJECT, figure=figure, help=help, **more)


def count(label: str, figure: str, most: int, help: str, **more: Any) -> Number:
    """Returns an input for a condition that has a number, such as dying 2."""
    return Number(label, 0, 0, most, owner=Owner.SUBJECT, figure=figure, part=SheetPart.CONDITIONS, help=help, **more)


def lands_on_a_creature(help: str, asks: Asks) -> Target:
    """Returns a target with a switch, which is on whenever a listed creature is the one below."""
    link = SheetLink(lambda figures: True)
    return Target(
        asks, Switch("Lands on a creature", False, name="onto", owner=Owner.TARGET, link=link, help=help), False
    )


def target_size(name: str, label: str, default: str, options: dict[str, str], help: str) -> Choice:
    return Choice(
        label, default, options, name=name, owner=Owner.TARGET, figure="size", part=SheetPart.SCORES, help=help
    )


def save_target(against: str, when: When = None) -> Number:
    help = f"What the d20 must show to save against {against}."
    return Number(f"Save vs. {against}", 14, 1, 30, slider=(1, 20), owner=Owner.SUBJECT, when=when, help=help)


def score(label: str, figure: str, help: str) -> Number:
    return on_sheet(label, figure, 10, 0, MOST_SCORE, help, slider=(1, 30))


HEIGHT = height()
STR = score("Str", "str", "The Strength score.")
DEX = score("Dex", "dex", "The Dexterity score.")
CON = score("Con", "con", "The Constitution score.")
LEVEL = replace(score("Level", "level", "The character level."), default=1, low=-5)
SIZE = Choice(
    "Size", "medium", SIZES, owner=Owner.SUBJECT, figure="size", part=SheetPart.SCORES, help="The size category."
)
DEX_SAVE = bonus_from(DEX, "Dex save", "dex_save", "Its Dexterity save bonus.")
CON_SAVE = bonus_from(CON, "Con save", "con_save", "Its Constitution save bonus.")
FORTITUDE = bonus_from(CON, "Fortitude", "fort", "The save bonus against massive damage and poison.")
REFLEX = bonus_from(DEX, "Reflex", "reflex", "Its Reflex save bonus.")
WILL = bonus("Will", "Its Will save bonus.", figure="will", when=if_asked)
