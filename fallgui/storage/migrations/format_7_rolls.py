"""Format 7, for the rolls that are still to be applied. Each must come out as it was logged, if its rule allows."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from fallgui.storage.migrations.format_7_creatures import ABILITY_OF
from fallgui.storage.migrations.format_7_inputs import EXTRAS, is_house_rule, keep_answers, keep_flying

_SAVE = re.compile(r"(-?[0-9]+), (Faller: )?(.+?) save( against .+?)(, DC [0-9]+)?(: 1d20, [0-9]+)")
# What a save that the GM named is called now that the sheet has it.
_TITLES = {
    **{name.removeprefix("bonus_"): (f"{ability.capitalize()} save",) for name, ability in ABILITY_OF.items()},
    **dict.fromkeys(("wis", "wisdom", "will"), ("Wis save", "Will save")),
    **{name: (f"{name.capitalize()} check",) for name in ("athletics", "acrobatics", "jump", "swim", "tumble")},
}
_STARFINDER = {", Jump check: ": ", Acrobatics: ", ", Dive check: ": ", Athletics: "}


def upgrade_replays(connection: sqlite3.Connection) -> None:
    changed = []
    for id, text in connection.execute("SELECT id, replay FROM log WHERE replay != ''"):
        with suppress(ValueError, LookupError, TypeError, AttributeError):  # Apply refuses a garbled one
            _upgrade(replay := json.loads(text))
            if (written := json.dumps(replay, separators=(",", ":"))) != text:
                changed.append((written, id))
    connection.executemany("UPDATE log SET replay = ? WHERE id = ?", changed)


def _upgrade(replay: dict[str, Any]) -> None:
    system, dice = replay["system"], replay["dice"]
    for _, _, inputs, _ in replay["parts"]:
        _keep_inputs(inputs, system)
    # The old keys stay, since a house rule's base is not known here, and a die that nobody asks for does no harm.
    for key, throw in list(dice.items()):
        for other in _other_keys(key, system):
            dice.setdefault(other, throw)


def _keep_inputs(inputs: dict[str, Any], system: str) -> None:
    keep_answers(inputs, system)
    keep_flying(inputs, system)
    for extra in EXTRAS:
        if f"{extra}_name" in inputs:  # which would now give the type
            inputs.setdefault(f"{extra}_type", "piercing")
    if system == "bfrpg" and "avoid" in inputs:
        inputs["avoid_save"] = "Petrification"
    if "avoid" in inputs and "reflex" in inputs and (system == "pf2e" or is_house_rule(system)):
        inputs["acrobatics"] = inputs["reflex"]  # Grab an Edge now takes the better
    for name, ability in ABILITY_OF.items():
        if name in inputs:
            inputs |= dict.fromkeys((f"{ability}_save", *(["will"] if ability == "wis" else [])), inputs[name])


def _other_keys(key: str, system: str) -> Iterator[str]:
    """Yields the keys under which the same die may now be asked for."""
    if found := _SAVE.fullmatch(key):
        owner, whose, name, against, dc, die = found.groups("")
        for title in (f"{name} save", *_TITLES.get(name.lower(), ())):
            # Pathfinder 2e's had the DC, and never said whose they were.
            for prefix in ("", "Faller: ") if dc else (whose,):
                yield f"{owner}, {prefix}{title}{against}{die}"
    elif ", Number of spikes: 1d4, " in key:
        yield key.replace("1d4", "1d4 of 1d4")
    elif system == "starfinder" or is_house_rule(system):
        yield from (key.replace(old, new) for old, new in _STARFINDER.items())
