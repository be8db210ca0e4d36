"""A tab's charts as figures, in the GM's units, and any figure as CSV."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from fallgui.analysis.curve import Curve, curves, grid
from fallgui.analysis.plan_cache import axis_of
from fallgui.core.distribution import Chances
from fallgui.core.errors import InputError
from fallgui.core.figure import Figure, Series, Style, Tone, reach
from fallgui.core.numbers import write_exactly
from fallgui.core.system import System
from fallgui.core.units import Scale, Units
from fallgui.report import words
from fallgui.storage.csv_files import csv_prose, csv_table

MOST_BARS = 150


def in_units(figure: Figure, scale: Scale, units: Units) -> Figure:
    (x_unit, across), (y_unit, up) = scale.shown(figure.x_unit, units), scale.shown(figure.y_unit, units)
    if across == up == 1:
        return figure._replace(x_unit=x_unit, y_unit=y_unit)
    return figure._replace(
        series=tuple(series._replace(x=series.x * across, y=series.y * up) for series in figure.series),
        x_range=(figure.x_range[0] * across, figure.x_range[1] * across),
        x_unit=x_unit,
        y_unit=y_unit,
        marker=None if figure.marker is None else figure.marker * across,
    )


def tab_figures(system: System[Any], inputs: Any, names: Mapping[str, str], units: Units) -> list[Figure]:
    """The main chart first. `names` are the victims' own, by role."""
    figures = list(system.figures(inputs))
    if system.axis:
        axis = system.axis
        end = reach(float(axis.of(inputs)), axis.end)
        found = curves(system, inputs, grid(end, axis.log_from))
        figures += [damage_figure(system, inputs, found, names)]
        for tone, (role, odds) in zip((Tone.DAMAGE, Tone.SECOND), system.odds(inputs).items(), strict=False):
            title = f"Damage to {names[role]}" if len(found) > 1 else "This fall" if system.falls else "This hit"
            figures.append(distribution_figure(title, odds.damage.chances, odds.down_by_total, tone))
        figures.append(chance_figure(system, inputs, found, names))
    return [in_units(figure, system.scale, units) for figure in figures]


def along_axis(system: System[Any], inputs: Any, what: str, series: list[Series]) -> Figure:
    axis = axis_of(system)
    return Figure(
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


def damage_figure(system: System[Any], inputs: Any, found: Mapping[str, Curve], names: Mapping[str, str]) -> Figure:
    series = [
        Series(names[role] if len(found) > 1 else "Average", c.x, c.mean, Style.STEPS, tone, (c.low, c.high), c.faded)
        for tone, (role, c) in zip((Tone.DAMAGE, Tone.SECOND), found.items(), strict=False)
    ]
    if marks := axis_of(system).marks:
        labels, xs = zip(*sorted(marks, key=lambda mark: mark[1]), strict=True)
        marked = next(iter(curves(system, inputs, xs).values()))
        series.append(Series("", marked.x, marked.mean, Style.POINTS, Tone.PLAIN, labels=labels))
    role, victim = next(iter(system.victims(inputs).items()))
    hp = victim.hit(0).body.hp + victim.body.temp_hp
    level = (f"{names[role]}: {hp:,} HP", float(hp)) if hp > 0 else None
    return along_axis(system, inputs, "Damage", series)._replace(level=level)


def chance_figure(system: System[Any], inputs: Any, found: Mapping[str, Curve], names: Mapping[str, str]) -> Figure:
    series = []
    for second, (role, curve) in enumerate(found.items()):
        for result, tone in (("down", Tone.DOWN), ("dead", Tone.DEAD)):
            name = f"{names[role]} {result}" if second else words.result_name(result)
            percent = 100 * curve.chances[result]
            series.append(Series(name, curve.x, percent, Style.STEPS, tone, faded=curve.faded, dashed=bool(second)))
    return along_axis(system, inputs, "Chance", series)._replace(title="Chances", y_range=(0, 100), y_unit="%")


def distribution_figure(title: str, chances: Chances, down: Chances, tone: Tone) -> Figure:
    """The chance of each total, with the part that drops the victim coloured. Wide ranges are grouped."""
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
    return Figure(title, "Damage", "Chance", series, (max(low - margin, -1), high - 1 + margin), y_unit="%")


def dragged_to(system: System[Any], inputs: Any, figure: Figure, x: float, units: Units) -> Any:
    """The value of the figure's input that puts its marker at x, or None if that is past its limits."""
    declared = system.declared[figure.drags]
    if system.axis and system.axis.setting:
        _, factor = system.scale.shown(system.axis.unit, units)
        text = str(round(system.axis.setting(inputs, round(x / factor))))
    else:
        amount = Fraction(f"{x:.2g}") if figure.log_x else round(x)
        text = f"{write_exactly(amount)} {figure.x_unit}"
    try:
        return declared.read(text, system.scale)
    except InputError:
        return None


def as_csv(figure: Figure) -> str:
    """One row for each x, and a column for each series."""
    columns: list[tuple[str, dict[float, Any]]] = []
    for series in figure.series:
        xs = np.round(series.x, 6).tolist()
        name = f"{series.name} ({figure.y_unit})" if figure.y_unit else series.name
        if series.labels:
            columns.append(("Label", dict(zip(xs, map(csv_prose, series.labels), strict=True))))
        lines = [(name or figure.y_label, series.y)]
        if series.band:
            lines += [(f"{series.name} 5%", series.band[0]), (f"{series.name} 95%", series.band[1])]
        for title, line in lines:
            columns.append((title, {x: _number(y) for x, y in zip(xs, line.tolist(), strict=True) if y == y}))
    across = f"{figure.x_label} ({figure.x_unit})" if figure.x_unit else figure.x_label
    header = [across, *(csv_prose(title) for title, _ in columns)]
    places = sorted({x for _, cells in columns for x in cells})
    return csv_table([header, *([_number(x), *(cells.get(x, "") for _, cells in columns)] for x in places)])


def _number(value: float) -> float:
    """To twelve figures, and with no decimals if it is whole."""
    rounded = float(f"{value:.12g}")
    return int(rounded) if rounded.is_integer() else rounded
