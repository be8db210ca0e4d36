"""Format 7, for the inputs that a scene, a hazard, a pin or a logged roll's set-up has stored."""

import re
from typing import Any

from fallgui.storage.migrations.editing import part_of

EXTRAS = ("extra", "extra2", "extra3")
_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
# By the id of a system, which is also its game's.
_OWN_TYPES = {
    "dnd35": ("electricity", "sonic"),
    "starfinder": ("electricity", "sonic"),
    "pf2e": ("electricity", "sonic", "mental", "spirit", "vitality", "void"),
}
# Each was the one that the rule read, and is now a shorthand that gives way to the two skills.
_SKILLS_OF = {"check": ("athletics", "acrobatics"), "target_escape": ("target_athletics", "target_acrobatics")}
# Each now sets a score, and a pin's curve takes its scores from the faller.
_MARGINS = ("dx_bonus", "ht_bonus", "dex_bonus", "con_bonus")


def is_house_rule(system: Any) -> bool:
    return str(system).startswith("house:")


def flies(inputs: Any) -> bool:
    speed = part_of(inputs, "reduce")
    return isinstance(speed, str) and bool(re.search("[1-9]", speed))


def whole(text: Any) -> int | None:
    found = re.fullmatch(r"[-+]?[0-9]{1,4}", str(text).replace("−", "-"))
    return int(found[0]) if found else None


def upgrade_inputs(inputs: Any, system: Any, game: Any, unset: tuple[str | None, ...] = (None,)) -> bool:
    """Upgrades the inputs in place, and returns whether any damage is now of another type.

    `game` is the party's, and `unset` are the stored types that nobody chose.
    """
    if not isinstance(inputs, dict):
        return False
    keep_answers(inputs, system)
    types, retyped = (*_TYPES, *_OWN_TYPES.get(str(game if is_house_rule(system) else system), ())), False
    for extra in EXTRAS:
        name, was = str(inputs.get(f"{extra}_name")).strip().lower(), inputs.get(f"{extra}_type")
        if name in types and was in ("other", *unset):
            inputs[f"{extra}_type"] = name
            retyped |= inputs.get(extra, "none") != "none" and name != (was or "piercing")
    return retyped


def upgrade_pin(pin: Any, game: Any) -> bool:
    """Does the same for a pin, which has every input of its day, even those at their defaults."""
    inputs, system = part_of(pin, "inputs"), part_of(pin, "system")
    if not isinstance(inputs, dict):
        return False
    keep_flying(inputs, system)
    for name in _MARGINS:
        inputs.pop(name, None)
    return upgrade_inputs(inputs, system, game, unset=(None, "piercing"))


def keep_flying(inputs: dict[str, Any], system: Any) -> None:
    if flies(inputs) and (system == "dnd5e" or is_house_rule(system)):  # a rule on another base ignores it
        inputs["fliers"] = "on"


def keep_answers(inputs: dict[str, Any], system: Any) -> None:
    """Spells out what the inputs used to mean, where they would now be read otherwise."""
    for shorthand, skills in _SKILLS_OF.items():
        if (bonus := whole(inputs.get(shorthand))) is not None:
            each = [whole(inputs.get(skill, bonus)) or 0 for skill in skills]
            inputs |= dict.fromkeys(skills, inputs[shorthand]) if max(each) != bonus else {}
    for extra in EXTRAS:
        if system == "bfrpg" and f"{extra}_dc" in inputs:  # the default has become Death Ray
            inputs.setdefault(f"{extra}_save", "Petrification")
