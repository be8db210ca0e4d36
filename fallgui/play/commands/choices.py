"""What the fallers do in the next fall, such as take a reaction. It lasts until that roll is applied."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fallgui.campaign.creature import Creature, naming
from fallgui.core.rules import System
from fallgui.play.rolls.participant import SOMEONE
from fallgui.play.state.saving import Saving
from fallgui.play.state.situation import Situation

Made = dict[tuple[int, str], Any]  # choices, by creature id and input name
ALL = -1  # in place of a creature's id, for a choice that is kept with the scene


class FallChoices:
    def __init__(self, situation: Situation, saving: Saving) -> None:
        self._situation, self._change = situation, saving.change

    def make(self, system: System, creatures: Sequence[Creature], name: str, value: Any) -> None:
        """Records a choice for the creatures. Raises InputError if the rule forbids it to any of them."""
        situation, declared = self._situation, system.declared[name]
        now = situation.snapshot(system)
        for part in map(now.part_of, creatures):
            # Someone's figures are beside the choice in the form, and can be put right afterwards.
            if part.creature.id != SOMEONE and value != declared.default:
                with naming(part.creature):
                    system.prepare(part.values | {name: value})
        if declared.for_all and list(creatures) == now.fallers:
            self._put(system, {key: None for key in self.made(system) if key[1] == name} | {(ALL, name): value})
        else:
            usual = situation.scenes.values(system).get(name, declared.default)
            self._put(system, {(each.id, name): None if value == usual else value for each in creatures})

    def made(self, system: System) -> Made:
        situation = self._situation
        made: Made = {
            (ALL, name): value
            for name, value in situation.scenes.values(system).items()
            if system.declared[name].is_choice and value != system.declared[name].default
        }
        for each in (situation.someone, *situation.party):
            made |= {(each.id, name): value for name, value in each.choices_in(system).items()}
        return made

    def end(self, system: System, made: Made) -> None:
        """Takes back the choices in `made`. Any that have changed since are for the next fall, so they stay."""
        now = self.made(system)
        self._put(system, {key: None for key, value in made.items() if now.get(key) == value})

    def bring_back(self, system: System, made: Made) -> None:
        now, listed = self.made(system), {ALL, SOMEONE, *self._situation.campaign.creatures}
        self._put(system, {key: value for key, value in made.items() if key not in now and key[0] in listed})

    def _put(self, system: System, choices: Made) -> None:
        """Stores the choices. A value of None takes that choice back."""
        if not choices:
            return
        situation, changed = self._situation, dict[int, Creature]()
        with self._change():
            for (id, name), value in choices.items():
                if id == ALL:
                    situation.scenes.put(system, {name: system.declared[name].default if value is None else value})
                else:
                    changed[id] = _with_choice(changed.get(id) or situation.creature(id), system, name, value)
            if SOMEONE in changed:
                situation.someone = changed.pop(SOMEONE)
            situation.campaign.choose(changed.values())


def _with_choice(creature: Creature, system: System, name: str, value: Any) -> Creature:
    if value is not None:
        return creature.with_input(system, system.declared[name], value)
    keeper = system.keeper_of(name)
    left = {each: text for each, text in creature.choices.get(keeper, {}).items() if each != name}
    return replace(creature, choices={id: texts for id, texts in {**creature.choices, keeper: left}.items() if texts})
