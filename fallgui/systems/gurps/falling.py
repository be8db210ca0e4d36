"""GURPS 4e falling: dice from hit points times velocity."""

import math
import re
from bisect import bisect_left
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from fallgui.core.creatures.harm import DEAD, DOWN, FALLER, Condition, Conditions, Harm, Outcome
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.amount import Amount, Points
from fallgui.core.dice.pools import NO_DICE, THREE_D6, Dice, d, points
from fallgui.core.dice.table import DiceTable
from fallgui.core.errors import InputError
from fallgui.core.inputs import Choice, Number, Owner, Switch, declare, varied
from fallgui.core.numbers import Exact, ceiling, decimal, half_up, nearest
from fallgui.core.rules.axis import by_height
from fallgui.core.rules.notes import Answer, Cell, Descent, Example, Fact, Lookup, Notes, Span, one
from fallgui.core.rules.system import System
from fallgui.systems.gurps.fall_time import true_motion
from fallgui.systems.gurps.size_table import step_up, value_at
from fallgui.systems.shared import hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.hit_points import Hit

# The longest fall in yards for each velocity in yd/s, at 1 g.
VELOCITY = {
    1: 5, 2: 7, 3: 8, 4: 9, 5: 10, 6: 11, 7: 12, 8: 13, 9: 14, 11: 15, 12: 16, 14: 17, 15: 18, 17: 19, 19: 20,
    21: 21, 23: 22, 25: 23, 27: 24, 29: 25, 32: 26, 34: 27, 37: 28, 39: 29, 42: 30, 45: 31, 48: 32, 51: 33,
    54: 34, 57: 35, 61: 36, 64: 37, 67: 38, 71: 39, 75: 40, 79: 41, 82: 42, 86: 43, 90: 44, 95: 45, 99: 46,
    103: 47, 108: 48, 112: 49,
}  # fmt: skip
_FALLS = list(VELOCITY)
HP, MAX_HP, TEMP_HP = hit_points.inputs(10)
HT = shared.score("HT", "con", "Health, for the rolls against death. It is the same figure as Con.")
DR = Number(
    "Armour DR", 0, 0, 10_000, slider=(0, 20), owner=Owner.SUBJECT, figure="dr", badge=lambda dr: f"DR {dr}",
    help="The DR of worn armour.",
)  # fmt: skip
GRAVITY = shared.gravity("In g.", variant=True)
PRESSURE = Number(
    "Air pressure", 1, 0, 1000, unit="atm", whole=False, slider=(0, 3), step=Fraction(1, 10), variant=True,
    help="Thicker air lowers the terminal velocity. At 0 there is none.",
)  # fmt: skip
MAJOR_WOUND = Condition("major-wound", "takes a major wound", lasts=True)


def _dives(fall: "Inputs") -> bool:
    return fall.dive and fall.surface == "water"


class Inputs:
    height: Exact = declare(shared.height("yd"))
    hp: int = declare(HP)
    max_hp: int = declare(MAX_HP)
    temp_hp: int = declare(TEMP_HP)
    ht: int = declare(HT)
    surface: str = declare(
        Choice(
            "Surface",
            "hard",
            {"hard": "Hard", "soft": "Soft", "water": "Water"},
            help="A hard surface doubles the dice.",
        )
    )
    controlled: bool = declare(
        Switch(
            "Controlled fall",
            False,
            owner=Owner.CHOICE,
            help="A successful Acrobatics roll takes 5 yd off.",
        )
    )
    dive: bool = declare(
        Switch(
            "Dives in",
            False,
            owner=Owner.CHOICE,
            for_all=True,
            when=lambda fall: fall.surface == "water" or fall.dive,
            help="A Swimming roll avoids all damage.",
        )
    )
    swimming: int = declare(
        Number(
            "Swimming",
            10,
            1,
            shared.MOST_SCORE,
            slider=(1, 30),
            owner=Owner.SUBJECT,
            when=_dives,
            help="The skill level.",
        )
    )
    dr: int = declare(DR)
    elastic: int = declare(
        Number("Surface DR", 0, 0, 10_000, slider=(0, 20), variant=True, help="The DR of an elastic surface.")
    )
    gravity: Exact = declare(GRAVITY)
    pressure: Exact = declare(PRESSURE)
    terminal: Exact = declare(
        shared.speed(
            "Terminal velocity",
            60,
            "yd/s",
            200,
            "At 1 g and 1 atm: 60 spread-eagled, 100 in a dive.",
            low=1,
            variant=True,
        )
    )


class Plan(NamedTuple):
    dice: Dice
    swimming: int | None
    elastic: int
    dr: int


def yards_fallen(fall: Inputs) -> Exact:
    return fall.height - 5 if fall.controlled else fall.height


def velocity(fall: Inputs) -> int:
    return velocity_after(yards_fallen(fall), fall)


def velocity_after(yards: Exact, fall: Any) -> int:
    """Returns the velocity after falling that far. `fall` has the gravity, the pressure and the terminal velocity."""
    if yards <= 0:
        return 0
    if fall.gravity == 1 and yards <= _FALLS[-1]:
        speed = VELOCITY[_FALLS[bisect_left(_FALLS, ceiling(yards))]]
    else:
        speed = nearest((Decimal("21.4") * decimal(fall.gravity) * decimal(yards)).sqrt())
    return min(speed, terminal_velocity(fall)) if fall.pressure else speed


def terminal_velocity(fall: Any) -> int:
    return nearest(decimal(fall.terminal) * (decimal(fall.gravity) / decimal(fall.pressure)).sqrt())


def descent(fall: Any) -> Descent:
    """Returns how far the fall has gone after each second, as the Fall time tab works it out."""
    terminal = terminal_velocity(fall) or 1 if fall.pressure else math.inf
    return Descent("second", lambda seconds: true_motion("time", seconds, 10 * float(fall.gravity), terminal).distance)


def collision_dice(hp_times_velocity: Exact) -> Dice:
    if not hp_times_velocity:
        return NO_DICE
    if hp_times_velocity >= 100:
        return d(half_up(hp_times_velocity, over=100))
    return d(1).plus(points(-3 if hp_times_velocity <= 25 else -2 if hp_times_velocity <= 50 else -1))


def written(dice: Dice) -> str:
    """Writes dice the GURPS way, such as 4d or 1d−2."""
    return re.sub(r"d6(?!\d)", "d", str(dice)).replace("-", "−") if dice else ""


def speed_penalty(speed: int) -> int:
    return max(0, step_up(speed))


def plan(fall: Inputs) -> Plan:
    speed = velocity(fall)
    dice = collision_dice(fall.max_hp * speed * (2 if fall.surface == "hard" else 1))
    swimming = fall.swimming - speed_penalty(speed) if speed and _dives(fall) else None
    return Plan(dice, swimming, fall.elastic, fall.dr)


def through_armour(damage: Points, dr: int) -> Points:
    return np.where(damage > dr, damage - dr, damage // 5)


def armoured(damage: Amount, dr: int) -> Amount:
    return damage.then(f"DR {dr}, with blunt trauma", through_armour, dr) if dr else damage


def resolve(plan: Plan, table: DiceTable) -> Outcome:
    if plan.swimming is not None and table.check("Swimming", THREE_D6, at_most=plan.swimming, naturals=True):
        return {}
    damage = table.roll("Damage", plan.dice)
    if plan.elastic:
        damage = damage.minus(f"The surface's DR {plan.elastic}", plan.elastic)
    return {FALLER: Harm(armoured(damage, plan.dr))}


@dataclass(frozen=True)
class DeathChecks:
    ht: int

    def __call__(self, hit: Hit, table: DiceTable) -> Conditions:
        state = self._down_or_dead(hit, table)
        if state == DOWN:
            table.note("At 0 HP or below, it rolls against HT each turn to stay conscious")
        if not table.holds(2 * hit.damage > hit.body.max_hp):
            return state
        if state != DEAD:
            table.note("A major wound calls for an HT roll against knockdown and stunning")
        return state | MAJOR_WOUND

    def _down_or_dead(self, hit: Hit, table: DiceTable) -> Conditions:
        hp, max_hp = hit.hp, hit.body.max_hp
        if table.holds(hp <= -5 * max_hp):
            return DEAD
        for times in range(1, 5):
            if hit.body.hp <= -times * max_hp:
                continue
            if not table.holds(hp <= -times * max_hp):
                break
            if not table.check(f"HT roll at −{times}×HP", THREE_D6, at_most=self.ht, naturals=True):
                return DEAD
        return hit_points.down_at_zero(hit, table)


def refuse(fall: Inputs) -> None:
    if fall.dive and fall.controlled:
        raise InputError("A dive cannot be combined with a controlled fall. Choose one of them.", "dive")


def answer(fall: Inputs) -> Answer:
    dice = plan(fall).dice
    return Answer(dice, written(dice), (Fact("speed", "Velocity", velocity(fall), "yd/s"),))


def velocity_table(yards: Exact, fall: Any) -> Lookup:
    falls = tuple(
        (Span(shorter + 1, longest, "yd"), one(VELOCITY[longest], "yd/s"))
        for shorter, longest in zip([0, *_FALLS], _FALLS, strict=False)
    )
    on_table = fall.gravity == 1 and 0 < yards <= _FALLS[-1]
    lit = frozenset([bisect_left(_FALLS, ceiling(yards))] if on_table else [])
    return Lookup("Velocity at 1 g", ("Fall", "Velocity"), falls, lit)


def lookups(fall: Inputs) -> tuple[Lookup, ...]:
    yards, speed = yards_fallen(fall), velocity(fall)
    penalties = tuple((one(value_at(step), "yd/s"), f"−{step}" if step else "0") for step in range(12))
    diving = speed and _dives(fall) and speed_penalty(speed) < len(penalties)
    return (
        velocity_table(yards, fall),
        Lookup(
            "Speed modifier, for a dive",
            ("Up to", "Swimming"),
            penalties,
            frozenset([speed_penalty(speed)] if diving else []),
        ),
    )


def printed(fall: Inputs) -> tuple[Lookup, ...]:
    """Returns the tables to print.

    One has the dice for the usual range of max HP, since the table by height is for a single max HP.
    """
    some_hp = (8, 10, 12, 14, 16, 20)
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (one(yards, "yd"), *(written(plan(varied(varied(fall, "height", yards), "max_hp", hp)).dice) for hp in some_hp))
        for yards in (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200)
    )
    note = f"The surface is {fall.surface}. Each row is for that exact height."
    return Lookup("Dice by max HP", ("Fall", *map(str, some_hp)), rows, on_card=True, note=note), *lookups(fall)


DEATH = (
    "Injury of more than half of max HP is a major wound, which calls for an HT roll against knockdown and stunning. "
    "At 0 HP a body is down, and rolls against HT each turn to stay conscious. Roll 3d at or under HT, or die, for "
    "each of −1 to −4 × max HP that the damage reaches. At −5 × max HP it is dead."
)
ROUNDING = "Up to 0.25 dice is 1d−3, up to 0.5 is 1d−2, under 1 is 1d−1; otherwise round to the nearest die."
NATURALS = "On any 3d roll, 17 and 18 fail, and 3 and 4 succeed."
UNCHECKED = "Checked against two independent open-source implementations, not the book."

NOTES = Notes(
    source="Steve Jackson Games, GURPS Basic Set, 4th edition, p. 430–431.",
    basis=(UNCHECKED, "The table is 1 above the formula at 29 distances."),
    rule=(
        "Velocity is from the table up to 112 yd at 1 g, and otherwise √(21.4 × g × yards) to the nearest whole "
        "number. It stops at terminal velocity, which is 60 yd/s spread-eagled and 100 yd/s in a dive.",
        f"The dice are max HP × velocity ÷ 100, doubled on a hard surface. Water is soft. {ROUNDING}",
        "Subtract the surface's DR, then armour. If armour stops it all, each full 5 points stopped deal 1.",
        DEATH,
    ),
    modifiers=(
        "A controlled fall (an Acrobatics roll) takes 5 yd off.",
        "A dive into water avoids all damage on a Swimming roll, with the velocity's speed modifier. It cannot also be "
        "a controlled fall.",
        NATURALS,
    ),
    rulings=(
        "A part of a yard rounds up on the table.",
        "Terminal velocity is scaled by √(gravity ÷ pressure) and rounded half up.",
    ),
    examples=(Example("10 HP fall 17 yd onto stone", {"height": "17 yd", "hp": "10"}),),
)

SYSTEM = System(
    id="gurps",
    title="GURPS 4e falling",
    tab="GURPS",
    inputs=Inputs,
    plan=plan,
    resolve=resolve,
    victims=lambda fall: {FALLER: Victim(hit_points.body(fall), DeathChecks(fall.ht))},
    plan_reads_tracks=True,
    only_grows=True,
    refuse=refuse,
    answer=answer,
    descent=descent,
    lookups=lookups,
    printed=printed,
    axis=by_height(step=1, unit="yd"),
    notes=NOTES,
)
