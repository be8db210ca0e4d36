"""Hazards in D&D 3.5 and Pathfinder 1e: spikes that attack, and the pits of the SRD."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from fallgui.core.creatures.creature import PIERCING
from fallgui.core.creatures.harm import Harm
from fallgui.core.dice import D20, NO_DICE, Check, Dice, DiceTable, d, make_check, points, total_of
from fallgui.core.hazards.rules import HazardRules
from fallgui.core.hazards.stages import ExtraRule, Published, Stage, StageLine, Stages
from fallgui.core.inputs import Switch, Values
from fallgui.core.numbers import Exact
from fallgui.systems.dnd35.creature import Creature
from fallgui.systems.shared.hazard_saves import FORTITUDE, REFLEX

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


class SpikesPlan(NamedTuple):
    attack: Check
    dice: Dice  # of one hit


def spike_dice(feet: Exact) -> Dice:
    return d(1, 4).plus(points(min(feet // 10, MOST_SPIKE_BONUS)))


def resolve_spikes(spikes: SpikesPlan, table: DiceTable) -> Harm:
    hits = [
        table.roll("Spike", spikes.dice)
        for _ in range(table.grade("Number of spikes", (1, 2, 3, 4)))
        if table.attempt(spikes.attack)
    ]
    return Harm(total_of(tuple(hits)))


@dataclass(frozen=True)
class Spikes(Stage):
    changes_at = range(10, 10 * MOST_SPIKE_BONUS + 1, 10)

    def line(self, height: Exact) -> StageLine:
        text = (
            "Roll that for each hit, out of 1d4 attacks at +10 against AC. A natural 1 misses and a natural 20 hits. "
            "The number that is added to the d4 is 1 for each full 10 ft, at most 5."
        )
        return StageLine("Spikes", "1d4 spikes attack at +10", spike_dice(height).spaced(), text=text)

    def added_to(self, stages: Stages, creature: Creature, height: Exact) -> Stages:
        attack = make_check("Spike hits", D20, at_least=creature.ac, bonus=10, naturals=True, hazard=True)
        return stages.with_extra(ExtraRule(resolve_spikes, SpikesPlan(attack, spike_dice(height)), own_dice=True))

    def deals(self) -> tuple[str, Dice, str]:
        return PIERCING, NO_DICE, "spikes"


class ThirdEditionHazards(HazardRules):
    dodge, endure = REFLEX, FORTITUDE
    own_inputs: ClassVar = {"spikes": SPIKES}
    own_asks: ClassVar = {"ac": lambda fall: Spikes() in fall.hazard}
    rolling = f"{HazardRules.rolling} A natural 1 fails and a natural 20 succeeds."
    rulings = ("Spikes make no critical hits, and are rolled for each creature.",)
    library = LIBRARY
    library_source = "Wizards of the Coast, the 3.5 System Reference Document."

    def own_stages(self, given: Values) -> list[Stage]:
        return [Spikes()] if given["spikes"] else []
