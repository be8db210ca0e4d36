"""A creature: the figures on its sheet, its own inputs for each system, and its choices for the next fall."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from fallgui.campaign.carried import CARRIES, carried
from fallgui.core.creatures.harm import DEAD
from fallgui.core.creatures.track import Figures
from fallgui.core.errors import InputError, quoted
from fallgui.core.inputs import Input, Owner, Values
from fallgui.core.numbers import half_up
from fallgui.core.rules import AnyFall, System
from fallgui.storage.json_values import of_kind
from fallgui.systems.games import FIGURES, tracks_with
from fallgui.systems.on_demand import OnDemand

MOST_CREATURES = 1_000
LONGEST_NAME = 200
_LINE_BREAKS = re.compile(r"[\t\r\n\u2028\u2029]+")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def read_name(text: str) -> str:
    """Returns the text, checked and on one line, as the name of a creature, a party or a hazard."""
    name = _LINE_BREAKS.sub(" ", text).strip()
    if not 1 <= len(name) <= LONGEST_NAME or _UNPRINTABLE.search(name):
        raise InputError(f"Name takes 1 to {LONGEST_NAME} printable characters, not {quoted(legible(name))}.")
    return name


def read_figures(stored: Any) -> dict[str, Any]:
    """Returns the stored figures, less any that are garbled.

    A track may be any whole number, since harm can take it past the range that may be typed.
    """
    figures = of_kind(stored, {})
    tracks = {track.name for track in tracks_with(figures)}
    return {
        name: value
        for name, value in figures.items()
        if not name.startswith(CARRIES) or isinstance(value, int)
        if name not in FIGURES or FIGURES[name].allows(value) or (name in tracks and type(value) is int)
    }


def with_defaults(stored: Figures) -> Figures:
    """Returns the figures, and any other that is asked for at its default. Going through them all loads every game."""

    def value_of(name: str) -> Any:
        if name in stored:
            return stored[name]
        declared = FIGURES[name]
        return declared.until_set(with_defaults(stored)) if declared.until_set else declared.default

    return OnDemand(value_of, lambda: dict.fromkeys((*FIGURES, *stored)))


def figures_of(creatures: Iterable["Creature"]) -> dict[str, Input]:
    """Returns the figures that any of the creatures has, in the order that the games declare them."""
    present = {name for creature in creatures for name in creature.figures}
    return {name: each for name, each in FIGURES.items() if name in present}


def plain_name(figure: str) -> str:
    """Returns a figure's key without its game, such as `agility` for `my-game:agility`."""
    return figure.rpartition(":")[2]


def figure_label(name: str) -> str:
    return FIGURES[name].label if name in FIGURES else name.removeprefix(CARRIES)


def level_of(party: Sequence["Creature"]) -> int:
    """Returns the average level of those whose level is known, to the nearest whole one, or else 1."""
    levels = [each.all_figures["level"] for each in party if not each.is_assumed("level")]
    return half_up(sum(levels), over=len(levels)) if levels else 1


def legible(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", _LINE_BREAKS.sub(" ", text))


Texts = Mapping[str, Mapping[str, str]]  # by system id and input name, as text that the input reads back


@dataclass(frozen=True)
class Creature:
    name: str
    # By name, for any game: its scores, tracks and conditions. One that is absent is at its default.
    figures: Figures = field(default_factory=dict)
    own: Texts = field(default_factory=dict)
    ticked: bool = True  # whether it falls with the group
    id: int = 0  # 0 until it is stored
    choices: Texts = field(default_factory=dict)  # for its next fall
    in_party: bool = True  # or else it is one of the monsters beside the party
    # Its name, figures and own inputs as its file last gave them, if it came from one.
    imported: Mapping[str, Any] = field(default_factory=dict, compare=False)

    @cached_property
    def all_figures(self) -> Figures:
        return with_defaults(self.figures)

    @property
    def own_and_choices(self) -> Texts:
        return {id: {**self.own.get(id, {}), **self.choices.get(id, {})} for id in {**self.own, **self.choices}}

    @property
    def alive(self) -> bool:
        return not self.figures.get(DEAD.name)

    def is_assumed(self, name: str) -> bool:
        """Returns whether a figure is only at its default because neither the GM nor the creature's file gave it."""
        was_filled_in = self.imported and name not in self.imported and self.figures.get(name) == FIGURES[name].default
        return name not in self.figures or bool(was_filled_in)

    def stating(self, figures: Figures) -> "Creature":
        """Returns a copy with these figures stored even at their defaults, so that they are no longer assumed."""
        return replace(self, figures={**self.figures, **figures})

    def has_the_figures_of(self, other: "Creature") -> bool:
        names = {*self.figures, *other.figures}
        return all(self.all_figures.get(name) == other.all_figures.get(name) for name in names)

    def require_alive(self) -> None:
        if not self.alive:
            raise InputError(f"{self.name} is dead. Click Dead on its row to revive it.")

    def with_figures(self, figures: Figures) -> "Creature":
        """Returns a copy with these figures set.

        A value of None takes the figure off its sheet. A figure that follows a score until it is set is stored even if
        it equals what the score gives.
        """
        changed = {
            name: value
            for name, value in figures.items()
            if value != self.all_figures.get(name) or (name in FIGURES and FIGURES[name].until_set)
        }
        return replace(
            self, figures={name: value for name, value in {**self.figures, **changed}.items() if value is not None}
        )

    def with_figure(self, name: str, value: Any, declared: Mapping[str, Input] = FIGURES) -> "Creature":
        """Returns a copy with one figure set by the GM.

        A track may not pass its maximum, and the refusal uses the labels in `declared`. When a maximum changes, its
        track follows if it was full or would be over the new maximum.
        """
        changes = {name: value}
        for track in tracks_with([name]):
            now, most = self.all_figures[track.name], track.maximum(self.all_figures)
            if name == track.name and not track.fills and value > most:
                label, limit = (declared.get(each, FIGURES[each]).label for each in (name, str(track.most)))
                raise InputError(f"{label} may not exceed {limit}, which is {most:,}.", name)
            if name == track.most:
                changes[track.name] = value if now == most else min(now, value)
        return self.with_figures(changes)

    def with_input(self, system: System, declared: Input, value: Any) -> "Creature":
        """Returns a copy with the input set, wherever the creature keeps it. HP above the maximum raise the maximum."""
        if declared.figure:
            for track in tracks_with([declared.figure]):
                if (
                    declared.figure == track.name
                    and isinstance(track.most, str)
                    and value > track.maximum(self.all_figures)
                ):
                    return self.with_figures({track.name: value, track.most: value})
            return self.with_figure(declared.figure, value)
        if declared.link:
            return self.with_figures(declared.link.write(self.all_figures, value)) if declared.link.write else self
        kept = self.choices if declared.is_choice else self.own
        id = system.keeper_of(declared.name)
        texts = {**kept, id: {**kept.get(id, {}), declared.name: declared.write(value)}}
        return replace(self, choices=texts) if declared.is_choice else replace(self, own=texts)

    def with_inputs(self, system: System, values: Values) -> "Creature":
        """Returns a copy with inputs from a file or from flags, and with the figures that follow from them.

        For example, asking for Slow Fall makes the creature a monk.
        """
        mine, creature = self.values(system), self
        # They come first, since a track at its maximum follows that.
        maxima = {track.most for track in system.sheet.tracks}
        for name, each in sorted(system.declared.items(), key=lambda item: item[1].figure not in maxima):
            if name in values:
                creature = creature.with_input(system, each, values[name])
            elif each.derive and each.figure and each.is_setting and each.figure not in self.figures:
                value = each.derive(mine | dict(values))
                creature = creature if value == each.derive(mine) else creature.with_input(system, each, value)
        return creature

    def without_carried(self) -> "Creature":
        return self.with_figures(dict.fromkeys(carried(self.figures)))

    def own_in(self, system: System) -> dict[str, Any]:
        return _kept_for(system, self.own)

    def choices_in(self, system: System) -> dict[str, Any]:
        return _kept_for(system, self.choices)

    def without_choices(self) -> "Creature":
        return replace(self, choices={}) if self.choices else self

    def values(self, system: System, *, as_target: bool = False) -> dict[str, Any]:
        """Returns the input values that it brings to a system, as the subject or as the target.

        The result is cached, so do not change it.
        """
        if (system, as_target) not in self._values:
            self._values[system, as_target] = self._brought(system, as_target)
        return self._values[system, as_target]

    @cached_property
    def _values(self) -> dict[tuple[System, bool], dict[str, Any]]:
        return {}

    def likeness(self, system: System) -> Hashable:
        """Returns a key that is equal for creatures that bring the same values to a system as its subject."""
        if system not in self._likenesses:
            self._likenesses[system] = frozenset(self.values(system).items())  # which keeps its hash
        return self._likenesses[system]

    @cached_property
    def _likenesses(self) -> dict[System, Hashable]:
        return {}

    def _brought(self, system: System, as_target: bool) -> dict[str, Any]:
        own = self.own_in(system)
        values = {}
        for name, each in system.declared.items():
            if each.owner is Owner.TARGET if as_target else each.is_personal:
                if each.link:
                    values[name] = each.link.read(self.figures if each.parts else self.all_figures)
                elif each.figure:
                    values[name] = self.all_figures[each.figure]
                else:
                    values[name] = own.get(name, each.default)
        return values if as_target else values | self.choices_in(system)

    def inputs(self, system: System, scene: Values) -> AnyFall:
        """Returns the system's inputs for this creature in a scene.

        The figures that the creature has win over the scene's values, which win over its other values.
        """
        given = {
            name: value
            for name, value in scene.items()
            if (each := system.declared[name]).is_personal and each.figure not in self.figures
        }
        creature = self.with_inputs(system, given) if given else self
        if gathered := {key for name in given for key in system.declared[name].parts} & self.figures.keys():
            creature = creature.stating({key: self.figures[key] for key in gathered})
        with naming(self):
            return system.prepare({**scene, **creature.values(system)})


def _kept_for(system: System, texts: Texts) -> dict[str, Any]:
    kept = {name: text for id, its in texts.items() for name, text in its.items() if system.keeper_of(name) == id}
    return system.recall(kept) if kept else {}


@contextmanager
def naming(creature: Creature) -> Iterator[None]:
    """Puts the creature's name before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{creature.name}: {error}", error.name) from error
