"""Saved and published hazards, and any other set-up that can be put back: a logged roll's, or a worked example's."""

import re
from itertools import groupby, zip_longest
from typing import Any

from fallgui.campaign.creature import level_of
from fallgui.campaign.records import Hazard, Setup
from fallgui.core.creatures.damage_types import PIERCING
from fallgui.core.errors import InputError
from fallgui.core.hazards.inputs import EXTRAS, PARTS
from fallgui.core.hazards.stages import Published
from fallgui.core.inputs import Values
from fallgui.core.rules import System
from fallgui.core.units import Quantity, Units
from fallgui.play.rolls.participant import SOMEONE
from fallgui.play.state.events import Events
from fallgui.play.state.rules import Rules
from fallgui.play.state.saving import Saving
from fallgui.play.state.situation import Situation
from fallgui.play.state.tabs import Tabs
from fallgui.report import words
from fallgui.report.answer import scene_line
from fallgui.systems.games import GAMES

_WITH_A_SAVE = re.compile(r"(.+?)[ ,;]+([a-z]+)(?: save)?(?: DC)? +([0-9]+) *", re.IGNORECASE)


class Hazards:
    def __init__(self, situation: Situation, rules: Rules, tabs: Tabs, saving: Saving, events: Events) -> None:
        self._situation, self._rules, self._tabs, self._events = situation, rules, tabs, events
        self._campaign, self._change = situation.campaign, saving.change

    @property
    def saved(self) -> list[Hazard]:
        """Returns the saved hazards, under the party's rules such as its edition.

        While a house rule is in play, those saved for its base run under the rule.
        """
        rule, found = self._tabs.rule, []
        for hazard in self._campaign.hazards:
            id = rule.id if rule.base and hazard.setup.system == rule.base.id else hazard.setup.system
            rules = self._situation.scenes.party_rules(system) if (system := self._rules.systems.get(id)) else {}
            found.append(
                hazard._replace(setup=hazard.setup._replace(system=id, inputs={**hazard.setup.inputs, **rules}))
            )
        return found

    def at_hand(self) -> list[Hazard]:
        """Returns the saved hazards of the dungeon that was last called up from, or else of the one last saved to."""
        saved, last = self.saved, self._situation.called_up
        latest = next((each for each in saved if last and each.id == last.id), None)
        dungeon = (latest or max(saved, key=lambda each: each.id)).dungeon if saved else ""
        return [each for each in saved if each.dungeon == dungeon]

    def unsaved(self) -> Hazard:
        """Returns the present system, height and scene as a new hazard.

        If the scene was adjusted from a published hazard, the new one starts with that hazard's name.
        """
        setup, last = self._situation.setup(self._tabs.system), self._situation.called_up
        is_adjusted = last and not last.id and last.setup.system == setup.system
        dungeon = next((each.dungeon for each in self.at_hand()), "")
        return (last._replace(setup=setup) if last and is_adjusted else Hazard("", setup))._replace(dungeon=dungeon)

    @property
    def level(self) -> int:
        return level_of(self._situation.characters)

    @property
    def is_level_assumed(self) -> bool:
        return all(each.is_assumed("level") for each in self._situation.characters)

    def library(self, system: System) -> list[Published]:
        """Returns the system's published hazards, with those of the party's edition first."""
        edition = self._situation.scenes.party_rules(system).get("edition")
        return sorted(system.hazards.library, key=lambda each: each.edition != edition)

    def libraries(self) -> list[System]:
        """Returns one falling system for each of the party's games that has a library of published hazards.

        That is the system to run the hazards in: the rule in play, or for another game, that game's own. The game on
        show comes first.
        """
        tabs, rule = self._tabs, self._tabs.rule
        systems = (tabs.falling_system, rule, *tabs.falling.values())
        games = dict.fromkeys(each.sheet.game for each in systems if each.hazards.library)
        return [rule if game == rule.sheet.game else GAMES[game].systems[0] for game in games]

    def published(self, system: System, level: int) -> list[Hazard]:
        """Returns the hazards in the system's library, none of which is saved.

        They keep the tab's choice of rules, such as its edition.
        """
        kept = {
            name: text
            for name, text in self._situation.scenes.texts(system).items()
            if (each := system.declared.get(name)) and each.is_variant_of_the_rules
        }
        return [
            Hazard(each.name, Setup(system.id, kept | self._in_units(system, each.at_level(level))), each.note)
            for each in self.library(system)
        ]

    def _in_units(self, system: System, texts: dict[str, str]) -> dict[str, str]:
        if self._situation.units is Units.FEET:
            return texts
        lengths = {name: value for name, value in system.read(texts).items() if isinstance(value, Quantity)}
        return texts | {name: str(Quantity(system.scale.convert(value, "m"), "m")) for name, value in lengths.items()}

    def call_up(self, hazard: Hazard) -> None:
        with self._events.command():
            self.set_up(hazard.setup)
            with self._change():
                self._situation.called_up = hazard._replace(setup=self._situation.setup(self._tabs.system))

    def set_stages(self, system: System, values: Values) -> None:
        with self._change():
            self._situation.scenes.put(system, values)

    def type_extra(self, system: System, extra: str, text: str) -> None:
        """Sets an extra from text such as "4d10 poison" or "4d10 poison Con 13".

        Without a type, it keeps the one that it shows, or else is piercing.
        """
        shown = system.hazards.extras(self._situation.scenes.values(system)).get(extra)
        kept: dict[str, str | None] = {PARTS[extra]["type"]: shown.type if shown and shown.dice else PIERCING}
        texts, names = {extra: text}, PARTS[extra]
        if (
            system.hazards.dc
            and (found := _WITH_A_SAVE.fullmatch(text))
            and system.hazards.save_names.option_for(found[2])
        ):
            texts = {extra: found[1], names["save"]: found[2], names["dc"]: found[3]}
            if names["attack"] in system.declared:  # an extra cannot have both
                kept[names["attack"]] = None
        self.set_stages(system, kept | system.read(texts))

    def remove_extra(self, system: System, extra: str) -> None:
        """Takes an extra away, and moves up those after it."""
        values, later = self._situation.scenes.values(system), EXTRAS[EXTRAS.index(extra) :]
        changes = {}
        for mine, next_one in zip_longest(later, later[1:]):
            for part, name in PARTS[mine].items():
                if name in system.declared:
                    stays = next_one and not (part == "follows" and mine == extra)  # what it followed has gone
                    changes[name] = values[PARTS[next_one][part]] if stays else system.declared[name].default
        self.set_stages(system, changes)

    def save(self, hazard: Hazard) -> None:
        """Saves a hazard. One that is already saved keeps its stored set-up."""
        setup = next((each.setup for each in self._campaign.hazards if each.id == hazard.id), hazard.setup)
        others, dungeon = (each for each in self._campaign.hazards if each.id != hazard.id), hazard.dungeon.strip()
        known = {each.dungeon.casefold(): each.dungeon for each in others}
        with self._change():
            self._campaign.save_hazard(hazard._replace(setup=setup, dungeon=known.get(dungeon.casefold(), dungeon)))
            if not hazard.id:  # the scene that it was made from takes its name
                self._situation.called_up = max(self._campaign.hazards, key=lambda each: each.id)

    def move(self, hazard: Hazard, by: int) -> None:
        """Moves a saved hazard up or down by one. At the end of its dungeon, it takes that past the next one."""
        groups = [[each.id for each in some] for _, some in groupby(self.saved, lambda each: each.dungeon)]
        own = next((group for group in groups if hazard.id in group), None)
        if own is None:
            return
        items: list[Any] = own if 0 <= own.index(hazard.id) + by < len(own) else groups
        place = items.index(hazard.id if items is own else own)
        if 0 <= place + by < len(items):
            items.insert(place + by, items.pop(place))
            with self._change():
                self._campaign.order_hazards([id for group in groups for id in group])

    def details(self, hazard: Hazard) -> list[tuple[str, str]]:
        """Returns what a hazard is, as headings with their text."""
        system = self._rules.systems.get(hazard.setup.system)
        if system is None or system.misfit(hazard.setup.inputs):
            return [("", self.describe(hazard.setup))]
        values, units = system.recall(hazard.setup.inputs), self._situation.units
        plain = {name: value for name, value in values.items() if not system.declared[name].is_stage}
        stages, notice = system.convert(values).stage_lines(), values.get("notice", "")
        has_a_fall = not stages or values.get("height", system.declared["height"].default).amount
        lines = [
            ("Rule", system.title),
            ("To notice", notice),
            ("Fall" if system.falls else "Set-up", scene_line(system, plain, units) if has_a_fall else "None"),
            *((each.title, each.sentence) for each in stages),
            ("Note", hazard.note),
        ]
        return [(words.isolated(title), words.isolated(text)) for title, text in lines if text]

    def delete(self, hazard: Hazard) -> None:
        with self._change():
            self._campaign.delete_hazard(hazard)

    def describe(self, setup: Setup) -> str:
        if (system := self._rules.systems.get(setup.system)) is None:
            return "Its house rule is gone"
        scene = scene_line(system, system.recall(setup.inputs), self._situation.units)
        return system.misfit(setup.inputs) or f"{words.isolated(system.tab)} · {scene}"

    def set_up(self, setup: Setup, *, with_faller: bool = False) -> None:
        """Loads the set-up's scene and shows its system's tab."""
        if (system := self._rules.systems.get(setup.system)) is None:
            raise InputError("That was set up for a house rule that is no longer here.")
        with self._change():
            self._situation.called_up = None
            self._tabs.show(system.id)  # first, since each game has its own Someone
            self._load(system, setup, with_faller=with_faller)
        if misfit := system.misfit(setup.inputs):
            self._events.noticed.emit(f"{misfit} That setting was saved with it, so the default is used instead.")

    def _load(self, system: System, setup: Setup, *, with_faller: bool) -> None:
        """Loads a set-up's scene, height and target and, with `with_faller`, who falls.

        A listed creature's own figures are never changed: the figures in a set-up can only go to Someone.
        """
        situation = self._situation
        given = system.recall(
            situation.scenes.followed(system) | dict(setup.inputs) | situation.scenes.party_rules(system)
        )
        values = system.complete(given)
        situation.scenes.put(system, values)
        situation.aim_at(system, setup.target)
        situation.height = given.get("height", situation.height)
        if with_faller:
            situation.choose(list(setup.creatures))
            if situation.focus.id == SOMEONE:
                personal = {name: values[name] for name, each in system.declared.items() if each.is_personal}
                situation.someone = situation.someone.with_inputs(system, personal)
