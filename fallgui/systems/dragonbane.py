"""Dragonbane: 1d6 for every 2 m, and an Acrobatics roll for half the dice."""

from typing import NamedTuple

from fallgui.core.creatures.harm import FALLER, Harm, Outcome
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.pools import D20, Dice, d
from fallgui.core.dice.steps import Steps
from fallgui.core.dice.table import DiceTable
from fallgui.core.inputs import SheetPart, declare
from fallgui.core.numbers import Exact, ceiling
from fallgui.core.rules.axis import by_height
from fallgui.core.rules.game import Game
from fallgui.core.rules.notes import Notes
from fallgui.core.units import GRID
from fallgui.systems.shared import by_the_step, hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.conditions import LEFT_DYING
from fallgui.systems.shared.hazard_saves import RollUnderHazards, number_to_roll, save_against

METRE = GRID.feet_per_metre
HP, MAX_HP, TEMP_HP = hit_points.inputs(12)
CON = shared.score("CON", "con", "Its Constitution, for a roll against poison.")
EVADE = shared.on_sheet("Evade", "evade", 10, 1, 18, "The skill, to get clear of a hazard.", part=SheetPart.BONUSES)
ACROBATICS = shared.on_sheet(
    "Acrobatics", "acrobatics_level", None, 1, 18, "A d20 at or under this skill succeeds.",
    unset="no roll", part=SheetPart.BONUSES, badge=lambda skill: f"Acrobatics {skill}",
)  # fmt: skip


class Inputs(by_the_step.Inputs):
    steps = Steps(d(1, 6), step=2 * METRE)

    height: Exact = declare(shared.height("m"))
    hp: int = declare(HP)
    max_hp: int = declare(MAX_HP)
    acrobatics: int | None = declare(ACROBATICS)
    monster: bool = declare(hit_points.MONSTER)

    @property
    def fallen(self) -> Exact:
        """Returns the height in feet, since steps are counted in feet and this game's heights are in metres."""
        return self.height * METRE


class Plan(NamedTuple):
    dice: Dice
    acrobatics: int | None


def plan(fall: Inputs) -> Plan:
    dice = by_the_step.dice(fall)
    return Plan(dice, fall.acrobatics if dice.number > 1 and fall.conscious else None)


def resolve(plan: Plan, table: DiceTable) -> Outcome:
    dice = plan.dice.checked()
    if plan.acrobatics is not None and table.check("Acrobatics", D20, at_most=plan.acrobatics):
        dice = dice._replace(pools=tuple(pool._replace(number=ceiling(pool.number, 2)) for pool in dice.pools))
    return {FALLER: Harm(table.roll("Damage", dice))}


def faller(fall: Inputs) -> Victim:
    fate = hit_points.DeadAt(0 if fall.monster else -fall.max_hp, at_zero=LEFT_DYING)
    return Victim(hit_points.body(fall, stops_at_zero=True), fate)


class DragonbaneHazards(RollUnderHazards):
    dice, usual = D20, 10
    dodge, endure = save_against("Evade", EVADE, usual), save_against("CON", CON, usual)
    dc = number_to_roll((1, 20), "It is what the d20 must show at most, for a skill of 10. So 8 is a roll at −2.")
    rolling = "A save is a d20 at or under Evade or CON, with the hazard's modifier."


NOTES = Notes(
    source="Free League Publishing, Dragonbane, p. 53.",
    basis=(
        "Not checked against the book. The fall rests on two unrelated references by fans, which agree. Checks and "
        "death were checked against pafvel's dragonbane, a system for Foundry.",
    ),
    rule=(
        "Roll 1d6 for each full 2 m fallen. There is no cap.",
        "On a d20 at or under Acrobatics, roll only half the dice. Armour does nothing.",
        "At 0 HP the faller is down, with death rolls to follow. It is dead if the damage that is left over is at "
        "least its max HP. A monster or an NPC is dead at 0 HP.",
    ),
    rulings=(
        "A part of 2 m does not count. 10 ft counts as 3 m, and a yard as 0.9 m.",
        "The dice that remain round up, as one source reads it. So 5 become 3, and 1 stays 1 and needs no roll.",
        "The rule speaks of a hard surface, and water is left out.",
    ),
)
SYSTEM = by_the_step.system(
    id="dragonbane",
    title="Dragonbane",
    tab="Dragonbane",
    inputs=Inputs,
    plan=plan,
    resolve=resolve,
    faller=faller,
    axis=by_height(step=2, unit="m", end=40),
    notes=NOTES,
)
GAME = Game(
    "dragonbane",
    "Dragonbane",
    other_names=("Drakar och Demoner",),
    systems=(SYSTEM,),
    scale=GRID,
    figures=(HP, MAX_HP, TEMP_HP, hit_points.MONSTER, CON, ACROBATICS, EVADE),
    essentials=(ACROBATICS.figure,),
    tracks=(hit_points.TRACK,),
    conditions=(LEFT_DYING,),
    hazards=DragonbaneHazards(),
    telltales=({"AGL", "WIL"}, {"WP", "Evade"}),
    follow_up=hit_points.stopping_at_zero,
)
