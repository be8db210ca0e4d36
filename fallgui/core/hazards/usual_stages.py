"""The stages that every game's hazards have: a save to avoid it, extra damage, and being knocked prone."""

from dataclasses import dataclass
from typing import Any, Protocol

from fallgui.core.creatures.creature import GameCreature
from fallgui.core.creatures.damage_types import OTHER
from fallgui.core.creatures.harm import DEAD, Conditions, condition_name
from fallgui.core.creatures.saves import Test
from fallgui.core.dice import NO_DICE, AnyCheck, Dice
from fallgui.core.hazards.extras import ONCE, ExtraPlan
from fallgui.core.hazards.inputs import Extra
from fallgui.core.hazards.stages import Stage, StageLine, Stages
from fallgui.core.numbers import Exact


class Wording(Protocol):
    """How a game words its hazards."""

    def test_words(self, test: Test) -> str: ...
    def dc_words(self, dc: int) -> str: ...
    def dice_words(self, dice: Dice) -> str: ...
    def saved_words(self, saved: str) -> str: ...


def _unknown(test: Test) -> str:
    return "" if test.field or test.given else f" No sheet has {test.name}, so it has no bonus."


@dataclass(frozen=True)
class Avoid(Stage):
    rules: Wording
    test: Test
    dc: int
    title: str

    def line(self, height: Exact) -> StageLine:
        dc, text = self.rules.dc_words(self.dc), f"{self.title}. On a success, nothing happens.{_unknown(self.test)}"
        return StageLine("Avoid", f"{self.title} ({dc}) avoids it", dc=dc, text=text)

    def added_to(self, stages: Stages, creature: Any, height: Exact) -> Stages:
        check = self.check(creature, f"{self.title} to avoid it")
        return stages._replace(avoid=check._replace(dc_words=self.rules.dc_words(self.dc), brief=self.brief))

    @property
    def brief(self) -> str:
        return f"Avoid: {self.test.name}" if self.test.name in self.title else self.title

    def check(self, creature: Any, label: str) -> AnyCheck:
        check: AnyCheck = creature.attempt_to_avoid(self.test, self.dc, label)
        return check

    @property
    def tests(self) -> tuple[Test, ...]:
        return (self.test,)


@dataclass(frozen=True)
class ExtraDamage(Stage):
    """Damage of one type or a condition, with any save or attack."""

    rules: Wording
    extra: Extra
    label: str
    test: Test | None

    def line(self, height: Exact) -> StageLine:
        rules, extra, test = self.rules, self.extra, self.test
        dice, dc = self.deals()[2], "" if extra.dc is None else rules.dc_words(extra.dc)
        brief, text = [f"{dice} {extra.title}"] if dice else [extra.name] if extra.name else [], []
        if dice and extra.name and extra.name.lower() != extra.type:
            brief[0] += f" ({extra.type})"
            text.append(f"It is {'of no type' if extra.type == OTHER else extra.type + ' damage'}.")
        if extra.follows:
            brief.append("if the one before hurts")
            text.append("Only if the stage before dealt damage.")
        if extra.attack is not None:
            brief.append(f"attack {extra.attack:+}")
            text.append(f"{'It' if extra.times == ONCE else 'Each time, it'} attacks at {extra.attack:+} against AC.")
        if test and (saved := rules.saved_words(extra.saved) if dice else ""):
            brief.append(f"{rules.test_words(test)} ({dc}) {saved}")
            text.insert(0, f"{rules.test_words(test)} {saved}.")  # next to its DC
        elif test:
            brief.append(f"{rules.test_words(test)} ({dc})")
            text.insert(0, f"{rules.test_words(test)}.")
        if extra.leaves:
            brief.append(f"{extra.leaves} on a failure" if test else f"leaves {extra.leaves}")
            by = "A failure" if test else "Any damage" if dice else "It" if extra.attack is None else "A hit"
            text.append(f"{by} leaves the creature {extra.leaves}.")
        return StageLine(
            capital(extra.title), ", ".join(brief), dice, dc, " ".join(text) + (_unknown(test) if test else "")
        )

    def added_to(self, stages: Stages, creature: GameCreature, height: Exact) -> Stages:
        rules, extra, label, save, attack = self.rules, self.extra, capital(self.label), None, None
        if self.test and extra.dc is not None:
            against = f"{rules.test_words(self.test)} against {self.label}"
            save = creature.save_against_damage(self.test, extra.dc, against, extra.saved)
            save = save._replace(check=save.check._replace(dc_words=rules.dc_words(extra.dc), brief=self.test.name))
        if extra.attack is not None:
            attack = creature.attacked(extra.attack, f"Attack with {self.label}")
            attack = attack._replace(check=attack.check._replace(brief="Attack"))
        name = condition_name(extra.leaves)
        leaves = DEAD if name == DEAD.name else frozenset({name} - {""})
        defence = creature.defence(extra.type, from_an_attack=bool(attack))
        plan = ExtraPlan(label, extra.dice, extra.type, defence, save, attack, extra.times, extra.follows, leaves)
        return stages.with_extra(plan, creature)

    def deals(self) -> tuple[str, Dice, str]:
        dice, type, *_ = extra = self.extra
        if not dice:
            return super().deals()
        words = self.rules.dice_words(dice)
        if extra.times != ONCE:
            times = f"({extra.times})" if extra.times.pools and extra.times.flat else extra.times
            words = f"{times} × ({words})" if " " in words else f"{times} × {words}"
        return type, NO_DICE if extra.times.pools else dice.repeated(extra.times.flat), words

    @property
    def tests(self) -> tuple[Test, ...]:
        return (self.test,) if self.test else ()

    @property
    def attacks(self) -> bool:
        return self.extra.attack is not None

    @property
    def leaves(self) -> str:
        return self.extra.leaves


@dataclass(frozen=True)
class KnocksProne(Stage):
    prone: Conditions

    def line(self, height: Exact) -> StageLine:
        return StageLine("Prone", "knocks prone", text="Whoever does not avoid it is left prone.")

    def added_to(self, stages: Stages, creature: Any, height: Exact) -> Stages:
        return stages._replace(conditions=stages.conditions | self.prone)


def capital(text: str) -> str:
    return text[0].upper() + text[1:]
