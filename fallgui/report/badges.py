"""The short labels on a creature's row: what has happened to it, what protects it, and what it will do."""

from enum import Enum, auto
from typing import Any, NamedTuple

from fallgui.campaign.carried import carried, carried_input
from fallgui.campaign.creature import Creature
from fallgui.core.creatures.harm import DEAD
from fallgui.core.creatures.sheet import CreatureSheet
from fallgui.core.inputs import Input, SheetPart, Switch
from fallgui.core.rules import System
from fallgui.core.units import Units
from fallgui.report import words
from fallgui.report.tracks import condition_text


class BadgeKind(Enum):
    DEAD = auto()
    DOWN = auto()  # in the game's own word for that
    STANDING = auto()  # follows from its tracks, as Bloodied does
    CONDITION = auto()
    CHOICE = auto()
    DEFENCE = auto()
    SWITCHED_ON = auto()  # a defence that comes and goes, such as rage
    SWITCHED_OFF = auto()


class Badge(NamedTuple):
    text: str
    kind: BadgeKind
    name: str = ""  # of the figure, or of the choice's input


def badges_of(creature: Creature, system: System, home: CreatureSheet) -> list[Badge]:
    """Returns a creature's badges under the system in play.

    They include the conditions of `home`, which is the sheet of the party's own game.
    """
    if not creature.alive:
        return [Badge("Dead", BadgeKind.DEAD, DEAD.name)]
    figures, sheet = creature.all_figures, system.sheet
    down = "" if sheet.tracks[0].share_left(figures) else "Down"
    standing = sheet.creature_with(figures).standing()
    found = [Badge(down if standing is None else standing, BadgeKind.DOWN if down else BadgeKind.STANDING)]
    for name, declared in {name: each.figures[name] for each in (home, sheet) for name in each.lasting}.items():
        if figures[name]:
            found.append(Badge(condition_text(declared, figures[name]), BadgeKind.CONDITION, name))
    for name, value in carried(creature.figures).items():
        found.append(Badge(condition_text(carried_input(name, counted=True), value), BadgeKind.CONDITION, name))
    for name, value in creature.choices_in(system).items():
        if value != (declared := system.declared[name]).default:
            found.append(Badge(words.labelled(declared, value, system.scale, Units.FEET), BadgeKind.CHOICE, name))
    for name, declared in sheet.figures.items():
        if declared.badge and name in creature.figures and name not in sheet.lasting:
            found.append(_defence(declared, figures[name]))
    for name, value in creature.own_in(system).items():
        if (declared := system.declared[name]).is_own:
            found.append(_defence(declared, value))
    return [each for each in found if each.text]


def _defence(declared: Input, value: Any) -> Badge:
    if declared.badge and isinstance(declared, Switch) and declared.part is SheetPart.DEFENCES:
        return Badge(declared.badge(value), BadgeKind.SWITCHED_ON if value else BadgeKind.SWITCHED_OFF, declared.name)
    return Badge(declared.badge(value) if declared.badge and value != declared.default else "", BadgeKind.DEFENCE)
