"""Format 2: massive damage is on in D&D 3.5, and Slow Fall has a monk level of its own."""

import sqlite3
from typing import Any

from fallgui.storage.migrations.editing import listed, part_of, rewrite


def upgrade(connection: sqlite3.Connection) -> list[str]:
    hazards = rewrite(connection, "hazards", "setup", "dnd35", lambda row, setup: _massive_on(setup))
    others = rewrite(connection, "log", "setup", "dnd35", lambda row, setup: _massive_on(setup))
    others += rewrite(connection, "settings", "value", "massive", _massive_on_in_settings)
    monks = rewrite(connection, "creatures", "own", "slow-fall", lambda row, own: _monk_level(own, row["level"]))
    rewrite(connection, "settings", "value", "slow-fall", _monk_level_in_settings)
    notices = []
    if hazards or others:
        where = f"these hazards: {listed(hazards)}" if hazards else "your saved 3.5 settings"
        notices.append(f"Massive damage is a core rule of D&D 3.5, and has been turned on in {where}.")
    if monks:
        notices.append(
            f"Slow Fall now goes by the monk level, which has been set to the character level of {listed(monks)}. "
            "Lower it on the sheet of anyone who has levels in another class."
        )
    return notices


def _massive_on(setup: Any) -> bool:
    return part_of(setup, "system") == "dnd35" and _massive_on_in(part_of(setup, "inputs"))


def _massive_on_in(inputs: Any) -> bool:
    if not isinstance(inputs, dict) or inputs.get("edition") == "pf1" or inputs.get("massive") == "on":
        return False
    inputs["massive"] = "on"
    return True


def _massive_on_in_settings(row: sqlite3.Row, value: Any) -> bool:
    return _massive_on_in(value) if row["key"] == "scene/dnd35" else _massive_on(value)


def _monk_level(own: Any, level: Any) -> bool:
    if part_of(part_of(own, "dnd5e"), "reaction") != "slow-fall":
        return False
    own["dnd5e"]["monk_level"] = str(level)
    return True


def _monk_level_in_settings(row: sqlite3.Row, value: Any) -> bool:
    return row["key"] == "someone" and _monk_level(part_of(value, "own"), part_of(value, "level"))
