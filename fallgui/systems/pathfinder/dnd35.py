"""D&D 3.5 and Pathfinder 1e, where some of the dice can be nonlethal."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from fallgui.core.axis import by_height
from fallgui.core.dice import D20, NO_DICE, Dice, d
from fallgui.core.dice_table import DiceTable
from fallgui.core.harm import DEAD, FALLER, UNHARMED, Conditions, Harm, Outcome
from fallgui.core.inputs import Choice, Owner, Switch, declare, derived
from fallgui.core.notes import Answer, Notes
from fallgui.core.numbers import Exact, ceiling
from fallgui.core.steps import Steps
from fallgui.core.system import System
from fallgui.core.victim import Victim
from fallgui.systems import shared
from fallgui.systems.conditions import PRONE
from fallgui.systems.hit_points import FallInputs, Hit
from fallgui.systems.pathfinder.nonlethal import NONLETHAL, Bruised, is_conscious, short_of_death

STEPS = Steps(d(1, 6), step=10, cap=20)
TUMBLE = shared.bonus_from(shared.DEX, "Jump check", "tumble", "The Jump, Tumble or Acrobatics bonus.", most=100)
SWIM = shared.bonus_from(
    shared.STR, "Swim", "swim", "The bonus for a dive, which is the check's if not given.", most=100
)
FORTITUDE = shared.bonus_from(shared.CON, "Fortitude", "fort", "The save bonus against massive damage and poison.")
REFLEX = shared.bonus_from(shared.DEX, "Reflex", "reflex", "Its Reflex save bonus.")
EDITION = Choice(
    "Edition",
    "3.5",
    {"3.5": "D&D 3.5", "pf1": "Pathfinder 1e"},
    presets={"3.5": {"massive": True}, "pf1": {"massive": False}},
    help="They differ in death, in massive damage and in falling prone.",
)
MASSIVE = Switch(
    "Massive damage",
    True,
    help="A Fortitude save against death at 50 damage. It is a core rule in 3.5, and off in Pathfinder.",
)
CON = shared.score("Con", "con", "Pathfinder's dead are at minus Con.", when=lambda fall: fall.edition == "pf1")


@dataclass(frozen=True)
class Inputs(FallInputs):
    edition: str = declare(EDITION)
    surface: str = declare(
        Choice(
            "Surface",
            "hard",
            {"hard": "Hard", "yielding": "Yielding", "water": "Water"},
            help="What the faller lands on.",
        )
    )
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
    reduce: Exact = declare(
        shared.length(
            "Slow fall",
            "Distance taken off, as for a monk by a wall.",
            owner=Owner.SUBJECT,
            variant=True,
            badge=lambda feet: f"Slow fall {feet}",
        )
    )
    massive: bool = declare(MASSIVE)
    fort: int = declare(replace(FORTITUDE, when=lambda fall: fall.massive))
    con: int = declare(CON)
    nonlethal: int = declare(replace(NONLETHAL, variant=True))
    conscious: bool = derived(lambda faller: is_conscious(faller.nonlethal, faller.hp, faller.temp_hp))

    def dice_for(self, feet: Exact) -> Dice:
        return STEPS.dice_for(feet)

    @property
    def jumps(self) -> bool:
        return self.jump and self.conscious

    @property
    def in_deep_water(self) -> bool:
        return self.surface == "water" and (self.depth is None or self.depth >= 10)


class Pools(NamedTuple):
    lethal: Dice = NO_DICE
    nonlethal: Dice = NO_DICE


class Plan(NamedTuple):
    failed: Pools
    check: str = ""
    dc: int = 0
    bonus: int = 0
    made: Pools = Pools()
    topples: bool = False  # lethal damage leaves the faller prone


def pools(dice: Dice, nonlethal: int) -> Pools:
    """With the first few dice nonlethal."""
    first, rest = dice.split(nonlethal)
    return Pools(rest, first)


def plan(fall: Inputs) -> Plan:
    feet = fall.height - fall.reduce
    landing = into_water(fall, feet) if fall.in_deep_water else onto_ground(fall, feet)
    return landing._replace(topples=True) if fall.edition == "pf1" else landing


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
        return Plan(splash, "Dive", min(15 + 5 * (feet // 50), 21 + fall.swim), fall.swim)  # hopeless ones are alike
    return Plan(splash)


def resolve(plan: Plan, table: DiceTable) -> Outcome:
    made = plan.check and table.check(f"{plan.check} check", D20, at_least=plan.dc, bonus=plan.bonus)
    lethal, nonlethal = plan.made if made else plan.failed
    damage, bruises = table.roll("Lethal damage", lethal), table.roll("Nonlethal damage", nonlethal)
    return {FALLER: Harm(damage, nonlethal=bruises, if_hurt=PRONE if plan.topples else UNHARMED)}


@dataclass(frozen=True)
class Landing:
    dead_at: int
    massive_from: int | None
    fort: int

    def __call__(self, hit: Hit, table: DiceTable) -> Conditions:
        if table.holds(hit.hp <= self.dead_at):
            return DEAD
        state = short_of_death(hit, table)
        massive = self.massive_from is not None and table.holds(hit.damage >= self.massive_from)
        if massive and not table.check("Massive damage", D20, at_least=15, bonus=self.fort, naturals=True):
            return DEAD | state
        return state


def victim(inputs: Any) -> Victim:
    pathfinder = inputs.edition == "pf1"
    massive_from = max(50, ceiling(inputs.max_hp, 2)) if pathfinder else 50
    fate = Landing(-inputs.con if pathfinder else -10, massive_from if inputs.massive else None, inputs.fort)
    return Victim(Bruised(inputs.hp, inputs.max_hp, inputs.temp_hp, nonlethal=inputs.nonlethal), fate)


def _written(pools: Pools) -> str:
    parts = (str(pools.lethal) if pools.lethal else "", f"{pools.nonlethal} nonlethal" if pools.nonlethal else "")
    return " + ".join(filter(None, parts))


def answer(fall: Inputs) -> Answer:
    failed, check, _, _, made, _ = plan(fall)
    remarks = (f"With the check: {_written(made) or 'no damage'}.",) if check else ()
    if fall.jump and not fall.conscious:
        remarks = ("The faller is unconscious, and cannot jump or dive.",)
    return Answer(failed.lethal, _written(failed), remarks=remarks)


MASSIVE_DAMAGE = (
    "Massive damage: at 50 lethal points, make a DC 15 Fortitude save or die. A natural 1 fails and a natural "
    "20 succeeds."
)
DOWN_AND_DEAD = (
    "A creature is down at 0 HP, or when nonlethal damage exceeds the HP left, and dead at −10 (Pathfinder: at "
    "minus Con)."
)
NOTES = Notes(
    source="Wizards of the Coast, the 3.5 System Reference Document. Paizo, Pathfinder Roleplaying Game.",
    basis=("Pathfinder was checked from quotations only.",),
    rule=(
        "Roll 1d6 for each full 10 ft, up to 20d6.",
        "A deliberate jump makes the first die nonlethal. With a DC 15 Jump or Tumble check (Pathfinder: "
        "Acrobatics), the first 10 ft are free and the next die is nonlethal. Yielding ground makes one more "
        "die nonlethal.",
        "In water 10 ft deep, 20 ft are free, and the first two dice of the rest become nonlethal d3.",
        MASSIVE_DAMAGE,
        f"{DOWN_AND_DEAD} In Pathfinder, lethal damage from the fall leaves it prone.",
    ),
    modifiers=(
        "A monk's slow fall, by a wall, takes its distance off the height first.",
        "A dive takes no damage on a Swim check against DC 15, +5 for each full 50 ft. It needs 10 ft of depth for "
        "each 30 ft of height.",
        "In Pathfinder, massive damage is optional, and starts at half of max HP if that is more than 50.",
        "Nonlethal damage adds up, and staggers when it equals the HP left. At exactly 0 HP with none, a creature is "
        "disabled. Any other that is down is unconscious, and cannot jump or dive.",
    ),
    rulings=(
        "The cap applies after free distance is taken off, and the d3 count towards it.",
        "Water under 10 ft deep counts as yielding ground.",
        "A dive's DC counts full 50s, and its depth a part of 30 ft. A failed dive is an ordinary fall into water.",
        "Temporary HP that remain count as HP left against nonlethal damage.",
    ),
)

SYSTEM = System(
    id="dnd35",
    title="D&D 3.5 and Pathfinder 1e",
    tab="3.5/PF1",
    inputs=Inputs,
    plan=plan,
    steps=STEPS,
    only_grows=True,
    resolve=resolve,
    victims=lambda fall: {FALLER: victim(fall)},
    answer=answer,
    axis=by_height(),
    notes=NOTES,
)
