"""What stands in when a creature is put into a game that is not its own."""

from fallgui.campaign.creature import Creature
from fallgui.core.creatures.sheet import CreatureSheet
from fallgui.core.inputs import Input, Owner, SheetPart, Values
from fallgui.core.rules import System
from fallgui.systems.games import ANY_GAME, GAMES


def stand_ins(creature: Creature, home: CreatureSheet | None, system: System, values: Values) -> str:
    """Says which of a creature's figures stand in for the system's, and which are left out.

    `home` is the sheet of the creature's own game. If it is None, the creature is taken to have the usual hit points.
    """
    own, sheet, figures = home or GAMES[ANY_GAME].sheet, system.sheet, creature.all_figures
    said, mine, theirs = [], own.hit_points, sheet.hit_points
    if mine and theirs and mine.noun != theirs.noun:
        said.append(f"Its {figures[mine.name]:,} {_points(own)} stand in for {_points(sheet)}.")
    inputs = system.convert(values)
    needed = [
        each
        for name, each in system.figure_inputs(Owner.SUBJECT).items()
        if name not in own.figures
        and name not in creature.figures
        and _is_basic(each, sheet)
        and each.in_effect(inputs)
    ]
    if needed:
        listed = ", ".join(f"{each.label} {each.write(figures[each.figure])}" for each in needed)
        said.append(f"{listed} {'stands' if len(needed) == 1 else 'stand'} in.")
    if mine and not theirs:
        said.append(f"Its {_points(own)} are left out.")
    said += [f"Its {track.noun} is left out." for track in own.tracks[1:] if track not in sheet.tracks]
    return " ".join(said)


def _points(sheet: CreatureSheet) -> str:
    return sheet.pool.noun if sheet.pool else "Hit Points to mark"


def _is_basic(declared: Input, sheet: CreatureSheet) -> bool:
    """Returns whether the input is a score or a track. A creature can lack a defence, but these need a stand-in."""
    is_a_track = any(declared.figure == track.name and not track.fills for track in sheet.tracks)
    return is_a_track or declared.part is SheetPart.SCORES
