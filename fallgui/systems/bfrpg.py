"""Basic Fantasy RPG: 1d6 for every 10 ft, to the nearest."""

from dataclasses import replace

from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.pools import d
from fallgui.core.dice.steps import Steps
from fallgui.core.inputs import Choice, declare
from fallgui.core.rules.game import Game
from fallgui.core.rules.notes import Notes
from fallgui.core.units import GRID
from fallgui.systems.shared import by_the_step, hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.saving_throws import DEATH, PETRIFICATION, SavingThrowHazards

DEATH_RULES = {"zero": "At 0 HP", "minus-10": "At −10 HP", "minus-con": "At minus Con"}


class Inputs(by_the_step.Inputs):
    steps = Steps(d(1, 6), step=10, cap=20, rounding="nearest")

    death: str = declare(Choice("Death", "zero", DEATH_RULES, help="The last two are optional rules."))
    con: int = declare(replace(shared.CON, when=lambda fall: fall.death == "minus-con"))


def faller(fall: Inputs) -> Victim:
    dead_at = {"zero": 0, "minus-10": -10, "minus-con": -fall.con}[fall.death]
    return Victim(hit_points.body(fall, stops_at_zero=fall.death == "zero"), hit_points.DeadAt(dead_at))


NOTES = Notes(
    source="Chris Gonnerman, Basic Fantasy Role-Playing Game, 4th edition.",
    notice="Basic Fantasy RPG is by Chris Gonnerman and its contributors, under the Creative Commons "
    "Attribution-ShareAlike 4.0 licence (CC-BY-SA-4.0), which is at https://creativecommons.org/licenses/by-sa/4.0. "
    "Its rule is reworded here.",
    basis=("It was checked against two copies of release 142: kmerfeld's bfrpg-diffs, and jmhimara's bfrpg.",),
    rule=(
        "Roll 1d6 for each 10 ft fallen, to the nearest 10 ft, up to 20d6. So under 5 ft is free, and 15 ft is 2d6.",
        "At 0 HP the faller is dead.",
    ),
    modifiers=("As an option, a creature is down from 0 HP, and dead only at −10 HP or at minus its Con.",),
    rulings=("The book's third option, a save against Death Ray at 0 HP, is left out.",),
)
SYSTEM = by_the_step.system(
    id="bfrpg", title="Basic Fantasy RPG", tab="BFRPG", inputs=Inputs, faller=faller, notes=NOTES
)
GAME = Game(
    "bfrpg",
    "Basic Fantasy RPG",
    other_names=("BFRPG",),
    systems=(SYSTEM,),
    scale=GRID,
    figures=(*hit_points.D20_FIGURES, DEATH, PETRIFICATION),
    tracks=(hit_points.TRACK,),
    hazards=SavingThrowHazards(),
)
