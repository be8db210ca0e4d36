"""A tab's charts, in the GM's units, and any chart as CSV."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from fallgui.analysis.curve import Curve, curve_of, curves, grid
from fallgui.analysis.plan_cache import PlanCache, axis_of
from fallgui.core.chart import Chart, Series, Style, Tone, reach
from fallgui.core.creatures.harm import DOWN
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice import Chances
from fallgui.core.errors import InputError
from fallgui.core.numbers import write_exactly
from fallgui.core.odds.results import Odds, by_level
from fallgui.core.rules import AnyFall, System
from fallgui.core.units import Scale, Units
from fallgui.storage.csv_files import csv_prose, csv_table

MOST_BARS = 150
# Each curve's colour, and whether it is dashed. Any more would be a tangle.
_CHANCE_STYLES = (
    *((Tone.DOWN, False), (Tone.DEAD, True)),
    *((Tone.DAMAGE, False), (Tone.SECOND, True), (Tone.SECOND, False), (Tone.DAMAGE, True)),
)


def in_units(chart: Chart, scale: Scale, units: Units) -> Chart:
    (x_unit, across), (y_unit, up) = scale.shown(chart.x_unit, units), scale.shown(chart.y_unit, units)
    if across == up == 1:
        return chart._replace(x_unit=x_unit, y_unit=y_unit)
    return chart._replace(
        series=tuple(series._replace(x=series.x * across, y=series.y * up) for series in chart.series),
        x_range=(chart.x_range[0] * across, chart.x_range[1] * across),
        x_unit=x_unit,
        y_unit=y_unit,
        marker=None if chart.marker is None else chart.marker * across,
    )


def tab_charts(
    system: System, inputs: AnyFall, names: Mapping[str, str], units: Units, cache: PlanCache
) -> dict[str, Callable[[], Chart]]:
    """Returns a function that makes each of a tab's charts, keyed by a short name, with the main chart first.

    `names` holds each victim's name, keyed by its role.
    """
    ready = {each.title: partial(in_units, each, system.scale, units) for each in system.charts(inputs)}

    def converted(make: Callable[[], Chart]) -> Chart:
        return in_units(make(), system.scale, units)

    return {
        **ready,
        **{name: partial(converted, make) for name, make in _odds_charts(system, inputs, names, cache).items()},
    }


def _odds_charts(
    system: System, inputs: AnyFall, names: Mapping[str, str], cache: PlanCache
) -> dict[str, Callable[[], Chart]]:
    if (axis := system.axis) is None:
        return {}
    xs, victims = grid(reach(float(axis.of(inputs)), axis.end), axis.log_from), system.victims_of(inputs)

    def damage() -> Chart:
        chart = damage_chart(system, inputs, curves(system, inputs, xs, cache), names)
        return _with_marks(chart, system, inputs, cache) if axis.marks else chart

    def totals(title: str, role: str) -> Chart:
        odds = system.odds(inputs)[role]
        if victims[role].creature.levels:
            return levels_chart(title, odds, victims[role])
        return distribution_chart(title, odds.damage.chances, odds.down_by_total, _tone(system, role))

    charts: dict[str, Callable[[], Chart]] = {f"By {axis.label.lower()}": damage}
    for role, victim in victims.items():
        name = f"{role.capitalize()}'s damage" if len(victims) > 1 else "This fall" if system.falls else "This hit"
        title = f"Damage to {names[role]}" if len(victims) > 1 else name
        if victim.creature.levels or np.count_nonzero(system.damage(inputs, role).chances) > 1:  # one bar says nothing
            charts[name] = partial(totals, title, role)
    return charts | {"Chances": lambda: chance_chart(system, inputs, curves(system, inputs, xs, cache), names)}


def _tone(system: System, role: str) -> Tone:
    return Tone.DAMAGE if role == system.subject else Tone.SECOND


def along_axis(system: System, inputs: AnyFall, what: str, series: list[Series]) -> Chart:
    axis = axis_of(system)
    return Chart(
        f"{what} against {axis.label.lower()}",
        axis.label,
        what,
        tuple(series),
        (float(series[0].x[0]), float(series[0].x[-1])),
        x_unit=axis.unit,
        log_x=bool(axis.log_from),
        marker=float(axis.of(inputs)),
        drags=axis.name,
    )


def damage_chart(system: System, inputs: AnyFall, found: Mapping[str, Curve], names: Mapping[str, str]) -> Chart:
    series = []
    for role, each in found.items():
        band = None if np.array_equal(each.low, each.high, equal_nan=True) else (each.low, each.high)
        name = names[role] if len(found) > 1 else "Average" if band else "Damage"
        series.append(Series(name, each.x, each.mean, Style.STEPS, _tone(system, role), band, each.faded))
    points, said = inputs.faller.endures()
    lines = {height: label for label, height in inputs.faller.thresholds().items()}
    if points > 0:
        lines[points] = f"{names[system.subject]}: {said}" + (f" ({lines[points]})" if points in lines else "")
    levels = tuple((label, float(height)) for height, label in lines.items())
    return along_axis(system, inputs, "Damage", series)._replace(levels=levels)


def _with_marks(damage: Chart, system: System, inputs: AnyFall, cache: PlanCache) -> Chart:
    labels, xs = zip(*sorted(axis_of(system).marks, key=lambda mark: mark[1]), strict=True)
    marked = curve_of(system, inputs, xs, cache)
    points = Series("", marked.x, marked.mean, Style.POINTS, Tone.PLAIN, labels=labels)
    return damage._replace(series=(*damage.series, points))


def chance_chart(system: System, inputs: AnyFall, found: Mapping[str, Curve], names: Mapping[str, str]) -> Chart:
    charted = [each.name for each in system.sheet.conditions if each.charted]  # down and dead come first
    series = []
    for role, each in found.items():
        is_target = role != system.subject
        for result, (tone, dashed) in zip(charted, _CHANCE_STYLES, strict=False):
            name = f"{names[role]} {result}" if is_target else system.sheet.label(result)
            percent = 100 * each.chances[result]
            if result == DOWN.name or percent.any():
                series.append(
                    Series(name, each.x, percent, Style.STEPS, tone, faded=each.faded, dashed=dashed or is_target)
                )
    return along_axis(system, inputs, "Chance", series)._replace(title="Chances", y_range=(0, 100), y_unit="%")


def distribution_chart(title: str, chances: Chances, down: Chances, tone: Tone) -> Chart:
    """Charts the chance of each total, and colours the part that drops the victim. Wide ranges are grouped."""
    visible = np.flatnonzero(chances > 1e-6 * chances.max())
    low, high = int(visible[0]), int(visible[-1]) + 1
    width = math.ceil((high - low) / MOST_BARS)
    starts = np.arange(low, high, width)
    x = starts.astype(np.float64) + (width - 1) / 2
    both = (100 * np.add.reduceat(part[:high], starts) for part in (chances, down))
    series = (
        Series("Chance", x, next(both), Style.BARS, tone),
        Series("Goes down", x, next(both), Style.BARS, Tone.DOWN),
    )
    margin = max(width, 3 - (high - low) / 2)
    return Chart(title, "Damage", "Chance", series, (max(low - margin, -1), high - 1 + margin), y_unit="%")


def levels_chart(title: str, odds: Odds, victim: Victim) -> Chart:
    """Charts the chance of each level of harm, such as 2 wounds, and colours the part that drops the victim."""
    creature, (every, down) = victim.creature, by_level(odds.damage, victim)
    x = np.arange(len(creature.levels), dtype=np.float64)
    series = (
        Series("Chance", x, 100 * every, Style.BARS, Tone.DAMAGE),
        Series("Goes down", x, 100 * down, Style.BARS, Tone.DOWN),
    )
    return Chart(
        f"{title}, in {creature.levels_of}",
        creature.levels_of,
        "Chance",
        series,
        (-0.5, len(x) - 0.5),
        y_unit="%",
        x_names=creature.levels,
    )


def dragged_to(system: System, inputs: AnyFall, chart: Chart, x: float, units: Units) -> Any:
    """Returns the value of the chart's input that puts its marker at x, or None if that is past its limits."""
    declared = system.declared[chart.drags]
    if system.axis and system.axis.setting:
        _, factor = system.scale.shown(system.axis.unit, units)
        text = str(round(system.axis.setting(inputs, round(x / factor))))
    else:
        amount = Fraction(f"{x:.2g}") if chart.log_x else round(x)
        text = f"{write_exactly(amount)} {chart.x_unit}"
    try:
        return declared.read(text, system.scale)
    except InputError:
        return None


def as_csv(chart: Chart) -> str:
    """Returns the chart as CSV, with a row for each x and a column for each series."""
    columns: list[tuple[str, dict[float, Any]]] = []
    for series in chart.series:
        xs = np.round(series.x, 6).tolist()
        name = f"{series.name} ({chart.y_unit})" if chart.y_unit else series.name
        if series.labels:
            columns.append(("Label", dict(zip(xs, map(csv_prose, series.labels), strict=True))))
        lines = [(name or chart.y_label, series.y)]
        if series.band:
            lines += [(f"{series.name} 5%", series.band[0]), (f"{series.name} 95%", series.band[1])]
        for title, line in lines:
            columns.append((title, {x: _number(y) for x, y in zip(xs, line.tolist(), strict=True) if y == y}))
    across = f"{chart.x_label} ({chart.x_unit})" if chart.x_unit else chart.x_label
    header = [across, *(csv_prose(title) for title, _ in columns)]
    places = sorted({x for _, cells in columns for x in cells})
    firsts = chart.x_names or map(_number, places)
    rows = ([first, *(cells.get(x, "") for _, cells in columns)] for first, x in zip(firsts, places, strict=True))
    return csv_table([header, *rows])


def _number(value: float) -> float:
    """Rounds a value to twelve significant digits, and returns an int if it is then whole."""
    rounded = float(f"{value:.12g}")
    return int(rounded) if rounded.is_integer() else rounded
