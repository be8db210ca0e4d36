"""Crowds to drop, and their odds under D&D 5e, counted in exact fractions over every throw of the dice."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

from fallgui.campaign.creature import Creature


def monsters(name, hps, **figures):
    return [Creature(f"{name} {n}", {"hp": hp, "max_hp": hp, **figures}) for n, hp in enumerate(hps, 1)]


def bring(play, creatures):
    with play.saving.change():
        play.campaign.new_party("Crowd", creatures)
    play.tabs.show("dnd5e")


def anyone_down(hps, dice, *, shared):
    """The chance that so many d6 bring anyone to 0 HP."""
    totals = Counter(map(sum, product(range(1, 7), repeat=dice)))

    def reaching(hp):
        return Fraction(sum(ways for total, ways in totals.items() if total >= hp), 6**dice)

    return reaching(min(hps)) if shared else 1 - prod(1 - reaching(hp) for hp in hps)


def percent(chance):
    assert 0.001 < chance < 0.999, "Too near an end to tell one answer from another"
    return f"{float(100 * chance):.1f}".removesuffix(".0") + "%"


# The HP of each faller, for a fall of 60 ft. Nobody among the first 24 can go down.
CROWDS = {
    "ogres and goblins": [59] * 24 + [27] * 6,
    "a horde": [59] * 24 + [33] * 976,
    "all different": [*range(100, 160), *range(28, 37)],
}
