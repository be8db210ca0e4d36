"""A hazard round any falling rule: a save to avoid it, and extra damage by type, each with a save of its own."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, reduce
from typing import Any, ClassVar, NamedTuple

from fallgui.core.creatures.harm import UNHARMED, Conditions
from fallgui.core.dice.amount import NOTHING, Adjustment, Amount
from fallgui.core.dice.checks import Check, hopeless_check, make_check
from fallgui.core.dice.pools import D20, NO_DICE, Dice
from fallgui.core.dice.table import DiceTable
from fallgui.core.errors import InputError, RuleError
from fallgui.core.hazards.inputs import EXTRAS, KNOCKS_PRONE, Extra, NamedSave, extras_of, stage_inputs, uses_save
from fallgui.core.hazards.stages import NO_STAGES, Stage, StageLine, StageRules, Stages
from fallgui.core.inputs import Input, Number, with_inputs
from fallgui.core.rules.notes import Answer
from fallgui.core.rules.system import System


class HazardSave(NamedTuple):
    label: str
    dc: int
    bonus: int | None  # None for a creature that fails it because it is unconscious


class ExtraPlan(NamedTuple):
    label: str
    dice: Dice
    save: HazardSave | None
    defences: tuple[Adjustment, ...]


class Portion(NamedTuple):
    """The part of an extra that a save leaves."""

    why: str
    halves: int


class HazardRules(StageRules):
    """The plain rules for a hazard: d20 + bonus against a DC, and no defences. A game overrides what differs."""

    dodge, endure = NamedSave("Dex"), NamedSave("Con")
    dc: Number | None = Number("DC", None, 1, 100, slider=(5, 30), unset="none", help="")
    prone: Conditions = UNHARMED  # the game's condition, if it has one
    own_inputs: ClassVar[Mapping[str, Input]] = {}
    rolling = "A save is d20 + the creature's bonus, and succeeds if it reaches the DC."
    on_a_save = "for half"
    rulings: tuple[str, ...] = ()

    def check(self, save: HazardSave) -> Check:
        return make_check(save.label, D20, at_least=save.dc, bonus=save.bonus)

    def portion(self, save: HazardSave, table: DiceTable) -> Portion | None:
        """Rolls the save and returns the part of the extra damage that it leaves, or None if it leaves all of it."""
        return Portion("Saved, for half", 1) if table.attempt(self._attempt(save)) else None

    def reduced(self, damage: Amount, damage_type: str, fall: Any) -> Amount:
        """Returns piercing or bludgeoning damage as it is after the creature's armour or resistance."""
        return damage

    def own_stages(self, fall: Any) -> list[Stage]:
        """Returns any stages that the game has besides the extras. They come before the extras."""
        return []

    def own_lines(self, fall: Any) -> list[StageLine]:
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

    @cached_property
    def inputs(self) -> dict[str, Input]:
        found = stage_inputs(self.dc, self.dodge, self.endure) | dict(self.own_inputs)
        if self.prone:
            found["knocks_prone"] = KNOCKS_PRONE
        for save in (self.dodge, self.endure):
            if save.bonus:
                when = uses_save(save.name, to_avoid=save is self.dodge)
                earlier = found.get(save.input)
                found[save.input] = replace(save.bonus, when=_either(when, earlier.when) if earlier else when)
        return {name: replace(each, name=name, of_hazard=True) for name, each in found.items()}

    def stages(self, fall: Any) -> Stages:
        avoid, extras = None, self.own_stages(fall)
        if self.dc and fall.avoid is not None:
            bonus = self._bonus(fall, self.dodge.name, fall.avoid_bonus)
            avoid = self._attempt(HazardSave(f"{self.avoiding} to avoid it", fall.avoid, bonus))
        for name, extra in _named(extras_of(fall)).items():
            save = None
            if extra.dc is not None:
                bonus = self._bonus(fall, extra.save, fall.extra_bonus)
                save = HazardSave(f"{self.save_words(extra.save)} against {name}", extra.dc, bonus)
            defences = () if extra.type == "other" else self.reduced(NOTHING, extra.type, fall).adjustments
            extras.append(Stage(self._resolve, ExtraPlan(_capital(name), extra.dice, save, defences)))
        conditions = self.prone if self.prone and fall.knocks_prone else UNHARMED
        return Stages(avoid, tuple(extras), conditions) if avoid or extras or conditions else NO_STAGES

    def _bonus(self, fall: Any, name: str, for_all: int | None) -> int | None:
        if name == self.dodge.name and not getattr(fall, "conscious", True):
            return None
        own = [getattr(fall, save.input) for save in (self.dodge, self.endure) if save.name == name and save.bonus]
        return sum(own) if for_all is None else for_all

    def _attempt(self, save: HazardSave) -> Check:
        if save.bonus is None:
            return hopeless_check(save.label)
        return self.check(save)

    def _resolve(self, plan: ExtraPlan, table: DiceTable) -> Amount:
        portion = self.portion(plan.save, table) if plan.save else None
        damage = table.roll(plan.label, plan.dice)
        if portion:
            damage = damage.share(portion.why, portion.halves, 2)
        return damage._replace(adjustments=damage.adjustments + plan.defences)

    def lines(self, fall: Any) -> list[StageLine]:
        lines = []
        if self.dc and fall.avoid is not None:
            dc = self.dc_words(fall.avoid)
            text = f"{self.avoiding}. On a success, nothing happens."
            lines.append(StageLine("Avoid", f"{self.avoiding} ({dc}) avoids it", dc=dc, text=text))
        lines += self.own_lines(fall)
        for extra in extras_of(fall):
            dice, name = self.dice_words(extra.dice), _name(extra)
            line = StageLine(_capital(name), f"{dice} {name}", dice)
            if extra.name and extra.type != "other":
                line = line._replace(text=f"It is {extra.type} damage. ")
            if extra.dc is not None:
                dc, save = self.dc_words(extra.dc), self.save_words(extra.save)
                brief = f"{line.brief}, {save} ({dc}) {self.on_a_save}"
                line = line._replace(brief=brief, dc=dc, text=f"{line.text}{save} {self.on_a_save}.")
            lines.append(line)
        if self.prone and fall.knocks_prone:
            lines.append(StageLine("Prone", "knocks prone", text="Whoever does not avoid it is left prone."))
        return lines

    def has_spikes(self, fall: Any) -> bool:
        return any(extra.type == "piercing" for extra in extras_of(fall))

    def falls_from_above(self, fall: Any) -> bool:
        return not fall.height and any(extra.type == "bludgeoning" for extra in extras_of(fall))

    @property
    def notes(self) -> tuple[str, ...]:
        blow = "Reduce the fall and each extra separately. Their sum counts as one blow for going down and dying."
        return self.rolling, blow, *self.rulings


def _name(extra: Extra) -> str:
    return extra.name or ("other damage" if extra.type == "other" else extra.type)


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _named(extras: list[Extra]) -> dict[str, Extra]:
    """Returns the extras keyed by unique names, which keep the dice of one apart from another's."""
    named: dict[str, Extra] = {}
    for number, extra in enumerate(extras, 1):
        name = _name(extra)
        while name in named:
            name = f"{name} (extra {number})"
        named[name] = extra
    return named


def _either(one: Callable[[Any], object], other: Callable[[Any], object] | None) -> Callable[[Any], object]:
    return lambda fall: other is None or other(fall) or one(fall)


def with_hazards(system: System, rules: HazardRules) -> System:
    """Returns the system with a hazard's inputs and stages added.

    A save's bonus may be an input that the system has already, such as Fortitude against massive damage.
    """
    more = dict(rules.inputs)
    for name in more.keys() & system.declared.keys():
        own, when = system.declared[name], more[name].when
        if not (when and own.figure and own.figure == more[name].figure):
            raise RuleError(f"{system.id} has an input called {name}, which a hazard needs.")
        more[name] = replace(own, when=_either(when, own.when))

    def refuse(fall: Any) -> None:
        system.refuse(fall)
        together = NO_DICE
        for name in EXTRAS:
            try:
                together = together.plus(getattr(fall, name) or NO_DICE).checked()
            except InputError as error:
                raise InputError(f"The dice of all the extra damage count towards that limit. {error}", name) from error

    return replace(
        system,
        inputs=with_inputs(system.inputs, more),
        answer=lambda fall: with_extras(rules, fall, system.answer(fall)),
        refuse=refuse,
        hazards=rules,
    )


def with_extras(rules: HazardRules, fall: Any, answer: Answer) -> Answer:
    extras = [extra.dice for extra in extras_of(fall)]
    added = [line.title.lower() for line in rules.own_lines(fall)] + list(map(rules.dice_words, extras))
    if not added:
        return answer
    own = [str(answer.headline) or answer.dice.spaced()] if answer.headline or answer.dice else []
    dice = reduce(Dice.plus, extras, answer.dice)
    return answer._replace(dice=dice, headline=_capital(" + ".join(own + added)), before_extras=answer)
