"""Basic Fantasy RPG: 1d6 for every 10 ft, to the nearest."""

from fallgui.core.declared import declare
from fallgui.core.dice import Steps, d
from fallgui.core.inputs import Choice
from fallgui.core.rules import Game, Notes, ask
from fallgui.systems.shared.by_the_step import ByTheStep
from fallgui.systems.shared.saving_throws import SavingThrowHazards, WithSavingThrows

DEATH_RULES = {"zero": "At 0 HP", "minus-10": "At −10 HP", "minus-con": "At minus Con"}


class Creature(WithSavingThrows):
    death: str = declare(Choice("Death", "zero", DEATH_RULES, help="The last two are optional rules."))

    def dead_at(self) -> int:
        return {"zero": 0, "minus-10": -10, "minus-con": -self.con}[self.death]

    def least_hp(self) -> int:
        return 0 if self.death == "zero" else super().least_hp()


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
SYSTEM = ByTheStep(
    id="bfrpg",
    title="Basic Fantasy RPG",
    tab="BFRPG",
    creature=Creature,
    asks={"con": ask(lambda fall: fall.faller.death == "minus-con")},
    steps=Steps(d(1, 6), step=10, cap=20, rounding="nearest"),
    notes=NOTES,
)
GAME = Game(
    SYSTEM,
    other_names=("BFRPG",),
    hazards=SavingThrowHazards(),
)
