"""Keeping both changes when two windows have changed one creature."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fallgui.campaign.creature import Creature
from fallgui.campaign.rows import read_creature
from fallgui.storage.json_values import FIGURE, Row
from fallgui.systems.games import FIGURES, tracks_with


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
    for track in tracks_with(FIGURES):
        moved = (name for name in (track.name, track.buffer) if name and now.all_figures[name] != was.all_figures[name])
        merged = merged.with_figures({name: now.all_figures[name] for name in moved})
        if not track.fills and merged.all_figures[track.name] > (most := track.maximum(merged.all_figures)):
            merged = merged.with_figures({track.name: most})
    return merged


def _changed(now: Mapping[str, Any], was: Mapping[str, Any], wanted: Mapping[str, Any]) -> dict[str, Any]:
    kept = {name: value for name, value in now.items() if name in wanted or name not in was}
    return kept | {name: value for name, value in wanted.items() if value != was.get(name)}


def add_up_harm(before: Row, mine: Row, theirs: Row, merged: Row, same_roll: bool) -> tuple[Row, str]:
    """Adds up the changes to a creature's tracks that two windows made while one of them could not save.

    The log has both rolls, so both count. If they applied the same roll, only the larger change does. Returns the
    tracks to write, and a message for the GM.
    """
    was, here, there, now = (read_creature(row).all_figures for row in (before, mine, theirs, merged))

    def total(name: str) -> int:
        changes = here[name] - was[name], there[name] - was[name]
        return int(was[name] + (max(changes, key=abs) if same_roll else sum(changes)))

    tracks, told = {}, []
    for track in tracks_with(FIGURES):
        buffer = total(track.buffer) if track.buffer else 0
        # What the buffer cannot take from both comes off the track, and some games' HP stop at 0.
        left = max(total(track.name) + min(buffer, 0), min(0, here[track.name], there[track.name]))
        tracks[track.name] = left if track.fills else min(left, track.maximum(now))
        if track.buffer:
            tracks[track.buffer] = max(buffer, 0)
        if any(name and was[name] not in (here[name], there[name]) for name in (track.name, track.buffer)):
            how = "count once, since both applied the same roll" if same_roll else "have been added up"
            told.append(f"The changes to its {track.noun} {how}, which leaves {tracks[track.name]:,}.")
    changed = {FIGURE + name: value for name, value in tracks.items() if value != now[name]}
    return changed, " ".join((*dict.fromkeys(told), "Check its figures.")) if told else ""
