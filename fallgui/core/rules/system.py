"""A rule system: its inputs, its rule, and what it says about itself."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from fallgui.core.chart import Chart
from fallgui.core.creatures.effects import Effect
from fallgui.core.creatures.harm import FALLER, NO_HARM, Outcome, check_outcome
from fallgui.core.creatures.sheet import CreatureSheet
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.rolling import Rolling
from fallgui.core.dice.sources import DiceSource
from fallgui.core.dice.steps import Steps
from fallgui.core.dice.table import DiceTable
from fallgui.core.errors import InputError, RuleError, quoted
from fallgui.core.hazards.stages import NO_STAGES, StageRules, Stages
from fallgui.core.inputs import Choice, Input, Measure, Owner, Values, fields_of, filled, without
from fallgui.core.odds.damage import Damage, damages_of
from fallgui.core.odds.results import Odds, odds_of
from fallgui.core.odds.stages import after_stages
from fallgui.core.rules.axis import Axis
from fallgui.core.rules.injury import Roll, injure
from fallgui.core.rules.notes import Answer, Descent, Fact, Lookup, Notes
from fallgui.core.units import GRID, Scale

if TYPE_CHECKING:  # so that code for any system can say plain `System`, which Python 3.11's own TypeVar cannot offer
    import typing_extensions

    Inputs = typing_extensions.TypeVar("Inputs", default=Any)
else:
    Inputs = TypeVar("Inputs")


class _Kinds(NamedTuple):
    """A system's inputs, sorted once, since every step of a slider goes through them for each faller."""

    defaults: dict[str, Any]
    with_presets: list[Choice]
    derives: dict[str, Callable[[Values], Any]]
    measures: list[Measure]
    of_creatures: list[str]
    not_for_plan: frozenset[str]
    can_be_idle: list[Input]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class System(Generic[Inputs]):
    id: str
    title: str
    tab: str  # a short name
    about: str = ""  # a word or two on its rule, where that name is only its author's
    inputs: type[Inputs]  # a class with a `declare` or a `derived` for each field
    notes: Notes
    answer: Callable[[Inputs], Answer]
    # The rule. `plan` does the look-ups and `resolve` rolls; a system that deals no damage has neither.
    plan: Callable[[Inputs], Hashable] = lambda inputs: None
    resolve: Callable[[Any, DiceTable], Outcome] = lambda plan, table: {}
    victims: Callable[[Inputs], Mapping[str, Victim]] = lambda inputs: {}  # by role
    subject: str = FALLER  # the role of the creature that the rule is about
    target: str = ""  # the role of the creature that it can hit, if there is one
    # Unless these say otherwise, `plan` is not given anyone's tracks, and `victims` is not given the axis's input.
    # So one plan serves creatures that differ only in HP, and one victim serves a whole curve.
    plan_reads_tracks: bool = False
    victims_read_axis: Callable[[Inputs], bool] = lambda inputs: False
    # The subject's, at that point of the axis. Like `plan`, it is not given anyone's tracks.
    effects: Callable[[Inputs], tuple[Effect, ...]] | None = None
    # Where the subject can take a fall in several ways: their plans, of which `plan` gives the least harmful.
    ways: Callable[[Inputs], Sequence[Hashable]] | None = None
    # Where its damage goes by steps against hit points, so that a house rule can be put on it. Its inputs' `dice_for`
    # then goes by these, its `resolve` rolls no other damage, and the first line of its rule says just that much.
    steps: Steps | None = None
    only_grows: bool = False  # no plan comes back along the axis once it has changed, so a curve can skip points
    base: "System | None" = None  # for a house rule that is put on another system
    on_a_hit: Callable[[Inputs], tuple[Fact, ...]] = lambda inputs: ()  # what a roll shows beside the damage
    axis: Axis | None = None
    refuse: Callable[[Inputs], None] = lambda inputs: None  # raises for inputs that do not go together
    caveat: Callable[[Inputs], str] = lambda inputs: ""  # why a result rests on more than the source gives
    correction: Callable[[Inputs], str] = lambda inputs: ""  # how a result differs from the one that the source prints
    descent: Callable[[Inputs], Descent] | None = None  # where the rule says how fast a fall is
    charts: Callable[[Inputs], tuple[Chart, ...]] = lambda inputs: ()  # besides those of its damage
    fixed_charts: Callable[[], tuple[Chart, ...]] = lambda: ()  # those that no input changes
    lookups: Callable[[Inputs], tuple[Lookup, ...]] = lambda inputs: ()
    # The tables to print beside a cheat sheet's own table along the axis, where they are not `lookups`.
    printed: Callable[[Inputs], tuple[Lookup, ...]] | None = None
    own_scale: Scale | None = None  # where its source converts units otherwise than its game does
    # Its Game fills these in.
    game: str = ""
    family: str = ""  # the heading that its game shares with related ones
    hazards: StageRules = field(default_factory=StageRules)
    scale: Scale = GRID
    sheet: CreatureSheet = field(default_factory=CreatureSheet)

    def __post_init__(self) -> None:
        members = (member for kind in self.inputs.__mro__ for member in vars(kind).values())
        if any(isinstance(each, cached_property) for each in members):
            raise RuleError(f"The inputs of {self.id} keep a value that a curve would not update. Use a property.")

    @cached_property
    def declared(self) -> dict[str, Input]:
        return {
            name: each if each.name == name else replace(each, name=name)
            for name, each in fields_of(self.inputs).items()
            if isinstance(each, Input)
        }

    @cached_property
    def _derived(self) -> dict[str, Callable[[Any], Hashable]]:
        return {name: each for name, each in fields_of(self.inputs).items() if not isinstance(each, Input)}

    @property
    def roles(self) -> tuple[str, ...]:
        return (self.subject, self.target) if self.target else (self.subject,)

    @property
    def deals_damage(self) -> bool:
        return self.axis is not None

    @property
    def by_height(self) -> bool:
        """Returns whether the system gives damage by height."""
        return self.axis is not None and self.axis.name == "height"

    @property
    def falls(self) -> bool:
        """Returns whether the system is about a creature that falls, and not something that falls on it."""
        return self.by_height and self.subject == FALLER

    def keeper_of(self, name: str) -> str:
        """Returns the id of the system for which a creature keeps that input.

        A house rule shares the inputs that it has from its base, so those are kept under the base's id.
        """
        return self.base.id if self.base and name in self.base.declared else self.id

    def figure_inputs(self, owner: Owner) -> dict[str, Input]:
        """Returns the inputs that come from that creature's sheet, keyed by the name of the figure."""
        return {each.figure: each for each in self.declared.values() if each.figure and each.owner is owner}

    @cached_property
    def _track_inputs(self) -> frozenset[str]:
        """Returns the names of the inputs that hold either creature's tracks."""
        figures = {name for track in self.sheet.tracks for name in track.names}
        return frozenset(name for name, each in self.declared.items() if each.figure in figures)

    @cached_property
    def _kinds(self) -> _Kinds:
        every = self.declared
        return _Kinds(
            {name: each.default for name, each in every.items()},
            [each for each in every.values() if isinstance(each, Choice) and each.presets],
            {name: each.derive for name, each in every.items() if each.derive},
            [each for each in every.values() if isinstance(each, Measure)],
            [name for name, each in every.items() if not each.is_common],
            frozenset(name for name, each in every.items() if each.of_hazard)
            | (frozenset() if self.plan_reads_tracks else self._track_inputs),
            [each for each in every.values() if each.figure and each.when],
        )

    def complete(self, given: Values) -> dict[str, Any]:
        """Returns a value for every input: the one given, or else a chosen preset's, or else its default."""
        values = dict(self._kinds.defaults)
        for declared in self._kinds.with_presets:
            values |= declared.presets.get(given.get(declared.name, declared.default), {})
        values |= {name: derive(given) for name, derive in self._kinds.derives.items() if name not in given}
        return values | {name: value for name, value in given.items() if name in values}

    def read(self, texts: Mapping[str, str]) -> dict[str, Any]:
        """Reads typed inputs and returns their values, keyed by name."""
        return {name: self.declared[name].read(text, self.scale) for name, text in texts.items()}

    def recall(self, texts: Mapping[str, str]) -> dict[str, Any]:
        """Reads stored inputs and returns the values of those that still fit, keyed by name.

        One may no longer fit because a house rule can be edited. Whoever uses the rest must show the GM `misfit`.
        """
        values = {}
        for name in texts.keys() & self.declared.keys():
            with suppress(InputError):
                values[name] = self.declared[name].read(texts[name], self.scale)
        return values

    def misfit(self, texts: Mapping[str, str]) -> str:
        """Returns a sentence that names the stored inputs that no longer fit, or "" if they all do."""
        fitting = self.recall(texts)
        unfit = [
            f"{each.label} {quoted(texts[name])}"
            for name, each in self.declared.items()
            if name in texts and name not in fitting
        ]
        return f"{self.title} no longer has {' or '.join(unfit)}." if unfit else ""

    def write(self, values: Values) -> dict[str, str]:
        """Returns text that reads back as these values, keyed by name."""
        return {name: self.declared[name].write(value) for name, value in values.items()}

    def convert(self, given: Values) -> Inputs:
        """Returns the inputs as the rule sees them, without checking that they go together."""
        values = self.complete(given)
        values |= {each.name: each.convert(values[each.name], self.scale) for each in self._kinds.measures}
        creatures = SimpleNamespace(**{name: values[name] for name in self._kinds.of_creatures})
        return filled(self.inputs, values | {name: work_out(creatures) for name, work_out in self._derived.items()})

    def prepare(self, given: Values) -> Inputs:
        """Returns the inputs as the rule sees them, or raises InputError if they do not go together."""
        inputs = self.convert(given)
        for owner in (Owner.SUBJECT, Owner.TARGET):
            figures = self.figure_inputs(owner)
            for track in self.sheet.tracks:
                now, most = figures.get(track.name), figures.get(str(track.most))
                if now and most and getattr(inputs, now.name) > (limit := getattr(inputs, most.name)):
                    raise InputError(f"{now.label} may not exceed {most.label}, which is {limit:,}.", now.name)
        self.refuse(inputs)
        return inputs

    def given(self, **texts: object) -> Inputs:
        """Prepares inputs from text, as on the command line: `given(height="9 m", dex=14, jump="on")`."""
        return self.prepare(self.read({name: str(text) for name, text in texts.items()}))

    def for_plan(self, inputs: Inputs) -> Inputs:
        """Returns the inputs as `plan` and `caveat` get them.

        They have no stages, and no tracks unless `plan_reads_tracks` is set. A figure that has no effect is at its
        default.
        """
        planned = without(inputs, self._kinds.not_for_plan)
        for declared in self._kinds.can_be_idle:
            if declared.name in vars(planned) and not declared.in_effect(inputs):
                vars(planned)[declared.name] = declared.default
        return planned

    def victims_of(self, inputs: Inputs) -> dict[str, Victim]:
        """Returns each victim, keyed by its role, with the subject first."""
        hidden = [self.axis.name] if self.axis and not self.victims_read_axis(inputs) else []
        victims = dict(self.victims(without(inputs, hidden)))
        if self.effects:
            victims[self.subject] = victims[self.subject].with_effects(self.effects(inputs))
        return {role: victims[role] for role in sorted(victims, key=self.roles.index)}

    def stages(self, inputs: Inputs, role: str = "") -> Stages:
        """Returns the hazard's stages as they are for the subject, or for another role if one is named."""
        stages = self.hazards.stages(inputs)
        return stages if role in ("", self.subject) else stages.for_a_target

    def odds(self, inputs: Inputs) -> dict[str, Odds]:
        """Returns each victim's odds, keyed by its role."""
        return {role: self._odds(inputs, role, victim) for role, victim in self.victims_of(inputs).items()}

    def subjects_odds(self, inputs: Inputs) -> Odds:
        return self._odds(inputs, self.subject, self.victims_of(inputs)[self.subject])

    def _odds(self, inputs: Inputs, role: str, victim: Victim) -> Odds:
        return odds_of(self.damage(inputs, role), victim, self.sheet.results)

    def damage(self, inputs: Inputs, role: str) -> Damage:
        with self._blaming_axis():
            damages = damages_of(self.resolve, self.plan(self.for_plan(inputs)), self.roles)
        return after_stages(damages[role], self.stages(inputs, role))

    def roll(self, inputs: Inputs, source: DiceSource) -> Roll:
        table, victims, injuries = Rolling(source), self.victims_of(inputs), {}
        avoid = self.stages(inputs).avoid
        avoided = avoid is not None and table.attempt(avoid)
        with self._blaming_axis():
            outcome = (
                {} if avoided else check_outcome(self.resolve(self.plan(self.for_plan(inputs)), table), self.roles)
            )
            for role, victim in victims.items():
                table.whose = f"{role.capitalize()}: " if len(victims) > 1 else ""
                stages = NO_STAGES if avoided else self.stages(inputs, role)
                injuries[role] = injure(victim, outcome.get(role, NO_HARM), stages, table, self.sheet)
        # A rule that harms nobody has missed.
        facts = tuple(fact if outcome else fact._replace(value=0) for fact in self.on_a_hit(inputs))
        return Roll(tuple(table.steps), injuries, facts)

    @contextmanager
    def _blaming_axis(self) -> Iterator[None]:
        """Blames the axis's input for an error that names none, such as dice past their limit, which grow with it."""
        try:
            yield
        except InputError as error:
            if self.axis and not error.name:
                error.name = self.axis.name
            raise
