"""A system made from another, with no part of the other's rule copied."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import make_dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from fallgui.core.dice import NO_DICE, Dice, points
from fallgui.core.dice_table import DiceTable
from fallgui.core.errors import RuleError
from fallgui.core.harm import Harm, Outcome
from fallgui.core.inputs import Input, declare
from fallgui.core.notes import Answer
from fallgui.core.numbers import Exact
from fallgui.core.system import System
from fallgui.core.victim import Victim


class Stage(NamedTuple):
    """Something that happens round a rule, such as a save to avoid the fall, or spikes below it."""

    inputs: Mapping[str, Input]  # the inputs that it adds
    plan: Callable[[Any], Hashable]
    # Given its own plan, the table, and a call that runs the rule within it, which it may leave out.
    resolve: Callable[[Any, DiceTable, Callable[[], Outcome]], Outcome]
    answer: Callable[[Any, Answer], Answer] = lambda inputs, within: within


def with_stage(system: System[Any], stage: Stage) -> System[Any]:
    """A later stage goes round an earlier one."""
    if taken := stage.inputs.keys() & system.declared.keys():
        raise RuleError(f"{system.id} already has inputs called {', '.join(sorted(taken))}.")

    def resolve(plans: tuple[Hashable, Hashable], table: DiceTable) -> Outcome:
        own, within = plans
        return stage.resolve(own, table, partial(system.resolve, within, table))

    return replace(
        system,
        inputs=with_inputs(system.inputs, stage.inputs),
        plan=lambda inputs: (stage.plan(inputs), system.plan(inputs)),
        resolve=resolve,
        answer=lambda inputs: stage.answer(inputs, system.answer(inputs)),
    )


def with_dice(system: System[Any], dice_for: Callable[[Any, Exact], Dice]) -> System[Any]:
    """With another step from distance to dice. It is given the inputs, and the distance that counts."""
    if not hasattr(system.inputs, "dice_for"):
        raise RuleError(f"{system.id} has no one step from distance to dice, so it cannot be given another.")
    step = {"dice_for": lambda inputs, distance: dice_for(inputs, distance) if distance > 0 else NO_DICE}
    return replace(system, inputs=type("Inputs", (system.inputs,), step))


def with_inputs(inputs: type, more: Mapping[str, Input]) -> type:
    fields = [(name, Any, declare(each)) for name, each in more.items()]
    return make_dataclass("Inputs", fields, bases=(inputs,), frozen=True)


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
        on_a_hit=lambda inputs: (),
        refuse=lambda inputs: None,
        caveat=lambda inputs: "",
    )
