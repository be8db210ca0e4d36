"""Going down and dying in D&D 5e."""

from dataclasses import dataclass
from typing import Any

from fallgui.core.creatures.harm import DEAD, DOWN, UNHARMED, Condition, Conditions
from fallgui.core.creatures.sheet import Figures, RollToLive
from fallgui.core.dice.table import DiceTable
from fallgui.core.numbers import plural
from fallgui.systems.shared import hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.hit_points import Hit, HitPoints

FAILED_SAVE = Condition("failed-save", "fails a death save")
FAILED_SAVES = shared.count(
    "Failed saves",
    "failed_saves",
    2,
    "The death saves that it has already failed. The third is death.",
    when=lambda creature: creature.hp <= 0 and not creature.monster,
    badge=lambda number: plural(number, "failed save"),
)


@dataclass(frozen=True)
class DeathSaves(HitPoints):
    stops_at_zero: bool = True
    failed_saves: int = 0
    monster: bool = False

    def figures(self) -> dict[str, int]:
        return super().figures() | {"failed_saves": self.failed_saves, "monster": self.monster}

    def after(self, hit: Hit) -> dict[str, int]:
        failed = self.failed_saves + bool(hit.damage) if self.hp <= 0 else 0
        return super().after(hit) | {"failed_saves": min(failed, 2)}


def body(inputs: Any) -> DeathSaves:
    return DeathSaves(
        inputs.hp, inputs.max_hp, inputs.temp_hp, failed_saves=inputs.failed_saves, monster=inputs.monster
    )


def target_body(inputs: Any) -> DeathSaves:
    hit_points = inputs.target_hp, inputs.target_max_hp, inputs.target_temp_hp
    return DeathSaves(*hit_points, failed_saves=inputs.target_failed_saves, monster=inputs.target_monster)


def fate(hit: Hit, table: DiceTable) -> Conditions:
    body = hit.body
    if not table.holds(hit.hp <= 0):
        return UNHARMED
    failed = FAILED_SAVE if body.hp <= 0 and table.holds(hit.damage > 0) else UNHARMED
    third_failure = failed and body.failed_saves == 2
    if body.monster or third_failure or table.holds(-hit.hp >= body.max_hp):
        return DEAD | failed
    return DOWN | failed


def follow_up(before: Figures, after: Figures, healing: int) -> Figures:
    changes = hit_points.stopping_at_zero(before, after, healing)
    return changes | {"failed_saves": 0} if changes["hp"] > 0 else changes


def _is_dying(figures: Figures) -> bool:
    return bool(figures["hp"] <= 0)


def _fail_a_save(figures: Figures) -> Figures:
    return {DEAD.name: True} if figures["failed_saves"] == 2 else {"failed_saves": figures["failed_saves"] + 1}


DEATH_SAVES = (
    RollToLive("Fails a death save", _is_dying, _fail_a_save),
    RollToLive("Is stable", _is_dying, lambda figures: {"failed_saves": 0}),
)
