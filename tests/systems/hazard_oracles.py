"""Hazards and falling objects worked out again by brute force, in exact fractions. Nothing here uses fallgui."""

from collections import Counter
from fractions import Fraction
from itertools import product

from tests.systems import oracles, printed
from tests.systems.oracles import Body, End, either, fortitude, surely, totals

FALLS = {"phb": oracles.phb, "parker": oracles.parker, "authentic": oracles.authentic}


def extra_damage(awake, given):
    found = {0: 1}
    for name in ("extra", "extra2", "extra3"):
        if name in given:
            dc, moves = given.get(f"{name}_dc"), given.get(f"{name}_save", "Dex") in ("Dex", "Reflex")
            saves = save(given.get("extra_bonus", 0), dc) if dc and (awake or not moves) else surely(False)
            rolls, both = totals(tuple(map(int, given[name].split("d")))), Counter()
            for (earlier, p), (roll, q), (saved, r) in product(found.items(), rolls, saves):
                both[earlier + (roll // 2 if saved else roll)] += p * q * r
            found = both
    return found


def save(bonus, dc):
    return either(lambda face: face + bonus >= dc)


def hazard(game, **given):
    """Stages round one of the AD&D rules. `defence_oracles` has the other games."""
    body = Body(given)
    avoids = save(given.get("avoid_bonus", 0), given["avoid"]) if "avoid" in given and body.hp > 0 else surely(False)
    avoided, extras = dict(avoids).get(True, 0), extra_damage(body.hp > 0, given)
    blows = Counter({0: avoided})
    for end, (extra, chance) in product(FALLS[game](**given), extras.items()):
        blows[end.damage + extra] += (1 - avoided) * end.chance * chance
    for damage, chance in blows.items():
        yield End("faller", chance, damage, oracles.old_school(body, damage))


def third_edition(body, damage, nonlethal, given):
    pathfinder = given.get("edition") == "pf1"
    more = given.get("massive", not pathfinder), given.get("fort", 0), given.get("con", 10)
    return oracles.third_edition(body, damage, nonlethal, 0, pathfinder, *more)


def dnd35_object(height=30, edition="3.5", weight=200, object_size="medium", light=False, reflex=None, **more):
    body, saves = Body(more), surely(False)
    if edition == "pf1":
        sizes = dict(zip([*oracles.SIZES, "colossal"], (1, 2, 3, 4, 6, 8, 10), strict=True))
        dice = sizes[object_size] if height else 0
        saves = saves if reflex is None or body.hp < 0 else fortitude(reflex, 15)
    elif weight >= 200:
        dice = 0 if height < 10 else min(weight // 200 + (height - 10) // 10, 20)
    else:
        step = 70 - 10 * sum(weight >= least for least in (6, 11, 31, 51, 101))
        dice = min(height // step, 20) if weight >= 1 else 0
    for (damage, p), (saved, q) in product(totals((dice, 6)), saves):
        if edition == "pf1":
            damage = damage // 2 if height < 30 else 2 * damage if height > 150 else damage
            damage = damage // (2 if light else 1) // (2 if saved else 1)
        for state, r in third_edition(body, damage, 0, more | {"edition": edition}):
            yield End("target", p * q * r, damage, state)


def gurps_object(height=30, object_hp=10, sharp=False, terminal=200, ht=10, dr=0, **more):
    by_formula = oracles.rounded_root(Fraction("21.4") * height)
    velocity = next((speed for longest, speed in printed.GURPS_VELOCITY if 0 < height <= longest), by_formula)
    dice = Fraction(object_hp * min(velocity, terminal), 200 if sharp else 100)
    for roll, chance in oracles.gurps_dice(dice):
        injury = roll // 10 if sharp and roll <= dr else oracles.through(roll, dr)
        yield from oracles.gurps_ends("target", Body(more, default=10), ht, injury, chance)
