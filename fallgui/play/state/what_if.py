"""What a tab's sliders do to a creature: they change a copy of it, until the GM keeps that or goes back."""

from typing import Any, NamedTuple

from fallgui.campaign.creature import Creature
from fallgui.core.inputs import Owner
from fallgui.core.rules import System


class Moved(NamedTuple):
    """One input of a what-if."""

    own: Any  # the creature's value when the input was moved
    value: Any


class WhatIf:
    """The what-if copies of creatures.

    Only the inputs that were moved are held, so a copy follows whatever else happens to its creature. An input is let
    go when it is moved back, or when the creature's own value changes, so that Keep can never write over damage.
    """

    def __init__(self) -> None:
        self._moved: dict[int, dict[tuple[System, str], Moved]] = {}  # by creature id
        self._copies: dict[int, tuple[Creature, Creature]] = {}  # each with the creature that it was made from

    def set(self, creature: Creature, system: System, name: str, value: Any) -> None:
        moved = self._moved.setdefault(creature.id, {})
        moved.pop((system, name), None)  # the latest comes last, and wins
        moved[system, name] = Moved(_value(creature, system, name), value)
        self._make_copy(creature)

    def copy_of(self, creature: Creature) -> Creature:
        """Returns the creature's what-if copy, or the creature itself if it has none."""
        if creature.id not in self._moved:
            return creature
        original, copy = self._copies[creature.id]
        return copy if original is creature else self._make_copy(creature)

    def _make_copy(self, creature: Creature) -> Creature:
        copy, moved = creature, self._moved[creature.id]
        for (system, name), (own, value) in list(moved.items()):
            if _value(creature, system, name) != own or _value(copy, system, name) == value:
                del moved[system, name]
            else:
                copy = copy.with_input(system, system.declared[name], value)
        if copy.own == creature.own and copy.has_the_figures_of(creature):
            self.drop(creature.id)
            return creature
        self._copies[creature.id] = creature, copy
        return copy

    def drop(self, id: int) -> None:
        self._moved.pop(id, None)

    def clear(self) -> None:
        self._moved.clear()
        self._copies.clear()


def _value(creature: Creature, system: System, name: str) -> Any:
    return creature.values(system, as_target=system.declared[name].owner is Owner.TARGET)[name]
