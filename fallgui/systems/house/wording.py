"""A rule read back in words: enough to run it with real dice."""

from collections.abc import Iterator

from fallgui.core.dice import Dice
from fallgui.core.inputs import Values
from fallgui.core.notes import Notes
from fallgui.core.numbers import exact
from fallgui.core.units import GRID, Quantity
from fallgui.systems.house.growth import Growth
from fallgui.systems.house.rule import HouseRule, Save, Surface, feet, write_multiplier
from fallgui.systems.shared import SIZES

_ROUNDED = {"down": "rounded down", "nearest": "to the nearest whole number", "up": "rounded up"}


def notes(rule: HouseRule) -> Notes:
    lines = (_distance(rule), _save(rule.save), _dice(rule), _share(rule), _multipliers(rule), _death(rule))
    return Notes(
        source=rule.source or "A house rule.",
        rule=tuple(line for line in lines if line),
        rulings=("A metre counts as 10/3 ft, so 3 m is 10 ft.",),
    )


def cap_words(rule: HouseRule) -> str:
    """Such as "20d6 at 200 ft", or nothing for a rule with no cap."""
    distance = Growth(rule).cap
    if distance is None or not rule.cap:
        return ""
    height = Quantity(exact(distance + feet(rule.free)), "ft")
    own = Quantity(GRID.convert(height, rule.step.unit), rule.step.unit)
    at = "at" if rule.rounding == "down" else "by"  # part of the last step is enough
    return f"{roll_words(rule.dice.repeated(rule.cap))} {at} {height if 1000 % own.amount.denominator else own}"


def roll_words(dice: Dice) -> str:
    return dice.spaced() if dice.pools else f"{dice.flat:,}"


def surface_words(surface: Surface) -> str:
    effects = [f"takes off {surface.takes_off}"] if surface.takes_off.amount else []
    if surface.multiplier != 1:
        effects.append(f"× {write_multiplier(surface.multiplier)}")
    return ", ".join(effects) or "no change"


def _distance(rule: HouseRule) -> str:
    sentences = [f"Take {rule.free} off every fall."] if rule.free.amount else []
    if softer := [f"{each.name} {each.takes_off}" for each in rule.surfaces if each.takes_off.amount]:
        sentences.append(f"Take distance off for the surface: {'; '.join(softer)}.")
    return " ".join(sentences)


def _save(save: Save | None) -> str:
    if save is None:
        return ""
    rise = f", +{save.rise} for each full {save.every} of the whole fall" if save.rise else ""
    effect = {
        "half": "halves the final damage, rounded down",
        "negate": "avoids all damage",
        "shorten": f"takes {save.takes_off} off the distance",
    }[save.effect]
    return f"{save.name}: roll d20 + bonus against DC {save.dc}{rise}. A success {effect}."


def _dice(rule: HouseRule) -> str:
    sentences = " ".join(_table(rule) if rule.growth == "table" else _steps(rule))
    return sentences if rule.save else f"{sentences} There is no save."


def _table(rule: HouseRule) -> Iterator[str]:
    rows = "; ".join(f"{row.height}: {roll_words(row.dice)}" for row in rule.table)
    yield f"Roll for the greatest of these that the distance reaches. {rows}."
    yield f"Under {rule.table[0].height} there is no damage."


def _steps(rule: HouseRule) -> Iterator[str]:
    def times(number: int) -> str:
        return roll_words(rule.dice.repeated(number))

    verb = "Roll" if rule.dice.pools else "Count"
    each = {
        "down": f"each full {rule.step}",
        "nearest": f"each {rule.step} (a half or more counts)",
        "up": f"each {rule.step} or part of it",
    }[rule.rounding]
    cap = f", up to {cap_words(rule)}" if rule.cap else ", with no cap"
    if rule.growth == "linear":
        yield f"{verb} {times(1)} for {each}{cap}."
        return
    yield f"Count a step for {each}."
    if rule.growth == "cumulative":
        yield f"{verb} {times(1)} for the first step, {times(2)} more for the second, {times(3)} more for the third,"
        yield f"and so on{cap}."
    else:
        yield f"Take the square root of the steps, {_ROUNDED[rule.rounding]}."
        yield f"{verb} {times(1)} that many times{cap}."


def _share(rule: HouseRule) -> str:
    return "The damage is that percentage of max HP, rounded down." if rule.damage == "percent" else ""


def _multipliers(rule: HouseRule) -> str:
    by = {
        "size": [(SIZES[size], multiplier) for size, multiplier in rule.sizes],
        "surface": [(each.name, each.multiplier) for each in rule.surfaces if each.multiplier != 1],
    }
    lists = [
        f"by {what} ({'; '.join(f'{name} × {write_multiplier(multiplier)}' for name, multiplier in pairs)})"
        for what, pairs in by.items()
        if pairs
    ]
    return f"Multiply the damage {' and '.join(lists)}, then round down." if lists else ""


def _death(rule: HouseRule) -> str:
    if rule.death == "hp" and not rule.dead_at:
        return "At 0 HP the faller is dead."
    return {
        "hp": f"At 0 HP the faller is down, and at −{-rule.dead_at:,} HP dead.",
        "con": "At 0 HP the faller is down, and at minus its Con score dead.",
        "massive": "HP stop at 0, where the faller is down. It dies if the damage left over reaches its max HP.",
        "never": "At 0 HP the faller is down. A fall never kills outright.",
    }[rule.death]


def faller_words(values: Values) -> str:
    """Whom a rule's odds are for, from a complete set of its inputs."""
    size = f"{values['size'].capitalize()} " if "size" in values else ""
    figures = [f"{values['hp']:,} of {values['max_hp']:,} HP".replace("-", "−")]
    if values["temp_hp"]:
        figures.append(f"{values['temp_hp']:,} temporary")
    if "con" in values:
        figures.append(f"Con {values['con']}")
    if "save" in values:
        figures.append("+0 to save")
    return f"For a {size}faller with {', '.join(figures)}"
