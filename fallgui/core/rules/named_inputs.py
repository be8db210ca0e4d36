"""A system's inputs by name, as forms, flags and files know them: which there are, and how they are read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from fallgui.core.creatures.creature import GameCreature
from fallgui.core.creatures.sheet import CreatureSheet
from fallgui.core.declared import Declared
from fallgui.core.errors import InputError, quoted
from fallgui.core.hazards.inputs import with_types_apart
from fallgui.core.hazards.rules import HazardRules, NoHazards
from fallgui.core.inputs import Choice, Input, ListInput, Measure, Owner, SheetPart, Values
from fallgui.core.rules.fall import NoChoices
from fallgui.core.rules.system_inputs import Asks, CreatureInputs, Target
from fallgui.core.units import GRID, Scale

if TYPE_CHECKING:  # the defaults let code for any system say plain `System`, and Python 3.11's TypeVar has none
    import typing_extensions

    S = typing_extensions.TypeVar("S", bound=Declared, default=Any)
    C = typing_extensions.TypeVar("C", bound=GameCreature, default=Any)
    Ch = typing_extensions.TypeVar("Ch", bound=Declared, default=Any)
else:
    S, C, Ch = map(TypeVar, ("S", "C", "Ch"))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class NamedInputs(Generic[S, C, Ch]):
    title: str
    scene: type[S]
    creature: type[C]  # its game's, or a subclass with what only this rule needs
    choices: type[Ch] = NoChoices  # type: ignore[assignment]
    asks: Asks = field(default_factory=dict)  # for the subject
    hits: Target | None = None
    # A house rule fills this in.
    added: Mapping[str, Input] = field(default_factory=dict)  # inputs that are new or changed, read from `given`
    # Its Game fills these in.
    hazards: HazardRules = field(default_factory=NoHazards)
    scale: Scale = GRID
    sheet: CreatureSheet = field(default_factory=CreatureSheet)

    @cached_property
    def _creatures(self) -> list[CreatureInputs]:
        """Returns the inputs of the subject, and then those of any target."""
        fields = self.sheet.fields_of(self.creature)
        subject = CreatureInputs(self.creature, fields, self.asks, None)
        subject.ask_for_hazard(self.hazards.asks)
        return [subject, CreatureInputs(self.creature, fields, self.hits.asks, self.hits)] if self.hits else [subject]

    @cached_property
    def declared(self) -> dict[str, Input]:
        """Returns every input, keyed by the name that its flag and its stored value have."""
        subject, *target = (list(each.inputs.values()) for each in self._creatures)
        pick = [self.hits.pick] if self.hits and self.hits.pick else []
        stages = self.hazards.inputs.values()
        declared: dict[str, Input] = {}
        for each in (
            *self.scene.inputs.values(),
            *self.choices.inputs.values(),
            *subject,
            *pick,
            *chain(*target),
            *stages,
        ):
            declared.setdefault(each.name, each)
        return declared | {name: replace(each, name=name) for name, each in self.added.items()}

    @cached_property
    def flags(self) -> dict[str, Input]:
        """Returns all that `read` takes: the inputs, and the shorthands that stand for some of them."""
        shorthands = {name: each.declared for one in self._creatures for name, each in one.shorthands.items()}
        return self.declared | {name: each for name, each in shorthands.items() if name not in self.declared}

    @cached_property
    def followers(self) -> list[Input]:
        """Returns the inputs that take their values from a system's scene, such as the edition."""
        return [each for each in self.declared.values() if each.follows]

    @cached_property
    def defences(self) -> list[Input]:
        """Returns the subject's inputs that protect it, which are those that its row can show."""
        own = (each for each in self.declared.values() if each.owner is Owner.SUBJECT)
        return [
            each
            for each in own
            if (each.badge or isinstance(each, ListInput)) and each.part is not SheetPart.CONDITIONS
        ]

    def input_for(self, field: str) -> Input | None:
        """Returns the input that gives that field of the subject, under whatever name it has here."""
        return self._creatures[0].inputs.get(field)

    def figure_inputs(self, owner: Owner) -> dict[str, Input]:
        """Returns the inputs that come from that creature's sheet, keyed by the name of the figure."""
        return {each.figure: each for each in self.declared.values() if each.figure and each.owner is owner}

    @cached_property
    def _defaults(self) -> dict[str, Any]:
        return {name: each.default for name, each in self.declared.items()}

    @cached_property
    def _worked_on(self) -> list[Input]:
        """Returns the few inputs that need more than copying, since every step of a slider goes through them."""
        every = self.declared.values()
        return [each for each in every if each.derive or isinstance(each, Measure) or getattr(each, "presets", None)]

    def complete(self, given: Values) -> dict[str, Any]:
        """Returns a value for every input: the one given, or else a chosen preset's, or else its default."""
        values = dict(self._defaults)
        for each in self._worked_on:
            if isinstance(each, Choice):
                values |= each.presets.get(given.get(each.name, each.default), {})
        values |= {each.name: each.derive(given) for each in self._worked_on if each.derive and each.name not in given}
        values |= (
            given if given.keys() <= values.keys() else {name: given[name] for name in given.keys() & values.keys()}
        )
        return values

    def read(self, texts: Mapping[str, str], over: Values | None = None) -> dict[str, Any]:
        """Reads typed inputs and shorthands, and returns the values of the inputs, keyed by name.

        `over` has the inputs that a creature has already, which a shorthand such as `fire_resistant` adds to.
        """
        texts = with_types_apart(texts, self.hazards.types) if self.hazards.inputs else texts
        known = self.declared if texts.keys() <= self.declared.keys() else self.flags
        read = {name: known[name].read(text, self.scale) for name, text in texts.items()}
        values = {name: value for name, value in read.items() if name in self.declared}
        if shorthands := {name: value for name, value in read.items() if name not in values}:
            for creature in self._creatures:
                values |= creature.expand(shorthands, values, over or {})
        return values

    def recall(self, texts: Mapping[str, str]) -> dict[str, Any]:
        """Reads stored inputs and returns the values of those that still fit, keyed by name.

        One may no longer fit because a house rule can be edited. Whoever uses the rest must show the GM `misfit`.
        """
        fitting = {name: text for name, text in texts.items() if name in self.declared or name in self.flags}
        try:
            return self.read(fitting)
        except InputError as error:
            return (
                self.recall({name: text for name, text in fitting.items() if name != error.name})
                if error.name in fitting
                else {}
            )

    def misfit(self, texts: Mapping[str, str]) -> str:
        """Returns a sentence that names the stored inputs that no longer fit, or "" if they all do."""
        fitting = self.recall(texts)
        unfit = [
            f"{self.declared[name].label} {quoted(text)}"
            for name, text in texts.items()
            if name in self.declared and name not in fitting
        ]
        return f"{self.title} no longer has {' or '.join(unfit)}." if unfit else ""

    def write(self, values: Values) -> dict[str, str]:
        """Returns text that reads back as these values, keyed by name."""
        return {name: self.declared[name].write(value) for name, value in values.items()}

    @cached_property
    def _bounded(self) -> list[tuple[Input, Input]]:
        """Returns the input of each creature's every track that has a maximum, with the input of that."""
        creatures = map(self.figure_inputs, (Owner.SUBJECT, Owner.TARGET))
        pairs = [(each.get(track.name), each.get(str(track.most))) for each in creatures for track in self.sheet.tracks]
        return [(now, most) for now, most in pairs if now and most]

    def _refuse_overfull(self, values: Values) -> None:
        for now, most in self._bounded:
            if values[now.name] > (limit := values[most.name]):
                raise InputError(f"{now.label} may not exceed {most.label}, which is {limit:,}.", now.name)
