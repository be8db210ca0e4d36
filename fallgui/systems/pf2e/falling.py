"""Pathfinder 2e: half the distance, with no dice."""

from typing import NamedTuple

from fallgui.core.creatures.harm import FALLER, TARGET, Harm, Outcome
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.amount import Amount
from fallgui.core.dice.pools import NO_DICE, Dice, points
from fallgui.core.dice.sources import BONUSES
from fallgui.core.dice.steps import Steps
from fallgui.core.dice.table import DiceTable
from fallgui.core.inputs import Choice, Number, Owner, Switch, declare, derived
from fallgui.core.numbers import Exact, ceiling
from fallgui.core.rules.axis import by_height
from fallgui.core.rules.notes import Answer, Descent, Fact, Notes
from fallgui.core.rules.system import System
from fallgui.systems.dnd35.falling import REFLEX
from fallgui.systems.pf2e.creature import WOUNDED, Mortal, dying_input, fate
from fallgui.systems.shared import by_the_step, hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.conditions import PRONE

CAT_FALL = {"none": 0, "trained": 10, "expert": 25, "master": 50}
EDGE = {"none": 0, "success": 20, "critical": 30}
# The quarters of the faller's damage that a creature below takes, from the worst degree of success to the best.
QUARTERS = {"critical failure": 4, "failure": 2, "success": 1, "critical success": 0}
DEGREES = tuple(QUARTERS)


CAT_FALL_RANK = Choice(
    "Cat Fall",
    "none",
    {rank: rank.capitalize() for rank in (*CAT_FALL, "legendary")},
    owner=Owner.SUBJECT,
    figure="cat_fall",
    badge=lambda rank: "Cat Fall",
    help="The feat, by rank in Acrobatics.",
)
RESISTANCE = Number(
    "Resistance",
    0,
    0,
    1000,
    slider=(0, 20),
    owner=Owner.SUBJECT,
    figure="resistance",
    variant=True,
    badge=lambda points: f"Resists {points}",
    help="Its resistance in points, to the fall and to any piercing or bludgeoning extra.",
)


def _cushioned(fall: "Inputs") -> bool:
    return fall.surface != "hard"


def _onto(fall: "Inputs") -> bool:
    return fall.onto


_TARGET_HP, _TARGET_MAX_HP, _TARGET_TEMP_HP = hit_points.target_inputs(when=_onto)


class Inputs(by_the_step.Inputs):
    steps = Steps(points(1), step=2, cap=750, harmless=5)

    surface: str = declare(shared.surface({"hard": "Hard", "soft": "Soft, snow", "water": "Water"}))
    depth: Exact | None = declare(shared.depth(when=_cushioned))
    dive: bool = declare(
        Switch(
            "Dives in", False, owner=Owner.CHOICE, for_all=True, when=_cushioned, help="Takes off 30 ft in place of 20."
        )
    )
    cat_fall: str = declare(CAT_FALL_RANK)
    edge: str = declare(
        Choice(
            "Grab an Edge",
            "none",
            {"none": "No", "success": "Success", "critical": "Critical success"},
            owner=Owner.CHOICE,
            when=lambda fall: fall.conscious,
            help="Then set Height to how far it fell first.",
        )
    )
    reduce: Exact = declare(
        shared.length(
            "Other reduction",
            "Any other distance taken off, as by a feat or an item.",
            owner=Owner.SUBJECT,
            variant=True,
            badge=lambda feet: f"Falls {feet} less",
        )
    )
    resistance: int = declare(RESISTANCE)
    monster: bool = declare(hit_points.MONSTER)
    wounded: int = declare(WOUNDED)
    dying: int = declare(dying_input())
    onto: bool = declare(shared.lands_on_a_creature("It makes a DC 15 Reflex save."))
    target_save: int = declare(shared.of_target(REFLEX, _onto))
    target_hp: int = declare(_TARGET_HP)
    target_max_hp: int = declare(_TARGET_MAX_HP)
    target_temp_hp: int = declare(_TARGET_TEMP_HP)
    target_resistance: int = declare(shared.of_target(RESISTANCE, _onto))
    target_monster: bool = declare(shared.of_target(hit_points.MONSTER, _onto))
    target_wounded: int = declare(shared.of_target(WOUNDED, _onto))
    target_dying: int = declare(
        shared.of_target(dying_input("target_"), lambda fall: fall.onto and not fall.target_conscious)
    )
    target_conscious: bool = derived(lambda fall: fall.target_hp > 0)


class Plan(NamedTuple):
    damage: Dice
    resistance: int = 0
    hits: bool = False  # whether a creature below is hit, if there is any damage
    target_save: int | None = None  # None if it is unconscious
    target_resistance: int = 0


def plan(fall: Inputs) -> Plan:
    if fall.cat_fall == "legendary":
        return Plan(NO_DICE)
    edge = EDGE[fall.edge] if fall.conscious else 0
    damage = fall.dice_for(fall.height - fall.reduce - CAT_FALL[fall.cat_fall] - (edge or cushion(fall)))
    if edge or not fall.onto:
        return Plan(damage, fall.resistance)
    return Plan(
        damage, fall.resistance, True, fall.target_save if fall.target_conscious else None, fall.target_resistance
    )


def cushion(fall: Inputs) -> Exact:
    """Returns the feet that the surface takes off."""
    feet = 0 if not _cushioned(fall) else 30 if fall.dive and fall.conscious else 20
    return feet if fall.depth is None else min(feet, fall.depth)


def degree(face: int, bonus: int, dc: int) -> str:
    """Returns the degree of success that a face of the d20 gives."""
    total = face + bonus
    step = 3 if total >= dc + 10 else 2 if total >= dc else 1 if total > dc - 10 else 0
    if face == 20:
        step = min(step + 1, 3)
    if face == 1:
        step = max(step - 1, 0)
    return DEGREES[step]


# A basic save against DC 15, by the bonus and then by the face of the d20.
REFLEX_SAVES = {
    bonus: tuple(degree(face, bonus, 15) for face in range(1, 21)) for bonus in range(BONUSES[0], shared.MOST_BONUS + 1)
}


def resolve(plan: Plan, table: DiceTable) -> Outcome:
    damage = resisted(table.roll("Half the distance", plan.damage), plan.resistance)
    if not (plan.hits and damage.adjusted(damage.dice.top)):
        return {FALLER: Harm(damage, if_hurt=PRONE)}
    by_face = ("failure",) if plan.target_save is None else REFLEX_SAVES[plan.target_save]
    result = table.grade("Target's Reflex save", by_face, plan.target_save or 0)
    share = damage.share(result.capitalize(), QUARTERS[result], 4)
    return {FALLER: Harm(damage, if_hurt=PRONE), TARGET: Harm(resisted(share, plan.target_resistance))}


def resisted(damage: Amount, points: int) -> Amount:
    return damage.minus(f"Resistance {points}", points) if points else damage


def victims(fall: Inputs) -> dict[str, Victim]:
    body = Mortal(fall.hp, fall.max_hp, fall.temp_hp, wounded=fall.wounded, dying=fall.dying, monster=fall.monster)
    found = {FALLER: Victim(body, fate)}
    if fall.onto:
        health = fall.target_hp, fall.target_max_hp, fall.target_temp_hp
        below = Mortal(*health, wounded=fall.target_wounded, dying=fall.target_dying, monster=fall.target_monster)
        found[TARGET] = Victim(below, fate)
    return found


def answer(fall: Inputs) -> Answer:
    rounds = 1 + ceiling(fall.height - 500, 1500) if fall.height else 0
    remarks: tuple[str, ...] = ()
    if not fall.conscious and (fall.edge != "none" or (fall.dive and _cushioned(fall))):
        remarks = ("The faller is unconscious, and cannot dive or grab an edge.",)
    elif fall.edge != "none" and (_cushioned(fall) or fall.onto):
        remarks = ("The faller catches an edge, and never reaches what is below.",)
    return Answer(
        plan(fall).damage, facts=(Fact("rounds", "Falls for", rounds, "rounds", shown_from=2),), remarks=remarks
    )


def descent(fall: Inputs) -> Descent:
    return Descent("round", lambda rounds: max(1500 * rounds - 1000, 0))


NOTES = Notes(
    source="Paizo, Pathfinder Player Core.",
    rule=(
        "Take any reductions off the distance. Over 5 ft, the damage is half the feet, rounded down, up to 750.",
        "Take off any resistance. A faller who takes damage lands prone. Damage of twice max HP kills outright.",
        "At 0 HP a monster is dead, and anyone else is dying 1 + wounded. Further damage adds 1, and dying 4 is death.",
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
    inputs=Inputs,
    plan=plan,
    steps=Inputs.steps,
    resolve=resolve,
    victims=victims,
    target=TARGET,
    answer=answer,
    descent=descent,
    axis=by_height(),
    notes=NOTES,
)
