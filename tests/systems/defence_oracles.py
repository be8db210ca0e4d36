"""Saves, damage types and defences worked out again by brute force, in exact fractions. Nothing here uses fallgui.

`ends` takes inputs as typed, and `random_flags` makes some up. A switch is "on" or "off". Nothing is refused.
"""

import math
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

import icepool

from tests.systems import printed
from tests.systems.oracles import SIZES, chances, either, gurps_dice, named, success_roll, surely, totals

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
        marks = named(critical=critical, radiant=kind == "radiant", physical=kind in PHYSICAL, prone=prone)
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
        struck = {"faller": (self, both(self.fall(), self.extras()))}
        if self.below and self.text("onto", "off") not in ("off", "nobody"):
            target = type(self)(self.flags, "target_")
            struck["target"] = target, self.below(target)
        for role, (creature, blows) in struck.items():
            yield role, creature, merged([(Blow(), avoided), *((blow, p * (1 - avoided)) for blow, p in blows)])


class Fifth(Creature):
    conditions = "prone failed-save loses-concentration exhaustion"

    def old(self):
        return self.flags.get("edition") == "2014"

    def raging(self):
        return self.on("raging") and self.awake

    def bonus(self, name):
        if name in SKILLS:
            return self.number(name, self.number("escape", self.number("check")))
        return self.number(f"{name}_save", self.number("save") if name == "dex" else 0)

    def test(self, name, bonus=None, threats=(), edge=0):
        """The totals of any save or check."""
        skill, tired = name in SKILLS, self.number("exhaustion")
        entries = {name} if skill else {name, *threats}
        good = edge > 0 or entries & self.listed("advantage") or (self.raging() and name in ("str", "athletics"))
        bad = edge < 0 or entries & self.listed("disadvantage") or (self.old() and tired >= (1 if skill else 3))
        bad = bad or (skill and self.on("poisoned")) or (name == "dex" and self.on("restrained"))
        flat = (self.bonus(name) if bonus is None else bonus) - (0 if self.old() else 2 * tired)
        added = rolled("" if skill else self.text("added_to_saves"))
        return then(d20(bool(good) - bool(bad)), lambda face: [(face + flat + more, p) for more, p in added])

    def save(self, name, dc, bonus=None, threats=()):
        if not self.awake and name in ("str", "dex", *SKILLS):
            return surely(FAIL)
        return each(self.test(name, bonus, threats), lambda total: PASS if total >= dc else FAIL)

    def attack(self, bonus):
        ac, faces = self.number("ac", 15), d20(self.on("restrained") or not self.awake)
        return each(faces, lambda n: CRITICAL if n == 20 else PASS if n > 1 and n + bonus >= ac else FAIL)

    def hit(self, dice, degree):
        return rolled(dice, 2 if degree == CRITICAL else 1)

    def after_save(self, damage, degree, name, saved):
        if self.on("evasion") and (name, saved) == ("dex", "half") and (self.awake or self.old()):
            return damage // 2 if degree == FAIL else 0
        return super().after_save(damage, degree, name, saved)

    def defended(self, damage, kind, attack=False):
        def has(how):
            return self.on(f"{kind}_{how}") or (kind == "bludgeoning" and self.on(how))

        resists = has("resistant") or self.on("all_resistant") or (self.raging() and kind in PHYSICAL)
        return 0 if has("immune") else damage // (2 if resists else 1) * (2 if has("vulnerable") else 1)

    def landings(self):
        """What each of the two takes of the roll, and whether the creature below is struck."""
        flown = self.number("reduce") if self.awake and self.on("fliers", True) else 0
        dice = min(max(self.number("height", 30) - flown - 600 * self.on("feather_fall"), 0) // 10, 20)
        in_the_way = dice and self.text("onto", "nobody") not in ("nobody", "tiny") and self.text("size") != "tiny"
        dodges = Fifth(self.flags, "target_").save("dex", 15) if in_the_way else surely(PASS)
        pairs = product(totals((dice, 6)), dodges)
        return [((roll // 2, True) if degree == FAIL else (roll, False), p * q) for (roll, p), (degree, q) in pairs]

    def fall(self):
        reaction, shares = self.text("reaction", "best"), each(self.landings(), lambda pair: pair[0])
        monk = self.number("monk_level", self.number("level", 1) if reaction == "slow-fall" else 0)
        water = self.text("surface", "water" if reaction == "liquid" else "hard") == "water"
        ways = []
        if self.awake and monk >= 4 and reaction in ("best", "slow-fall"):
            ways.append(each(shares, lambda share: max(share - 5 * monk, 0)))
        if self.awake and water and reaction in ("best", "liquid"):
            check = max((self.save(skill, 15) for skill in SKILLS), key=passing)
            ways.append(then(check, lambda degree: each(shares, lambda share: share // 2 if degree == PASS else share)))
        falls = [each(way, lambda damage: self.blow(damage, prone=True)) for way in ways or [shares]]
        return min(falls, key=lambda blows: sum(blow.damage * p for blow, p in blows))

    def below(self, target):
        topples = named(prone=SIZES.index(self.text("onto")) < SIZES.index(self.text("size", "medium")) + 2)
        return each(self.landings(), lambda pair: target.blow(pair[0]).plus(Blow(0, topples)) if pair[1] else Blow())

    def fate(self, blow):
        damage, left = blow.damage, self.left(blow.damage)
        massive, failed = -left >= self.max_hp, damage and not self.awake
        failures = self.number("failed_saves") + (0 if not failed else 2 if "critical" in blow.marks else 1)
        exhausted = "exhaustion" in blow.marks - self.listed("immune_to") and self.number("exhaustion") == 5
        stands = surely(PASS if left > 0 else FAIL)
        if self.awake and left <= 0:
            if self.on("death_ward") or (self.on("relentless") and not massive):
                stands = surely(PASS)
            elif self.on("undead_fortitude") and not blow.marks & {"radiant", "critical"}:
                stands = self.save("con", 5 + damage)

        def ending(degree):
            dead = exhausted or (degree == FAIL and (massive or self.on("monster") or failures >= 3))
            down, holds = dead or degree == FAIL, surely(PASS)
            if self.on("concentrating") and damage:
                dc = max(10, damage // 2)
                holds = surely(FAIL) if down else self.save("con", dc if self.old() else min(dc, 30))
            return each(
                holds, lambda it: named(down=down, dead=dead, failed_save=failed, loses_concentration=it == FAIL)
            )

        return then(stands, ending)


class FifthObject(Fifth):
    def victims(self):
        height, weight = self.number("height", 30), self.number("weight", 200)
        step = 70 - 10 * sum(weight >= least for least in (6, 11, 31, 51, 101))
        dice = height // step if weight < 200 else weight // 200 + height // 10 - 1 if height >= 10 else 0
        pairs = product(totals((min(dice, 20), 6)), self.save("dex", self.number("dc", 15)))
        blows = ((self.blow(self.after_save(roll, degree, "dex", "half")), p * q) for (roll, p), (degree, q) in pairs)
        yield "target", self, merged(blows)


class Ramming(Fifth):
    def victims(self):
        target, size = Fifth(self.flags, "target_"), self.text("target_size", "medium")
        gap = 2 if size == "wall" else SIZES.index(size) - SIZES.index(self.text("size", "medium"))
        hits = 1
        if size != "wall" and self.text("grapple") != "won":
            edge, mine = (gap <= -2) - (gap >= 2), self.test("athletics")
            contests = (product(mine, target.test(skill, edge=edge)) for skill in SKILLS)
            hits = min(sum(p * q for (a, p), (b, q) in contest if a > b) for contest in contests)
            hits = hits if self.awake and target.awake else int(self.awake)
        dice = sum(self.number("speed", 300) >= least for least in printed.RAMMING_SPEEDS)
        rolls = [(0, 1 - hits), *((roll, p * hits) for roll, p in totals((dice, 6)))]

        def share(roll, larger):
            return {1: roll - roll // 10, 0: roll // 2, -1: roll // 10}.get(larger, roll if larger > 0 else 0)

        yield "runner", self, each(rolls, lambda roll: self.blow(share(roll, gap)))
        yield "target", target, each(rolls, lambda roll: target.blow(share(roll, -gap)))


class Second(Creature):
    dodge, conditions = "reflex", "dying"

    def bonus(self, name):
        reflex = self.number("reflex", self.number("save"))
        return {"reflex": reflex, "acrobatics": self.number("acrobatics", reflex)}.get(name, super().bonus(name))

    def roll(self, dc, bonus):
        def degree(face):
            plain = sum(face + bonus - dc >= least for least in (-9, 0, 10))
            return min(max(plain + (face == 20) - (face == 1), FUMBLE), CRITICAL)

        return each(d20(), degree)

    def save(self, name, dc, bonus=None, threats=()):
        if not self.awake and name == "acrobatics":
            return surely(FAIL)
        bonus = (self.bonus(name) if bonus is None else bonus) - 4 * (name == "reflex" and not self.awake)
        evades = name == "reflex" and (self.on("evasion") or self.on("improved_evasion"))
        return each(self.roll(dc, bonus), lambda degree: CRITICAL if evades and degree == PASS else degree)

    def avoids(self):
        if self.text("avoid_save", "reflex") != "reflex":
            return super().avoids()
        tries = (self.save(name, self.number("avoid"), self.avoid_bonus()) for name in ("reflex", "acrobatics"))
        least = CRITICAL if self.on("hands_full") else PASS
        return max(sum(p for degree, p in degrees if degree >= least) for degrees in tries)

    def attack(self, bonus):
        return self.roll(self.number("ac", 15) - 6 * (not self.awake), bonus)

    def hit(self, dice, degree):
        return each(rolled(dice), lambda roll: 2 * roll if degree == CRITICAL else roll)

    def improved(self, name):
        return name == "reflex" and self.on("improved_evasion")

    def critical(self, degree, name):
        return degree == FUMBLE and not self.improved(name)

    def after_save(self, damage, degree, name, saved):
        failures = (damage, halved(damage)) if self.improved(name) else (2 * damage, damage)
        return (*failures, {"half": halved(damage), "none": 0, "full": damage}[saved], 0)[degree]

    def defended(self, damage, kind, attack=False):
        def highest(how):
            return max(self.number(f"{kind}_{how}"), self.number(how) if kind in PHYSICAL else 0)

        if not damage or self.on(f"{kind}_immune"):
            return 0
        return max(damage + highest("weakness") - max(highest("resistance"), self.number("all_resistance")), 0)

    def edge(self):
        return {"none": 0, "success": 20, "critical": 30}[self.text("edge", "none")] * self.awake

    def impact(self):
        cat = {"none": 0, "trained": 10, "expert": 25, "master": 50, "legendary": 10**6}[self.text("cat_fall", "none")]
        feet = self.distance() - 600 * self.on("feather_fall") - cat - self.edge()
        if self.text("surface", "hard") != "hard" and not self.edge():
            feet -= min(30 if self.on("dive") and self.awake else 20, self.number("depth", 30))
        return min(feet // 2, 750) if feet > 5 else 0

    def fall(self):
        return surely(self.blow(self.impact(), prone=True))

    def below(self, target):
        whole = 0 if self.edge() else self.impact()
        halvings = (1, 2, 2) if target.improved("reflex") else (0, 1, 2)
        shares = [*(halved(whole, times) for times in halvings), 0]
        return each(
            target.save("reflex", 15), lambda it: target.blow(shares[it], critical=target.critical(it, "reflex"))
        )

    def fate(self, blow):
        down, wounded = self.left(blow.damage) <= 0, self.number("wounded")
        before = wounded if self.awake else self.number("dying", 1 + wounded)
        dying = before + 1 + ("critical" in blow.marks) if down and blow.damage else 0
        dead = down and (blow.damage >= 2 * self.max_hp or dying >= 4 - self.number("doomed") or self.on("monster"))
        return surely(named(down=down, dead=dead, dying=dying and not dead))


class Starfinder(Creature):
    dodge, naturals, conditions = "reflex", (True, True), "dying stable"

    def tens(self, feet, check, tumble=None):
        """The lethal and nonlethal rolls of a 3.5 fall."""
        jump, surface, depth = self.on("jump") and self.awake, self.text("surface", "hard"), self.number("depth", 10**6)
        # What each 10 ft deals, from the top, after a failure and a success. All the later ones are lethal.
        if surface == "water" and depth >= 10:
            plain, tries = ["free", "free", 3, 3], jump and depth >= 10 * math.ceil(Fraction(feet, 30))
            first, dc = {FAIL: plain, PASS: ["free"] * (feet // 10)}, 15 + 5 * (feet // 50)
        else:
            plain, tries = [6] * (surface != "hard"), jump
            first, dc = {FAIL: [6] * jump + plain, PASS: ["free", 6, *plain]}, 15
        if tumble is not None and self.awake and not jump:
            first, tries, dc, check = {FAIL: plain, PASS: ["free", *plain]}, True, 15, tumble
        for degree, p in against(dc, check) if tries else surely(FAIL):
            dice = [die for die in (first[degree] + ["lethal"] * 30)[: feet // 10] if die != "free"][:20]
            rolls = product(totals((dice.count("lethal"), 6)), totals((dice.count(6), 6), (dice.count(3), 3)))
            yield from (((lethal, nonlethal), p * q * r) for (lethal, q), (nonlethal, r) in rolls)

    def fall(self):
        scale = {"low": Fraction(1, 2), "standard": 1, "high": 2, "extreme": 3}[self.text("world", "standard")]
        rolls = each(self.tens(self.distance(), self.number("check")), lambda two: tuple(int(n * scale) for n in two))
        return each(rolls, lambda two: Blow(two[0], named(prone=sum(two)), two[1]))

    def fate(self, blow):
        left = max(self.temp_hp + self.number("stamina") + self.hp - blow.nonlethal, 0) - blow.damage
        down = left <= 0 or not self.awake
        dead = down and blow.damage and (self.on("monster") or -left >= self.max_hp)
        stable = down and not blow.damage and self.awake
        return surely(named(down=down, dead=dead, dying=down and blow.damage and not dead, stable=stable))


class Third(Starfinder):
    conditions = ""

    def __init__(self, flags):
        super().__init__(flags)
        self.awake = self.hp >= 0 and self.number("nonlethal") <= self.hp + self.temp_hp
        self.pathfinder = self.text("edition") == "pf1"

    def after_save(self, damage, degree, name, saved):
        improved = self.on("improved_evasion")
        if (improved or self.on("evasion")) and (name, saved) == ("reflex", "half") and self.awake:
            return 0 if degree == PASS else damage // 2 if improved else damage
        return super().after_save(damage, degree, name, saved)

    def defended(self, damage, kind, attack=False):
        stopped = self.number("dr") * attack if kind in PHYSICAL else self.number(f"{kind}_resistance")
        return 0 if self.on(f"{kind}_immune") else max(damage - stopped, 0)

    def blow(self, damage, *more, **others):
        blow = super().blow(damage, *more, **others)
        return blow.plus(Blow(0, named(massive=blow.damage >= 50 and 2 * blow.damage >= self.max_hp * self.pathfinder)))

    def fall(self):
        feet = max(self.distance() - 60 * self.number("caster_level", 1) * self.on("feather_fall"), 0)
        check, tumble = self.number("check"), None if self.pathfinder else self.number("tumble", None)
        rolls = self.tens(feet, check if tumble is None else max(check, tumble), tumble)
        living = not self.on("undead")
        falls = each(rolls, lambda two: self.blow(two[0], prone=self.pathfinder)._replace(nonlethal=two[1] * living))
        if not self.on("spikes"):
            return falls
        points = totals((1, 4), flat=min(self.number("height", 30) // 10, 5))
        hits = each(points, lambda damage: self.blow(damage, "piercing", attack=True))
        spike = then(self.attack(10), lambda degree: hits if degree == PASS else surely(Blow()))
        return both(falls, repeated(spike, totals((1, 4))))

    def fate(self, blow):
        left, undead = self.left(blow.damage), self.on("undead")
        dead = left <= (0 if undead else -self.number("con", 10) if self.pathfinder else -10)
        down = left <= 0 or self.number("nonlethal") + blow.nonlethal > left + max(self.temp_hp - blow.damage, 0)
        massive = "massive" in blow.marks and self.on("massive", not self.pathfinder) and not undead
        saves = self.save("fortitude", 15) if massive else surely(PASS)
        return each(saves, lambda degree: named(down=down or degree == FAIL, dead=dead or degree == FAIL))


class Gurps(Creature):
    usual_hp, conditions = 10, "major-wound"

    def __init__(self, flags):
        super().__init__(flags)
        self.awake = True

    def roll(self, dc, bonus):
        return graded(success_roll(dc + bonus))

    def defended(self, damage, kind, attack=False):
        dr = self.number("dr") if kind in (*PHYSICAL, "acid", "cold", "fire", "lightning") else 0
        if damage > dr:
            return damage - dr
        return damage // 5 if kind == "bludgeoning" else damage // 10 if kind in PHYSICAL else 0

    def fall(self):
        cat, surface = self.on("catfall") and not self.on("dive"), self.text("surface", "hard")
        yards = self.distance() - 5 * (cat or self.on("controlled"))
        velocity = next(speed for longest, speed in printed.GURPS_VELOCITY if yards <= longest) if yards > 0 else 0
        rolls = gurps_dice(Fraction(self.max_hp * velocity * (2 if surface == "hard" else 1), 100))
        if cat:
            rolls = then(success_roll(self.number("dex", 10)), lambda made: [(n // (1 + made), p) for n, p in rolls])
        if self.on("dive") and surface == "water":
            skill = self.number("swimming", 10) - sum(velocity > row for row in (2, 3, 5, 7, 10, 15, 20, 30, 50))
            rolls = then(success_roll(skill), lambda made: surely(0) if made else rolls)
        return each(rolls, lambda roll: self.blow(max(roll - self.number("elastic"), 0)))

    def fate(self, blow):
        left, major = self.left(blow.damage), 2 * blow.damage > self.max_hp
        checks = sum(left <= -times * self.max_hp < self.hp for times in (1, 2, 3, 4))
        lives = 0 if left <= -5 * self.max_hp else passing(self.roll(self.number("ht", 10), 0)) ** checks
        return each(
            [(False, lives), (True, 1 - lives)], lambda dead: named(down=left <= 0, dead=dead, major_wound=major)
        )


class Savage(Creature):
    conditions = "shaken wounded bleeding-out"

    def fall(self):
        dice, water = min(self.distance() // 4, 10), self.text("water", "none") if self.distance() <= 20 else "none"

        def softened(roll):
            return {"none": max(roll - self.number("snow"), 0), "success": (roll + 1) // 2, "raise": 0}.get(water, roll)

        return each(acing(6, dice), lambda roll: self.blow(softened(roll + dice)))

    def fate(self, blow):
        over, earlier = blow.damage - self.number("toughness", 5), self.number("wounds")
        if over < 0:
            return surely(named())
        wounds = max(over // 4, int(self.on("shaken")))
        wounds = min(wounds, 4) if self.on("wound_cap") else wounds
        return wounding(wounds, earlier, self.number("vigor", 6), self.on("monster"), self.on("soak"))


@cache
def trait_roll(sides, wild):
    return then(acing(sides), lambda trait: each(acing(6) if wild else surely(1), lambda die: max(trait, die)))


@cache
def wounding(wounds, earlier, sides, extra, soak):
    vigor = trait_roll(sides, not extra)
    soaked = each(vigor, lambda roll: max(roll - earlier, 0) // 4) if soak and wounds else surely(0)

    # The higher die shows 1 only when both do.
    outs = each(vigor, lambda roll: named(down=True, dead=roll == 1, bleeding_out=roll > 1 and roll - 3 < 4))

    def ending(taken):
        state = named(shaken=taken or not wounds, wounded=taken, down=taken and extra, dead=taken and extra)
        return surely(state) if extra or earlier + taken <= 3 else each(outs, state.union)

    return then(each(soaked, lambda cancelled: max(wounds - cancelled, 0)), ending)


class Cthulhu(Creature):
    usual_hp, conditions = 12, "major-wound dying"

    def roll(self, dc, bonus):
        return graded(either(lambda roll: roll <= dc + bonus, sides=100))

    def fall(self):
        rolls = totals((self.distance() // 10, {"soft": 3, "grass": 6, "hard": 10}[self.text("surface", "hard")]))
        jumps = self.roll(self.number("jump") * self.awake, 0)
        return then(jumps, lambda degree: each(rolls, lambda roll: self.blow(roll // 2 if degree == PASS else roll)))

    def fate(self, blow):
        dead, empty = blow.damage > self.max_hp, self.left(blow.damage) <= 0
        major = not dead and 2 * blow.damage >= self.max_hp
        dying = empty and not dead and blow.damage and (major or self.on("wounded"))
        state = named(dead=dead, major_wound=major, prone=major, dying=dying)
        stays_up = self.roll(self.number("con", 50), 0) if major else surely(PASS)
        return each(stays_up, lambda degree: state | named(down=dead or empty or degree == FAIL))


class Basic(Creature):
    dodge, naturals = "death ray", (True, True)

    def bonus(self, name):
        modifier = sum(self.number("dex", 10) >= least for least in (4, 6, 9, 13, 16, 18)) - 3
        return self.number("poison_bonus") + (modifier if name == self.dodge else 0)

    def fall(self):
        return each(totals((min((self.distance() + 5) // 10, 20), 6)), self.blow)

    def fate(self, blow):
        limit = {"zero": 0, "minus-10": -10, "minus-con": -self.number("con", 10)}[self.text("death", "zero")]
        return surely(named(down=self.left(blow.damage) <= 0, dead=self.left(blow.damage) <= limit))


class Osric(Creature):
    naturals = (True, False)

    def fall(self):
        rolls = totals((20 if self.distance() > 50 else (0, 1, 3, 6, 10, 15)[self.distance() // 10], 6))
        saves = self.roll(self.number("save"), 0) if self.text("save") else surely(FAIL)
        return then(saves, lambda degree: each(rolls, lambda roll: self.blow(roll // 2 if degree == PASS else roll)))

    def fate(self, blow):
        left = self.left(blow.damage)
        return surely(named(down=left <= 0, dead=left <= -10 or (blow.damage and not self.awake)))


class Dragonbane(Creature):
    usual_hp, conditions = 12, "dying failed-save"

    def roll(self, dc, bonus):
        return graded(either(lambda face: face <= dc + bonus))

    def fall(self):
        dice, checks = self.distance() // 2, self.roll(self.number("acrobatics") * self.awake, 0)
        return each(then(checks, lambda degree: totals(((dice + 1) // 2 if degree == PASS else dice, 6))), self.blow)

    def fate(self, blow):
        left, failed = self.left(blow.damage), bool(blow.damage) and not self.awake
        dead = -left >= self.max_hp or (left <= 0 and self.on("monster")) or self.number("failed_saves") + failed >= 3
        return surely(
            named(down=left <= 0, dead=dead, dying=left <= 0 and blow.damage and not dead, failed_save=failed)
        )


class Steel(Creature):
    conditions = "dying winded"

    def defended(self, damage, kind, attack=False):
        return (
            max(damage + self.number("weakness") - self.number("immunity"), 0)
            if damage and kind in PHYSICAL
            else damage
        )

    def impact(self):
        height = self.text("height", "30")
        feet = 5 * int(height.split()[0]) if height.endswith("squares") else int(height)
        squares = (feet - self.number("reduce")) // 5 - max(self.number("agility"), 0) * (not self.on("slammed"))
        squares -= 4 * (self.text("surface") == "water")
        return min(2 * squares, 50) if squares >= 2 else 0

    def fall(self):
        return surely(self.blow(self.impact()).plus(Blow(0, named(prone=self.impact()))))

    def below(self, target):
        topples = self.impact() and self.number("size_number", 1) > target.number("might")
        return surely(target.blow(self.impact()).plus(Blow(0, named(prone=topples))))

    def fate(self, blow):
        left, half = self.left(blow.damage), self.max_hp // 2
        dead = left <= -half or (left <= 0 and self.on("monster"))
        dying = left <= 0 and blow.damage and not dead
        return surely(named(down=left <= 0, dead=dead, dying=dying, winded=left <= half < self.hp))


class Dagger(Creature):
    usual_hp, conditions = 6, "marks-1 marks-2 marks-3 marks-4"

    def defended(self, damage, kind, attack=False):
        return (damage + 1) // 2 if self.on("resistant") and kind in PHYSICAL else damage

    def fall(self):
        height = self.text("height", "30")
        feet = int({"very close": 10, "close": 30, "far": 100, "very far": 300}.get(height, height))
        feet -= self.number("reduce")
        dice = "1d100+15" if feet > 30 else "1d20+5" if feet > 10 else "1d10+3" if feet >= 5 else ""
        return each(rolled(dice), self.blow)

    def fate(self, blow):
        damage, severe = blow.damage, self.number("severe", 14)
        marks = sum(damage >= least for least in (1, self.number("major", 7), severe))
        # A slot is armour, so it needs some physical damage to work on.
        marks += (self.on("massive") and damage >= 2 * severe) - (self.on("armor_slot") and "physical" in blow.marks)
        down = marks >= self.hp
        dies = {"avoid": 0, "blaze": 1, "risk": Fraction(66, 144)}[self.text("death_move", "avoid")] * down
        return each([(True, dies), (False, 1 - dies)], lambda dead: named(down=down, dead=dead) | {f"marks-{marks}"})


GAMES = {
    "dnd5e": Fifth, "dnd5e-object": FifthObject, "ramming": Ramming, "pf2e": Second, "dnd35": Third, "gurps": Gurps,
    "swade": Savage, "coc7": Cthulhu, "bfrpg": Basic, "osric": Osric, "starfinder": Starfinder,
    "dragonbane": Dragonbane, "phb": Creature, "draw-steel": Steel, "daggerheart": Dagger,
}  # fmt: skip
LEFT = {"prone", "poisoned", "restrained", "on-fire"}
COMPARED = {name: frozenset({"down", "dead", *LEFT, *game.conditions.split()}) for name, game in GAMES.items()}


def ends(system_id, flags):
    """For each role, the chance of each (damage, conditions). Only the conditions in `COMPARED` appear."""
    found = {}
    for role, creature, blows in GAMES[system_id](flags).victims():
        kept = COMPARED[system_id] - creature.listed("immune_to")
        fates = ((blow, state, p * q) for blow, p in blows for state, q in creature.fate(blow))
        found[role] = dict(merged(((blow.damage, (state | blow.marks) & kept), p) for blow, state, p in fates))
    return found


# How often each of some inputs is given, and the values that it is drawn from.
ON, BONUS, DC, POINTS = ["on"], range(-2, 10), range(8, 21), range(1, 7)
ENTRIES = [*ABILITIES[:3], *SKILLS, "dex,poison", "con,fire", "poisoned,wis", "piercing,restrained", "athletics,str"]
FIFTH_SHEET = [
    (0.6, "str_save dex_save con_save athletics acrobatics", BONUS), (0.3, "int_save wis_save cha_save", BONUS),
    (0.15, "check", BONUS), (0.4, "advantage disadvantage", ENTRIES), (0.3, "added_to_saves", ["1d4", "1d4+3", "2"]),
    (0.4, "exhaustion", [1, 2, 3, 4, 5, 5]), (0.35, "evasion concentrating undead_fortitude", ON),
    (0.2, "raging restrained poisoned relentless resistant", ON), (0.1, "death_ward vulnerable all_resistant", ON),
    (0.04, "immune", ON), (0.25, "immune_to", ["prone", "prone,on-fire", "poisoned", "exhaustion,restrained"]),
]  # fmt: skip
SECOND_SHEET = [
    (0.7, "reflex fort", BONUS), (0.4, "acrobatics", range(14)), (0.25, "evasion improved_evasion", ON),
    (0.2, "resistance weakness all_resistance", POINTS), (0.3, "wounded", [1, 2]), (0.3, "doomed", [1, 1, 2]),
]  # fmt: skip
STEEL_SHEET = [(0.5, "weakness immunity", POINTS)]
JUMPS = [(0.4, "surface", ["yielding", "water"]), (0.2, "depth", [5, 10, 20]), (0.3, "jump", ON), (0.6, "check", BONUS)]
SHEETS = {"dnd5e": FIFTH_SHEET, "dnd5e-object": FIFTH_SHEET, "ramming": FIFTH_SHEET, "pf2e": SECOND_SHEET}
SHEETS["draw-steel"] = STEEL_SHEET
SCENES = {
    "dnd5e": [
        (1, "height", [0, 0, 10, 20, 25, 30, 40]), (0.5, "edition", [2014, 2024]), (0.3, "surface", ["water"]),
        (0.25, "monk_level", [3, 4, 4]), (0.15, "reaction", ["none", "liquid"]), (0.3, "fliers", ["on", "off"]),
        (0.5, "onto", SIZES[:5]), (0.3, "size", SIZES[:4]), (0.04, "feather_fall", ON), (0.3, "target_save", BONUS),
    ],
    "dnd5e-object": [
        (1, "height", range(0, 70, 5)), (1, "weight", [8, 40, 120, 200, 200, 450, 700]), (0.6, "dc", DC),
        (0.5, "edition", [2014, 2024]),
    ],
    "ramming": [
        (1, "speed", range(140, 480, 10)), (0.7, "size", SIZES), (0.8, "target_size", [*SIZES, "wall"]),
        (0.1, "grapple", ["won"]), (0.3, "target_escape", BONUS), (0.5, "edition", [2014, 2024]),
    ],
    "pf2e": [
        (1, "height", [0, 0, 6, 10, 15, 25, 30, 45, 60]), (0.25, "surface", ["soft", "water"]), (0.4, "dive", ON),
        (0.5, "depth", [5, 25]), (0.1, "cat_fall", ["trained", "expert"]), (0.07, "edge", ["success", "critical"]),
        (0.35, "onto hands_full", ON), (0.06, "feather_fall", ON), (0.3, "target_save", BONUS),
    ],
    "dnd35": [
        (1, "height", [0, 10, 20, 30, 40, 50]), (0.3, "edition", ["pf1"]), *JUMPS, (0.4, "tumble", range(14)),
        (0.7, "reflex fort", BONUS), (0.25, "evasion improved_evasion spikes", ON), (0.4, "dr", POINTS),
        (0.12, "undead feather_fall", ON), (0.3, "massive", ["on", "on", "off"]), (0.3, "con", range(6, 17)),
    ],
    "gurps": [
        (1, "height", range(16)), (0.5, "catfall", ON), (0.2, "controlled dive", ON), (0.6, "dr", [1, 3, 6, 12, 20]),
        (0.4, "surface", ["soft", "water"]), (0.6, "dex ht swimming", range(8, 17)), (0.25, "elastic", POINTS),
    ],
    "swade": [
        (1, "height", range(11)), (0.8, "toughness", range(3, 9)), (0.5, "wounds", [1, 2, 3]), (0.6, "soak", ON),
        (0.3, "shaken wound_cap", ON), (0.7, "vigor", [4, 6, 8, 10, 12]), (0.15, "snow", POINTS),
        (0.15, "water", ["failure", "success", "raise"]),
    ],
    "coc7": [
        (1, "height", [0, 10, 20, 30]), (0.6, "surface", ["soft", "grass"]), (0.5, "jump con", range(20, 80)),
        (0.3, "wounded", ON),
    ],
    "bfrpg": [
        (1, "height", range(0, 40, 5)), (0.8, "dex", range(3, 20)), (0.7, "poison_bonus", BONUS),
        (0.5, "death", ["minus-10", "minus-con"]), (0.5, "con", range(6, 17)),
    ],
    "osric": [(1, "height", range(0, 40, 5)), (0.6, "save", [1, 2, 10, 14, 20])],
    "starfinder": [
        (1, "height", range(0, 50, 10)), *JUMPS, (0.4, "stamina", POINTS), (0.3, "world", ["low", "high", "extreme"]),
    ],
    "dragonbane": [(1, "height", range(9)), (0.5, "acrobatics", range(5, 17))],
    "phb": [(1, "height", range(0, 50, 5))],
    "draw-steel": [
        (1, "height", [0, 10, 25, 40, "3 squares", "6 squares"]), (0.4, "agility target_might", range(-1, 3)),
        (0.3, "onto slammed", ON), (0.1, "surface", ["water"]), (0.3, "size_number", [2, 3]),
    ],
    "daggerheart": [
        (1, "height", [0, 0, 10, 25, "very close", "close", "far", "very far"]), (0.6, "major", range(4, 10)),
        (0.6, "severe", range(10, 20)), (0.4, "armor_slot resistant massive", ON), (1, "hp", range(1, 5)),
        (0.5, "death_move", ["risk", "blaze"]),
    ],
}  # fmt: skip
TYPES = {"pf2e": SECOND, "dnd35": THIRD, "starfinder": ["bludgeoning", "piercing", "slashing", "fire", "cold"]}
SAVES = {"dnd5e": ["Dex", "Dex", "Con", *map(str.title, ABILITIES + SKILLS)], "dnd35": ["Reflex", "Fortitude"]}
SAVES |= {"pf2e": ["Reflex", "Reflex", "Fortitude", "Acrobatics"], "bfrpg": ["Poison"]}
# The low and high ends of these are where the naturals decide.
DCS = dict.fromkeys(["dnd5e", "pf2e", "dnd35", "bfrpg", "osric", "starfinder", "phb"], (2, 3, *DC, 25, 30))
ATTACKED = set(DCS)
DCS |= {"gurps": range(4, 18), "coc7": range(20, 80), "dragonbane": range(5, 17)}


def drawn(chance, table, prefix=""):
    rows = ((often, name, values) for often, names, values in table for name in names.split())
    return {prefix + name: str(chance.choice(values)) for often, name, values in rows if chance.random() < often}


def random_creature(game, chance, kinds, prefix=""):
    # A creature that is landed on takes only a share, so it needs fewer hit points to be in danger.
    most = chance.randint(3, 10) if prefix else chance.randint(6, 16 if game in ("gurps", "coc7") else 30)
    flags = drawn(chance, SHEETS.get(game, []))
    for kind in kinds:
        table = []
        if SHEETS.get(game) is FIFTH_SHEET:
            table = [(0.25, "resistant", ON), (0.15, "vulnerable", ON), (0.06, "immune", ON)]
        elif game == "pf2e" or (game == "dnd35" and kind not in PHYSICAL):
            table = [(0.35, "resistance weakness" if game == "pf2e" else "resistance", POINTS), (0.1, "immune", ON)]
        flags |= drawn(chance, table, f"{kind}_")
    if game not in ("swade", "daggerheart"):
        lowest = -4 if game in ("dnd35", "gurps", "osric", "phb", "draw-steel") else 0
        hp = chance.choice([0, lowest]) if chance.random() < 0.18 and game != "bfrpg" else chance.randint(1, most)
        flags |= {"hp": str(max(hp, 1 - most // 2)), "max_hp": str(most)}
        flags |= drawn(chance, [(0.25 * (game != "coc7"), "temp_hp", POINTS)])
    if flags.get("hp") == "0" and (game == "dragonbane" or SHEETS.get(game) is FIFTH_SHEET):
        flags["failed_saves"] = str(chance.randint(0, 2))
    elif flags.get("hp") == "0" and game == "pf2e":
        flags["dying"] = str(chance.randint(1, 3 - int(flags.get("doomed", 0))))
    elif (game in SHEETS or game in ("swade", "starfinder", "dragonbane")) and int(flags.get("hp", 1)) > 0:
        flags |= drawn(chance, [(0.2, "monster", ON)])
    # No creature has a condition that it is immune to.
    immune = flags.get("immune_to", "").split(",")
    return {prefix + name: value for name, value in flags.items() if name not in immune}


def random_extra(game, chance, name, kind, small):
    dice = chance.choice(["1d4", "1d3+1", "2", "1d2"] if small else ["1d6", "2d4", "1d8+2", "2d6-1"])
    if not small and game in ("dnd5e", "dnd35", "gurps") and chance.random() < 0.2:
        # Enough for massive damage, a high concentration DC, or blunt trauma.
        dice = chance.choice(["2d6+6", "1d8+12"] if game == "gurps" else ["1d6+22", "1d8+45", "1d6+60"])
    ways = [{name: f"{dice} {kind}"}, {name: dice, f"{name}_type": kind}, {name: dice, f"{name}_name": kind}]
    typing = ways[1] if kind == "other" else chance.choice([*ways, {name: dice}])
    leaves = ["poisoned", "restrained", "prone", "On Fire", *["exhaustion"] * 3 * (game == "dnd5e")]
    flags = drawn(chance, [(0.4, "leaves", leaves), (0.25, "times", [2, "1d2", "1d3"])], f"{name}_")
    flags |= {} if f"{name}_leaves" in flags and chance.random() < 0.25 else typing
    how = chance.random()
    if how < 0.5 and game in DCS:
        table = [(1, "dc", DCS[game]), (0.4, "saved", ["half", "none", "full"])]
        flags |= drawn(chance, [*table, (0.6 * (game in SAVES), "save", SAVES.get(game))], f"{name}_")
    elif how < 0.8 and game in ATTACKED:
        flags[f"{name}_attack"] = str(chance.choice(range(-2, 16)))
    return flags | drawn(chance, [(0.4 * (name != "extra"), f"{name}_follows", ON)])


def random_flags(system_id, chance):
    """Valid inputs, as typed, with small dice and few hit points."""
    game, flags = system_id, drawn(chance, SCENES[system_id])
    hazard = game not in ("dnd5e-object", "ramming")
    types = [*TYPES.get(game, FIFTH), *PHYSICAL, "fire", "other", *["poison", "radiant"] * 2 * (game == "dnd5e")]
    kinds = chance.choices(types, k=chance.choice([0, 1, 1, 1, 2, 2, 3])) if hazard else []
    guarded = [kind for kind in dict.fromkeys([*kinds, "bludgeoning"]) if kind != "other"]
    flags |= random_creature(game, chance, guarded)
    if game == "ramming" or "onto" in flags:
        flags |= random_creature(game, chance, ["bludgeoning"], "target_")
    if not hazard:
        return flags
    for name, kind in zip(EXTRAS, kinds, strict=False):
        flags |= random_extra(game, chance, name, kind, small=name != "extra" or len(kinds) == 3)
    flags |= drawn(chance, [(0.25, "reduce", [1, 2, 4] if game in ("gurps", "swade", "dragonbane") else [5, 10, 20])])
    if game in DCS:
        # Where the rules give a sheet's saves no names, the bonus comes from the hazard's own inputs.
        own = [(0.15 if game in SAVES else 1, "avoid_bonus extra_bonus", BONUS), (0.45, "avoid", DCS[game])]
        flags |= drawn(chance, [*own, (0.35 * (game in SAVES), "avoid_save", SAVES.get(game))])
        flags |= drawn(chance, [(0.7 * (game in ATTACKED), "ac", range(10, 23))])
    return settled(game, chance, flags)


def settled(game, chance, flags):
    """Bring rare rules within reach, and drop what cannot go together."""
    if game == "dnd35" and chance.random() < 0.1 and "extra2" not in flags:
        flags["height"] = str(chance.choice([130, 150]))
    if "feather_fall" in flags:
        level = chance.choice([1, 2])
        flags |= {"caster_level": str(level)} if game == "dnd35" else {}
        flags["height"] = str(int(flags["height"]) + (60 * level if game == "dnd35" else 600))
    great = re.search(r"\+\d\d", flags.get("extra", "")) or (game == "dnd35" and int(flags["height"]) >= 130)
    if great and game != "gurps" and int(flags["hp"]) > 0:
        flags |= {"hp": str(chance.randint(45, 90)), "max_hp": str(chance.choice([90, 104, 130]))}
        # Only a save this good can tell a DC of 30 from a higher one.
        flags |= drawn(chance, [(0.6 * (game == "dnd5e"), "con_save", range(12, 26))])
    if game == "bfrpg" and "death" in flags:
        flags |= drawn(chance, [(0.25, "hp", [0, -2])])
    if game == "dnd35" and "undead" not in flags:
        flags |= drawn(chance, [(0.2, "nonlethal", POINTS)])
    clashes = {
        "undead": int(flags.get("hp", 1)) <= 0,
        "spikes": flags["height"] == "0",
        "controlled": "dive" in flags,
        "snow": "water" in flags,
        "wounds": "monster" in flags,
    }
    return {name: value for name, value in flags.items() if not clashes.get(name)}
