"""All that an answer rests on. One is taken for each change, and nothing in it changes, so any thread may read it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from fallgui.campaign.creature import Creature
from fallgui.core.creatures.victim import Victim
from fallgui.core.errors import InputError
from fallgui.core.hazards.stages import Stages
from fallgui.core.inputs import Owner, Values
from fallgui.core.progress import counted
from fallgui.core.rules import AnyFall, System
from fallgui.core.units import Quantity, Units
from fallgui.play.rolls.participant import Participant


@dataclass(frozen=True)
class Kind:
    """Fallers that the rule cannot tell apart, so that a horde costs no more to work out than one of its monsters."""

    system: System
    creatures: list[Creature]
    own: Values  # what they add to the scene
    scene: Values = field(compare=False)  # their crowd compares it, once

    @property
    def values(self) -> Values:
        return {**self.scene, **self.own}

    @cached_property
    def prepared(self) -> AnyFall:
        """Returns their inputs, or raises InputError if those do not go together."""
        return self.system.prepare(self.values)

    @property
    def inputs(self) -> AnyFall:
        """Returns their inputs, whether or not those go together."""
        try:
            return self.prepared
        except InputError:
            return self.system.convert(self.values)

    @cached_property
    def grounds(self) -> tuple[Hashable, Stages, dict[str, Victim]]:
        """Returns their plan, stages and victims, which are all that their odds depend on."""
        system, inputs = self.system, self.prepared
        return system.plan(system.for_plan(inputs)), system.stages(inputs), system.victims_of(inputs)


class Crowd(NamedTuple):
    """Everyone who falls. Two crowds that are equal have the same answer."""

    system: System
    scene: Values
    kinds: tuple[Kind, ...]  # the first is the first faller alone
    units: Units
    shared: bool

    @property
    def size(self) -> int:
        return sum(len(kind.creatures) for kind in self.kinds)

    def fallers(self) -> list[tuple[str, AnyFall]]:
        """Returns each faller's name and inputs. Those of a kind share one object."""
        every = ((kind, kind.inputs) for kind in counted(self.kinds))
        return [(each.name, inputs) for kind, inputs in every for each in kind.creatures]

    def at_any_height(self) -> "Crowd":
        """Returns a copy to compare with another, where the height does not matter."""
        return self._replace(scene=_without_height(self.scene))


@dataclass(frozen=True, eq=False)
class Snapshot:
    system: System
    fallers: list[Creature]
    subject: Creature  # whose sliders and charts the tab shows
    target: Creature | None  # if it is a listed creature
    what_ifs: Mapping[int, Creature]  # the copies of those two, by id
    scene: dict[str, Any]
    height: Quantity
    hazard: str  # the name of the one that the scene is from
    units: Units
    shared: bool  # whether those with the same dice share one roll
    note: str = ""  # that hazard's

    @cached_property
    def values(self) -> dict[str, Any]:
        """Returns the values that the tab's form shows: the scene, and the subject's and target's what-if copies."""
        return self._values(self.subject, self.target, self.what_ifs)

    @cached_property
    def inputs(self) -> AnyFall:
        """Returns the form's values as the rule sees them, whether or not they go together."""
        return self.charted.inputs if self.values == self.charted.values else self.system.convert(self.values)

    def part_of(self, creature: Creature, *, explored: bool = True) -> Participant:
        """Returns a creature's part as the subject. Only the first faller lands on whoever is below.

        With `explored`, the creatures whose sliders the tab shows take the values of their what-if copies.
        """
        copies = self.what_ifs if explored else {}
        if self.system.falls and creature.id != self.fallers[0].id:
            values = self._values(creature, None, copies) | self._onto_nobody
            return Participant(creature, values, None, creature.id in copies)
        what_if = creature.id in copies or bool(self.target and self.target.id in copies)
        return Participant(creature, self._values(creature, self.target, copies), self.target, what_if)

    def _values(self, subject: Creature, target: Creature | None, copies: Mapping[int, Creature]) -> dict[str, Any]:
        hit = copies.get(target.id, target).values(self.system, as_target=True) if target else {}
        return self.scene | hit | copies.get(subject.id, subject).values(self.system)

    @cached_property
    def _onto_nobody(self) -> dict[str, Any]:
        return {name: each.default for name, each in self.system.declared.items() if each.owner is Owner.TARGET}

    @cached_property
    def crowd(self) -> Crowd:
        return Crowd(self.system, self.scene, tuple(self._kinds.values()), self.units, self.shared)

    @cached_property
    def charted(self) -> Kind:
        """Returns the subject as a kind of its own, whether it falls or not."""
        return self._kinds.get(self.subject.id) or self._alone(self.subject, explored=True)

    def as_on_its_sheet(self, creature: Creature) -> Kind:
        """Returns the kind that a creature would fall as if there were no what-if."""
        known = None if self.what_ifs else self._kinds.get(self._likeness(creature))
        return known or self._alone(creature, explored=False)

    @cached_property
    def _kinds(self) -> dict[Hashable, Kind]:
        alike: dict[Hashable, list[Creature]] = {}
        for each in self.fallers:
            alike.setdefault(self._likeness(each), []).append(each)
        scene = self.scene | self._onto_nobody
        return {
            key: self._alone(some[0], explored=True)
            if key == some[0].id
            else Kind(self.system, some, some[0].values(self.system), scene)
            for key, some in alike.items()
        }

    def _likeness(self, creature: Creature) -> Hashable:
        # The first faller may land on someone and the subject may have a what-if, so each is a kind of its own.
        return creature.id if creature.id in (self.fallers[0].id, self.subject.id) else creature.likeness(self.system)

    def _alone(self, creature: Creature, *, explored: bool) -> Kind:
        own = _without_height(self.part_of(creature, explored=explored).values)
        return Kind(self.system, [creature], own, self.scene)


def _without_height(values: Values) -> Values:
    return {name: value for name, value in values.items() if name != "height"}
