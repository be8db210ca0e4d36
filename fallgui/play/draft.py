"""An edit to a creature in the middle of a drag, which is stored as one step when the drag ends."""

from contextlib import suppress
from typing import Any, NamedTuple

from fallgui.campaign.creature import Creature
from fallgui.core.errors import InputError
from fallgui.core.inputs import Input
from fallgui.core.system import System


class Draft(NamedTuple):
    before: Creature  # as it was stored when the value was chosen
    system: System[Any]
    declared: Input
    value: Any

    def made(self, creature: Creature) -> Creature:
        """Raises InputError if the creature cannot have that value."""
        if self.declared.figure:
            return creature.with_figure(self.declared.figure, self.value)
        return creature.with_own(self.system, {self.declared.name: self.value})

    def over(self, stored: Creature) -> Creature:
        """Whatever has been stored in that figure since is newer than the draft, and wins."""
        if self._value(stored) == self._value(self.before):
            with suppress(InputError):
                return self.made(stored)
        return stored

    def _value(self, creature: Creature) -> Any:
        if self.declared.figure:
            return creature.all_figures[self.declared.figure]
        return creature.own.get(self.system.id, {}).get(self.declared.name)
