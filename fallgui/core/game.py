"""A game: its rule systems, its units, and what it keeps about a creature."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fallgui.core.creature_sheet import CreatureSheet, Track
from fallgui.core.errors import RuleError
from fallgui.core.harm import DEAD, DOWN, Condition
from fallgui.core.inputs import Input
from fallgui.core.system import System
from fallgui.core.units import Scale


class Game:
    """`systems` are the ones given, each with this game's units and creature sheet filled in.

    A creature stores its figures by name, so two games that use the same name share that figure.
    """

    def __init__(
        self,
        title: str,
        *,
        systems: Sequence[System[Any]],
        scale: Scale,
        figures: Sequence[Input],
        tracks: Sequence[Track],
        conditions: Sequence[Condition] = (),  # besides down and dead
        family: str = "",  # the heading that it shares with related games in a menu
    ) -> None:
        self.title = title
        by_name = {each.figure: replace(each, name=each.figure) for each in figures}
        self.sheet = CreatureSheet(by_name, tuple(tracks), (DOWN, DEAD, *conditions))
        self.systems = tuple(
            replace(system, game=family or title, scale=system.own_scale or scale, sheet=self.sheet)
            for system in systems
        )
        used = {each.figure for system in systems for each in system.declared.values() if each.figure}
        if missing := used.union(*(track.names for track in tracks)).difference(by_name):
            raise RuleError(f"{title} uses figures that it does not declare: {', '.join(sorted(missing))}.")
