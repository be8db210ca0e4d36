"""The log's entry for a change to creatures' tracks that no roll made, such as healing or a typed number."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from fallgui.campaign.carried import carried
from fallgui.campaign.creature import Creature
from fallgui.campaign.records import LogEntry
from fallgui.core.rules import Game
from fallgui.systems.games import tracks_with

BY_HAND = "By hand"  # in place of a system's name


def changes_entry(
    label: str, changed: Sequence[tuple[Creature, Creature]], game: Game | None, working: str = ""
) -> LogEntry | None:
    """Returns the entry for creatures as they were and as they are, or None if none of their tracks has moved."""
    moved = [(now.name, ", ".join(moves)) for was, now in changed if (moves := list(_moves(was, now, game)))]
    if not moved:
        return None
    names = tuple(name for name, _ in moved)
    whom = ", ".join(names) if len(names) <= 4 else f"{len(names):,} creatures"
    title = label if label.endswith(whom) else f"{label}: {whom}"
    return LogEntry(datetime.now(), BY_HAND, title, "\n".join(map(": ".join, moved)), working, names)


def _moves(was: Creature, now: Creature, game: Game | None) -> Iterator[str]:
    differing = {name for name in {*was.figures, *now.figures} if was.figures.get(name) != now.figures.get(name)}
    own = {track.name: track for track in game.sheet.tracks} if game else {}
    # Other games are loaded only for figures that are theirs.
    others = differing - {*(game.sheet.figures if game else ()), *carried(was.figures), *carried(now.figures)}
    for track in ({each.name: each for each in tracks_with(others)} | own).values():
        before, after = (track.shown(each.all_figures) for each in (was, now))
        if before != after:
            yield f"{before:,} → {after:,} {track.noun} ({after - before:+,})".replace("-", "−")
        if track.buffer and (before := was.all_figures[track.buffer]) != (after := now.all_figures[track.buffer]):
            yield f"{before:,} → {after:,} temporary {track.noun}"
