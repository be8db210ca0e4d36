"""One extra of a hazard, as one creature meets it: a save, and then some number of hits.

A roll and the odds both go through `begin`, `strike` and `after_hit`, so they cannot disagree.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from fallgui.core.creatures.harm import MASSIVE_STAGE, NO_MARKS, UNHARMED, Conditions, Marks
from fallgui.core.creatures.saves import IN_FULL, DamageCheck, Portion
from fallgui.core.dice import NO_DEFENCE, NOTHING, Amount, Defence, Dice, DiceTable, points

ONCE = points(1)


class ExtraPlan(NamedTuple):
    label: str  # unique in its hazard, which keeps its dice apart from another's
    dice: Dice
    type: str
    defence: Defence = NO_DEFENCE
    save: DamageCheck | None = None
    attack: DamageCheck | None = None
    times: Dice = ONCE
    follows: bool = False  # it happens only if the extra before it dealt damage
    leaves: Conditions = UNHARMED
    heeded: Marks = NO_MARKS  # the creature's
    massive_from: int = 0
    own_dice: bool = False  # a group never shares its damage

    @property
    def times_label(self) -> str:
        return f"Number of {self.label.lower()}s" if self.own_dice else f"{self.label}, how many times"

    def stretches(self, totals: int) -> Iterator[tuple[int, int]]:
        """Splits that many totals of a hit, from 0, into the ranges within which `after_hit` makes no difference."""
        return pairwise([*(start for start in dict.fromkeys((0, 1, self.massive_from)) if start < totals), totals])


class SoFar(NamedTuple):
    """What the extras have done to a creature so far, besides their damage."""

    conditions: Conditions = UNHARMED
    marks: Marks = NO_MARKS
    # Of the latest extra:
    dealt: bool = False
    hits_left: int = 0
    portion: Portion = IN_FULL

    def leaving(self, extra: ExtraPlan) -> "SoFar":
        return self._replace(conditions=self.conditions | extra.leaves, marks=self.marks | extra.leaves & extra.heeded)


class Hit(NamedTuple):
    damage: Amount
    portion: Portion


def begin(extra: ExtraPlan, before: SoFar, table: DiceTable) -> SoFar:
    """Makes the save, and rolls how many times the damage comes."""
    now = SoFar(before.conditions, before.marks)
    if extra.follows and not before.dealt:
        return now
    portion = extra.save.roll(table) if extra.save else IN_FULL
    has_hits = extra.dice or extra.attack
    if portion.lands and (extra.save or not has_hits):
        now = now.leaving(extra)
    hits = table.count(extra.times_label, extra.times) if has_hits else 0
    return now._replace(hits_left=hits, portion=portion) if hits else now


def strike(extra: ExtraPlan, portion: Portion, table: DiceTable, time: int = 1) -> Hit:
    """Makes any attack, and rolls the damage once. `portion` is what the save left."""
    if extra.attack and not (portion := extra.attack.roll(table)).lands:
        return Hit(NOTHING, portion)
    label = extra.label if extra.own_dice or extra.times == ONCE else f"{extra.label} {time}"
    dice = rolled_dice(extra)
    damage = table.roll(label, dice, own=extra.own_dice)
    if portion.doubles_the_dice:
        damage = damage.plus(table.roll(f"{label}, critical hit", Dice(dice.pools), own=True))
    if taken_off := dice.flat - extra.dice.flat:
        damage = damage.minus(f"Less {taken_off:,}", taken_off)
    return Hit(extra.defence.against(portion.scaling.against(damage)), portion)


def rolled_dice(extra: ExtraPlan) -> Dice:
    """Returns the dice that one hit rolls. An attack's minus comes off later, since a critical hit adds dice first."""
    return Dice(extra.dice.pools) if extra.attack and extra.dice.flat < 0 else extra.dice


def after_hit(extra: ExtraPlan, now: SoFar, hit: Hit, total: int) -> SoFar:
    """Returns how things stand once the hit has dealt that total."""
    now = now._replace(hits_left=now.hits_left - 1, portion=now.portion if now.hits_left > 1 else IN_FULL)
    if total:
        heeded = (hit.portion.marks | {extra.type}) & extra.heeded
        massive = MASSIVE_STAGE if 0 < extra.massive_from <= total else NO_MARKS
        now = now._replace(dealt=True, marks=now.marks | heeded | massive)
    return now.leaving(extra) if not extra.save and (total or (hit.portion.lands and not extra.dice)) else now
