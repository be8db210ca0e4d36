"""Format 7: extras have real types, 5e keeps its own conditions and its party's rules, and each game has a Someone."""

import json
import re
import sqlite3
from functools import partial
from typing import Any

from fallgui.storage.migrations.editing import listed, part_of, rewrite, setting, store
from fallgui.storage.migrations.format_7_creatures import copy_someone, upgrade_creatures
from fallgui.storage.migrations.format_7_inputs import flies, upgrade_inputs, upgrade_pin
from fallgui.storage.migrations.format_7_rolls import upgrade_replays

_OF_A_PARTY = re.compile(r"party/([0-9]{1,18})/(scene|pin)/(.*)", re.DOTALL)
_WHOLE_FEET = re.compile(r"([0-9][0-9,]{0,8}) ft")
# The games, besides 5e, in which the same stored inputs can now give another result.
_CORRECTED = ("dnd35", "pf2e", "gurps", "swade", "bfrpg", "osric", "dragonbane", "starfinder", "coc7")


def upgrade(connection: sqlite3.Connection) -> list[str]:
    connection.execute("ALTER TABLE hazards ADD dungeon TEXT NOT NULL DEFAULT ''")
    connection.execute("ALTER TABLE hazards ADD place INTEGER NOT NULL DEFAULT 0")
    parties = connection.execute("SELECT * FROM parties").fetchall()
    games = {row["id"]: row["game"] for row in parties}
    notices = [
        *_editions(parties),
        *_forget_glances(connection, parties),
        *_upgrade_setups(connection, games),
        *upgrade_creatures(connection, games),
        *_turn_on_fliers(connection, [row for row in parties if row["game"] in ("dnd5e", "")]),
    ]
    upgrade_replays(connection)
    copy_someone(connection, games)
    for party in (id for id, game in games.items() if game == "draw-steel"):
        _count_in_squares(connection, party)
    if parties:  # house rules are files, so whoever reads those says what has changed in them
        store(connection, "rules-predate-format-7", True)
    return notices


def _editions(parties: list[sqlite3.Row]) -> list[str]:
    notices = []
    if fifth := [row for row in parties if row["game"] == "dnd5e"]:
        notices.append(
            f"A 5e party now has an edition, which is 2024 for {listed(fifth)}. "
            "Give each character its class and species on its sheet, and its saves and defences follow."
        )
    if others := [row for row in parties if row["game"] in _CORRECTED]:
        notices.append(f"Some rules have been corrected for {listed(others)}. The changelog has each changed result.")
    return notices


def _forget_glances(connection: sqlite3.Connection, parties: list[sqlite3.Row]) -> list[str]:
    """A house rule was in play if it was the last that was looked at. That is not taken for a choice."""
    had_one = []
    for party in parties:
        left, shown = (str(setting(connection, f"party/{party['id']}/{name}")) for name in ("system", "tab"))
        if left.startswith("house:"):
            connection.execute("DELETE FROM settings WHERE key = ?", (f"party/{party['id']}/system",))
        if left.startswith("house:") or shown.startswith("house:"):
            had_one.append(party)
    how = 'a house rule, open its tab and press "Play by this".'
    return [f"A party now has one rule in play. For {listed(had_one)} to play by {how}"] if had_one else []


def _upgrade_setups(connection: sqlite3.Connection, games: dict[int, Any]) -> list[str]:
    retyped: dict[str, list[Any]] = {"hazard": [], "roll": [], "pin": [], "scene": []}

    def of_a_setup(kind: str, row: sqlite3.Row, setup: Any) -> bool:
        was = json.dumps(setup)
        if upgrade_inputs(part_of(setup, "inputs"), part_of(setup, "system"), games.get(row["party"])):
            retyped[kind].append(row)
        return json.dumps(setup) != was

    def of_a_setting(row: sqlite3.Row, value: Any) -> bool:
        if not (found := _OF_A_PARTY.fullmatch(str(row["key"]))):
            return False
        game, kind, name, was = games.get(int(found[1])), found[2], found[3], json.dumps(value)
        if upgrade_pin(value, game) if kind == "pin" else upgrade_inputs(value, name, game):
            retyped[kind].append({"name": name})
        return json.dumps(value) != was

    rewrite(connection, "hazards", "setup", "{", partial(of_a_setup, "hazard"))
    for word in ("extra", "target_escape"):  # most of a long log has neither
        rewrite(connection, "log", "setup", word, partial(of_a_setup, "roll"))
    rewrite(connection, "settings", "value", "{", of_a_setting)
    places = [listed(retyped["hazard"])] if retyped["hazard"] else []
    places += [f"the pinned {listed(retyped['pin'])}"] if retyped["pin"] else []
    places += ["what is set up on a tab"] if retyped["scene"] else []
    said = "Extra damage that is named after a type, such as poison, is now of that type in"
    return [f"{said} {', and in '.join(places)}."] if places else []


def _turn_on_fliers(connection: sqlite3.Connection, parties: list[sqlite3.Row]) -> list[str]:
    rows = connection.execute("SELECT * FROM creatures WHERE instr(own, 'reduce')")
    fliers = [row for row in rows if flies(part_of(json.loads(row["own"]), "dnd5e"))]
    with_option = [each for each in parties if any(row["party"] == each["id"] and row["in_party"] for row in fliers)]
    for party in with_option:
        key = f"party/{party['id']}/scene/dnd5e"
        scene = setting(connection, key)
        store(connection, key, (scene if isinstance(scene, dict) else {}) | {"fliers": "on"})
    without = {each["id"] for each in parties} - {each["id"] for each in with_option}
    said = [f"It is on for {listed(with_option)}, where a character flies."] if with_option else []
    if monsters := [row for row in fliers if row["party"] in without]:
        said.append(f"It is off for {listed(monsters)}, who will fall the whole way until you turn it on.")
    return [" ".join(("Taking a flying speed off a 5e fall is now an option of the party.", *said))] if said else []


def _count_in_squares(connection: sqlite3.Connection, party: int) -> None:
    key = f"party/{party}/height"
    if found := _WHOLE_FEET.fullmatch(str(setting(connection, key))):
        squares, left = divmod(int(found[1].replace(",", "")), 5)
        if not left:
            store(connection, key, "1 square" if squares == 1 else f"{squares} squares")
