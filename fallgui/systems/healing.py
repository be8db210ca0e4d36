"""Healing goes by the creature and by its party's game, whichever tab is open."""

from collections.abc import Iterable
from typing import Any

from fallgui.core.creatures.creature import GameCreature
from fallgui.core.creatures.track import Figures, Track
from fallgui.core.rules import Game
from fallgui.systems.games import FIGURES, game_with
from fallgui.systems.shared.conditions import LEFT_DYING
from fallgui.systems.shared.hit_points import HitPoints


def healed(figures: Figures, track: Track, points: int, game: Game | None) -> int:
    """Returns the track after that much healing. It counts from 0 in some games, and for anyone left dying."""
    kind = game.sheet.creature if game else GameCreature
    is_the_rule = issubclass(kind, HitPoints) and (kind.stops_at_zero or kind.heals_from_zero)
    if points and figures[track.name] < 0 and (is_the_rule or figures[LEFT_DYING.figure]):
        points -= figures[track.name]
    return track.healed(figures, points)


def recovered(had: Figures, before: Figures, after: Figures, healing: int) -> dict[str, Any]:
    """Returns what follows a change for each game that has left a mark on the creature, such as dying 2.

    `had` are the figures that it stored before the change.
    """
    changes: dict[str, Any] = {LEFT_DYING.figure: None} if had.get(LEFT_DYING.figure) and after["hp"] > 0 else {}
    for sheet in dict.fromkeys(game_with(name).sheet for name, value in had.items() if value and name in FIGURES):
        if any(had.get(name) for name in sheet.counts):
            now = sheet.written_by(sheet.creature_with(after).recovered(sheet.creature_with(before), healing))
            changes |= {name: now[name] for name in sheet.counts}
    return changes


def without_conditions(had: Iterable[str], track: Track) -> dict[str, None]:
    """Returns the changes that clear a creature's conditions from every game whose harm goes to that track."""
    owners = {name: game_with(name).sheet for name in had if name in FIGURES}
    return {
        name: None for name, sheet in owners.items() if name in sheet.lasting and sheet.tracks[0].name == track.name
    }
