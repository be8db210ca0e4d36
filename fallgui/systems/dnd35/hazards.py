"""Hazards in D&D 3.5 and Pathfinder 1e: spikes that attack, and the pits of the SRD."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from fallgui.core.dice.amount import Amount, total_of
from fallgui.core.dice.checks import Check, make_check
from fallgui.core.dice.pools import D20, Dice, d, points
from fallgui.core.dice.table import DiceTable
from fallgui.core.hazards.inputs import NamedSave
from fallgui.core.hazards.rules import HazardRules, HazardSave
from fallgui.core.hazards.stages import Published, Stage, StageLine
from fallgui.core.inputs import Number, Owner, Switch
from fallgui.systems.dnd35.falling import FORTITUDE, REFLEX
from fallgui.systems.shared.conditions import PRONE

AC = Number(
    "AC", 15, -10, 100, slider=(5, 35), owner=Owner.SUBJECT, figure="ac", help="Its Armor Class, which spikes attack."
)
SPIKES = Switch("Spikes", False, help="1d4 spikes attack at +10. Each hit deals 1d4, and more from higher up.")
MOST_SPIKE_BONUS = 5
PIT = {"avoid": "20"}
LIBRARY = (
    Published("pit", "Pit", PIT | {"height": "20 ft"}),
    Published("deep-pit", "Deep pit", PIT | {"height": "100 ft"}),
    Published("spiked-pit", "Spiked pit", PIT | {"height": "20 ft", "spikes": "on"}),
    Published("deep-spiked-pit", "Deep spiked pit", PIT | {"height": "100 ft", "spikes": "on"}),
    Published("cave-in", "Cave-in", {"height": "0 ft", "extra": "8d6", "extra_type": "bludgeoning", "extra_dc": "15"}),
)


class Spikes(NamedTuple):
    attack: Check
    dice: Dice  # of one hit


def spike_dice(fall: Any) -> Dice:
    return d(1, 4).plus(points(min(fall.height // 10, MOST_SPIKE_BONUS)))


def resolve_spikes(spikes: Spikes, table: DiceTable) -> Amount:
    hits = [
        table.roll("Spike", spikes.dice)
        for _ in range(table.grade("Number of spikes", (1, 2, 3, 4)))
        if table.attempt(spikes.attack)
    ]
    return total_of(tuple(hits))


class ThirdEditionHazards(HazardRules):
    dodge, endure = NamedSave("Reflex", "reflex", REFLEX), NamedSave("Fortitude", "fort", FORTITUDE)
    prone = PRONE
    own_inputs: ClassVar = {"spikes": SPIKES, "ac": replace(AC, when=lambda fall: fall.spikes)}
    rolling = f"{HazardRules.rolling} A natural 1 fails and a natural 20 succeeds."
    rulings = ("Spikes make no critical hits, and are rolled for each creature.",)
    library = LIBRARY
    library_source = "Wizards of the Coast, the 3.5 System Reference Document."

    def check(self, save: HazardSave) -> Check:
        return make_check(save.label, D20, at_least=save.dc, bonus=save.bonus, naturals=True)

    def own_stages(self, fall: Any) -> list[Stage]:
        if not fall.spikes:
            return []
        attack = make_check("Spike hits", D20, at_least=fall.ac, bonus=10, naturals=True, hazard=True)
        return [Stage(resolve_spikes, Spikes(attack, spike_dice(fall)), own_dice=True)]

    def change_at(self, fall: Any) -> Sequence[int]:
        return range(0, 10 * MOST_SPIKE_BONUS + 1, 10) if fall.spikes else (0,)

    def has_spikes(self, fall: Any) -> bool:
        return bool(fall.spikes) or super().has_spikes(fall)

    def own_lines(self, fall: Any) -> list[StageLine]:
        if not fall.spikes:
            return []
        text = (
            "Roll that for each hit, out of 1d4 attacks at +10 against AC. A natural 1 misses and a natural 20 hits. "
            "The number that is added to the d4 is 1 for each full 10 ft, at most 5."
        )
        return [StageLine("Spikes", "1d4 spikes attack at +10", spike_dice(fall).spaced(), text=text)]
