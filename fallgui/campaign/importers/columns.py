"""What the headings of a spreadsheet mean."""

import re
from typing import Any

from fallgui.core.inputs import Input, Owner, Switch
from fallgui.core.system import System
from fallgui.systems.games import SYSTEMS

BUILT_IN = {system.id: system for system in SYSTEMS}
TICKED = Switch("Falls with group", True, help="Whether it falls with the group.")

# By Creature field, without case, spaces or punctuation.
_HEADINGS = {
    "name": ("name", "character", "charactername", "creature"),
    "hp": ("hp", "currenthp", "hpcurrent", "health", "currenthealth", "hitpoints", "currenthitpoints"),
    "max_hp": ("maxhp", "hpmax", "maximumhp", "maxhealth", "maxhitpoints", "hitpointmaximum"),
    "temp_hp": ("temphp", "hptemp", "temporaryhp", "temporaryhitpoints"),
    "dex": ("dex", "dexterity", "dx"),
    "con": ("con", "constitution"),
    "level": ("level", "lvl"),
    "size": ("size",),
    "ticked": ("fallswithgroup",),
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings}


def meaning(heading: str) -> str:
    """A Creature field, or `system.input` for one of its own inputs, or "" for a column to ignore."""
    heading = heading.strip().lower()
    system_id, _, name = heading.rpartition(".")
    if system_id in BUILT_IN or system_id.startswith("house:"):
        return f"{system_id}.{name.replace('-', '_')}"
    return _FIELDS.get(re.sub(r"[\s_.:()-]", "", heading), "")


def own_inputs(system: System[Any]) -> dict[str, Input]:
    """The inputs that a creature remembers for itself, apart from its sheet."""
    scene = (Owner.HEIGHT, Owner.SCENE)
    return {name: each for name, each in system.declared.items() if each.owner not in scene and not each.stat}
