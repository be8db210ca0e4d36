"""The control for a choice that any of the fallers can make, such as Feather Fall or a reaction."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QSizePolicy

from fallgui.campaign.creature import Creature
from fallgui.core.errors import InputError
from fallgui.core.inputs import Choice, Input, Switch
from fallgui.core.rules import System
from fallgui.play.play import Play
from fallgui.qt import widgets
from fallgui.qt.forms.fields import Field
from fallgui.report import words
from fallgui.report.group import who

MOST_LISTED = 24


class ChoicePicker(Field):
    def __init__(self, play: Play, system: System, declared: Input, fallers: Callable[[], list[Creature]]) -> None:
        super().__init__(declared, declared.label)
        self._play, self._system, self._fallers = play, system, fallers
        self.menu = widgets.TickMenu(self)
        self.menu.aboutToShow.connect(self._fill)
        self.box = widgets.button(declared.label, self.menu)
        self.box.setProperty("picker", True)
        self.box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._line((self.box, 1))
        self._said = ""

    def _choices(self, creatures: Sequence[Creature]) -> list[Any]:
        name, scene = self.declared.name, self._play.situation.scenes.values(self._system)
        return [each.values(self._system).get(name, scene.get(name)) for each in creatures]

    def show_value(self, value: Any) -> None:
        """Shows what every faller has chosen, and so ignores `value`, which is only the highlighted creature's."""
        declared, fallers = self.declared, self._fallers()
        choices = self._choices(fallers)
        made = [each for each, choice in zip(fallers, choices, strict=True) if choice != declared.default]
        values, names = set(choices) - {declared.default}, who([words.isolated(each.name) for each in made], 2)
        if isinstance(declared, Switch):
            said = "Everyone" if len(made) == len(fallers) > 1 else names or "Nobody"
        elif len(values) > 1:
            said = f"Set for {names}"
        else:
            said = declared.show(values.pop() if made else declared.default)
            said = f"{names}: {said}" if 0 < len(made) < len(fallers) else said
        if said != self._said:
            self._said = said
            self.complain("")
            self.box.setText(widgets.literal(f" {widgets.shortened(said, 22)} ▾"))
            self.box.setAccessibleDescription(said)

    def _fill(self) -> None:
        self.menu.empty()
        fallers = self._fallers()
        focus = self._play.situation.focus
        listed = [each for place, each in enumerate(fallers) if place < MOST_LISTED or each is focus]
        groups = [(widgets.shortened(each.name, 40), [each]) for each in listed]
        if len(fallers) > 1:
            groups.append(("Everyone", fallers))
        for name, creatures in groups:
            if len(creatures) > 1:
                if len(listed) < len(fallers):
                    self.menu.addAction("Highlight any other to list it here").setEnabled(False)
                self.menu.addSeparator()
            ids = [each.id for each in creatures]
            if isinstance(self.declared, Choice):
                menu = self.menu.add_submenu(name) if len(fallers) > 1 else self.menu
                for value, text in self.declared.options.items():
                    menu.add_tick(text, partial(self._all_chose, ids, value), partial(self._make, ids, value))
            else:
                self.menu.add_tick(name, partial(self._all_chose, ids, True), partial(self._switch, ids))

    def _all_chose(self, ids: Sequence[int], value: Any) -> bool:
        return set(self._choices([self._play.situation.creature(id) for id in ids])) == {value}

    def _switch(self, ids: Sequence[int]) -> None:
        self._make(ids, not self._all_chose(ids, True))

    def _make(self, ids: Sequence[int], value: Any) -> None:
        self.complain("")
        creatures = [self._play.situation.creature(id) for id in ids]
        try:
            self._play.roller.choose(self._system, creatures, self.declared.name, value)
        except InputError as error:
            self.complain(str(error))
