"""`fallgui odds`"""

from argparse import ArgumentParser, Namespace
from typing import Any

from fallgui.cli.flags import Output, add_system, find_system, read_flags
from fallgui.core.odds.results import level_chances
from fallgui.core.rules import Answer
from fallgui.report.answer import as_text, summarise
from fallgui.systems.shared.conditions import ALWAYS_REPORTED


def add_arguments(parser: ArgumentParser) -> None:
    add_system(parser)


def answer_data(answer: Answer) -> dict[str, Any]:
    facts = {fact.key: str(fact.dice) if fact.dice else fact.value for fact in answer.facts}
    facts |= {f"exact_{fact.key}": fact.exact for fact in answer.facts if fact.exact is not None}
    return {"dice": str(answer.dice) if answer.dice.pools else "0", "facts": facts}


def run(options: Namespace, flags: list[str]) -> Output:
    system = find_system(options.system)
    values = read_flags(system, flags)
    inputs, summary = system.prepare(values), summarise(system, values)
    struck = system.victims_of(inputs)
    victims = {
        role: {
            "mean": round(damage.mean, 12),
            "min": damage.least,
            "max": damage.most,
            "p5": damage.band[0],
            "p95": damage.band[1],
            "nonlethal": round(damage.nonlethal, 12),
            "chances": {each.name: 0.0 for each in ALWAYS_REPORTED} | chances,
            **({"levels": levels} if (levels := level_chances(damage, struck[role])) else {}),
        }
        for role, (damage, chances, _) in system.odds(inputs).items()
    }
    remarks = [line for line in (*summary.remarks, summary.caveat) if line]
    data = answer_data(system.answer(inputs)) | {"victims": victims, "remarks": remarks}
    return Output(as_text(system, summary), data)
