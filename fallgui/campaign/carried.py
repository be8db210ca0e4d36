"""Conditions from house rules, such as Exhaustion 2.

Each is stored among a creature's figures under its own words, so it outlasts the rule that gave it.
"""

from collections.abc import Iterable
from typing import Any

from fallgui.core.creatures.effects import Gain
from fallgui.core.creatures.track import Figures
from fallgui.core.inputs import Input, Number, SheetPart, Switch

CARRIES = "Carries: "  # starts such a figure's name, which is also its heading in a party CSV
MOST_CARRIED = 1_000_000


def carried(figures: Figures) -> dict[str, Any]:
    """Returns the carried conditions, keyed by figure name. Each value is True, or the condition's count."""
    return {name: value for name, value in figures.items() if name.startswith(CARRIES) and value}


def carried_input(name: str, *, counted: bool) -> Input:
    common: dict[str, Any] = {"name": name, "part": SheetPart.CONDITIONS, "help": "A condition from a house rule."}
    label = name.removeprefix(CARRIES)
    return Number(label, 0, 0, MOST_CARRIED, slider=(0, 10), **common) if counted else Switch(label, False, **common)


def gained(figures: Figures, gains: Iterable[Gain]) -> dict[str, Any]:
    """Returns the figures that change when a creature gains these conditions. A count adds to the one it has."""
    changes: dict[str, Any] = {}
    for gain in (each for each in gains if each.is_carried):
        name = CARRIES + gain.label
        had = changes.get(name) or figures.get(name) or 0
        if now := (had or True) if gain.amount is None else min(had + gain.amount, MOST_CARRIED):
            changes[name] = now
    return changes
