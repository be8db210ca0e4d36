"""What the games share: chances, blows, and a creature with a hazard round its fall."""

import re
from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

import icepool

from tests.systems.oracles import chances, either, named, surely, totals

PHYSICAL = ["bludgeoning", "piercing", "slashing"]
FIFTH = [*PHYSICAL, "acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder"]
THIRD = [*PHYSICAL, "acid", "cold", "electricity", "fire", "sonic"]
SECOND = [*THIRD, "mental", "poison", "spirit", "vitality", "void"]
ABILITIES, SKILLS = ["str", "dex", "con", "int", "wis", "cha"], ["athletics", "acrobatics"]
EXTRAS = ["extra", "extra2", "extra3"]
FUMBLE, FAIL, PASS, CRITICAL = range(4)


class Blow(NamedTuple):
    """Marks are the conditions that it leaves, and the facts that decide others: critical, radiant, massive."""

    damage: int = 0
    marks: frozenset = frozenset()
    nonlethal: int = 0

    def plus(self, other):
        return Blow(self.damage + other.damage, self.marks | other.marks, self.nonlethal + other.nonlethal)


def merged(pairs):
    found = Counter()
    for outcome, chance in pairs:
        found[outcome] += chance
    return [(outcome, chance) for outcome, chance in found.items() if chance]


def then(first, following):
    return merged((outcome, p * q) for value, p in first for outcome, q in following(value))


def each(first, change):
    return merged((change(value), p) for value, p in first)


def both(one, other):
    return merged((a.plus(b), p * q) for (a, p), (b, q) in product(one, other))


def repeated(one, times):
    sums = [surely(Blow())]
    for _ in range(max(number for number, _ in times)):
        sums.append(both(sums[-1], one))
    return then(times, sums.__getitem__)


def passing(degrees):
    return sum(chance for degree, chance in degrees if degree >= PASS)


def graded(successes):
    return each(successes, lambda made: PASS if made else FAIL)


def rolled(text, copies=1):
    """Such as 2d6+1. A critical hit in 5e copies the dice, but not the points."""
    pools = [(int(number) * copies, int(sides)) for number, sides in re.findall(r"(\d+)d(\d+)", text)]
    return totals(*pools, flat=sum(map(int, re.findall(r"[+-]?\d+", re.sub(r"\d+d\d+", "", text)))))


@cache
def d20(edge=0):
    return chances(icepool.d20.highest(2) if edge > 0 else icepool.d20.lowest(2) if edge < 0 else icepool.d20)


@cache
def acing(sides, number=1):
    return chances(number @ icepool.d(sides).explode(depth=10)) if number else surely(0)


def against(dc, bonus, one_fails=False, twenty_passes=False):
    return graded(either(lambda n: (n == 20 and twenty_passes) or (n + bonus >= dc and not (n == 1 and one_fails))))


def halved(damage, times=1):
    """As Pathfinder 2e does it."""
    return damage if damage <= 1 or not times else halved(damage // 2, times - 1)


class Creature:
    """One creature's view of the inputs, under the rules that the games share. By itself it is `phb`."""

    usual_hp, dodge, naturals, below, conditions = 30, "dex", (False, False), None, ""

    def __init__(self, flags, prefix=""):
        self.flags, self.prefix = flags, prefix
        self.hp = self.number("hp", self.number("max_hp", self.usual_hp))
        self.max_hp, self.temp_hp = self.number("max_hp", max(self.hp, 1)), self.number("temp_hp")
        self.awake = self.hp > 0

    def text(self, name, default=""):
        return self.flags.get(self.prefix + name, default).lower()

    def number(self, name, default=0):
        return int(self.text(name)) if self.text(name) else default

    def on(self, name, default=False):
        return self.text(name, "on" if default else "off") == "on"

    def listed(self, name):
        return set(self.text(name).split(",")) - {""}

    def left(self, damage):
        return self.hp - max(damage - self.temp_hp, 0)

    def distance(self):
        return max(self.number("height", 30) - self.number("reduce"), 0)

    def bonus(self, name):
        return self.number({"fortitude": "fort"}.get(name, name)) if name in ("reflex", "fortitude") else 0

    def roll(self, dc, bonus):
        return against(dc, bonus, *self.naturals)

    def save(self, name, dc, bonus=None, threats=()):
        if not self.awake and name == self.dodge:
            return surely(FAIL)
        return self.roll(dc, self.bonus(name) if bonus is None else bonus)

    def avoids(self):
        return passing(self.save(self.text("avoid_save", self.dodge), self.number("avoid"), self.avoid_bonus()))

    def avoid_bonus(self):
        return self.number("avoid_bonus", None)

    def attack(self, bonus):
        return against(self.number("ac", 15), bonus, True, True)

    def hit(self, dice, degree):
        return rolled(dice)

    def after_save(self, damage, degree, name, saved):
        return damage if degree == FAIL else {"half": damage // 2, "none": 0, "full": damage}[saved]

    def critical(self, degree, name):
        return False

    def defended(self, damage, kind, attack=False):
        return damage

    def blow(self, damage, kind="bludgeoning", attack=False, critical=False, prone=False):
        damage = damage if kind == "other" else self.defended(damage, kind, attack)
        marks = named(critical=critical, radiant=kind == "radiant", prone=prone)
        return Blow(damage, marks if damage else frozenset())

    def extra(self, name):
        dice, _, typed = self.text(name).partition(" ")
        label, leaves = self.text(f"{name}_name"), self.text(f"{name}_leaves").replace(" ", "-")
        kind = self.text(f"{name}_type") or typed or (label if label in FIFTH + SECOND else "piercing")
        times, left = rolled(self.text(f"{name}_times", "1")), Blow(0, frozenset({leaves} - {""}))
        save, saved = self.text(f"{name}_save", self.dodge), self.text(f"{name}_saved", "half")

        def saving(degree):
            rolls = each(rolled(dice), lambda roll: self.after_save(roll, degree, save, saved))
            one = each(rolls, lambda damage: self.blow(damage, kind, critical=self.critical(degree, save)))
            return each(repeated(one, times), lambda blow: blow.plus(left) if degree < PASS else blow)

        def landing(degree, attack=True):
            if degree < PASS:
                return surely(Blow())
            one = each(self.hit(dice, degree), lambda damage: self.blow(damage, kind, attack, degree == CRITICAL))
            return each(one, lambda blow: blow.plus(left) if blow.damage or not dice else blow)

        if self.text(f"{name}_dc"):
            dc, bonus = self.number(f"{name}_dc"), self.number("extra_bonus", None)
            return then(self.save(save, dc, bonus, (kind, leaves)), saving)
        if self.text(f"{name}_attack"):
            return repeated(then(self.attack(self.number(f"{name}_attack")), landing), times)
        return repeated(landing(PASS, attack=False), times)

    def extras(self):
        # Each sum so far, with whether the latest extra dealt damage.
        sums = surely((Blow(), False))
        for name in EXTRAS:
            one = self.extra(name) if self.text(name) or self.text(f"{name}_leaves") else surely(Blow())
            sums = merged(
                ((earlier.plus(blow), blow.damage > 0), p * q)
                for (earlier, dealt), p in sums
                for blow, q in (one if dealt or not self.on(f"{name}_follows") else surely(Blow()))
            )
        return each(sums, lambda pair: pair[0])

    def fall(self):
        return each(totals((min(self.distance() // 10, 20), 6)), self.blow)

    def fate(self, blow):
        return surely(named(down=self.left(blow.damage) <= 0, dead=self.left(blow.damage) <= -10))

    def victims(self):
        avoided = self.avoids() if self.text("avoid") and self.awake else 0
        toppled = surely(Blow(0, named(prone=self.on("knocks_prone"))))
        struck = {"faller": (self, both(both(self.fall(), self.extras()), toppled))}
        if self.below and self.text("onto", "off") not in ("off", "nobody"):
            target = type(self)(self.flags, "target_")
            struck["target"] = target, self.below(target)
        for role, (creature, blows) in struck.items():
            yield role, creature, merged([(Blow(), avoided), *((blow, p * (1 - avoided)) for blow, p in blows)])
