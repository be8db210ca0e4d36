"""A game's hazards: which saves they call for, how they are worded, and the stages that every game has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from fallgui.core.creatures.creature import DamageSave, GameCreature, Test
from fallgui.core.creatures.harm import UNHARMED, Conditions, Harm, Marks
from fallgui.core.dice import NO_DEFENCE, NO_DICE, Defence, Dice, DiceTable
from fallgui.core.errors import InputError
from fallgui.core.hazards.inputs import EXTRAS, KNOCKS_PRONE, OTHER, Extra, extras_of, stage_inputs
from fallgui.core.hazards.stages import ExtraRule, Published, Stage, StageLine, Stages
from fallgui.core.inputs import Input, Number, Values, When
from fallgui.core.numbers import Exact


class HazardRules:
    """The plain rules for a hazard. A game overrides what differs, and its creature has the dice and the defences."""

    dodge, endure = Test("Dex", needs_to_move=True), Test("Con")
    dc: Number | None = Number("DC", None, 1, 100, slider=(5, 30), unset="none", help="")
    own_inputs: ClassVar[Mapping[str, Input]] = {}
    own_asks: ClassVar[Mapping[str, When]] = {}  # the creature's fields that its stages read, besides the two saves
    rolling = "A save is d20 + the creature's bonus, and succeeds if it reaches the DC."
    on_a_save = "for half"
    rulings: tuple[str, ...] = ()
    library: tuple[Published, ...] = ()
    library_source = ""

    def __init__(self, prone: Conditions = UNHARMED) -> None:
        self.prone = prone  # the game's condition, if a hazard can give it

    def own_stages(self, given: Values) -> list[Stage]:
        """Returns any stages that the game has besides the extras. They come before the extras."""
        return []

    def save_words(self, name: str) -> str:
        return f"{name} save"

    def dc_words(self, dc: int) -> str:
        return f"DC {dc}"

    def dice_words(self, dice: Dice) -> str:
        return dice.spaced()

    @property
    def avoiding(self) -> str:
        return self.save_words(self.dodge.name)

    @property
    def notes(self) -> tuple[str, ...]:
        blow = "Reduce the fall and each extra separately. Their sum counts as one blow for going down and dying."
        return self.rolling, blow, *self.rulings

    @cached_property
    def inputs(self) -> dict[str, Input]:
        found = stage_inputs(self.dc, self.dodge.name, self.endure.name) | dict(self.own_inputs)
        if self.prone:
            found["knocks_prone"] = KNOCKS_PRONE
        return {name: replace(each, name=name, of_hazard=True) for name, each in found.items()}

    @property
    def asks(self) -> dict[str, When]:
        """Returns the creature's fields that a hazard can read, each with the test of whether this fall's does."""

        def is_rolled(field: str) -> When:
            return lambda fall: any(
                stage.test and stage.test.field == field and stage.test.given is None
                for stage in fall.hazard
                if isinstance(stage, Avoid | ExtraDamage)
            )

        return {
            **self.own_asks,
            **{each.field: is_rolled(each.field) for each in (self.dodge, self.endure) if each.field},
        }

    def stages(self, given: Values, more: Sequence[Extra] = ()) -> tuple[Stage, ...]:
        """Returns the hazard that the inputs describe, with `more` before their own extras."""
        stages: list[Stage] = []
        if self.dc and given["avoid"] is not None:
            stages.append(Avoid(self, self._test(self.dodge.name, given["avoid_bonus"]), given["avoid"]))
        stages += self.own_stages(given)
        for label, extra in _labelled([*more, *extras_of(given)]).items():
            test = None if extra.dc is None else self._test(extra.save, given["extra_bonus"])
            stages.append(ExtraDamage(self, extra, label, test))
        if self.prone and given["knocks_prone"]:
            stages.append(KnocksProne(self.prone))
        return tuple(stages)

    def _test(self, name: str, bonus: int | None) -> Test:
        test = next((each for each in (self.dodge, self.endure) if each.name == name), Test(name))
        return test._replace(given=bonus if test.field else bonus or 0)

    def refuse(self, given: Values) -> None:
        together = NO_DICE
        for name in EXTRAS:
            try:
                together = together.plus(given[name] or NO_DICE).checked()
            except InputError as error:
                raise InputError(f"The dice of all the extra damage count towards that limit. {error}", name) from error


class NoHazards(HazardRules):
    """For a system that is not about a creature that falls."""

    inputs: ClassVar[dict[str, Input]] = {}
    notes = ()

    def stages(self, given: Values, more: Sequence[Extra] = ()) -> tuple[Stage, ...]:
        return ()


@dataclass(frozen=True)
class Avoid(Stage):
    rules: HazardRules
    test: Test
    dc: int

    def line(self, height: Exact) -> StageLine:
        save, dc = self.rules.avoiding, self.rules.dc_words(self.dc)
        return StageLine("Avoid", f"{save} ({dc}) avoids it", dc=dc, text=f"{save}. On a success, nothing happens.")

    def added_to(self, stages: Stages, creature: GameCreature, height: Exact) -> Stages:
        return stages._replace(avoid=creature.attempt(self.test, self.dc, f"{self.rules.avoiding} to avoid it"))


class ExtraPlan(NamedTuple):
    label: str
    dice: Dice
    save: DamageSave | None
    defence: Defence
    marks: Marks


def resolve_extra(plan: ExtraPlan, table: DiceTable) -> Harm:
    portion = plan.save.roll(table) if plan.save else None
    damage = table.roll(plan.label, plan.dice)
    if portion:
        damage = damage.share(portion.why, portion.halves, 2)
    return Harm(plan.defence.against(damage), marks=plan.marks)


@dataclass(frozen=True)
class ExtraDamage(Stage):
    """Damage of one type, with any save against it. It marks the blow with that type."""

    rules: HazardRules
    extra: Extra
    label: str  # unique in its hazard, which keeps its dice apart from another's
    test: Test | None

    def line(self, height: Exact) -> StageLine:
        rules, extra = self.rules, self.extra
        dice = rules.dice_words(extra.dice)
        brief = f"{dice} {extra.title}"
        text = f"It is {extra.type} damage. " if extra.name and extra.type != OTHER else ""
        if extra.dc is None:
            return StageLine(capital(extra.title), brief, dice, text=text)
        dc, save = rules.dc_words(extra.dc), rules.save_words(extra.save)
        brief, text = f"{brief}, {save} ({dc}) {rules.on_a_save}", f"{text}{save} {rules.on_a_save}."
        return StageLine(capital(extra.title), brief, dice, dc, text)

    def added_to(self, stages: Stages, creature: GameCreature, height: Exact) -> Stages:
        extra, save = self.extra, None
        if self.test and extra.dc is not None:
            label = f"{self.rules.save_words(extra.save)} against {self.label}"
            save = creature.save_against_damage(self.test, extra.dc, label)
        defence = NO_DEFENCE if extra.type == OTHER else creature.defence(extra.type)
        plan = ExtraPlan(capital(self.label), extra.dice, save, defence, creature.heeds & {extra.type})
        return stages.with_extra(ExtraRule(resolve_extra, plan))

    def deals(self) -> tuple[str, Dice, str]:
        return self.extra.type, self.extra.dice, self.rules.dice_words(self.extra.dice)


@dataclass(frozen=True)
class KnocksProne(Stage):
    prone: Conditions

    def line(self, height: Exact) -> StageLine:
        return StageLine("Prone", "knocks prone", text="Whoever does not avoid it is left prone.")

    def added_to(self, stages: Stages, creature: Any, height: Exact) -> Stages:
        return stages._replace(conditions=stages.conditions | self.prone)


def capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _labelled(extras: list[Extra]) -> dict[str, Extra]:
    labelled: dict[str, Extra] = {}
    for number, extra in enumerate(extras, 1):
        label = extra.title
        while label in labelled:
            label = f"{label} (extra {number})"
        labelled[label] = extra
    return labelled
