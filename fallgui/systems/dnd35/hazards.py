"""Hazards in D&D 3.5 and Pathfinder 1e: spikes that attack, and the pits of the SRD."""

from dataclasses import dataclass
from typing import ClassVar

from fallgui.core.creatures.damage_types import OWN_WORDS, PIERCING
from fallgui.core.creatures.saves import skill
from fallgui.core.dice import NO_DICE, Dice, d, points
from fallgui.core.hazards.extras import ExtraPlan
from fallgui.core.hazards.rules import HazardRules
from fallgui.core.hazards.stages import Published, Stage, StageLine, Stages
from fallgui.core.inputs import Switch, Values
from fallgui.core.numbers import Exact
from fallgui.systems.dnd35.creature import ENERGIES, Creature
from fallgui.systems.shared.hazard_saves import FORTITUDE, REFLEX, WILL

SPIKES = Switch("Spikes", False, help="1d4 spikes attack at +10. Each hit deals 1d4, and more from higher up.")
SKILLS = {"Jump": "jump_check", "Swim": "swim", "Tumble": "tumble", "Acrobatics": "jump_check"}
MOST_SPIKE_BONUS = 5
PIT = {"avoid": "20"}
LIBRARY = (
    Published("pit", "Pit", PIT | {"height": "20 ft"}),
    Published("deep-pit", "Deep pit", PIT | {"height": "100 ft"}),
    Published("spiked-pit", "Spiked pit", PIT | {"height": "20 ft", "spikes": "on"}),
    Published("deep-spiked-pit", "Deep spiked pit", PIT | {"height": "100 ft", "spikes": "on"}),
    Published("cave-in", "Cave-in", {"height": "0 ft", "extra": "8d6", "extra_type": "bludgeoning", "extra_dc": "15"}),
)


def spike_dice(feet: Exact) -> Dice:
    return d(1, 4).plus(points(min(feet // 10, MOST_SPIKE_BONUS)))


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
        attack, defence = creature.attacked(10, "Spike hits"), creature.defence(PIERCING, from_an_attack=True)
        plan = ExtraPlan("Spike", spike_dice(height), PIERCING, defence, attack=attack, times=d(1, 4), own_dice=True)
        return stages.with_extra(plan, creature)

    @property
    def attacks(self) -> bool:
        return True

    def deals(self) -> tuple[str, Dice, str]:
        return PIERCING, NO_DICE, "spikes"


class ThirdEditionHazards(HazardRules):
    dodge, endure = REFLEX, FORTITUDE
    own_inputs: ClassVar = {"spikes": SPIKES}
    other_tests = (WILL, *(skill(name, field) for name, field in SKILLS.items()))
    attacks = True
    own_types, own_words = tuple(OWN_WORDS.values()), OWN_WORDS
    own_asks: ClassVar = {
        "defences": lambda fall: any(map(fall.has_extra, ENERGIES)),
        "dr": lambda fall: any(stage.attacks for stage in fall.hazard),
        **dict.fromkeys(("evasion", "improved_evasion"), lambda fall: fall.has_save_for_half(REFLEX)),
    }
    rolling = f"{HazardRules.rolling} A natural 1 fails and a natural 20 succeeds."
    rulings = (
        "Attacks make no critical hits, and spikes are rolled for each creature. DR comes off each hit.",
        "With Evasion, a successful Reflex save for half leaves nothing. Improved Evasion also halves a failure.",
        "Massive damage never adds rolls together. There is one save if any roll deals enough by itself.",
    )
    library = LIBRARY
    library_source = "Wizards of the Coast, the 3.5 System Reference Document."

    def own_stages(self, given: Values) -> list[Stage]:
        return [Spikes()] if given["spikes"] else []
