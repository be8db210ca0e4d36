"""Format 7, for creatures: what house rules kept for them goes on their sheets, and each game gets its own Someone."""

import json
import sqlite3
from copy import deepcopy
from typing import Any

from fallgui.storage.migrations.editing import listed, part_of, setting, store
from fallgui.storage.migrations.format_7_inputs import is_house_rule, whole

_MOST_EXHAUSTION = 5
_CONDITIONS = {f"carries: {name}": f"dnd5e:{name}" for name in ("exhaustion", "poisoned", "restrained")}
# A house rule had an input of its own for each save that no sheet had. This is the ability that each was for.
ABILITY_OF = {
    f"bonus_{word}": words[0]
    for words in (("str", "strength"), ("int", "intelligence"), ("wis", "wisdom", "will"), ("cha", "charisma"))
    for word in words
}
_WITH_WILL = ("dnd35", "pf2e", "starfinder", "")
_WITH_USUAL_HP = ("dnd5e", "dnd35", "pf2e", "swade", "any", "dnd4e", "starfinder", "house")
_WITH_OWN_HP = (
    *("old-school", "gurps", "ose", "bfrpg", "shadowdark", "adnd2e", "osric"),
    *("dragonbane", "draw-steel", "coc7", "daggerheart"),
)
_GAME_OF = dict.fromkeys(("phb", "gygax", "mentzer", "parker", "huish", "authentic"), "old-school")
_GAME_OF |= dict.fromkeys(("gurps-object", "gurps-collision", "gurps-time"), "gurps")


def upgrade_creatures(connection: sqlite3.Connection, games: dict[int, Any]) -> list[str]:
    affected, lowered = [], []
    for row in connection.execute("SELECT * FROM creatures").fetchall():
        figures, own, imported = (json.loads(row[name]) for name in ("figures", "own", "imported"))
        if not isinstance(figures, dict):
            continue
        was, game = dict(figures), games.get(row["party"])
        if game in ("dnd5e", ""):
            lowered += [row] if _take_over_conditions(figures) else []
            affected += [row] if any(name in figures for name in _CONDITIONS.values()) else []
            _take_over_conditions(imported)  # or the next import would take them for the GM's own changes
        _take_over_saves(figures, own, game)
        values = json.dumps(figures, sort_keys=True), json.dumps(imported, sort_keys=True)
        if figures != was or imported != json.loads(row["imported"]):
            connection.execute("UPDATE creatures SET figures = ?, imported = ? WHERE id = ?", (*values, row["id"]))
    said = [f"Exhaustion, Poisoned and Restrained are now 5e's own, and count in the rolls of {listed(affected)}."]
    if lowered:
        names = ", ".join(str(row["name"]) for row in lowered)  # all of them, since one more level kills each
        said.append(f"A sixth level of Exhaustion is death, so it has been lowered to 5 for {names}.")
    return [" ".join(said)] if affected else []


def _take_over_conditions(figures: Any) -> bool:
    """Turns carried conditions into 5e's own, and returns whether it had to lower Exhaustion."""
    counts: dict[str, int] = {}
    for name in list(figures) if isinstance(figures, dict) else ():
        if figure := _CONDITIONS.get(name.lower()):
            count = figures.pop(name)
            if isinstance(count, int) and count > 0:
                counts[figure] = counts.get(figure, 0) + count
    for figure, count in counts.items():
        figures[figure] = min(count, _MOST_EXHAUSTION) if figure == "dnd5e:exhaustion" else True
    return counts.get("dnd5e:exhaustion", 0) > _MOST_EXHAUSTION


def _take_over_saves(figures: dict[str, Any], own: Any, game: Any) -> None:
    """Copies each bonus to the save that the sheet now has. The input stays, for a rule whose base still lacks it."""
    for system, inputs in own.items() if isinstance(own, dict) else ():
        for name, ability in ABILITY_OF.items() if is_house_rule(system) else ():
            if (bonus := whole(part_of(inputs, name))) is None:
                continue
            if game in ("dnd5e", ""):
                figures.setdefault(f"dnd5e:{ability}_save", bonus)
            if game in _WITH_WILL and ability == "wis":
                figures.setdefault("will", bonus)


def copy_someone(connection: sqlite3.Connection, games: dict[int, Any]) -> None:
    """Gives every game a copy. One that has its own usual HP takes the stored HP only if a party is playing it."""
    someone = setting(connection, "someone")
    connection.execute("DELETE FROM settings WHERE key = 'someone'")
    if not isinstance(someone, dict):
        return
    played = set(games.values())
    for party in (id for id, game in games.items() if not game):
        systems = (str(setting(connection, f"party/{party}/{key}")) for key in ("system", "tab"))
        played |= {_GAME_OF.get(system, system) for system in systems}
    for game in (*_WITH_USUAL_HP, *_WITH_OWN_HP):
        its = deepcopy(someone)
        if isinstance(figures := its.get("figures"), dict):
            _take_over_saves(figures, its.get("own"), game)
            for name in ("hp", "max_hp", "temp_hp") if game in _WITH_OWN_HP and game not in played else ():
                figures.pop(name, None)
        store(connection, f"someone/{game}", its)
