"""A distance taken off a fall, for every falling rule that has none of its own."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fallgui.core.inputs import Owner
from fallgui.core.rules.fall import AnyFall
from fallgui.core.rules.system import System
from fallgui.core.units import Quantity

REDUCE = "reduce"
_READS_THE_HEIGHT = ("plan", "answer", "caveat", "lookups")


def with_reduction(system: System, keeper: str) -> System:
    """Returns the system with that input. A creature keeps it for `keeper`, so that it serves its whole game."""
    if not system.falls or REDUCE in system.creature.inputs:
        return system
    height = system.scene.inputs["height"]
    declared = replace(
        height,
        label="Distance off",
        default=Quantity(0, height.default.unit),
        owner=Owner.SUBJECT,
        kept_by=keeper,
        of_the_place=False,
        variant=True,
        badge=lambda length: f"Falls {length} less",
        help="A distance taken off the fall, as for a monk by a wall, a short Feather Fall or a flier.",
    )
    parts = {name: _shortened(getattr(system, name)) for name in _READS_THE_HEIGHT}
    return replace(system, added={**system.added, REDUCE: declared}, **parts)


def _shortened(part: Callable[[AnyFall], Any]) -> Any:
    def of_the_rest(fall: AnyFall) -> Any:
        less = fall.given[REDUCE]
        return part(fall.in_scene(height=max(fall.scene.height - less, 0)) if less else fall)

    return of_the_rest
