"""What a tab's sliders do to a creature: they change a copy of it, until the GM keeps that or goes back."""

from typing import Any

from fallgui.campaign.creature import Creature
from fallgui.core.inputs import Owner
from fallgui.core.system import System


class WhatIf:
    """The what-if copies of creatures.

    Only the inputs that were moved are held, so a copy follows whatever else happens to its creature.
    """

    def __init__(self) -> None:
        self._moved: dict[int, dict[tuple[System[Any], str], Any]] = {}  # by creature id
        self._copies: dict[int, tuple[Creature, Creature]] = {}  # each with the creature that it was made from

    def set(self, id: int, system: System[Any], name: str, value: Any) -> None:
        moved = self._moved.setdefault(id, {})
        moved.pop((system, name), None)  # the latest comes last, and wins
        moved[system, name] = value
        self._copies.pop(id, None)

    def copy_of(self, creature: Creature) -> Creature:
        """Returns the creature's what-if copy, or the creature itself if no moved input differs from its own."""
        if creature.id not in self._moved:
            return creature
        if creature.id not in self._copies or self._copies[creature.id][0] is not creature:
            copy = creature
            for (system, name), value in self._moved[creature.id].items():
                declared = system.declared[name]
                if copy.values(system, as_target=declared.owner is Owner.TARGET)[name] != value:
                    copy = copy.with_input(system, declared, value)
            self._copies[creature.id] = creature, copy
        return self._copies[creature.id][1]

    def drop(self, id: int) -> None:
        self._moved.pop(id, None)

    def clear(self) -> None:
        self._moved.clear()
        self._copies.clear()
