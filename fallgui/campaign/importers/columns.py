"""What the headings of a spreadsheet mean."""

import re
from typing import Any

from fallgui.campaign.carried import CARRIES
from fallgui.campaign.creature import legible
from fallgui.core.harm import DEAD
from fallgui.core.inputs import Input, Owner, Switch
from fallgui.core.system import System
from fallgui.systems import hit_points
from fallgui.systems.games import FIGURES, GAMES, SYSTEMS

BUILT_IN = {system.id: system for system in SYSTEMS}
TICKED = Switch("Falls with group", True, help="Whether it falls with the group.")
AS_MONSTER = Switch("Listed as monster", False, help="Whether it is among the monsters, and not in the party.")
# A header needs one of these, such as Max HP or Toughness.
MAIN_FIGURES = {"hp", *(game.sheet.main_figure.name for game in GAMES)}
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
    "as_monster": ("listedasmonster",),
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings}


def _plain(heading: str) -> str:
    return re.sub(r"[\s_.:()-]", "", heading.lower())


_OTHER_FIGURES = {
    _plain(heading): name
    for game in GAMES
    if not game.sheet.pool
    for name, each in game.sheet.figures.items()
    if name not in USUAL_FIGURES and name != DEAD.name
    for heading in (name, each.label)
}


WITHOUT_HP = set(_OTHER_FIGURES.values())  # the figures of the games that have none


def meaning(heading: str, *, any_figure: bool = False) -> str:
    """The name of a figure, or of a field such as "name", or `system.input`, or "" for a column to ignore.

    Only with `any_figure` does a plain heading name a figure of a game without HP.
    Beside HP, Wounds is likely to be notes.
    """
    if heading.strip().lower().startswith(CARRIES.lower()):
        return CARRIES + " ".join(legible(heading).split()[1:])
    system_id, _, name = heading.strip().lower().rpartition(".")
    if system_id in BUILT_IN or system_id.startswith("house:"):
        name = name.replace("-", "_")
        figure = _figure_named(BUILT_IN[system_id], name) if system_id in BUILT_IN else ""
        return figure or f"{system_id}.{name}"
    return _FIELDS.get(_plain(heading)) or (_OTHER_FIGURES.get(_plain(heading), "") if any_figure else "")


def _figure_named(system: System[Any], name: str) -> str:
    """The figure of its game that `system.name` gives. A setting, such as a monk level, is read as an input."""
    declared = system.declared.get(name)
    if declared and (declared.is_setting or declared.owner is Owner.TARGET):
        return ""
    figure = declared.figure if declared else name if name in system.sheet.figures else name.replace("_", "-")
    return figure if figure in system.sheet.figures and figure not in USUAL_FIGURES else ""


def heading_of(figure: str) -> str:
    """One that means that figure in any file."""
    if figure in USUAL_FIGURES:
        return FIGURES[figure].label
    return next((f"{system.id}.{figure}" for system in SYSTEMS if figure in system.sheet.figures), figure)


def own_inputs(system: System[Any]) -> dict[str, Input]:
    """The inputs that a column can name with the system's id: all that a creature keeps, but the usual figures."""
    return {
        name: each
        for name, each in system.declared.items()
        if each.owner is not Owner.SCENE and each.figure not in USUAL_FIGURES and (not each.link or each.link.write)
    }
