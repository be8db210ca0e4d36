"""One roll for everyone who falls. It keeps its dice, so that it can be worked again without rerolling."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fallgui.campaign.creature import Creature, naming
from fallgui.campaign.records import Setup
from fallgui.core.dice import AS_ROLLED, AnyCheck, DiceSource, LastWord, Rolling, Said, Step, Tray
from fallgui.core.inputs import Choice, Input, Switch, Values
from fallgui.core.rules import AnyFall, Injury, Roll, System, with_plain_damage
from fallgui.core.units import Units
from fallgui.play.rolls.called_saves import read_save
from fallgui.play.rolls.participant import SOMEONE, Participant
from fallgui.report.answer import opening_checks, settings
from fallgui.report.working import damage_text

MOST_CALLED = 24  # creatures whose saves the GM is asked for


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
        self.said: dict[int, LastWord] = {}  # by creature id
        self.unruled: dict[tuple[int, str], tuple[int, Said | None]] = {}  # how each overruled check had gone
        self.rolls: list[Roll] = []
        self.turn = 0  # whose dice are being thrown
        self._inputs: list[AnyFall | None] = [None] * len(parts)
        for index in range(len(parts)):
            self.inputs(index)
        first = self.parts[0]
        self._has_stages = bool(self.inputs(0).hazard)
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
        return self.system.caveat(self.inputs(0))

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
            rolls.append(
                self.system.roll(self.inputs(turn), self.tray.dice_of(part.creature.id), said=self.said_of(turn))
            )
        self.rolls = rolls

    def said_of(self, index: int) -> LastWord:
        return self.said.get(self.parts[index].creature.id, AS_ROLLED)

    def checks(self, index: int, role: str) -> tuple[Step, ...]:
        """Returns the checks of one victim in a participant's roll. Those of the one who is hit are named for it."""
        target, steps = self.system.target, (each for each in self.rolls[index].steps if each.key)
        return tuple(
            each for each in steps if bool(target and each.label.lower().startswith(target)) == (role == target)
        )

    def opening_checks(self) -> list[dict[str, AnyCheck]]:
        return [opening_checks(self.system, self.inputs(index)) for index in range(min(len(self.parts), MOST_CALLED))]

    def take_saves(
        self,
        checks: Sequence[Mapping[str, AnyCheck]],
        typed: Mapping[tuple[int, str], str],
        chance: DiceSource,
        *,
        are_totals: bool,
    ) -> None:
        """Takes what the GM has typed for each of those checks, and throws the dice of any that is blank."""
        said = {}
        for index, part in enumerate(self.parts):
            own = checks[index] if index < len(checks) else opening_checks(self.system, self.inputs(index))
            with naming(part.creature):
                read = {
                    label: read_save(check, typed.get((index, label), ""), chance, is_a_total=are_totals)
                    for label, check in own.items()
                }
            said[part.creature.id] = LastWord({label: each for label, each in read.items() if each}), own
        asking, self.tray.source = self.tray.source, chance
        for id, (word, own) in said.items():
            self.said[id], table = word, Rolling(self.tray.dice_of(id))
            for label, check in own.items():
                if label not in word.checks:
                    table.makes(check)
        self.tray.source = asking

    def changeable(self, index: int) -> list[Input]:
        """Returns the inputs that can change after the roll: one creature's choices, switches and options."""
        if self.damage is not None:
            return []
        inputs = self.inputs(index)
        mine = (
            each for each in self.system.declared.values() if each.is_choice or (each.is_personal and each.is_setting)
        )
        return [
            each
            for each in mine
            if isinstance(each, Switch | Choice) and each.in_effect(inputs) and self._is_offered(index, each)
        ]

    def _is_offered(self, index: int, declared: Input) -> bool:
        """A trait such as Evasion is offered only to a creature that has it, since the menu would be a wall of them."""
        creature = self.parts[index].creature
        return (
            not (declared.figure and isinstance(declared, Switch))
            or declared.figure in creature.figures
            or creature.id == SOMEONE
        )

    def amend(self, index: int, name: str, value: Any) -> None:
        """Changes one creature's input after the roll. Raises InputError if the rule does not allow it."""
        part = self.parts[index]
        amended = part._replace(values=part.values | {name: value})
        self.system.odds(inputs := self._prepared(amended))
        if self.rolls and amended.values != part.values:
            declared, (whose, was) = self.system.declared[name], self.named_injuries(index)[0]
            change = f"{declared.label}: {declared.show(value)}"
            before = damage_text(was.damage, was.nonlethal)
            self.afterthoughts.append(f"After the roll, {whose} changed to {change}. It was {before}.")
        self.parts[index], self._inputs[index] = amended, inputs
        self.amended |= {(part.creature.id, name)}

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
            if values != self.parts[index].values:
                self._inputs[index] = None
            self.parts[index] = Participant(creature, values, target)
        return changed

    def struck(self, index: int) -> dict[str, Creature | None]:
        """Returns who is in one participant's roll, by role. A target who is in no party is None."""
        part = self.parts[index]
        return {
            role: part.creature if role == self.system.subject else part.target for role in self.rolls[index].injuries
        }

    def named_injuries(self, index: int) -> list[tuple[str, Injury]]:
        """Returns the injuries of one participant's roll: its own, and then that of whoever it hit."""
        injuries, mark = self.rolls[index].injuries, " (what if)" if self.parts[index].what_if else ""
        return [
            ((who.name if who else role.capitalize()) + mark, injuries[role])
            for role, who in self.struck(index).items()
        ]

    def injuries(self, listed: Mapping[int, Creature]) -> dict[int, Injury]:
        """Returns what applying the roll does to each creature that is still listed and alive, keyed by its id."""
        return {
            who.id: roll.injuries[role]
            for index, roll in enumerate(self.rolls)
            for role, who in self.struck(index).items()
            if who and who.id in listed and listed[who.id].alive
        }

    def inputs(self, index: int) -> AnyFall:
        """Returns a participant's inputs, which are prepared again only when its values change."""
        inputs = self._inputs[index] = self._inputs[index] or self._prepared(self.parts[index])
        return inputs

    def settings(self, index: int, wanted: Callable[[Input], bool]) -> list[str]:
        """Describes those of a participant's settings that are wanted. Plain damage has none."""
        if self.damage is not None:
            return []
        return settings(self.system, self.parts[index].values, wanted, self.units, self.inputs(index))

    def _prepared(self, part: Participant) -> AnyFall:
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
