"""GURPS 4e collisions and slams: each body deals dice to the other."""

from typing import NamedTuple

import numpy as np

from fallgui.core.creatures.harm import RUNNER, TARGET, UNHARMED, Harm, Outcome
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.amount import Points
from fallgui.core.dice.pools import THREE_D6, Dice
from fallgui.core.dice.table import DiceTable
from fallgui.core.inputs import Choice, Owner, Switch, declare
from fallgui.core.numbers import Exact
from fallgui.core.rules.axis import Axis
from fallgui.core.rules.notes import Answer, Example, Fact, Notes
from fallgui.core.rules.system import System
from fallgui.systems.gurps import falling
from fallgui.systems.shared import hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.conditions import PRONE

_TARGET_HP, _TARGET_MAX_HP, _TARGET_TEMP_HP = hit_points.target_inputs(10)


class Inputs:
    speed: Exact = declare(shared.speed("Runner's speed", 5, "yd/s", 60, "How fast the runner moves."))
    angle: str = declare(
        Choice(
            "Angle",
            "head-on",
            {"head-on": "Head-on", "rear-end": "Rear-end", "side-on": "Side-on"},
            help="Whether the two speeds add, subtract, or only the runner's counts.",
        )
    )
    target_speed: Exact = declare(
        shared.speed(
            "Target's speed",
            0,
            "yd/s",
            60,
            "How fast the target moves.",
            when=lambda crash: crash.angle != "side-on",
        )
    )
    slam: bool = declare(Switch("Slam", False, help="Compare the two rolls to see who falls."))
    hp: int = declare(falling.HP)
    max_hp: int = declare(falling.MAX_HP)
    temp_hp: int = declare(falling.TEMP_HP)
    ht: int = declare(falling.HT)
    dr: int = declare(falling.DR)
    target_hp: int = declare(_TARGET_HP)
    target_max_hp: int = declare(_TARGET_MAX_HP)
    target_temp_hp: int = declare(_TARGET_TEMP_HP)
    target_ht: int = declare(
        shared.score("Target's HT", "con", "Health, for the rolls against death.", owner=Owner.TARGET)
    )
    target_dr: int = declare(shared.of_target(falling.DR, None))
    target_dx: int = declare(
        shared.score(
            "Target's DX",
            "dex",
            "For the roll to stay up.",
            owner=Owner.TARGET,
            when=lambda crash: crash.slam,
        )
    )


class Plan(NamedTuple):
    runner_deals: Dice
    target_deals: Dice
    target_dx: int | None  # None unless it is a slam
    runner_dr: int
    target_dr: int


def velocity(crash: Inputs) -> Exact:
    if crash.angle == "head-on":
        return crash.speed + crash.target_speed
    return max(crash.speed - crash.target_speed, 0) if crash.angle == "rear-end" else crash.speed


def plan(crash: Inputs) -> Plan:
    runner, target, speed = crash.max_hp, crash.target_max_hp, velocity(crash)
    capped = not crash.slam
    if capped and (crash.angle != "head-on" or crash.target_speed < crash.speed):
        target = min(target, runner)
    elif capped and crash.speed < crash.target_speed:
        runner = min(runner, target)
    dx = crash.target_dx if crash.slam else None
    return Plan(
        falling.collision_dice(runner * speed), falling.collision_dice(target * speed), dx, crash.dr, crash.target_dr
    )


def slam_marks(theirs: Points) -> tuple[Points, Points, Points]:
    """Returns what the runner must roll to stay up, to force a DX roll, and to floor the target.

    `theirs` is the target's roll. If both roll 0, nothing happens.
    """
    return np.where(theirs > 0, theirs // 2 + 1, 0), np.maximum(theirs, 1), np.maximum(2 * theirs, 1)


def resolve(plan: Plan, table: DiceTable) -> Outcome:
    dealt, taken = (
        table.roll("Runner deals", plan.runner_deals),
        table.roll("Target deals", plan.target_deals),
    )
    to_runner, to_target = falling.armoured(taken, plan.runner_dr), falling.armoured(dealt, plan.target_dr)
    if plan.target_dx is None:
        return {RUNNER: Harm(to_runner), TARGET: Harm(to_target)}
    met = table.marks_met(dealt, taken, slam_marks)
    floored = met == 3 or (
        met == 2 and not table.check("Target's DX roll", THREE_D6, at_most=plan.target_dx, naturals=True)
    )
    return {
        RUNNER: Harm(to_runner, UNHARMED if met else PRONE),
        TARGET: Harm(to_target, PRONE if floored else UNHARMED),
    }


def victims(crash: Inputs) -> dict[str, Victim]:
    return {
        RUNNER: Victim(hit_points.body(crash), falling.DeathChecks(crash.ht)),
        TARGET: Victim(hit_points.target_body(crash), falling.DeathChecks(crash.target_ht)),
    }


def answer(crash: Inputs) -> Answer:
    dealt, taken, *_ = plan(crash)
    headline = f"Deals {falling.written(dealt)}, takes {falling.written(taken)}" if dealt else ""
    return Answer(dealt, headline, (Fact("speed", "Collision velocity", velocity(crash), "yd/s"),))


NOTES = Notes(
    source="Steve Jackson Games, GURPS Basic Set, 4th edition, p. 371 and 432.",
    basis=(falling.UNCHECKED, "In leaving a slam uncapped we follow the GURPS Game Aid."),
    rule=(
        "The velocity is the sum of the speeds head-on, their difference rear-end, and the runner's own side-on.",
        f"Each body deals its own max HP × velocity ÷ 100 dice. {falling.ROUNDING}",
        "Head-on the slower body, and otherwise the target, deals no more dice than the other, except in a slam.",
        "Subtract each body's armour. If armour stops it all, each full 5 points stopped deal 1.",
        falling.DEATH,
    ),
    modifiers=(
        "In a slam, whoever rolls at least twice the other's damage knocks the other down.",
        "Failing that, if the runner rolls at least as much, the target rolls 3d at or under DX to stay up.",
        falling.NATURALS,
    ),
    rulings=(
        "Head-on at equal speeds, neither body is capped. Nor is either in a slam.",
        "If both roll 0 in a slam, nobody falls.",
    ),
    examples=(
        Example(
            "A 60 HP car hits a 10 HP runner from behind",
            {"hp": "60", "speed": "25", "target_hp": "10", "target_speed": "5", "angle": "rear-end"},
        ),
    ),
)

SYSTEM = System(
    id="gurps-collision",
    title="GURPS 4e collisions and slams",
    tab="Collision",
    inputs=Inputs,
    plan=plan,
    resolve=resolve,
    victims=victims,
    subject=RUNNER,
    target=TARGET,
    plan_reads_tracks=True,
    answer=answer,
    axis=Axis("speed", "Speed", "yd/s", 60, step=1),
    notes=NOTES,
)
