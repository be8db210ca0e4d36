"""Format 4: a party has its own game, settings, hazards and rolls, and a creature has a sheet and choices."""

import json
import sqlite3
from contextlib import suppress
from typing import Any

from fallgui.storage.migrations.editing import listed, part_of, rewrite

_STATEMENTS = (
    "ALTER TABLE parties ADD game TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE parties ADD keeps_unowned INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE creatures ADD choices TEXT NOT NULL DEFAULT '{}' CHECK (json_valid(choices))",
    "ALTER TABLE creatures ADD in_party INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE hazards ADD party INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE log ADD party INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE log ADD replay TEXT NOT NULL DEFAULT ''",
    "CREATE INDEX log_by_party ON log (party, id)",
)
_OF_A_PARTY = (
    "key IN ('closed', 'tab', 'system', 'units', 'height', 'focus', 'targets', 'compare-hidden') "
    "OR key GLOB 'scene/*' OR key GLOB 'pin/*'"
)
_CHOICES = (("dnd5e", "reaction"), ("dnd5e", "feather_fall"), ("pf2e", "edge"), ("gurps", "controlled"))
# A system, one of its inputs, and the figure that the number goes to. A later one wins.
_NUMBERS = (
    ("ramming", "target_escape", "acrobatics"),
    ("dnd5e", "check", "acrobatics"),
    ("ramming", "athletics", "athletics"),
    ("dnd5e", "monk_level", "monk_level"),
    ("dnd5e", "target_save", "dex_save"),
    ("dnd35", "check", "tumble"),
    ("dnd35", "fort", "fort"),
    ("pf2e", "target_save", "reflex"),
    ("gurps", "dr", "dr"),
)


def upgrade(connection: sqlite3.Connection) -> list[str]:
    for statement in _STATEMENTS:
        connection.execute(statement)
    choosers = []
    for row in connection.execute("SELECT * FROM creatures").fetchall():
        creature = {name: json.loads(row[name]) for name in ("figures", "own", "choices")}
        if _fill_in_the_sheet(creature):
            values = [json.dumps(each, sort_keys=True) for each in creature.values()]
            connection.execute(
                "UPDATE creatures SET figures = ?, own = ?, choices = ? WHERE id = ?", (*values, row["id"])
            )
            chosen = {text for texts in creature["choices"].values() for text in texts.values()}
            choosers += [row] if chosen - {"none", "off", "slow-fall"} else []
    rewrite(connection, "settings", "value", "{", _upgrade_a_setting)
    hazards = rewrite(connection, "hazards", "setup", "swade", lambda row, setup: _just_water(part_of(setup, "inputs")))
    connection.execute(
        "INSERT INTO settings SELECT 'party/' || parties.id || '/' || key, value FROM parties, settings "
        f"WHERE {_OF_A_PARTY}"
    )
    connection.execute(f"DELETE FROM settings WHERE {_OF_A_PARTY}")
    notices = []
    if connection.execute("SELECT 1 FROM creatures").fetchone():
        notices.append(
            "Each creature's defences are now on its sheet, where a save or skill follows its score until you set it."
        )
    if choosers:
        notices.append(
            f"Feather Fall and other choices now last one fall. {listed(choosers)} will use theirs in the next."
        )
    if hazards:
        notices.append(f"The Athletics result is now chosen for each fall into the water of {listed(hazards)}.")
    return notices


def _fill_in_the_sheet(creature: dict[str, Any]) -> bool:
    """Moves a creature's own inputs to its figures and its choices."""
    figures, own = creature.get("figures"), creature.get("own")
    if not own or not isinstance(own, dict) or not isinstance(figures, dict):
        return False

    def take(system: str, name: str) -> str:
        text = own[system].pop(name) if isinstance(part_of(own.get(system), name), str) else ""
        return text.strip().lower()

    choices = creature["choices"] = {}
    for system, name in _CHOICES:
        if text := take(system, name):
            choices.setdefault(system, {})[name] = text
    if choices.get("dnd5e", {}).get("reaction") == "slow-fall":
        figures["monk_level"] = figures.get("level", 1)
    for system, name, figure in _NUMBERS:
        with suppress(ValueError):
            figures[figure] = int(float(take(system, name).replace("−", "-").replace(",", "").replace(" ", "")))
    if figures.get("acrobatics", 0) < 0:  # it stood for the better of the two
        figures.setdefault("athletics", figures["acrobatics"])
    if "tumble" in figures:
        figures["swim"] = figures["tumble"]
    if rank := take("pf2e", "cat_fall"):
        figures["cat_fall"] = rank
    if ways := [way for way in ("immune", "resistant", "vulnerable") if take("dnd5e", way) == "on"]:
        figures["bludgeoning"] = "immune" if "immune" in ways else "-and-".join(ways)
    creature["own"] = {system: texts for system, texts in own.items() if texts}
    return True


def _upgrade_a_setting(row: sqlite3.Row, value: Any) -> bool:
    if row["key"] == "someone" and isinstance(value, dict):
        return _fill_in_the_sheet(value)
    if row["key"] == "scene/swade":
        return _just_water(value)
    inputs, system = part_of(value, "inputs"), part_of(value, "system")
    if not row["key"].startswith("pin/") or not isinstance(inputs, dict):
        return False
    # A pinned curve takes whatever it lacks from its tab, so it needs the inputs that have been split off.
    if system in ("dnd5e", "swade"):
        wet = inputs.get("reaction") == "liquid" or inputs.get("water", "none") != "none"
        inputs["surface"] = "water" if wet else "hard"
    if system == "dnd35" and "check" in inputs:
        inputs["swim"] = inputs["check"]
    return True


def _just_water(scene: Any) -> bool:
    """Turns a Savage Worlds scene's `water` input into a water surface, and returns whether it changed anything.

    That one input held both the surface and the result of a roll.
    """
    if part_of(scene, "water") in (None, "none"):
        return False
    del scene["water"]
    scene["surface"] = "water"
    return True
