"""Everything about the game in progress. A window shows this and sends it commands, and holds none of it."""

from collections.abc import Mapping
from operator import call
from pathlib import Path
from typing import Any

from fallgui.analysis.plan_cache import PlanCache
from fallgui.campaign.campaign import Campaign
from fallgui.campaign.records import LogEntry
from fallgui.campaign.renaming import rename_options
from fallgui.core.errors import InputError
from fallgui.core.inputs import Input, Owner
from fallgui.core.progress import Waiter
from fallgui.core.rules import System
from fallgui.core.units import Quantity, Units
from fallgui.play.commands.choices import FallChoices
from fallgui.play.commands.editing import Editing
from fallgui.play.commands.endings import Endings
from fallgui.play.commands.hazards import Hazards
from fallgui.play.commands.health import Health
from fallgui.play.commands.overruling import Overruling
from fallgui.play.commands.party import PartyCommands
from fallgui.play.commands.pins import Pins
from fallgui.play.commands.roller import Roller
from fallgui.play.commands.roster import Roster
from fallgui.play.commands.scene import SceneCommands
from fallgui.play.odds import OddsCache
from fallgui.play.rolls.participant import SOMEONE
from fallgui.play.state.compared import Compared
from fallgui.play.state.current_roll import CurrentRoll
from fallgui.play.state.events import Events
from fallgui.play.state.rules import Rules
from fallgui.play.state.saving import Saving
from fallgui.play.state.situation import Situation
from fallgui.play.state.tabs import Tabs
from fallgui.systems.games import FIGURES

A_RULING = "Change to the result"


class Play:
    """The game in progress, and its commands. A command that is refused raises InputError and changes nothing."""

    def __init__(self, folder: Path) -> None:
        self.events = events = Events(lambda: self.situation.snapshot(self.tabs.system))
        self.campaign = Campaign(folder)
        self.settings, self.log, self.history = self.campaign.settings, self.campaign.log, self.campaign.history
        self.situation = situation = Situation(self.campaign, lambda: self.tabs.system)
        self.rules = Rules(folder / "rules")
        self.saving = saving = Saving(situation, self.rules, events)
        self.plans, self.odds = PlanCache(), OddsCache()
        for cache in (self.plans, self.odds):  # or it would keep removed rules in memory
            events.systems_changed.connect(cache.clear)
        events.systems_changed.connect(lambda: situation.what_if.clear())
        events.tabs_changed.connect(self._end_the_drag)
        self.tabs = tabs = Tabs(self.rules, self.campaign, events)
        self.current = CurrentRoll(situation, tabs)
        self.hazards, choices = Hazards(situation, self.rules, tabs, saving, events), FallChoices(situation, saving)
        self.scene = SceneCommands(situation, tabs, self.hazards, choices, saving)
        self.endings = Endings(self.scene, choices, self.campaign)
        self.roller = Roller(self.current, situation, self.rules, tabs, choices, self.endings, saving, events)
        self.overruling = Overruling(self.current, self.roller, self.campaign.history)
        self.party, self.roster = PartyCommands(situation, tabs, self.roller, saving), Roster(situation, tabs, saving)
        self.editing = Editing(situation, tabs, saving)
        self.health = Health(situation, tabs, self.editing, self.roller, saving)
        self.compared = Compared(situation, self.rules, tabs)
        self.pins = Pins(situation, self.compared, saving)

    def set_input(self, system: System, name: str, value: Any) -> None:
        """Sets an input as one step of an edit, such as a drag. Call `settle` when the edit is over."""
        situation, declared, now = self.situation, system.declared[name], self.situation.snapshot(system)
        if declared.is_choice:
            self.roller.choose(system, now.fallers, name, value)
            return
        if declared.of_the_party:
            self.editing.set_party_rule(system, declared, value)
            return
        if declared.is_height:
            situation.height = value
        elif declared.is_personal and now.subject.id == SOMEONE:
            situation.someone = now.subject.with_input(system, declared, value)
        elif declared.is_personal:
            situation.what_if.set(now.subject, system, name, value)
        elif declared.owner is Owner.TARGET and now.target and _could_be_a_creatures(declared, value):
            situation.what_if.set(now.target, system, name, value)
        else:
            if declared.owner is Owner.TARGET:
                situation.aim_at(system, SOMEONE)
            situation.scenes.set(system, declared, value)
        self._drag()

    def set_height(self, height: Quantity) -> None:
        self.situation.height = height
        self._drag()

    def _drag(self) -> None:
        self.situation.dragging = True
        self.events.announce()

    def _end_the_drag(self) -> None:
        self.situation.dragging = False

    def settle(self) -> None:
        self._end_the_drag()
        self.events.save_due.emit()
        self.events.announce()

    def drop_what_ifs(self) -> None:
        self.situation.what_if.clear()
        self.events.announce()

    def set_units(self, units: Units) -> None:
        if self.situation.is_metric and self.tabs.game:
            raise InputError(f"{self.tabs.game.title} measures in metres. You can still type any height in feet.")
        with self.saving.change():
            self.situation.set_units(units)

    @property
    def to_undo(self) -> str:
        """Returns the name of what Undo would take back, or "" if there is nothing."""
        return A_RULING if self.overruling.can_undo else "".join(each.label for each in self.history.done[-1:])

    @property
    def to_redo(self) -> str:
        return A_RULING if self.overruling.can_redo else "".join(each.label for each in self.history.undone[-1:])

    def undo(self) -> None:
        if self.overruling.can_undo:
            self.overruling.undo()
            return
        with self.saving.change():
            self.campaign.undo()
            self.endings.follow(self.history.undone)
            self.editing.follow(self.history.undone, is_undone=True)

    def redo(self) -> None:
        if self.overruling.can_redo:
            self.overruling.redo()
            return
        with self.saving.change():
            self.campaign.redo()
            self.endings.follow(self.history.done)
            self.editing.follow(self.history.done, is_undone=False)

    def set_note(self, entry: LogEntry, note: str) -> None:
        with self.saving.change():
            self.log.set_note(entry.id, note.strip())

    def show_rule(self, id: str, renamed_surfaces: Mapping[str, str] | None = None) -> None:
        """Loads a house rule whose file has just been written, and shows its tab.

        Whatever is stored for a surface in `renamed_surfaces` takes the new name.
        """
        with self.saving.change():
            if renamed_surfaces:
                rename_options(self.campaign, id, "surface", renamed_surfaces)
            self.saving.reload_rules()
            self.tabs.show(id)

    def import_rule(self, path: Path) -> None:
        self.show_rule(self.rules.library.add_file(path))

    def remove_rule(self, id: str) -> None:
        self.rules.library.remove(id)
        self.saving.reload_rules()

    def back_up(self, path: Path, wait: Waiter[None] = call) -> None:
        self.saving.save()
        self.campaign.back_up(path, wait)

    def restore(self, path: Path, wait: Waiter[Path] = call) -> Path:
        """Restores a backup, and returns the path of a new backup of what it replaced."""
        self.saving.save()
        with self.saving.change():
            kept = self.campaign.restore(path, wait)
            self.saving.reload_rules()
            self.tabs.show(self.tabs.current)
        return kept

    def close(self) -> None:
        self.roller.dismiss()
        self.saving.save()
        self.campaign.close()


def _could_be_a_creatures(declared: Input, value: Any) -> bool:
    """Returns whether a creature could have this value. It is False for a target such as a wall, or nobody."""
    if declared.link:
        return declared.link.write is not None
    return not declared.figure or FIGURES[declared.figure].allows(value)
