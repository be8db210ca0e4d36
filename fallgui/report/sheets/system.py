"""One system's sheet: enough to run it with real dice."""

import math

import numpy as np

from fallgui.analysis.curve import curves, grid
from fallgui.analysis.plan_cache import PlanCache, axis_of
from fallgui.core.chart import Chart, Tone
from fallgui.core.inputs import Owner, Switch, Values
from fallgui.core.rules import AnyFall, System
from fallgui.core.units import Quantity, Units
from fallgui.report import words
from fallgui.report.answer import settings
from fallgui.report.charts import chance_chart, damage_chart, in_units
from fallgui.report.sheets.bands import Rows
from fallgui.report.sheets.blocks import Grid, Passage, Sheet
from fallgui.report.sheets.lookup import axis_grid, own_grid
from fallgui.report.tracks import state_text

USUAL_ROWS = Rows()


def system_sheet(
    system: System, values: Values, units: Units = Units.FEET, rows: Rows = USUAL_ROWS, faller: str = ""
) -> Sheet:
    asked, values = values, {**values, **(system.axis.assumes if system.axis else {})}
    inputs, notes = system.prepare(values), system.notes
    lookups = (system.printed or system.lookups)(inputs)
    grids = [own_grid(lookup, system.scale, units) for lookup in lookups if lookup.rows]
    if system.axis:
        along, end = axis_grid(system, inputs, units, rows)
        grids = [each for each in grids if not _repeats(each, along)]
        grids = [*(each._replace(on_card=True) for each in grids), along] if system.axis.tabled else [along, *grids]
        charts = _charts(system, inputs, end)
    else:
        grids[:1] = [each._replace(on_card=True) for each in grids[:1]]
        charts = [each for each in system.charts(inputs) if each.is_printed]
    passages = (
        Passage("Procedure", notes.rule, numbered=True, strong=notes.differences),
        Passage("Modifiers", (*notes.modifiers, *hazard_procedure(system, inputs))),
    )
    small_print = (
        ("Units", conversion(system, units)),
        ("Rulings", " ".join(notes.rulings)),
        ("Source", notes.credit),
    )
    return Sheet(
        titled(system.title, faller if system.deals_damage else ""),
        f"Cheat sheet · {system.game}",
        tuple(each for each in passages if each.lines),
        tuple(grids),
        tuple(for_paper(in_units(chart, system.scale, units)) for chart in charts),
        " · ".join(settings_used(system, values, units)),
        tuple(each for each in small_print if each[1]),
        _departures(system, asked, units),
    )


def hazard_procedure(system: System, inputs: AnyFall) -> tuple[str, ...]:
    """Returns the lines that say how to run the scene's stages. There are none for a plain fall."""
    lines = [f"{line.title}: {line.sentence}" for line in inputs.stage_lines()]
    return (*lines, *system.hazards.notes) if lines else ()


def titled(title: str, faller: str) -> str:
    return f"{title} for {words.isolated(faller)}" if faller else title


def _departures(system: System, values: Values, units: Units) -> str:
    """Describes whatever makes the tables differ from the plain rule's, which must not be left to the small print."""
    off_axis = {name: value for name, value in values.items() if not (system.axis and system.axis.name == name)}
    return " · ".join(settings(system, off_axis, lambda each: each.is_setting or each.owner is Owner.TARGET, units))


def _repeats(own: Grid, along: Grid) -> bool:
    """Returns whether one of the rule's own tables only lists dice that the look-up table has anyway."""
    dice = {row[1] for row in along.rows}
    return len(own.header) == 2 and len(own.rows) > 2 and all(row[1] in dice for row in own.rows)


def for_paper(chart: Chart) -> Chart:
    """Returns the chart as it is printed.

    It loses the marker and level, which belong to one fall on the screen, and has dashes in place of a second colour.
    """
    series = tuple(each._replace(dashed=each.dashed or each.tone in (Tone.SECOND, Tone.DEAD)) for each in chart.series)
    # On the last tick, a long unit would crowd out the others.
    if len(chart.x_unit) > 2 and chart.title.endswith(chart.x_label.lower()):
        chart = chart._replace(title=f"{chart.title} ({chart.x_unit})", x_unit="")
    return chart._replace(series=series, marker=None, levels=())


def _charts(system: System, inputs: AnyFall, last_row: float) -> list[Chart]:
    axis = axis_of(system)
    last_row = max(last_row * 1.04, 10, 10 * axis.log_from)
    round_step = 10 ** int(math.log10(last_row)) // 2
    xs = grid(round_step * math.ceil(last_row / round_step), axis.log_from)
    found, role = curves(system, inputs, xs, PlanCache()), system.subject
    names = {role: role.capitalize() for role in found}
    whose = f"{names[role]} down or" if len(found) > 1 else "Down or"
    if all(np.array_equal(curve.mean, found[role].mean, equal_nan=True) for curve in found.values()):
        found = {role: found[role]}  # one line would hide the other
    damage = damage_chart(system, inputs, found, names)
    creature = system.victims_of(inputs)[role].creature
    chances = chance_chart(system, inputs, {role: found[role]}, names)
    if not chances.series[0].y.any():  # no height puts it down
        return [damage]
    title = f"{whose} dead, from {state_text(system.sheet, system.sheet.health_of(creature))}"
    down_and_dead = tuple(each for each in chances.series if each.tone in (Tone.DOWN, Tone.DEAD))
    return [damage, chances._replace(title=title, series=down_and_dead)]


def settings_used(system: System, values: Values, units: Units) -> list[str]:
    """Describes every input that the numbers rest on, even at its default, since a reader cannot look it up."""
    inputs, complete = system.convert(values), system.complete(values)
    said = []
    for name, each in system.declared.items():
        value = complete[name]
        on_axis = each.is_height or (system.axis and system.axis.name == name)
        idle = value == each.default and (each.variant or _is_off(value) or isinstance(each, Switch))
        if on_axis or each.is_stage or not each.in_effect(inputs) or (idle and value is not True):
            continue
        said.append(words.labelled(each, value, system.scale, units))
    return said


def _is_off(value: object) -> bool:
    return value is None or (isinstance(value, Quantity) and not value.amount)


def conversion(system: System, units: Units) -> str:
    """Returns a line such as "10 ft counts as 3 m." for a sheet in metres, or "" if none is needed.

    The sheet needs it because the procedure is in the game's own unit.
    """
    if units is Units.FEET:
        return ""
    own = "yd" if any(getattr(each, "unit", "").startswith("yd") for each in system.declared.values()) else "ft"
    if system.axis and "/" not in system.axis.unit:
        own = system.axis.unit
    if own == "m":
        return ""
    amount = 10 if own == "ft" else 1
    return f"{amount} {own} counts as {words.measure(amount, own, system.scale, units)}."
