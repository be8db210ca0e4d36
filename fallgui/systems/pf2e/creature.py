"""Going down and dying in Pathfinder 2e."""

from dataclasses import dataclass

from fallgui.core.creatures.harm import DEAD, DOWN, UNHARMED, Conditions
from fallgui.core.creatures.sheet import Figures, RollToLive
from fallgui.core.dice.table import DiceTable
from fallgui.core.inputs import Number, Values
from fallgui.systems.shared import hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.conditions import DYING
from fallgui.systems.shared.hit_points import Hit, HitPoints

DEAD_AT = 4
WOUNDED = shared.count("Wounded", "wounded", 3, "Its wounded value, which adds to dying.", variant=True)


def dying_input(prefix: str = "") -> Number:
    """Returns the input for the dying value. `prefix` starts the names of the same creature's other inputs."""

    def as_it_went_down(given: Values) -> int:
        return min(1 + int(given.get(f"{prefix}wounded", 0)), DEAD_AT - 1) if given.get(f"{prefix}hp", 1) <= 0 else 0

    help = "Its dying value at 0 HP, which is 1 + wounded if not given."
    return shared.count("Dying", "dying", DEAD_AT - 1, help, derive=as_it_went_down, when=lambda fall: fall.hp <= 0)


@dataclass(frozen=True)
class Mortal(HitPoints):
    stops_at_zero: bool = True
    wounded: int = 0
    dying: int = 0
    monster: bool = False

    @property
    def next_dying(self) -> int:
        """Returns the creature's dying value once a blow leaves it at 0 HP."""
        return self.dying + 1 if self.dying and self.hp <= 0 else 1 + self.wounded

    def figures(self) -> dict[str, int]:
        return super().figures() | {"wounded": self.wounded, "dying": self.dying, "monster": self.monster}

    def after(self, hit: Hit) -> dict[str, int]:
        dying = min(self.next_dying, DEAD_AT - 1) if hit.damage and hit.hp <= 0 else self.dying
        return super().after(hit) | {"dying": dying}


def fate(hit: Hit, table: DiceTable) -> Conditions:
    body = hit.body
    if not table.holds(hit.hp <= 0):
        return UNHARMED
    if body.monster:
        return DEAD
    if not table.holds(hit.damage > 0):
        return DOWN
    if body.next_dying >= DEAD_AT or table.holds(hit.damage >= 2 * body.max_hp):
        return DEAD
    table.note(f"Now dying {body.next_dying}")
    return DOWN | DYING


def follow_up(before: Figures, after: Figures, healing: int) -> Figures:
    """Adjusts the figures after the GM changes them.

    A creature that stops dying, as it does with any HP, adds 1 to its wounded value.
    """
    changes = hit_points.stopping_at_zero(before, after, healing)
    if before["dying"] and (changes["hp"] > 0 or not after["dying"]):
        return changes | {"dying": 0, "wounded": min(after["wounded"] + 1, 3)}
    return changes


def _fail_a_check(figures: Figures) -> Figures:
    return {DEAD.name: True} if figures["dying"] + 1 == DEAD_AT else {"dying": figures["dying"] + 1}


RECOVERY_CHECKS = (
    RollToLive("Fails a recovery check", lambda figures: figures["dying"], _fail_a_check),
    RollToLive(
        "Makes a recovery check", lambda figures: figures["dying"], lambda figures: {"dying": figures["dying"] - 1}
    ),
)
