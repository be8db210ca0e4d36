"""A system made from another, with no part of the other's rule copied."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fallgui.core.dice import NO_DICE, Dice, points
from fallgui.core.errors import RuleError
from fallgui.core.harm import Harm
from fallgui.core.numbers import Exact
from fallgui.core.stages import StageRules
from fallgui.core.system import System
from fallgui.core.victim import Victim


def with_dice(system: System[Any], dice_for: Callable[[Any, Exact], Dice]) -> System[Any]:
    """With another step from distance to dice. It is given the inputs, and the distance that counts."""
    if not hasattr(system.inputs, "dice_for"):
        raise RuleError(f"{system.id} has no one step from distance to dice, so it cannot be given another.")
    step = {"dice_for": lambda inputs, distance: dice_for(inputs, distance) if distance > 0 else NO_DICE}
    return replace(system, inputs=type("Inputs", (system.inputs,), step))


def with_plain_damage(system: System[Any], damage: int) -> System[Any]:
    """Damage from anything but a fall, as that system's game takes it: temporary HP, death saves and all."""
    landing = frozenset(each.name for each in system.sheet.conditions if each.of_landing)

    def victims(inputs: Any) -> dict[str, Victim]:
        victim = system.victims(inputs)[system.subject]
        return {system.subject: Victim(victim.body, lambda hit, table: victim.fate(hit, table) - landing)}

    return replace(
        system,
        tab="Damage",
        plan=lambda inputs: points(damage),
        resolve=lambda dice, table: {system.subject: Harm(table.roll("Damage", dice))},
        victims=victims,
        hazards=StageRules(),
        on_a_hit=lambda inputs: (),
        refuse=lambda inputs: None,
        caveat=lambda inputs: "",
    )
