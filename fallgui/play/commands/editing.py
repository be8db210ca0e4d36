"""Changing a listed creature's sheet. Each command is one step to undo, and raises InputError if it is refused."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from fallgui.campaign.creature import Creature, read_name
from fallgui.core.inputs import Input, SheetLink
from fallgui.core.rules import System, set_by_hand
from fallgui.play.state.saving import Saving
from fallgui.play.state.situation import Situation
from fallgui.play.state.tabs import Tabs
from fallgui.systems.healing import recovered


class Editing:
    def __init__(self, situation: Situation, tabs: Tabs, saving: Saving) -> None:
        self._situation, self._tabs, self._change = situation, tabs, saving.change

    def edit(self, label: str, ids: Iterable[int], edited: Callable[[Creature], Creature], healing: int = 0) -> None:
        """Edits the creatures, and adds whatever the game says follows, such as no longer dying once one has HP."""
        system = self._tabs.health_system
        scene = self._situation.scene(system)

        def followed_up(before: Creature) -> Creature:
            after = edited(before)
            after = after.with_figures(recovered(before.figures, before.all_figures, after.all_figures, healing))
            if healing or not after.alive:
                return after
            was, now = (scene | each.without_choices().values(system) for each in (before, after))
            return after if was == now else after.with_figures(set_by_hand(system, was, now))

        with self._change():
            self._situation.campaign.edit(label, ids, followed_up)

    def edit_one(self, id: int, edited: Callable[[Creature], Creature]) -> None:
        self.edit(f"Edit {self._situation.creature(id).name}", [id], edited)

    def set_name(self, id: int, text: str) -> None:
        self.edit_one(id, lambda creature: replace(creature, name=read_name(text)))

    def set_figure(self, id: int, name: str, value: Any) -> None:
        """Sets one of a creature's figures.

        None or False takes the figure off the sheet, so that it is at its default or follows its score.
        """
        if value is None or value is False:
            self.edit_one(id, lambda creature: creature.with_figures({name: None}))
        else:
            self.edit_one(
                id, lambda creature: creature.with_figure(name, value, self._tabs.health_system.sheet.figures)
            )

    def set_own(self, id: int, system: System, declared: Input, value: Any) -> None:
        self.edit_one(id, lambda creature: creature.with_input(system, declared, value))

    def use_shortcut(self, id: int, shortcut: SheetLink, on: bool) -> None:
        if write := shortcut.write:
            self.edit_one(id, lambda creature: creature.with_figures(write(creature.all_figures, on)))

    def toggle(self, id: int, name: str) -> None:
        """Switches a defence that comes and goes, such as rage. It stays on the creature's row while it is off."""
        self.edit_one(id, lambda creature: creature.with_figures({name: not creature.all_figures[name]}))

    def keep_what_if(self, id: int) -> None:
        what_if = self._situation.what_if
        self.edit_one(id, what_if.copy_of)
        self.drop_what_if(id)

    def drop_what_if(self, id: int) -> None:
        with self._change():
            self._situation.what_if.drop(id)
