"""Whatever makes the next fall more than a plain one. It stands beside the answer, and ends with an applied roll."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from fallgui.campaign.records import Hazard, Setup, read_setup
from fallgui.core.creatures.harm import label_of
from fallgui.core.errors import InputError
from fallgui.core.hazards.inputs import EXTRAS
from fallgui.core.inputs import Choice, Input, Owner
from fallgui.core.rules import System
from fallgui.play.commands.choices import ALL, FallChoices, Made
from fallgui.play.commands.hazards import Hazards
from fallgui.play.rolls.group_roll import GroupRoll
from fallgui.play.rolls.participant import SOMEONE
from fallgui.play.state.saving import Saving
from fallgui.play.state.situation import Situation
from fallgui.play.state.snapshot import Snapshot
from fallgui.play.state.tabs import Tabs
from fallgui.report import words
from fallgui.report.group import who
from fallgui.storage.json_values import of_kind

LAST_SCENE, NOTICE = "last-scene", "notice"
NOBODY, STRANGER = "nobody", "stranger"  # beside creatures' ids and sizes, in the answers to "lands on whom?"


class SceneChip(NamedTuple):
    text: str
    remove: Callable[[], None]
    is_detail: bool = False  # a stage of a hazard that has a chip of its own


class Ended(NamedTuple):
    """What applying a roll took away."""

    setup: Setup
    name: str  # of its hazard, if it was one


def _is_of_the_place(system: System, declared: Input) -> bool:
    is_placed = (
        declared.is_stage or declared.owner is Owner.TARGET or (declared.of_the_place and not declared.is_height)
    )
    return system.falls and is_placed


class SceneCommands:
    def __init__(
        self, situation: Situation, tabs: Tabs, hazards: Hazards, choices: FallChoices, saving: Saving
    ) -> None:
        self._situation, self._tabs, self._hazards, self._choices = situation, tabs, hazards, choices
        self._change = saving.change

    def place(self, system: System) -> Setup:
        """Returns what would end with a roll: the place's inputs that are not at their defaults, and the target."""
        situation, declared = self._situation, system.declared
        values = situation.scenes.values(system).items()
        set_up = {
            name: value
            for name, value in values
            if value != declared[name].default and _is_of_the_place(system, declared[name])
        }
        return Setup(system.id, system.write(set_up), target=situation.aimed_at(system) if system.falls else SOMEONE)

    def is_that_of(self, roll: GroupRoll) -> bool:
        """Returns whether the place that is set up is the one in which the roll was made."""
        system, part, inputs = roll.system, roll.parts[0], roll.inputs(0)
        scene, pick = self._situation.scene(system), system.hits.pick if system.hits and part.target else None
        return self._situation.aimed_at(system) == (part.target.id if part.target else SOMEONE) and all(
            scene[name] == part.values[name]
            for name, each in system.declared.items()
            if each.owner is Owner.SCENE and _is_of_the_place(system, each) and each.in_effect(inputs)
            if name != NOTICE and each is not pick
        )

    def end(self, system: System) -> Ended | None:
        """Ends the scene, and keeps it as the last one. Returns None if it was a plain fall."""
        situation, place = self._situation, self.place(system)
        if not (place.inputs or place.target):
            return None
        ended = Ended(situation.setup(system)._replace(target=place.target), situation.snapshot(system).hazard)
        with self._change():
            situation.campaign.party_settings.set(LAST_SCENE, ended.setup._asdict() | {"name": ended.name})
            self._reset(system, place.inputs)
            situation.aim_at(system, SOMEONE)
        return ended

    @property
    def last(self) -> Ended | None:
        stored = self._situation.campaign.party_settings.get(LAST_SCENE, {})
        return Ended(read_setup(json.dumps(stored)), of_kind(stored.get("name"), "")) if stored else None

    def bring_back(self, ended: Ended | None = None) -> None:
        """Sets up a scene that has ended, or else the last one, with its height."""
        if not (ended := ended or self.last):
            raise InputError("No scene has ended yet. One ends when its roll is applied.")
        self._hazards.call_up(Hazard(ended.name, ended.setup))

    def _reset(self, system: System, names: Iterable[str]) -> None:
        self._hazards.set_stages(system, {name: system.declared[name].default for name in names})

    def clear_stages(self, system: System) -> None:
        with self._change():
            self._situation.called_up = None
            self._reset(system, (name for name, each in system.declared.items() if each.is_stage))

    def clear(self) -> None:
        """Makes the next fall a plain one."""
        system = self._tabs.system
        with self._change():
            now = self._situation.snapshot(system)
            for chip in (*self._the_place(now), *self._made(now), *self._what_ifs(now)):
                chip.remove()
            self._reset(system, self.place(system).inputs)

    def chips(self, now: Snapshot) -> list[SceneChip]:
        return [*self._stages(now), *self._the_place(now), *self._made(now), *self._what_ifs(now)]

    def _stages(self, now: Snapshot) -> Iterator[SceneChip]:
        system, notice = now.system, now.scene.get(NOTICE)
        if is_named := bool(now.hazard and (now.inputs.hazard or notice)):
            yield SceneChip(words.isolated(now.hazard), partial(self.clear_stages, system))
        for extra, each in system.hazards.extras(now.scene).items() if system.falls else ():
            text = f"{each.dice.spaced()} {each.type}" if each.dice else label_of(words.isolated(each.leaves))
            yield SceneChip(text, partial(self._hazards.remove_extra, system, extra), is_named)
        if notice and not is_named:
            yield SceneChip("To notice", partial(self._reset, system, [NOTICE]))
        if now.scene.get("avoid") is not None:
            yield SceneChip("Save to avoid it", partial(self._reset, system, ["avoid", "avoid_save"]), is_named)
        for name, declared in system.declared.items():
            if declared.is_stage and now.scene[name] is True and not name.startswith(EXTRAS):
                yield SceneChip(declared.label, partial(self._reset, system, [name]), is_named)

    def _the_place(self, now: Snapshot) -> Iterator[SceneChip]:
        system = now.system
        for name, each in system.declared.items():
            is_set = each.owner is Owner.SCENE and not each.is_stage and now.scene[name] != each.default
            if is_set and _is_of_the_place(system, each) and each.in_effect(now.inputs):
                yield SceneChip(
                    words.labelled(each, now.scene[name], system.scale, now.units), partial(self._reset, system, [name])
                )
        if system.falls and now.crowd.kinds[0].inputs.target:
            below = words.isolated(now.target.name) if now.target else "a creature"
            yield SceneChip(f"Lands on {below}", partial(self.aim, system, NOBODY))

    def _made(self, now: Snapshot) -> Iterator[SceneChip]:
        system, names, alike = now.system, {each.id: each.name for each in now.fallers}, dict[tuple[str, Any], Made]()
        for (id, name), value in self._choices.made(system).items():
            if id in names or id == ALL:
                alike.setdefault((name, value), {})[id, name] = value
        for (name, value), made in alike.items():
            whose = [words.isolated(names[id]) for id, _ in made if id != ALL]
            text = words.labelled(system.declared[name], value, system.scale, now.units)
            is_some = 0 < len(whose) < len(names)
            yield SceneChip(f"{who(whose, 2)}: {text}" if is_some else text, partial(self._choices.end, system, made))

    def _what_ifs(self, now: Snapshot) -> Iterator[SceneChip]:
        system = now.system
        for id, copy in now.what_ifs.items():
            yield SceneChip(f"What if: {words.isolated(copy.name)}", partial(self._drop_what_if, id))
        if now.subject.id == SOMEONE:
            for each in system.defences:
                if (value := now.values[each.name]) != each.default and each.in_effect(now.inputs):
                    yield SceneChip(
                        words.labelled(each, value, system.scale, now.units), partial(self._plain_someone, system, each)
                    )

    def _drop_what_if(self, id: int) -> None:
        with self._change():
            self._situation.what_if.drop(id)

    def _plain_someone(self, system: System, declared: Input) -> None:
        with self._change():
            self._situation.someone = self._situation.someone.with_input(system, declared, declared.default)

    def targets(self, now: Snapshot) -> tuple[dict[int | str, str], int | str]:
        """Returns a label for each value that `aim` takes, and the value that holds now."""
        system, hits = now.system, now.system.hits
        assert hits
        pick, strangers = hits.pick, dict[int | str, str]()
        if isinstance(pick, Choice):
            strangers.update(pick.options.items())
            chosen: int | str = now.scene[pick.name]
        else:
            strangers.update({NOBODY: "Nobody"}.items() if pick else ())
            strangers[STRANGER] = "A creature that is not listed"
            chosen = NOBODY if pick and not now.scene[pick.name] else STRANGER
        options = dict[int | str, str]([(NOBODY, strangers[NOBODY])] if NOBODY in strangers else [])
        options.update(
            (each.id, each.name) for each in self._situation.living if each is not now.subject or system.falls
        )
        return options | strangers, now.target.id if now.target else chosen

    def aim(self, system: System, target: int | str) -> None:
        """Sets who is landed on or run into: a listed creature by its id, NOBODY, STRANGER, or one of a size."""
        situation, pick = self._situation, system.hits.pick if system.hits else None
        if isinstance(target, int) and situation.fallers(system) == [situation.creature(target)]:
            raise InputError(
                f"{situation.creature(target).name} cannot land on itself. First tick the creature that falls."
            )
        with self._change():
            situation.aim_at(system, target if isinstance(target, int) else SOMEONE)
            if pick and isinstance(target, str):
                situation.scenes.set(system, pick, target if isinstance(pick, Choice) else target == STRANGER)
