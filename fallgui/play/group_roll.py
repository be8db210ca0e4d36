"""One roll for everyone who falls. It keeps its dice, so that it can be worked again without rerolling."""

from typing import Any, NamedTuple

from fallgui.campaign.campaign import Wound
from fallgui.campaign.creature import Creature
from fallgui.campaign.records import Setup
from fallgui.core.dice_sources import DiceSource, Tray
from fallgui.core.errors import InputError
from fallgui.core.inputs import Owner
from fallgui.core.rolling import Injury, Roll
from fallgui.core.system import System
from fallgui.play.situation import SOMEONE, Situation


class Part(NamedTuple):
    """One creature's part in a fall."""

    creature: Creature
    values: dict[str, Any]
    target: Creature | None = None


class Casualty(NamedTuple):
    name: str
    creature: Creature | None  # None for a target who is in no party
    injury: Injury


class GroupRoll:
    def __init__(self, situation: Situation, system: System[Any], source: DiceSource, *, shared: bool) -> None:
        self.system = system
        self.tray = Tray(source, shared=shared)
        self.shared = shared
        self.units = situation.units
        first, *others = situation.fallers(system)
        target = situation.target(system)
        self.parts = [Part(first, situation.values(system, first), target)]
        # There is room for one faller on whoever is below.
        clear = {name: each.default for name, each in system.declared.items() if each.owner is Owner.SECOND}
        self.parts += [Part(each, situation.values(system, each) | clear) for each in others]
        ids = tuple(part.creature.id for part in self.parts if part.creature.id != SOMEONE)
        inputs = system.write(system.complete(self.parts[0].values))
        self.setup = Setup(system.id, inputs, ids, target.id if target else SOMEONE)
        self.rolls: list[Roll] = []
        self.turn = 0  # whose dice are being thrown
        for part in self.parts:
            self._inputs(part)

    def run(self) -> None:
        """Throws whatever dice are still needed. With the GM's own, it raises ThrowNeeded for each in turn."""
        rolls = []
        for turn, part in enumerate(self.parts):
            self.turn = turn
            rolls.append(self.system.roll(self._inputs(part), self.tray.dice_of(turn)))
        self.rolls = rolls

    def amend(self, index: int, name: str, value: Any) -> None:
        """Changes one creature's input after the roll. Refused if the rule does not allow it."""
        part = self.parts[index]
        amended = part._replace(values=part.values | {name: value})
        self.system.odds(self._inputs(amended))
        self.parts[index] = amended

    def take_hp_from(self, situation: Situation) -> None:
        """Brings everyone's HP up to date."""
        for index, (creature, values, target) in enumerate(self.parts):
            creature, target = situation.campaign.stored(creature), target and situation.campaign.stored(target)
            bodies = creature.values(self.system) | (target.values(self.system, Owner.SECOND) if target else {})
            hp = {name: value for name, value in bodies.items() if self.system.declared[name].stat.endswith("hp")}
            self.parts[index] = Part(creature, values | hp, target)

    def casualties(self, index: int) -> list[Casualty]:
        """The creature, and then whoever it hit."""
        part = self.parts[index]
        injuries = zip(self.rolls[index].injuries.items(), (part.creature, part.target), strict=False)
        return [Casualty(who.name if who else role.capitalize(), who, injury) for (role, injury), who in injuries]

    def wounds(self) -> dict[int, Wound]:
        """What applying it does to the party, by creature id."""
        return {
            who.id: Wound(who.body, injury.after)
            for index in range(len(self.rolls))
            for _, who, injury in self.casualties(index)
            if who and who.id != SOMEONE
        }

    def _inputs(self, part: Part) -> Any:
        try:
            return self.system.prepare(part.values)
        except InputError as error:
            raise InputError(f"{part.creature.name}: {error}", error.name) from error
