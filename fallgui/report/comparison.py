"""The comparison's chart and table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fallgui.analysis.comparison import Contender, Measured, compared
from fallgui.analysis.plan_cache import PlanCache
from fallgui.core.chart import Chart, Series, Tone, round_above
from fallgui.core.units import Quantity
from fallgui.report import words
from fallgui.report.answer import headline

MEASURED = {
    Measured.DAMAGE: "Average damage",
    Measured.SHARE: "Damage as a share of full health",
    Measured.DOWN: "Chance of going down",
    Measured.DEAD: "Chance of dying",
}
MOST_NAMED = 8  # curves; any more are drawn faintly behind them
COLUMNS = ("Dice", "Average", "Range", "Down", "Dead")


class Standing(NamedTuple):
    """One contender at one height: the text of each of COLUMNS, and the number that it sorts by."""

    cells: tuple[str, ...]
    order: tuple[float, ...]
    caveat: str = ""


def comparison_chart(
    contenders: Sequence[Contender], measured: Measured, end: Quantity, cache: PlanCache, log: bool = False
) -> Chart:
    series = compared(contenders, measured, end, cache, log)
    return Chart(
        f"{MEASURED[measured]} against height",
        "Height",
        MEASURED[measured],
        tuple(series),
        (int(log), float(end.amount)),
        (0, 100) if measured in (Measured.DOWN, Measured.DEAD) else (0, _ceiling(series)),
        x_unit=end.unit,
        y_unit="" if measured is Measured.DAMAGE else "%",
        log_x=log,
    )


def untangled(chart: Chart) -> tuple[Chart, list[int]]:
    """Merges curves that coincide, and lets only the first few keep a colour.

    Returns the new chart, and the place that each original curve has in it.
    """
    alike: dict[bytes, list[Series]] = {}
    keys = [np.round((each.x, each.y), 6).tobytes() for each in chart.series]
    for key, each in zip(keys, chart.series, strict=True):
        alike.setdefault(key, []).append(each)
    series = [
        first._replace(
            name=f"{first.name} and {len(others)} more"
            if len(others) > 1
            else ", ".join(each.name for each in (first, *others)),
            tone=place if place < MOST_NAMED else Tone.BACKGROUND,
        )
        for place, (first, *others) in enumerate(alike.values())
    ]
    return chart._replace(series=tuple(series)), [list(alike).index(key) for key in keys]


def _ceiling(series: Sequence[Series]) -> float:
    """Returns the top of the y axis.

    Among many curves, one that is far above the rest is left to run off the chart, so that it does not flatten them.
    """
    tops = sorted(float(np.fmax.reduce(each.y, initial=0)) for each in series) or [0]
    return round_above(1.02 * (tops[-2] if len(tops) > 3 and tops[-1] > 2 * tops[-2] else tops[-1]) or 10)


def standing(contender: Contender, height: Quantity) -> Standing:
    system = contender.system
    inputs = system.prepare(contender.at(height))
    answer = system.answer(inputs)
    odds = system.subjects_odds(inputs)
    damage, down, dead = odds.damage, odds.chances["down"], odds.chances["dead"]
    cells = (
        headline(system, answer),
        words.average(damage.mean),
        words.range_of_damage(damage),
        words.chance(down),
        words.chance(dead),
    )
    return Standing(cells, (answer.dice.number, damage.mean, damage.most, down, dead), system.caveat(inputs))
