"""From a rule to its TOML file, with comments for a GM who opens it in a text editor."""

from collections.abc import Iterator, Mapping
from typing import Any

from fallgui.campaign.rule_files import keys
from fallgui.core.inputs import Choice, Input, Measure, Number
from fallgui.systems.house.rule import HouseRule

_ESCAPES = {code: f"\\u{code:04X}" for code in (*range(32), 127)} | {ord('"'): '\\"', ord("\\"): "\\\\"}


def as_toml(rule: HouseRule) -> str:
    """Keys that have no effect are left out."""
    lines = ['# A falling rule for fallgui. Every key is explained under "House rules" in its manual.']
    lines += [f"format = {keys.FORMAT}", *_lines(rule, keys.RULE)]
    if rule.growth == "table":
        lines += ["", "[table]  # A fall uses the highest row that it reaches."]
        lines += [f"{_string(str(row.height))} = {_string(str(row.dice))}" for row in rule.table]
    if rule.sizes:
        lines += ["", "[sizes]  # Each multiplies the damage. A size that is left out counts as 1."]
        lines += [f"{size} = {_literal(keys.SIZE[size], multiplier)}" for size, multiplier in rule.sizes]
    for surface in rule.surfaces:
        lines += ["", "[[surfaces]]", *_lines(surface, keys.SURFACE)]
    if rule.save:
        lines += ["", "[save]", *_lines(rule.save, keys.SAVE)]
    return "\n".join(lines) + "\n"


def _lines(part: Any, declared: Mapping[str, Input]) -> Iterator[str]:
    for key, each in declared.items():
        if not each.in_effect(part):
            continue
        if key == "cap":
            value = _string(str(part.dice.repeated(part.cap)) if part.cap else "none")
            comment = 'The largest roll, a multiple of the dice, or "none".'
        else:
            value = _literal(each, getattr(part, key))
            comment = f"{each.help[:-1]}: {each.accepts}." if isinstance(each, Choice) else each.help
        yield f"{f'{key} = {value}':24}  # {comment}"


def _literal(declared: Input, value: Any) -> str:
    text = declared.write(value)
    plain = isinstance(declared, Number) and not isinstance(declared, Measure) and "/" not in text
    return text.replace(",", "") if plain else _string(text)


def _string(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'
