"""Harm in D&D 3.5 and Pathfinder 1e, where nonlethal damage is counted beside hit points."""

from dataclasses import dataclass

from fallgui.core.creatures.harm import DOWN, UNHARMED, Condition, Conditions
from fallgui.core.creatures.sheet import Figures
from fallgui.core.dice.amount import Points
from fallgui.core.dice.table import DiceTable
from fallgui.systems.shared import hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.hit_points import Hit, HitPoints

# Both follow from HP and nonlethal damage, so neither is stored.
STAGGERED = Condition("staggered", "is staggered")
DISABLED = Condition("disabled", "is disabled")
NONLETHAL = shared.count(
    "Nonlethal", "nonlethal", hit_points.MOST_HP, "Nonlethal damage that it has already taken.", slider=(0, 100)
)


def is_staggered(nonlethal: Points, hp_left: Points) -> Points:
    return (nonlethal > 0) & (nonlethal == hp_left)


def is_disabled(nonlethal: Points, hp: Points) -> Points:
    return (nonlethal == 0) & (hp == 0)


def is_conscious(nonlethal: int, hp: int, temp_hp: int) -> bool:
    """Returns whether a creature is conscious. At exactly 0 HP it is only disabled."""
    return hp >= 0 and nonlethal <= hp + temp_hp


@dataclass(frozen=True)
class Bruised(HitPoints):
    nonlethal: int = 0

    def figures(self) -> dict[str, int]:
        return super().figures() | {"nonlethal": self.nonlethal}

    def after(self, hit: Hit) -> dict[str, int]:
        return super().after(hit) | {"nonlethal": min(self.nonlethal + hit.nonlethal, hit_points.MOST_HP)}

    def most_nonlethal(self) -> int:
        return max(self.hp, 0) + self.temp_hp + 1

    def endures(self) -> tuple[int, str]:
        if not self.nonlethal:
            return super().endures()
        points = self.hp + self.temp_hp - self.nonlethal + 1
        return points, f"down at {points:,}"


def short_of_death(hit: Hit, table: DiceTable) -> Conditions:
    """Returns the conditions other than death after a blow. Staggered and disabled count only if it causes them."""
    body, found = hit.body, UNHARMED
    nonlethal, left = body.nonlethal + hit.nonlethal, hit.hp + hit.temp_hp
    if table.holds((hit.hp <= 0) | (nonlethal > left)):
        found |= DOWN
    if not is_staggered(body.nonlethal, body.hp + body.temp_hp) and table.holds(is_staggered(nonlethal, left)):
        found |= STAGGERED
    if not is_disabled(body.nonlethal, body.hp) and table.holds(is_disabled(nonlethal, hit.hp)):
        found |= DISABLED
    return found


def standing(figures: Figures) -> str:
    nonlethal, hp, temp_hp = figures["nonlethal"], figures["hp"], figures["temp_hp"]
    if not is_conscious(nonlethal, hp, temp_hp):
        return "Unconscious"
    return "Disabled" if is_disabled(nonlethal, hp) else "Staggered" if is_staggered(nonlethal, hp + temp_hp) else ""


def follow_up(before: Figures, after: Figures, healing: int) -> Figures:
    """Takes off as much nonlethal damage as the healing gives HP."""
    return {"nonlethal": max(after["nonlethal"] - healing, 0)}
