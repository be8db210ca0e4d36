"""Starfinder 1e: the dice of D&D 3.5, scaled by gravity, against Stamina and then hit points."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from fallgui.core.creatures.harm import DEAD, DOWN, FALLER, UNHARMED, Condition, Conditions, Harm, Outcome
from fallgui.core.creatures.sheet import Track
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.amount import Points
from fallgui.core.dice.table import DiceTable
from fallgui.core.hazards.inputs import NamedSave
from fallgui.core.hazards.rules import HazardRules
from fallgui.core.inputs import Choice, SheetPart, declare
from fallgui.core.rules.game import Game
from fallgui.core.rules.notes import Answer, Notes
from fallgui.core.units import GRID
from fallgui.systems.dnd35 import landing
from fallgui.systems.dnd35.falling import FORTITUDE, REFLEX
from fallgui.systems.shared import by_the_step, hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.conditions import LEFT_DYING, PRONE
from fallgui.systems.shared.hit_points import MOST_HP, drained

# What gravity does to the roll: the words for it, and the halves of it that are left.
WORLDS = {"low": ("½", 1), "standard": ("", 2), "high": ("2", 4), "extreme": ("3", 6)}
STABLE = Condition("stable", "is knocked out and stable", of_the_living=True)
STAMINA = shared.on_sheet(
    "Stamina", "stamina", 0, 0, MOST_HP, "Stamina Points, which are lost before HP. Max Stamina if only that is given.",
    slider=(0, 200), part=SheetPart.HEALTH, derive=lambda given: given.get("max_stamina", 0),
)  # fmt: skip
MAX_STAMINA = shared.on_sheet(
    "Max Stamina", "max_stamina", 0, 0, MOST_HP, "Stamina Points when rested. Current Stamina if not given.",
    slider=(0, 200), part=SheetPart.HEALTH, derive=lambda given: given.get("stamina", 0),
)  # fmt: skip


class Inputs(landing.Inputs):
    world: str = declare(
        Choice(
            "Gravity",
            "standard",
            {"low": "Low", "standard": "Standard", "high": "High", "extreme": "Extreme"},
            help="Low is a third of standard or less, high is at least double, and extreme at least five times.",
        )
    )
    stamina: int = declare(STAMINA)
    max_stamina: int = declare(MAX_STAMINA)
    monster: bool = declare(hit_points.MONSTER)


class Plan(NamedTuple):
    landing: landing.Plan
    world: str


def plan(fall: Inputs) -> Plan:
    return Plan(landing.plan(fall, fall.height), fall.world)


def resolve(plan: Plan, table: DiceTable) -> Outcome:
    why, halves = f"{plan.world.capitalize()} gravity", WORLDS[plan.world][1]
    lethal, nonlethal = (each.share(why, halves, 2) for each in landing.roll(plan.landing, table))
    return {FALLER: Harm(lethal, nonlethal=nonlethal, if_hurt=PRONE)}


class Drain(NamedTuple):
    body: "StaminaAndHp"
    damage: Points
    nonlethal: Points
    temp_hp: Points
    stamina: Points
    hp: Points  # below 0 by the lethal damage that is left over


@dataclass(frozen=True)
class StaminaAndHp(hit_points.HitPoints):
    stops_at_zero: bool = True
    stamina: int = 0
    max_stamina: int = 0
    monster: bool = False

    def hit(self, damage: Points, nonlethal: Points = 0) -> Any:
        temp_hp, stamina, hp = drained(nonlethal, self.temp_hp, self.stamina, self.counted_hp)
        return Drain(self, damage, nonlethal, *drained(damage, temp_hp, stamina, np.maximum(hp, 0)))

    def figures(self) -> dict[str, int]:
        return super().figures() | {"stamina": self.stamina, "max_stamina": self.max_stamina, "monster": self.monster}

    def after(self, hit: Any) -> dict[str, int]:
        return super().after(hit) | {"stamina": int(hit.stamina)}

    def most_nonlethal(self) -> int:
        return self.temp_hp + self.stamina + self.counted_hp + 1

    def endures(self) -> tuple[int, str]:
        points = self.temp_hp + self.stamina + self.counted_hp
        return points, f"{points:,} Stamina and HP" if self.stamina else f"{points:,} HP"

    def felled(self, hit: Any) -> tuple[Points, Any]:
        return hit.hp > 0, hit._replace(damage=1, hp=0)


def fate(hit: Drain, table: DiceTable) -> Conditions:
    body, bruised = hit.body, table.holds(hit.nonlethal > 0)
    found = PRONE if bruised else UNHARMED
    if not table.holds(hit.hp <= 0):
        return found
    if table.holds(hit.damage > 0):
        return found | (DEAD if body.monster or table.holds(-hit.hp >= body.max_hp) else DOWN | LEFT_DYING)
    if body.hp > 0:
        return found | DOWN | STABLE
    return found | DOWN


def faller(fall: Inputs) -> Victim:
    health = fall.hp, fall.max_hp, fall.temp_hp
    return Victim(StaminaAndHp(*health, stamina=fall.stamina, max_stamina=fall.max_stamina, monster=fall.monster), fate)


def answer(fall: Inputs) -> Answer:
    found, times = landing.answer(fall, plan(fall).landing), WORLDS[fall.world][0]
    dice = f"({found.headline})" if " " in str(found.headline) else found.headline
    return found._replace(headline=f"{dice} × {times}") if dice and times else found


class StarfinderHazards(HazardRules):
    dodge, endure = NamedSave("Reflex", "reflex", REFLEX), NamedSave("Fortitude", "fort", FORTITUDE)
    prone = PRONE


NOTES = Notes(
    source="Paizo, Starfinder Core Rulebook, p. 250 and 401.",
    notice="Starfinder is a trademark of Paizo Inc., which has not published, endorsed or approved fallgui. The copy "
    "of its rule that we checked is under Paizo's Community Use Policy, and fallgui uses none of its text.",
    basis=("It was checked against the Core Rulebook's text, as the foundryvtt-starfinder system has it.",),
    rule=(
        landing.DICE,
        "A deliberate jump makes the first die nonlethal. With a DC 15 Acrobatics check, the first 10 ft are free and "
        "the next die is nonlethal. Yielding ground makes one more die nonlethal.",
        landing.WATER,
        "Any damage leaves the faller prone. It comes off temporary HP, then Stamina, and then HP.",
        "At 0 HP a creature is down and dying. It is dead if the lethal damage that is left over is at least its max "
        "HP, and a monster is dead at 0 HP. Nonlethal damage stops at 0 HP, and leaves the creature stable.",
    ),
    modifiers=(
        "Low gravity halves the damage, high gravity doubles it, and extreme gravity at least triples it.",
        landing.DIVE,
        "Resolve Points matter only in later rounds.",
    ),
    rulings=(
        *landing.RULINGS,
        "Extreme gravity exactly triples. Gravity scales the lethal and the nonlethal roll apart, after the cap, and "
        "rounds down.",
        "Nonlethal damage is applied first. A monster that takes no other kind is knocked out, and not killed.",
    ),
)
SYSTEM = by_the_step.system(
    id="starfinder",
    title="Starfinder 1e",
    tab="Starfinder",
    inputs=Inputs,
    plan=plan,
    resolve=resolve,
    faller=faller,
    answer=answer,
    notes=NOTES,
)
GAME = Game(
    "starfinder",
    "Starfinder 1e",
    other_names=("SF1e",),
    systems=(SYSTEM,),
    scale=GRID,
    figures=(
        *(*hit_points.D20_FIGURES, STAMINA, MAX_STAMINA, hit_points.MONSTER),
        *(shared.STR, FORTITUDE, REFLEX, landing.TUMBLE, landing.SWIM),
    ),
    essentials=(MAX_STAMINA.figure,),
    tracks=(hit_points.TRACK, Track("stamina", "Stamina", most="max_stamina")),
    conditions=(PRONE, LEFT_DYING, STABLE),
    hazards=StarfinderHazards(),
    telltales=({"Stamina", "HP"}, {"Max Stamina", "Max HP"}, {"Stamina", "Max HP"}, {"SP", "HP"}, {"KAC"}),
    headings={"SP": "stamina", "Max SP": "max_stamina", "Acrobatics": "tumble", "Athletics": "swim"},
    follow_up=hit_points.stopping_at_zero,
)
