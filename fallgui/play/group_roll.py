"""One roll for everyone who falls. It keeps its dice, so that it can be worked again without rerolling."""

from typing import Any, NamedTuple

from fallgui.campaign.campaign import Campaign, Wound
from fallgui.campaign.creature import Creature
from fallgui.campaign.records import Setup
from fallgui.core.dice_sources import DiceSource, Tray
from fallgui.core.errors import InputError
from fallgui.core.injury import Injury, Roll
from fallgui.core.inputs import Input, Number, Owner
from fallgui.core.system import System
from fallgui.play.situation import SOMEONE, Situation


class Participant(NamedTuple):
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
        self.parts = [Participant(first, situation.values(system, first), target)]
        # There is room for one faller on whoever is below.
        clear = {name: each.default for name, each in system.declared.items() if each.owner is Owner.TARGET}
        self.parts += [Participant(each, situation.values(system, each) | clear) for each in others]
        ids = tuple(part.creature.id for part in self.parts if part.creature.id != SOMEONE)
        inputs = system.write(system.complete(self.parts[0].values))
        self.setup = Setup(system.id, inputs, ids, target.id if target else SOMEONE)
        self.rolls: list[Roll] = []
        self.turn = 0  # whose dice are being thrown
        for part in self.parts:
            self._inputs(part)

    @property
    def caveat(self) -> str:
        return self.system.caveat(self._inputs(self.parts[0]))

    def run(self) -> None:
        """Throws whatever dice are still needed. With the GM's own, it raises ThrowNeeded for each in turn."""
        rolls = []
        for turn, part in enumerate(self.parts):
            self.turn = turn
            rolls.append(self.system.roll(self._inputs(part), self.tray.dice_of(turn)))
        self.rolls = rolls

    def changeable(self, index: int) -> list[Input]:
        """What can be changed for one creature after the roll: its choices, and its own switches and options."""
        inputs = self._inputs(self.parts[index])
        mine = (each for each in self.system.declared.values() if each.is_own or each.owner is Owner.CHOICE)
        return [each for each in mine if not isinstance(each, Number) and each.in_effect(inputs)]

    def amend(self, index: int, name: str, value: Any) -> None:
        """Changes one creature's input after the roll. Refused if the rule does not allow it."""
        part = self.parts[index]
        amended = part._replace(values=part.values | {name: value})
        self.system.odds(self._inputs(amended))
        self.parts[index] = amended

    def take_harm_from(self, campaign: Campaign) -> None:
        """Brings everyone's body up to date: its tracks, and whatever else it was rolled with."""
        system = self.system
        harm = {name for roll in self.rolls for injury in roll.injuries.values() for name in injury.before}
        for index, (creature, values, target) in enumerate(self.parts):
            creature, target = campaign.stored(creature), target and campaign.stored(target)
            now = creature.values(system) | (target.values(system, as_target=True) if target else {})
            changes = {name: value for name, value in now.items() if system.declared[name].figure in harm}
            self.parts[index] = Participant(creature, values | changes, target)

    def casualties(self, index: int) -> list[Casualty]:
        """The creature, and then whoever it hit."""
        part = self.parts[index]
        creatures = {self.system.target: part.target, self.system.subject: part.creature}
        return [
            Casualty(who.name if (who := creatures[role]) else role.capitalize(), who, injury)
            for role, injury in self.rolls[index].injuries.items()
        ]

    def wounds(self) -> dict[int, Wound]:
        """What applying it does to the party, by creature id."""
        return {
            who.id: Wound(injury.before, injury.after)
            for index in range(len(self.rolls))
            for _, who, injury in self.casualties(index)
            if who and who.id != SOMEONE
        }

    def _inputs(self, part: Participant) -> Any:
        try:
            return self.system.prepare(part.values)
        except InputError as error:
            raise InputError(f"{part.creature.name}: {error}", error.name) from error
