"""Shadowdark: 1d6 for every 10 ft, and a death timer at 0 HP."""

from dataclasses import dataclass

from fallgui.core.creatures.harm import DOWN, Conditions
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.pools import Dice, d, points
from fallgui.core.dice.steps import Steps
from fallgui.core.dice.table import DiceTable
from fallgui.core.inputs import declare
from fallgui.core.rules.game import Game
from fallgui.core.rules.notes import Answer, Fact, Notes
from fallgui.core.units import GRID
from fallgui.systems.shared import by_the_step, hit_points
from fallgui.systems.shared.conditions import LEFT_DYING
from fallgui.systems.shared.hazard_saves import CON_MOD, DEX_MOD, ModifierHazards


class Inputs(by_the_step.Inputs):
    steps = Steps(d(1, 6), step=10)

    con_mod: int = declare(CON_MOD)

    @property
    def timer(self) -> Dice:
        return d(1, 4).plus(points(self.con_mod))


@dataclass(frozen=True)
class Dying:
    timer: Dice

    def __call__(self, hit: hit_points.Hit, table: DiceTable) -> Conditions:
        if not table.holds((hit.hp <= 0) & (hit.damage > 0)):
            return hit_points.down_at_zero(hit, table)
        table.note(f"Death timer: it has {self.timer.spaced()} rounds to live, and at least 1")
        return DOWN | LEFT_DYING


def faller(fall: Inputs) -> Victim:
    return Victim(hit_points.body(fall, stops_at_zero=True), Dying(fall.timer))


def answer(fall: Inputs) -> Answer:
    return Answer(by_the_step.dice(fall), facts=(Fact("timer", "Death timer", None, "rounds", dice=fall.timer),))


NOTES = Notes(
    source="The Arcane Library, LLC, Shadowdark RPG Quickstart.",
    notice="fallgui is an independent product, published under the Shadowdark RPG Third-Party License. It is not "
    "affiliated with The Arcane Library, LLC. Shadowdark RPG is © 2023 The Arcane Library, LLC.",
    basis=("It was checked against the Quickstart as Muttley's foundryvtt-shadowdark has it, and not the full book.",),
    rule=(
        "Roll 1d6 for each full 10 ft fallen. There is no cap.",
        "At 0 HP a character is unconscious and dying, however much damage is left over. It has 1d4 + its Con "
        "modifier rounds to live, and at least 1.",
        "A natural 20 on one of its later turns gives it 1 HP. An ally's DC 15 Intelligence check stops the timer.",
    ),
    rulings=(by_the_step.WHOLE_TENS, "No fall kills at once, so the chance of dead is 0."),
)
SYSTEM = by_the_step.system(
    id="shadowdark", title="Shadowdark", tab="Shadowdark", inputs=Inputs, faller=faller, answer=answer, notes=NOTES
)
GAME = Game(
    "shadowdark",
    "Shadowdark",
    systems=(SYSTEM,),
    scale=GRID,
    figures=(*hit_points.D20_FIGURES, DEX_MOD, CON_MOD),
    essentials=(CON_MOD.figure,),
    tracks=(hit_points.TRACK,),
    conditions=(LEFT_DYING,),
    hazards=ModifierHazards(),
    follow_up=hit_points.healing_from_zero,
)
