"""All that a creature's sheet can hold in the party's game, and how each is read and stored."""

from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any, NamedTuple

from fallgui.campaign.carried import CARRIES, carried, carried_input
from fallgui.campaign.creature import Creature, plain_name
from fallgui.core.inputs import Input, SheetPart
from fallgui.core.rules import System
from fallgui.core.units import GRID, Scale
from fallgui.play.commands.editing import Editing
from fallgui.play.state.tabs import Tabs


class SheetEntry(NamedTuple):
    declared: Input
    title: str
    read: Callable[[Creature], Any]
    store: Callable[[Any], None]  # raises InputError if it is refused
    is_basic: bool = False  # every creature's sheet shows it
    scale: Scale = GRID
    applies: Callable[[Creature], bool] = lambda creature: True

    def is_had(self, creature: Creature) -> bool:
        declared = self.declared
        if declared.figure:
            is_stored = declared.figure in creature.figures
            return is_stored and (
                bool(declared.until_set) or declared.comes_and_goes or self.read(creature) != declared.default
            )
        return bool(self.read(creature) != declared.default)


def sheet_entries(tabs: Tabs, editing: Editing, creature: Creature) -> dict[str, SheetEntry]:
    """Returns the entries by key, which is a figure's name or `system.input`."""
    home, shown = tabs.health_system, tabs.row_system
    systems = [each for each in tabs.played.values() if each.sheet.game == home.sheet.game or each is shown]
    return {
        **_gathered(home, editing, creature.id),
        **_figures(home, shown, editing, creature.id),
        **_carried(shown, editing, creature),
        **{
            key: entry
            for system in reversed(systems)
            for key, entry in _own(system, home, editing, creature.id).items()
        },
    }


def _gathered(system: System, editing: Editing, id: int) -> dict[str, SheetEntry]:
    return {each.name: _input(system, each, each.label, editing, id) for each in system.defences if each.parts}


def _own(system: System, home: System, editing: Editing, id: int) -> dict[str, SheetEntry]:
    entries = {}
    for each in (each for each in system.declared.values() if each.is_own):
        keeper = system.keeper_of(each.name)
        title = (
            each.label
            if keeper == home.keeper_of(each.name) and each.name in home.declared
            else f"{each.label} ({system.tab})"
        )
        entries[f"{keeper}.{each.name}"] = _input(system, each, title, editing, id)
    return entries


def _input(system: System, declared: Input, title: str, editing: Editing, id: int) -> SheetEntry:
    store = partial(editing.set_own, id, system, declared)
    return SheetEntry(declared, title, lambda each: each.values(system)[declared.name], store, scale=system.scale)


def _figures(home: System, shown: System, editing: Editing, id: int) -> dict[str, SheetEntry]:
    sheet = home.sheet
    figures = {**sheet.figures, **shown.sheet.figures} | sheet.figures
    gathered = {key for system in (home, shown) for each in system.defences for key in each.parts}
    saves = (home.input_for(test.field) for test in (home.hazards.dodge, home.hazards.endure))
    basic = {*sheet.track_figures, sheet.main_figure.name, *sheet.essentials, *(each.figure for each in saves if each)}
    basic |= {"level", "size"} & sheet.figures.keys()

    def entry(name: str, declared: Input) -> SheetEntry:
        def applies(creature: Creature) -> bool:
            """A count such as dying is only for a creature that is down."""
            if declared.part is not SheetPart.CONDITIONS or not declared.when:
                return True
            return declared.in_effect(
                SimpleNamespace(**{plain_name(key): creature.all_figures[key] for key in figures})
            )

        store = partial(editing.set_figure, id, name)
        return SheetEntry(
            declared, declared.label, lambda each: each.all_figures[name], store, name in basic, applies=applies
        )

    return {
        name: entry(name, each)
        for name, each in figures.items()
        if name not in gathered and each.part is not SheetPart.BACKGROUND
    }


def _carried(shown: System, editing: Editing, creature: Creature) -> dict[str, SheetEntry]:
    """Returns the conditions that the house rule in play gives, and any others that the creature carries."""
    counted = {CARRIES + each.label: each.amount is not None for each in shown.sheet.carried}
    counted |= {name: value is not True for name, value in carried(creature.figures).items()}

    def entry(name: str) -> SheetEntry:
        declared = carried_input(name, counted=counted[name])
        return SheetEntry(
            declared,
            declared.label,
            lambda each: type(declared.default)(each.figures.get(name, 0)),
            lambda value: editing.set_figure(creature.id, name, value or None),
        )

    return {name: entry(name) for name in counted}
