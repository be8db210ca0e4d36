"""How a party fares in a saved hazard, each on a roll of their own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fallgui.analysis.party_scan import anyone
from fallgui.campaign.creature import Creature, naming
from fallgui.campaign.records import Hazard
from fallgui.core.creatures.harm import DEAD, DOWN
from fallgui.core.errors import InputError
from fallgui.core.odds.results import Odds
from fallgui.core.progress import counted
from fallgui.core.rules import AnyFall, System
from fallgui.core.units import Units
from fallgui.report import words
from fallgui.report.answer import scene_line

HAZARD_COLUMNS = ("Hazard", "What it is", "Anyone down", "Anyone dead")


class CreatureOdds(NamedTuple):
    creature: Creature
    inputs: AnyFall
    odds: Odds


class HazardOdds(NamedTuple):
    each: tuple[CreatureOdds, ...] = ()
    problems: tuple[str, ...] = ()  # why anyone, or everyone, is left out

    @property
    def for_anyone(self) -> list[float]:
        """Returns the chances that anyone goes down and that anyone dies, or an empty list if there is nobody."""
        chances = [np.array([each.odds.chances[result.name] for result in (DOWN, DEAD)]) for each in self.each]
        return anyone(chances).tolist() if chances else []


def unusable(hazard: Hazard, system: System | None) -> str:
    """Returns why the hazard cannot be run, or "" if it can."""
    if system is None:
        return "Its rule system is no longer installed."
    misfit = system.misfit(hazard.setup.inputs)
    return misfit and f"{misfit} Set this hazard up and save it again."


def hazard_odds(hazard: Hazard, system: System | None, party: Sequence[Creature]) -> HazardOdds:
    if (problem := unusable(hazard, system)) or system is None:
        return HazardOdds(problems=(problem,))
    if not system.deals_damage:
        return HazardOdds(problems=("It deals no damage.",))
    scene, found, problems = system.recall(hazard.setup.inputs), [], []
    for creature in counted(party):
        try:
            inputs = creature.inputs(system, scene)
            with naming(creature):
                found.append(CreatureOdds(creature, inputs, system.subjects_odds(inputs)))
        except InputError as error:
            problems.append(str(error))
    return HazardOdds(tuple(found), tuple(problems))


def hazard_row(hazard: Hazard, system: System | None, odds: HazardOdds, units: Units) -> tuple[str, ...]:
    """Returns the hazard's text for each of HAZARD_COLUMNS."""
    if (problem := unusable(hazard, system)) or system is None:
        return hazard.name, problem, "", ""
    scene = f"{words.isolated(system.tab)} · {scene_line(system, system.recall(hazard.setup.inputs), units)}"
    return hazard.name, scene, *([words.chance(each) for each in odds.for_anyone] or ["", ""])
