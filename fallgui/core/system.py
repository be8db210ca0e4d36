"""A rule system: its inputs, its rule, and what it says about itself."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from typing import Any, Generic, NamedTuple, TypeVar

from fallgui.core.dice_sources import DiceSource
from fallgui.core.dice_table import DiceTable, Victim
from fallgui.core.errors import InputError, quoted
from fallgui.core.figure import Figure
from fallgui.core.inputs import Choice, Input, Owner, Values
from fallgui.core.notes import Answer, Fact, Lookup, Notes
from fallgui.core.numbers import Exact
from fallgui.core.odds import Odds, odds
from fallgui.core.outcome import Outcome
from fallgui.core.rolling import Roll, roll
from fallgui.core.units import GRID, Scale

Inputs = TypeVar("Inputs")


def varied(inputs: Inputs, name: str, value: object) -> Inputs:
    """`dataclasses.replace` at a tenth of the cost, which a curve pays at every point."""
    copy = object.__new__(type(inputs))
    state = vars(copy)
    state.update(vars(inputs))
    state[name] = value
    return copy


class Axis(NamedTuple):
    """What a system's curve runs against."""

    name: str  # the input that moves along it
    label: str
    unit: str
    end: int  # where the chart stops, unless the input is past it
    step: Exact = 10  # the rule's own step, for a printed table
    cap: Exact | None = None  # where damage stops rising
    log_from: int = 0  # if not 0, the axis is logarithmic and starts here
    # For an axis that is not itself an input: where the inputs lie on it, and the input's value at a point.
    position: Callable[[Any], Exact] | None = None
    setting: Callable[[Any, Exact], Exact] | None = None
    marks: tuple[tuple[str, int], ...] = ()
    tabled: bool = False  # the rule's own lookups give every roll along it, so a cheat sheet adds only the odds

    def of(self, inputs: Any) -> Exact:
        value: Exact = self.position(inputs) if self.position else getattr(inputs, self.name)
        return value

    def at(self, inputs: Inputs, x: Exact) -> Inputs:
        return varied(inputs, self.name, self.setting(inputs, x) if self.setting else x)


def by_height(step: Exact = 10, cap: Exact | None = None, unit: str = "ft") -> Axis:
    return Axis("height", "Height", unit, 100 if unit == "yd" else 300, step, cap)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class System(Generic[Inputs]):
    id: str
    title: str
    tab: str  # a short name
    game: str
    inputs: type[Inputs]  # a frozen dataclass of declared fields
    notes: Notes
    answer: Callable[[Inputs], Answer]
    # The rule. `plan` does the look-ups and `resolve` rolls; a system that deals no damage has neither.
    plan: Callable[[Inputs], Hashable] = lambda inputs: None
    resolve: Callable[[Any, DiceTable], Outcome] = lambda plan, table: {}
    victims: Callable[[Inputs], Mapping[str, Victim]] = lambda inputs: {}
    on_a_hit: Callable[[Inputs], tuple[Fact, ...]] = lambda inputs: ()  # what a roll shows beside the damage
    axis: Axis | None = None
    scale: Scale = GRID
    refuse: Callable[[Inputs], None] = lambda inputs: None  # raises for inputs that do not go together
    caveat: Callable[[Inputs], str] = lambda inputs: ""  # why a result rests on more than the source gives
    figures: Callable[[Inputs], tuple[Figure, ...]] = lambda inputs: ()
    lookups: Callable[[Inputs], tuple[Lookup, ...]] = lambda inputs: ()
    # The tables to print beside a cheat sheet's own table along the axis, where they are not `lookups`.
    printed: Callable[[Inputs], tuple[Lookup, ...]] | None = None

    @cached_property
    def declared(self) -> dict[str, Input]:
        kind: Any = self.inputs
        return {field.name: replace(field.metadata["input"], name=field.name) for field in fields(kind)}

    @property
    def falls(self) -> bool:
        """Whether it gives damage by height."""
        return self.axis is not None and self.declared[self.axis.name].owner is Owner.HEIGHT

    def complete(self, given: Values) -> dict[str, Any]:
        """A value for every input: the one given, or else a chosen preset's, or else its default."""
        preset: dict[str, Any] = {}
        for name, declared in self.declared.items():
            if isinstance(declared, Choice):
                preset |= declared.presets.get(given.get(name, declared.default), {})
        values = {}
        for name, declared in self.declared.items():
            if name in given:
                values[name] = given[name]
            else:
                values[name] = declared.derive(given) if declared.derive else preset.get(name, declared.default)
        return values

    def read(self, texts: Mapping[str, str]) -> dict[str, Any]:
        """The values of typed inputs, by name."""
        return {name: self.declared[name].read(text, self.scale) for name, text in texts.items()}

    def recall(self, texts: Mapping[str, str]) -> dict[str, Any]:
        """The values of stored inputs. A house rule can be edited, so one may no longer fit.

        That one is left out, and whoever uses the rest must show the GM `misfit`.
        """
        values = {}
        for name in texts.keys() & self.declared.keys():
            with suppress(InputError):
                values[name] = self.declared[name].read(texts[name], self.scale)
        return values

    def misfit(self, texts: Mapping[str, str]) -> str:
        """A sentence that names the stored inputs that no longer fit, if there are any."""
        fitting = self.recall(texts)
        unfit = [
            f"{each.label} {quoted(texts[name])}"
            for name, each in self.declared.items()
            if name in texts and name not in fitting
        ]
        return f"{self.title} no longer has {' or '.join(unfit)}." if unfit else ""

    def write(self, values: Values) -> dict[str, str]:
        """Text that reads back as these values."""
        return {name: self.declared[name].write(value) for name, value in values.items()}

    def convert(self, given: Values) -> Inputs:
        """The inputs as the rule sees them, whether or not they go together."""
        values = self.complete(given)
        return self.inputs(**{name: each.convert(values[name], self.scale) for name, each in self.declared.items()})

    def prepare(self, given: Values) -> Inputs:
        """The inputs as the rule sees them. Raises InputError if they do not go together."""
        inputs = self.convert(given)
        sheet = {(each.owner, each.stat): each for each in self.declared.values() if each.stat}
        for owner in (Owner.FIRST, Owner.SECOND):
            hp, most = sheet.get((owner, "hp")), sheet.get((owner, "max_hp"))
            if hp and most and getattr(inputs, hp.name) > (limit := getattr(inputs, most.name)):
                raise InputError(f"{hp.label} may not exceed {most.label}, which is {limit:,}.", hp.name)
        self.refuse(inputs)
        return inputs

    def given(self, **texts: object) -> Inputs:
        """Inputs from text, as on the command line: `given(height="9 m", dex=14, jump="on")`."""
        return self.prepare(self.read({name: str(text) for name, text in texts.items()}))

    def odds(self, inputs: Inputs) -> dict[str, Odds]:
        with self._blaming_axis():
            return odds(self.resolve, self.plan(inputs), self.victims(inputs))

    def roll(self, inputs: Inputs, source: DiceSource) -> Roll:
        with self._blaming_axis():
            return roll(partial(self.resolve, self.plan(inputs)), self.victims(inputs), source, self.on_a_hit(inputs))

    @contextmanager
    def _blaming_axis(self) -> Iterator[None]:
        """Dice past their limit know no input to name, so name the one that the dice grow with."""
        try:
            yield
        except InputError as error:
            if self.axis and not error.name:
                error.name = self.axis.name
            raise
