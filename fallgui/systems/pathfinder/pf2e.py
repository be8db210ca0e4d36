"""Pathfinder 2e: half the distance, with no dice."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from fallgui.core.dice import points
from fallgui.core.dice_table import DiceTable, Victim
from fallgui.core.inputs import Choice, Owner, Switch, declare
from fallgui.core.notes import Answer, Fact, Notes
from fallgui.core.numbers import Exact, ceiling
from fallgui.core.outcome import DEAD, PRONE, Amount, Conditions, Harm, Hit, Outcome
from fallgui.core.system import System, by_height
from fallgui.systems import shared

CAT_FALL = {"none": 0, "trained": 10, "expert": 25, "master": 50}
EDGE = {"none": 0, "success": 20, "critical": 30}
QUARTERS = {
    "critical failure": 4,
    "failure": 2,
    "success": 1,
    "critical success": 0,
}  # of the faller's damage


def _cushioned(fall: "Inputs") -> bool:
    return fall.surface != "hard"


def _onto(fall: "Inputs") -> bool:
    return fall.onto


_TARGET_HP, _TARGET_MAX_HP, _TARGET_TEMP_HP = shared.target_hit_points(when=_onto)


@dataclass(frozen=True)
class Inputs(shared.FallInputs):
    surface: str = declare(
        Choice(
            "Surface",
            "hard",
            {"hard": "Hard", "soft": "Soft, snow", "water": "Water"},
            help="What the faller lands on.",
        )
    )
    depth: Exact | None = declare(shared.depth(when=_cushioned))
    dive: bool = declare(Switch("Dives in", False, when=_cushioned, help="Takes off 30 ft in place of 20."))
    cat_fall: str = declare(
        Choice(
            "Cat Fall",
            "none",
            {rank: rank.capitalize() for rank in (*CAT_FALL, "legendary")},
            owner=Owner.CREATURE,
            help="The feat, by rank in Acrobatics.",
        )
    )
    edge: str = declare(
        Choice(
            "Grab an Edge",
            "none",
            {"none": "No", "success": "Success", "critical": "Critical success"},
            owner=Owner.CREATURE,
            when=lambda fall: fall.conscious,
            help="The height is then the distance fallen so far.",
        )
    )
    onto: bool = declare(Switch("Lands on a creature", False, help="It makes a DC 15 Reflex save."))
    target_save: int = declare(
        shared.bonus("Target's Reflex", "Its bonus against DC 15.", owner=Owner.SECOND, when=_onto)
    )
    target_hp: int = declare(_TARGET_HP)
    target_max_hp: int = declare(_TARGET_MAX_HP)
    target_temp_hp: int = declare(_TARGET_TEMP_HP)

    @property
    def target_conscious(self) -> bool:
        return self.target_hp > 0


class Plan(NamedTuple):
    damage: int
    target_degrees: tuple[str, ...]  # for each face of the d20, or none if nobody is hit


def plan(fall: Inputs) -> Plan:
    if fall.cat_fall == "legendary":
        return Plan(0, ())
    edge = EDGE[fall.edge] if fall.conscious else 0
    feet = fall.height - CAT_FALL[fall.cat_fall] - (edge or cushion(fall))
    damage = min(feet // 2, 750) if feet > 5 else 0
    if edge or not (fall.onto and damage):
        return Plan(damage, ())
    return Plan(damage, degrees(fall.target_save) if fall.target_conscious else ("failure",))


def cushion(fall: Inputs) -> Exact:
    """The feet that the surface takes off."""
    feet = 0 if not _cushioned(fall) else 30 if fall.dive and fall.conscious else 20
    return feet if fall.depth is None else min(feet, fall.depth)


@lru_cache
def degrees(bonus: int) -> tuple[str, ...]:
    """The degree of success against DC 15 for each face of the d20."""
    by_total = [(face + bonus > 5) + (face + bonus >= 15) + (face + bonus >= 25) for face in range(1, 21)]
    by_total[0], by_total[-1] = max(by_total[0] - 1, 0), min(by_total[-1] + 1, 3)
    return tuple(list(QUARTERS)[degree] for degree in by_total)


@lru_cache(maxsize=1024)  # every other foot is a new plan, so a curve asks for these by the hundred
def split(damage: Amount, degree: str) -> tuple[tuple[str, Harm], ...]:
    return ("faller", Harm(damage)), ("target", Harm(damage.share(degree.capitalize(), QUARTERS[degree], 4)))


def resolve(plan: Plan, table: DiceTable) -> Outcome:
    damage = table.roll("Half the distance", points(plan.damage))
    if not plan.target_degrees:
        return {"faller": Harm(damage)}
    return dict(split(damage, table.grade("Target's Reflex save", plan.target_degrees)))


def massive_damage(hit: Hit, table: DiceTable) -> Conditions:
    down = shared.down_at_zero(hit, table)
    return DEAD if down and table.holds(hit.damage >= 2 * hit.body.max_hp) else down


def landing(hit: Hit, table: DiceTable) -> Conditions:
    return massive_damage(hit, table) | PRONE if table.holds(hit.damage > 0) else shared.down_at_zero(hit, table)


def victims(fall: Inputs) -> dict[str, Victim]:
    found = {"faller": shared.floored(shared.body(fall), landing)}
    if fall.onto:
        found["target"] = shared.floored(shared.target_body(fall), massive_damage)
    return found


def answer(fall: Inputs) -> Answer:
    rounds = 1 + ceiling(fall.height - 500, 1500) if fall.height else 0
    remarks: tuple[str, ...] = ()
    if not fall.conscious and (fall.edge != "none" or (fall.dive and _cushioned(fall))):
        remarks = ("The faller is unconscious, and cannot dive or grab an edge.",)
    elif fall.edge != "none" and (_cushioned(fall) or fall.onto):
        remarks = ("The faller catches an edge, and never reaches what is below.",)
    return Answer(points(plan(fall).damage), facts=(Fact("rounds", "Falls for", rounds, "rounds"),), remarks=remarks)


NOTES = Notes(
    source="Paizo, Pathfinder Player Core.",
    rule=(
        "Take any reductions off the distance. Over 5 ft, the damage is half the feet, rounded down, up to 750.",
        "A faller who takes damage lands prone. Damage of twice max HP kills outright.",
        "A creature below makes a DC 15 Reflex save, and takes none, a quarter, half or all of the faller's damage, "
        "from critical success (10 over) to critical failure (10 under). A natural 20 or 1 moves it one degree.",
        "A creature falls 500 ft in the first round and 1,500 ft in each later one.",
    ),
    modifiers=(
        "A soft surface or water: −20 ft, or −30 ft for a dive, but no more than its depth.",
        "Cat Fall: −10 ft trained, −25 ft expert, −50 ft master. Legendary takes no damage.",
        "Grab an Edge: −20 ft from the distance fallen so far, or −30 ft on a critical success.",
        "A creature at 0 HP is unconscious: it cannot dive or grab an edge, and fails a Reflex save.",
    ),
    rulings=(
        "The reductions add up, and come first. A faller who catches an edge never reaches the surface or a "
        "creature below.",
        "Damage of twice max HP kills only if it leaves 0 HP, which temporary HP can prevent.",
    ),
)

SYSTEM = System(
    id="pf2e",
    title="Pathfinder 2e",
    tab="PF2e",
    game="D&D 3.5 and Pathfinder",
    inputs=Inputs,
    plan=plan,
    resolve=resolve,
    victims=victims,
    answer=answer,
    axis=by_height(),
    notes=NOTES,
)
