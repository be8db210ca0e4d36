"""Keeping both changes when two windows have changed one creature."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fallgui.campaign.creature import Creature
from fallgui.campaign.rows import read_creature
from fallgui.storage.json_values import FIGURE, Row
from fallgui.systems.games import TRACKS


def with_changes(now: Creature, was: Creature, wanted: Creature) -> Creature:
    """Makes the changes from `was` to `wanted` in the creature as it is now. Harm and healing since then stand."""
    figures = _changed(now.figures, was.figures, wanted.figures)
    own = {
        id: texts
        for id in {**now.own, **wanted.own}
        if (texts := _changed(*(each.own.get(id, {}) for each in (now, was, wanted))))
    }
    merged = replace(
        now,
        name=now.name if wanted.name == was.name else wanted.name,
        figures=figures,
        own=own,
        choices=_changed(now.choices, was.choices, wanted.choices),
        imported=wanted.imported,
    )
    for track in TRACKS:
        moved = (name for name in (track.name, track.buffer) if name and now.all_figures[name] != was.all_figures[name])
        merged = merged.with_figures({name: now.all_figures[name] for name in moved})
        if not track.fills and merged.all_figures[track.name] > (most := track.maximum(merged.all_figures)):
            merged = merged.with_figures({track.name: most})
    return merged


def _changed(now: Mapping[str, Any], was: Mapping[str, Any], wanted: Mapping[str, Any]) -> dict[str, Any]:
    kept = {name: value for name, value in now.items() if name in wanted or name not in was}
    return kept | {name: value for name, value in wanted.items() if value != was.get(name)}


def add_up_harm(before: Row, mine: Row, theirs: Row, merged: Row) -> tuple[Row, str]:
    """Adds up the changes to a creature's tracks that two windows made while one of them could not save.

    The log has both rolls, so both count. Returns the tracks to write, and a message for the GM.
    """
    figures = [read_creature(row).all_figures for row in (before, mine, theirs, merged)]
    tracks, told = {}, []
    for track in TRACKS:
        was, here, there, _ = (each[track.name] for each in figures)
        total = max(there + here - was, min(0, here, there))  # some games' HP stop at 0
        if not track.fills:
            total = min(total, track.maximum(figures[-1]))
        if total != figures[-1][track.name]:
            tracks[FIGURE + track.name] = total
        if was not in (here, there):
            told.append(f"The changes to its {track.noun} have been added up, which leaves {total:,}.")
    return tracks, " ".join((*told, "Check its figures.")) if told else ""
