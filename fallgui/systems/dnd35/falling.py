"""D&D 3.5 and Pathfinder 1e. `landing.py` has their dice."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from fallgui.core.creatures.harm import DEAD, FALLER, UNHARMED, Conditions, Harm, Outcome
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.pools import D20
from fallgui.core.dice.table import DiceTable
from fallgui.core.inputs import Choice, Owner, Switch, declare, derived
from fallgui.core.numbers import Exact, ceiling
from fallgui.core.rules.notes import Notes
from fallgui.systems.dnd35 import landing
from fallgui.systems.dnd35.creature import NONLETHAL, Bruised, is_conscious, short_of_death
from fallgui.systems.shared import by_the_step
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.conditions import PRONE
from fallgui.systems.shared.hit_points import Hit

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
CON = shared.score(
    "Con", "con", "In Pathfinder, a creature dies at HP of minus its Con.", when=lambda fall: fall.edition == "pf1"
)


class Inputs(landing.Inputs):
    edition: str = declare(EDITION)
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


class Plan(NamedTuple):
    landing: landing.Plan
    topples: bool  # lethal damage leaves the faller prone


def plan(fall: Inputs) -> Plan:
    return Plan(landing.plan(fall, fall.height - fall.reduce), fall.edition == "pf1")


def resolve(plan: Plan, table: DiceTable) -> Outcome:
    damage, bruises = landing.roll(plan.landing, table)
    return {FALLER: Harm(damage, nonlethal=bruises, if_hurt=PRONE if plan.topples else UNHARMED)}


@dataclass(frozen=True)
class Death:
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
    fate = Death(-inputs.con if pathfinder else -10, massive_from if inputs.massive else None, inputs.fort)
    return Victim(Bruised(inputs.hp, inputs.max_hp, inputs.temp_hp, nonlethal=inputs.nonlethal), fate)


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
        landing.DICE,
        "A deliberate jump makes the first die nonlethal. With a DC 15 Jump or Tumble check (Pathfinder: "
        "Acrobatics), the first 10 ft are free and the next die is nonlethal. Yielding ground makes one more "
        "die nonlethal.",
        landing.WATER,
        MASSIVE_DAMAGE,
        f"{DOWN_AND_DEAD} In Pathfinder, lethal damage from the fall leaves it prone.",
    ),
    modifiers=(
        "A monk's slow fall, by a wall, takes its distance off the height first.",
        landing.DIVE,
        "In Pathfinder, massive damage is optional, and starts at half of max HP if that is more than 50.",
        "Nonlethal damage adds up, and staggers when it equals the HP left. At exactly 0 HP with none, a creature is "
        "disabled. Any other that is down is unconscious, and cannot jump or dive.",
    ),
    rulings=(
        *landing.RULINGS,
        "Temporary HP that remain count as HP left against nonlethal damage.",
    ),
)

SYSTEM = by_the_step.system(
    id="dnd35",
    title="D&D 3.5 and Pathfinder 1e",
    tab="3.5/PF1",
    inputs=Inputs,
    plan=plan,
    resolve=resolve,
    faller=victim,
    answer=lambda fall: landing.answer(fall, plan(fall).landing),
    notes=NOTES,
)
