"""A creature's tracks and lasting conditions in words, for whichever game they belong to."""

import re
from typing import Any, NamedTuple

from fallgui.core.creatures.sheet import CreatureSheet
from fallgui.core.creatures.track import Figures, Track
from fallgui.core.inputs import Input
from fallgui.core.rules import Injury
from fallgui.report import words


def track_text(track: Track, figures: Figures) -> str:
    """Returns a track's level, maximum and any buffer such as temporary HP, as in "27/32 +3"."""
    text = f"{words.signed(track.shown(figures))}/{track.maximum(figures):,}"
    return f"{text} +{figures[track.buffer]:,}" if track.buffer and figures[track.buffer] else text


def tracks_text(sheet: CreatureSheet, figures: Figures) -> str:
    """Returns the text of every track, followed by the conditions that the creature has."""
    tracks = " · ".join(track_text(track, figures) for track in sheet.tracks)
    return ", ".join((tracks, *conditions_had(sheet, figures)))


def conditions_had(sheet: CreatureSheet, figures: Figures) -> list[str]:
    """Returns the creature's lasting conditions in words.

    It leaves out those such as prone, which say nothing of how the creature will take the next fall.
    """
    passing = {each.figure for each in sheet.conditions if each.of_landing}
    had = (name for name in sheet.lasting if figures.get(name) and name not in passing)
    return [condition_text(sheet.figures[name], figures[name]).lower() for name in had]


def condition_text(declared: Input, value: Any) -> str:
    """Returns a condition's label with any count, such as "Prone" or "Dying 2"."""
    if declared.badge:
        return declared.badge(value)
    return declared.label if value is True else f"{declared.label} {value:,}"


def tracks_heading(sheet: CreatureSheet) -> str:
    return " · ".join(track.heading for track in sheet.tracks)


def state_text(sheet: CreatureSheet, figures: Figures) -> str:
    """Returns the level of each track with its noun, such as "30 HP"."""
    return ", ".join(
        f"{track_text(track, figures)} {track.noun}"
        if track.is_marked
        else f"{words.signed(figures[track.name])} {_noun(track, figures)}"
        for track in sheet.tracks
    )


class TrackChange(NamedTuple):
    text: str  # such as "32+3 → 24 HP"
    before: float  # the share of the track that is left
    after: float


def track_changes(sheet: CreatureSheet, injury: Injury) -> list[TrackChange]:
    before, after = injury.before, {**injury.before, **injury.after}
    return [
        TrackChange(
            f"{_level(track, before)} → {_level(track, after)} {_noun(track, after)}",
            track.share_left(before),
            track.share_left(after),
        )
        for track in sheet.tracks
    ]


def _noun(track: Track, figures: Figures) -> str:
    return re.sub(r"s\b", "", track.noun) if track.shown(figures) == 1 else track.noun


def _level(track: Track, figures: Figures) -> str:
    level = words.signed(track.shown(figures))
    return f"{level}+{figures[track.buffer]}" if track.buffer and figures[track.buffer] else level
