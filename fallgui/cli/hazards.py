"""`fallgui hazards`"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from fallgui.cli.flags import Output, add_system, find_system, refuse_flags
from fallgui.core.units import GRID, Units
from fallgui.report.answer import scene_line
from fallgui.systems.games import GAMES
from fallgui.systems.shared import inputs as shared


def add_arguments(parser: ArgumentParser) -> None:
    add_system(parser, nargs="?")
    parser.add_argument("--level", default="1", metavar="N", help="the level to scale them to [1]")


def run(options: Namespace, flags: list[str]) -> Output:
    refuse_flags(flags)
    level = replace(shared.LEVEL, name="level").read(options.level, GRID)
    systems = [find_system(options.system)] if options.system else [game.systems[0] for game in GAMES.values()]
    lines, data = [], []
    for system in systems:
        for each in system.hazards.library:
            inputs = each.at_level(level)
            lines.append(
                f"{system.id:6} {each.id:18} {each.name}: {scene_line(system, system.read(inputs), Units.FEET)}"
            )
            data.append({"system": system.id, "id": each.id, "name": each.name, "inputs": inputs})
    return Output("\n".join(lines) or f"{systems[0].title} has no library of hazards.", data)
