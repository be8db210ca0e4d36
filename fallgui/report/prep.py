"""The solver's answers as sentences, and the party's chances as a chart."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from fallgui.analysis.curve import FARTHEST, curve_of, grid
from fallgui.analysis.party_scan import anyone
from fallgui.analysis.plan_cache import PlanCache, axis_of
from fallgui.core.chart import Chart, Series, Style, Tone, reach
from fallgui.core.creatures.harm import DEAD, DOWN, HALF_HP
from fallgui.core.numbers import write_number
from fallgui.core.progress import counted
from fallgui.core.rules import System
from fallgui.core.units import Units, range_of, with_unit
from fallgui.report import words
from fallgui.report.charts import along_axis, in_units
from fallgui.systems.shared.conditions import ALWAYS_REPORTED

DANGER_COLUMNS = ("Can go down", "Likely down", "Can die")
MOST_CURVES = 8  # more creatures than this show only the curve for anyone


def suffers(system: System, result: str) -> str:
    """Returns the words for suffering a result, such as "goes down"."""
    if result == HALF_HP.name and system.sheet.pool:
        return f"loses half their {system.sheet.pool.noun}"
    known = (each.suffers for each in (*system.sheet.conditions, *ALWAYS_REPORTED) if each.name == result)
    return next(known, f"is left {result.replace('-', ' ')}")


def prep_results(system: System) -> list[str]:
    """Returns the names of the results that Prep can ask about, from the mildest to the worst."""
    half = [HALF_HP] if system.sheet.pool else []
    milder = [each for each in system.sheet.conditions if each.charted and each not in (DOWN, DEAD)]
    return [each.name for each in (*half, *milder, DOWN, DEAD)]


def height_text(system: System, height: int | None, units: Units = Units.FEET) -> str:
    """Writes one of the solver's heights. It is a threshold, so it is not rounded as an estimate would be."""
    if height is None:
        return "never"
    unit, factor = system.scale.shown(axis_of(system).unit, units)
    text = with_unit(write_number(height * Fraction(factor)), unit)
    return f"{range_of(height).title()} ({text})" if system.scale.has_ranges and 5 <= height < FARTHEST else text


def _percent(chance: float) -> str:
    return f"{write_number(100 * chance, 6)}%"


def within_sentence(system: System, result: str, limit: float, height: int | None, units: Units = Units.FEET) -> str:
    chance = f"the chance that anyone {suffers(system, result)}"
    if height is None:
        return f"T{chance[1:]} never passes {_percent(limit)}, up to {height_text(system, FARTHEST, units)}."
    if height < 0:
        return f"Even with no fall, {chance} is over {_percent(limit)}."
    stays = f"stays under {_percent(limit)}" if limit else "is 0%"
    return f"Up to {height_text(system, height, units)}, {chance} {stays}."


def reaching_sentence(system: System, result: str, least: float, height: int | None, units: Units = Units.FEET) -> str:
    chance = f"the chance that anyone {suffers(system, result)}"
    if height is None:
        return f"T{chance[1:]} never reaches {_percent(least)}, up to {height_text(system, FARTHEST, units)}."
    return f"At {height_text(system, height, units)}, {chance} first reaches {_percent(least)}."


def party_chart(system: System, party: Sequence[tuple[str, Any]], result: str, units: Units, cache: PlanCache) -> Chart:
    """Charts the party's chances of a result against height. `party` has each creature's name and inputs."""
    axis, first = axis_of(system), party[0][1]
    heights = grid(reach(float(axis.of(first)), axis.end))
    found = [curve_of(system, inputs, heights, cache) for _, inputs in counted(party)]
    some = 100 * anyone([each.chances[result] for each in found])
    series = [Series("Anyone", found[0].x, some, Style.STEPS, Tone.PLAIN, faded=found[0].faded)]
    if len(party) <= MOST_CURVES:
        for tone, ((name, _), each) in enumerate(zip(party, found, strict=True)):
            series.append(
                Series(words.isolated(name), each.x, 100 * each.chances[result], Style.STEPS, tone, faded=each.faded)
            )
    chart = along_axis(system, first, "Chance", series)
    return in_units(
        chart._replace(title=f"Who {suffers(system, result)}", y_range=(0, 100), y_unit="%"), system.scale, units
    )
