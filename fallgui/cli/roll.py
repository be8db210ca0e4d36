"""`fallgui roll`"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from fallgui.cli.flags import Output, add_system, find_system, read_flags
from fallgui.cli.odds import answer_data
from fallgui.core.creatures.effects import Gain
from fallgui.core.dice import VERDICTS, Script, by_chance
from fallgui.core.errors import InputError, quoted
from fallgui.report.answer import as_text, summarise
from fallgui.report.working import fact_lines, injury_text, step_text


def add_arguments(parser: ArgumentParser) -> None:
    add_system(parser)
    dice = parser.add_mutually_exclusive_group()
    dice.add_argument("--seed", type=_seed, metavar="N", help="a whole number; the same seed gives the same roll")
    dice.add_argument(
        "--rolls",
        metavar="3,2,66,1",
        help="what your own dice show, in the rule's order; pass or fail stands for a check's",
    )


def _seed(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ArgumentTypeError(f"takes a whole number, not {quoted(text)}") from None


def _script(text: str) -> Script:
    try:
        return Script(each if each in VERDICTS else int(each) for each in text.lower().replace(",", " ").split())
    except ValueError:
        raise InputError(
            f"Rolls are whole numbers, or pass or fail, with commas between, not {quoted(text)}.", "rolls"
        ) from None


def _gain_data(gain: Gain) -> dict[str, Any]:
    return {"name": gain.name, "count": gain.amount, "pick": gain.pick or None}


def run(options: Namespace, flags: list[str]) -> Output:
    system = find_system(options.system)
    values = read_flags(system, flags)
    inputs = system.prepare(values)
    script = None if options.rolls is None else _script(options.rolls)
    roll = system.roll(inputs, script or by_chance(options.seed), script.verdict if script else None)
    if script and script.unused:
        raise InputError(f"The rule has no use for the rolls from {script.unused[0]} on. Leave them out.", "rolls")
    victims = {
        role: {
            "damage": injury.damage,
            "nonlethal": injury.nonlethal,
            **{name: value for name, value in injury.after.items() if name not in system.sheet.lasting},
            "conditions": system.sheet.in_order(injury.conditions),
            **({"gains": [_gain_data(each) for each in injury.gains]} if system.effects else {}),
        }
        for role, injury in roll.injuries.items()
    }
    working = [step_text(step) for step in roll.steps]
    results = [f"{role.capitalize()}: {injury_text(system.sheet, injury)}" for role, injury in roll.injuries.items()]
    results += fact_lines(roll, system.scale)
    text = "\n".join(line for line in (*working, *results, system.caveat(inputs)) if line)
    data = answer_data(system.answer(inputs))
    data["facts"] |= {fact.key: fact.value for fact in roll.facts}
    data |= {"victims": victims, "steps": working}
    return Output(text if roll.injuries else as_text(system, summarise(system, values)), data)
