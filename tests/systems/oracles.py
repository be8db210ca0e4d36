"""Each damage rule worked out again by brute force, in exact fractions. Nothing here uses fallgui.

An oracle takes a system's inputs as keywords, in the system's own units, and yields every way that things can end.
"""

import math
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

import icepool

from tests.systems import printed

SIZES = ["tiny", "small", "medium", "large", "huge", "gargantuan"]
HALF = Fraction(1, 2)
DEAD = frozenset({"down", "dead"})


class End(NamedTuple):
    role: str
    chance: Fraction
    damage: int
    conditions: frozenset
    nonlethal: int = 0


class Body:
    def __init__(self, inputs, prefix="", default=30):
        self.hp = inputs.get(f"{prefix}hp", inputs.get(f"{prefix}max_hp", default))
        self.max_hp = inputs.get(f"{prefix}max_hp", max(1, self.hp))
        self.temp_hp = inputs.get(f"{prefix}temp_hp", 0)
        self.monster, self.failed_saves, self.wounded = (
            inputs.get(prefix + name, 0) for name in ("monster", "failed_saves", "wounded")
        )

    def lost(self, damage):
        return max(0, damage - self.temp_hp)

    def left(self, damage):
        return self.hp - self.lost(damage)


def chances(die):
    return [(total, Fraction(ways, die.denominator())) for total, ways in die.items() if ways]


@cache
def like_dice(number, sides):
    return like_dice(number - 1, sides) + icepool.d(sides) if number > 0 else icepool.Die([0])


@cache
def totals(*pools, flat=0):
    """Each total of some (number, sides) pools, never below 0, with its chance."""
    die = sum((like_dice(*pool) for pool in pools), icepool.Die([flat]))
    return chances(die.map(lambda total: max(total, 0)))


def either(test, number=1, sides=20):
    """Success and failure with their chances, found by trying every total."""
    passes = sum(chance for total, chance in totals((number, sides)) if test(total))
    return [(passed, Fraction(chance)) for passed, chance in ((True, passes), (False, 1 - passes)) if chance]


def surely(value):
    return [(value, Fraction(1))]


def named(**conditions):
    return frozenset(name.replace("_", "-") for name, holds in conditions.items() if holds)


def half_up(value):
    return math.floor(value + HALF)


def decimal(value):
    return Decimal(value.numerator) / Decimal(value.denominator)


def fortitude(bonus, dc):
    return either(lambda face: face == 20 or (face != 1 and face + bonus >= dc))


def old_school(body, damage):
    return named(down=body.left(damage) <= 0, dead=body.left(damage) <= -10)


def old_school_roll(body, rolls, weight=1, also=frozenset()):
    for damage, chance in rolls:
        yield End("faller", weight * chance, damage, old_school(body, damage) | also)


def phb(height=30, **more):
    return old_school_roll(Body(more), totals((min(height // 10, 20), 6)))


def gygax(height=30, low_gravity=False, **more):
    dice = min(sum(range(height // 10 + 1)), 20)
    return old_school_roll(Body(more), totals((dice, 4 if low_gravity else 6)))


def mentzer(height=30, save=14, con=10, level=1, reading="article", **more):
    n = height // 10
    dice = sum(range(n + 1))
    shock = neck = surely(True)
    if reading == "article":
        halving = either(lambda face: face >= save)
        half = totals((20, 6)) if dice / 2 >= 20 else totals((dice // 2, 6), (dice % 2, 3))
    else:
        halving, half = surely(False), totals((10, 6))
    if height >= 60:
        shock = either(lambda roll: roll <= printed.SYSTEM_SHOCK[min(max(con, 3), 19)], sides=100)
        long_save = either(lambda face: face - n + level >= save)
        neck, halving = (long_save, halving) if reading == "article" else (neck, long_save)
    for (survived, p), (unbroken, q), (saved, r) in product(shock, neck, halving):
        rolls = half if saved else totals((min(dice, 20), 6))
        yield from old_school_roll(Body(more), rolls, p * q * r, frozenset() if survived and unbroken else DEAD)


def parker_dice(height, speed, speeds, max_dice):
    if speeds == "energy":
        dice = decimal(speed**2 + 64 * height).sqrt() / Decimal("6.4")
    else:
        dice = decimal(speed) / Decimal("6.4") + Decimal("1.25") * decimal(height).sqrt()
    dice = (min(dice, Decimal(20)) * max_dice / 20).quantize(Decimal("0.01"), ROUND_HALF_UP)
    whole, rest = int(dice), int(dice % 1 * 100)
    extra = sum(rest >= start for start in (1, 17, 34, 51, 76))
    return whole, totals((whole, 6), (1, extra)) if extra else totals((whole, 6))


def parker(
    height=30, dex=10, armor=0, bound="none", speed=0, speeds="add", max_dice=20, no_saves=False,
    short_falls="parker", **more,
):  # fmt: skip
    body, van_horn = Body(more), short_falls == "van-horn"
    if speed or height > 5:
        penalty, rolls = parker_dice(height, speed, speeds, max_dice)
    elif height > 2:
        penalty, rolls = 1, totals((1, 3 if van_horn else 6))
    else:
        point = int(height > 0 and not van_horn)
        yield from old_school_roll(body, surely(point), also=named(inactive=height > 0 and van_horn))
        return
    helpless = no_saves or bound == "both" or body.hp <= 0
    target = 0 if helpless else dex + armor - penalty - {"none": 0, "arms": 5, "legs": 10}[bound]
    saves = (either(lambda face, need=need: face <= need) for need in (target, target // 2, target // 2 // 2))
    for (first, p), (second, q), (third, r) in product(*saves):
        divisor = 1 if not first else 2 if not second else 4 if not third else 8
        yield from old_school_roll(body, [(math.ceil(total / divisor), each) for total, each in rolls], p * q * r)


def huish(
    height=30, save=14, dex=10, basis="current", bones="off", training="none", level=1, encumbered=False, **more
):  # fmt: skip
    body, n = Body(more), height // 10
    if n == 0:
        yield from old_school_roll(body, surely(0))
        return
    whole = max(body.hp, 0) if basis == "current" else body.max_hp
    everything, row = max(body.hp, 0) + body.temp_hp, min(n, 10) - 1
    breaks = surely(False)
    if bones != "off":
        figure = printed.BONES[row][bones == "uncontrolled"] + 15 * encumbered
        figure -= {"none": 0, "monk": 2, "thief": 1}[training] * level
        breaks = either(lambda roll: roll <= figure, sides=100)
    for saved, p in either(lambda face: face + math.floor(dex / 3.5) >= save):
        low, high, knockout, kill = (printed.HUISH_SAVED if saved else printed.HUISH_FAILED)[row]
        knockout, kill = Fraction(knockout, 100), Fraction(min(100, kill + 5 * max(0, n - 10)), 100)
        yield End("faller", p * knockout * kill, everything, DEAD)
        for broken, q in breaks:
            also = named(broken_bones=broken)
            yield from old_school_roll(body, surely(everything), p * q * knockout * (1 - kill), also)
            for percent in range(low, high + 1):
                damage = max(1, whole * percent // 100)
                state = old_school(body, damage) or named(stunned=damage > whole / 2)
                yield End("faller", p * q * (1 - knockout) / (high - low + 1), damage, state | also)


def authentic(height=30, surface="hard", depth=None, ground="clear", branches=False, jump=False, dex=10, **more):
    feet = math.floor(height)
    if surface == "water" and depth is not None and depth < Fraction(feet, 5):
        surface = "soft" if depth >= Fraction(feet, 10) else "scree"
    row = [(0, 6) if cell == "nil" else tuple(map(int, cell.split("d"))) for cell in printed.AUTHENTIC[surface].split()]
    number, sides = 0, 6
    for (low, high), cell in zip(printed.AUTHENTIC_BANDS, row, strict=True):
        if low <= feet <= high:
            number, sides = cell
    if feet > 50:
        b = min(math.ceil(feet / 10), 20)
        number = half_up(Fraction(b * (b + 1), 2) * row[-1][0] / 15)
    sides = {"clear": sides, "rocks": 8, "boulders": 10}[ground]
    check = icepool.d20.map(lambda face: int(face <= dex))
    for successes, p in chances((feet // 10) @ check) if jump and feet >= 10 and Body(more).hp > 0 else surely(0):
        left = max(0, number - successes)
        tens = min(2, left) if branches else 0
        yield from old_school_roll(Body(more), totals((left - tens, sides), (tens, 10)), p)


def fifth_edition(body, damage):
    left = max(body.hp, 0) - body.lost(damage)
    failed = body.hp <= 0 and damage > 0
    dead = -left >= body.max_hp or (body.monster and left <= 0) or body.failed_saves + failed == 3
    return named(dead=dead, down=left <= 0, failed_save=failed)


def dnd5e(reaction="best", surface=None, level=1, monk_level=None, **more):
    water = surface == "water" or (surface is None and reaction == "liquid")
    monk_level = monk_level or (level if reaction == "slow-fall" else 0)
    allowed = [name for name, can in (("slow-fall", monk_level >= 4), ("liquid", water)) if can and Body(more).hp > 0]
    tried = [name for name in allowed if reaction in ("best", name)] or ["none"]
    each = [list(dnd5e_reacting(name, monk_level, **more)) for name in tried]
    return min(each, key=lambda ends: sum(end.chance * end.damage for end in ends if end.role == "faller"))


def dnd5e_reacting(
    reaction, monk_level, height=30, reduce=0, check=0, feather_fall=False, onto="nobody", size="medium",
    target_save=0, **more,
):  # fmt: skip
    def defended(damage, prefix=""):
        damage = damage // 2 if more.get(f"{prefix}resistant") else damage
        return 0 if more.get(f"{prefix}immune") else 2 * damage if more.get(f"{prefix}vulnerable") else damage

    dice = min(max(0, height - reduce * (Body(more).hp > 0) - (600 if feather_fall else 0)) // 10, 20)
    in_the_way = dice and onto not in ("nobody", "tiny") and size != "tiny"
    awake = Body(more, "target_").hp > 0
    dodges = either(lambda face: awake and face + target_save >= 15) if in_the_way else surely(True)
    braces = either(lambda face: face + check >= 15) if reaction == "liquid" else surely(False)
    for (roll, p), (dodged, q), (braced, r) in product(totals((dice, 6)), dodges, braces):
        damage = roll if dodged else roll // 2
        if onto != "nobody":
            taken, prone = (
                (0, False) if dodged else (defended(damage, "target_"), SIZES.index(onto) < SIZES.index(size) + 2)
            )
            yield End("target", p * q * r, taken, fifth_edition(Body(more, "target_"), taken) | named(prone=prone))
        damage = max(0, damage - 5 * monk_level) if reaction == "slow-fall" else damage
        damage = defended(damage // 2 if braced else damage)
        yield End("faller", p * q * r, damage, fifth_edition(Body(more), damage) | named(prone=damage))


def dnd35(
    height=30, edition="3.5", reduce=0, surface="hard", depth=None, jump=False, check=0, massive=None, fort=0,
    con=10, **more,
):  # fmt: skip
    earlier = more.get("nonlethal", 0)
    body, feet, pathfinder = Body(more), max(0, height - reduce), edition == "pf1"
    massive, jump = (
        not pathfinder if massive is None else massive,
        jump and body.hp >= 0 and earlier <= body.hp + body.temp_hp,
    )
    # What each 10 ft of the fall deals, from the top; all the later ones are lethal.
    if surface == "water" and (depth is None or depth >= 10):
        dives = jump and (depth is None or depth >= 10 * math.ceil(Fraction(feet) / 30))
        attempt = either(lambda face: face + check >= 15 + 5 * (feet // 50)) if dives else surely(False)
        first = {False: ["free", "free", "d3", "d3"], True: ["free"] * (feet // 10)}
    else:
        attempt = either(lambda face: face + check >= 15) if jump else surely(False)
        yielding = ["d6"] if surface != "hard" else []
        first = {False: ["d6"] * jump + yielding, True: ["free", "d6", *yielding]}
    for made, p in attempt:
        tens = (first[made] + ["lethal"] * 30)[: feet // 10]
        dice = [each for each in tens if each != "free"][:20]
        for damage, q in totals((dice.count("lethal"), 6)):
            for nonlethal, r in totals((dice.count("d6"), 6), (dice.count("d3"), 3)):
                for state, s in third_edition(body, damage, nonlethal, earlier, pathfinder, massive, fort, con):
                    yield End("faller", p * q * r * s, damage, state | named(prone=pathfinder and damage), nonlethal)


def third_edition(body, damage, nonlethal, earlier, pathfinder, massive, fort, con):
    huge = massive and damage >= 50 and (not pathfinder or damage >= body.max_hp / 2)
    for saved, chance in fortitude(fort, 15) if huge else surely(True):
        hp, temp_hp = body.left(damage), max(0, body.temp_hp - damage)
        dead = not saved or hp <= (-con if pathfinder else -10)
        total = earlier + nonlethal
        state = named(
            dead=dead,
            down=dead or hp <= 0 or total > hp + temp_hp,
            staggered=0 < total == hp + temp_hp and damage + nonlethal,
            disabled=hp == total == 0 and body.hp > 0,
        )
        yield state, chance


def second_edition(body, damage, critical=False):
    down = body.left(damage) <= 0
    dying = (1 + critical + min(body.wounded + (body.hp <= 0), 3)) if down and damage else 0
    dead = down and (damage >= 2 * body.max_hp or dying >= 4 or body.monster)
    return named(dead=dead, down=down, dying=dying and not dead)


def pf2e(
    height=30, surface="hard", depth=None, dive=False, cat_fall="none", edge="none", onto=False, target_save=0, **more
):  # fmt: skip
    if Body(more).hp <= 0:
        edge, dive = "none", False
    feet = height - {"none": 0, "trained": 10, "expert": 25, "master": 50, "legendary": height}[cat_fall]
    feet -= more.get("reduce", 0) + {"none": 0, "success": 20, "critical": 30}[edge]
    if surface != "hard" and edge == "none":
        feet -= min(30 if dive else 20, math.inf if depth is None else depth)
    whole = min(750, math.floor(feet / 2)) if feet > 5 else 0
    damage = max(0, whole - more.get("resistance", 0))
    yield End("faller", Fraction(1), damage, second_edition(Body(more), damage) | named(prone=damage))
    for face in range(1, 21) if onto else ():
        margin = face + target_save - 4 * (Body(more, "target_").hp <= 0) - 15
        degree = 3 if margin >= 10 else 2 if margin >= 0 else 0 if margin <= -10 else 1
        degree = min(3, max(0, degree + (face == 20) - (face == 1)))
        taken = (whole, max(whole // 2, 1), max(whole // 4, 1), 0)[degree] if edge == "none" and whole else 0
        taken = max(0, taken - more.get("target_resistance", 0))
        yield End("target", Fraction(1, 20), taken, second_edition(Body(more, "target_"), taken, degree == 0))


@cache
def success_roll(skill):
    return either(lambda total: total <= 4 or total <= min(skill, 16), 3, 6)


def gurps_dice(dice):
    if dice >= 1 or dice == 0:
        return totals((half_up(dice), 6))
    return totals((1, 6), flat=-3 if dice <= 0.25 else -2 if dice <= 0.5 else -1)


def through(blow, dr):
    return blow - dr if blow > dr else blow // 5


def gurps_ends(role, body, ht, damage, weight, also=frozenset()):
    hp, also = body.left(damage), also | named(major_wound=damage > body.max_hp / 2)
    checks = sum(hp <= -times * body.max_hp < body.hp for times in (1, 2, 3, 4))
    lives = 0 if hp <= -5 * body.max_hp else dict(success_roll(ht))[True] ** checks
    yield End(role, weight * lives, damage, named(down=hp <= 0) | also)
    yield End(role, weight * (1 - lives), damage, DEAD | also)


def rounded_root(square):
    return int(decimal(Fraction(square)).sqrt().quantize(Decimal(1), ROUND_HALF_UP))


def gurps(
    height=30, ht=10, surface="hard", gravity=1, pressure=1, terminal=60, controlled=False, dive=False, swimming=10,
    dr=0, elastic=0, **more,
):  # fmt: skip
    body, yards = Body(more, default=10), max(0, height - 5 * controlled)
    velocity = rounded_root(Fraction("21.4") * gravity * yards)
    if gravity == 1 and 0 < yards <= 112:
        velocity = next(speed for longest, speed in printed.GURPS_VELOCITY if yards <= longest)
    if pressure:
        velocity = min(velocity, rounded_root(Fraction(terminal**2) * gravity / pressure))
    rolls = gurps_dice(Fraction(body.max_hp * velocity * (2 if surface == "hard" else 1), 100))
    penalty = sum(velocity > row for row in (2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500))
    dives = success_roll(swimming - penalty) if dive and surface == "water" else surely(False)
    for (roll, p), (clean, q) in product(rolls, dives):
        blow = 0 if clean else max(0, roll - elastic)
        yield from gurps_ends("faller", body, ht, through(blow, dr), p * q)


def gurps_collision(speed=5, target_speed=0, ht=10, target_ht=10, angle="head-on", slam=False, target_dx=10, **more):
    runner, target = Body(more, default=10), Body(more, "target_", 10)
    velocity = {"head-on": speed + target_speed, "rear-end": max(0, speed - target_speed), "side-on": speed}[angle]
    mine, theirs = (Fraction(body.max_hp * velocity, 100) for body in (runner, target))
    if not slam and angle == "head-on" and speed < target_speed:
        mine = min(mine, theirs)
    elif not slam and (angle != "head-on" or target_speed < speed):
        theirs = min(mine, theirs)
    for (dealt, p), (taken, q) in product(gurps_dice(mine), gurps_dice(theirs)):
        counts = slam and (dealt or taken)
        yield from gurps_ends(
            "runner", runner, ht, through(taken, more.get("dr", 0)), p * q, named(prone=counts and taken >= 2 * dealt)
        )
        stands = surely(True)
        if counts and dealt >= taken:
            stands = surely(False) if dealt >= 2 * taken else success_roll(target_dx)
        for up, r in stands:
            yield from gurps_ends(
                "target", target, target_ht, through(dealt, more.get("target_dr", 0)), p * q * r, named(prone=not up)
            )


def ramming(speed=300, size="medium", target_size="medium", grapple="roll", athletics=0, target_escape=0, **more):
    gap = 2 if target_size == "wall" else SIZES.index(target_size) - SIZES.index(size)
    hits = surely(True)
    if target_size != "wall" and grapple == "roll":
        escape = icepool.d20.highest(2) if gap <= -2 else icepool.d20.lowest(2) if gap >= 2 else icepool.d20
        hits = chances(icepool.d20 + athletics > escape + target_escape)
        if Body(more).hp <= 0 or Body(more, "target_").hp <= 0:
            hits = surely(Body(more).hp > 0)
    for (hit, p), (roll, q) in product(hits, totals((sum(speed >= least for least in printed.RAMMING_SPEEDS), 6))):
        roll, tenth = (roll, roll // 10) if hit else (0, 0)
        shares = {1: (roll - tenth, tenth), 0: (roll // 2, roll // 2), -1: (tenth, roll - tenth)}
        runner, target = shares.get(gap, (roll, 0) if gap > 0 else (0, roll))
        yield End("runner", p * q, runner, fifth_edition(Body(more), runner))
        yield End("target", p * q, target, fifth_edition(Body(more, "target_"), target))


def energy_dice(energy):
    """(number, sides) pools, by walking up the bands. A flat point is a die of one side."""
    for most, sides in ((16, 1), (32, 2), (54, 4), (76, 6), (96, 8)):
        if energy <= most:
            return [(1, sides)]
    k, into = 2, energy - 96
    while into > 64 * k:
        k, into = k + 1, into - 64 * k
    third = math.ceil(64 * k / 3)
    return [(k - 1, 6), (1, 4 if into <= third else 6 if into <= 2 * third else 8)]


def firearms(
    weapon="brown-bess", hit="normal", attack_bonus=0, ac=10, grazes="off", open_die=None, open_limit=5,
    edition="pf1", cmd=15, fort=0, save=14, knockdown="on", energy_cap=None, **more,
):  # fmt: skip
    body, (grains, velocity, _, kind) = Body(more), printed.WEAPONS[weapon]
    grains, velocity, kind = more.get("grains", grains), more.get("velocity", velocity), more.get("kind", kind)
    energy = half_up(Fraction(grains * velocity**2, 450_240))
    pools = energy_dice(energy if energy_cap is None else min(energy, energy_cap))
    die = icepool.d(open_die).explode(depth=open_limit) if open_die else sum(like_dice(*pool) for pool in pools)

    def attack(face):
        if face == 20:
            return "normal" if grazes == "all" else "critical"
        if face == 1 or face + attack_bonus < ac:
            return "miss"
        return "graze" if grazes == "all" or (grazes == "near" and face + attack_bonus <= ac + 2) else "normal"

    def stands(damage):
        if knockdown == "off" or (knockdown == "heavy" and (grains < 400 or velocity >= 1125)):
            return surely(True)
        if edition == "pf1":
            return surely(damage <= cmd)
        return fortitude(fort, damage) if edition == "3.5" else either(lambda face: face >= save)

    for result, p in chances(icepool.d20.map(attack)) if hit == "attack" else surely(hit):
        if result == "miss":
            yield End("target", p, 0, old_school(body, 0))
            continue
        times = 1 if result == "normal" else 4 if kind == "long-gun" else 3
        for damage, q in chances(icepool.d3 if result == "graze" else times @ die):
            for lives, r in fortitude(fort, 15 + damage // 10) if damage > 50 else surely(True):
                state = old_school(body, damage) if lives else DEAD
                for up, s in surely(True) if state == DEAD else stands(damage):
                    falls = frozenset() if up else {"staggered" if knockdown == "stagger" else "prone"}
                    yield End("target", p * q * r * s, damage, state | falls)
