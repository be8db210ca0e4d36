"""Lengths and speeds. Each keeps the unit it was typed in until a game converts it."""

import re
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from fallgui.core.numbers import NUMBER, Exact, exact, read_number, write_exactly


class Units(StrEnum):
    """The units in which the GM wants to see lengths and speeds."""

    FEET = "feet"
    METRES = "metres"


SQUARES = "squares"
RANGES = {"very close": 10, "close": 30, "far": 100, "very far": 300}  # in feet
_FEET: dict[str, Exact] = {"in": Fraction(1, 12), "ft": 1, "yd": 3, "mi": 5280, SQUARES: 5}
_METRES: dict[str, Exact] = {"cm": Fraction(1, 100), "m": 1, "km": 1000}
_SECONDS = {"s": 1, "round": 6, "h": 3600}
_SPELLINGS = {
    spelling: unit
    for unit, spellings in {
        "in": 'in inch inches "',
        "ft": "ft foot feet '",
        "yd": "yd yds yard yards",
        "mi": "mi mile miles",
        SQUARES: "sq square squares",
        "cm": "cm",
        "m": "m metre metres meter meters",
        "km": "km kilometre kilometres kilometer kilometers",
        "s": "s sec second",
        "round": "round rd rnd",
        "h": "h hr hour",
    }.items()
    for spelling in spellings.split()
}
_SPEED_WORDS = {"mph": "mph", "mi/h": "mph", "kph": "km/h", "kmh": "km/h", "fps": "ft/s"}
_QUOTES = str.maketrans({"’": "'", "‘": "'", "′": "'", "”": '"', "“": '"', "″": '"', "−": "-"})
_METRIC = {"ft": "m", "yd": "m", "ft/s": "m/s", "yd/s": "m/s", "ft/round": "m/round"}
_OTHER_METRIC = {"ft-lb": ("J", 1.3558179483), "lb": ("kg", 0.45359237)}


class Quantity(NamedTuple):
    """A length or a speed as typed."""

    amount: Exact
    unit: str

    def __str__(self) -> str:
        # Only feet and inches can leave a third, which no decimal writes exactly.
        if self.unit == "ft" and self.amount.denominator % 3 == 0:
            feet, part = divmod(self.amount, 1)
            return f"{feet:,}'{write_exactly(part * 12)}\""
        return with_unit(write_exactly(self.amount), self.unit)


class Scale(NamedTuple):
    """How a game converts between units of length or of speed."""

    feet_per_metre: Exact
    mph: Exact = Fraction(22, 15)  # in ft/s
    counts_in: str = ""  # the unit that the GM sees in place of feet or metres, where the game has its own
    has_ranges: bool = False  # the game goes by RANGES

    def size(self, unit: str) -> Exact:
        """Returns the size of the unit in feet, or in feet a second."""
        if unit == "mph":
            return self.mph
        length, _, time = unit.partition("/")
        feet = _FEET[length] if length in _FEET else _METRES[length] * self.feet_per_metre
        return Fraction(feet, _SECONDS[time]) if time else feet

    def convert(self, quantity: Quantity, unit: str) -> Exact:
        if quantity.unit == unit:
            return quantity.amount
        return exact(Fraction(quantity.amount * self.size(quantity.unit)) / self.size(unit))

    def seen_unit(self, unit: str, units: Units) -> str:
        if self.counts_in and unit == "ft":
            return self.counts_in
        return _METRIC.get(unit, unit) if units is Units.METRES else unit

    def shown(self, unit: str, units: Units) -> tuple[str, float]:
        """Returns the unit that the GM sees in place of `unit`, and the factor that converts a value to it."""
        if units is Units.METRES and unit in _OTHER_METRIC:
            return _OTHER_METRIC[unit]
        seen = self.seen_unit(unit, units)
        return seen, 1.0 if seen == unit else float(self.size(unit) / self.size(seen))


GRID = Scale(Fraction(10, 3))
REAL = Scale(1 / Fraction("0.3048"))
YARD_METRE = Scale(3)


def with_unit(number: str, unit: str) -> str:
    return "1 square" if (number, unit) == ("1", SQUARES) else f"{number} {unit}".strip()


def range_of(feet: Exact | float) -> str:
    """Returns the one of RANGES that a height lies within."""
    return next((name for name, top in RANGES.items() if feet <= top), "very far")


def is_speed(unit: str) -> bool:
    return "/" in unit or unit == "mph"


def read_quantity(text: str, bare: str) -> Quantity | None:
    """Reads a length or a speed, whichever `bare` is a unit of, or returns None if it cannot.

    A number typed without a unit is in `bare`.
    """
    text = text.translate(_QUOTES).replace("''", '"').strip().lower()
    if (name := " ".join(text.replace("-", " ").split())) in RANGES and text[0] != "-" and not is_speed(bare):
        return Quantity(RANGES[name], "ft")
    both = re.fullmatch(rf"({NUMBER})\s*(?:'|ft|feet|foot)\s*({NUMBER})\s*(?:\"|in|inch|inches)?", text)
    if both and not is_speed(bare):
        feet, inches = (read_number(part) for part in both.groups())
        if feet is None or inches is None or inches >= 12:
            return None
        return Quantity(exact(feet + Fraction(inches) / 12), "ft")
    match = re.fullmatch(rf"([-+]?\s*(?:{NUMBER}))\s*(.*?)\.?", text)
    amount = read_number(match[1]) if match else None
    if not match or amount is None:
        return None
    unit = _read_unit(match[2]) if match[2] else bare
    return Quantity(amount, unit) if unit and is_speed(unit) == is_speed(bare) else None


def _read_unit(text: str) -> str | None:
    if text in _SPEED_WORDS:
        return _SPEED_WORDS[text]
    length, *times = (_SPELLINGS.get(part.strip(), "") for part in re.split(r"/| per | a ", text))
    if length not in _FEET and length not in _METRES:
        return None
    if not times:
        return length
    if len(times) > 1 or times[0] not in _SECONDS:
        return None
    unit = f"{length}/{times[0]}"
    return _SPEED_WORDS.get(unit, unit)
