"""Hazards and falling objects worked out again by brute force, in exact fractions. Nothing here uses fallgui."""

from collections import Counter
from fractions import Fraction
from itertools import product

from tests.systems import oracles, printed
from tests.systems.oracles import Body, End, either, fortitude, named, surely, totals

FALLS = {"dnd5e": oracles.dnd5e, "dnd35": oracles.dnd35, "pf2e": oracles.pf2e, "gurps": oracles.gurps}
FALLS |= {"phb": oracles.phb, "parker": oracles.parker, "authentic": oracles.authentic}


def degrees(bonus, dc):
    """From 0 for a critical failure to 3 for a critical success, for each face."""
    margins = [face + bonus - dc for face in range(1, 21)]
    steps = [(margin > -10) + (margin >= 0) + (margin >= 10) for margin in margins]
    return [max(steps[0] - 1, 0), *steps[1:-1], min(steps[-1] + 1, 3)]


def save(game, bonus, dc):
    if game == "gurps":
        return oracles.success_roll(dc + bonus)
    if game == "pf2e":
        return either(lambda face: degrees(bonus, dc)[face - 1] >= 2)
    return fortitude(bonus, dc) if game == "dnd35" else either(lambda face: face + bonus >= dc)


def shares(game, bonus, dc):
    if game == "pf2e":
        return [((2, 1, Fraction(1, 2), 0)[degree], Fraction(1, 20)) for degree in degrees(bonus, dc)]
    return [(Fraction(1, 2) if made else 1, chance) for made, chance in save(game, bonus, dc)]


def defended(game, damage, kind, given):
    if kind == "other":
        return damage
    if game == "dnd5e":
        resistant, vulnerable, immune = (
            given.get(f"piercing_{how}" if kind == "piercing" else how) for how in ("resistant", "vulnerable", "immune")
        )
        return 0 if immune else damage // (2 if resistant else 1) * (2 if vulnerable else 1)
    if game == "gurps" and given.get("dr"):
        return oracles.through(damage, given["dr"])
    return max(damage - given.get("resistance", 0), 0)


def added(one, other):
    both = Counter()
    for (a, p), (b, q) in product(one.items(), other.items()):
        both[a + b] += p * q
    return both


def spikes(height, ac):
    one = Counter()
    for hit, p in fortitude(10, ac):
        for damage, q in totals((1, 4), flat=min(height // 10, 5)) if hit else surely(0):
            one[damage] += p * q
    some, mixed = {0: 1}, Counter()
    for _ in range(4):
        some = added(some, one)
        mixed.update({damage: chance / 4 for damage, chance in some.items()})
    return mixed


def extra_damage(game, awake, given):
    found = spikes(given["height"], given.get("ac", 15)) if given.get("spikes") else {0: 1}
    for name in ("extra", "extra2", "extra3"):
        if name in given:
            dc, moves = given.get(f"{name}_dc"), given.get(f"{name}_save", "Dex") in ("Dex", "Reflex")
            own = given.get("fort", 0) if given.get(f"{name}_save") == "Con" else 0
            saves = shares(game, given.get("extra_bonus", own), dc) if dc and (awake or not moves) else surely(1)
            one = Counter()
            for (roll, p), (share, q) in product(totals(tuple(map(int, given[name].split("d")))), saves):
                one[defended(game, int(roll * share), given.get(f"{name}_type", "piercing"), given)] += p * q
            found = added(found, one)
    return found


def third_edition(body, damage, nonlethal, given):
    pathfinder = given.get("edition") == "pf1"
    more = given.get("massive", not pathfinder), given.get("fort", 0), given.get("con", 10)
    return oracles.third_edition(body, damage, nonlethal, 0, pathfinder, *more)


def fates(game, body, damage, nonlethal, given):
    if game == "dnd35":
        return third_edition(body, damage, nonlethal, given)
    if game == "gurps":
        ends = oracles.gurps_ends("", body, given.get("ht", 10), damage, Fraction(1))
        return [(end.conditions, end.chance) for end in ends]
    fate = {"dnd5e": oracles.fifth_edition, "pf2e": oracles.second_edition}.get(game, oracles.old_school)
    return surely(fate(body, damage))


def hazard(game, **given):
    body = Body(given, default=10 if game == "gurps" else 30)
    awake = game == "gurps" or body.hp > 0 or (game == "dnd35" and body.hp == 0)
    avoids = save(game, given.get("avoid_bonus", 0), given["avoid"]) if "avoid" in given and awake else surely(False)
    avoided, extras = dict(avoids).get(True, 0), extra_damage(game, awake, given)
    blows = Counter({(0, 0, False): avoided})
    for end in FALLS[game](**given):
        if end.role == "target":
            yield end._replace(chance=end.chance * (1 - avoided))
            continue
        for extra, chance in extras.items():
            prone = "prone" in end.conditions or given.get("knocks_prone", False)
            blows[end.damage + extra, end.nonlethal, prone] += (1 - avoided) * end.chance * chance
    if given.get("onto", "nobody") != "nobody":
        yield End("target", avoided, 0, named())
    for (damage, nonlethal, prone), p in blows.items():
        for state, q in fates(game, body, damage, nonlethal, given):
            yield End("faller", p * q, damage, state | named(prone=prone), nonlethal)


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
        yield from oracles.gurps_ends("target", Body(more, default=10), ht, oracles.through(roll, dr), chance)
