"""A house rule as a system: its base, with the rule's inputs and its own step from distance to dice."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from fallgui.core.inputs import Choice, Input, with_inputs
from fallgui.core.rules.axis import by_height
from fallgui.core.rules.system import System
from fallgui.systems.house import wording
from fallgui.systems.house.answer import answer, lookups
from fallgui.systems.house.bases import FAMILY, base_of, changed_steps, length_in
from fallgui.systems.house.effects import Effects
from fallgui.systems.house.falling import Falling, resolve
from fallgui.systems.house.rule import NORMAL_GROUND, HouseRule
from fallgui.systems.shared import inputs as shared

LONGEST_TAB = 20

Found = TypeVar("Found")


def as_system(rule: HouseRule, id: str) -> System:
    base = base_of(rule)
    falling, effects = Falling(rule, base), Effects(rule, base)

    def for_the_base(ask: Callable[[Any], Found]) -> Callable[[Any], Found]:
        return lambda fall: ask(falling.seen(fall))

    more = _inputs(falling) | (effects.inputs if rule.base or rule.effects else {})
    for name, each in base.declared.items():
        if rule.base and each.is_variant_of_the_rules:
            more[name] = each = replace(each, follows=base.id)
        if each.when and rule.surfaces and not each.of_hazard and (name not in more or more[name].when is each.when):
            more[name] = replace(each, when=for_the_base(each.when))
    methods = {
        "dice_for": lambda fall, distance: fall.ground.dice(distance),
        "surface_extras": property(falling.extras),
    }
    return replace(
        base,
        id=id,
        title=rule.name,
        tab=rule.name if len(rule.name) <= LONGEST_TAB else f"{rule.name[: LONGEST_TAB - 1].rstrip()}…",
        about="",
        family=FAMILY,
        base=base if rule.base else None,
        steps=None,
        ways=None,
        only_grows=not rule.table,
        inputs=with_inputs(type("Inputs", (base.inputs,), methods), more),
        plan=falling.plan,
        resolve=resolve,
        effects=effects.tried if rule.effects else None,
        sheet=effects.sheet,
        plan_reads_tracks=base.plan_reads_tracks or rule.damage == "percent",
        refuse=for_the_base(base.refuse),
        answer=partial(answer, falling, effects),
        lookups=lambda fall: (*lookups(falling, fall), *base.lookups(falling.seen(fall))),
        axis=base.axis if rule.base and not changed_steps(rule) else by_height(*length_in(base, falling.growth.step)),
        notes=wording.notes(rule),
    )


def _inputs(falling: Falling) -> dict[str, Input]:
    """Returns the inputs that the rule adds to its base, or that it gives a use."""
    rule, options, declared = falling.rule, falling.surface_names, falling.base.declared.get("surface")
    if isinstance(declared, Choice):
        surface = replace(declared, options=options)
    else:
        # With no surfaces it still has the input, so that a hazard saved on one that has gone is seen not to fit.
        help = "What the faller lands on."
        surface = Choice("Surface", NORMAL_GROUND.word, options, when=lambda fall: rule.surfaces, help=help)
    more: dict[str, Input] = {"surface": surface}
    if rule.sizes:
        more["size"] = shared.SIZE
    if falling.bonus:
        more[falling.bonus.declared.name] = falling.bonus.declared
    return more
