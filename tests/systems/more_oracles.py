"""The smaller games worked out again by brute force, in exact fractions. Nothing here uses fallgui."""

import math
from fractions import Fraction
from itertools import product

import icepool

from tests.systems.oracles import Body, End, chances, either, named, surely, totals


def at_zero(body, damage):
    """The HP that are left, in a game where they stop at 0. It is below 0 by the damage that is left over."""
    return max(body.hp, 0) - body.lost(damage)


def ose(height=30, **more):
    for damage, chance in totals((height // 10, 6)):
        dead = at_zero(Body(more), damage) <= 0
        yield End("faller", chance, damage, named(down=dead, dead=dead))


def bfrpg(height=30, death="zero", con=10, **more):
    limit = {"zero": 0, "minus-10": -10, "minus-con": -con}[death]
    for damage, chance in totals((min((height + 5) // 10, 20), 6)):
        left = Body(more).left(damage)
        yield End("faller", chance, damage, named(down=left <= 0, dead=left <= limit))


def shadowdark(height=30, **more):
    for damage, chance in totals((height // 10, 6)):
        down = at_zero(Body(more), damage) <= 0
        yield End("faller", chance, damage, named(down=down, dying=down and damage))


def adnd2e(height=30, save=14, **more):
    for (damage, p), (saved, q) in product(totals((min(height // 10, 20), 6)), either(lambda face: face >= save)):
        dead = at_zero(Body(more), damage) <= 0 or (damage >= 50 and not saved)
        yield End("faller", p * q, damage, named(down=dead, dead=dead))


def osric(height=30, save=None, **more):
    body, dice = Body(more), 20 if height > 50 else (0, 1, 3, 6, 10, 15)[height // 10]
    for (roll, p), (saved, q) in product(totals((dice, 6)), either(lambda face: save and face >= max(save, 2))):
        damage = roll // 2 if saved else roll
        left = body.left(damage)
        yield End("faller", p * q, damage, named(down=left <= 0, dead=left <= -10 or (body.hp <= 0 and damage)))


def below_zero(body, damage, half_is):
    """In the two games that bloody a creature at half of its maximum, and kill it at minus that."""
    left, half = body.left(damage), math.floor(body.max_hp / 2)
    dead = left <= -half or (body.monster and left <= 0)
    return named(
        down=left <= 0, dead=dead, dying=left <= 0 and damage and not dead, **{half_is: left <= half < body.hp}
    )


def dnd4e(height=30, acrobatics=None, **more):
    body = Body(more)
    trained = acrobatics is not None and body.hp > 0
    cushions = chances(((icepool.d20 + acrobatics) // 2).clip(0)) if trained else surely(0)
    for (roll, p), (cushion, q) in product(totals((min(height // 10, 50), 10)), cushions):
        damage = max(roll - cushion, 0)
        yield End("faller", p * q, damage, below_zero(body, damage, "bloodied") | named(prone=damage))


def dragonbane(height=30, acrobatics=0, **more):
    body, dice = Body(more, default=12), height // 2
    for made, p in either(lambda face: face <= acrobatics and body.hp > 0):
        for damage, q in totals((dice - dice // 2 if made else dice, 6)):
            left = at_zero(body, damage)
            dead = -left >= body.max_hp or (body.monster and left <= 0)
            state = named(down=left <= 0, dead=dead, dying=left <= 0 and damage and not dead)
            yield End("faller", p * q, damage, state | named(failed_save=body.hp <= 0 and damage))


def draw_steel(
    height=30, agility=0, surface="hard", depth=5, slammed=False, onto=False, size_number=1, target_might=0, **more
):  # fmt: skip
    squares = height // 5 - (agility if agility > 0 and not slammed else 0) - 4 * (surface == "water" and depth >= 5)
    dealt = min(2 * squares, 50) if squares >= 2 else 0
    for role, prefix in [("faller", ""), ("target", "target_")][: 1 + onto]:
        damage = max(dealt + more.get(f"{prefix}weakness", 0) - more.get(f"{prefix}immunity", 0), 0) if dealt else 0
        prone = dealt and (role == "faller" or size_number > target_might)
        yield End(role, Fraction(1), damage, below_zero(Body(more, prefix), damage, "winded") | named(prone=prone))


def starfinder(height=30, surface="hard", depth=None, jump=False, check=0, world="standard", stamina=0, **more):
    body, scale = Body(more), {"low": Fraction(1, 2), "standard": 1, "high": 2, "extreme": 3}[world]
    jump = jump and body.hp > 0
    if surface == "water" and (depth is None or depth >= 10):
        dives = jump and (depth is None or depth >= 10 * math.ceil(Fraction(height) / 30))
        attempt = either(lambda face: dives and face + check >= 15 + 5 * (height // 50))
        first = {False: ["free", "free", "d3", "d3"], True: ["free"] * (height // 10)}
    else:
        attempt, soft = either(lambda face: jump and face + check >= 15), ["d6"] * (surface != "hard")
        first = {False: ["d6"] * jump + soft, True: ["free", "d6", *soft]}
    for made, p in attempt:
        dice = [each for each in (first[made] + ["lethal"] * 30)[: height // 10] if each != "free"][:20]
        rolls = product(totals((dice.count("lethal"), 6)), totals((dice.count("d6"), 6), (dice.count("d3"), 3)))
        for (lethal, q), (nonlethal, r) in rolls:
            lethal, nonlethal = math.floor(lethal * scale), math.floor(nonlethal * scale)
            # All three tracks as one row of boxes, with the hit points last.
            boxes = max(body.temp_hp + stamina + max(body.hp, 0) - nonlethal, 0) - lethal
            down = boxes <= 0 or body.hp <= 0
            dead = down and lethal and (body.monster or -boxes >= body.max_hp)
            stable = down and not lethal and body.hp > 0
            state = named(down=down, dead=dead, dying=down and lethal and not dead, stable=stable)
            yield End("faller", p * q * r, lethal, state | named(prone=lethal + nonlethal), nonlethal)


def coc7(height=30, surface="hard", jump=0, con=50, wounded=False, knocked_out=False, **more):
    body, sides = Body(more, default=12), {"soft": 3, "grass": 6, "hard": 10}[surface]
    jumps = either(lambda roll: roll <= jump and body.hp > 0 and not knocked_out, sides=100)
    stays_up = either(lambda roll: roll <= con, sides=100)
    for (roll, p), (jumped, q), (tough, r) in product(totals((height // 10, sides)), jumps, stays_up):
        damage = roll // 2 if jumped else roll
        dead, empty = damage > body.max_hp, at_zero(body, damage) <= 0
        major = not dead and damage >= body.max_hp / 2
        state = named(
            dead=dead,
            down=dead or empty or knocked_out or (major and not tough),
            major_wound=major,
            prone=major,
            knocked_out=major and not (tough or empty or knocked_out),
            dying=empty and not dead and damage and (major or wounded),
        )
        yield End("faller", p * q * r, damage, state)


def daggerheart(
    height=30, major=7, severe=14, armor_slot=False, resistant=False, massive=False, death_move="avoid", **more
):  # fmt: skip
    sides, flat = (100, 15) if height > 30 else (20, 5) if height > 10 else (10, 3)
    fear_wins = sum(fear > hope for hope, fear in product(range(12), repeat=2))
    dies = {"avoid": 0, "blaze": 1, "risk": Fraction(fear_wins, 144)}[death_move]
    for roll, chance in totals((1, sides), flat=flat) if height >= 5 else surely(0):
        damage = math.ceil(roll / 2) if resistant else roll
        marks = 4 if massive and damage >= 2 * severe else 3 if damage >= severe else 2 if damage >= major else 1
        marks = marks - armor_slot if damage else 0
        down = marks >= Body(more, default=6).hp
        state = named(down=down, **{f"marks_{marks}": marks})
        deadly = dies if down and marks else 0
        yield End("faller", chance * deadly, damage, state | {"dead"})
        yield End("faller", chance * (1 - deadly), damage, state)
