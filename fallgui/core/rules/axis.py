"""What a system's curve runs against: height, speed or energy."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from fallgui.core.inputs import varied
from fallgui.core.numbers import Exact

Inputs = TypeVar("Inputs")


class Axis(NamedTuple):
    """What a system's curve runs against."""

    name: str  # the input that moves along it
    label: str
    unit: str
    end: int  # where the chart stops, unless the input is past it
    step: Exact = 10  # the rule's own step, for a printed table
    log_from: int = 0  # if not 0, the axis is logarithmic and starts here
    # For an axis that is not itself an input: where the inputs lie on it, and the input's value at a point.
    position: Callable[[Any], Exact] | None = None
    setting: Callable[[Any, Exact], Exact] | None = None
    marks: tuple[tuple[str, int], ...] = ()
    tabled: bool = False  # the rule's own lookups give every roll along it, so a cheat sheet adds only the odds
    assumes: Mapping[str, Any] = {}  # inputs that a cheat sheet takes as given, such as that an attack has hit
    # A column for a table whose checks are one creature's: its heading, and its cell from the inputs.
    for_anyone: tuple[str, Callable[[Any], str]] | None = None

    def of(self, inputs: Any) -> Exact:
        value: Exact = self.position(inputs) if self.position else getattr(inputs, self.name)
        return value

    def at(self, inputs: Inputs, x: Exact) -> Inputs:
        return varied(inputs, self.name, self.setting(inputs, x) if self.setting else x)


def by_height(step: Exact = 10, unit: str = "ft", end: int = 0) -> Axis:
    return Axis("height", "Height", unit, end or (300 if unit == "ft" else 100), step)
