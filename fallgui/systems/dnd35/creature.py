"""A creature in D&D 3.5 and Pathfinder 1e, where nonlethal damage is counted beside hit points."""

from typing import Self

from fallgui.core.creatures.harm import DEAD, DOWN, UNHARMED, Blow, Condition, Conditions
from fallgui.core.declared import declare, figure, if_asked
from fallgui.core.dice import DiceTable, Points
from fallgui.core.inputs import Choice, Number, Switch
from fallgui.core.numbers import ceiling
from fallgui.core.rules import ask
from fallgui.systems.shared import hit_points, landing
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.hazard_saves import FORTITUDE

# Both follow from HP and nonlethal damage, so neither is stored.
STAGGERED = Condition("staggered", "is staggered")
DISABLED = Condition("disabled", "is disabled")
NONLETHAL = shared.count(
    "Nonlethal", "nonlethal", hit_points.MOST_HP, "Nonlethal damage that it has already taken.", slider=(0, 100)
)
EDITION = Choice(
    "Edition",
    "3.5",
    {"3.5": "D&D 3.5", "pf1": "Pathfinder 1e"},
    presets={"3.5": {"massive": True}, "pf1": {"massive": False}},
    help="They differ in death, in massive damage and in falling prone.",
)
MASSIVE = Switch(
    "Massive damage",
    True,
    help="A Fortitude save against death at 50 damage. It is a core rule in 3.5, and off in Pathfinder.",
)
AC = Number("AC", 15, -10, 100, slider=(5, 35), figure="ac", help="Its Armor Class, which spikes attack.")


def is_staggered(nonlethal: Points, hp_left: Points) -> Points:
    return (nonlethal > 0) & (nonlethal == hp_left)


def is_disabled(nonlethal: Points, hp: Points) -> Points:
    return (nonlethal == 0) & (hp == 0)


class Creature(landing.Jumper):
    edition: str = declare(EDITION)
    massive: bool = declare(MASSIVE)
    ac: int = figure(AC, when=if_asked)
    nonlethal: int = figure(NONLETHAL, variant=True)

    naturals = True

    def is_conscious(self) -> bool:
        return self.hp >= 0 and self.nonlethal <= self.hp + self.temp_hp  # at exactly 0 HP it is only disabled

    def standing(self) -> str:
        if not self.conscious:
            return "Unconscious"
        staggered = "Staggered" if is_staggered(self.nonlethal, self.hp + self.temp_hp) else ""
        return "Disabled" if is_disabled(self.nonlethal, self.hp) else staggered

    def dead_at(self) -> int:
        return -self.con if self.edition == "pf1" else -10

    def struck(self, blow: Blow) -> Self:
        return super().struck(blow).but(nonlethal=self.nonlethal + blow.nonlethal)

    def fate(self, left: Self, blow: Blow, table: DiceTable) -> Conditions:
        if table.holds(left.hp <= self.dead_at()):
            return DEAD
        state = self._short_of_death(left, table)
        massive_from = max(50, ceiling(self.max_hp, 2)) if self.edition == "pf1" else 50
        is_massive = self.massive and table.holds(blow.damage >= massive_from)
        if is_massive and not table.attempt(self.attempt(FORTITUDE, 15, "Massive damage")):
            return DEAD | state
        return state

    def _short_of_death(self, left: Self, table: DiceTable) -> Conditions:
        """Returns the conditions other than death. Staggered and disabled count only if the blow causes them."""
        found, hp_left = UNHARMED, left.hp + left.temp_hp
        if table.holds((left.hp <= 0) | (left.nonlethal > hp_left)):
            found |= DOWN
        if not is_staggered(self.nonlethal, self.hp + self.temp_hp) and table.holds(
            is_staggered(left.nonlethal, hp_left)
        ):
            found |= STAGGERED
        if not is_disabled(self.nonlethal, self.hp) and table.holds(is_disabled(left.nonlethal, left.hp)):
            found |= DISABLED
        return found

    def after(self, left: Self, blow: Blow) -> Self:
        return super().after(left, blow).but(nonlethal=min(left.nonlethal, hit_points.MOST_HP))

    def recovered(self, was: Self, healing: int) -> Self:
        return self.but(nonlethal=max(self.nonlethal - healing, 0))

    def most_nonlethal(self) -> int:
        return max(self.hp, 0) + self.temp_hp + 1

    def endures(self) -> tuple[int, str]:
        if not self.nonlethal:
            return super().endures()
        points = self.hp + self.temp_hp - self.nonlethal + 1
        return points, f"down at {points:,}"


DEATH_ASKS = {
    "con": ask(
        lambda fall: fall.faller.edition == "pf1", help="In Pathfinder, a creature dies at HP of minus its Con."
    ),
    "fort": ask(lambda fall: fall.faller.massive),
}
