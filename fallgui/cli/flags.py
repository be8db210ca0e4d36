"""A system's flags, which come from its declared inputs."""

import os
from argparse import ArgumentParser
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from fallgui.core.errors import InputError, quoted
from fallgui.core.hazards.stages import Published
from fallgui.core.inputs import Input, ListInput, Names, Switch, Words
from fallgui.core.numbers import read_number
from fallgui.core.rules import System
from fallgui.systems.games import SYSTEMS
from fallgui.systems.shared import hit_points
from fallgui.systems.shared import inputs as shared

# Every system accepts these, and ignores the ones that its rule has no use for.
SHARED: dict[str, Input] = {
    "height": shared.HEIGHT,
    **{each.figure: replace(each, name=each.figure) for each in hit_points.D20_FIGURES},
    **{
        f"target_{each.figure}": replace(each, name=f"target_{each.figure}", label=f"Target's {each.label}")
        for each in hit_points.inputs()
    },
}


HAZARD = Words("Hazard", "", name="hazard", help="")


class Output(NamedTuple):
    text: str
    data: Any


def add_system(parser: ArgumentParser, nargs: str | None = None) -> None:
    help = "an id from `fallgui systems`, or a house rule's file; its own flags follow it"
    parser.add_argument("system", metavar="SYSTEM", nargs=nargs, help=help)


def find_system(name: str) -> System:
    if system := SYSTEMS.get(name.lower()):
        return system
    path = Path(name)
    if path.suffix.lower() == ".toml" or os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for a long name
        # Loaded only here, so that every other command starts sooner.
        from fallgui.campaign.rule_files.library import id_of
        from fallgui.campaign.rule_files.reading import read_rule
        from fallgui.systems.house.system import as_system

        return as_system(read_rule(path), id_of(path))
    raise InputError(f"SYSTEM is a house rule's file or one of {', '.join(SYSTEMS)}, not {quoted(name)}.", "system")


def read_flags(system: System, flags: list[str], level: int = 1) -> dict[str, Any]:
    """Returns the values that the flags give, keyed by input name.

    `level` scales a library hazard, unless a flag gives a level.
    """
    given = flag_texts(system, flags)
    hazard = _published(system, given)
    level = shared.LEVEL.read(given["level"], system.scale) if "level" in given else level
    preset = system.read(hazard.at_level(level)) if hazard else {}
    values = preset | system.read({name: text for name, text in given.items() if name in system.flags})
    _refuse_misspelt(system, values)
    return values


def _refuse_misspelt(system: System, values: Mapping[str, Any]) -> None:
    """A list takes the name of any condition, so a slip such as `--advantage dexx` would quietly do nothing."""
    for name, value in values.items():
        if isinstance(declared := system.declared[name], Names):
            for entry in sorted(set(declared.entries(value)) - declared.known):
                near = get_close_matches(entry, declared.known, 1, 0.8)
                if near and entry not in system.results(system.convert(values)):
                    raise InputError(f"Nothing here is called {quoted(entry)}. Is it {near[0]}?", name)


def hazard_named(system: System, flags: list[str]) -> Published | None:
    return _published(system, flag_texts(system, flags))


def _published(system: System, given: Mapping[str, str]) -> Published | None:
    if HAZARD.name not in given:
        return None
    library = {each.id: each for each in system.hazards.library}
    if not library:
        raise InputError(f"{system.id} has no library of hazards. `fallgui hazards` lists those that do.", HAZARD.name)
    if (id := given[HAZARD.name].strip().lower()) not in library:
        raise InputError(f"{system.id} has {', '.join(library)}, and not {quoted(id)}.", HAZARD.name)
    return library[id]


def flag_texts(system: System, flags: list[str]) -> dict[str, str]:
    """Returns each flag's text, keyed by its name. Those that the system has no use for are checked here."""
    known = {f"--{each.flag}": each for each in (HAZARD, *(SHARED | system.flags).values())}
    switched_off = {f"--no-{each.flag}": f"{flag}=off" for flag, each in known.items() if isinstance(each, Switch)}
    given, tokens = dict[str, str](), iter(flags)
    for token in tokens:
        flag, equals, text = switched_off.get(token, token).partition("=")
        if flag not in known:
            own = " ".join(
                f"--{each.flag}" for each in system.declared.values() if not (each.of_hazard or each.variant)
            )
            near = "".join(f" Is it {each}?" for each in get_close_matches(flag, known, 1, 0.8))
            raise InputError(
                f"{system.id} does not take {quoted(flag)}.{near} It takes {own}, and more that --help lists."
            )
        declared = known[flag]
        if not equals:
            text = "on" if isinstance(declared, Switch) else next(tokens, "--")
        if not equals and text.startswith("--"):
            raise InputError(f"{declared.label} takes {declared.accepts}, and none was given.", declared.name)
        if declared.name not in system.flags:
            declared.read(text, system.scale)
        adds_to_a_list = isinstance(declared, ListInput) and declared.name in given
        given[declared.name] = f"{given[declared.name]},{text}" if adds_to_a_list else text
    return given


def read_chance(text: str, name: str) -> float:
    """Reads a chance such as `17%`, `0.17` or `1/6`. `name` is the flag that a refusal names."""
    above, slash, below = text.strip().removesuffix("%").partition("/")
    number, whole = read_number(above), read_number(below) if slash else 100 if "%" in text else 1
    if number is None or not whole or not 0 <= number <= whole or (slash and "%" in text):
        raise InputError(f"A chance is from 0% to 100%, or from 0 to 1 without the sign, not {quoted(text)}.", name)
    return float(number / whole)


def refuse_flags(flags: list[str], why: str = "This command takes no such argument") -> None:
    if flags:
        raise InputError(f"{why}: {quoted(flags[0])}.")


def flags_help(name: str) -> str:
    try:
        system = find_system(name)
    except InputError:
        return ""
    lines = [f"\nflags of {system.id}:"]
    for each in system.declared.values():
        takes = "" if isinstance(each, Switch) else f" Takes {each.accepts}. [{each.write(each.default)}]"
        if each.default is True:
            takes = f" --no-{each.flag} turns it off."
        lines.append(f"  --{each.flag:15} {each.help}{takes}")
    if shorthands := [f"--{each.flag}" for name, each in system.flags.items() if name not in system.declared]:
        lines.append(f"  These also set a creature's figures: {' '.join(shorthands)}")
    if library := system.hazards.library:
        lines.append(f"  --{HAZARD.flag:16}A published hazard: {', '.join(each.id for each in library)}.")
    return "\n".join(lines)
