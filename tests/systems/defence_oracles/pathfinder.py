"""Pathfinder 2e, Starfinder and D&D 3.5."""

import math
from fractions import Fraction
from itertools import product

from tests.systems.defence_oracles.common import (
    CRITICAL,
    FAIL,
    FUMBLE,
    PASS,
    PHYSICAL,
    Blow,
    Creature,
    against,
    both,
    d20,
    each,
    halved,
    repeated,
    rolled,
    then,
)
from tests.systems.oracles import named, surely, totals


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
    conditions = "staggered disabled"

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
        # A dive is by Swim, and a jump by the better of Jump and Tumble.
        dives = self.text("surface") == "water" and self.number("depth", 10) >= 10
        rolls = self.tens(feet, check if tumble is None or dives else max(check, tumble), tumble)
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
        bruises, spare = self.number("nonlethal") + blow.nonlethal, left + max(self.temp_hp - blow.damage, 0)
        down = left <= 0 or bruises > spare
        staggered = 0 < bruises == spare and blow.damage + blow.nonlethal and not dead
        state = named(staggered=staggered, disabled=left == bruises == 0 and self.hp > 0 and not dead)
        massive = "massive" in blow.marks and self.on("massive", not self.pathfinder) and not undead
        saves = self.save("fortitude", 15) if massive else surely(PASS)
        return each(saves, lambda degree: state | named(down=down or degree == FAIL, dead=dead or degree == FAIL))
