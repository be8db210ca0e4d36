"""A creature in GURPS, whose Dex and Con are DX and HT: its rolls, its armour, and its rolls against death."""

from typing import Self

import numpy as np

from fallgui.core.creatures.creature import Shorthand, another_name
from fallgui.core.creatures.damage_types import BLUDGEONING, PIERCING, SLASHING
from fallgui.core.creatures.harm import DEAD, DOWN, Blow, Condition, Conditions
from fallgui.core.creatures.saves import Test
from fallgui.core.declared import figure, if_asked
from fallgui.core.dice import THREE_D6, Amount, DiceTable, Points
from fallgui.core.inputs import Number, SheetPart
from fallgui.systems.shared import hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.hazard_saves import RollsUnder, margin

HP, MAX_HP, _ = hit_points.inputs(10)
DX = shared.score("DX", "dex", "Dexterity, for the roll to stay up in a slam, or to avoid a hazard.")
HT = shared.score("HT", "con", "Health, for the rolls against death. It is the same figure as Con.")
ACROBATICS = shared.on_sheet(
    "Acrobatics", "acrobatics_skill", 0, 0, shared.MOST_SCORE,
    "The skill level to roll against for a controlled fall, or 0 if it has none.",
    slider=(0, 20), part=SheetPart.BONUSES, badge=lambda skill: f"Acrobatics {skill}",
)  # fmt: skip
DR = Number(
    "Armour DR", 0, 0, 10_000, slider=(0, 20), figure="dr", badge=lambda dr: f"DR {dr}", help="The DR of worn armour."
)
MAJOR_WOUND = Condition("major-wound", "takes a major wound", lasts=True)


DX_SAVE, HT_SAVE = Test("DX", "dx", needs_to_move=True, usual=10), Test("HT", "ht", usual=10)
# By type of damage: how many points that armour stops make 1 of blunt trauma.
BLUNT_TRAUMA = {BLUDGEONING: 5, PIERCING: 10, SLASHING: 10}
STOPPED_CLEANLY = ("acid", "cold", "fire", "lightning")


def through_armour(damage: Points, dr: int, for_each: int) -> Points:
    return np.where(damage > dr, damage - dr, damage // for_each)


class Creature(RollsUnder):
    hp: int = figure(HP)
    max_hp: int = figure(MAX_HP)
    dx: int = figure(DX, when=if_asked)
    ht: int = figure(HT)
    dr: int = figure(DR)
    acrobatics: int = figure(ACROBATICS, when=if_asked)
    catfall: bool = figure(
        shared.trait("Catfall", "It takes 5 yd off a fall, and a DX roll halves it.", for_the_fall=True), when=if_asked
    )

    dice = THREE_D6
    naturals = True

    @classmethod
    def shorthands(cls) -> dict[str, Shorthand]:
        return {"dx_bonus": margin(DX_SAVE, DX), "ht_bonus": margin(HT_SAVE, HT), "dex": another_name("dx", DX)}

    def is_conscious(self) -> bool:
        return True  # at 0 HP it rolls each turn, which is left to the GM

    def reduced(self, damage: Amount, kind: str) -> Amount:
        if self.dr and kind in BLUNT_TRAUMA:
            return damage.then(f"DR {self.dr}, with blunt trauma", through_armour, self.dr, BLUNT_TRAUMA[kind])
        return damage.minus(f"DR {self.dr}", self.dr) if self.dr and kind in STOPPED_CLEANLY else damage

    def fate(self, left: Self, blow: Blow, table: DiceTable) -> Conditions:
        state = DEAD if self._dies(left, table) else super().fate(left, blow, table)
        if state == DOWN:
            table.note("At 0 HP or below, it rolls against HT each turn to stay conscious")
        if not table.holds(2 * blow.damage > self.max_hp):
            return state
        if state != DEAD:
            table.note("A major wound calls for an HT roll against knockdown and stunning")
        return state | MAJOR_WOUND

    def _dies(self, left: Self, table: DiceTable) -> bool:
        if table.holds(left.hp <= -5 * self.max_hp):
            return True
        for times in range(1, 5):
            if self.hp <= -times * self.max_hp:
                continue
            if not table.holds(left.hp <= -times * self.max_hp):
                break
            if not table.attempt(self.attempt(Test(f"HT roll at −{times}×HP", "ht"), 0)):
                return True
        return False
