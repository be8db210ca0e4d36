"""What the campaign stores besides creatures. Inputs are kept as the text that reads them back."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from fallgui.storage.json_values import of_kind


class Party(NamedTuple):
    id: int
    name: str
    sample: bool
    game: str = ""  # the id of the one that it plays, or none for all games
    keeps_unowned: bool = False  # it once played all games, and has since been given one

    @property
    def sees_unowned(self) -> bool:
        """Returns whether the party is shown the hazards and rolls that belong to no party, or to a deleted one."""
        return self.keeps_unowned or not self.game


class Setup(NamedTuple):
    """The system, inputs and creatures that are needed to put a tab back as it was."""

    system: str
    inputs: Mapping[str, str]
    creatures: tuple[int, ...] = ()  # who fell; none for the faller who is not in a party
    target: int = 0


class Hazard(NamedTuple):
    """A named set-up: a system with its height and scene, and no creature's own inputs."""

    name: str
    setup: Setup
    note: str = ""
    id: int = 0
    party: int = 0
    dungeon: str = ""
    place: int = 0  # among the party's hazards


class LogEntry(NamedTuple):
    """A roll, with its own working as text, so that it reads the same after a rule or a creature changes."""

    time: datetime  # in the local zone
    system: str  # its name at the time
    title: str  # "Zanna, Merric · 30 ft"
    result: str  # a line for each creature
    working: str  # a line for each step
    names: tuple[str, ...] = ()
    setup: Setup | None = None
    note: str = ""
    applied: bool = False
    id: int = 0
    party: int = 0
    replay: str = ""  # its creatures, inputs and dice as JSON, from which it can be applied later

    @property
    def awaits_applying(self) -> bool:
        return not self.applied and bool(self.replay or (self.setup and self.setup.creatures))


def read_texts(stored: Any) -> dict[str, str]:
    """Returns the stored inputs, less any that are not text."""
    return {name: text for name, text in of_kind(stored, {}).items() if isinstance(text, str)}


def read_own(stored: Any) -> dict[str, dict[str, str]]:
    return {system: read_texts(texts) for system, texts in of_kind(stored, {}).items()}


def read_setup(stored: str) -> Setup:
    """Reads a stored set-up. Whatever is unusable is left out, so its system may be ""."""
    get = of_kind(json.loads(stored), {}).get
    creatures = tuple(id for id in of_kind(get("creatures"), []) if isinstance(id, int))
    return Setup(of_kind(get("system"), ""), read_texts(get("inputs")), creatures, of_kind(get("target"), 0))
