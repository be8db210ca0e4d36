"""The dice of a fall in D&D 3.5, Pathfinder 1e and Starfinder, some of which can be nonlethal."""

from dataclasses import replace
from typing import NamedTuple

from fallgui.core.dice.amount import Amount
from fallgui.core.dice.pools import D20, NO_DICE, Dice, d
from fallgui.core.dice.steps import Steps
from fallgui.core.dice.table import DiceTable
from fallgui.core.inputs import Owner, Switch, declare
from fallgui.core.numbers import Exact, ceiling
from fallgui.core.rules.notes import Answer
from fallgui.systems.shared import by_the_step
from fallgui.systems.shared import inputs as shared

TUMBLE = shared.bonus_from(shared.DEX, "Jump check", "tumble", "The Jump, Tumble or Acrobatics bonus.", most=100)
SWIM = shared.bonus_from(
    shared.STR, "Swim", "swim", "The bonus for a dive, which is the check's if not given.", most=100
)


class Inputs(by_the_step.Inputs):
    steps = Steps(d(1, 6), step=10, cap=20)

    surface: str = declare(shared.surface({"hard": "Hard", "yielding": "Yielding", "water": "Water"}))
    depth: Exact | None = declare(shared.depth(when=lambda fall: fall.surface == "water"))
    jump: bool = declare(
        Switch(
            "Deliberate jump or dive",
            False,
            owner=Owner.CHOICE,
            for_all=True,
            help="It gives a check. Into deep water it is a dive.",
        )
    )
    check: int = declare(replace(TUMBLE, when=lambda fall: fall.jumps and not fall.in_deep_water))
    swim: int = declare(
        replace(SWIM, when=lambda fall: fall.jumps and fall.in_deep_water, derive=lambda given: given.get("check", 0))
    )

    @property
    def jumps(self) -> bool:
        return self.jump and self.conscious

    @property
    def in_deep_water(self) -> bool:
        return self.surface == "water" and (self.depth is None or self.depth >= 10)


class Pools(NamedTuple):
    lethal: Dice = NO_DICE
    nonlethal: Dice = NO_DICE

    def __str__(self) -> str:
        parts = (str(self.lethal) if self.lethal else "", f"{self.nonlethal} nonlethal" if self.nonlethal else "")
        return " + ".join(filter(None, parts))


class Plan(NamedTuple):
    failed: Pools
    check: str = ""
    dc: int = 0
    bonus: int = 0
    made: Pools = Pools()


def pools(dice: Dice, nonlethal: int) -> Pools:
    """Splits the dice into lethal and nonlethal, making the first `nonlethal` of them nonlethal."""
    first, rest = dice.split(nonlethal)
    return Pools(rest, first)


def plan(fall: Inputs, feet: Exact) -> Plan:
    return into_water(fall, feet) if fall.in_deep_water else onto_ground(fall, feet)


def onto_ground(fall: Inputs, feet: Exact) -> Plan:
    nonlethal = [fall.jumps, fall.surface != "hard"].count(True)
    dice = fall.dice_for(feet)
    if fall.jumps and dice:
        return Plan(pools(dice, nonlethal), "Jump", 15, fall.check, pools(fall.dice_for(feet - 10), nonlethal))
    return Plan(pools(dice, nonlethal))


def into_water(fall: Inputs, feet: Exact) -> Plan:
    dice = fall.dice_for(feet - 20)
    first, rest = dice.split(2)
    splash = Pools(rest, d(first.number, 3))
    deep_enough = fall.depth is None or fall.depth >= 10 * ceiling(feet, 30)
    if fall.jumps and dice and deep_enough:
        return Plan(splash, "Dive", min(15 + 5 * (feet // 50), 21 + fall.swim), fall.swim)  # hopeless dives share a DC
    return Plan(splash)


def roll(plan: Plan, table: DiceTable) -> tuple[Amount, Amount]:
    """Makes any check, and returns the lethal damage and the nonlethal damage."""
    made = plan.check and table.check(f"{plan.check} check", D20, at_least=plan.dc, bonus=plan.bonus)
    lethal, nonlethal = plan.made if made else plan.failed
    return table.roll("Lethal damage", lethal), table.roll("Nonlethal damage", nonlethal)


def answer(fall: Inputs, plan: Plan) -> Answer:
    remarks = (f"With the check: {str(plan.made) or 'no damage'}.",) if plan.check else ()
    if fall.jump and not fall.conscious:
        remarks = ("The faller is unconscious, and cannot jump or dive.",)
    return Answer(plan.failed.lethal, str(plan.failed), remarks=remarks)


DICE = "Roll 1d6 for each full 10 ft, up to 20d6."
WATER = "In water 10 ft deep, 20 ft are free, and the first two dice of the rest become nonlethal d3."
DIVE = (
    "A dive takes no damage on a Swim check against DC 15, +5 for each full 50 ft. It needs 10 ft of depth for each "
    "30 ft of height."
)
RULINGS = (
    "The cap applies after free distance is taken off, and the d3 count towards it.",
    "Water under 10 ft deep counts as yielding ground.",
    "A dive's DC counts full 50s, and its depth a part of 30 ft. A failed dive is an ordinary fall into water.",
)
