"""A game: its rule systems, its units, and what it keeps about a creature."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from fallgui.core.creatures.harm import DEAD, DOWN, Condition
from fallgui.core.creatures.sheet import CreatureSheet, Track
from fallgui.core.errors import RuleError
from fallgui.core.hazards.rules import HazardRules, with_hazards
from fallgui.core.inputs import Input, Owner, SheetPart, Switch
from fallgui.core.rules.system import System
from fallgui.core.units import Scale


class Game:
    """A set of systems. Its `systems` are those given, each with this game's units, creature sheet and hazard stages.

    A creature stores its figures by name, so two games that use the same name share that figure.
    """

    def __init__(
        self,
        id: str,
        title: str,
        *,
        systems: Sequence[System],
        scale: Scale,
        figures: Sequence[Input],
        tracks: Sequence[Track],
        conditions: Sequence[Condition] = (),  # besides down and dead
        family: str = "",  # the heading that it shares with related games in a menu
        other_names: Sequence[str] = (),  # by which a GM may search for it
        is_featured: bool = False,  # a party that plays all games starts with its tabs open
        hazards: HazardRules | None = None,  # where they are not the plain ones
        # For a spreadsheet of its creatures: the sets of headings that give the game away, and the headings that mean
        # another figure than they usually do. A figure's own label needs no entry, and "" is a column to leave out.
        telltales: Sequence[set[str]] = (),
        headings: Mapping[str, str] = {},
        **sheet: Any,  # any other fields of its CreatureSheet
    ) -> None:
        self.id, self.title, self.other_names, self.is_featured = id, title, tuple(other_names), is_featured
        self.telltales, self.headings = telltales, headings
        conditions = (DOWN, DEAD, *conditions)
        figures = (*figures, *(figure_for(each) for each in conditions if each.lasts))
        by_name = {each.figure: replace(each, name=each.figure) for each in figures}
        self.sheet = CreatureSheet(by_name, tuple(tracks), conditions, **sheet)
        self.hazards = hazards or HazardRules()
        systems = [with_hazards(system, self.hazards) if system.falls else system for system in systems]
        self.systems = tuple(
            replace(system, game=title, family=family or title, scale=system.own_scale or scale, sheet=self.sheet)
            for system in systems
        )
        used = {each.figure for system in systems for each in system.declared.values() if each.figure}
        if missing := used.union(*(track.names for track in tracks)).difference(by_name):
            raise RuleError(f"{title} uses figures that it does not declare: {', '.join(sorted(missing))}.")


def figure_for(condition: Condition) -> Switch:
    label = condition.name.replace("-", " ").capitalize()
    help = f"Applying a roll sets this if the creature {condition.suffers}."
    return Switch(label, False, owner=Owner.SUBJECT, figure=condition.figure, part=SheetPart.CONDITIONS, help=help)
