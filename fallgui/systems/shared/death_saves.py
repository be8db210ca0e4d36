"""Rolls against death at 0 HP, of which the third failure kills. D&D 5e and Dragonbane have them."""

from fallgui.core.creatures.harm import DEAD, Condition
from fallgui.core.creatures.sheet import RollToLive
from fallgui.core.creatures.track import Figures
from fallgui.core.numbers import plural
from fallgui.systems.shared import inputs as shared

DEAD_AT = 3
FAILED_SAVE = Condition("failed-save", "fails a death save")
FAILED_SAVES = shared.count(
    "Failed saves", "failed_saves", DEAD_AT - 1, "Its death saves or rolls that have failed. The third is death.",
    when=lambda creature: creature.hp <= 0 and not creature.monster, badge=lambda number: plural(number, "failed save"),
)  # fmt: skip


def is_dying(figures: Figures) -> bool:
    return bool(figures["hp"] <= 0)


def fail_one(figures: Figures) -> Figures:
    failed = figures["failed_saves"] + 1
    return {DEAD.name: True} if failed == DEAD_AT else {"failed_saves": failed}


def rolls_to_live(name: str) -> tuple[RollToLive, ...]:
    stable = RollToLive("Is stable", is_dying, lambda figures: {"failed_saves": 0})
    return RollToLive(f"Fails a {name}", is_dying, fail_one), stable
