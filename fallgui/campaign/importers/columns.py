"""What the headings of a spreadsheet mean."""

import re
from typing import Any

from fallgui.core.inputs import Input, Owner, Switch
from fallgui.core.system import System
from fallgui.systems import hit_points
from fallgui.systems.games import FIGURES, SYSTEMS

BUILT_IN = {system.id: system for system in SYSTEMS}
TICKED = Switch("Falls with group", True, help="Whether it falls with the group.")
# Every imported creature has these, under plain headings.
USUAL_FIGURES = {each.figure: FIGURES[each.figure] for each in hit_points.D20_FIGURES}

# By meaning, without case, spaces or punctuation.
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


def _plain(heading: str) -> str:
    return re.sub(r"[\s_.:()-]", "", heading.lower())


_OTHER_FIGURES = {
    _plain(heading): name
    for name, each in FIGURES.items()
    if name not in USUAL_FIGURES
    for heading in (name, each.label)
}


def meaning(heading: str, *, any_figure: bool = False) -> str:
    """The name of a figure, or "name" or "ticked", or `system.input` for an own input, or "" for a column to ignore.

    Only with `any_figure` does a plain heading name another game's figure. Beside HP, Wounds is likely to be notes.
    """
    system_id, _, name = heading.strip().lower().rpartition(".")
    if system_id in BUILT_IN or system_id.startswith("house:"):
        name = name.replace("-", "_")
        declared = BUILT_IN[system_id].declared.get(name) if system_id in BUILT_IN else None
        if declared and declared.figure and declared.figure not in USUAL_FIGURES:
            return declared.figure
        return f"{system_id}.{name}"
    return _FIELDS.get(_plain(heading)) or (_OTHER_FIGURES.get(_plain(heading), "") if any_figure else "")


def heading_of(figure: str) -> str:
    """One that means that figure in any file."""
    if figure in USUAL_FIGURES:
        return FIGURES[figure].label
    inputs = ((system, system.figure_inputs(Owner.SUBJECT).get(figure)) for system in SYSTEMS)
    return next((f"{system.id}.{declared.name}" for system, declared in inputs if declared), figure)


def own_inputs(system: System[Any]) -> dict[str, Input]:
    """The inputs that a column can name with the system's id: all of a creature's but the usual figures."""
    personal = {name: each for name, each in system.declared.items() if not each.is_common}
    return {name: each for name, each in personal.items() if each.figure not in USUAL_FIGURES}
