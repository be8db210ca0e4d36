"""One roll for everyone who falls. It keeps its dice, so that it can be worked again without rerolling."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fallgui.campaign.campaign import Wound
from fallgui.campaign.creature import Creature, naming
from fallgui.campaign.records import Setup
from fallgui.core.dice.sources import Tray
from fallgui.core.inputs import Input, Number, Values
from fallgui.core.rules.injury import Injury, Roll
from fallgui.core.rules.plain_damage import with_plain_damage
from fallgui.core.rules.system import System
from fallgui.core.units import Units
from fallgui.play.state.situation import SOMEONE, Participant
from fallgui.report.working import damage_text


class Casualty(NamedTuple):
    name: str
    creature: Creature | None  # None for a target who is in no party
    injury: Injury


class GroupRoll:
    """One roll for a group of creatures.

    If `damage` is given, there is no fall: each takes that much plain damage, by the rules of the system's game.
    """

    def __init__(
        self, system: System, parts: Sequence[Participant], tray: Tray, units: Units, damage: int | None = None
    ) -> None:
        self.system = system if damage is None else with_plain_damage(system, damage)
        self.parts, self.tray, self.units, self.damage = list(parts), tray, units, damage
        self.afterthoughts: list[str] = []  # what was changed after the dice were thrown
        self.amended: frozenset[tuple[int, str]] = frozenset()  # each creature's id, and the input
        self.rolls: list[Roll] = []
        self.turn = 0  # whose dice are being thrown
        for part in self.parts:
            self._inputs(part)
        first = self.parts[0]
        self._has_stages = bool(self._inputs(first).hazard)
        ids = tuple(part.creature.id for part in self.parts if part.creature.id != SOMEONE)
        setup = Setup(
            system.id,
            system.write(_worth_keeping(system, self.in_use(first))),
            ids,
            first.target.id if first.target else SOMEONE,
        )
        self.setup = setup if damage is None else None

    @property
    def caveat(self) -> str:
        return self.system.caveat(self._inputs(self.parts[0]))

    def in_use(self, part: Participant) -> Values:
        """Returns a participant's values as the log keeps them.

        If the scene has no stages, the saves and defences against a hazard are left out, since the log does not need
        them.
        """
        if self._has_stages:
            return part.values
        return {name: value for name, value in part.values.items() if not self.system.declared[name].of_hazard}

    def run(self) -> None:
        """Throws whatever dice are still needed. If the GM is throwing, it raises ThrowNeeded for each in turn."""
        rolls = []
        for turn, part in enumerate(self.parts):
            self.turn = turn
            rolls.append(self.system.roll(self._inputs(part), self.tray.dice_of(part.creature.id)))
        self.rolls = rolls

    def changeable(self, index: int) -> list[Input]:
        """Returns the inputs that can change after the roll: one creature's choices, switches and options."""
        if self.damage is not None:
            return []
        inputs = self._inputs(self.parts[index])
        mine = (
            each for each in self.system.declared.values() if each.is_choice or (each.is_personal and each.is_setting)
        )
        return [each for each in mine if not isinstance(each, Number) and each.in_effect(inputs)]

    def amend(self, index: int, name: str, value: Any) -> None:
        """Changes one creature's input after the roll. Raises InputError if the rule does not allow it."""
        part = self.parts[index]
        amended = part._replace(values=part.values | {name: value})
        self.system.odds(self._inputs(amended))
        if self.rolls and amended.values != part.values:
            declared, was = self.system.declared[name], self.casualties(index)[0]
            change = f"{declared.label}: {declared.show(value)}"
            before = damage_text(was.injury.damage, was.injury.nonlethal)
            self.afterthoughts.append(f"After the roll, {was.name} changed to {change}. It was {before}.")
        self.parts[index], self.amended = amended, self.amended | {(part.creature.id, name)}

    def catch_up(self, listed: Mapping[int, Creature], *, defences: bool) -> list[str]:
        """Brings everyone's body up to date from `listed`, and returns the names of those whose figures changed.

        With `defences`, or if the roll was for a what-if copy, it also takes the rest of each sheet.
        """
        declared, changed = self.system.declared, []
        body = {name for roll in self.rolls for injury in roll.injuries.values() for name in injury.before}
        for index, (creature, values, target, what_if) in enumerate(self.parts):
            for who, as_target in ((creature, False), (target, True)):
                if who and who.id in listed and listed[who.id].alive:
                    now = {
                        name: value
                        for name, value in listed[who.id].values(self.system, as_target=as_target).items()
                        if declared[name].figure in body
                        or (
                            (defences or what_if)
                            and not declared[name].is_choice
                            and (who.id, name) not in self.amended
                        )
                    }
                    changed += [who.name] if values | now != values else []
                    values = values | now
            self.parts[index] = Participant(creature, values, target)
        return changed

    def casualties(self, index: int) -> list[Casualty]:
        """Returns the casualties of one participant's roll: the creature itself, and then whoever it hit."""
        part = self.parts[index]
        creatures = {self.system.target: part.target, self.system.subject: part.creature}
        mark = " (what if)" if part.what_if else ""
        return [
            Casualty((who.name if (who := creatures[role]) else role.capitalize()) + mark, who, injury)
            for role, injury in self.rolls[index].injuries.items()
        ]

    def wounds(self, listed: Mapping[int, Creature]) -> dict[int, Wound]:
        """Returns what applying the roll does to each creature that is still listed and alive, keyed by its id."""
        return {
            who.id: Wound(injury.before, injury.after, injury.gains)
            for index in range(len(self.rolls))
            for _, who, injury in self.casualties(index)
            if who and who.id in listed and listed[who.id].alive
        }

    def _inputs(self, part: Participant) -> Any:
        with naming(part.creature):
            return self.system.prepare(part.values)


def _worth_keeping(system: System, values: Values) -> Values:
    """Returns the values without the inputs that would come out the same if they were left out.

    Every roll in the log stores the result, so it is kept small.
    """
    plain = system.complete({name: value for name, value in values.items() if value != system.declared[name].default})
    return {
        name: value
        for name, value in values.items()
        if (each := system.declared[name]).is_height or each.derive or value != each.default or value != plain[name]
    }
