"""Prep's answers: the heights that meet the GM's two questions, and each creature's danger heights."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fallgui.analysis.plan_cache import PlanCache, axis_of
from fallgui.analysis.solver import danger, highest_within, lowest_reaching, mappable
from fallgui.core.errors import InputError
from fallgui.core.progress import counted
from fallgui.core.rules import AnyFall, System
from fallgui.core.units import Quantity, Units
from fallgui.report.prep import height_text, reaching_sentence, within_sentence
from fallgui.report.tracks import tracks_text


class Asked(NamedTuple):
    system: System
    party: Sequence[tuple[str, Any]]  # each one's name and inputs
    result: str
    at_most: float
    at_least: float
    units: Units


class DangerRow(NamedTuple):
    cells: tuple[str, ...]
    order: tuple[Any, ...]  # what each cell sorts by
    problem: str = ""


class Solved(NamedTuple):
    """Prep's answers. Each question has a sentence, and a height near its answer that suits a map."""

    at_most: tuple[str, Quantity | None]
    at_least: tuple[str, Quantity | None]
    rows: list[DangerRow]


def solved(asked: Asked, cache: PlanCache) -> Solved:
    rows = [_row(asked, name, inputs, cache) for name, inputs in counted(asked.party)]
    return Solved(_answer(asked, cache, is_least=False), _answer(asked, cache, is_least=True), rows)


def _answer(asked: Asked, cache: PlanCache, *, is_least: bool) -> tuple[str, Quantity | None]:
    system, party, result = asked.system, [inputs for _, inputs in asked.party], asked.result
    solve, say, chance = (
        (lowest_reaching, reaching_sentence, asked.at_least)
        if is_least
        else (highest_within, within_sentence, asked.at_most)
    )
    try:
        height = solve(system, party, result, chance, cache)
    except InputError as error:
        return str(error), None
    sentence, unit = say(system, result, chance, height, asked.units), axis_of(system).unit
    if height is None or height < 0:
        return sentence, None
    rounded, seen = (
        mappable(system, party, result, height, chance if is_least else None, cache),
        system.scale.seen_unit(unit, asked.units),
    )
    return sentence, Quantity(system.scale.convert(Quantity(rounded, unit), seen), seen)


def _row(asked: Asked, name: str, inputs: AnyFall, cache: PlanCache) -> DangerRow:
    system = asked.system
    figures = system.sheet.health_of(inputs.faller)
    cells, order = (name, tracks_text(system.sheet, figures)), (name.casefold(), figures[system.sheet.tracks[0].name])
    try:
        heights = danger(system, inputs, cache)
    except InputError as error:
        return DangerRow((*cells, "?", "?", "?"), (*order, 0, 0, 0), str(error))
    texts = (height_text(system, height, asked.units) for height in heights)
    return DangerRow((*cells, *texts), (*order, *(float("inf") if height is None else height for height in heights)))
