"""A game's hazards: which saves they call for, which types they deal, and how they are worded."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from fallgui.core.creatures.damage_types import DAMAGE_TYPES, OTHER
from fallgui.core.creatures.harm import DOWN, HALF_HP, UNHARMED, Conditions, condition_name
from fallgui.core.creatures.saves import Test
from fallgui.core.dice import NO_DICE, Dice
from fallgui.core.errors import InputError, quoted
from fallgui.core.hazards.inputs import (
    EXTRAS,
    KNOCKS_PRONE,
    PARTS,
    DamageType,
    Extra,
    SaveName,
    extra_of,
    is_set,
    stage_inputs,
)
from fallgui.core.hazards.stages import Published, Stage
from fallgui.core.hazards.usual_stages import Avoid, ExtraDamage, KnocksProne
from fallgui.core.inputs import Input, Number, Values, When


class HazardRules:
    """The plain rules for a hazard. A game overrides what differs, and its creature has the dice and the defences."""

    dodge, endure = Test("Dex", needs_to_move=True), Test("Con")
    other_tests: tuple[Test, ...] = ()  # the other saves and skills on its sheet
    dc: Number | None = Number("DC", None, 1, 100, slider=(5, 30), unset="none", help="")
    usual_dc = 15  # for a save that has just been added
    attacks = False  # whether an extra can attack a creature's AC
    own_types: tuple[str, ...] = ()  # of damage, besides those that every game has
    own_words: ClassVar[Mapping[str, str]] = {}  # for those of the usual types that it calls otherwise
    own_inputs: ClassVar[Mapping[str, Input]] = {}
    own_asks: ClassVar[Mapping[str, When]] = {}  # the creature's fields that its stages read, besides its tests'
    rolling = "A save is d20 + the creature's bonus, and succeeds if it reaches the DC."
    rulings: tuple[str, ...] = ()
    library: tuple[Published, ...] = ()
    library_source = ""

    def __init__(self, prone: Conditions = UNHARMED) -> None:
        self.prone = prone  # the game's condition, if a hazard can give it

    def own_stages(self, given: Values) -> list[Stage]:
        """Returns any stages that the game has besides the extras. They come before the extras."""
        return []

    def test_words(self, test: Test) -> str:
        return f"{test.name} {'save' if test.is_save else 'check'}"

    def dc_words(self, dc: int) -> str:
        return f"DC {dc}"

    def dice_words(self, dice: Dice) -> str:
        return dice.spaced()

    def saved_words(self, saved: str) -> str:
        return {"half": "for half", "none": "for none", "full": ""}[saved]

    def avoiding(self, test: Test, dc: int) -> Avoid:
        return Avoid(self, test, dc, self.test_words(test))

    def unknown_test(self, name: str) -> Test:
        """Returns the test for a save that no sheet has."""
        return Test(name)

    @property
    def notes(self) -> tuple[str, ...]:
        blow = "Reduce the fall and each extra separately. Their sum counts as one blow for going down and dying."
        return self.rolling, blow, *self.rulings

    @cached_property
    def tests(self) -> dict[str, Test]:
        return {each.name: each for each in (self.dodge, self.endure, *self.other_tests)}

    @cached_property
    def save_names(self) -> SaveName:
        return SaveName("Save", self.dodge.name, {name: name for name in self.tests}, help="The save or skill.")

    @cached_property
    def types(self) -> DamageType:
        types = sorted({*DAMAGE_TYPES, *self.own_types} - self.own_words.keys())
        return DamageType(
            "Type", None, {kind: kind.capitalize() for kind in (*types, OTHER)}, own_words=self.own_words,
            unset="usual", help="Usually the type in its dice or its name, or else piercing. No defence touches Other.",
        )  # fmt: skip

    @cached_property
    def inputs(self) -> dict[str, Input]:
        found = stage_inputs(self.dc, self.save_names, self.types, attacks=self.attacks) | dict(self.own_inputs)
        if self.prone:
            found["knocks_prone"] = KNOCKS_PRONE
        return {name: replace(each, name=name, of_hazard=True) for name, each in found.items()}

    @property
    def asks(self) -> dict[str, When]:
        """Returns the creature's fields that a hazard can read, each with the test of whether this fall's does."""

        def is_rolled(field: str) -> When:
            return lambda fall: any(test.field == field and test.given is None for test in fall.tests)

        asks = {each.field: is_rolled(each.field) for each in self.tests.values() if each.field}
        if self.attacks:
            asks["ac"] = lambda fall: any(stage.attacks for stage in fall.hazard)
        return asks | dict(self.own_asks)

    def extras(self, given: Values) -> dict[str, Extra]:
        found = {extra: extra_of(extra, given, self.types) for extra in EXTRAS if is_set(extra, given)}
        if first := next(iter(found), ""):  # it has none to follow, as when a pit's spikes are taken out
            found[first] = found[first]._replace(follows=False)
        return found

    def stages(self, given: Values, more: Sequence[Extra] = ()) -> tuple[Stage, ...]:
        """Returns the hazard that the inputs describe, with `more` before their own extras."""
        stages: list[Stage] = []
        if self.dc and given["avoid"] is not None:
            stages.append(self.avoiding(self._test(given["avoid_save"], given["avoid_bonus"]), given["avoid"]))
        stages += self.own_stages(given)
        for label, extra in _labelled([*more, *self.extras(given).values()]).items():
            test = None
            if extra.dc is not None:
                against = {extra.type, condition_name(extra.leaves)} - {""}
                test = self._test(extra.save, given["extra_bonus"])._replace(against=frozenset(against))
            stages.append(ExtraDamage(self, extra, label, test))
        if self.prone and given["knocks_prone"]:
            stages.append(KnocksProne(self.prone))
        return tuple(stages)

    def _test(self, name: str, bonus: int | None) -> Test:
        test = self.tests.get(name) or self.unknown_test(name)
        return test._replace(given=bonus if test.field else bonus or 0)

    def refuse(self, given: Values) -> None:
        together = NO_DICE
        for name, extra in self.extras(given).items():
            if extra.dc is not None and extra.attack is not None:
                raise InputError("An extra has a save or an attack, and not both.", PARTS[name]["attack"])
            if condition_name(extra.leaves) in (DOWN.name, HALF_HP.name):
                why = f"{quoted(extra.leaves)} follows from the damage. Name a condition, such as unconscious."
                raise InputError(why, PARTS[name]["leaves"])
            try:
                together = together.plus(extra.dice.repeated(extra.times.top * (1 if extra.attack is None else 2)))
                together.checked()
            except InputError as error:
                raise InputError(f"The dice of all the extra damage count towards that limit. {error}", name) from error


class NoHazards(HazardRules):
    """For a system that is not about a creature that falls."""

    inputs: ClassVar[dict[str, Input]] = {}
    notes = ()

    def stages(self, given: Values, more: Sequence[Extra] = ()) -> tuple[Stage, ...]:
        return ()


def _labelled(extras: list[Extra]) -> dict[str, Extra]:
    labelled: dict[str, Extra] = {}
    for number, extra in enumerate(extras, 1):
        label = extra.title
        while label in labelled:
            label = f"{label} (extra {number})"
        labelled[label] = extra
    return labelled
