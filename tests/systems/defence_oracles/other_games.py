"""The games that have a few rules each."""

from fractions import Fraction
from functools import cache

from tests.systems import printed
from tests.systems.defence_oracles.common import (
    FAIL,
    PASS,
    PHYSICAL,
    Blow,
    Creature,
    acing,
    each,
    graded,
    passing,
    rolled,
    then,
)
from tests.systems.oracles import either, gurps_dice, named, success_roll, surely, totals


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
        surface = self.text("surface", "hard")
        dives = self.on("dive") and surface == "water"
        cat = self.on("catfall") and not dives
        yards = self.distance() - 5 * (cat or self.on("controlled"))
        velocity = next(speed for longest, speed in printed.GURPS_VELOCITY if yards <= longest) if yards > 0 else 0
        rolls = gurps_dice(Fraction(self.max_hp * velocity * (2 if surface == "hard" else 1), 100))
        if cat:
            rolls = then(success_roll(self.number("dex", 10)), lambda made: [(n // (1 + made), p) for n, p in rolls])
        if dives:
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
        marks += (self.on("massive") and damage >= 2 * severe) - (self.on("armor_slot") and damage > 0)
        down = marks >= self.hp
        dies = {"avoid": 0, "blaze": 1, "risk": Fraction(66, 144)}[self.text("death_move", "avoid")] * down
        return each([(True, dies), (False, 1 - dies)], lambda dead: named(down=down, dead=dead) | {f"marks-{marks}"})
