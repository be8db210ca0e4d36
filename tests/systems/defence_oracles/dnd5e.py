"""D&D 5e, with its falling objects and ramming."""

from itertools import product

from tests.systems import printed
from tests.systems.defence_oracles.common import (
    CRITICAL,
    FAIL,
    PASS,
    PHYSICAL,
    SKILLS,
    Blow,
    Creature,
    d20,
    each,
    merged,
    passing,
    rolled,
    then,
)
from tests.systems.oracles import SIZES, named, surely, totals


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
