"""Inputs and results that many systems have in common."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from fallgui.core.dice_table import DiceTable, Fate, Victim
from fallgui.core.inputs import LONGEST, Choice, Input, Measure, Number, Owner, Values, declare
from fallgui.core.numbers import Exact
from fallgui.core.outcome import DEAD, DOWN, UNHARMED, Body, Conditions, Hit
from fallgui.core.units import Quantity

When = Callable[[Any], object] | None

MOST_HP = 10_000
LEAST_HP = -1_000_000
FASTEST = 1_000_000
HOPELESS = -100  # the bonus of an unconscious creature, with which no d20 can succeed
SIZES = {size: size.capitalize() for size in ("tiny", "small", "medium", "large", "huge", "gargantuan")}


def size_gap(size: str, than: str) -> int:
    """How many sizes larger the first is."""
    return list(SIZES).index(size) - list(SIZES).index(than)


def height(unit: str = "ft", when: When = None) -> Measure:
    longest = Fraction(LONGEST, 3) if unit == "yd" else LONGEST
    slider = (0, 100 if unit == "yd" else 300)
    default = Quantity(30, unit)
    return Measure(
        "Height",
        default,
        0,
        longest,
        unit=unit,
        slider=slider,
        owner=Owner.HEIGHT,
        when=when,
        help="How far it falls.",
    )


def length(label: str, help: str, *, slider: int = 100, **more: Any) -> Measure:
    """A distance in feet that is 0, or `unset`, unless given."""
    default = None if more.get("unset") else Quantity(0, "ft")
    return Measure(label, default, 0, LONGEST, unit="ft", slider=(0, slider), help=help, **more)


def depth(when: When) -> Measure:
    return length("Depth", "How deep the landing is.", slider=60, unset="deep enough", when=when)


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


def bonus(label: str, help: str, *, owner: Owner = Owner.CREATURE, when: When = None) -> Number:
    return Number(label, 0, -10, 30, slider=(-5, 15), signed=True, owner=owner, when=when, help=help)


def save_target(against: str, when: When = None) -> Number:
    help = f"What the d20 must show to save against {against}."
    return Number(f"Save vs. {against}", 14, 1, 30, slider=(1, 20), owner=Owner.CREATURE, when=when, help=help)


def score(label: str, stat: str, help: str, *, owner: Owner = Owner.FIRST, when: When = None) -> Number:
    return Number(label, 10, 1, 30, owner=owner, stat=stat, when=when, help=help)


def level(when: When = None) -> Number:
    return Number("Level", 1, 1, 30, owner=Owner.FIRST, stat="level", when=when, help="The character level.")


def size(when: When = None) -> Choice:
    return Choice("Size", "medium", SIZES, owner=Owner.FIRST, stat="size", when=when, help="The size category.")


def _hit_points(owner: Owner, default: int, when: When) -> tuple[Number, Number, Number]:
    prefix, whose = ("", "") if owner is Owner.FIRST else ("target_", "Target's ")
    common: dict[str, Any] = {"owner": owner, "when": when}

    def hp(given: Values) -> Any:
        return given.get(f"{prefix}max_hp", default)

    def max_hp(given: Values) -> Any:
        return max(1, given.get(f"{prefix}hp", default))

    return (
        Number(
            f"{whose}HP", default, LEAST_HP, MOST_HP, slider=(0, 200), stat="hp", derive=hp, **common,
            help="Current hit points. Max HP if only that is given.",
        ),
        Number(
            f"{whose}Max HP", default, 1, MOST_HP, slider=(1, 200), stat="max_hp", derive=max_hp, **common,
            help="Hit points when unhurt. Current HP if not given.",
        ),
        Number(
            f"{whose}Temp HP", 0, 0, MOST_HP, slider=(0, 50), stat="temp_hp", variant=True, **common,
            help="Temporary hit points, which are lost first.",
        ),
    )  # fmt: skip


def hit_points(default: int = 30) -> tuple[Number, Number, Number]:
    return _hit_points(Owner.FIRST, default, None)


def target_hit_points(default: int = 30, when: When = None) -> tuple[Number, Number, Number]:
    return _hit_points(Owner.SECOND, default, when)


HEIGHT = height()
HP, MAX_HP, TEMP_HP = hit_points()
DEX = score("Dex", "dex", "The Dexterity score.")
CON = score("Con", "con", "The Constitution score.")
LEVEL = level()
SIZE = size()

SHEET: dict[str, Input] = {
    each.stat: replace(each, name=each.stat) for each in (HP, MAX_HP, TEMP_HP, DEX, CON, LEVEL, SIZE)
}
# Every system accepts these, and ignores the ones that its rule has no use for.
SHARED: dict[str, Input] = {
    "height": replace(HEIGHT, name="height"),
    **SHEET,
    **{f"target_{each.stat}": replace(each, name=f"target_{each.stat}") for each in target_hit_points()},
}


@dataclass(frozen=True)
class FallInputs:
    height: Exact = declare(HEIGHT)
    hp: int = declare(HP)
    max_hp: int = declare(MAX_HP)
    temp_hp: int = declare(TEMP_HP)

    @property
    def conscious(self) -> bool:
        """An unconscious creature takes no reaction, and fails whatever needs it to move."""
        return self.hp > 0


def body(inputs: Any) -> Body:
    return Body(inputs.hp, inputs.max_hp, inputs.temp_hp)


def target_body(inputs: Any) -> Body:
    return Body(inputs.target_hp, inputs.target_max_hp, inputs.target_temp_hp)


def floored(body: Body, fate: Fate) -> Victim:
    """A victim in a game whose HP stop at 0."""
    return Victim(body, fate, stops_at_zero=True)


def down_at_zero(hit: Hit, table: DiceTable) -> Conditions:
    return DOWN if table.holds(hit.hp <= 0) else UNHARMED


def dead_at_minus_ten(hit: Hit, table: DiceTable) -> Conditions:
    return DEAD if table.holds(hit.hp <= -10) else down_at_zero(hit, table)


def old_school_faller(inputs: FallInputs) -> dict[str, Victim]:
    return {"faller": Victim(body(inputs), dead_at_minus_ten)}


WHOLE_TENS = "A part of 10 ft does not count."
MINUS_TEN = "A creature is dead at −10 HP or below, which fits both of Parker's examples."
DOWN_AND_DEAD = "At 0 HP the faller is down, and at −10 HP dead."
