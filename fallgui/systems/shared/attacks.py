"""A creature with an Armor Class, for the games in which a hazard can attack with a d20."""

from fallgui.core.creatures.saves import IN_FULL, MISSED, DamageCheck
from fallgui.core.declared import figure, if_asked
from fallgui.core.dice import FAIL, PASS, Degree, graded_d20
from fallgui.core.inputs import Number, SheetPart
from fallgui.systems.shared.hit_points import D20Creature

AC = Number(
    "AC", 15, -10, 100, slider=(5, 35), figure="ac", part=SheetPart.SCORES,
    help="Its Armor Class against a hazard's attacks, counted upward from 10.",
)  # fmt: skip
MISS, HIT = Degree("miss", FAIL, good=True), Degree("hit", PASS, good=False)


class Armoured(D20Creature):
    ac: int = figure(AC, when=if_asked)

    def hits_by_face(self, bonus: int) -> list[Degree]:
        return [MISS, *(HIT if face + bonus >= self.ac else MISS for face in range(2, 20)), HIT]

    def attacked(self, bonus: int, label: str) -> DamageCheck:
        return DamageCheck(graded_d20(label, (MISS, HIT), self.hits_by_face(bonus), bonus), (MISSED, IN_FULL))
