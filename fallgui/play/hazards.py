"""Saved hazards, and any other set-up that can be put back: a logged roll's, or a worked example's."""

from fallgui.campaign.records import Hazard, Setup
from fallgui.core.errors import InputError
from fallgui.play.events import Events
from fallgui.play.rules import Rules
from fallgui.play.saving import Saving
from fallgui.play.situation import Situation
from fallgui.play.tabs import Tabs
from fallgui.report import words
from fallgui.report.answer import scene_line


class Hazards:
    def __init__(self, situation: Situation, rules: Rules, tabs: Tabs, saving: Saving, events: Events) -> None:
        self._situation, self._rules, self._tabs, self._events = situation, rules, tabs, events
        self._campaign, self._change = situation.campaign, saving.change

    @property
    def saved(self) -> list[Hazard]:
        return self._campaign.hazards

    def unsaved(self) -> Hazard:
        """The present system, height and scene, with no name yet."""
        return Hazard("", self._situation.setup(self._tabs.system))

    def save(self, hazard: Hazard) -> None:
        with self._change():
            self._campaign.save_hazard(hazard)

    def delete(self, hazard: Hazard) -> None:
        with self._change():
            self._campaign.delete_hazard(hazard)

    def describe(self, setup: Setup) -> str:
        if (system := self._rules.systems.get(setup.system)) is None:
            return "Its house rule is gone"
        scene = scene_line(system, system.recall(setup.inputs), self._situation.units)
        return system.misfit(setup.inputs) or f"{words.isolated(system.tab)} · {scene}"

    def set_up(self, setup: Setup, *, with_faller: bool = False) -> None:
        """Shows its system's tab, with its scene."""
        if (system := self._rules.systems.get(setup.system)) is None:
            raise InputError("That was set up for a house rule that is no longer here.")
        with self._change():
            self._situation.load(system, setup, with_faller=with_faller)
        self._tabs.show(system.id)
        if misfit := system.misfit(setup.inputs):
            self._events.noticed.emit(f"{misfit} That was saved with it, and has been set up with the default instead.")
