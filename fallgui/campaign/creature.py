"""A creature: the figures on its sheet, and its own inputs for each system."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from fallgui.core.creature_sheet import Figures
from fallgui.core.errors import InputError, quoted
from fallgui.core.inputs import Input, Owner, Values
from fallgui.core.system import System
from fallgui.storage.json_values import of_kind
from fallgui.systems.games import FIGURES, TRACKS

MOST_CREATURES = 1_000
LONGEST_NAME = 200
_LINE_BREAKS = re.compile(r"[\t\r\n\u2028\u2029]+")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_DEFAULTS = {name: each.default for name, each in FIGURES.items()}
_TRACKED = {track.name for track in TRACKS}


def read_name(text: str) -> str:
    """The name of a creature, a party or a hazard."""
    name = _LINE_BREAKS.sub(" ", text).strip()
    if not 1 <= len(name) <= LONGEST_NAME or _UNPRINTABLE.search(name):
        raise InputError(f"Name takes 1 to {LONGEST_NAME} printable characters, not {quoted(legible(name))}.")
    return name


def read_figures(stored: Any) -> dict[str, Any]:
    """Stored figures, less any that are garbled. Harm can take a track past the range that may be typed."""
    return {
        name: value
        for name, value in of_kind(stored, {}).items()
        if name not in FIGURES or FIGURES[name].allows(value) or (name in _TRACKED and type(value) is int)
    }


def figures_of(creatures: Iterable["Creature"]) -> dict[str, Input]:
    """The figures that any of them has, in the order that the games declare them."""
    present = {name for creature in creatures for name in creature.figures}
    return {name: each for name, each in FIGURES.items() if name in present}


def legible(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", _LINE_BREAKS.sub(" ", text))


@dataclass(frozen=True)
class Creature:
    name: str
    # By name, for any game: its scores, tracks and conditions. One that is absent is at its default.
    figures: Figures = field(default_factory=dict)
    # By system id and input name, as text that the input reads back.
    own: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    ticked: bool = True  # whether it falls with the group
    id: int = 0  # 0 until it is stored

    @cached_property
    def all_figures(self) -> Figures:
        return _DEFAULTS | dict(self.figures)

    def with_figures(self, figures: Figures) -> "Creature":
        changed = {name: value for name, value in figures.items() if value != self.all_figures.get(name)}
        return replace(self, figures={**self.figures, **changed})

    def with_figure(self, name: str, value: Any) -> "Creature":
        """As the GM sets it. A track may not pass its maximum, and lowering the maximum takes the track down too."""
        changes = {name: value}
        for track in TRACKS:
            if name == track.name and not track.fills and value > (most := track.maximum(self.all_figures)):
                maximum = FIGURES[track.most].label if isinstance(track.most, str) else "the maximum"
                raise InputError(f"{track.label} may not exceed {maximum}, which is {most:,}.", name)
            if name == track.most:
                changes[track.name] = min(self.all_figures[track.name], value)
        return self.with_figures(changes)

    def stretched(self, name: str, value: Any) -> "Creature":
        """For a creature in no party: its maximum rises with its HP, and HP at the maximum follow it."""
        for track in TRACKS:
            now, most = self.all_figures[track.name], track.maximum(self.all_figures)
            rises, follows = name == track.name and value > most, name == track.most and now == most
            if isinstance(track.most, str) and (rises or follows):
                return self.with_figures({track.name: value, track.most: value})
        return self.with_figure(name, value)

    def with_own(self, system: System[Any], values: Values) -> "Creature":
        return replace(self, own={**self.own, system.id: {**self.own.get(system.id, {}), **system.write(values)}})

    def like(self, system: System[Any], values: Values) -> "Creature":
        """With the figures and own inputs of the faller in a complete set of values."""
        figures = {figure: values[each.name] for figure, each in system.figure_inputs(Owner.SUBJECT).items()}
        own = {name: values[name] for name, each in system.declared.items() if each.is_own}
        return self.with_figures(figures).with_own(system, own)

    def values(self, system: System[Any], *, as_target: bool = False) -> dict[str, Any]:
        """What it brings to a system as the subject, or as the creature that the subject hits."""
        mine = {
            name: each
            for name, each in system.declared.items()
            if (each.owner is Owner.TARGET if as_target else each.is_personal)
        }
        own = system.recall({name: text for name, text in self.own.get(system.id, {}).items() if name in mine})
        # A default that depends on the other inputs is left for the system to work out.
        defaults = {name: each.default for name, each in mine.items() if not each.derive}
        return defaults | own | {name: self.all_figures[each.figure] for name, each in mine.items() if each.figure}

    def inputs(self, system: System[Any], scene: Values) -> Any:
        """Its inputs in a scene. Its sheet wins over the scene, and the scene over its own settings."""
        mine = self.values(system)
        sheet = {name: value for name, value in mine.items() if system.declared[name].figure}
        try:
            return system.prepare({**mine, **scene, **sheet})
        except InputError as error:
            raise InputError(f"{self.name}: {error}", error.name) from error
