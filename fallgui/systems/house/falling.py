"""What a house rule does to a fall: its own part comes first, and its base's rule does the rest."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, repeat
from typing import Any, NamedTuple, cast

from fallgui.core.creatures.harm import Outcome
from fallgui.core.dice.amount import NOTHING, Amount
from fallgui.core.dice.checks import Check, hopeless_check, make_check
from fallgui.core.dice.pools import D20, MOST_TOTALS, NO_DICE, Dice, points
from fallgui.core.dice.table import DiceTable
from fallgui.core.errors import InputError
from fallgui.core.hazards.inputs import Extra
from fallgui.core.inputs import varied
from fallgui.core.numbers import Exact, exact
from fallgui.core.odds.damage import Resolve, least_harmful
from fallgui.core.odds.enumerating import branches
from fallgui.core.rules.system import System
from fallgui.systems.house.bases import base_surfaces
from fallgui.systems.house.growth import Growth
from fallgui.systems.house.rule import NORMAL_GROUND, HouseRule, Save, feet, slug, write_multiplier
from fallgui.systems.house.saves import rule_bonus
from fallgui.systems.shared import inputs as shared


class Ground(NamedTuple):
    """What the rule makes of one surface, for one size. The base's `dice_for` gets its dice from this."""

    growth: Growth
    takes_off: Exact
    multiplier: Exact

    def dice(self, distance: Exact) -> Dice:
        return self.growth.dice(distance - self.takes_off) if self.multiplier else NO_DICE


class RollScaling(NamedTuple):
    """What is done to each of the fall's rolls, before the base's reactions and defences."""

    is_maximum: bool = False
    percent_of: int | None = None  # the max HP, where the roll is a percentage
    multiplier: Exact = 1
    is_halved: bool = False


class Attempt(NamedTuple):
    """The rule's save."""

    check: Check
    saved: Hashable  # the base's plan if it succeeds
    halves: bool


class Plan(NamedTuple):
    base: Resolve
    failed: Hashable  # the base's plan
    scaling: RollScaling
    save: Attempt | None = None


class Falling:
    """A rule with its lengths converted once. A fall's inputs have a size, save or Con only if the rule uses it."""

    def __init__(self, rule: HouseRule, base: System) -> None:
        self.rule, self.base, self.growth = rule, base, Growth(rule)
        usual = base_surfaces(rule.base)
        self._default = next(iter(usual))
        shared_names = {slug(name): word for word, name in usual.items()}
        self.own_surfaces = {shared_names.get(each.word, each.word): each for each in rule.surfaces}
        self.surface_names = usual | {word: each.name for word, each in self.own_surfaces.items()}
        growths = {size: Growth(rule, dice) for size, dice in rule.size_dice.items()}
        self._grounds = {
            (size, word): Ground(
                growths.get(size, self.growth),
                exact(feet(rule.free) + feet(surface.takes_off)),
                exact(rule.size_multipliers.get(size, 1) * surface.multiplier),
            )
            for word, surface in (dict.fromkeys(usual, NORMAL_GROUND) | self.own_surfaces).items()
            for size in shared.SIZES
        }
        self._maximum_from = rule.maximum_from and feet(rule.maximum_from)
        self._every, self._saved_off = (feet(rule.save.every), feet(rule.save.takes_off)) if rule.save else (1, 0)
        self.bonus = rule.save and rule_bonus(base, rule.save, from_the_sheet=bool(rule.base))

    def ground(self, fall: Any) -> Ground:
        return self._grounds[fall.size if self.rule.sizes else "medium", fall.surface]

    def seen(self, fall: Any, ground: Ground | None = None) -> Any:
        """Returns the inputs as the base sees them, in which any surface of the rule's own is the base's default."""
        copy = varied(fall, "ground", ground or self.ground(fall))
        if fall.surface in self.own_surfaces:
            vars(copy)["surface"] = self._default
        return copy

    def extras(self, fall: Any) -> tuple[Extra, ...]:
        surface = self.own_surfaces.get(fall.surface)
        return (Extra(surface.adds, "piercing", surface.name, None, ""),) if surface and surface.adds else ()

    def dc(self, save: Save, fall: Any) -> int:
        return save.dc + save.rise * int(fall.fallen // self._every)

    def saved_ground(self, save: Save, fall: Any) -> Ground:
        ground = self.ground(fall)
        if save.effect == "shorten":
            return ground._replace(takes_off=ground.takes_off + self._saved_off)
        return ground._replace(multiplier=0) if save.effect == "negate" else ground

    def plan(self, fall: Any) -> Plan:
        ground, save = self.ground(fall), self.rule.save
        is_maximum = self._maximum_from is not None and fall.fallen >= self._maximum_from
        scaling = RollScaling(is_maximum, fall.max_hp if self.rule.damage == "percent" else None, ground.multiplier)
        ways = self._ways(fall, ground)
        plans = [Plan(self.base.resolve, way, scaling) for way in ways]
        if save and ways != self._ways(fall, ground._replace(multiplier=0)):  # the fall has dice
            check = self._check(save, fall)
            saved = ways if save.effect == "half" else self._ways(fall, self.saved_ground(save, fall))
            # A fall that is left with no dice may offer fewer ways to take it.
            attempts = (Attempt(check, each, save.effect == "half") for each in chain(saved, repeat(saved[0])))
            plans = [plan._replace(save=attempt) for plan, attempt in zip(plans, attempts, strict=False)]
        return least_harmful(resolve, plans, self.base.roles)

    def _ways(self, fall: Any, ground: Ground) -> Sequence[Hashable]:
        seen = self.seen(fall, ground)
        return self.base.ways(seen) if self.base.ways else (self.base.plan(seen),)

    def _check(self, save: Save, fall: Any) -> Check:
        assert self.bonus
        if self.bonus.needs_to_move and not fall.conscious:
            return hopeless_check(save.name)
        bonus = getattr(fall, self.bonus.declared.name)
        # Every hopeless save is the same one, so a capped rule has few plans however high the DC climbs.
        return make_check(save.name, D20, at_least=min(self.dc(save, fall), 21 + bonus), bonus=bonus)


def resolve(plan: Plan, table: DiceTable) -> Outcome:
    taken, scaling = plan.failed, plan.scaling
    if plan.save:
        next(branches(partial(resolve, plan._replace(save=None))))  # dice past a limit are refused before any save
        if table.attempt(plan.save.check):
            taken, scaling = plan.save.saved, scaling._replace(is_halved=plan.save.halves)
    return plan.base(taken, cast(DiceTable, ScalingTable(table, scaling)))


class ScalingTable:
    """The table that the base's rule is given. It is the real one, except that each roll comes back scaled."""

    def __init__(self, table: DiceTable, scaling: RollScaling) -> None:
        self._table, self._scaling = table, scaling

    def __getattr__(self, name: str) -> Any:
        return getattr(self._table, name)

    def roll(self, label: str, dice: Dice) -> Amount:
        if not dice:
            return NOTHING
        is_maximum, percent_of, multiplier, is_halved = self._scaling
        if label.endswith(" damage"):  # a kind of it, such as nonlethal
            label = f"{label}, in percent of max HP" if percent_of else label
        else:
            label = "Percent of max HP" if percent_of else "Damage"
        if is_maximum and dice.pools:
            label, dice = f"{label}, {dice} at its maximum", top_faces(dice)
        _check_limits(dice, self._scaling)
        damage = self._table.roll(label, dice)
        if percent_of:
            damage = damage.share(f"As a percentage of {percent_of:,} HP", percent_of, 100)
        if multiplier != 1:
            damage = damage.share(f"× {write_multiplier(multiplier)}", multiplier.numerator, multiplier.denominator)
        return damage.share("Saved, for half", 1, 2) if is_halved else damage


def top_faces(dice: Dice) -> Dice:
    """Returns the dice at their top faces, as flat points. A die that is not rolled does not explode."""
    return points(dice.flat + sum(pool.worth(pool._replace(extra=0).most) * pool.repeats for pool in dice.pools))


def _check_limits(dice: Dice, scaling: RollScaling) -> None:
    """Refuses a roll that could deal too much.

    Multipliers can take dice that are within their limits far past the totals that odds are kept for.
    """
    dice.checked()
    if scaling.percent_of or scaling.multiplier > 1:
        most = int(dice.top * Fraction(scaling.percent_of or 100, 100) * scaling.multiplier)
        if most > MOST_TOTALS:
            raise InputError(f"That could deal {most:,} points, and the limit is {MOST_TOTALS:,} points.")
