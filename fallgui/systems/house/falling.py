"""What a house rule does to a faller: the look-ups, the rolls, and who is down or dead."""

from fractions import Fraction
from typing import Any, NamedTuple

from fallgui.core.dice import D20, MOST_TOTALS, NO_DICE, Dice
from fallgui.core.dice_table import DiceTable
from fallgui.core.errors import InputError
from fallgui.core.harm import FALLER, Harm, Outcome
from fallgui.core.numbers import Exact, exact
from fallgui.core.victim import Victim
from fallgui.systems import hit_points, shared
from fallgui.systems.house.growth import Growth
from fallgui.systems.house.rule import HouseRule, Save, feet, write_multiplier


class Attempt(NamedTuple):
    """A save, and what is rolled if it succeeds."""

    label: str
    dc: int
    bonus: int
    dice: Dice
    halves: bool


class Plan(NamedTuple):
    dice: Dice
    percent_of: int | None  # the max HP, where the roll is a percentage
    multiplier: Exact
    save: Attempt | None


class Falling:
    """A rule with its lengths converted once. A fall has a size, save or Con only if the rule uses it."""

    def __init__(self, rule: HouseRule) -> None:
        self.rule = rule
        self.growth = Growth(rule)
        self._off = {each.word: exact(feet(rule.free) + feet(each.takes_off)) for each in rule.landings}
        by_size = dict.fromkeys(shared.SIZES, 1) | dict(rule.sizes)
        self._multipliers = {
            (size, word): exact(by_size[size] * each.multiplier)
            for word, each in zip(self._off, rule.landings, strict=True)
            for size in by_size
        }
        self._every, self._saved_off = (feet(rule.save.every), feet(rule.save.takes_off)) if rule.save else (1, 0)

    def distance(self, fall: Any) -> Exact:
        """The part of the fall that counts."""
        distance: Exact = fall.height - self._off[fall.surface]
        return distance

    def dc(self, save: Save, fall: Any) -> int:
        return save.dc + save.rise * int(fall.height // self._every)

    def plan(self, fall: Any) -> Plan:
        rule, distance = self.rule, self.distance(fall)
        multiplier = self._multipliers[getattr(fall, "size", "medium"), fall.surface]
        dice = self.growth.dice(distance) if multiplier else NO_DICE
        if not dice:
            return Plan(NO_DICE, None, 1, None)
        attempt = None
        if save := rule.save:
            saved = dice if save.effect == "half" else NO_DICE
            if save.effect == "shorten":
                saved = self.growth.dice(distance - self._saved_off)
            # Every hopeless save is the same one, so a capped rule has few plans however high the DC climbs.
            attempt = Attempt(
                save.name, min(self.dc(save, fall), 21 + fall.save), fall.save, saved, save.effect == "half"
            )
        return Plan(dice, fall.max_hp if rule.damage == "percent" else None, multiplier, attempt)

    def victims(self, fall: Any) -> dict[str, Victim]:
        death = self.rule.death
        body = hit_points.body(fall, stops_at_zero=death == "massive")
        if death == "never":
            return {FALLER: Victim(body, hit_points.down_at_zero)}
        dead_at = -fall.max_hp if death == "massive" else -fall.con if death == "con" else self.rule.dead_at
        return {FALLER: Victim(body, hit_points.DeadAt(dead_at))}


def resolve(plan: Plan, table: DiceTable) -> Outcome:
    save = plan.save
    for dice in (plan.dice, save.dice if save else NO_DICE):
        _check_limits(dice, plan)
    saved = save if save and table.check(save.label, D20, at_least=save.dc, bonus=save.bonus) else None
    damage = table.roll("Percent of max HP" if plan.percent_of else "Damage", saved.dice if saved else plan.dice)
    if plan.percent_of:
        damage = damage.share(f"As a percentage of {plan.percent_of:,} HP", plan.percent_of, 100)
    if (multiplier := plan.multiplier) != 1:
        damage = damage.share(f"× {write_multiplier(multiplier)}", multiplier.numerator, multiplier.denominator)
    if saved and saved.halves:
        damage = damage.share("Saved, for half", 1, 2)
    return {FALLER: Harm(damage)}


def _check_limits(dice: Dice, plan: Plan) -> None:
    """Multipliers can take dice that are within their limits far past the totals that odds are kept for."""
    dice.checked()
    if plan.percent_of or plan.multiplier > 1:
        most = int(dice.top * Fraction(plan.percent_of or 100, 100) * plan.multiplier)
        if most > MOST_TOTALS:
            raise InputError(f"That could deal {most:,} points, and the limit is {MOST_TOTALS:,} points.")
