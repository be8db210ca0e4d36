"""AD&D 2nd edition: 1d6 for every 10 ft, and a save against death at 50 damage."""

from dataclasses import dataclass

from fallgui.core.creatures.harm import DEAD, UNHARMED, Conditions
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice.pools import D20, d
from fallgui.core.dice.steps import Steps
from fallgui.core.dice.table import DiceTable
from fallgui.core.inputs import declare
from fallgui.core.rules.game import Game
from fallgui.core.rules.notes import Notes
from fallgui.core.units import GRID
from fallgui.systems.shared import by_the_step, hit_points
from fallgui.systems.shared.saving_throws import DEATH, PETRIFICATION, SavingThrowHazards

MASSIVE = 50


class Inputs(by_the_step.Inputs):
    steps = Steps(d(1, 6), step=10, cap=20)

    save: int = declare(DEATH)


@dataclass(frozen=True)
class MassiveDamage:
    save: int

    def __call__(self, hit: hit_points.Hit, table: DiceTable) -> Conditions:
        if table.holds(hit.hp <= 0):
            return DEAD
        if table.holds(hit.damage >= MASSIVE) and not table.check("Save vs. death", D20, at_least=self.save):
            return DEAD
        return UNHARMED


def faller(fall: Inputs) -> Victim:
    return Victim(hit_points.body(fall, stops_at_zero=True), MassiveDamage(fall.save))


NOTES = Notes(
    source="David \"Zeb\" Cook, the AD&D 2nd edition Player's Handbook and Dungeon Master's Guide (TSR).",
    basis=("It was checked against web copies of the books, and not the printed ones. They have no open licence.",),
    rule=(
        "Roll 1d6 for each full 10 ft fallen, up to 20d6.",
        "At 0 HP the faller is dead. One who survives 50 damage or more must save against death, or dies too.",
    ),
    rulings=(by_the_step.WHOLE_TENS, "The book asks for that save after a single attack, and a fall counts as one."),
)
SYSTEM = by_the_step.system(
    id="adnd2e", title="AD&D 2nd edition", tab="AD&D 2e", inputs=Inputs, faller=faller, notes=NOTES
)
GAME = Game(
    "adnd2e",
    "AD&D 2nd edition",
    other_names=("AD&D 2e", "Advanced Dungeons & Dragons, second edition"),
    systems=(SYSTEM,),
    scale=GRID,
    figures=(*hit_points.D20_FIGURES, DEATH, PETRIFICATION),
    essentials=(DEATH.figure,),
    tracks=(hit_points.TRACK,),
    hazards=SavingThrowHazards(),
    follow_up=hit_points.dead_at_zero,
)
