"""A creature in Pathfinder 2e: its degrees of success, its resistance, and how it goes down and dies."""

from typing import NamedTuple, Self

from fallgui.core.creatures.creature import Portion, Test
from fallgui.core.creatures.harm import DEAD, DOWN, UNHARMED, Blow, Conditions
from fallgui.core.creatures.sheet import RollToLive
from fallgui.core.creatures.track import Figures
from fallgui.core.declared import figure, if_asked, own
from fallgui.core.dice import D20, Amount, Check, DiceTable, Points
from fallgui.core.inputs import Choice, Number, Values
from fallgui.core.numbers import Exact
from fallgui.systems.shared import hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.conditions import DYING
from fallgui.systems.shared.hit_points import D20Creature

DEAD_AT = 4
CAT_FALL = {"none": 0, "trained": 10, "expert": 25, "master": 50}
# The halves of the damage that a basic save leaves, from the worst degree of success to the best.
HALVES = {"critical failure": 4, "failure": 2, "success": 1, "critical success": 0}
DEGREES = tuple(HALVES)
CAT_FALL_RANK = Choice(
    "Cat Fall", "none", {rank: rank.capitalize() for rank in (*CAT_FALL, "legendary")}, figure="cat_fall",
    badge=lambda rank: "Cat Fall", help="The feat, by rank in Acrobatics.",
)  # fmt: skip
RESISTANCE = Number(
    "Resistance", 0, 0, 1000, slider=(0, 20), figure="resistance", variant=True,
    badge=lambda points: f"Resists {points}",
    help="Its resistance in points, to the fall and to any piercing or bludgeoning extra.",
)  # fmt: skip


def _as_it_went_down(given: Values) -> int:
    return min(1 + int(given.get("wounded", 0)), DEAD_AT - 1) if given.get("hp", 1) <= 0 else 0


def degree(face: int, bonus: int, dc: int) -> str:
    """Returns the degree of success that a face of the d20 gives."""
    total = face + bonus
    step = 3 if total >= dc + 10 else 2 if total >= dc else 1 if total > dc - 10 else 0
    if face == 20:
        step = min(step + 1, 3)
    if face == 1:
        step = max(step - 1, 0)
    return DEGREES[step]


def degrees(bonus: int, dc: int) -> tuple[str, ...]:
    return tuple(degree(face, bonus, dc) for face in range(1, 21))


class BasicSave(NamedTuple):
    label: str
    by_face: tuple[str, ...]
    bonus: int

    def roll(self, table: DiceTable) -> Portion:
        result = table.grade(*self)
        return Portion(result.capitalize(), HALVES[result])


class Creature(D20Creature):
    cat_fall: str = figure(CAT_FALL_RANK, when=if_asked)
    resistance: int = figure(RESISTANCE)
    reflex: int = figure(shared.REFLEX)
    fort: int = figure(shared.FORTITUDE)
    monster: bool = figure(hit_points.MONSTER)
    dying: int = figure(
        shared.count("Dying", "dying", DEAD_AT - 1, "Its dying value at 0 HP, which is 1 + wounded if not given."),
        derive=_as_it_went_down,
        when=lambda creature: creature.hp <= 0,
    )
    wounded: int = figure(
        shared.count("Wounded", "wounded", 3, "Its wounded value, which adds to dying.", variant=True)
    )
    reduce: Exact = own(
        shared.length("Other reduction", "Any other distance taken off, as by a feat or an item."),
        variant=True,
        badge=lambda feet: f"Falls {feet} less",
    )

    stops_at_zero = True

    def dice_check(self, test: Test, dc: Points, bonus: int, label: str) -> Check:
        needs = 1 + sum("failure" in each for each in degrees(bonus, dc))
        by_total = needs + bonus == dc  # or else a natural decides it
        return Check(label, D20, needs, under=False, bonus=bonus if by_total else None)

    def basic_save(self, test: Test, dc: int, label: str) -> BasicSave:
        if self.must_fail(test):
            return BasicSave(label, ("failure",), 0)
        return BasicSave(label, degrees(self.bonus(test), dc), self.bonus(test))

    def save_against_damage(self, test: Test, dc: int, label: str) -> BasicSave:
        return self.basic_save(test, dc, f"{label}, DC {dc}")

    def reduced(self, damage: Amount, kind: str) -> Amount:
        return damage.minus(f"Resistance {self.resistance}", self.resistance) if self.resistance else damage

    @property
    def next_dying(self) -> int:
        """Returns the creature's dying value once a blow leaves it at 0 HP."""
        return self.dying + 1 if self.dying and self.hp <= 0 else 1 + self.wounded

    def fate(self, left: Self, blow: Blow, table: DiceTable) -> Conditions:
        if not table.holds(left.hp <= 0):
            return UNHARMED
        if self.monster:
            return DEAD
        if not table.holds(blow.damage > 0):
            return DOWN
        if self.next_dying >= DEAD_AT or table.holds(blow.damage >= 2 * self.max_hp):
            return DEAD
        table.note(f"Now dying {self.next_dying}")
        return DOWN | DYING

    def after(self, left: Self, blow: Blow) -> Self:
        dying = min(self.next_dying, DEAD_AT - 1) if blow.damage and left.hp <= 0 else self.dying
        return super().after(left, blow).but(dying=dying)

    def recovered(self, was: Self, healing: int) -> Self:
        """A creature that stops dying, as it does with any HP, adds 1 to its wounded value."""
        if was.dying and (self.hp > 0 or not self.dying):
            return self.but(dying=0, wounded=min(self.wounded + 1, 3))
        return self


def _fail_a_check(figures: Figures) -> Figures:
    return {DEAD.name: True} if figures["dying"] + 1 == DEAD_AT else {"dying": figures["dying"] + 1}


RECOVERY_CHECKS = (
    RollToLive("Fails a recovery check", lambda figures: figures["dying"], _fail_a_check),
    RollToLive(
        "Makes a recovery check", lambda figures: figures["dying"], lambda figures: {"dying": figures["dying"] - 1}
    ),
)
