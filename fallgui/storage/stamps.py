"""Telling a later state of a campaign from another campaign that has taken its file's place.

Each writer, which is one opening of the file, counts its writes in a setting. A file has everything up to a write if
its count for that writer is as high.
"""

import json
import os
import sqlite3
import zlib
from typing import NamedTuple

from fallgui.storage.json_values import of_kind

_KEY = "writers"
_MOST_WRITERS = 100

Counts = dict[str, int]  # by writer, the latest last


class Stamp(NamedTuple):
    """Names one state of a campaign, by the last write."""

    writer: str
    count_so_far: int


def new_writer() -> str:
    return os.urandom(6).hex()


def counts_in(campaign: sqlite3.Connection) -> Counts:
    (stored,) = campaign.execute("SELECT coalesce(max(value), '{}') FROM settings WHERE key = ?", (_KEY,)).fetchone()
    counts = {writer: count for writer, count in of_kind(json.loads(stored), {}).items() if isinstance(count, int)}
    return counts or {_fingerprint(campaign): 0}


def _fingerprint(campaign: sqlite3.Connection) -> str:
    """Stands in for the first writer of a campaign that has no stamp."""
    sources = ("parties", "creatures", "hazards", "log ORDER BY id DESC LIMIT 1")
    rows = [tuple(row) for source in sources for row in campaign.execute(f"SELECT * FROM {source}")]
    return f"{zlib.crc32(ascii(rows).encode()):x}"


def stamp_of(campaign: sqlite3.Connection) -> Stamp:
    return Stamp(*counts_in(campaign).popitem())


def has_passed(campaign: sqlite3.Connection, stamp: Stamp) -> bool:
    """Returns whether the campaign is in that state or has come from it."""
    return counts_in(campaign).get(stamp.writer, -1) >= stamp.count_so_far


def add_stamp(campaign: sqlite3.Connection, before: Counts, writer: str) -> Stamp:
    """Counts a write. `before` is read ahead of it, since a restore replaces the settings too."""
    stamp = Stamp(writer, before.get(writer, 0) + 1)
    others = [each for each in before.items() if each[0] != writer][-_MOST_WRITERS:]
    campaign.execute("REPLACE INTO settings VALUES (?, ?)", (_KEY, json.dumps(dict([*others, stamp]))))
    return stamp
