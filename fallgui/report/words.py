"""Numbers as the GM reads them."""

import unicodedata
from html import escape
from typing import Any

from fallgui.core.inputs import Input, ListInput, Measure
from fallgui.core.numbers import Exact, plural, write_number, write_roughly
from fallgui.core.odds.damage import Damage
from fallgui.core.rules import Cell, Fact, Notes
from fallgui.core.units import RANGES, Quantity, Scale, Units, range_of, with_unit

_TURNS_THE_LINE = {"R", "AL", "RLE", "RLO", "RLI", "LRO"}


def isolated(name: str) -> str:
    """Makes a user's words safe to put in the middle of a line.

    Words that read right to left are isolated, since they would otherwise pull in the number that follows them.
    """
    if name.isascii() or _TURNS_THE_LINE.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    # Qt's labels take a line's direction from its first letter, even an isolated one.
    return f"\N{LEFT-TO-RIGHT MARK}\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def chance(value: float, places: int = 1) -> str:
    """Writes a chance as a percentage. It never rounds to 0% or 100%, so those mean exactly that."""
    if value in (0, 1):
        return f"{value:.0%}"
    least = 10.0**-places
    if 100 * value < least:
        return f"<{least:g}%"
    return f">{100 - least:g}%" if 100 * value > 100 - least else f"{write_number(round(100 * value, 9), places)}%"


def signed(number: int) -> str:
    """Writes a whole number, with a true minus sign if it is negative."""
    return f"{number:,}".replace("-", "−")


def average(mean: float) -> str:
    return write_number(round(mean, 9), 1)


def range_of_damage(damage: Damage) -> str:
    """Writes the least and the most that some damage can be. Exploding dice have no most."""
    return f"{damage.least:,} or more" if damage.explodes and damage.most else damage_range(damage.least, damage.most)


def damage_range(least: int, most: int) -> str:
    return f"{least:,}" if least == most else f"{least:,} to {most:,}"


def measure(value: Exact | float, unit: str, scale: Scale, units: Units) -> str:
    """Writes a number that is in a system's own unit in the GM's units."""
    if unit == "%":
        return chance(float(value))
    if unit == "rounds":
        return plural(value, "round")
    if unit == "mph" and units is Units.METRES:
        return f"{write_roughly(value * 1.609344)} km/h"
    seen, factor = scale.shown(unit, units)
    return with_unit(write_roughly(value * factor), seen)


def height(value: Quantity, scale: Scale) -> str:
    """Writes a height as it was typed, or by its range in a game that goes by those."""
    feet = scale.convert(value, "ft")
    if not scale.has_ranges or feet < 5:
        return str(value)
    return range_of(feet).title() if feet in RANGES.values() else f"{range_of(feet).title()} ({value})"


def setting(declared: Input, value: Any, scale: Scale, units: Units) -> str:
    """Writes an input's value as its field shows it.

    A measure is in the GM's units, unless it is the height or was typed in a unit other than the rule's.
    """
    if declared.is_height:
        return height(value, scale)
    if isinstance(declared, Measure) and value is not None:
        seen = scale.seen_unit(declared.unit, units)
        if value.unit == declared.unit != seen:
            return with_unit(write_number(scale.convert(value, seen), 1), seen)
    return declared.show(value)


def labelled(declared: Input, value: Any, scale: Scale, units: Units) -> str:
    """Writes an input with its label, such as "Surface: Water", or just "Resistant" for a switch that is on."""
    if isinstance(declared, ListInput):
        return declared.show(value)
    return declared.label if value is True else f"{declared.label}: {setting(declared, value, scale, units)}"


def in_brief(declared: Input, value: Any, scale: Scale, units: Units) -> str:
    return declared.label if value is True else setting(declared, value, scale, units)


def fact_value(fact: Fact, scale: Scale, units: Units) -> str:
    if fact.dice:
        return f"{fact.dice.spaced()} {fact.unit}"
    if fact.between:
        low, high = (measure(end, fact.unit, scale, units) for end in fact.between)
        return f"between {low.split()[0]} and {high}"
    return measure(fact.value or 0, fact.unit, scale, units)


def fact_note(fact: Fact, scale: Scale, units: Units) -> str:
    """Returns the exact value and the error of a fact that is an estimate, or "" for any other fact."""
    if not fact.exact or fact.value is None:
        return ""
    error = round(100 * (fact.value / fact.exact - 1))
    return f"exact {measure(fact.exact, fact.unit, scale, units)}, error {'+' if error > 0 else ''}{signed(error)}%"


def cell(content: Cell, scale: Scale, units: Units) -> str:
    if isinstance(content, str):
        return content
    low = measure(content.low, content.unit, scale, units)
    if content.high == content.low:
        return low
    if content.high is None:
        return f"{low} and up"
    return f"{low.split()[0]}–{measure(content.high, content.unit, scale, units)}"


def procedure_html(notes: Notes) -> list[str]:
    """Returns each line of the procedure as HTML, in bold where a house rule differs from its base."""
    return [f"<b>{escape(line)}</b>" if line in notes.differences else escape(line) for line in notes.rule]
