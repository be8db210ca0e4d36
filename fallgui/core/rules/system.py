"""A rule system: its inputs, its rule, and what it says about itself."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from fallgui.core.chart import Chart
from fallgui.core.creatures.creature import GameCreature
from fallgui.core.creatures.effects import Effect
from fallgui.core.creatures.harm import (
    FALLER,
    NO_HARM,
    TARGET,
    UNHARMED,
    Conditions,
    Outcome,
    check_outcome,
    condition_name,
)
from fallgui.core.creatures.saves import Test
from fallgui.core.creatures.sheet import CreatureSheet
from fallgui.core.creatures.victim import Victim
from fallgui.core.declared import Declared
from fallgui.core.dice import AS_ROLLED, NO_DICE, NO_RULING, DiceSource, DiceTable, LastWord, Rolling, Steps, Verdicts
from fallgui.core.errors import InputError, quoted
from fallgui.core.hazards.inputs import with_types_apart
from fallgui.core.hazards.rules import HazardRules, NoHazards
from fallgui.core.hazards.stages import NO_STAGES, Stages, stages_for
from fallgui.core.inputs import Choice, Input, ListInput, Measure, Owner, SheetPart, Values
from fallgui.core.numbers import Exact
from fallgui.core.odds.damage import Damage, damages_of
from fallgui.core.odds.results import Odds, odds_of
from fallgui.core.odds.stages import after_stages
from fallgui.core.rules.axis import Axis
from fallgui.core.rules.fall import AnyFall, Fall, NoChoices
from fallgui.core.rules.injury import Roll, injure
from fallgui.core.rules.notes import Answer, Descent, Fact, Lookup, Notes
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
class System(Generic[S, C, Ch]):
    id: str
    title: str
    tab: str  # a short name
    about: str = ""  # a word or two on its rule, where that name is only its author's
    notes: Notes
    scene: type[S]
    creature: type[C]  # its game's, or a subclass with what only this rule needs
    choices: type[Ch] = NoChoices  # type: ignore[assignment]
    asks: Asks = field(default_factory=dict)  # for the subject
    hits: Target | None = None
    answer: Callable[[Fall[S, C, Ch]], Answer]  # its Game adds the dice of any hazard
    # The rule. `plan` does the look-ups and `resolve` rolls; a system that deals no damage has neither.
    plan: Callable[[Fall[S, C, Ch]], Hashable] = lambda fall: None
    resolve: Callable[[Any, DiceTable], Outcome] = lambda plan, table: {}
    subject: str = FALLER  # the role of the creature that the rule is about
    # Unless this is set, `plan` is not given anyone's tracks, so one plan serves creatures that differ only in HP.
    plan_reads_tracks: bool = False
    # Where the subject can take a fall in several ways: their plans, of which `plan` gives the least harmful.
    ways: Callable[[Fall[S, C, Ch]], Sequence[Hashable]] | None = None
    # Where its damage goes by steps against hit points, so that a house rule can be put on it. Its `plan` then takes
    # its dice from the fall's `steps`, its `resolve` rolls no other damage, and its rule's first line says that much.
    steps: Steps | None = None
    fallen: Callable[[Fall[S, C, Ch]], Exact] | None = None  # the feet that are a real fall, if not the height
    only_grows: bool = False  # no plan comes back along the axis once it has changed, so a curve can skip points
    on_a_hit: Callable[[Fall[S, C, Ch]], tuple[Fact, ...]] = lambda fall: ()  # what a roll shows beside the damage
    axis: Axis | None = None
    refuse: Callable[[Fall[S, C, Ch]], None] = lambda fall: None  # raises for inputs that do not go together
    caveat: Callable[[Fall[S, C, Ch]], str] = lambda fall: ""  # why a result rests on more than the source gives
    correction: Callable[[Fall[S, C, Ch]], str] = lambda fall: ""  # how a result differs from the source's own
    descent: Callable[[Fall[S, C, Ch]], Descent] | None = None  # where the rule says how fast a fall is
    charts: Callable[[Fall[S, C, Ch]], tuple[Chart, ...]] = lambda fall: ()  # besides those of its damage
    lookups: Callable[[Fall[S, C, Ch]], tuple[Lookup, ...]] = lambda fall: ()
    # The tables to print beside a cheat sheet's own table along the axis, where they are not `lookups`.
    printed: Callable[[Fall[S, C, Ch]], tuple[Lookup, ...]] | None = None
    own_scale: Scale | None = None  # where its source converts units otherwise than its game does
    # A house rule fills these in, or plain damage.
    base: "System | None" = None
    added: Mapping[str, Input] = field(default_factory=dict)  # inputs that are new or changed, read from `given`
    adjusted: Callable[[AnyFall], AnyFall] = lambda fall: fall
    effects: Callable[[AnyFall], tuple[Effect, ...]] | None = None  # the subject's. Like `plan`, it gets no tracks.
    spared: Conditions = UNHARMED
    tests: tuple[Test, ...] = ()  # the saves and skills on the sheet that it adds
    # Its Game fills these in.
    game: str = ""
    family: str = ""  # the heading that its game shares with related ones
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

    @property
    def target(self) -> str:
        """Returns the role of the creature that the subject can hit, or "" if there is none."""
        return TARGET if self.hits else ""

    @property
    def roles(self) -> tuple[str, ...]:
        return (self.subject, TARGET) if self.hits else (self.subject,)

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
        if self.base and name in self.base.declared:
            return self.base.keeper_of(name)
        return (name in self.declared and self.declared[name].kept_by) or self.id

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
        texts = with_types_apart(texts, self.hazards.types) if self.falls else texts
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

    def convert(self, given: Values) -> Fall[S, C, Ch]:
        """Returns the inputs as the rule sees them, without checking that they go together."""
        values = self.complete(given)
        for each in self._worked_on:
            if isinstance(each, Measure):
                values[each.name] = each.convert(values[each.name], self.scale)
        return self._fall(values)

    def _fall(self, values: Values) -> AnyFall:
        hits, creatures = self.hits, self._creatures
        has_target = hits and not (hits.pick and values[hits.pick.name] == hits.nobody)
        fall = Fall(
            self.scene(**{name: values[name] for name in self.scene.inputs}),
            creatures[0].creature(values),
            creatures[1].creature(values) if has_target else None,
            self.choices(**{name: values[name] for name in self.choices.inputs}),
            self.hazards.stages(values),
            self.steps or Steps(NO_DICE),
            values,
        )
        return self.adjusted(fall)

    def prepare(self, given: Values) -> Fall[S, C, Ch]:
        """Returns the inputs as the rule sees them, or raises InputError if they do not go together."""
        fall = self.convert(given)
        for now, most in self._bounded:
            if fall.given[now.name] > (limit := fall.given[most.name]):
                raise InputError(f"{now.label} may not exceed {most.label}, which is {limit:,}.", now.name)
        self.refuse(fall)
        if fall.hazard:
            self.hazards.refuse(fall.given)
        return fall

    @cached_property
    def _bounded(self) -> list[tuple[Input, Input]]:
        """Returns the input of each creature's every track that has a maximum, with the input of that."""
        creatures = map(self.figure_inputs, (Owner.SUBJECT, Owner.TARGET))
        pairs = [(each.get(track.name), each.get(str(track.most))) for each in creatures for track in self.sheet.tracks]
        return [(now, most) for now, most in pairs if now and most]

    def given(self, **texts: object) -> Fall[S, C, Ch]:
        """Prepares a fall from text, as on the command line: `given(height="9 m", dex=14, jump="on")`."""
        return self.prepare(self.read({name: str(text) for name, text in texts.items()}))

    def varied(self, fall: AnyFall, name: str, value: object) -> Fall[S, C, Ch]:
        """Returns the fall with another value for any one input, in the rule's own unit."""
        along = {self.axis.name: getattr(fall.scene, self.axis.name)} if self.axis else {}
        return self._fall(self.complete({**fall.given, **along, name: value}))

    def for_plan(self, fall: AnyFall) -> Fall[S, C, Ch]:
        """Returns the fall as `plan` and `caveat` get it.

        It has no hazard, and no tracks unless `plan_reads_tracks` is set. A figure with no effect is at its default.
        """
        hidden, creatures = frozenset() if self.plan_reads_tracks else self.sheet.track_figures, self._creatures
        return fall._replace(
            faller=creatures[0].for_plan(fall.faller, fall, hidden),
            target=fall.target and creatures[1].for_plan(fall.target, fall, hidden),
            hazard=(),
            given={name: fall.given[name] for name in self.added},
        )

    def victims_of(self, fall: AnyFall) -> dict[str, Victim]:
        """Returns each victim, keyed by its role, with the subject first."""
        if not self.deals_damage:
            return {}
        subject = Victim(fall.faller, self.effects(fall) if self.effects else (), self.spared)
        return {self.subject: subject, TARGET: Victim(fall.target)} if fall.target else {self.subject: subject}

    def stages(self, fall: AnyFall, role: str = "") -> Stages:
        """Returns the hazard's stages for the subject. A target takes no extras, and is spared if it is avoided."""
        stages = stages_for(fall.hazard, fall.faller, fall.scene.height) if fall.hazard else NO_STAGES
        return stages if role in ("", self.subject) else Stages(stages.avoid)

    def results(self, fall: AnyFall) -> tuple[str, ...]:
        """Returns the name of every result that has a chance: the game's, and any other that the hazard leaves."""
        left = [condition_name(stage.leaves) for stage in fall.hazard if stage.leaves]
        return tuple(dict.fromkeys((*self.sheet.results, *left))) if left else self.sheet.results

    def odds(self, fall: AnyFall) -> dict[str, Odds]:
        """Returns each victim's odds, keyed by its role."""
        victims = self.victims_of(fall).items()
        return {role: odds_of(self.damage(fall, role), victim, self.results(fall)) for role, victim in victims}

    def subjects_odds(self, fall: AnyFall) -> Odds:
        return odds_of(self.damage(fall, self.subject), self.victims_of(fall)[self.subject], self.results(fall))

    def damage(self, fall: AnyFall, role: str) -> Damage:
        with self._blaming_axis():
            damages = damages_of(self.resolve, self.plan(self.for_plan(fall)), self.roles)
        return after_stages(damages[role], self.stages(fall, role))

    def roll(
        self, fall: AnyFall, source: DiceSource, verdicts: Verdicts | None = None, said: LastWord = AS_ROLLED
    ) -> Roll:
        table, victims, injuries = Rolling(source, verdicts, said.checks), self.victims_of(fall), {}
        avoid = self.stages(fall).avoid
        avoided = avoid is not None and table.makes(avoid)
        with self._blaming_axis():
            outcome = {} if avoided else check_outcome(self.resolve(self.plan(self.for_plan(fall)), table), self.roles)
            for role, victim in victims.items():
                table.whose = f"{role.capitalize()}: " if len(victims) > 1 else ""
                stages = NO_STAGES if avoided else self.stages(fall, role)
                harm, ruling = outcome.get(role, NO_HARM), said.victims.get(role, NO_RULING)
                injuries[role] = injure(victim, harm, stages, table, self.sheet, ruling)
        # A rule that harms nobody has missed.
        facts = tuple(fact if outcome else fact._replace(value=0) for fact in self.on_a_hit(fall))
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
