"""Several systems asked about the same fall."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from fallgui.analysis.curve import curve_of, grid
from fallgui.analysis.plan_cache import PlanCache, axis_of
from fallgui.core.chart import Line, Series, Style
from fallgui.core.inputs import Values
from fallgui.core.progress import counted
from fallgui.core.rules import System
from fallgui.core.units import Quantity


class Measured(StrEnum):
    """What a comparison plots."""

    DAMAGE = "damage"
    SHARE = "share"
    DOWN = "down"
    DEAD = "dead"

    def suits(self, system: System) -> bool:
        """Returns whether this can be plotted for the system. A game without HP has no share of them to lose."""
        return self is not Measured.SHARE or system.sheet.pool is not None


class Contender(NamedTuple):
    """A falling system with its settings, under the name that its curve carries."""

    name: str
    system: System
    values: Values
    tone: int = 0  # picks its colour and line style
    pinned: bool = False
    misfit: str = ""  # why its stored settings no longer fit its rule, if they do not
    stand_ins: str = ""  # what takes the place of the figures that the creature's own game lacks

    def at(self, height: Quantity) -> dict[str, Any]:
        return {**self.values, axis_of(self.system).name: height}


def compared(
    contenders: Sequence[Contender], measured: Measured, end: Quantity, cache: PlanCache, log: bool = False
) -> list[Series]:
    """Returns a series for each contender that `measured` suits, from 0 to `end` in the unit of `end`.

    Each system converts that unit its own way.
    """
    return [
        _series(contender, measured, end, cache, log)
        for contender in counted(contenders)
        if measured.suits(contender.system)
    ]


def _series(contender: Contender, measured: Measured, end: Quantity, cache: PlanCache, log: bool) -> Series:
    system = contender.system
    inputs = system.prepare(contender.values)
    own_end = system.scale.convert(end, axis_of(system).unit)
    found = curve_of(system, inputs, grid(int(np.ceil(float(own_end))), int(log)), cache)
    band: tuple[Line, Line] | None = None
    if measured in (Measured.DOWN, Measured.DEAD):
        y = 100 * found.chances[measured]
    else:
        factor = 1.0
        if measured is Measured.SHARE and (pool := system.sheet.pool):
            factor = 100 / pool.maximum(system.sheet.health_of(inputs.faller))
        y, band = factor * found.mean, (factor * found.low, factor * found.high)
    x = found.x * float(end.amount / own_end)
    return Series(contender.name, x, y, Style.STEPS, contender.tone, band, found.faded)
