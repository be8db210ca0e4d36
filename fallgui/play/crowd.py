"""Everyone who falls, gathered into kinds, so that a horde costs no more to work out than one of its monsters."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from fallgui.campaign.creature import Creature
from fallgui.core.inputs import Owner, Values
from fallgui.core.progress import counted
from fallgui.core.rules.system import System
from fallgui.core.units import Units
from fallgui.play.state.situation import Situation
from fallgui.report.answer import headline
from fallgui.report.drop import Fallers


class Kind(NamedTuple):
    """Fallers that the rule cannot tell apart."""

    creatures: list[Creature]
    own: Values  # what they add to the scene


class Crowd(NamedTuple):
    """A snapshot of all that an answer rests on. Nothing in it is ever changed, so another thread may read it."""

    system: System
    scene: Values
    kinds: tuple[Kind, ...]  # the first is the first faller alone
    units: Units
    shared: bool  # whether those with the same dice share one roll

    @property
    def size(self) -> int:
        return sum(len(kind.creatures) for kind in self.kinds)

    def values(self, kind: Kind) -> Values:
        return {**self.scene, **kind.own}

    def inputs(self, kind: Kind) -> Any:
        return self.system.convert(self.values(kind))

    def fallers(self) -> Fallers:
        """Returns each faller's name and inputs. Those of a kind share one object."""
        every = ((kind, self.inputs(kind)) for kind in counted(self.kinds))
        return [(each.name, inputs) for kind, inputs in every for each in kind.creatures]

    def dice(self) -> str:
        """Returns the dice of the hardest hit, without working out any odds."""
        answers = (self.system.answer(self.inputs(kind)) for kind in self.kinds)
        return headline(self.system, max(answers, key=lambda answer: answer.dice.top), self.units)

    def at_any_height(self) -> "Crowd":
        """Returns a copy to compare with another, where the height does not matter."""
        return self._replace(scene=_without_height(self.scene))


def crowd_of(situation: Situation, system: System, *, shared: bool) -> Crowd:
    fallers, subject = situation.fallers(system), situation.subject(system)
    # The first faller may land on someone and the subject may have a what-if, so each is a kind of its own.
    apart = {
        part.creature.id: _without_height(part.values)
        for part in situation.participants(system, [fallers[0], subject], explored=True)
    }
    alike: dict[Hashable, list[Creature]] = {}
    for each in fallers:
        alike.setdefault(each.id if each.id in apart else each.likeness(system), []).append(each)
    kinds = tuple(Kind(some, apart.get(some[0].id) or some[0].values(system)) for some in alike.values())
    nobody = {name: each.default for name, each in system.declared.items() if each.owner is Owner.TARGET}
    return Crowd(system, situation.scene(system) | nobody, kinds, situation.units, shared)


def _without_height(values: Values) -> Values:
    return {name: value for name, value in values.items() if name != "height"}
